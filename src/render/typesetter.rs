//! Prepares each text of a game for display, in the layout that the user chose.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::{Flow, GlyphMap, Grid, Style, reflow};
use crate::ir::{
    Action, Element, Game, MessageId, ObjectId, Phrase, Step, Text, TextId, WornSuffix,
};

/// How lines are broken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Paragraphs, at the reader's width. A screen clear is a blank line.
    #[default]
    Reflow,
    /// The original's rows and screen clears.
    Original,
}

impl Layout {
    pub(crate) const ALL: [Self; 2] = [Self::Reflow, Self::Original];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reflow => "reflow",
            Self::Original => "original",
        }
    }
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|layout| layout.name().eq_ignore_ascii_case(name));
        found.ok_or("the layout is `reflow` or `original`")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Presentation {
    pub(crate) layout: Layout,
    /// The engines drop ink and paper. Bright, flash and inverse stay.
    pub(crate) mono: bool,
    pub(crate) glyphs: GlyphMap,
}

/// The phrases that make up one line, with a number after the first.
const TURNS_LINE: [Phrase; 4] =
    [Phrase::BeforeTurns, Phrase::AfterTurns, Phrase::Plural, Phrase::EndOfTurns];
const SCORE_LINE: [Phrase; 2] = [Phrase::BeforeScore, Phrase::AfterScore];
/// Where those lines break depends on the number, which is taken to have this many digits.
const USUAL_DIGITS: usize = 2;

/// Each result is valid until the next is asked for, so that its memory can be used again.
pub(crate) struct Typesetter<'a> {
    game: &'a Game,
    layout: Layout,
    /// The messages that are printed with no newline after them.
    fragments: BTreeSet<MessageId>,
    /// Whether a message may go on with a line that another began, and so needs its first space.
    has_open_lines: bool,
    joins_hyphens: bool,
    grid: Grid<'a>,
    flow: Flow,
}

impl<'a> Typesetter<'a> {
    pub(crate) fn new(game: &'a Game, presentation: &Presentation) -> Self {
        let grid = Grid::new(game, &presentation.glyphs.with_recognised(game));
        Self { grid, joins_hyphens: true, ..Self::verbatim(game, presentation) }
    }

    /// Recognises no bitmaps and joins no hyphenated words. It is for outputs that must keep
    /// their bytes when those guesses improve.
    pub(crate) fn verbatim(game: &'a Game, presentation: &Presentation) -> Self {
        let (mut fragments, mut prints_numbers) = (BTreeSet::new(), false);
        game.all_rules().flat_map(|(.., rule)| &rule.steps).for_each(|step| match *step {
            Step::Do(Action::Fragment(message)) => drop(fragments.insert(message)),
            Step::Do(Action::Print(_)) => prints_numbers = true,
            _ => {}
        });
        Self {
            game,
            layout: presentation.layout,
            has_open_lines: prints_numbers || !fragments.is_empty(),
            fragments,
            joins_hyphens: false,
            grid: Grid::new(game, &presentation.glyphs),
            flow: Flow::default(),
        }
    }

    /// Returns `None` if the game has no such text.
    pub(crate) fn flow(&mut self, id: TextId) -> Option<&Flow> {
        let text = self.game.text(id)?;
        let column = self.fragment_column(id);
        Some(self.set(text, column))
    }

    /// A text's words on one line, for a comment or a label.
    pub(crate) fn one_line(&mut self, id: TextId) -> Option<String> {
        Some(self.flow(id)?.text().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Whether [`Self::worn_suffix`] can differ between objects.
    pub(crate) fn worn_suffix_varies(&self) -> bool {
        self.layout == Layout::Original
    }

    /// What follows an object's text in the inventory when it is worn.
    pub(crate) fn worn_suffix(&mut self, object: ObjectId) -> &Flow {
        let suffix = self.game.phrase(Phrase::WornSuffix).cloned().unwrap_or_default();
        let style = self.game.interpreter.screen.worn_suffix;
        let bare: Text = match style {
            WornSuffix::FollowsOrTabs => {
                suffix.elements().skip_while(|e| matches!(e, Element::Tab { .. })).collect()
            }
            _ => suffix.clone(),
        };
        if self.layout == Layout::Reflow {
            return self
                .set(&[Element::Char(' ')].into_iter().chain(bare.elements()).collect(), Some(0));
        }

        let columns = usize::from(self.game.interpreter.screen.columns);
        let description = self.game.text(TextId::Object(object)).cloned().unwrap_or_default();
        self.grid.lay(&description, 0);
        // The object's own flow has lost the spaces at its end.
        let end = self.grid.column();
        let last_row = self.grid.rows().last().map_or("", |row| row.content.text);
        let padding = (last_row.len() - last_row.trim_end_matches(' ').len()).min(end);
        self.grid.lay(&bare, 0);
        let width = self.grid.column();
        let (lead, rest) = match style {
            WornSuffix::FollowsOrTabs if end + width >= columns => (None, &suffix),
            WornSuffix::FollowsOrRightAligned if end + width > columns => {
                (Some(Element::Tab { column: (columns - width) as u8, high: 0 }), &bare)
            }
            _ => (None, &bare),
        };
        let spaces = std::iter::repeat_n(Element::Char(' '), padding);
        self.set(&spaces.chain(lead).chain(rest.elements()).collect(), Some(end - padding))
    }

    /// `fragment_at` is the column at which a part of a line starts.
    fn set(&mut self, text: &Text, fragment_at: Option<usize>) -> &Flow {
        self.grid.lay(text, fragment_at.unwrap_or(0));
        self.flow.clear();
        match (self.layout, fragment_at) {
            (Layout::Reflow, None) => {
                if self.has_open_lines && starts_with_one_space(text) {
                    self.flow.space_before(Style::default());
                }
                reflow::paragraphs(&self.grid, self.joins_hyphens, &mut self.flow);
            }
            (Layout::Reflow, Some(column)) => {
                reflow::fragment(&self.grid, column, self.joins_hyphens, &mut self.flow)
            }
            (Layout::Original, column) => {
                reflow::original(&self.grid, column.unwrap_or(0), column.is_some(), &mut self.flow);
            }
        }
        self.flow.faults = self.grid.faults();
        &self.flow
    }

    /// Where a text starts, if it is only a part of a line.
    fn fragment_column(&mut self, id: TextId) -> Option<usize> {
        match id {
            TextId::Room(_) | TextId::Object(_) => return None,
            TextId::Message(message) => return self.fragments.contains(&message).then_some(0),
            TextId::System(_) => {}
        }
        let is_this = |phrase: &Phrase| self.game.interpreter.phrases.find(*phrase) == Some(id);
        let before = [&TURNS_LINE[..], &SCORE_LINE]
            .into_iter()
            .find_map(|line| Some(&line[..line.iter().position(is_this)?]))?;
        let columns = usize::from(self.game.interpreter.screen.columns);
        let mut column = 0;
        for (index, phrase) in before.iter().enumerate() {
            self.grid.lay(self.game.phrase(*phrase)?, column);
            column = self.grid.column();
            if index == 0 {
                column = (column + USUAL_DIGITS - 1) % columns + 1;
            }
        }
        Some(column)
    }
}

fn starts_with_one_space(text: &Text) -> bool {
    text.elements().take_while(|element| *element == Element::Char(' ')).count() == 1
}
