//! What each line of a command script means.

use super::assertion::{ASSERTIONS, Assertion};
use crate::lower::MetaCommand;
use crate::play::{DebugCommand, Roll};

pub(crate) enum Line<'a> {
    Comment,
    /// An assertion, and what follows its name.
    Asserted(Assertion, &'a str),
    /// A command for the game or for the engine.
    Typed(&'a str, Reply),
    /// A `#word` that means nothing, with advice. It is skipped.
    Unknown(String),
    Mistake(String),
}

/// What a typed line does to the reply that `#expect` looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reply {
    Fresh,
    /// It takes no turn, as with `#state`, so the game's last words still stand.
    Extended,
    /// `#roll` is not even echoed.
    Unchanged,
}

/// Whether a command starts with the name of an assertion, and has a text after it.
pub(super) fn lacks_its_hash(command: &str) -> bool {
    let first_word = command.split_once(char::is_whitespace).map(|(word, _)| word.to_lowercase());
    first_word.is_some_and(|word| ASSERTIONS.iter().any(|(name, _)| *name == word))
}

fn without_comment(line: &str) -> &str {
    let comment = [" ;", "\t;", " #", "\t#"].iter().filter_map(|mark| line.find(mark)).min();
    line[..comment.unwrap_or(line.len())].trim_end()
}

impl<'a> Line<'a> {
    /// Reads a line that has no white space at its ends.
    pub(crate) fn new(line: &'a str) -> Self {
        // A terminal's colour code would hide an #expect, and have it typed.
        if let Some(code) = line.chars().find(|c| c.is_control() && !c.is_whitespace()) {
            return Self::Mistake(format!("it holds the control code U+{:04X}", u32::from(code)));
        }
        let text = without_comment(line);
        let Some(rest) = line.strip_prefix('#') else {
            let is_comment = text.is_empty() || text.starts_with(';');
            return if is_comment { Self::Comment } else { Self::Typed(text, Reply::Fresh) };
        };
        let (name, rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        let (name, arguments) = (name.to_lowercase(), without_comment(rest).trim());
        match ASSERTIONS.iter().find(|(known, _)| *known == name) {
            Some(&(_, holds @ Assertion::Holds(_))) => return Self::Asserted(holds, arguments),
            Some(_) if rest.is_empty() => {
                return Self::Mistake(format!("#{name} needs the text to look for"));
            }
            // A text runs to the end of the line, since it may hold `;` or `#`.
            Some(&(_, assertion)) => return Self::Asserted(assertion, rest.trim()),
            None => {}
        }
        match (MetaCommand::named(&name), DebugCommand::named(&name)) {
            (Some(MetaCommand::Roll), _) => match arguments.parse::<Roll>() {
                Ok(_) => Self::Typed(text, Reply::Unchanged),
                Err(error) => Self::Mistake(error.to_string()),
            },
            (Some(MetaCommand::State), _) => Self::Typed(text, Reply::Extended),
            (Some(_), _) | (_, Some(DebugCommand::Goto)) => Self::Typed(text, Reply::Fresh),
            (_, Some(_)) => Self::Typed(text, Reply::Extended),
            _ if name.starts_with(char::is_alphabetic) => Self::unknown(&name),
            _ => Self::Comment,
        }
    }

    /// A misspelt assertion is an error, since a test that is skipped would pass.
    fn unknown(name: &str) -> Self {
        let distance = |known: &str| strsim::damerau_levenshtein(known, name);
        let is_near = |known: &str| 3 * distance(known) <= known.len();
        let assertions = ASSERTIONS.map(|(known, _)| known);
        let commands = MetaCommand::ALL.iter().map(|command| command.name());
        let known = commands.chain(DebugCommand::ALL.iter().map(|it| it.name())).chain(assertions);
        let nearest = known.map(str::to_lowercase).min_by_key(|known| distance(known));
        let nearest = nearest.filter(|known| is_near(known));

        let first_word = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or(name);
        let is_assertion = ["expect", "assert"].iter().any(|stem| {
            name.starts_with(stem) || strsim::damerau_levenshtein(stem, first_word) <= 1
        });
        match nearest {
            Some(known) if known.starts_with("expect") => {
                Self::Mistake(format!("did you mean #{known}?"))
            }
            _ if is_assertion => {
                Self::Mistake(format!("the assertions are #{}", assertions.join(", #")))
            }
            Some(known) => Self::Unknown(format!("did you mean #{known}?")),
            None => Self::Unknown("a comment has a space after its #".into()),
        }
    }
}
