//! The start of every story: its variables, the routines in `templates/z5`, and the compiled
//! library. It is assembled once for each interpreter in a run, and then only copied.

use std::sync::{Arc, Mutex, PoisonError};

use super::assembler::{Argument, Assembler, PACKING, Target, Variable};
use super::assembly::{self, RoutineReader, Symbols};
use super::compile::Compiler;
use super::error::StoryError;
use super::memory::*;
use super::{opcodes, zscii};
use crate::ir::{Hue, Interpreter, Position, Word};
use crate::lower::{
    Bank, CONTRAST, Fact, Global, Host, Library, MetaCommand, Notice, Outcome, Request, Routine,
};

const TEMPLATES: [(&str, &str); 5] = [
    ("main.zasm", include_str!("../../../templates/z5/main.zasm")),
    ("screen.zasm", include_str!("../../../templates/z5/screen.zasm")),
    ("input.zasm", include_str!("../../../templates/z5/input.zasm")),
    ("commands.zasm", include_str!("../../../templates/z5/commands.zasm")),
    ("positions.zasm", include_str!("../../../templates/z5/positions.zasm")),
];

/// The name that an interpreter offers for a saved position. The parts of a game must share it.
const POSITION_FILE: &[u8] = b"\x08POSITION";

pub(super) struct Runtime {
    pub(super) image: Vec<u8>,
    /// Where the memory that can change ends.
    pub(super) static_start: usize,
    pub(super) links: Links,
    symbols: Symbols,
}

impl Runtime {
    pub(super) fn shared(interpreter: &Interpreter) -> Result<Arc<Self>, StoryError> {
        static BUILT: Mutex<Vec<(Interpreter, Arc<Runtime>)>> = Mutex::new(Vec::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, runtime)) = built.iter().find(|(built_for, _)| built_for == interpreter) {
            return Ok(Arc::clone(runtime));
        }
        let runtime = Arc::new(Builder::new(interpreter).build()?);
        built.push((interpreter.clone(), Arc::clone(&runtime)));
        Ok(runtime)
    }

    /// A routine, a global or an array of the templates.
    pub(super) fn symbol(&self, name: &'static str) -> Result<Argument, StoryError> {
        self.symbols.get(name).copied().ok_or(StoryError::MissingSymbol(name))
    }

    /// Where a global's first value, or an array, lies in the story.
    pub(super) fn address(&self, name: &'static str) -> Result<usize, StoryError> {
        match self.symbol(name)? {
            Argument::Variable(variable) => Ok(address_of_global(variable)),
            Argument::Constant(address) => Ok(address.into()),
            Argument::Routine(_) => Err(StoryError::MissingSymbol(name)),
        }
    }
}

struct Builder<'a> {
    interpreter: &'a Interpreter,
    assembler: Assembler,
    symbols: Symbols,
    next_global: u8,
}

impl<'a> Builder<'a> {
    fn new(interpreter: &'a Interpreter) -> Self {
        let mut assembler = Assembler::continuing(vec![0; EMPTY_STRING]);
        assembler.set_word(OBJECT_PROPERTIES - 2, OBJECT_PROPERTIES as u16);
        zscii::encode("", &mut assembler.bytes);
        (0..96).for_each(|_| assembler.word(EMPTY_STRING as u16 / 2));
        Self {
            interpreter,
            assembler,
            symbols: Symbols::with_capacity(256),
            next_global: Variable::FIRST_GLOBAL,
        }
    }

    fn build(mut self) -> Result<Runtime, StoryError> {
        let templates =
            TEMPLATES.map(|(file, source)| (file, assembly::lines(source).collect::<Vec<_>>()));
        self.define_constants();
        for (file, lines) in &templates {
            for (line, words) in lines {
                self.declare(words).ok_or(StoryError::BadTemplate { file, line: *line })?;
            }
        }
        let static_start = self.assembler.bytes.len();
        self.write_tables();
        let mut links = self.links()?;

        for (file, lines) in &templates {
            RoutineReader::new(&mut self.assembler, &self.symbols).read(file, lines)?;
        }
        self.write_notices()?;
        self.write_library(&links);
        self.assembler.resolve()?;

        // From here on, other code calls these routines by their addresses.
        for argument in self.symbols.values_mut().chain(&mut links.routines).chain(&mut links.hosts)
        {
            if let Argument::Routine(label) = *argument {
                let address = self.assembler.address_of(label).ok_or(StoryError::UnboundLabel)?;
                *argument = Argument::Constant((address / PACKING) as u16);
            }
        }
        let (image, symbols) = (self.assembler.bytes, self.symbols);
        Ok(Runtime { image, static_start, links, symbols })
    }

    fn define(&mut self, name: impl Into<String>, value: impl Into<usize>) {
        self.symbols.insert(name.into(), Argument::Constant(value.into() as u16));
    }

