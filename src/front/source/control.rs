//! `/CTL`: the dialect, the colours of a new game, and other settings.

use super::reader::{Reader, quoted};
use super::sections::Sections;
use super::token::{Token, Words};
use crate::diag::{Diagnostic, Severity};
use crate::ir::{
    Attribute, Colour, Dialect, Entity, FlagId, Game, Hue, PictureRules, PictureScreen, StatedGoal,
};
use crate::source_syntax::{Heading, Setting, Spelled, colour_number};

/// How many objects the player can hold by default, as in the Quill's own editor.
const CARRY_LIMIT: u8 = 4;
const SCREEN_ROWS: usize = 24;
/// A comment, with its misspelling, that only a decompiler of Sinclair QL games writes.
const QL_REMARK: &str = "border witdh";

impl<'a> Reader<'a> {
    pub(super) fn read_control(&mut self, sections: &Sections<'a>, asked: Option<Dialect>) {
        if let Some(first) =
            sections.of(Heading::Control).chain(sections.0.iter().map(|s| s.1)).next()
        {
            self.spans.set(Entity::Header, first.title);
        }
        let own = self.own_dialect(sections, asked.is_some());
        self.start_game(asked.or(own).unwrap_or(Dialect::SpectrumC));
        self.apply_remarks(sections);

        // What a source says about its own interpreter does not hold for another.
        let is_overridden = own.is_some_and(|own| own != self.game.dialect());
        let mut given: Vec<Token<'a>> = Vec::new();
        for line in sections.statements(Heading::Control) {
            let mut words = line.words();
            let Some(name) = words.next() else { continue };
            if let Some(first) = given.iter().find(|first| first.is(name.text)) {
                self.defined_twice::<()>(&quoted(name), name, *first);
            } else if self.read_setting(name, &mut words, is_overridden).is_some() {
                given.push(name);
                self.expect_end(words);
            }
        }
    }

    /// The dialect that the source names, or else the one that its decompiler's remarks show.
    fn own_dialect(&mut self, sections: &Sections<'a>, is_asked: bool) -> Option<Dialect> {
        let value = |line: Token<'a>| {
            let mut words = line.words();
            words.next().filter(|name| name.is(Setting::Dialect.word())).and(words.next())
        };
        if let Some(name) = sections.statements(Heading::Control).find_map(value) {
            let known = Dialect::ALL.iter().map(|dialect| dialect.name()).collect();
            return name
                .text
                .parse()
                .ok()
                .or_else(|| self.unknown_keyword(name, "a dialect", known));
        }
        let (remark, _) = remarks(sections).find(|(name, _)| name.is(QL_REMARK) && !is_asked)?;

