//! `quillsmith completions` and `quillsmith man`, made from the definitions of the other commands.

use std::io;
use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Console, Failure, Status};
use crate::batch::{Durability, read_regular_file, shown, write_atomically};

#[derive(Args)]
#[command(after_help = "\
Example:
  quillsmith completions bash > quillsmith.bash")]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith man > quillsmith.1
  quillsmith man -o man/man1/")]
pub(super) struct Pages {
    /// A folder for quillsmith.1, quillsmith-convert.1 and the rest
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(super) fn completions(
    arguments: Completions,
    mut program: Command,
    console: &Console,
) -> Result<Status, Failure> {
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(arguments.shell, &mut program, name, &mut script);
    console.result(script)?;
    Ok(Status::Success)
}

pub(super) fn man(
    arguments: Pages,
    program: Command,
    console: &Console,
) -> Result<Status, Failure> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let Some(folder) = arguments.output else {
        let page = whole_page(&program).map_err(|error| Failure::Error(error.to_string()))?;
        console.result(page)?;
        return Ok(Status::Success);
    };
    for command in with_subcommands(&program) {
        let (man, mut page) = (page_of(command), Vec::new());
        let path = folder.join(man.get_filename());
        let is_ours = |text: Vec<u8>| memchr::memmem::find(&text, b"\n.TH quillsmith").is_some();
        if path.exists() && !read_regular_file(&path).is_ok_and(is_ours) {
            return Err(Failure::Error(format!("{} exists, and is not our page", shown(&path))));
        }
        (man.render(&mut page))
            .and_then(|()| write_atomically(&path, &page, Durability::Renamed))
            .map_err(|error| Failure::Error(format!("cannot write {}: {error}", shown(&path))))?;
    }
    Ok(Status::Success)
}

fn page_of(command: &Command) -> Man {
    Man::new(command.clone()).source("quillsmith")
}

fn with_subcommands(command: &Command) -> Vec<&Command> {
    [command].into_iter().chain(command.get_subcommands().flat_map(with_subcommands)).collect()
}

/// One page that stands alone: each command is a section, with its own headings a level down.
fn whole_page(program: &Command) -> io::Result<Vec<u8>> {
    let (man, mut page) = (page_of(program), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in with_subcommands(program).into_iter().skip(1) {
        let (man, mut section) = (page_of(command), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let heading = command.get_bin_name().unwrap_or_default().to_uppercase();
        let section = String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = examples.replace('\\', "\\e").replace('-', "\\-");
        page.extend(format!(".SH \"{heading}\"\n{section}.PP\n.nf\n{examples}\n.fi\n").bytes());
    }
    Ok(page)
}
