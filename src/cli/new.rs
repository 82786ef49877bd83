//! `quillsmith new`: a folder with a small game, its test and a CI workflow, from `templates/new`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Parser};

use super::{Console, Failure, Status, convert};
use crate::batch::shown;

/// Each file's path and text. `{{name}}` stands for the game's name in both.
const FILES: [(&str, &str); 5] = [
    ("{{name}}.sce", include_str!("../../templates/new/game.sce")),
    ("{{name}}.commands", include_str!("../../templates/new/game.commands")),
    (".github/workflows/test.yml", include_str!("../../templates/new/workflow.yml")),
    (".gitignore", "/build\n*.sav.tap\n*.log\n"),
    // Git on Windows would otherwise change the goldens' line ends.
    (".gitattributes", "golden/** -text\n"),
];
const NEXT_STEPS: &str = include_str!("../../templates/new/next-steps.txt");
const LONGEST_NAME: usize = 48;
/// What `git init` and file managers leave in a folder that its owner thinks of as empty.
const HOUSEKEEPING: [&str; 4] = [".git", ".DS_Store", "Thumbs.db", "desktop.ini"];

#[derive(Args)]
#[command(after_help = "Example:\n  quillsmith new clock")]
pub(super) struct Arguments {
    /// The folder to make, which also names the game. If it exists, it must be empty
    #[arg(value_name = "NAME", default_value = ".")]
    folder: PathBuf,
}

pub(super) fn run(Arguments { folder }: Arguments, console: &Console) -> Result<Status, Failure> {
    let failure = |error: io::Error| {
        Failure::Error(format!("cannot make a game in {}: {error}", shown(&folder)))
    };
    let name = make_empty_folder(&folder).map(|path| game_name(&path)).map_err(failure)?;
    let filled = |template: &str| {
        template.replace("{{name}}", &name).replace("{{version}}", env!("CARGO_PKG_VERSION"))
    };
    for (path, text) in FILES {
        write_new_file(&folder.join(filled(path)), &filled(text)).map_err(failure)?;
    }
    let status = write_goldens(&folder, &name)?;
    let change_folder = match folder == Path::new(".") {
        true => String::new(),
        false => format!("  cd {}\n", for_shell(&folder)),
    };
    console.result(filled(NEXT_STEPS).replace("{{cd}}", &change_folder))?;
    Ok(status)
}

/// Returns its absolute path.
fn make_empty_folder(folder: &Path) -> io::Result<PathBuf> {
    let is_content = |entry: &io::Result<fs::DirEntry>| {
        !entry.as_ref().is_ok_and(|it| HOUSEKEEPING.iter().any(|name| it.file_name() == *name))
    };
    match fs::read_dir(folder).map(|mut entries| entries.find(is_content)) {
        Ok(None) => {}
        Ok(Some(entry)) => {
            let held = shown(Path::new(&entry?.file_name()));
            return Err(io::Error::other(format!("it holds {held}; name a new or empty folder")));
        }
        // `absent/..` is not found either, and is no new folder.
        Err(error) if error.kind() == ErrorKind::NotFound && !climbs(folder) => {
            fs::create_dir_all(folder)?
        }
        Err(error) => return Err(error),
    }
    folder.canonicalize()
}

/// Whether a path goes back up through a folder that does not exist.
fn climbs(path: &Path) -> bool {
    path.ancestors().any(|part| part.ends_with("..") && !part.exists())
}

/// The folder's name, without anything that a shell or a workflow would need quotes for.
fn game_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().take(LONGEST_NAME).collect();
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "game".to_owned() } else { words.join("-") }
}

fn write_new_file(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}

/// Runs the `convert` that the author will run to renew them, so that they are never out of date.
fn write_goldens(folder: &Path, name: &str) -> Result<Status, Failure> {
    #[derive(Parser)]
    struct Convert {
        #[command(flatten)]
        arguments: convert::Arguments,
    }
    let within = |name: &str| Path::new(".").join(folder).join(name).into_os_string();
    let words = ["convert", "--to", "transcript", "-o"].map(OsString::from);
    let words = words.into_iter().chain([within("golden"), within(&format!("{name}.sce"))]);
    convert::run(Convert::parse_from(words).arguments, &Console::new(false, true))
}

fn for_shell(path: &Path) -> String {
    let path = shown(path);
    let path = if path.starts_with('-') { format!("./{path}") } else { path };
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