        let note = Diagnostic::new(Severity::Note, "dialect-assumed", "this is read as a QL game");
        self.report(note.at(remark, "only the QL has this; `dialect ql` in /CTL would say so"));
        Some(Dialect::Ql)
    }

    fn start_game(&mut self, dialect: Dialect) {
        self.game = Game { carry_limit: CARRY_LIMIT, ..Game::new(dialect.interpreter()) };
        let black =
            colour_number(&self.game.interpreter.screen, Colour::Hue(Hue::Black)).unwrap_or(0);
        (self.game.colours.paper, self.game.colours.border) = (black, black);
    }

    fn apply_remarks(&mut self, sections: &Sections<'a>) {
        for (name, value) in remarks(sections) {
            match name.text.to_ascii_lowercase().replace("colour", "color").as_str() {
                "ink color" => self.game.colours.ink = value,
                "paper color" => self.game.colours.paper = value,
                "border color" => self.game.colours.border = value,
                "conveyable objects" => self.game.carry_limit = value,
                _ => {}
            }
        }
    }

    fn read_setting(
        &mut self,
        name: Token<'a>,
        words: &mut Words<'a>,
        is_overridden: bool,
    ) -> Option<()> {
        if let Some(attribute) = Attribute::from_word(name.text) {
            let value = self.attribute_value(attribute, words)?;
            let colours = &mut self.game.colours;
            *match attribute {
                Attribute::Ink => &mut colours.ink,
                Attribute::Paper => &mut colours.paper,
                Attribute::Flash => &mut colours.flash,
                Attribute::Bright => &mut colours.bright,
                Attribute::Inverse => &mut colours.inverse,
                Attribute::Over => &mut colours.over,
            } = value;
            return Some(());
        }
        let Some(setting) = Setting::from_word(name.text) else { return self.read_mark(name) };
        match setting {
            Setting::Dialect => drop(self.expect(words, "a dialect")?),
            Setting::CarryLimit => self.game.carry_limit = self.next_byte(words, "a number")?,
            Setting::Border => {
                self.game.colours.border = self.attribute_value(Attribute::Ink, words)?
            }
            Setting::Wrap => self.wraps = self.choice(words, "`on` or `off`")?,
            Setting::DefaultMessages => {
                self.has_default_messages = self.choice(words, "`on` or `off`")?;
            }
            Setting::Goal => {
                let first = self.expect(words, "a goal")?;
                let goals: Vec<&str> =
                    [first].into_iter().chain(words.by_ref()).map(|goal| goal.text).collect();
                let span = (first.start..words.end()).into();
                self.goal = Some(StatedGoal { text: goals.join(","), span });
            }
            _ if is_overridden => words.for_each(drop),
            Setting::ExtraWords => {
                let third = FlagId(self.next_byte(words, "a flag's number")?);
                let fourth = FlagId(self.next_byte(words, "a flag's number")?);
                self.game.interpreter.flags.extra_words = Some([third, fourth]);
            }
            Setting::Pictures => match self.choice(words, "`on` or `off`")? {
                false => self.game.interpreter.pictures = None,
                true if self.game.interpreter.pictures.is_some() => {}
                true => return self.lacks(name, "draws no pictures"),
            },
            Setting::SplitRow => self.read_split_row(name, words)?,
        }
        Some(())
    }

    fn read_split_row(&mut self, name: Token<'a>, words: &mut Words<'a>) -> Option<()> {
        let row = self.expect(words, "a row")?;
        let row = self.number_in(row, 0..SCREEN_ROWS + 1)?;
        match &mut self.game.interpreter.pictures {
            Some(PictureRules { screen: PictureScreen::Split { default_row, .. }, .. }) => {
                *default_row = row as u8;
                Some(())
            }
            _ => self.lacks(name, "has no split screen"),
        }
    }

    fn lacks(&mut self, name: Token<'a>, lack: &str) -> Option<()> {
        let message = format!("{} {lack}", self.game.dialect());
        self.fail(Diagnostic::error("not-in-dialect", message).at(name, "so this cannot be set"))
    }

    /// Reads the two lines that other tools write: `Q` for the Quill, and the wildcard character.
    fn read_mark(&mut self, mark: Token<'a>) -> Option<()> {
        match mark.text.parse::<char>() {
            Ok('Q' | 'q') => {}
            Ok(wildcard) if wildcard.is_ascii_punctuation() => self.wildcard = Some(mark.text),
            _ => {
                let known = Setting::words().chain(Attribute::words()).collect();
                return self.unknown_keyword(mark, "a setting", known);
            }
        }
        Some(())
    }
}

/// Comments such as `; Ink Color: 7`, in which other tools record a database's header.
fn remarks<'a>(sections: &Sections<'a>) -> impl Iterator<Item = (Token<'a>, u8)> {
    sections.of(Heading::Control).flat_map(|section| section.body.lines()).filter_map(|line| {
        let mut parts = line.trim().strip_prefix(';')?.split(b':');
        let (name, value) = (parts.next()?.trim(), parts.next()?.trim());
        Some((name, u8::try_from(value.number()?).ok()?))
    })
}
