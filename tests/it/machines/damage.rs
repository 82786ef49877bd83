//! A damaged database is still found, and the fault is named.

use super::database::Machine::*;
use super::database::{Database, Machine, OTHER_MACHINES};
use super::{run_on, to_source};
use crate::support::{Run, Sandbox};

/// The offset of the table that the header's nth pointer names.
fn table_offset(machine: Machine, bytes: &[u8], index: usize) -> usize {
    let at = machine.table_pointers().0[index];
    match machine {
        Ql => u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()) as usize,
        _ => usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])) - machine.header_address(),
    }
}

fn with_byte(machine: Machine, offset: impl Fn(&[u8]) -> usize, byte: u8) -> Run {
    let mut bytes = Database::new(machine).bytes();
    let offset = offset(&bytes);
    bytes[offset] = byte;
    to_source("game", &bytes)
}

fn find(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).position(|window| window == wanted).unwrap()
}

#[test]
fn any_one_wild_pointer_in_the_header_is_blamed() {
    for machine in OTHER_MACHINES {
        let (offsets, width) = machine.table_pointers();
        for offset in offsets {
            let mut bytes = Database::new(machine).bytes();
            bytes[offset..offset + width].fill(0xEE);
            let run = to_source("game", &bytes).exits(1);
            let first_line = run.stderr.lines().next().unwrap();
            assert!(
                first_line.starts_with("error[bad-pointer]"),
                "{machine:?} {offset}: {}",
                run.stderr
            );
        }
    }
}

#[test]
fn a_pointer_in_the_header_that_skips_a_rule_is_blamed_and_put_right() {
    for machine in [Cpc, C64, Oric, Ql] {
        let (offsets, width) = machine.table_pointers();
        let mut bytes = Database::new(machine).bytes();
        let whole = to_source("game", &bytes).stdout;
        let low_byte = offsets[0] + if machine == Ql { width - 1 } else { 0 };
        bytes[low_byte] += 2 + width as u8;
        let run = run_on("convert", "game", &bytes, &["--salvage", "--to", "source", "-o", "-"]);
        assert_eq!(run.says("the header puts the response table").stdout, whole, "{machine:?}");
    }
}

#[test]
fn a_wild_pointer_to_a_text_loses_only_that_text() {
    for machine in [Cpc, C64, Oric, Ql] {
        let mut bytes = Database::new(machine).bytes();
        let (rooms, width) = (table_offset(machine, &bytes, 3), machine.table_pointers().1);
        bytes[rooms..rooms + width].fill(0xEE);
        to_source("game", &bytes).exits(1).says("error[bad-pointer]: the pointer to room 0");
        run_on("convert", "game", &bytes, &["--salvage", "--to", "source", "-o", "-"])
            .exits(0)
            .prints("A dry shed.")
            .omits("A cold yard.");
    }
}

#[test]
fn an_unknown_opcode_is_named_with_its_rule() {
    for machine in OTHER_MACHINES {
        let database = Database { actions: vec![99], ..Database::new(machine) };
        to_source("game", &database.bytes())
            .exits(1)
            .says("error[unknown-opcode]: response 1 has an unknown")
            .says("$63");
        let sandbox = Sandbox::new();
        sandbox.write("game", database.bytes());
        let arguments = ["play", "game", "--salvage", "--scripted", "1"];
        sandbox.run_typing(arguments, "ring\nnorth\n").exits(0).omits("Ding.").prints("Dong.");
    }
}

#[test]
fn the_qls_tables_are_checked_in_their_own_order() {
    let last_room_end = |bytes: &[u8]| find(bytes, &b"shed.".map(|code| !code)) + 5;
    with_byte(Ql, last_room_end, 0xAA)
        .exits(1)
        .says("error[unterminated-text]: the text of room 1");
    with_byte(Ql, |_| 9, 7).exits(0).says("counts 7 entries in the table of messages, which has 2");
    with_byte(Ql, |bytes| table_offset(Ql, bytes, 1) - 6, 101)
        .exits(1)
        .says("error[unterminated-table]: the response table has no end");
    with_byte(Ql, |bytes| table_offset(Ql, bytes, 0) + 6, 0).says("warning[table-ends-early]");
}

#[test]
fn the_bbcs_lengths_are_checked() {
    let room_1 = |bytes: &[u8]| find(bytes, b"A dry") - 1;
    with_byte(Bbc, room_1, 40)
        .exits(1)
        .says("error[unterminated-text]: the text of room 1 runs on");
    with_byte(Bbc, room_1, 0).exits(1).says("the text of room 1 has a length of zero");
    with_byte(Bbc, |bytes| table_offset(Bbc, bytes, 5), 90)
        .exits(1)
        .says("error[unterminated-exits]");
    let response = |bytes: &[u8]| table_offset(Bbc, bytes, 6);
    with_byte(Bbc, |bytes| response(bytes) + 2, 90).exits(1).says("error[bytecode-overrun]");
    with_byte(Bbc, |bytes| response(bytes) + 7, 46).exits(1).says("expected the operands of LET");
    with_byte(Bbc, response, 0xFF).says("warning[table-ends-early]");
    with_byte(Bbc, |_| 18, 20).exits(0).says("warning[count-mismatch]");
    with_byte(Bbc, |_| 18, 30).exits(1).says("error[count-mismatch]");
}

#[test]
fn a_cut_off_database_says_where_it_ends() {
    for machine in OTHER_MACHINES {
        let bytes = Database::new(machine).bytes();
        let end = machine.header_address() + 300;
        to_source("game", &bytes[..300])
            .exits(1)
            .says(&format!("error[incomplete-file]: the database is cut off at ${end:04X}"));
    }
}

#[test]
fn no_one_changed_byte_loses_the_game_or_stops_the_run() {
    for machine in OTHER_MACHINES {
        let (sandbox, sound) = (Sandbox::new(), Database::new(machine).bytes());
        // The middle is all system messages.
        let offsets: Vec<usize> =
            (0..sound.len()).filter(|&at| at < 130 || at + 110 > sound.len()).collect();
        for &offset in &offsets {
            let mut bytes = sound.clone();
            bytes[offset] ^= 1 << (offset % 8);
            sandbox.write(format!("in/{offset}"), bytes);
        }
        let run = sandbox.run(["info", "in", "--format", "json"]).exits(0);
        assert_eq!(run.stdout.lines().count(), offsets.len());
        for line in run.stdout.lines() {
            assert!(
                line.contains(&format!(r#""machine":"{}""#, machine.name())),
                "{machine:?}: {line}"
            );
        }
    }
}
