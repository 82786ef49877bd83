//! The games that the tests of listings, XML and `unquill` share.

use crate::support::Sandbox;

pub const BELFRY: &str = include_str!("belfry.sce");

/// Conditions between actions, which only the BBC allows.
pub const MIXED: &str = "/CTL\ndialect bbc\n/VOC\nRING 100\n/OTX\n/0\nbell\n/LTX\n/0\nA belfry.\n\
    /PRO 0\nRING _ AT 0 SET 9 DESTROYED 0 PRINT 9 ZERO 8\n";

/// The Spectrum's first address in a `.sna` file, less the registers before it.
pub const SNA_BASE: usize = 0x4000 - 27;
/// The opcode of the one rule's last action.
pub const DONE_AT: usize = 0x6BB4;

/// A 48K snapshot of a version C game, laid out by hand so that every address is known.
pub fn snapshot() -> Vec<u8> {
    let text = |text: &str| text.bytes().chain([0x1F]).map(|code| !code).collect::<Vec<_>>();
    let word = |word: &[u8; 4], number| [&word.map(|code| !code)[..], &[number]].concat();
    let at = |address: u16| address.to_le_bytes().to_vec();
    let pointers = [
        0x6BB6, 0x6BBC, 0x6BC3, 0x6BCA, 0x6BD1, 0x6BD6, 0x6BDB, 0x6BDD, 0x6BF1, 0x6BF3, 0x6BF5,
        0xF000,
    ];
    let database = [
        vec![0x10, 7, 0x11, 0, 0x12, 0, 0x13, 0, 0x14, 0, 0x15, 0, 0],
        vec![4, 1, 1, 1, 1],
        pointers.map(at).concat(),
        vec![0, 0, 0xFF, 22, 0, 4, 0xFF], // $6BAF: AT 0, MESSAGE 0, DONE.
        vec![100, 255, 0xAF, 0x6B, 0, 0],
        vec![0, 0],
        [text("bell"), at(0x6BBE)].concat(),
        [text("Loft"), at(0x6BC5)].concat(),
        [text("Dong"), at(0x6BCC)].concat(),
        [text("Hm"), at(0x6BD3)].concat(),
        [vec![1, 0, 0xFF], at(0x6BD8)].concat(),
        [word(b"N   ", 1), word(b"RING", 100), word(b"_   ", 255), vec![0; 5]].concat(),
        vec![254, 0xFF, 255, 0],
    ]
    .concat();
    let mut file = vec![0; 49179];
    file[0x6B85 - SNA_BASE..][..database.len()].copy_from_slice(&database);
    file
}

/// Holds `belfry.sce`, `mixed.sce`, `loft.sna`, and `broken.sna` with an opcode that no game has.
pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut broken = snapshot();
    broken[DONE_AT - SNA_BASE] = 99;
    sandbox.write("belfry.sce", BELFRY).write("mixed.sce", MIXED);
    sandbox.write("loft.sna", snapshot()).write("broken.sna", broken);
    sandbox
}
