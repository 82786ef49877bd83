//! `/PIC`: pictures, as instructions for the Illustrator, the Quill's vector graphics add-on.

use std::collections::HashMap;

use super::names::is_name;
use super::reader::Reader;
use super::sections::{Block, Sections};
use super::symbols::Kind;
use super::token::{Token, Words};
use crate::diag::Diagnostic;
use crate::ir::{Attribute, Dialect, Distance, Draw, Entity, Picture, PictureId, PlotMode, Table};
use crate::source_syntax::{Direction, Heading, Instruction, SUBROUTINE, Setting, Spelled};

const WHITE: u8 = 7;
/// A picture starts in one of this many colours, and its instructions have room for twice as many.
const HUES: usize = 8;
/// The attributes that an instruction can set, each with that instruction.
const PEN: [(Attribute, SetPen); 4] = [
    (Attribute::Ink, Draw::Ink),
    (Attribute::Paper, Draw::Paper),
    (Attribute::Bright, Draw::Bright),
    (Attribute::Flash, Draw::Flash),
];
type SetPen = fn(u8) -> Draw;

impl<'a> Reader<'a> {
    pub(super) fn read_pictures(&mut self, sections: &Sections<'a>) {
        let entries = self.all_entries(sections, Heading::Pictures, &[Table::Pictures]);
        // Subroutines that have only a name come after every room and every number.
        let numbers = entries.iter().filter_map(|entry| entry.words().next()?.number());
        let mut next =
            numbers.filter(|n| *n < 256).map(|n| n + 1).fold(self.game.rooms.len(), usize::max);
        let mut seen = HashMap::new();
        let ids: Vec<_> =
            entries.iter().map(|entry| self.read_title(*entry, &mut next, &mut seen)).collect();
        for (entry, id) in entries.iter().zip(ids) {
            for line in entry.body.statements() {
                self.read_instructions(id, line.words());
            }
        }
        self.check_pictures_show(sections);
    }

    fn read_title(
        &mut self,
        entry: Block<'a>,
        next: &mut usize,
        seen: &mut HashMap<PictureId, Token<'a>>,
    ) -> Option<PictureId> {
        let mut words = entry.words();
        let is_subroutine = entry.arguments().any(|word| word.is(SUBROUTINE));
        let id = PictureId(self.picture_number(&mut words, is_subroutine, next)?);
        if let Some(first) = seen.insert(id, entry.title) {
            return self.defined_twice(&Entity::Picture(id).to_string(), entry.title, first);
        }
        self.spans.set(Entity::Picture(id), entry.title);
        self.spans.set(Entity::PictureFlags(id), entry.title);
        while !self.game.pictures.is_valid(id) {
            self.game.pictures.push(Picture::default());
        }
        self.game.pictures[id] =
            Picture { ink: WHITE, shows_room: !is_subroutine, ..Picture::default() };
        self.read_first_colours(id, words);
        Some(id)
    }

    fn picture_number(
        &mut self,
        words: &mut Words<'a>,
        is_subroutine: bool,
        next: &mut usize,
    ) -> Option<u8> {
        let is_new_name = |word| is_name(word) && self.names.get(Kind::Room, word).is_none();
        if is_subroutine && words.peek().is_some_and(is_new_name) {
            *next += 1;
            return self.numbered(Kind::Picture, words, *next - 1).map(|(number, _)| number);
        }
        let number = self.next_reference(Kind::Room, words)?;
        let is_option =
            |word: Token<'_>| word.is(SUBROUTINE) || Attribute::from_word(word.text).is_some();
        if let Some(name) = words.next_if(|word| !is_option(word)) {
            self.define(Kind::Picture, name, number);
        }
        Some(number)
    }

    fn read_first_colours(&mut self, id: PictureId, mut words: Words<'a>) -> Option<()> {
        while let Some(option) = words.next() {
            match Attribute::from_word(option.text) {
                Some(of @ Attribute::Ink) => {
                    self.game.pictures[id].ink = self.pen_value(of, &mut words, HUES)?
                }
                Some(of @ Attribute::Paper) => {
                    self.game.pictures[id].paper = self.pen_value(of, &mut words, HUES)?
                }
                _ if option.is(SUBROUTINE) => {}
                _ => {
                    let known = vec![Attribute::Ink.word(), Attribute::Paper.word(), SUBROUTINE];
                    return self.unknown_keyword(option, "an option of a picture", known);
                }
            }
        }
        Some(())
    }

    fn pen_value(&mut self, of: Attribute, words: &mut Words<'a>, limit: usize) -> Option<u8> {
        let written = words.peek();
        let value = self.attribute_value(of, words)?;
        if usize::from(value) < limit {
            return Some(value);
        }
        let error = Diagnostic::error("bad-number", format!("this {} is out of range", of.word()));
        self.fail(error.at(written?, format!("expected one numbered from 0 to {}", limit - 1)))
    }

