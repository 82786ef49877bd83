//! Reads a command line by UnQuill's rules.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::back::Format;
use crate::back::listing::{ListingOptions, Section};
use crate::batch::{Settings, shown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Write(Format),
    Play,
}

impl Default for Task {
    fn default() -> Self {
        Self::Write(Format::Listing)
    }
}

#[derive(Default)]
pub(super) struct Options {
    pub(super) file: PathBuf,
    pub(super) task: Task,
    pub(super) output: Option<PathBuf>,
    pub(super) listing: ListingOptions,
    pub(super) story_to_stdout: bool,
    pub(super) block_graphics: bool,
    pub(super) settings: Settings,
    pub(super) iqrun: Option<PathBuf>,
    pub(super) part: Option<NonZeroUsize>,
}

/// Why there is no work to do.
pub(super) enum Stop {
    Help,
    /// No file was given, or `-H` was.
    Usage,
    Mistake(String),
}

impl Options {
    pub(super) fn parse(arguments: &[OsString]) -> Result<Self, Stop> {
        if let Some([b'-', b'h' | b'H' | b'?' | b'/', ..]) =
            arguments.first().map(|first| first.as_encoded_bytes())
        {
            return Err(Stop::Usage);
        }
        let mut options = Self::default();
        let (mut files, mut rest) = (Vec::new(), arguments.iter());
        while let Some(argument) = rest.next() {
            match argument.as_encoded_bytes() {
                // To UnQuill, anything that starts with `--` ends the options.
                [b'-', b'-', ..] => {
                    if !options.read_long(argument, &mut rest)? {
                        files.extend(&mut rest);
                    }
                }
                [b'-', ..] => options.read_short(argument)?,
                _ => files.push(argument),
            }
        }
        options.file = match files[..] {
            [] => return Err(Stop::Usage),
            [file] => file.into(),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|file| shown(Path::new(file)));
                return Err(Stop::Mistake(format!("{first} and {second} are two files; give one")));
            }
        };
        if options.iqrun.is_some() && options.task != Task::Write(Format::Z5) {
            return Err(Stop::Mistake("--iqrun needs -T5".into()));
        }
        // UnQuill's XML has the connections whatever -SN says.
        if options.task == Task::Write(Format::Xml) {
            options.listing.skip.retain(|section| *section != Section::Connections);
        }
        Ok(options)
    }

    /// Whatever follows the letters that an option needs is ignored.
    fn read_short(&mut self, argument: &OsStr) -> Result<(), Stop> {
        let mistake = |why: &str| Stop::Mistake(format!("{}: {why}", shown(Path::new(argument))));
        match argument.as_encoded_bytes().to_ascii_uppercase()[1..] {
            [b'O'] => return Err(mistake("the path follows it with no space, as in -Ogame.txt")),
            [b'O', ..] => self.output = Some(after(argument, "-O".len())),
            [b'T', b'Z', b'B', ..] => self.task = Task::Write(Format::ZxmlBr),
            [b'T', b'Z', ..] => self.task = Task::Write(Format::Zxml),
            [b'T', b'X', ..] => self.task = Task::Write(Format::Xml),
            [b'T', b'I', ..] => self.task = Task::Write(Format::Inform),
            [b'T', b'5', ..] => self.task = Task::Write(Format::Z5),
            [b'T', b'R', ..] => self.task = Task::Play,
            [b'T', ..] => return Err(mistake("-T takes one of Z ZB X I 5 R")),
            [b'S', ref letters @ ..] => {
                let is_named = |section: &Section| letters.starts_with(section.letter().as_bytes());
                let section = Section::ALL.into_iter().find(is_named);
                let section = section.ok_or_else(|| mistake("-S takes one of C F G L M N O S U V"));
                self.listing.skip.push(section?);
            }
            [b'V', ..] => self.listing.annotate = true,
            [b'C', ..] => self.story_to_stdout = true,
            [b'G', ..] => self.block_graphics = true,
            [b'M', ..] => self.settings.mono = true,
            [b'Q', ..] => self.settings.no_sound = true,
            // The header says whether a game is early or late.
            [b'L', ..] => {}
            _ => return Err(mistake("there is no such option")),
        }
        Ok(())
    }

    /// Reads one of the options that UnQuill lacks. Returns whether it was one.
    fn read_long<'a>(
        &mut self,
        argument: &OsStr,
        rest: &mut impl Iterator<Item = &'a OsString>,
    ) -> Result<bool, Stop> {
        let text = argument.to_string_lossy().to_ascii_lowercase();
        let name = text.split('=').next().unwrap_or_default();
        let mut value = || {
            let attached = (name.len() < text.len()).then(|| after(argument, name.len() + 1));
            (attached.or_else(|| rest.next().map(PathBuf::from)))
                .ok_or_else(|| Stop::Mistake(format!("{name} needs a value")))
        };
        match name {
            "--help" => return Err(Stop::Help),
            "--iqrun" => self.iqrun = Some(value()?),
            "--part" => {
                let number = shown(&value()?);
                let mistake = |_| Stop::Mistake(format!("--part {number}: parts count from 1"));
                self.part = Some(number.parse().map_err(mistake)?);
            }
            "--salvage" => self.settings.salvage = true,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The path that is attached to an option of `len` ASCII characters.
#[cfg(unix)]
fn after(argument: &OsStr, len: usize) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    OsStr::from_bytes(&argument.as_bytes()[len..]).into()
}

#[cfg(not(unix))]
fn after(argument: &OsStr, len: usize) -> PathBuf {
    argument.to_string_lossy()[len..].into()
}
