//! The silent core: turns from one state to the next, with no text and no allocation.
//!
//! It runs the same program on the same machine as a [`Session`](super::Session), which adds the
//! text. It is for searching, where millions of turns are tried and nobody reads them.

use std::collections::HashSet;

use super::Roll;
use super::bytecode::{Bytecode, Instruction, Note};
use super::compiler::{Detail, compile};
use super::host::shown_text;
use super::machine::{Bytes, Machine, Stop};
use crate::ir::{
    Game, MessageId, ObjectId, Position, RoomId, RuleKey, Slot, StateLayout, TextId, WordId,
};
use crate::lower::{Bank, Fact, Global, Host, Notice, Outcome, Question, Request, Routine};
use crate::render::{Presentation, Typesetter};

/// A game as it waits for a command.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) bytes: Bytes,
    pub(crate) tape_flag: u8,
    /// The system message that heads the list of objects.
    pub(crate) heading: u8,
    /// Whether RAM load, and LOAD, would go back to a position from this game.
    pub(crate) has_ram_save: bool,
    pub(crate) has_saved: bool,
}

impl State {
    /// Before the first game starts.
    pub(crate) const BLANK: Self = Self {
        bytes: [0; StateLayout::BYTES],
        tape_flag: 0,
        heading: 0,
        has_ram_save: false,
        has_saved: false,
    };

    #[inline]
    pub(crate) fn byte(&self, slot: Slot) -> u8 {
        self.bytes[usize::from(slot.0)]
    }
}

/// The numbers of a command's words, padded with [`WordId::ANY`]. Most interpreters read two.
pub(crate) type Words = [WordId; 4];

/// What starts a turn: a new game, a loaded position or a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    NewGame,
    /// The state has just been loaded.
    Loaded,
    Command(Words),
}

/// Settles what a turn leaves to luck or to the player.
pub(crate) trait Choices {
    /// The roll for one of a rule's CHANCE conditions.
    fn roll(&mut self, rule: RuleKey, percent: u8) -> Roll;
    /// Whether QUIT's question is answered with yes.
    fn confirms(&mut self) -> bool;
    /// Whether LOAD is given the position, if there is one.
    fn loads(&mut self) -> bool;
    /// Whether the game goes on after a LOAD that fails. It does in the player, but the original
    /// starts a new game, so a script must not.
    fn outlives_failed_load(&self) -> bool {
        false
    }
}

/// The choices that a command script can make: one roll for the whole turn, and the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FixedChoices {
    pub(crate) roll: Roll,
    /// A bit for each question, the first lowest, which is set for yes.
    pub(crate) answers: u8,
}

impl FixedChoices {
    /// Every answer is no.
    pub(crate) fn new(roll: Roll) -> Self {
        Self { roll, answers: 0 }
    }
}

impl Choices for FixedChoices {
    fn roll(&mut self, _: RuleKey, _: u8) -> Roll {
        self.roll
    }

    fn confirms(&mut self) -> bool {
        let is_yes = self.answers & 1 != 0;
        self.answers >>= 1;
        is_yes
    }

    fn loads(&mut self) -> bool {
        true
    }
}

/// How a turn finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Finish {
    /// The game waits for the next command.
    #[default]
    Prompt,
    /// END asks whether to play again.
    End,
    /// The game restarted or exited without asking, or is in an endless loop.
    Halt,
    /// The game loads a position that it saved earlier, which a [`State`] does not hold, or a LOAD
    /// fails and the original would go back to the start.
    WentBack,
}

/// A point in a rule's actions. A rule can stop short of any but the first, as when a GET fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Point {
    Start,
    Message(MessageId),
    /// QUIT's question is answered with yes.
    Yes,
    Save,
    EndOfGame,
}

/// What happened in a turn. Each list is in order, and holds nothing twice.
#[derive(Debug, Default)]
pub(crate) struct Turn {
    pub(crate) finish: Finish,
    /// The rules whose opening conditions held.
    pub(crate) fired: Vec<RuleKey>,
    /// The points that those rules reached. Only [`Core::with_messages`] reports messages.
    pub(crate) points: Vec<(RuleKey, Point)>,
    /// The CHANCE conditions that were met, each with its percentage.
    pub(crate) rolls: Vec<(RuleKey, u8)>,
    /// The rooms that were described, and the one in which the turn finished.
    pub(crate) rooms: Vec<RoomId>,
    /// How often QUIT asked its question.
    pub(crate) questions: usize,
}

