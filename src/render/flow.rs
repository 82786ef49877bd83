//! Text that is ready to show: characters, line breaks and styles.

use super::Style;
use super::styled::Styled;

/// It has no newline after its last line. The reader's program wraps lines that are too long.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flow {
    pub(super) content: Styled,
    /// The text stops at a bad code, where the original starts a new game.
    pub(crate) faults: bool,
}

impl Flow {
    pub(super) fn clear(&mut self) {
        self.content.truncate(0);
        self.faults = false;
    }

    /// A line ends without a background, which would otherwise run to the reader's margin.
    pub(super) fn newline(&mut self) {
        let last = self.content.last_style();
        self.content.push('\n', if last.has_background() { Style::default() } else { last });
    }

    /// A space between two words, which shows a background only if both of them do.
    pub(super) fn space_before(&mut self, next: Style) {
        let last = self.content.last_style();
        let shared = !last.has_background() || next.has_background();
        self.content.push(' ', if shared { last } else { next });
    }

    /// The characters alone.
    pub(crate) fn text(&self) -> &str {
        self.content.text()
    }

    /// Stretches of one style, none of them empty.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (&str, Style)> {
        self.content.whole().runs()
    }
}
