//! The identifier by which catalogues know a story.

use std::collections::BTreeSet;

use super::game;
use crate::support::{Sandbox, shared};

/// The UUID that a file holds, found as catalogue tools find it.
fn ifid(file: &[u8]) -> String {
    let text = String::from_utf8_lossy(file);
    let (uuid, _) = text.split_once("UUID://").unwrap().1.split_once("//").unwrap();
    uuid.to_owned()
}

fn ifid_of(sandbox: &Sandbox, input: &str, options: &[&str]) -> String {
    sandbox.run(["convert", input, "-o", "story.z5"].iter().chain(options)).exits(0);
    ifid(&sandbox.read("story.z5"))
}

#[test]
fn the_ifid_stays_the_same_in_every_release_wrapper_and_output() {
    const IFID: &str = "62804F33-4361-8AD8-B2B9-F6F55F9A82A4";
    let text = "{ink red}£1{comma}▚{udg A}{tab 3}{at 2 4}{back}{code 9}{keyword POINT}\nThe end.";
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", game(text, "N _ AT 1 PLACE 0 1 DESC\n/MTX\n/0\nHello.\n"));
    sandbox.run(["convert", "game.sce", "--to", "z5,inform,sna,tap", "-o", "out"]).exits(0);
    sandbox.run(["convert", "out/game.sna", "--to", "source", "-o", "again.sce"]).exits(0);
    assert_eq!(ifid(&sandbox.read("out/game.inf")), IFID);
    for input in ["game.sce", "out/game.sna", "out/game.tap", "again.sce"] {
        assert_eq!(ifid_of(&sandbox, input, &[]), IFID, "{input}");
    }
    assert_eq!(ifid_of(&sandbox, "game.sce", &["--layout", "original", "--seed", "1"]), IFID);

    let serial = sandbox.read("out/game.z5")[0x12..0x18].to_vec();
    assert!(serial.iter().all(u8::is_ascii_digit) && (b'1'..=b'7').contains(&serial[0]));
    let directive = format!("Serial \"{}\";", String::from_utf8(serial).unwrap());
    assert!(sandbox.text("out/game.inf").contains(&directive));
}

#[test]
fn a_change_to_any_table_gives_another_ifid() {
    let source = game("A ford.", "SAY _ LET 11 1 MESSAGE 0\n/MTX\n/0\nHello.\n");
    let changes = [
        ("", ""),
        ("A ford", "A fort"),
        ("/0 N 1", "/0 N 0"),
        ("a coin", "a corn"),
        ("/coin 0", "/coin 1"),
        ("Hello", "Hullo"),
        ("SAY 103", "SAY TALK 103"),
        ("LET 11 1", "LET 11 2"),
        ("LET 11 1", "PLUS 11 1"),
        ("SAY _", "/PRO 2\nSAY _"),
    ];
    let sandbox = Sandbox::new();
    let changed = |(old, new): (&str, &str)| {
        ifid_of(sandbox.write("game.sce", source.replacen(old, new, 1)), "game.sce", &[])
    };
    assert_eq!(BTreeSet::from(changes.map(changed)).len(), changes.len());
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_keep_their_ifids_from_tape_to_snapshot_to_source() {
    let sandbox = Sandbox::new();
    let convert = |inputs: &[&str], formats: &str, folder: &str| -> BTreeSet<String> {
        sandbox.run(["convert", "--to", formats, "-o", folder].iter().chain(inputs)).exits(0);
        let stories = sandbox.files(folder).into_iter().filter(|file| file.ends_with(".z5"));
        stories.map(|story| ifid(&sandbox.read(&format!("{folder}/{story}")))).collect()
    };
    let [spectrum, bbc, oric, ql, snapshots] =
        ["spectrum", "bbc", "oric", "ql", "snapshots"].map(|n| shared(&format!("data/quill/{n}")));
    let all = convert(&[&spectrum, &bbc, &oric, &ql, &shared("data/c64")], "z5,source", "all");
    let of_snapshots = convert(&[&snapshots], "z5", "snapshots");
    assert_eq!(of_snapshots.len(), 15);
    assert!(of_snapshots.is_subset(&all));

    let sources = sandbox.files("all").into_iter().filter(|file| file.ends_with(".sce"));
    let sources: Vec<String> = sources.map(|file| format!("all/{file}")).collect();
    assert_eq!(convert(&Vec::from_iter(sources.iter().map(|s| &**s)), "z5", "again"), all);
}