/// A game, compiled for silent play. Threads can share it, each with an [`Engine`] of its own.
pub(crate) struct Core<'a> {
    game: &'a Game,
    /// What LOAD finds.
    position: Option<&'a Position>,
    code: Bytecode,
    /// The texts that hold a bad code, which makes the original restart. Most games have none.
    faulty_texts: HashSet<TextId>,
    faulty_suffixes: HashSet<ObjectId>,
}

impl<'a> Core<'a> {
    pub(crate) fn new(game: &'a Game, position: Option<&'a Position>) -> Self {
        Self::with_messages(game, position, false)
    }

    /// If they are `wanted`, each turn tells which messages it showed, which makes it slower.
    pub(crate) fn with_messages(
        game: &'a Game,
        position: Option<&'a Position>,
        wanted: bool,
    ) -> Self {
        let presentation = Presentation::default();
        let mut typesetter = Typesetter::new(game, &presentation);
        let (texts, objects) = (game.texts().map(|(id, _)| id), game.objects.keys());
        let faulty_texts: HashSet<_> =
            texts.filter(|id| typesetter.flow(*id).is_some_and(|it| it.faults)).collect();
        let faulty_suffixes: HashSet<_> =
            objects.filter(|id| typesetter.worn_suffix(*id).faults).collect();
        let is_sound = faulty_texts.is_empty() && faulty_suffixes.is_empty();
        let code =
            compile(game, if is_sound && !wanted { Detail::Nothing } else { Detail::Output });
        let position = position.filter(|position| position.check_length(game).is_ok());
        Self { game, position, code, faulty_texts, faulty_suffixes }
    }

    /// Whether merely printing something can end a game.
    pub(crate) fn has_faulty_text(&self) -> bool {
        !(self.faulty_texts.is_empty() && self.faulty_suffixes.is_empty())
    }

    pub(crate) fn engine(&self) -> Engine<'_> {
        let notes = self.code.instructions.iter().filter(|i| matches!(i, Instruction::Note(_)));
        let notes = notes.count();
        let turn = Turn {
            fired: Vec::with_capacity(notes),
            points: Vec::with_capacity(notes),
            rolls: Vec::with_capacity(notes),
            rooms: Vec::with_capacity(256),
            ..Turn::default()
        };
        Engine { core: self, machine: Machine::new(&self.code), turn, rule: None }
    }

    fn faults(&self, host: Host, number: u8) -> bool {
        self.has_faulty_text()
            && match shown_text(host, number) {
                Some(text) => self.faulty_texts.contains(&text),
                None => {
                    host == Host::ShowWornSuffix && self.faulty_suffixes.contains(&ObjectId(number))
                }
            }
    }
}

/// The working memory for turns. A turn's result never depends on the turns before it.
pub(crate) struct Engine<'a> {
    core: &'a Core<'a>,
    machine: Machine,
    turn: Turn,
    /// The rule that fired last in this turn.
    rule: Option<RuleKey>,
}

