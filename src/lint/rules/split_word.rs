//! `split-word`.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use crate::ir::{Action, Entity, Game, TextId};
use crate::lint::context::actions;
use crate::lint::{Check, Context, Example, Finding, Findings, Lint, wording};
use crate::render::{GlyphMap, Grid};

/// No more of one text than this is looked at.
const MOST_ROWS: usize = 256;

pub(super) static LINT: Lint = Lint {
    name: "split-word",
    what: "A word is broken at the edge of the screen.",
    why: "Most interpreters go to the next line after any character, so authors pad their lines. \
        They also leave out the space after a word that ends in the last column, which looks the \
        same as a split. The two are told apart by the words that stand elsewhere in the game, and \
        where an author often leaves that space out, only a word that stands elsewhere is reported.",
    example: Example::Source {
        game: "
/LTX
/0
You are standing in a long, draughty corridor.",
        replace: "/LTX",
        with: "/CTL\nwrap on\n/LTX",
    },
    remedy: "Break the line before the word. In a source, `wrap on` does so for every text.",
    check: Check::Part(check),
};

/// Letters on both sides of the screen's edge.
struct Join {
    text: TextId,
    before: String,
    after: String,
}

/// What a game's texts show about its author's habits.
#[derive(Default)]
struct Survey {
    /// All the text in lower case, without the letters at the joins. Whatever is not ASCII is a letter.
    prose: String,
    joins: Vec<Join>,
    /// The rows that are filled out with spaces, so that the next starts with a word.
    padded_rows: usize,
}

fn check(context: &Context<'_>, findings: &mut Findings<'_>) {
    if context.game.interpreter.screen.wraps_words {
        return;
    }
    let survey = Survey::of(context);
    if survey.joins.is_empty() {
        return;
    }
    let mut words = HashSet::with_capacity_and_hasher(1024, RandomState::default());
    let parts = survey.prose.as_bytes().split(|byte| byte.is_ascii() && !byte.is_ascii_lowercase());
    words.extend(parts.filter(|word| !word.is_empty()));
    let is_known = |word: &str| words.contains(word.to_lowercase().as_bytes());
    let are_words = |join: &Join| is_known(&join.before) && is_known(&join.after);
    let flush_words = survey.joins.iter().filter(|join| are_words(join)).count();
    let leaves_spaces_out = flush_words >= 2 && 4 * flush_words >= survey.joins.len();
    let pads = survey.padded_rows > survey.joins.len();
    let is_split = |join: &&Join| {
        let Join { before, after, .. } = join;
        let starts_anew =
            before.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase);
        match is_known(&join.word()) {
            _ if starts_anew || are_words(join) => false,
            true => true,
            false if leaves_spaces_out => false,
            false => !(pads && (is_known(before) || is_known(after))),
        }
    };
    // Mending a text's first split moves the others, so a text has one finding.
    for joins in survey.joins.chunk_by(|one, other| one.text == other.text) {
        let mut splits = joins.iter().filter(is_split);
        let Some(first @ Join { text, before, after }) = splits.next() else { continue };
        let entity = Entity::from(*text);
        let message =
            format!("`{}` is split at the screen's edge in {}", first.word(), context.name(entity));
        let label = format!("one line ends with `{before}`, and the next starts with `{after}`");
        let others: Vec<_> = splits.map(|join| format!("`{}`", join.word())).collect();
        let note = (!others.is_empty()).then(|| format!("also {}", wording::listed(others, "and")));
        findings.add(Finding::on(entity, message, label).with_notes(note));
    }
}

impl Join {
    fn word(&self) -> String {
        format!("{}{}", self.before, self.after)
    }
}

impl Survey {
    fn of(context: &Context<'_>) -> Self {
        let (glyphs, mut survey) = (GlyphMap::default(), Self::default());
        let mut grid = Grid::new(context.game, &glyphs);
        let continuations = continuations(context.game);
        for (id, text) in context.game.texts().filter(|(id, _)| !context.is_damaged((*id).into())) {
            if !continuations.contains(&id) {
                grid.lay(text, 0);
                survey.add(id, &grid);
            }
        }
        survey.prose.make_ascii_lowercase();
        survey
    }

    fn add(&mut self, text: TextId, grid: &Grid<'_>) {
        let mut rows = grid.rows().take(MOST_ROWS).peekable();
        // How much of the row's start belongs to a join with the row above.
        let mut joined_len = 0;
        while let Some(row) = rows.next() {
            let next = rows.peek().filter(|_| row.wrapped).map_or("", |next| next.content.text);
            let after = &next[..next.find(is_not_a_letter).unwrap_or(next.len())];
            let row = row.content.text;
            self.padded_rows += usize::from(row.ends_with(' ') && !after.is_empty());
            let end = if after.is_empty() {
                row.len()
            } else {
                row.trim_end_matches(char::is_alphabetic).len()
            };
            let whole_words = &row[joined_len.min(end)..end];
            match whole_words.is_ascii() {
                true => self.prose += whole_words,
                false => self.prose += &whole_words.to_lowercase().replace(is_not_a_letter, " "),
            }
            self.prose.push(' ');
            joined_len = 0;
            if end < row.len() {
                self.joins.push(Join { text, before: row[end..].into(), after: after.into() });
                joined_len = after.len();
            }
        }
    }
}

fn is_not_a_letter(character: char) -> bool {
    !character.is_alphabetic()
}

/// The messages that are printed after another on the same line, and so start at any column.
fn continuations(game: &Game) -> HashSet<TextId> {
    let mut continuations = HashSet::new();
    for (.., rule) in game.all_rules() {
        let mut line_is_open = false;
        for (_, action) in actions(rule) {
            if let Action::Message(id) | Action::Fragment(id) = action {
                continuations.extend(line_is_open.then_some(TextId::Message(id)));
                line_is_open = matches!(action, Action::Fragment(_));
            }
        }
    }
    continuations
}
