//! Runs over folders and zips: naming, reports, and inputs that go wrong.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::Sandbox;

pub fn game(room: &str) -> String {
    format!("/VOC\nN 1\n/LTX\n/0\n{room}\n")
}

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A tape of two different games.
fn two_part_tape(sandbox: &Sandbox) -> Vec<u8> {
    let tape = |room| {
        sandbox
            .write("part.sce", game(room))
            .run(["convert", "part.sce", "--to", "tap", "-o", "-"])
            .exits(0)
            .bytes
    };
    [tape("One."), tape("Two."), tape("One.")].concat()
}

#[test]
fn outputs_mirror_the_inputs_and_never_share_a_name() {
    let sandbox = Sandbox::new();
    let (source, tape) = (game("A hall."), two_part_tape(&sandbox));
    for name in [
        "in/hall.sce",
        "in/deep/Cave.sce",
        "in/deep/cave.txt",
        "in/saga.part1.sce",
        "more/hall.sce",
    ] {
        sandbox.write(name, &source);
    }
    sandbox
        .write("in/hall.md", "Notes, not a game.")
        .write("in/saga.tap", &tape)
        .write("in/epic.tap", &tape);
    sandbox.write("in/one.zip", zipped(&[("INNER.SCE", source.as_bytes())]));
    let nested = zipped(&[("b.sce", source.as_bytes()), ("c.sce", source.as_bytes())]);
    sandbox.write("in/many.zip", zipped(&[("x/a.sce", source.as_bytes()), ("y.zip", &nested)]));
    sandbox.run(["convert", "in", "more", "-o", "out"]).exits(0);
    #[rustfmt::skip]
    assert_eq!(sandbox.files("out"), [
        "deep/Cave.sce.z5", "deep/cave.txt.z5", "epic.part1.z5", "epic.part2.z5", "hall.sce-2.z5",
        "hall.sce.z5", "many/x/a.z5", "many/y/b.z5", "many/y/c.z5", "one.z5", "saga.part1.sce.z5",
        "saga.tap.part1.z5", "saga.tap.part2.z5",
    ]);
}

#[test]
fn one_file_needs_one_game() {
    let sandbox = Sandbox::new();
    sandbox.write("saga.tap", two_part_tape(&sandbox));
    sandbox.run(["convert", "saga.tap", "-o", "x.z5"]).exits(2).says("--part");
    sandbox.run(["convert", "saga.tap", "-o", "-"]).exits(2).says("--part");
    sandbox.run(["convert", "saga.tap", "--part", "3", "-o", "x.z5"]).exits(1).says("no part 3");
    sandbox
        .run(["convert", "saga.tap", "--part", "2", "--to", "source", "-o", "-"])
        .exits(0)
        .prints("Two.");
    sandbox.run(["convert", "saga.tap", "-o", "x.xml"]).exits(2).says("looks like a file");
    sandbox.run(["convert", "saga.tap", "-o", "x.xml/"]).exits(0);
}

#[test]
fn a_file_with_no_game_is_skipped_when_walked_and_fails_when_named() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/empty.sna", "")
        .write("in/short.sna", [1; 3000])
        .write("in/notes.txt", "Hello.");
    sandbox.run(["convert", "in", "-o", "out"]).exits(1).says("found nothing");
    sandbox.write("in/hall.sce", game("A hall."));
    sandbox
        .run(["convert", "in", "-o", "out", "--verbose"])
        .exits(0)
        .says("empty.sna: an empty file")
        .says("short.sna: a cut-off .sna snapshot")
        .says("3 skipped (1 may hide a game, 2 hold none)");
    assert_eq!(sandbox.run(["convert", "in", "-o", "out", "--quiet"]).exits(0).stderr, "");
    sandbox
        .run(["convert", "in/notes.txt", "gone.sna", "in/hall.sce"])
        .exits(1)
        .says("notes.txt: a text file")
        .says("gone.sna: cannot be read");
    assert!(sandbox.path("hall.z5").exists());
}

#[cfg(unix)]
#[test]
fn link_loops_and_odd_names_do_not_stop_a_run() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    let name = |extension: &[u8]| {
        std::ffi::OsStr::from_bytes(&[b"caf\xE9.", extension].concat()).to_owned()
    };
    sandbox.write(std::path::Path::new("in").join(name(b"sce")), game("A hall."));
    std::os::unix::fs::symlink(".", sandbox.path("in/again")).unwrap();
    sandbox
        .run(["convert", "in", "-o", "out"])
        .exits(0)
        .says("again: a symbolic link that loops")
        .says("caf\\xE9.sce: its name is not UTF-8");
    assert!(sandbox.path("out").join(name(b"z5")).exists());
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.sce", game("A hall.")).write("out/hall.z5/in-the-way", "");
    sandbox.run(["convert", "hall.sce", "-o", "out"]).exits(1).says("cannot write out/hall.z5");
    assert_eq!(sandbox.files("out"), ["hall.z5/in-the-way"]);
}

#[test]
fn reports_give_each_outcome_and_mark_duplicates() {
    let sandbox = Sandbox::new();
    sandbox
        .write("=a.sce", game("A hall."))
        .write("in/b.sce", game("A hall."))
        .write("in/c.txt", "Hello.");
    sandbox.run(["convert", "=a.sce", "in", "-o", "out", "--report", "report.json"]).exits(0);
    let report: serde_json::Value = serde_json::from_str(&sandbox.text("report.json")).unwrap();
    assert_eq!(report["inputs"][1]["games"][0]["duplicate_of"], "=a.sce");
    assert_eq!(report["inputs"][1]["outputs"][0], "out/b.z5");
    assert_eq!(report["inputs"][2]["outcome"], "skipped");
    assert_eq!(report["summary"]["converted"], 2);

    sandbox.run(["convert", "=a.sce", "in", "-o", "out", "--report", "report.csv"]).exits(0);
    assert!(sandbox.text("report.csv").lines().nth(1).unwrap().starts_with("'=a.sce,converted,"));
    sandbox.run(["convert", "in", "--report", "report.doc"]).exits(2).says(".json or .csv");
}

