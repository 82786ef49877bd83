//! What can be seen only in the IR: that a source loses nothing, and what the corpus covers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::back::Job;
use crate::front::{self, Item, Request, Wanted};
use crate::ir::{Dialect, Game, Op};

fn load(bytes: &[u8]) -> Vec<Item> {
    let request = Request {
        wanted: Wanted::GAMES,
        file_name: "game",
        named: false,
        dialect: None,
        salvage: false,
        quotes: &Default::default(),
    };
    front::load(bytes, &request).map_or(Vec::new(), |found| found.items)
}

fn games_in(folder: impl AsRef<Path>) -> Vec<(PathBuf, Item)> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|file| file.into_path());
    let games = |path: PathBuf| {
        load(&std::fs::read(&path).unwrap()).into_iter().map(move |item| (path.clone(), item))
    };
    files.flat_map(games).collect()
}

fn corpus() -> Vec<(PathBuf, Item)> {
    games_in(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus"))
}

fn assert_sources_lose_nothing(games: &[(PathBuf, Item)]) {
    for (path, item) in games {
        let (play, options) = Default::default();
        let job = Job::new("game", &item.provenance, &play, &options);
        let source = super::emit(item.game().unwrap(), &job).unwrap();
        assert!(load(&source.outputs[0].bytes)[0].content == item.content, "{}", path.display());
    }
}

#[test]
fn the_corpus_comes_back_from_its_sources_as_it_went() {
    let corpus = corpus();
    assert_eq!(corpus.len(), 19);
    assert_sources_lose_nothing(&corpus);
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_come_back_from_their_sources_as_they_went() {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared");
    let shared = std::env::var("QUILLSMITH_SHARED").unwrap_or_else(|_| beside.into());
    for (folder, count) in [("snapshots", 15), ("bbc", 8), ("oric", 3), ("ql", 2)] {
        let games = games_in(format!("{shared}/data/quill/{folder}"));
        assert!(games.len() >= count, "{folder} has {} games", games.len());
        assert_sources_lose_nothing(&games);
    }
}

#[test]
fn the_corpus_uses_every_opcode_and_every_dialect() {
    let corpus = corpus();
    let games = || corpus.iter().filter_map(|(_, item)| item.game());
    let steps = games().flat_map(Game::all_rules).flat_map(|(.., rule)| &rule.steps);
    let used: BTreeSet<Op> = steps.map(|step| step.op()).collect();
    let unused: Vec<_> = Op::ALL.iter().filter(|op| !used.contains(op)).collect();
    assert!(unused.is_empty(), "{unused:?}");
    for dialect in Dialect::ALL {
        assert!(games().any(|game| game.dialect() == *dialect), "{dialect}");
    }
}

#[test]
fn the_manual_lists_every_condition_and_action_with_its_dialects() {
    let manual = include_str!("../../../docs/actions.md");
    let rows: Vec<&str> = manual.lines().filter(|line| line.starts_with("| `")).collect();
    assert_eq!(rows.len(), Op::ALL.len());
    let is_listed = |op: &Op| {
        let (has, lacks): (Vec<Dialect>, Vec<Dialect>) =
            Dialect::ALL.iter().partition(|it| it.definition().opcodes.number_of(*op).is_some());
        let names = |list: &[Dialect]| Vec::from_iter(list.iter().map(|it| it.name())).join(", ");
        let ending = match lacks.len() {
            0 => "| |".to_owned(),
            _ if has.len() < lacks.len() => format!("| only {} |", names(&has)),
            _ => format!("| not {} |", names(&lacks)),
        };
        rows.iter().any(|row| {
            let mut words = row.split('`').nth(1).unwrap().split(' ');
            words.next() == Some(op.mnemonic())
                && words.count() == op.operand_kinds().len()
                && row.ends_with(&ending)
        })
    };
    assert_eq!(Vec::from_iter(Op::ALL.iter().filter(|op| !is_listed(op))), [&Op::Done; 0]);
}
