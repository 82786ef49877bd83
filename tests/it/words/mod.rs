//! `quillsmith words` and `convert --to kiwi`.

mod command;
mod containers;
mod damage;
mod decoding;
mod disk_builder;
mod grammar;
mod peers;
mod story_builder;

use serde_json::Value;

use crate::support::{Run, Sandbox};

/// Lists one file, whose name says nothing of what it is.
fn list(bytes: &[u8], options: &[&str]) -> Run {
    list_as("input.bin", bytes, options)
}

fn list_as(name: &str, bytes: &[u8], options: &[&str]) -> Run {
    Sandbox::new().write(name, bytes).run([&["words", name], options].concat())
}

fn lines(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| format!("{}\n", word.as_ref())).collect()
}

/// Checks that a file gives exactly these words, and no message.
#[track_caller]
fn assert_lists(bytes: &[u8], words: &[impl AsRef<str>]) {
    let run = list(bytes, &[]).exits(0);
    assert_eq!(run.stdout, lines(words));
    assert_eq!(run.stderr, "");
}

/// The JSON of a file's one list.
struct Listed(Value);

impl Listed {
    #[track_caller]
    fn of(bytes: &[u8]) -> Self {
        Self(serde_json::from_str(&list(bytes, &["--format", "json"]).exits(0).stdout).unwrap())
    }

    fn words(&self) -> &[Value] {
        self.0["words"].as_array().unwrap()
    }

    #[track_caller]
    fn word(&self, spelling: &str) -> &Value {
        let found = self.words().iter().find(|word| word["word"] == spelling);
        found.unwrap_or_else(|| panic!("no {spelling:?} in {}", self.0))
    }
}
