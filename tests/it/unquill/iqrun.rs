//! The merge with `iqrun.z5`, on a template that has its shape and none of its code.

use super::unquill;
use crate::listing::games::{SNA_BASE, sandbox, snapshot};
use crate::support::Sandbox;

const GAME_AT: usize = 0x106;
const OPTIONS_AT: usize = GAME_AT + 0xA500;
const STORY_LEN: usize = 0xA700;

fn template() -> Vec<u8> {
    // The padding after the story is outside the checksum.
    let mut bytes = vec![0x11; STORY_LEN + 8];
    bytes[0] = 5;
    bytes[0x1A..0x1C].copy_from_slice(&(STORY_LEN as u16 / 4).to_be_bytes());
    bytes[GAME_AT - 6..GAME_AT].copy_from_slice(b"Achad7");
    bytes
}

fn merged(sandbox: &Sandbox, arguments: &str) -> Vec<u8> {
    sandbox.write("t.z5", template());
    unquill(sandbox, &format!("-T5 -C --iqrun t.z5 {arguments}")).exits(0).bytes
}

#[test]
fn memory_options_and_checksum_are_all_that_change() {
    let mut game = snapshot();
    game[0x5C7B - SNA_BASE] = 0x58;
    game[0x5BFF - SNA_BASE] = 1;
    game[0xFFFF - SNA_BASE] = 2;
    let mut expected = template();
    expected[GAME_AT + 0x100..OPTIONS_AT].copy_from_slice(&game[0x5C00 - SNA_BASE..]);
    expected[OPTIONS_AT..][..6].copy_from_slice(&[1, 10, 0, 1, 0, 0]);
    let sum: usize = expected[0x40..STORY_LEN].iter().map(|&byte| usize::from(byte)).sum();
    expected[0x1C..0x1E].copy_from_slice(&(sum as u16).to_be_bytes());

    let sandbox = Sandbox::new();
    sandbox.write("game.sna", game);
    assert!(merged(&sandbox, "game.sna") == expected);
    sandbox.run(["convert", "game.sna", "--iqrun", "t.z5"]).exits(0);
    assert!(sandbox.read("game.z5") == expected);
    assert_eq!(merged(&sandbox, "game.sna -m -g -q")[OPTIONS_AT..][..6], [1, 10, 1, 0, 1, 0]);
}

#[test]
fn a_bare_database_is_put_in_its_place_with_the_pointer_that_it_lacks() {
    let sandbox = Sandbox::new();
    let database = &snapshot()[0x6B85 - SNA_BASE..0x6BF5 - SNA_BASE];
    sandbox.write("bare.bin", database);
    let story = merged(&sandbox, "bare.bin");
    let at = |address: usize| &story[GAME_AT + address - 0x5B00..];
    assert!(at(0x6B85).starts_with(database));
    assert!(at(0x5C7B).starts_with(&[0xDC, 0x6A, 0]));
}

#[test]
fn a_wrong_template_is_refused_by_name() {
    let changed = |offset: usize, byte| {
        let mut bytes = template();
        bytes[offset] = byte;
        bytes
    };
    let sandbox = sandbox();
    for (bytes, reason) in [
        (Vec::new(), "lacks the marker"),
        (changed(GAME_AT - 3, b'x'), "lacks the marker"),
        (changed(GAME_AT - 1, b'8'), "its marker is `Achad8`"),
        (changed(0, 3), "version is 3"),
        (template()[..OPTIONS_AT + 5].to_vec(), "too short"),
        (template()[..STORY_LEN - 1].to_vec(), "too short"),
    ] {
        sandbox.write("t.z5", bytes);
        unquill(&sandbox, "loft.sna -T5 -Oout.z5 --iqrun=t.z5")
            .exits(1)
            .says("t.z5: ")
            .says(reason);
        assert!(!sandbox.path("out.z5").exists());
    }
}

#[test]
fn another_machine_is_refused_by_name_and_the_template_is_never_overwritten() {
    let sandbox = sandbox();
    sandbox.write("t.z5", template());
    unquill(&sandbox, "mixed.sce -T5 -C --iqrun t.z5").exits(1).says("BBC Micro");
    unquill(&sandbox, "loft.sna -T5 -Ot.z5 --iqrun t.z5").exits(1).says("never overwritten");
}
