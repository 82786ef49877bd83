//! Damaged Spectrum games: what is said about them, and what can still be made of them.

#[cfg(target_os = "linux")]
mod mutations;
#[cfg(target_os = "linux")]
mod mutator;
mod pointers;
mod snapshot;

use snapshot::{Snapshot, Table::*};

use crate::support::{Run, Sandbox};

fn run_on(snapshot: &Snapshot, arguments: &str) -> Run {
    Sandbox::new().write("game.sna", &snapshot.bytes).run(arguments.split(' ').chain(["game.sna"]))
}

/// Room 1's text is lost, and response 1 has an action that does not exist.
fn damaged() -> Snapshot {
    let sound = Snapshot::ours();
    sound.with_word(sound.pointer(Rooms, 1), 0x0123).with_byte(sound.item(Response, 1) + 3, 0x70)
}

#[test]
fn a_fault_is_underlined_at_its_address_with_what_was_expected() {
    let sound = Snapshot::ours();
    let (pointer, text) = (sound.pointer(Rooms, 1), sound.item(Rooms, 1));
    let run = run_on(&damaged(), "lint")
        .exits(1)
        .prints("error[bad-pointer]: the pointer to room 1 leads to $0123, outside memory")
        .prints(&format!("expected ${text:04X}, where the one before ends"))
        .prints("error[unknown-opcode]: response 1 has an unknown action, $70");
    let place = run.stdout.rsplit("game.sna:").next().unwrap().lines().next().unwrap();
    assert_eq!(place.split(':').map(|part| part.parse::<usize>().unwrap()).sum::<usize>(), pointer);
    let lines: Vec<&str> = run.stdout.lines().collect();
    let mark = lines.iter().position(|line| line.contains("^^ expected $00-$24, or $FF")).unwrap();
    assert_eq!(lines[mark].find("^^"), lines[mark - 1].find(" 70").map(|space| space + 1));
}

#[test]
fn each_kind_of_fault_is_reported_once_at_the_byte_that_was_changed() {
    let sound = Snapshot::ours();
    let end_of = |table, index: usize| sound.item(table, index + 1) - 1;
    for (address, byte, expected) in [
        (sound.item(Response, 1), 0x70, "error unknown-opcode response 1"),
        (end_of(Response, 0), 4, "error bytecode-overrun response 0"),
        (end_of(Rooms, 0), 0x9E, "error unterminated-text room 0"),
        (sound.table(Messages) - 1, 0x9E, "error unterminated-text message 2"),
        (end_of(Exits, 0), 1, "error unterminated-exits room 0"),
        (sound.item(Process, 0) - 1, 20, "error unterminated-table response table"),
        (sound.table(StartPlaces) - 5, 0xB0, "error unterminated-table vocabulary"),
        (sound.table(Response) + 4, 0, "warning table-ends-early response table"),
        (sound.table(Vocabulary) + 5, 0, "warning table-ends-early vocabulary"),
        (sound.header + 2, 200, "warning count-mismatch table of rooms"),
        (sound.header + 3, 1, "warning count-mismatch table of messages"),
    ] {
        let faults = Snapshot::faults(&[sound.with_byte(address, byte)]).remove(0);
        assert_eq!(faults, [(expected.to_owned(), address)]);
    }
}

#[test]
fn listings_show_what_can_be_read() {
    for arguments in ["list", "convert --to xml -o -"] {
        let run = run_on(&damaged(), arguments).exits(1).says("error[bad-pointer]");
        run.prints("A cold yard.").prints("A damp cellar.").prints("Dong.").omits("A dry shed.");
    }
}

#[test]
fn playable_outputs_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sna", damaged().bytes);
    sandbox
        .run(["convert", "game.sna", "--to", "z5,inform,source,sna,tap,listing", "-o", "out"])
        .exits(1)
        .says("a damaged Quill game, with 2 errors; --salvage");
    assert_eq!(sandbox.files("out"), ["game.txt"]);
    sandbox.run(["play", "game.sna"]).exits(1).says("--salvage");
}

#[test]
fn salvaging_names_what_it_drops_and_the_rest_plays() {
    run_on(&damaged(), "convert --salvage")
        .exits(0)
        .says("--salvage dropped what cannot be read of room 1")
        .says("--salvage dropped what cannot be read of response 1");
    let sandbox = Sandbox::new();
    sandbox.write("game.sna", damaged().bytes);
    let arguments = ["play", "game.sna", "--salvage", "--scripted", "50"];
    sandbox.run_typing(arguments, "ring\nknock\n").exits(0).prints("Ding.").omits("Dong.");
}

#[test]
fn damage_takes_a_level_in_lint_and_causes_no_other_findings() {
    run_on(&damaged(), "lint").exits(1).says("2 errors, 0 warnings");
    run_on(&damaged(), "lint --warn bad-pointer --allow unknown-opcode")
        .exits(0)
        .says("0 errors, 1 warning");
}

#[test]
fn a_snapshot_whose_start_sums_to_zero_is_not_taken_for_a_tape() {
    let mut snapshot = Snapshot::ours();
    let block = 2..2 + usize::from(u16::from_le_bytes([snapshot.bytes[0], snapshot.bytes[1]]));
    snapshot.bytes[100] ^= snapshot.bytes[block].iter().fold(0, |sum, byte| sum ^ byte);
    run_on(&snapshot, "info").exits(0).prints("48K .sna snapshot");
}
