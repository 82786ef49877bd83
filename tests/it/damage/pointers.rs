//! One wrong pointer is always found, however near it comes to being right.

use super::run_on;
use super::snapshot::Table::*;
use super::snapshot::{Snapshot, Table};
use crate::support::shared;

#[rustfmt::skip]
const TABLES: [Table; 10] = [
    Response, Process, Objects, Rooms, Messages, SystemMessages, Exits, Vocabulary, StartPlaces,
    ObjectWords,
];

/// Gives each pointer several wrong values, and expects a fault at the pointer each time.
#[track_caller]
fn assert_blamed(sound: &Snapshot, pointers: &[usize], accepted: &[&str]) {
    let wrong = |right: usize| [0, 0xFFFF, 0x4000, right + 1, right - 2, right + 4, right + 256];
    let changes: Vec<(usize, usize)> =
        pointers.iter().flat_map(|&at| wrong(sound.word(at)).map(|word| (at, word))).collect();
    let games: Vec<_> = changes.iter().map(|&(at, word)| sound.with_word(at, word)).collect();
    for ((at, word), faults) in changes.into_iter().zip(Snapshot::faults(&games)) {
        let is_blamed = matches!(faults.as_slice(), [(fault, address)]
            if *address == at && accepted.iter().any(|start| fault.starts_with(start)));
        assert!(is_blamed, "${word:04X} at ${at:04X} gives {faults:X?}");
    }
}

fn assert_every_pointer_is_blamed(sound: &Snapshot) {
    assert_blamed(sound, &TABLES.map(|table| sound.header_pointer(table)), &["error bad-pointer"]);
    let first_two = |&table: &Table| [0, 1].map(|index| sound.pointer(table, index));
    let pointers: Vec<usize> = TABLES[..=Exits as usize].iter().flat_map(first_two).collect();
    assert_blamed(sound, &pointers, &["error bad-pointer", "warning stray-pointer"]);
}

#[test]
fn any_one_wrong_pointer_is_blamed() {
    assert_every_pointer_is_blamed(&Snapshot::ours());
}

#[test]
#[ignore = "needs ../shared"]
fn any_one_wrong_pointer_of_a_compressed_game_is_blamed() {
    let bytes = std::fs::read(shared("data/quill/snapshots/big-sleaze-3.sna")).unwrap();
    assert_every_pointer_is_blamed(&Snapshot::new(bytes));
}

#[test]
fn a_table_that_the_header_has_lost_is_salvaged_whole() {
    let sound = Snapshot::ours();
    let source = |game| run_on(&game, "convert --salvage --to source -o -").exits(0);
    let whole = source(sound.clone()).stdout;
    for table in TABLES {
        let run = source(sound.with_word(sound.header_pointer(table), 0xFFFF))
            .says(&format!("expected ${:04X}", sound.table(table)))
            .says("--salvage dropped nothing");
        assert_eq!(run.stdout, whole, "{table:?}");
    }
}

#[test]
fn a_pointer_that_the_original_can_follow_only_warns() {
    let sound = Snapshot::ours();
    let shared_text = sound.with_word(sound.pointer(Messages, 1), sound.item(Messages, 0));
    run_on(&shared_text, "convert")
        .exits(0)
        .says("warning[stray-pointer]: the pointer to message 1");
}
