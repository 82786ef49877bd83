//! Types one script into a game, and checks its assertions.

use std::collections::HashSet;

use super::assertion::not_understood;
use super::directive::{Line, Reply, lacks_its_hash};
use crate::back::EmitError;
use crate::diag::Diagnostic;
use crate::ir::Entity;
use crate::play::{Event, Happening, Session};

/// A longer transcript is refused, since only a game that loops could print it.
const LONGEST: usize = 32 << 20;

pub(super) struct Playback {
    session: Session,
    pub(super) transcript: String,
    /// Where the last reply starts in the transcript.
    reply: usize,
    has_ended: bool,
    pub(super) faults: Vec<Diagnostic>,
    /// The rules that fired, the rooms that the player was in, and the texts that were printed.
    pub(super) reached: HashSet<Entity>,
}

impl Playback {
    pub(super) fn of(mut session: Session, script: &str) -> Result<Self, EmitError> {
        session.take_trace();
        let (transcript, faults, reached) = Default::default();
        let mut playback =
            Self { session, transcript, reply: 0, has_ended: false, faults, reached };
        playback.listen()?;
        let mut offset = 0;
        for whole_line in script.split_inclusive('\n') {
            let start = offset + whole_line.len() - whole_line.trim_start().len();
            let line = whole_line.trim();
            offset += whole_line.len();
            let span = start..start + line.len();
            let fault = match Line::new(line) {
                Line::Comment => None,
                Line::Asserted(assertion, arguments) => {
                    let reply = &playback.transcript[playback.reply..];
                    assertion.check(arguments, &playback.session, reply, span)
                }
                Line::Mistake(cause) => Some(not_understood(span, cause)),
                Line::Unknown(advice) => {
                    let warning = Diagnostic::warning(
                        "unknown-directive",
                        "this line is skipped, since it is no known # command",
                    );
                    Some(warning.at(span, advice))
                }
                Line::Typed(..) if playback.has_ended => {
                    let fault =
                        Diagnostic::error("game-has-ended", "the game ended before the script did");
                    playback.faults.push(fault.at(span, "nothing from here on was typed"));
                    break;
                }
                Line::Typed(text, reply) => {
                    if lacks_its_hash(text) {
                        let warning = Diagnostic::warning(
                            "unknown-directive",
                            "this line is typed as a command, and checks nothing",
                        );
                        playback
                            .faults
                            .push(warning.at(span.clone(), "an assertion starts with #"));
                    }
                    playback.enter(text, reply)?;
                    playback.session.take_mistake().map(|mistake| not_understood(span, mistake))
                }
            };
            playback.faults.extend(fault);
        }
        Ok(playback)
    }

    fn enter(&mut self, text: &str, reply: Reply) -> Result<(), EmitError> {
        let text = text.replace(char::is_whitespace, " ");
        if reply != Reply::Unchanged {
            self.transcript += &format!("\n> {text}\n");
        }
        if reply == Reply::Fresh {
            self.reply = self.transcript.len();
        }
        self.session.enter(&text);
        self.listen()
    }

    /// Runs the game until it wants a line.
    fn listen(&mut self) -> Result<(), EmitError> {
        loop {
            match self.session.next_event() {
                _ if self.transcript.len() > LONGEST => {
                    return Err(EmitError::Failed("the game printed more than 32 MiB".into()));
                }
                Event::Text { text, .. } => self.transcript += &text,
                Event::Line { .. } => break,
                Event::Ended { .. } => {
                    self.has_ended = true;
                    break;
                }
                _ => {}
            }
        }
        let trace = self.session.take_trace().into_iter();
        self.reached.extend(trace.filter_map(|happening| match happening {
            Happening::Fired((table, id)) => Some(Entity::Rule(table, id)),
            Happening::Described(room) => Some(Entity::Room(room)),
            Happening::Shown(text) => Some(text.into()),
            Happening::Failed { .. } => None,
        }));
        self.reached.insert(Entity::Room(self.session.room()));
        Ok(())
    }
}