    fn read_instructions(&mut self, id: Option<PictureId>, mut words: Words<'a>) -> Option<()> {
        while let Some(name) = words.next() {
            let draw = match (Instruction::from_word(name.text), Attribute::from_word(name.text)) {
                (Some(instruction), _) => self.instruction(instruction, &mut words)?,
                (_, Some(attribute))
                    if let Some((_, set)) = PEN.iter().find(|pen| pen.0 == attribute) =>
                {
                    set(self.pen_value(attribute, &mut words, 2 * HUES)?)
                }
                _ => {
                    let known = Instruction::words().chain(PEN.map(|pen| pen.0.word())).collect();
                    return self.unknown_keyword(name, "a drawing instruction", known);
                }
            };
            if let Some(id) = id {
                let commands = &mut self.game.pictures[id].commands;
                self.spans.set(Entity::Draw(id, commands.len()), name.start..words.end());
                commands.push(draw);
            }
        }
        Some(())
    }

    fn instruction(&mut self, instruction: Instruction, words: &mut Words<'a>) -> Option<Draw> {
        use Instruction::*;
        let mode = |words: &mut Words<'a>| match instruction {
            AbsoluteMove | Move => PlotMode { over: true, inverse: true },
            _ => plot_mode(words),
        };
        Some(match instruction {
            Plot | AbsoluteMove => Draw::Plot {
                x: self.next_byte(words, "an x coordinate")?,
                y: self.next_byte(words, "a y coordinate")?,
                mode: mode(words),
            },
            Line | Move => Draw::Line {
                dx: self.distance(words)?,
                dy: self.distance(words)?,
                mode: mode(words),
            },
            Fill => Draw::Fill { dx: self.distance(words)?, dy: self.distance(words)? },
            Shade | ErasingShade => Draw::Shade {
                dx: self.distance(words)?,
                dy: self.distance(words)?,
                pattern: self.next_byte(words, "a pattern")?,
                erases: instruction == ErasingShade,
            },
            Block => Draw::Block {
                column: self.next_byte(words, "a column")?,
                row: self.next_byte(words, "a row")?,
                width: self.cells(words, "a width")?,
                height: self.cells(words, "a height")?,
            },
            Gosub => Draw::Gosub {
                picture: PictureId(self.next_reference(Kind::Picture, words)?),
                scale: match words.next_if(|word| word.number().is_some()) {
                    // Eight eighths are the full size, which is stored as 0.
                    Some(scale) => self.number_in(scale, 0..9)? as u8 % 8,
                    None => 0,
                },
            },
            RelativePlot => Draw::RelativePlot {
                direction: self.choice::<Direction>(words, "a direction")? as u8,
                mode: mode(words),
            },
        })
    }

    fn distance(&mut self, words: &mut Words<'a>) -> Option<Distance> {
        let word = self.expect(words, "a distance")?;
        let size = word.strip_prefix('-').or(word.strip_prefix('+')).unwrap_or(word);
        Some(Distance { size: self.byte(size)?, negative: word.text.starts_with('-') })
    }

    /// A block's size is stored as one less.
    fn cells(&mut self, words: &mut Words<'a>, what: &str) -> Option<u8> {
        let word = self.expect(words, what)?;
        self.number_in(word, 1..257).map(|cells| (cells - 1) as u8)
    }

    fn check_pictures_show(&mut self, sections: &Sections<'a>) {
        let is_choice =
            |line: Token<'_>| line.words().next().is_some_and(|w| w.is(Setting::Pictures.word()));
        let is_hidden = self.game.interpreter.pictures.is_none() && !self.game.pictures.is_empty();
        if let Some(section) = sections.of(Heading::Pictures).next().filter(|_| is_hidden)
            && !sections.statements(Heading::Control).any(is_choice)
        {
            let drawing =
                Dialect::ALL.iter().filter(|d| d.definition().interpreter.pictures.is_some());
            let drawing: Vec<&str> = drawing.map(|dialect| dialect.name()).collect();
            let message = format!("{} draws no pictures", self.game.dialect());
            let hint = format!("the dialects that do: {}", drawing.join(", "));
            self.report(Diagnostic::warning("not-in-dialect", message).at(section.title, hint));
        }
    }
}

fn plot_mode(words: &mut Words<'_>) -> PlotMode {
    let mut mode = PlotMode::default();
    let (over, inverse) = (Attribute::Over.word(), Attribute::Inverse.word());
    while let Some(word) = words.next_if(|word| word.is(over) || word.is(inverse)) {
        mode.over |= word.is(over);
        mode.inverse |= word.is(inverse);
    }
    mode
}
