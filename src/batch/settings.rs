//! The options that belong to one game. They come from the command line, or from `NAME.toml`
//! beside the game; the command line wins.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use super::input::{read_file, shown, unpacked_path};
use crate::diag::{Diagnostic, Findings};
use crate::front::text_file;
use crate::ir::{Dialect, Origin, Position};
use crate::lint::{Level, Levels};
use crate::media::{self, Contents, Medium};
use crate::play::{PlayOptions, Roll};
use crate::render::{GlyphRule, Layout, Presentation};

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) dialect: Option<Dialect>,
    pub(crate) salvage: bool,
    pub(crate) layout: Option<Layout>,
    pub(crate) mono: bool,
    pub(crate) no_sound: bool,
    /// In order: a later rule for the same code wins.
    pub(crate) glyphs: Vec<GlyphRule>,
    pub(crate) position: Option<Position>,
    /// What `solve` aims for, in the form that `--goal` takes.
    pub(crate) goal: Option<String>,
    pub(crate) scripted: Option<Roll>,
    pub(crate) seed: Option<u8>,
    pub(crate) levels: Levels,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Sidecar {
    title: Option<Spanned<String>>,
    author: Option<Spanned<String>>,
    dialect: Option<Spanned<String>>,
    layout: Option<Spanned<String>>,
    position: Option<Spanned<String>>,
    goal: Option<Spanned<String>>,
    #[serde(default)]
    salvage: bool,
    #[serde(default)]
    mono: bool,
    #[serde(default)]
    no_sound: bool,
    #[serde(default, alias = "glyph")]
    glyphs: Option<Spanned<Glyphs>>,
    #[serde(default)]
    allow: Vec<Spanned<String>>,
    #[serde(default)]
    warn: Vec<Spanned<String>>,
    #[serde(default)]
    deny: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a table such as `144 = \"č\"`, or a list such as [\"144=č\"]")]
enum Glyphs {
    Table(BTreeMap<String, String>),
    List(Vec<String>),
}

impl Glyphs {
    fn rules(&self) -> Result<Vec<GlyphRule>, <GlyphRule as FromStr>::Err> {
        match self {
            Self::Table(table) => table.iter().map(|(code, c)| GlyphRule::new(code, c)).collect(),
            Self::List(rules) => rules.iter().map(|rule| rule.parse()).collect(),
        }
    }
}

impl Settings {
    pub(crate) fn play_options(&self) -> PlayOptions {
        let (layout, mono) = (self.layout.unwrap_or_default(), self.mono);
        let mut presentation = Presentation { layout, mono, ..Default::default() };
        presentation.glyphs.extend(self.glyphs.iter().copied());
        PlayOptions {
            presentation,
            silent: self.no_sound,
            scripted: self.scripted,
            seed: self.seed,
            position: self.position.clone(),
        }
    }

    /// Adds what the file beside a game says. `Ok(None)` means that there is no such file.
    pub(super) fn with_sidecar(&self, game: &Path) -> Result<Option<Self>, Box<Findings>> {
        let path = sidecar_of(game);
        let absent = [ErrorKind::NotFound, ErrorKind::InvalidFilename, ErrorKind::InvalidInput];
        let (text, fault) = match read_regular_file(&path) {
            _ if path == game => return Ok(None),
            Err(error) if absent.contains(&error.kind()) => return Ok(None),
            Err(error) => (String::new(), bad_options(format!("cannot be read: {error}"))),
            Ok(bytes) => match text_file::decode(&bytes) {
                None => (String::new(), bad_options("this is not a text file")),
                Some(text) => match self.merged(&text, &path) {
                    Ok(settings) => return Ok(Some(settings)),
                    Err(fault) => (text, fault),
                },
            },
        };
        let origin = Origin::Text(text.into());
        Err(Box::new(Findings { name: shown(&path), origin, diagnostics: vec![fault] }))
    }

