//! A game being played: lines go in, and events come out.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::bytecode::Bytecode;
use super::compiler::{Detail, compile};
use super::debugger::{self, DebugCommand, Mistake, Source};
use super::line::{Line, hash_command};
use super::machine::{Machine, Stop};
use super::{Event, Happening, PlayOptions, Roll};
use crate::ir::{Game, Hue, Position, PositionError, Slot, TextId};
use crate::lower::{Global, Host, MetaCommand, Notice, Request};
use crate::render::{Flow, Style, Typesetter};

const UNDO_DEPTH: usize = 1000;
const OTHER_GAME: &str = "[Not loaded: that position is from another game, with another number of \
    objects. To load it anyway, give it to --position.]\n";

/// What never changes during play.
#[derive(Debug)]
pub(super) struct Prepared {
    pub(super) game: Game,
    pub(super) options: PlayOptions,
    pub(super) code: Bytecode,
    pub(super) flows: HashMap<TextId, Flow>,
    pub(super) worn_suffixes: Vec<Flow>,
}

/// What `#undo` takes back.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub(super) machine: Machine,
    /// Which rooms' pictures have been drawn.
    pub(super) seen: [bool; 256],
    /// `None` means black or white, against the paper.
    pub(super) ink: Option<Hue>,
    pub(super) paper: Hue,
    pub(super) border: Hue,
    /// Where scripted play saves, and what LOAD falls back on otherwise.
    pub(super) slot: Option<Position>,
}

/// A running game. A clone shares the game and the moves so far, so it is cheap.
#[derive(Clone, Debug)]
pub struct Session {
    pub(super) prepared: Arc<Prepared>,
    pub(super) now: Moment,
    history: VecDeque<Arc<Moment>>,
    pub(super) events: VecDeque<Event>,
    pub(super) line: Line,
    named_file: Option<String>,
    /// Whether the last move is a `#restore` that has not succeeded.
    pub(super) is_restoring: bool,
    /// Whether a clear would have nothing to set apart.
    pub(super) is_blank: bool,
    pub(super) ending: Option<Event>,
    /// `None` until someone asks for it.
    pub(super) trace: Option<Vec<Happening>>,
    pub(super) source: Arc<Source>,
    /// Whether `#trace` is on.
    pub(super) is_tracing: bool,
    pub(super) mistake: Option<Mistake>,
}

impl Session {
    /// Starts a new game. It fails only if the options hold a position of another machine's.
    pub fn new(game: &Game, options: &PlayOptions) -> Result<Self, PositionError> {
        options.position.iter().try_for_each(|position| position.check_length(game))?;
        let mut typesetter = Typesetter::new(game, &options.presentation);
        let flows =
            game.texts().filter_map(|(id, _)| Some((id, typesetter.flow(id)?.clone()))).collect();
        let worn_suffixes =
            game.objects.keys().map(|id| typesetter.worn_suffix(id).clone()).collect();
        let (code, game) = (compile(game, Detail::Full), game.clone());
        let prepared = Prepared { game, options: options.clone(), code, flows, worn_suffixes };
        let mut machine = Machine::new(&prepared.code);
        machine.set_global(Global::FixedRoll, options.scripted.map_or(0, |roll| roll.get().into()));
        let mut session = Self {
            prepared: Arc::new(prepared),
            now: Moment {
                machine,
                seen: [false; 256],
                ink: None,
                paper: Hue::Black,
                border: Hue::Black,
                slot: options.position.clone(),
            },
            history: VecDeque::new(),
            events: VecDeque::new(),
            line: Line::default(),
            named_file: None,
            is_restoring: false,
            is_blank: true,
            ending: None,
            trace: None,
            source: Arc::default(),
            is_tracing: false,
            mistake: None,
        };
        session.notify(Notice::Welcome);
        Ok(session)
    }

    /// Runs the game as far as the next thing to show or to ask.
    pub fn next_event(&mut self) -> Event {
        loop {
            if let Some(event) = self.events.pop_front().or_else(|| self.ending.clone()) {
                return event;
            }
            let (host, arguments) = self.next_call();
            // What `#trace` printed on the way comes first. The call waits until then.
            if self.events.is_empty()
                && let Some(question) = self.serve(host, arguments)
            {
                return question;
            }
        }
    }

    /// Answers [`Event::Line`]. At any other time it does nothing.
    pub fn enter(&mut self, typed: &str) {
        // On the real machine, ENTER does nothing on an empty line.
        if typed.is_empty() || !self.waits_for(Host::ReadLine) {
            return;
        }
        (self.is_blank, self.named_file) = (false, None);
        // A `#restore` that was refused changed nothing, so it is no move to undo.
        if std::mem::take(&mut self.is_restoring) {
            self.history.pop_back();
        }
        match hash_command(typed) {
            Some((name, rest)) if let Some(command) = MetaCommand::named(name) => {
                self.obey(command, rest)
            }
            Some((name, rest)) if let Some(command) = DebugCommand::named(name) => {
                self.debug(command, rest)
            }
            Some(_) => self.notify(Notice::UnknownCommand),
            None => {
                self.line = Line::new(typed, &self.prepared.game);
                self.make_move(Request::Line);
            }
        }
    }

    /// The file named after `#save`, `#restore` or `#transcript`, if that was the last line.
    pub fn take_named_file(&mut self) -> Option<String> {
        self.named_file.take()
    }

    /// Answers [`Event::Save`], once the player has been told of any failure.
    pub fn saved(&mut self, succeeded: bool) {
        if self.waits_for(Host::WritePosition) {
            self.answer(succeeded.into());
        }
    }

