//! Checks the `#expect` lines of a command script that is piped into scripted play.

use crate::back::transcript::MOST_FAULTS;
use crate::back::transcript::assertion::not_understood;
use crate::back::transcript::directive::{Line, Reply};
use crate::cli::Console;
use crate::diag::Renderer;
use crate::ir::Origin;
use crate::play::{Event, Session};

#[derive(Default)]
pub(super) struct Assertions {
    /// What was printed since the last command that took a turn.
    reply: String,
    /// The lines read so far.
    line_count: usize,
    pub(super) failures: usize,
}

impl Assertions {
    pub(super) fn hear(&mut self, event: &Event) {
        if let Event::Text { text, .. } = event {
            self.reply += text;
        }
    }

    /// Deals with an assertion or a comment. Returns false for a line that is to be typed.
    pub(super) fn take(&mut self, line: &str, session: &Session, console: &Console) -> bool {
        let line = line.trim();
        // Blank lines stand for the earlier ones, so that an error has the right line number.
        let span = self.line_count..self.line_count + line.len();
        self.line_count += 1;
        let fault = match Line::new(line) {
            Line::Comment => return !line.is_empty(),
            Line::Asserted(assertion, arguments) => {
                assertion.check(arguments, session, &self.reply, span.clone())
            }
            Line::Mistake(cause) if is_meant_as_assertion(line) => {
                Some(not_understood(span.clone(), cause))
            }
            Line::Typed(_, Reply::Fresh) => {
                self.reply.clear();
                return false;
            }
            Line::Typed(..) | Line::Unknown(_) | Line::Mistake(_) => return false,
        };
        self.failures += usize::from(fault.is_some());
        if let Some(fault) = fault.filter(|_| self.failures <= MOST_FAULTS) {
            let origin = Origin::Text(("\n".repeat(span.start) + line).into());
            console.error(&Renderer::new("standard input", &origin, console.colour).render(&fault));
        }
        true
    }
}

/// The engine answers the other mistakes itself, such as a `#roll` with no number.
fn is_meant_as_assertion(line: &str) -> bool {
    // A terminal's colour code may stand before the `#`.
    line.contains('#') && !line.to_lowercase().starts_with("#roll")
}
