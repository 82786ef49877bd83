//! Cipher's own files, and quote collections as people keep them.

use super::Stored;
use crate::support::{Sandbox, shared};

/// Checks that every entry is either written, within the game's limits, or reported.
#[track_caller]
fn accounts_for(path: &str, entries: usize) {
    let sandbox = Sandbox::new();
    let run = sandbox.run(["cipher", "build", path, "--verbose", "-o", "out/Q.CPZ"]).exits(0);
    let count = |name: &String| Stored::read(&sandbox.read(&format!("out/{name}"))).puzzles.len();
    let written: usize = sandbox.files("out").iter().map(count).sum();
    let reported = run.stderr.lines().filter(|line| line.starts_with("warning[")).count();
    assert_eq!(written + reported, entries, "{path}");
    assert!(3 * written > entries, "{path}");
    run.says(&format!("read {entries} quotes: {written} kept, {reported} left out"));
}

#[test]
#[ignore = "needs ../shared"]
fn the_games_own_files_are_written_back_byte_for_byte() {
    for name in ["PUZZLE1.CPZ", "PLAYED.CPZ", "USER.CPZ"] {
        let path = shared(&format!("data/cipher/{name}"));
        let run = Sandbox::new().run(["convert", &path, "--to", "cpz", "-o", "-"]).exits(0);
        assert_eq!((run.bytes, run.stderr), (std::fs::read(path).unwrap(), String::new()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_real_quote_file_builds() {
    for (name, entries) in [
        ("dwyl-quotes.json", 1655),
        ("fortune-literature", 262),
        ("goodreads_quotes_export.csv", 53),
        ("kindle-clippings.txt", 24),
        ("one-per-line.txt", 391),
    ] {
        accounts_for(&shared(&format!("data/cipher/{name}")), entries);
    }
}

#[test]
#[ignore = "needs Debian's fortunes"]
fn all_of_debians_fortunes_build() {
    const FOLDER: &str = "/usr/share/games/fortunes";
    let paths = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let count = |path| {
        let text = std::fs::read_to_string(path).unwrap();
        let is_empty = |entry: &[&str]| entry.iter().all(|line| line.trim().is_empty());
        let lines: Vec<&str> = text.lines().collect();
        lines.split(|line| *line == "%").filter(|entry| !is_empty(entry)).count()
    };
    accounts_for(
        FOLDER,
        paths.filter(|path| path.is_file() && path.extension().is_none()).map(count).sum(),
    );
}
