//! Writes a route as a command script, and replays it in the player to be sure of it.

use std::collections::BTreeSet;

use super::Goal;
use super::endings::sounds_like_victory;
use super::explain::opening;
use super::spelling::Speller;
use super::world::{TurnInput, World};
use crate::ir::{Phrase, Position, RuleKey, TextId};
use crate::play::silent::{Cue, Finish, Point, State};
use crate::play::{Event, Happening, PlayOptions, Roll, Session};

/// The longest text that an `#expect` quotes.
const EXPECTED_WIDTH: usize = 60;

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub(crate) lines: Vec<String>,
    /// The last command, as opposed to an answer to a question.
    pub(crate) last_command: String,
    /// The rules that fired in the replay.
    pub(super) fired: BTreeSet<RuleKey>,
    /// The last position that the game saved, for the next part to load.
    pub(crate) saved: Option<Position>,
}

impl Script {
    pub(crate) fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }

    /// The lines that the game sees.
    pub(crate) fn commands(&self) -> impl Iterator<Item = &String> {
        self.lines.iter().filter(|line| !line.starts_with('#'))
    }
}

/// Turns routes into scripts.
pub(super) struct Scribe<'a> {
    world: &'a World<'a>,
    speller: Speller<'a>,
    /// A game that has not begun. It is `None` if the position does not suit it.
    session: Option<Session>,
}

impl<'a> Scribe<'a> {
    pub(super) fn new(world: &'a World<'a>) -> Self {
        let position = world.position.cloned();
        let options =
            PlayOptions { scripted: Some(Roll::MIDDLE), position, ..PlayOptions::default() };
        let session = Session::new(world.game, &options).ok();
        Self { world, speller: Speller::new(world.game), session }
    }

    /// Writes the script, or gives `None` if the player disagrees with the core or the goal is not met.
    pub(super) fn write(&self, inputs: &[TurnInput], goal: Option<&Goal>) -> Option<Script> {
        let (script, reply) = (Script::default(), String::new());
        let mut replay =
            Replay { session: self.session.clone()?, goal, script, reply, goal_text_at: None };
        let (mut engine, mut state, mut roll) =
            (self.world.core.engine(), State::BLANK, Roll::MIDDLE);
        let mut is_met = false;
        replay.session.take_trace();
        replay.listen();
        for (index, input) in inputs.iter().enumerate() {
            let turn = input.play(&mut engine, &mut state);
            if std::mem::replace(&mut roll, input.choices.roll) != roll {
                replay.enter(format!("#roll {}", roll.get()));
            }
            match input.cue {
                Cue::Command(words) => {
                    replay.script.last_command = self.speller.line(words, &turn.fired);
                    replay.enter(replay.script.last_command.clone());
                }
                Cue::NewGame if index > 0 => replay.enter(self.answer(true)),
                Cue::NewGame | Cue::Loaded => {}
            }
            is_met = goal.is_some_and(|goal| goal.is_met_by(turn));
            for question in 0..turn.questions as u32 {
                let answers = input.choices.answers.unbounded_shr(question);
                // The script stops at the goal, unless the way there needs another yes.
                if !(is_met && replay.goal_text_at.is_some() && answers == 0) {
                    replay.enter(self.answer(answers & 1 == 1));
                }
            }
            let agrees = match turn.finish {
                Finish::Prompt | Finish::End => {
                    state.bytes.starts_with(&replay.session.position().state)
                }
                // The player has gone on from where the core stopped.
                Finish::Halt | Finish::WentBack => {
                    turn.fired.iter().all(|rule| replay.script.fired.contains(rule))
                }
            };
            if !(agrees || (is_met && replay.goal_text_at.is_some())) {
                return None;
            }
        }
        replay.expect(self.world.outline.room(&state));
        (is_met || goal.is_none()).then_some(replay.script)
    }

    fn answer(&self, yes: bool) -> String {
        let (phrase, word) = if yes { (Phrase::Yes, "yes") } else { (Phrase::No, "no") };
        let letter =
            self.world.game.answer_letter(phrase).map(|it| char::from(it).to_ascii_lowercase());
        let letter = letter.filter(|it| it.is_alphanumeric() && !word.starts_with(*it));
        letter.map_or(word.into(), String::from)
    }
}

struct Replay<'a> {
    session: Session,
    goal: Option<&'a Goal>,
    script: Script,
    /// What the game has printed since the last command.
    reply: String,
    /// How much of that came before the goal's rule, room or message.
    goal_text_at: Option<usize>,
}

impl Replay<'_> {
    fn enter(&mut self, line: String) {
        if !line.starts_with('#') {
            (self.reply, self.goal_text_at) = (String::new(), None);
        }
        self.session.enter(&line);
        self.script.lines.push(line);
        self.listen();
    }

    fn listen(&mut self) {
        loop {
            let event = self.session.next_event();
            for happening in self.session.take_trace() {
                let is_goal = |goal: &Goal| match happening {
                    Happening::Fired(rule) => {
                        let points = [Point::Start, Point::Yes, Point::Save, Point::EndOfGame];
                        points.iter().any(|point| goal.points.contains(&(rule, *point)))
                    }
                    Happening::Shown(TextId::Message(id)) => {
                        goal.points.iter().any(|(_, point)| *point == Point::Message(id))
                    }
                    Happening::Shown(TextId::Room(room)) => goal.rooms.contains(room.0),
                    _ => false,
                };
                if self.goal.is_some_and(is_goal) {
                    self.goal_text_at.get_or_insert(self.reply.len());
                }
                if let Happening::Fired(rule) = happening {
                    self.script.fired.insert(rule);
                }
            }
            match event {
                Event::Text { text, .. } => self.reply += &text,
                Event::Line { .. } | Event::Ended { .. } => return,
                _ => {}
            }
        }
    }

    /// Ends the script with a check of one line of the last reply, about the victory if possible.
    fn expect(&mut self, room: u8) {
        let after_goal = &self.reply[self.goal_text_at.unwrap_or(0)..];
        let has_words = |line: &&str| line.chars().filter(|c| c.is_alphanumeric()).count() > 1;
        let line = (after_goal.lines().find(|line| sounds_like_victory(line)))
            .or_else(|| after_goal.lines().chain(self.reply.lines()).find(has_words));
        match line.map(|line| opening(line, EXPECTED_WIDTH)) {
            Some(text) => self.script.lines.push(format!("#expect {text}")),
            None if matches!(self.session.next_event(), Event::Line { .. }) => {
                let check = format!("#expect [state room {room} flags");
                self.script.lines.extend(["#state".into(), check]);
            }
            None => {}
        }
        self.script.saved = self.session.last_saved().cloned();
    }
}
