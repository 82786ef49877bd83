//! Types one script into a game, and checks its assertions.

use std::collections::HashSet;
use std::ops::Range;

use super::directive::{Assertion, Line, Reply};
use crate::back::EmitError;
use crate::diag::Diagnostic;
use crate::ir::Entity;
use crate::play::{Event, Happening, Session};

/// A longer transcript is refused, since only a game that loops could print it.
const LONGEST: usize = 32 << 20;
/// How much of a reply a diagnostic quotes.
const QUOTED_CHARACTERS: usize = 300;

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
                Line::Asserted(assertion, arguments) => playback.check(assertion, arguments, span),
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

    fn check(
        &self,
        assertion: Assertion,
        arguments: &str,
        span: Range<usize>,
    ) -> Option<Diagnostic> {
        // White space is not compared, since it depends on the layout.
        let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let reply = squeezed(&self.transcript[self.reply..]);
        let failed = |message| Diagnostic::error("expectation-failed", message);
        let (message, label) = match (assertion, reply.contains(&squeezed(arguments))) {
            (Assertion::Says, true) | (Assertion::Omits, false) => return None,
            (Assertion::Says, false) => ("the last reply lacks the expected text", "expected here"),
            (Assertion::Omits, true) => {
                ("the last reply has a text that it should not", "ruled out here")
            }
            (Assertion::Holds(kind), _) => {
                return match self.session.contradiction(kind, arguments) {
                    Ok(truth) => {
                        Some(failed("the game is not in the expected state").at(span, truth?))
                    }
                    Err(mistake) => Some(not_understood(span, mistake)),
                };
            }
        };
        let quoted: String = reply.chars().take(QUOTED_CHARACTERS).collect();
        let more = if quoted.len() < reply.len() { "…" } else { "" };
        Some(failed(message).at(span, label).with_note(format!("the reply was: {quoted}{more}")))
    }
}

fn not_understood(span: Range<usize>, cause: impl ToString) -> Diagnostic {
    Diagnostic::error("bad-script", "this line is not understood").at(span, cause.to_string())
}