    fn merged(&self, text: &str, path: &Path) -> Result<Self, Diagnostic> {
        let sidecar: Sidecar = toml::from_str(text)
            .map_err(|error| bad_options(error.message()).at(error.span().unwrap_or(0..0), ""))?;
        let position = |name: &Spanned<String>| {
            checked(name, |name| read_position(&path.with_file_name(name), read_regular_file))
        };
        let mut glyphs = sidecar.glyphs.map_or(Ok(Vec::new()), |it| checked(&it, Glyphs::rules))?;
        glyphs.extend(&self.glyphs);
        let mut levels = Levels::default();
        for (rules, level) in [sidecar.allow, sidecar.warn, sidecar.deny].iter().zip(Level::ALL) {
            for rule in rules {
                checked(rule, |rule| levels.set(rule, level))?;
            }
        }
        let line = |text: Option<Spanned<String>>| text.map(|it| checked(&it, |it| one_line(it)));
        Ok(Self {
            title: line(sidecar.title).transpose()?,
            author: line(sidecar.author).transpose()?,
            dialect: self.dialect.or(parsed(sidecar.dialect)?),
            layout: self.layout.or(parsed(sidecar.layout)?),
            position: match &self.position {
                None => sidecar.position.as_ref().map(position).transpose()?,
                given => given.clone(),
            },
            goal: self.goal.clone().or(line(sidecar.goal).transpose()?),
            salvage: self.salvage || sidecar.salvage,
            mono: self.mono || sidecar.mono,
            no_sound: self.no_sound || sidecar.no_sound,
            glyphs,
            levels: levels.overridden_by(&self.levels),
            ..*self
        })
    }
}

fn checked<V, T, E: Display>(
    value: &Spanned<V>,
    read: impl FnOnce(&V) -> Result<T, E>,
) -> Result<T, Diagnostic> {
    read(value.get_ref()).map_err(|error| bad_options(error.to_string()).at(value.span(), ""))
}

fn parsed<T: FromStr<Err: Display>>(
    text: Option<Spanned<String>>,
) -> Result<Option<T>, Diagnostic> {
    text.map(|text| checked(&text, |text| text.parse())).transpose()
}

fn bad_options(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-options", message)
}

fn one_line(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("this is empty"),
        text if text.contains(char::is_control) => Err("this must be one line of plain text"),
        text => Ok(text.to_owned()),
    }
}

/// Where a game's options would be: `cave.toml` for `cave.sna` and for `cave.sna.gz`.
pub(super) fn sidecar_of(game: &Path) -> PathBuf {
    unpacked_path(game).with_extension("toml")
}

/// The saved position that the options beside a game name, if they name one.
pub(super) fn position_beside(game: &Path) -> Option<PathBuf> {
    let text = text_file::decode(&read_regular_file(&sidecar_of(game)).ok()?)?;
    Some(game.with_file_name(toml::from_str::<Sidecar>(&text).ok()?.position?.into_inner()))
}

/// As [`read_file`], but refuses a pipe or a device, which could block for ever.
pub(crate) fn read_regular_file(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()?.is_file() {
        true => read_file(path),
        false => Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file")),
    }
}

/// Reads the last saved position on a `.tap` or `.tzx` tape. The error names the file and the cause.
pub(crate) fn read_position(
    path: &Path,
    read: fn(&Path) -> io::Result<Vec<u8>>,
) -> Result<Position, String> {
    let name = shown(path);
    let bytes = read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!("{name} does not exist"),
        ErrorKind::InvalidInput | ErrorKind::IsADirectory => format!("{name} is not a file"),
        _ => format!("{name} cannot be read: {error}"),
    })?;
    let position = match bytes.starts_with(b"ZXTape!").then(|| media::open(&bytes, "tzx")) {
        Some(Ok(Medium { fault: Some(fault), .. })) => return Err(format!("{name} is {fault}")),
        Some(Ok(Medium { contents: Contents::Tape(blocks), .. })) => {
            Position::from_blocks(blocks.iter().map(|block| (&*block.bytes, block.bytes.len())))
        }
        _ => Position::from_tap(&bytes),
    };
    position.map_err(|error| format!("{name}: {error}"))
}
