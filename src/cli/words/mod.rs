//! `quillsmith words`.

mod human;
mod json;

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{HumanOrJson, Reading, Walking, named};
use super::console::takes_colour;
use super::{Console, Failure, Status};
use crate::back::kiwi;
use crate::batch::convert::{Verbosity, admit};
use crate::batch::{Input, Opened, Opener, Part, Plan, Settings};
use crate::diag::counted;
use crate::front::{Content, Wanted};
use crate::ir::{ListedWord, WordKind, WordList};

/// Files are read this many at a time, so that a large archive's words are never all in memory.
const FILES_AT_ONCE: usize = 32;

#[derive(Args)]
#[command(after_help = "\
Examples:
  quillsmith words zork1.dsk
  quillsmith words trinity.z4 --kind verb --long
  quillsmith words infocom/ --debug-verbs")]
pub(super) struct Arguments {
    /// Stories, Blorb files, Apple II disks, Quill games, or folders or zips of them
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
    failed: bool,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status, Failure> {
    let schedule = console.schedule(arguments.walking.jobs);
    let plan = arguments.walking.walk()?.plan(&arguments.inputs, &schedule);
    let wanted = Wanted { words: true, ..Wanted::GAMES };
    let opener = arguments.reading.opener(wanted, Settings::default(), console);
    let look = Look::choose(&arguments.inputs, &plan, &opener);
    let mut lister = Lister { arguments: &arguments, console, look, lists: 0, failed: false };
    for inputs in plan.inputs.chunks(FILES_AT_ONCE) {
        let results = schedule.map_quietly(inputs.iter().collect(), |input| opener.open(input));
        for (input, result) in inputs.iter().zip(results) {
            match result {
                Ok(opened) => lister.list_file(input, &opened)?,
                Err(refusal) if refusal.fails => lister.fail(&refusal.render(input, true)),
                Err(refusal) => console.remark(&refusal.render(input, console.is_verbose())),
            }
        }
    }
    if lister.lists == 0 && !lister.failed {
        let files = counted(plan.inputs.len(), "file");
        return Err(Failure::Error(format!(
            "found no story or Quill game in {files}; --verbose says what each is"
        )));
    }
    Ok(Status::failed_if(lister.failed))
}

impl Look {
    const USUAL_WIDTH: u16 = 80;

    fn choose(paths: &[PathBuf], plan: &Plan, opener: &Opener) -> Self {
        let stdout = std::io::stdout();
        if stdout.is_terminal() {
            let width =
                crossterm::terminal::size().ok().map(|size| size.0).filter(|&width| width > 0);
            let width = width.unwrap_or(Self::USUAL_WIDTH).into();
            return Self::Terminal { width, colour: takes_colour(&stdout) };
        }
        // A zip of one story and its manual counts as one file.
        let mut useful = plan.inputs.iter().filter(|input| opener.open(input).is_ok());
        match (paths, plan.inputs.as_slice()) {
            ([_], [only]) if only.named => Self::Bare,
            ([path], _) if !path.is_dir() && useful.nth(1).is_none() => Self::Bare,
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
    fn fail(&mut self, text: &str) {
        self.console.error(text);
        self.failed = true;
    }

    fn list_file(&mut self, input: &Input, opened: &Opened<'_>) -> Result<(), Failure> {
        for part in &opened.parts {
            let list = match &part.item.content {
                Content::Words(list) => list,
                Content::Game(game) => &WordList::of_game(game),
                Content::Puzzles(_) => continue,
            };
            let selection = self.arguments.select(list);
            self.console.result(match self.arguments.format {
                HumanOrJson::Human => self.for_people(&part.name(input), &selection),
                HumanOrJson::Json => json::line(input, opened.container, part, &selection)
                    .map_err(|error| Failure::Output(error.into()))?,
            })?;
            self.lists += 1;
            self.comment(&part.name(input), list);
            self.report_faults(input, part, opened.settings.salvage);
        }
        let run_together =
            matches!((self.look, self.arguments.format), (Look::Bare, HumanOrJson::Human));
        if run_together && opened.parts.len() > 1 {
            let (name, count) = (&input.name, opened.parts.len());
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

    /// They follow the words, so that a long list does not push them off the screen.
    fn report_faults(&mut self, input: &Input, part: &Part, salvage: bool) {
        let mut diagnostics = part.item.diagnostics.clone();
        let admitted = admit(part, salvage, &mut diagnostics);
        diagnostics.retain(|diagnostic| {
            diagnostic.is_error() || self.console.verbosity > Verbosity::Quiet
        });
        self.console.error(&part.render(input, &diagnostics, self.console.colour));
        if let Err(reason) = admitted {
            self.fail(&format!("error: {}: {reason}\n", part.name(input)));
        }
    }
}
