//! Plays command scripts, so that a walkthrough becomes a regression test.

use std::ops::Range;
use std::sync::Arc;

use super::{EmitError, Emitted, Format, Job, Output};
use crate::diag::{Diagnostic, Renderer, counted};
use crate::ir::{Game, Origin};
use crate::lower::MetaCommand;
use crate::play::{Event, PlayOptions, Roll, Session};

/// A longer transcript is refused, since only a game that loops could print it.
const LONGEST: usize = 32 << 20;
const MOST_FAULTS: usize = 20;
/// How much of a reply a diagnostic quotes.
const QUOTED_CHARACTERS: usize = 300;

/// A file of commands to type.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// Its path, for messages.
    pub(crate) name: String,
    /// What stands between the game's stem and `.commands`: nothing, or a dot and a word.
    pub(crate) label: String,
    pub(crate) text: Arc<str>,
}

/// A diagnostic that points into a script.
#[derive(Debug)]
pub(crate) struct ScriptFault {
    script: Script,
    diagnostic: Diagnostic,
}

impl ScriptFault {
    pub(crate) fn render(&self, colour: bool) -> String {
        let origin = Origin::Text(Arc::clone(&self.script.text));
        Renderer::new(&self.script.name, &origin, colour).render(&self.diagnostic)
    }
}

pub(super) fn emit(game: &Game, job: &Job<'_>) -> Result<Emitted, EmitError> {
    if job.scripts.is_empty() {
        return Err(EmitError::NothingToWrite("it has no .commands file beside it".into()));
    }
    let options =
        PlayOptions { scripted: job.play.scripted.or(Some(Roll::MIDDLE)), ..job.play.clone() };
    let session = Session::new(game, &options).map_err(|cause| {
        EmitError::Failed(format!("the saved position does not suit it: {cause}"))
    })?;
    let mut emitted = Emitted::default();
    let mut errors = 0;
    for script in job.scripts {
        let Playback { transcript, faults, .. } = Playback::of(session.clone(), &script.text)?;
        errors += faults.iter().filter(|fault| fault.is_error()).count();
        let shown = faults.into_iter().take(MOST_FAULTS);
        emitted
            .script_faults
            .extend(shown.map(|diagnostic| ScriptFault { script: script.clone(), diagnostic }));
        let ending = format!("{}.{}", script.label, Format::Transcript.extension());
        emitted.outputs.push(Output { ending, bytes: transcript.into_bytes() });
    }
    emitted.failure =
        (errors > 0).then(|| format!("its scripts have {}", counted(errors, "error")));
    Ok(emitted)
}

/// What one line of a script is.
enum Line<'a> {
    Comment,
    Expectation(&'a str),
    /// A command for the game or for the engine.
    Typed(&'a str, Reply),
    Mistake(String),
}

/// What a typed line does to the reply that `#expect` looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reply {
    Fresh,
    /// `#state` takes no turn, so the game's last words still stand.
    Extended,
    /// `#roll` is not even echoed.
    Unchanged,
}

fn without_comment(line: &str) -> &str {
    let comment = [" ;", "\t;", " #", "\t#"].iter().filter_map(|mark| line.find(mark)).min();
    line[..comment.unwrap_or(line.len())].trim_end()
}

impl<'a> Line<'a> {
    fn new(line: &'a str) -> Self {
        // A terminal's colour code would hide an #expect, and have it typed.
        if let Some(code) = line.chars().find(|c| c.is_control() && !c.is_whitespace()) {
            return Self::Mistake(format!("it holds the control code U+{:04X}", u32::from(code)));
        }
        let text = without_comment(line);
        let Some(rest) = line.strip_prefix('#') else {
            let is_comment = text.is_empty() || text.starts_with(';');
            return if is_comment { Self::Comment } else { Self::Typed(text, Reply::Fresh) };
        };
        let (name, argument) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let (name, argument) = (name.to_lowercase(), argument.trim());
        let known = MetaCommand::ALL
            .iter()
            .map(|command| command.name().to_lowercase())
            .chain(["expect".into()]);
        let nearest = known.map(|known| (strsim::damerau_levenshtein(&known, &name), known)).min();
        match (name.as_str(), nearest) {
            ("expect", _) if argument.is_empty() => {
                Self::Mistake("#expect needs the text to look for".into())
            }
            ("expect", _) => Self::Expectation(argument),
            ("roll", _) => match without_comment(argument).parse::<Roll>() {
                Ok(_) => Self::Typed(text, Reply::Unchanged),
                Err(error) => Self::Mistake(error.to_string()),
            },
            ("state", _) => Self::Typed(text, Reply::Extended),
            (_, Some((0, _))) => Self::Typed(text, Reply::Fresh),
            // A misspelt #expect must not pass for a comment.
            (_, Some((distance, known))) if 3 * distance <= known.len() => {
                Self::Mistake(format!("did you mean #{known}? A comment has a space after its #"))
            }
            _ => Self::Comment,
        }
    }
}

struct Playback {
    session: Session,
    transcript: String,
    /// Where the last reply starts in the transcript.
    reply: usize,
    has_ended: bool,
    faults: Vec<Diagnostic>,
}

impl Playback {
    fn of(session: Session, script: &str) -> Result<Self, EmitError> {
        let mut playback = Self {
            session,
            transcript: String::new(),
            reply: 0,
            has_ended: false,
            faults: Vec::new(),
        };
        playback.listen()?;
        let mut offset = 0;
        for whole_line in script.split_inclusive('\n') {
            let start = offset + whole_line.len() - whole_line.trim_start().len();
            let line = whole_line.trim();
            offset += whole_line.len();
            let span = start..start + line.len();
            match Line::new(line) {
                Line::Comment => {}
                Line::Expectation(text) => playback.expect(text, span),
                Line::Mistake(cause) => {
                    playback.faults.push(
                        Diagnostic::error("bad-script", "this line is not understood")
                            .at(span, cause),
                    );
                }
                Line::Typed(..) if playback.has_ended => {
                    let fault =
                        Diagnostic::error("game-has-ended", "the game ended before the script did");
                    playback.faults.push(fault.at(span, "nothing from here on was typed"));
                    break;
                }
                Line::Typed(text, reply) => playback.enter(text, reply)?,
            }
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

    fn listen(&mut self) -> Result<(), EmitError> {
        while self.transcript.len() <= LONGEST {
            match self.session.next_event() {
                Event::Text { text, .. } => self.transcript += &text,
                Event::Line { .. } => return Ok(()),
                Event::Ended { .. } => {
                    self.has_ended = true;
                    return Ok(());
                }
                _ => {}
            }
        }
        Err(EmitError::Failed("the game printed more than 32 MiB".into()))
    }

    /// White space is not compared, since it depends on the layout.
    fn expect(&mut self, text: &str, span: Range<usize>) {
        let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let reply = squeezed(&self.transcript[self.reply..]);
        if !reply.contains(&squeezed(text)) {
            let quoted: String = reply.chars().take(QUOTED_CHARACTERS).collect();
            let more = if quoted.len() < reply.len() { "…" } else { "" };
            self.faults.push(
                Diagnostic::error("expectation-failed", "the last reply lacks the expected text")
                    .at(span, "expected here")
                    .with_note(format!("the reply was: {quoted}{more}")),
            );
        }
    }
}