    fn define_constants(&mut self) {
        let (state, turn) = (&self.interpreter.state, &self.interpreter.turn);
        self.define("STATE", STATE);
        self.define("FLAGS", STATE + state.first_flag.0);
        self.define("PLACES", STATE + state.first_object.0);
        self.define("ROOM", STATE + state.room.0);
        self.define("SAVED_LEN", state.saved_len);
        self.define("BLOCK_LEN", usize::from(state.saved_len) + Position::FRAMING);
        self.define("BANKS_LEN", usize::from(state.saved_len) * Bank::ALL.len());
        self.define("LINE_LENGTH", turn.line_length);
        self.define("WORD_LETTERS", Word::LETTERS);
        self.define("LAST_FLAG_SHOWN", MetaCommand::LAST_FLAG_SHOWN);
        self.define("CONTRAST", CONTRAST);
        macro_rules! define_all {
            ($($list:ident),*) => {$(
                for value in $list::ALL {
                    self.define([stringify!($list), ".", value.name()].concat(), *value as usize);
                }
            )*};
        }
        define_all!(Outcome, Notice, Request, MetaCommand);
    }

    fn declare(&mut self, words: &[&str]) -> Option<()> {
        match *words {
            ["constant", name, value] => {
                self.define(name, assembly::constant(value, &self.symbols)?)
            }
            ["global", name] => drop(self.global(name.to_owned())),
            ["array", name, len] => {
                let len = assembly::constant(len, &self.symbols)?;
                self.table(name, std::iter::repeat_n(0, len.into()));
            }
            ["routine", name, ..] => drop(self.routine(name.to_owned())),
            _ => {}
        }
        Some(())
    }

    fn global(&mut self, name: String) -> Variable {
        let variable = Variable(self.next_global);
        self.next_global += 1;
        self.symbols.insert(name, Argument::Variable(variable));
        variable
    }

    fn routine(&mut self, name: String) -> Argument {
        let routine = Argument::Routine(self.assembler.label());
        self.symbols.insert(name, routine);
        routine
    }

    fn table(&mut self, name: &str, bytes: impl IntoIterator<Item = u8>) {
        self.define(name, self.assembler.bytes.len());
        self.assembler.bytes.extend(bytes);
    }

    fn write_tables(&mut self) {
        let keyboard = self.interpreter.turn.keyboard;
        self.table("keys", (0..=255).map(|code| zscii::typed_key(keyboard, code)));
        self.table("contrasts", Hue::ALL.map(|hue| hue.contrast() as u8));
        let legible = |paper: Hue| Hue::ALL.map(|ink| ink.legible_on(paper) as u8);
        self.table("legible_inks", Hue::ALL.into_iter().flat_map(legible));
        self.table("z_colours", Hue::ALL.map(z_colour));
        self.table("position_file", POSITION_FILE.iter().copied());
        self.table("notices", std::iter::repeat_n(0, 2 * Notice::ALL.len()));
        let commands = MetaCommand::ALL.iter().map(|command| (command.name(), *command as u8));
        let dictionary = zscii::write_dictionary(&mut self.assembler, commands);
        self.define("command_words", dictionary);
    }

    fn find(&self, name: &'static str) -> Result<Argument, StoryError> {
        self.symbols.get(name).copied().ok_or(StoryError::MissingSymbol(name))
    }

    fn links(&mut self) -> Result<Links, StoryError> {
        let name = |list: &str, member: &str| [list, member].join(".");
        Ok(Links {
            routines: Routine::ALL
                .iter()
                .map(|r| self.routine(name("Routine", r.name())))
                .collect(),
            hosts: Host::ALL.iter().map(|host| self.find(host.name())).collect::<Result<_, _>>()?,
            globals: Global::ALL.iter().map(|g| self.global(name("Global", g.name()))).collect(),
            facts: Fact::ALL.iter().map(|fact| self.global(name("Fact", fact.name()))).collect(),
            tables: ["response", "process"].map(|table| self.global(table.to_owned())),
            scratch: self.global("scratch".to_owned()),
        })
    }

    /// Each notice is a routine. The table `notices` holds their addresses.
    fn write_notices(&mut self) -> Result<(), StoryError> {
        let (Argument::Constant(table), scripted) = (self.find("notices")?, self.find("scripted")?)
        else {
            return Err(StoryError::MissingSymbol("notices"));
        };
        let new_line = self.find(Host::NewLine.name())?;
        for notice in Notice::ALL {
            let routine = self.assembler.routine(None, 0);
            self.assembler.set_word(usize::from(table) + 2 * *notice as usize, routine);
            if notice.is_advice() {
                self.assembler.op(opcodes::JZ, &[scripted]).branch(false, Target::Return(false));
            }
            zscii::encode(notice.text(), &mut self.assembler.op(opcodes::PRINT, &[]).bytes);
            if !notice.is_open_ended() {
                self.assembler.call(&[new_line], None);
            }
            self.assembler.op(opcodes::RFALSE, &[]);
        }
        Ok(())
    }

    fn write_library(&mut self, links: &Links) {
        for (routine, argument) in Routine::ALL.iter().zip(&links.routines) {
            let procedure = Library(self.interpreter).procedure(*routine);
            let label = if let Argument::Routine(label) = argument { Some(*label) } else { None };
            self.assembler.routine(label, procedure.locals.len());
            Compiler { assembler: &mut self.assembler, interpreter: self.interpreter, links }
                .body(procedure.body);
        }
    }
}

fn z_colour(hue: Hue) -> u8 {
    match hue {
        Hue::Black => 2,
        Hue::Red => 3,
        Hue::Green => 4,
        Hue::Yellow => 5,
        Hue::Blue => 6,
        Hue::Magenta => 7,
        Hue::Cyan => 8,
        Hue::White => 9,
    }
}
