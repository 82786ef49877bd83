//! `quillsmith words`.

mod human;
mod json;

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{HumanOrJson, Reading, Walking, named};
use super::console::takes_colour;
use super::summary::{Fate, Summary};
use super::terminal_guard::screen_size;
use super::{Console, Failure, Status};
use crate::back::kiwi;
use crate::batch::{Input, Part, Settings};
use crate::diag::counted;
use crate::front::{Content, Wanted};
use crate::ir::{ListedWord, WordKind, WordList};

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith words zork1.dsk
  quillsmith words trinity.z4 --kind verb --long
  quillsmith words infocom/ --debug-verbs")]
pub(super) struct Arguments {
    /// Stories, Blorb files, Apple II disks, Quill games, or folders or archives of them
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// Add each word's kinds, codes and synonyms, and what to type if it was cut short
    #[arg(short, long)]
    long: bool,
    /// For people, or one JSON object a line for each list
    #[arg(long, value_enum, default_value_t)]
    format: HumanOrJson,
    /// List only words of these kinds, separated by commas
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = named(&WordKind::ALL, WordKind::name))]
    kinds: Vec<WordKind>,
    /// List only the testers' commands, which start with $ or #
    #[arg(long)]
    debug_verbs: bool,
    #[command(flatten)]
    walking: Walking,
    #[command(flatten)]
    reading: Reading,
}

/// One list, and those of its words that were asked for.
struct Selection<'a> {
    list: &'a WordList,
    words: Vec<&'a ListedWord>,
}

/// How the lists of a run are told apart.
#[derive(Clone, Copy)]
enum Look {
    /// Each has a heading.
    Terminal { width: usize, colour: bool },
    /// Nothing but words, for one file on a pipe.
    Bare,
    /// Each line starts with its list's name and a tab.
    Labelled,
}

struct Lister<'a> {
    arguments: &'a Arguments,
    console: &'a Console,
    look: Look,
    lists: usize,
    summary: Summary<'a>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let wanted = Wanted { words: true, ..Wanted::GAMES };
    let opener = arguments.reading.opener(wanted, Settings::default());
    let driver = arguments.walking.driver(&arguments.inputs, opener)?;
    let (look, summary) = (Look::choose(&arguments.inputs), Summary::new(console));
    let mut lister = Lister { arguments: &arguments, console, look, lists: 0, summary };
    // An archive of one story and its manual counts as one file. So bare words wait here until it
    // is known that no second file has any.
    let mut waiting = None;
    console.drive(
        &driver,
        |_, part| part,
        |done| {
            match done.result {
                Err(refusal) => lister.summary.refused(done.input, &refusal),
                Ok(parts) if matches!(lister.look, Look::Bare) && waiting.is_none() => {
                    waiting = Some((done.input, parts));
                }
                Ok(parts) => {
                    if let Some((input, parts)) = waiting.take() {
                        lister.look = Look::Labelled;
                        lister.list_file(input, &parts)?;
                    }
                    lister.list_file(done.input, &parts)?;
                }
            }
            Ok(())
        },
    )?;
    waiting.map_or(Ok(()), |(input, parts)| lister.list_file(input, &parts))?;
    let has_failed = lister.summary.count(Fate::Failed) > 0;
    if lister.summary.has_more_than_skips() {
        lister.summary.print_table();
    }
    if lister.lists == 0 && !has_failed {
        let files = counted(driver.plan.inputs.len(), "file");
        return Err(format!(
            "found no story or Quill game in {files}; --verbose says what each is"
        )
        .into());
    }
    Ok(Status::failed_if(has_failed))
}

impl Look {
    fn choose(paths: &[PathBuf]) -> Self {
        let stdout = std::io::stdout();
        if stdout.is_terminal() {
            return Self::Terminal { width: screen_size().0, colour: takes_colour(&stdout) };
        }
        match paths {
            [path] if !path.is_dir() => Self::Bare,
            _ => Self::Labelled,
        }
    }
}

impl Arguments {
    fn select<'a>(&self, list: &'a WordList) -> Selection<'a> {
        let is_wanted = |word: &&ListedWord| {
            (self.kinds.is_empty() || self.kinds.iter().any(|&kind| word.kinds.has(kind)))
                && (!self.debug_verbs || word.is_debug_verb())
        };
        Selection { list, words: list.words.iter().filter(is_wanted).collect() }
    }
}

impl Lister<'_> {
    fn list_file(&mut self, input: &Input, parts: &[Part]) -> Result<(), Failure> {
        for part in parts {
            let list = match &part.item.content {
                Content::Words(list) => list,
                Content::Game(game) => &WordList::of_game(game),
                Content::Puzzles(_) => continue,
            };
            let selection = self.arguments.select(list);
            match self.arguments.format {
                HumanOrJson::Human => {
                    self.console.result(self.for_people(&part.name, &selection))?
                }
                HumanOrJson::Json => {
                    self.console.json_line(&json::list(input, part, &selection))?
                }
            }
            self.lists += 1;
            self.comment(&part.name, list);
            // Faults follow the words, so that a long list does not push them off the screen.
            self.summary.findings(input, &part.findings());
            if let Err(fault) = part.admit() {
                self.summary.failed(&part.name, &fault);
            }
        }
        let run_together =
            matches!((self.look, self.arguments.format), (Look::Bare, HumanOrJson::Human));
        if run_together && parts.len() > 1 {
            let (name, count) = (&input.name, parts.len());
            self.console.remark(&format!(
                "note: {name} holds {count} games, listed one after another; --part N picks one\n"
            ));
        }
        Ok(())
    }

    fn for_people(&self, name: &str, selection: &Selection<'_>) -> String {
        let prefix = match self.look {
            Look::Terminal { width, colour } => {
                let gap = if self.lists > 0 { "\n" } else { "" };
                let body = match self.arguments.long {
                    true => human::table(selection, "", true),
                    false => human::columns(&selection.words, width),
                };
                return [gap, &human::heading(name, selection, colour), &body].concat();
            }
            Look::Bare => String::new(),
            Look::Labelled => format!("{name}\t"),
        };
        match self.arguments.long {
            true => human::table(selection, &prefix, false),
            false => kiwi::lines(selection.words.iter().copied(), &prefix),
        }
    }

    fn comment(&self, name: &str, list: &WordList) {
        if self.console.is_verbose() {
            self.console.remark(&format!("{name}: {}\n", counted(list.words.len(), "word")));
        }
        let lacks_kinds =
            || !list.words.is_empty() && list.words.iter().all(|word| word.kinds.is_empty());
        if !self.arguments.kinds.is_empty() && lacks_kinds() {
            self.console.remark(&format!(
                "warning: {name}: the kinds of its words are not known, so --kind finds none\n"
            ));
        }
    }
}
