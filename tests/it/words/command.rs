//! Several files at once, JSON, `--to kiwi`, and Quill games.

use std::io::{Cursor, Write};

use serde_json::json;

use super::disk_builder::{DOS, Disk};
use super::story_builder::{Story, blorb};
use super::{Listed, assert_lists, list};
use crate::support::Sandbox;

const GAME: &str = "\
/VOC
NORTH N  1
JUMP     15
LAMP     20
KEY      21
GET TAKE 100
SPARE    101
/OTX
/lamp
a lamp
/LTX
/yard
A yard.
/CON
/yard
JUMP yard
/OBJ
/lamp yard LAMP
/PRO 0
GET KEY  OK
N _      OK
";

fn story(words: &[&str]) -> Vec<u8> {
    Story::new(3).words(words).bytes()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn archive() -> Sandbox {
    let sandbox = Sandbox::new();
    let disk = Disk::of_story(&story(&["disk"])).image(DOS);
    (sandbox.write("in/a.z3", story(&["ant", "bee"])).write("in/art.blb", blorb(None)))
        .write("in/more.zip", zip(&[("b.dsk", &disk), ("c.dat", &story(&["cat"]))]))
        .write("in/notes.txt", "Nothing here.");
    sandbox
}

#[test]
fn each_line_names_its_file_when_there_are_several() {
    let sandbox = archive();
    let run = sandbox.run(["kiwi", "in"]).exits(0);
    let expected = "in/a.z3\tant\nin/a.z3\tbee\nin/more.zip!b.dsk\tdisk\nin/more.zip!c.dat\tcat\n";
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), (expected, ""));
    sandbox.run(["words", "in", "-v", "-j", "1"]).says("a.z3: 2 words").says("skipped in/art.blb");
    sandbox.run(["words", "in", "--exclude", "*.zip"]).prints("ant").omits("cat");
    sandbox.run(["words", "in/more.zip"]).prints("b.dsk\tdisk\n");
}

#[test]
fn a_zip_with_one_story_is_one_file() {
    assert_lists(&zip(&[("a.z3", &story(&["ant"]))]), &["ant"]);
    assert_lists(&zip(&[("a.z3", &story(&["ant"])), ("read.me", b"Have fun.")]), &["ant"]);
}

#[test]
fn a_failure_does_not_stop_the_other_files() {
    let sandbox = archive();
    (sandbox.run(["words", "in/notes.txt", "missing.z3", "in/a.z3"]).exits(1).prints("\tant\n"))
        .says("error: in/notes.txt: a text file")
        .says("error: missing.z3: cannot be read");
    sandbox.run(["words", "in", "--exclude", "*.z*"]).exits(1).says("found no story or Quill game");
    sandbox.run(["words", "in/a.z3", "--part", "2"]).exits(1).says("has no part 2");
}

#[test]
fn convert_writes_the_plain_lists_of_an_archive() {
    let sandbox = archive();
    sandbox.write("in/yard.sce", GAME).run(["convert", "in", "--to", "kiwi", "-o", "out"]).exits(0);
    assert_eq!(sandbox.files("out"), ["a.words", "more/b.words", "more/c.words", "yard.words"]);
    assert_eq!(sandbox.text("out/a.words"), "ant\nbee\n");
    assert_eq!(sandbox.text("out/more/b.words"), "disk\n");
    assert_eq!(sandbox.text("out/yard.words"), sandbox.run(["words", "in/yard.sce"]).stdout);
}

#[test]
fn json_has_the_promised_fields() {
    let listed = Listed::of(&Story::new(3).word("go", &[0x41, 200, 0]).bytes());
    let word = json!({
        "word": "go", "kinds": ["verb"], "number": 200, "synonyms": [], "cut": "no",
        "followed_by": null, "typed": "go", "flaw": null,
        "codes": [12, 20, 5, 5, 5, 5], "data": [65, 200, 0],
    });
    let expected = json!({
        "file": "input.bin", "container": "Z-machine story", "part": 1, "kind": "story",
        "version": 3, "release": 7, "serial": "870102", "errors": 0, "words": [word],
    });
    assert_eq!(listed.0, expected);
}

#[test]
fn a_quill_games_words_get_their_kinds_from_their_uses() {
    let of_kind = |kind| list(GAME.as_bytes(), &["--kind", kind]).exits(0).stdout;
    assert_eq!(of_kind("direction"), "NORT\nN\nJUMP\n");
    assert_eq!(of_kind("verb"), "GET\nTAKE\n");
    assert_eq!(of_kind("noun"), "LAMP\nKEY\n");

    let listed = Listed::of(GAME.as_bytes());
    assert_eq!(listed.0["kind"], "game");
    assert_eq!(listed.word("SPAR")["kinds"], json!([]));
    assert_eq!(listed.word("GET")["synonyms"], json!(["TAKE"]));
    assert_eq!([&listed.word("GET")["cut"], &listed.word("TAKE")["cut"]], ["no", "maybe"]);
}

#[test]
fn our_own_stories_are_listed_with_their_synonyms() {
    let sandbox = Sandbox::new();
    sandbox.write("yard.sce", GAME).run(["convert", "yard.sce"]).exits(0);
    let story = sandbox.read("yard.z5");
    assert_lists(&story, &["get", "jump", "key", "lamp", "n", "nort", "spar", "take"]);
    let listed = Listed::of(&story);
    assert_eq!(listed.word("take")["number"], 100);
    assert_eq!(listed.word("take")["synonyms"], json!(["get"]));
}