#[test]
fn exclusions_match_names_and_paths() {
    let sandbox = Sandbox::new();
    for name in ["in/a.sce", "in/draft-b.sce", "in/old/c.sce"] {
        sandbox.write(name, game("A hall."));
    }
    sandbox
        .run(["convert", "in", "-o", "out", "--exclude", "draft-*", "--exclude", "old"])
        .exits(0);
    assert_eq!(sandbox.files("out"), ["a.z5"]);
}

#[test]
fn options_beside_a_game_hold_unless_the_command_line_differs() {
    let sandbox = Sandbox::new();
    sandbox
        .write("hall.sce", game("{udg A}{udg B}"))
        .write("hall.toml", "\u{FEFF}[glyphs]\r\n144 = \"č\"\r\n0x91 = \"š\"\r\n");
    sandbox.run(["play", "hall.sce", "--scripted", "1"]).exits(0).prints("čš");
    sandbox.run(["play", "hall.sce", "--scripted", "1", "--glyph", "145=ž"]).exits(0).prints("čž");
    sandbox.write("hall.toml", "mono = true\ndialect = \"zx81\"\n");
    sandbox.run(["convert", "hall.sce"]).exits(1).says("hall.toml:2:11").says("not a dialect");
}

#[test]
fn info_tells_what_a_file_holds() {
    let sandbox = Sandbox::new();
    sandbox.write("saga.tap", two_part_tape(&sandbox));
    sandbox
        .run(["info", "saga.tap"])
        .exits(0)
        .prints("part 2: Spectrum version C")
        .prints("opens with: Two.");
    let json = sandbox.run(["info", "saga.tap", "--format", "json"]).exits(0).stdout;
    let info: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        (&info["games"][1]["rooms"], &info["games"][1]["dialect"]),
        (&1.into(), &"c".into())
    );
}

#[test]
fn a_large_run_is_summed_up_by_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("in/hall.sce", game("A hall."));
    for number in 0..40 {
        sandbox.write(format!("in/{number}.txt"), "Notes.").write(format!("in/{number}.sna"), "");
        let huge = std::fs::File::create(sandbox.path(format!("in/{number}.iso"))).unwrap();
        huge.set_len((64 << 20) + 1).unwrap();
    }
    let run = sandbox.run(["convert", "in", "-o", "out"]).exits(0);
    assert!(run.stderr.lines().count() <= 20, "{}", run.stderr);
    run.says("skipped: 40 text files").says("not read: 40 files that are too large");
    let verbose = sandbox.run(["convert", "in", "-o", "out", "-v"]).exits(0).stderr;
    assert_eq!(verbose.matches("skipped in/").count(), 120);
    sandbox.run(["convert", "in/0.iso", "in/hall.sce", "-o", "out"]).exits(1).says("64 MiB");
}

#[cfg(unix)]
#[test]
fn names_cannot_act_on_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a\x1B[2J\u{202E}\n.sce", game("A hall."));
    for command in ["convert in -o out -v", "info in", "lint in -v", "words in"] {
        let run = sandbox.run(command.split(' ')).exits(0);
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains(r"a\u{1b}[2J\u{202e}\n"), "{command}: {printed}");
        assert!(!printed.contains(['\x1B', '\u{202E}']), "{command}: {printed}");
    }
}

#[test]
fn the_report_and_info_identify_each_game() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.sce", game("A hall.")).write("in/c.sce", game("A cave."));
    sandbox.write("in/a.toml", "title = \"The Hall\"\nauthor = \"Ann Other\"\n");
    sandbox.run(["convert", "in/a.sce", "--to", "tap", "-o", "in/b.tap"]).exits(0);
    sandbox.run(["convert", "in", "-o", "out", "--report", "report.json"]).exits(0);
    let report: serde_json::Value = serde_json::from_str(&sandbox.text("report.json")).unwrap();
    let [a, b, c] = [0, 2, 3].map(|input| &report["inputs"][input]["games"][0]);
    assert_eq!([&a["title"], &a["author"], &b["title"]], ["The Hall", "Ann Other", "b"]);
    assert_eq!(a["sha256"], "c94ef712c5a8eed54af2c3138a5d645e2bc22fc56a11bcacffd6760300bb7866");
    assert_eq!(a["ifid"], b["ifid"]);
    assert_ne!(a["ifid"], c["ifid"]);

    let json = sandbox.run(["info", "in/b.tap", "--format", "json"]).exits(0).stdout;
    let info: serde_json::Value = serde_json::from_str(&json).unwrap();
    for field in ["title", "ifid", "sha256"] {
        assert!(b[field].is_string() && info["games"][0][field] == b[field], "{field}: {json}");
    }
    sandbox.run(["info", "in/a.sce"]).prints("title: The Hall").prints(a["ifid"].as_str().unwrap());
    sandbox.write("in/a.toml", "title = \"Two\\nlines\"");
    sandbox.run(["info", "in/a.sce"]).exits(1).says("a.toml:1:9").says("one line");
}