impl Engine<'_> {
    /// Plays one turn, and leaves the next state in place of the old one.
    pub(crate) fn play(&mut self, state: &mut State, cue: Cue, choices: &mut dyn Choices) -> &Turn {
        let Self { core, machine, turn, rule } = self;
        machine.set_bytes(&state.bytes);
        machine.set_global(Global::TapeFlag, state.tape_flag.into());
        machine.set_global(Global::Heading, state.heading.into());
        machine.set_global(Global::HasRamSave, state.has_ram_save.into());
        machine.set_global(Global::FixedRoll, Roll::MIDDLE.get().into());
        machine.set_global(Global::Passes, 0);
        machine.set_global(Global::Repeats, 0);
        let start = match cue {
            Cue::NewGame => Outcome::NewGame,
            Cue::Loaded => Outcome::Describe,
            Cue::Command(_) => Outcome::Listen,
        };
        machine.jump(&core.code, Routine::Play, start as i16);
        turn.fired.clear();
        turn.points.clear();
        turn.rolls.clear();
        turn.rooms.clear();
        (turn.questions, *rule) = (0, None);

        self.turn.finish = self.run(state, cue, choices);
        if matches!(self.turn.finish, Finish::End | Finish::Halt) {
            self.note_point(Point::EndOfGame);
        }
        self.note_room();
        self.machine.copy_bytes(&mut state.bytes);
        state.tape_flag = self.machine.global(Global::TapeFlag) as u8;
        state.heading = self.machine.global(Global::Heading) as u8;
        state.has_ram_save = self.machine.global(Global::HasRamSave) != 0;
        &self.turn
    }

    /// What happened in the last turn.
    pub(crate) fn turn(&self) -> &Turn {
        &self.turn
    }

    /// The state as the last RAM save kept it.
    pub(crate) fn ram_save(&self) -> &Bytes {
        &self.machine.banks[Bank::RamSave as usize]
    }

    #[inline]
    fn run(&mut self, state: &mut State, cue: Cue, choices: &mut dyn Choices) -> Finish {
        let Core { game, code, position, .. } = self.core;
        let mut unread = if let Cue::Command(words) = &cue { Some(&words[..]) } else { None };
        let (mut words, mut may_start) = ([].iter(), cue == Cue::NewGame);
        let mut is_loading = false;
        loop {
            let stop = self.machine.run(code, game);
            // A LOAD that works describes the room before any rule fires or any line is read.
            if is_loading {
                match stop {
                    Stop::Note(Note::Entering(Routine::Describe)) => is_loading = false,
                    Stop::Note(_) | Stop::Call(Host::ReadLine, _) => return Finish::WentBack,
                    Stop::Call(..) => {}
                }
            }
            let (host, [first, ..]) = match stop {
                Stop::Call(host, arguments) => (host, arguments),
                Stop::Note(note) => {
                    match note {
                        Note::Fired(rule) => {
                            self.rule = Some(rule);
                            push_new(&mut self.turn.fired, rule);
                            self.note_point(Point::Start);
                        }
                        Note::Chance(rule, percent) => {
                            push_new(&mut self.turn.rolls, (rule, percent));
                            let roll = choices.roll(rule, percent).get();
                            self.machine.set_global(Global::FixedRoll, roll.into());
                        }
                        Note::Entering(Routine::End) => return Finish::End,
                        Note::Entering(Routine::NewGame) if may_start => may_start = false,
                        Note::Entering(Routine::NewGame) => return Finish::Halt,
                        Note::Entering(Routine::RamLoad) => {
                            if self.machine.global(Global::HasRamSave) != 0 {
                                return Finish::WentBack;
                            }
                        }
                        Note::Entering(_) => self.note_room(),
                        Note::Failed(..) => {}
                    }
                    continue;
                }
            };
            if host == Host::ShowMessage {
                self.note_point(Point::Message(MessageId(first as u8)));
            }
            let result = match host {
                Host::ReadLine if first == Question::Command as i16 => {
                    let Some(line) = unread.take() else { return Finish::Prompt };
                    words = line.iter();
                    Request::Line as i16
                }
                Host::ReadLine => Request::Line as i16,
                Host::NextWord => words.next().map_or(-1, |word| word.0.into()),
                Host::FirstLetter => {
                    self.turn.questions += 1;
                    // A line that starts with no letter is a refusal.
                    if choices.confirms() {
                        self.note_point(Point::Yes);
                        Fact::YesLetter.of(game).max(0)
                    } else {
                        0
                    }
                }
                Host::WritePosition => {
                    state.has_saved = true;
                    self.note_point(Point::Save);
                    1
                }
                Host::ReadPosition if state.has_saved => return Finish::WentBack,
                Host::ReadPosition => {
                    is_loading = !choices.outlives_failed_load();
                    position.filter(|_| choices.loads()).map_or(-1, |position| {
                        self.machine.set_bytes(&position.state);
                        position.tape_flag.into()
                    })
                }
                Host::Jump | Host::Exit => return Finish::Halt,
                Host::Notify if first == Notice::Stuck as i16 => return Finish::Halt,
                _ if self.core.faults(host, first as u8) => return Finish::Halt,
                _ => 0,
            };
            self.machine.answer(result);
        }
    }

    fn note_point(&mut self, point: Point) {
        if let Some(rule) = self.rule {
            push_new(&mut self.turn.points, (rule, point));
        }
    }

    fn note_room(&mut self) {
        let room = self.machine.byte(self.core.game.interpreter.state.room);
        push_new(&mut self.turn.rooms, RoomId(room));
    }
}