    /// Answers [`Event::Load`]. With `None`, the position in the options is loaded if there is one.
    pub fn offer(&mut self, position: Option<Position>) {
        if self.waits_for(Host::ReadPosition) {
            let tape_flag = self.adopt(position);
            self.answer(tape_flag);
        }
    }

    /// Answers [`Event::Load`] with nothing, once the player has been told why.
    pub fn cancel_load(&mut self) {
        if self.waits_for(Host::ReadPosition) {
            self.answer(-1);
        }
    }

    /// The position as SAVE would write it now.
    pub fn position(&self) -> Position {
        let tape_flag = self.now.machine.global(Global::TapeFlag) as u8;
        let len = usize::from(self.prepared.game.interpreter.state.saved_len);
        Position { tape_flag, state: self.now.machine.bytes()[..len].to_vec() }
    }

    pub(super) fn next_call(&mut self) -> (Host, [i16; 3]) {
        loop {
            match self.now.machine.run(&self.prepared.code, &self.prepared.game) {
                Stop::Call(host, arguments) => return (host, arguments),
                Stop::Note(note) => self.record_note(note),
            }
        }
    }

    fn waits_for(&mut self, host: Host) -> bool {
        self.ending.is_none() && self.next_call().0 == host
    }

    pub(super) fn answer(&mut self, result: i16) {
        self.now.machine.answer(result);
    }

    /// Keeps this moment for `#undo`.
    pub(super) fn remember(&mut self) {
        if self.history.len() == UNDO_DEPTH {
            self.history.pop_front();
        }
        self.history.push_back(Arc::new(self.now.clone()));
    }

    fn make_move(&mut self, request: Request) {
        self.remember();
        self.answer(request as i16);
    }

    fn obey(&mut self, command: MetaCommand, argument: &str) {
        if matches!(command, MetaCommand::Save | MetaCommand::Restore | MetaCommand::Transcript) {
            self.named_file = (!argument.is_empty()).then(|| argument.to_owned());
        }
        match command {
            MetaCommand::Help => {
                self.notify(Notice::Help);
                self.show(Event::Text { text: debugger::HELP.into(), style: Style::default() });
            }
            MetaCommand::Save => self.answer(Request::Save as i16),
            MetaCommand::Restore => {
                self.make_move(Request::Restore);
                self.is_restoring = true;
            }
            MetaCommand::Restart => self.make_move(Request::Restart),
            MetaCommand::Transcript => self.events.push_back(Event::Transcript),
            MetaCommand::Quit => self.ending = Some(Event::Ended { reset: false }),
            MetaCommand::State => self.print(self.describe_state()),
            MetaCommand::Undo => match self.history.pop_back() {
                Some(earlier) => {
                    self.now = Arc::unwrap_or_clone(earlier);
                    self.announce_colours();
                    self.notify(Notice::Undone);
                }
                None => self.notify(Notice::CannotUndo),
            },
            MetaCommand::Roll => match argument.parse::<Roll>() {
                Ok(roll) => self.now.machine.set_global(Global::FixedRoll, roll.get().into()),
                Err(_) => self.notify(Notice::BadRoll),
            },
        }
    }

    fn describe_state(&self) -> String {
        let game = &self.prepared.game;
        let bytes = |first: Slot, count: usize| -> String {
            let bytes = self.now.machine.bytes().into_iter().skip(first.0.into()).take(count);
            bytes.map(|byte| format!(" {byte}")).collect()
        };
        let state = &game.interpreter.state;
        let flags = bytes(state.first_flag, usize::from(MetaCommand::LAST_FLAG_SHOWN) + 1);
        let (room, objects) = (bytes(state.room, 1), bytes(state.first_object, game.objects.len()));
        format!("[state room{room} flags{flags} objects{objects}]\n")
    }

    /// Takes a position's state and returns its tape flag, or says why not and returns -1.
    pub(super) fn adopt(&mut self, offered: Option<Position>) -> i16 {
        let is_offered = offered.is_some();
        let Some(position) = offered.or_else(|| self.now.slot.clone()) else {
            self.notify(Notice::NoPosition);
            return -1;
        };
        if let Err(cause) = position.check_length(&self.prepared.game) {
            self.print(format!("[Not loaded: {cause}.]\n"));
            return -1;
        }
        // The position in the options is the way in for a part that really differs from the last.
        if is_offered && self.has_other_objects(&position) {
            self.print(OTHER_GAME.into());
            return -1;
        }
        self.now.machine.set_bytes(&position.state);
        position.tape_flag.into()
    }

    /// Whether its list of objects ends elsewhere. A game can overwrite its own end mark.
    fn has_other_objects(&self, position: &Position) -> bool {
        let Game { interpreter, objects, .. } = &self.prepared.game;
        let end = usize::from(interpreter.state.first_object.0) + objects.len();
        let marks = interpreter.objects.places.list_end.zip(position.state.get(end));
        marks.is_some_and(|(mark, &found)| found != mark && self.now.machine.bytes()[end] == mark)
    }

    pub(super) fn is_scripted(&self) -> bool {
        self.prepared.options.scripted.is_some()
    }

    pub(super) fn print(&mut self, text: String) {
        self.is_blank = false;
        self.events.push_back(Event::Text { text, style: Style::default() });
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        if !(notice.is_advice() && self.is_scripted()) {
            self.print([notice.text(), if notice.is_open_ended() { "" } else { "\n" }].concat());
        }
    }

    /// Gives an event that scripted play does without.
    pub(super) fn show(&mut self, event: Event) {
        if !self.is_scripted() {
            self.events.push_back(event);
        }
    }

    pub(super) fn announce_colours(&mut self) {
        let Moment { ink, paper, border, .. } = self.now;
        self.show(Event::Colours { ink, paper, border });
    }
}