#[inline]
fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::game;
    use crate::ir::{RuleId, RuleTable};
    use crate::play::line::Line;
    use crate::play::{Event, Happening, PlayOptions, Session};

    const DICE: &str = "/VOC\nTHROW 20\nQUIT 21\n/MTX\n/0\nSix.\n/LTX\n/0\nA table.\n/PRO 0\n\
        THROW _ EQ 11 7 DONE\nTHROW _ CHANCE 30 MESSAGE 0 DONE\nQUIT _ QUIT END\n";

    fn command(typed: &str, game: &Game) -> Cue {
        let words = Line::new(typed, game).words;
        Cue::Command(std::array::from_fn(|n| words.get(n).copied().unwrap_or(WordId::ANY)))
    }

    fn listen(session: &mut Session) -> Vec<Happening> {
        session.take_trace();
        while !matches!(session.next_event(), Event::Line { .. } | Event::Ended { .. }) {}
        session.take_trace()
    }

    fn response(number: u32) -> RuleKey {
        (RuleTable::Response, RuleId(number))
    }

    #[test]
    fn the_core_and_a_session_agree_on_every_turn_of_a_walkthrough() {
        let game = game(include_str!("../../corpus/skerry-light.sce"));
        let core = Core::new(&game, None);
        let (mut engine, mut state, mut cue) = (core.engine(), State::BLANK, Cue::NewGame);
        let options = PlayOptions::default().scripted(Roll::MIDDLE);
        let mut session = Session::new(&game, &options).unwrap();
        let script = include_str!("../../corpus/skerry-light.commands").lines();
        let mut lines = script.filter(|line| line.starts_with(char::is_alphabetic));
        for turns in 0.. {
            let turn = engine.play(&mut state, cue, &mut FixedChoices::new(Roll::MIDDLE));
            let fired = listen(&mut session).into_iter().filter_map(|happening| match happening {
                Happening::Fired(rule) => Some(rule),
                _ => None,
            });
            let mut distinct = Vec::new();
            fired.for_each(|rule| push_new(&mut distinct, rule));
            assert_eq!(turn.fired, distinct);
            assert!(state.bytes.starts_with(&session.position().state));
            let Some(line) = lines.next().filter(|_| turn.finish == Finish::Prompt) else {
                return assert!(turns > 30, "only {turns} turns");
            };
            session.enter(line);
            cue = command(line, &game);
        }
    }

    #[test]
    fn a_turn_tells_its_rolls_its_questions_and_its_finish() {
        let game = game(DICE);
        let core = Core::new(&game, None);
        let (mut engine, mut state) = (core.engine(), State::BLANK);
        let mut low = FixedChoices::new(Roll::try_from(30).unwrap());
        engine.play(&mut state, Cue::NewGame, &mut low);
        let turn = engine.play(&mut state, command("throw", &game), &mut low);
        assert_eq!(
            (&turn.fired[..], &turn.rolls[..]),
            (&[response(1)][..], &[(response(1), 30)][..])
        );
        for (answers, finish) in [(0, Finish::Prompt), (1, Finish::End)] {
            let mut choices = FixedChoices { answers, ..low };
            let turn = engine.play(&mut state, command("quit", &game), &mut choices);
            assert_eq!((turn.questions, turn.finish), (1, finish));
        }
    }

    #[test]
    fn a_session_tells_what_failed_what_fired_and_what_was_shown() {
        let options = PlayOptions::default().scripted(Roll::try_from(1).unwrap());
        let mut session = Session::new(&game(DICE), &options).unwrap();
        assert!(listen(&mut session).contains(&Happening::Shown(TextId::Room(RoomId(0)))));
        session.enter("throw");
        let trace = listen(&mut session);
        assert!(matches!(trace[0], Happening::Failed { step: 0, found: Some((_, 0)), .. }));
        assert_eq!(trace[1], Happening::Fired(response(1)));
        assert_eq!(trace[2], Happening::Shown(TextId::Message(MessageId(0))));
    }
}
