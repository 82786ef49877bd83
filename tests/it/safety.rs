//! No run destroys a user's file.

use std::fs;

use crate::batch::{game, zipped};
use crate::support::{QUILLSMITH, RECORD, Run, Sandbox, project};

const ORIGINALS: &str = ".quillsmith-originals";

fn run(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.run(line.split(' '))
}

/// Runs a command that must fail, and must leave a file as it was.
#[track_caller]
fn spares(sandbox: &Sandbox, file: &str, line: &str) -> Run {
    let before = sandbox.read(file);
    let refused = run(sandbox, line).exits(1).says(file);
    assert!(sandbox.read(file) == before, "`{line}` changed {file}");
    refused
}

fn with_source(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, game("A hall."));
    sandbox
}

/// A snapshot that differs from any that we would write, as a published one does.
fn with_snapshot(name: &str) -> Sandbox {
    let sandbox = with_source("made.sce");
    let mut snapshot = run(&sandbox, "convert made.sce --to sna -o -").exits(0).bytes;
    snapshot[100] ^= 0xFF;
    fs::remove_file(sandbox.path("made.sce")).unwrap();
    sandbox.write(name, snapshot);
    sandbox
}

fn edit(sandbox: &Sandbox, name: &str) {
    sandbox.write(name, [sandbox.read(name), b"\n; Mine.\n".to_vec()].concat());
}

/// Makes a folder look as release 0.1.0 left it.
fn forget(sandbox: &Sandbox, folder: &str) {
    fs::remove_file(sandbox.path(folder).join(RECORD)).unwrap();
}

#[test]
fn a_round_trip_spares_the_original_snapshot() {
    for decompile in ["convert game.sna --to source", "convert game.sna --to source -o game.sce"] {
        let sandbox = with_snapshot("game.sna");
        run(&sandbox, decompile).exits(0);
        spares(&sandbox, "game.sna", "convert game.sce --to sna").says("--force");
    }
}

#[test]
fn an_original_that_equals_an_output_does_not_become_ours() {
    let sandbox = with_source("made.sce");
    sandbox.write("game.sna", run(&sandbox, "convert made.sce --to sna -o -").bytes);
    run(&sandbox, "convert game.sna --to source").exits(0);
    run(&sandbox, "convert game.sce --to sna").exits(0);
    sandbox.write("game.sce", game("Another hall."));
    run(&sandbox, "convert game.sce --to sna");
    let original = run(&sandbox, "convert made.sce --to sna -o -").bytes;
    let is_kept = |file: &String| sandbox.read(file) == original;
    assert!(sandbox.files(".").iter().any(is_kept));
}

#[test]
fn an_edited_output_is_replaced_only_by_force_or_by_name() {
    let sandbox = with_snapshot("game.sna");
    run(&sandbox, "convert game.sna --to source,inform").exits(0);
    let first = sandbox.text("game.sce");
    edit(&sandbox, "game.inf");
    spares(&sandbox, "game.inf", "convert game.sna --to inform").says("edited").says("--force");
    for permission in ["--force", "-o game.sce"] {
        edit(&sandbox, "game.sce");
        spares(&sandbox, "game.sce", "convert game.sna --to source").says("--force");
        run(&sandbox, &format!("convert game.sna --to source {permission}")).exits(0);
        assert_eq!(sandbox.text("game.sce"), first);
    }
}

#[test]
fn other_peoples_files_stay_and_the_other_outputs_are_written() {
    let sandbox = with_source("in/h.sce");
    let theirs = ["out/h.txt", "out/h.z5", "out/index.html"];
    for _with_and_without_a_record in 0..2 {
        for file in theirs {
            sandbox.write(file, "Mine.");
            spares(&sandbox, file, "convert in --to listing,z5,html -o out").says("--force");
        }
    }
    assert!(sandbox.text("out/h.html").contains("A hall."));
    run(&sandbox, "convert in --to listing,z5,html -o out --force").exits(0);
    assert!(theirs.iter().all(|file| sandbox.read(file) != b"Mine."));
}

#[test]
fn no_file_that_the_run_reads_is_replaced_even_by_force() {
    let sandbox = Sandbox::new();
    let saving = "/VOC\nSAVE 20\n/LTX\n/0\nA hall.\n/PRO 0\nSAVE _ SAVE\n";
    sandbox.write("in/h.sce", saving).write("in/h.txt", "Notes.");
    sandbox.run_typing(["play", "in/h.sce"], "save\nh.tap\n").exits(0);
    run(&sandbox, "convert in/h.sce --to sna -o h.sna").exits(0);
    for (file, line) in [
        ("in/h.sce", "convert in/h.sce --to source -o in --force"),
        ("in/h.sce", "convert in --to source -o in/h.sce"),
        ("in/h.txt", "convert in --to listing -o in --force"),
        ("h.tap", "convert in/h.sce --to tap --position h.tap --force"),
        ("h.tap", "convert in/h.sce --to tap --position h.tap -o h.tap"),
        ("h.sna", "unquill h.sna -Oh.sna"),
    ] {
        spares(&sandbox, file, line).says("is an input");
    }
    sandbox.write("in/h.toml", "position = \"../h.tap\"");
    spares(&sandbox, "h.tap", "convert in --to tap --force").says("is an input");
    sandbox.write("in/h.toml", "goal = \"room-0\"");
    spares(&sandbox, "in/h.toml", "solve in/h.sce -o in/h.toml").says("is an input");
}

#[test]
fn prune_removes_only_our_own_unedited_outputs() {
    let sandbox = with_source("in/a.sce");
    sandbox.write("in/b.sce", game("B.")).write("in/c.sce", game("C."));
    let prune = "convert in --to z5,sna,inform -o out --prune";
    run(&sandbox, prune).exits(0);
    sandbox.write("out/theirs.z5", "Z").write("out/theirs.sna", "S");
    sandbox.write("out/mine.inf", sandbox.read("out/a.inf"));
    edit(&sandbox, "out/mine.inf");
    edit(&sandbox, "out/c.inf");
    fs::remove_file(sandbox.path("in/b.sce")).unwrap();
    fs::remove_file(sandbox.path("in/c.sce")).unwrap();
    run(&sandbox, prune).exits(0).says("removed stale out/b.sna").says("kept out/c.inf");
    let mut left = vec!["a.inf", "a.sna", "a.z5", "c.inf", "mine.inf", "theirs.sna", "theirs.z5"];
    assert_eq!(sandbox.files("out"), left);
    run(&sandbox, &format!("{prune} --force")).exits(0);
    left.retain(|name| *name != "c.inf");
    assert_eq!(sandbox.files("out"), left);
}

#[test]
fn a_missing_or_empty_input_prunes_nothing() {
    let sandbox = with_source("one/a.sce");
    sandbox.write("two/b.sce", game("B."));
    run(&sandbox, "convert one two -o out").exits(0);
    run(&sandbox, "convert one tow -o out --prune").exits(1).says("nothing is pruned");
    fs::remove_file(sandbox.path("two/b.sce")).unwrap();
    run(&sandbox, "convert one two -o out --prune").exits(0).says("nothing is pruned");
    assert_eq!(sandbox.files("out"), ["a.z5", "b.z5"]);
}

#[test]
fn names_made_of_dots_stay_inside_the_output_folder() {
    let sandbox = Sandbox::new();
    let source = fs::read(project("corpus/interpreters/illustrator.sce")).unwrap();
    sandbox.write("in/...zip", zipped(&[("a.sce", &source), ("b.sce", &source)]));
    sandbox.write("in/...sce", &source).write("in/..sce", &source);
    run(&sandbox, "convert in --to z5,png -o top/out").exits(0).says("wrote 8 outputs");
    assert_eq!(sandbox.files("top/out").len(), 8);
    assert_eq!(sandbox.files("top").len(), 8);
}

#[test]
fn outputs_among_the_inputs_do_not_multiply() {
    let sandbox = with_snapshot("in/game.sna");
    let line = "convert in --to z5,source,tap -o in --report in/report.csv";
    for _ in 0..3 {
        run(&sandbox, line).exits(0).says("of 1 file,");
    }
    edit(&sandbox, "in/game.sce");
    spares(&sandbox, "in/game.sce", line).says("--force");
    let files = ["game.sce", "game.sna", "game.tap", "game.z5", "report.csv"];
    assert_eq!(sandbox.files("in"), files);
    // The edited source is now its author's, and is converted like any other.
    run(&sandbox, "convert in --to xml -o in").exits(0).says("2 converted");
}

#[test]
fn a_named_output_among_the_inputs_is_written_again() {
    let sandbox = with_snapshot("game.sna");
    for line in ["convert . -o game.z5", "convert . --to source -o game.sce"] {
        run(&sandbox, line).exits(0);
        run(&sandbox, line).exits(0);
    }
}

#[test]
fn an_output_folder_is_not_walked_but_another_runs_is() {
    let sandbox = with_source("hall.sce");
    for _ in 0..2 {
        run(&sandbox, "convert . --to source -o out").exits(0).says("of 1 file,");
    }
    run(&sandbox, "convert out --to xml").exits(0).says("of 1 file,");
    run(&sandbox, "convert out -o out").exits(1).says("1 earlier output");
}

#[test]
fn a_folder_without_a_record_keeps_working_and_loses_no_original() {
    let sandbox = with_source("in/a.sce");
    sandbox.write("in/b.sce", game("B."));
    run(&sandbox, "convert in --to z5,listing,kiwi,source,sna -o out").exits(0);
    forget(&sandbox, "out");
    let (source, snapshot) = (sandbox.read("out/a.sce"), sandbox.read("out/a.sna"));
    sandbox.write("in/a.sce", game("A new hall."));
    fs::remove_file(sandbox.path("in/b.sce")).unwrap();
    // The first run gives the folder a record, which must not disown the other formats.
    run(&sandbox, "convert in --to xml -o out").exits(0);
    run(&sandbox, "convert in --to z5,listing,kiwi,source,sna -o out --prune")
        .exits(0)
        .says("moved out/a.sna, which may be an original");
    let files = sandbox.files("out");
    let expected = ["a.sce", "a.sna", "a.txt", "a.words", "a.xml", "a.z5", "b.sce", "b.sna"];
    assert_eq!(files[2..], expected);
    assert!(sandbox.text("out/a.txt").contains("A new hall."));
    assert_eq!(sandbox.read(&format!("out/{ORIGINALS}/a.sce")), source);
    assert_eq!(sandbox.read(&format!("out/{ORIGINALS}/a.sna")), snapshot);

    // A second original of the same name does not replace the first.
    forget(&sandbox, "out");
    sandbox.write("out/a.sna", "Another.");
    run(&sandbox, "convert in --to sna -o out --check").exits(1).omits(ORIGINALS);
    run(&sandbox, "convert in --to sna -o out").exits(0);
    assert_eq!(sandbox.read(&format!("out/{ORIGINALS}/a.sna")), snapshot);
    assert_eq!(sandbox.text(&format!("out/{ORIGINALS}/a.sna.2")), "Another.");
}

#[test]
fn outputs_without_a_record_do_not_multiply_either() {
    let sandbox = with_snapshot("in/game.sna");
    run(&sandbox, "convert in --to z5,source,kiwi -o in").exits(0);
    forget(&sandbox, "in");
    run(&sandbox, "convert in --to z5,source,kiwi -o in").exits(0);
    assert_eq!(sandbox.files("in"), ["game.sce", "game.sna", "game.words", "game.z5"]);
}

#[test]
fn the_outputs_of_unquill_itself_are_not_taken_for_ours() {
    let sandbox = with_source("in/a.sce");
    sandbox.write("out/a.xml", "<!-- Generated by UnQuill 0.10.1 -->");
    sandbox.write("out/a.z5", "\x05 Achad7").write("out/b.z5", "\x05 Achad7");
    sandbox.write("out/a.txt", "      ; Generated by UnQuill 0.14.0\n");
    spares(&sandbox, "out/a.txt", "convert in --to listing -o out");
    spares(&sandbox, "out/a.xml", "convert in --to z5,xml -o out --prune");
    run(&sandbox, "convert in -o out --prune").exits(0).says("kept out/b.z5");
    assert_eq!(sandbox.text(&format!("out/{ORIGINALS}/a.z5")), "\x05 Achad7");
}

#[test]
fn man_pages_replace_only_their_earlier_selves() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        run(&sandbox, "man -o man1").exits(0);
    }
    sandbox.write("man1/quillsmith.1", "Mine.");
    spares(&sandbox, "man1/quillsmith.1", "man -o man1");
}

#[test]
fn the_records_of_nested_output_folders_agree() {
    let sandbox = with_source("in/sub/a.sce");
    run(&sandbox, "convert in/sub --to inform -o out/sub").exits(0);
    sandbox.write("in/sub/a.sce", game("Second."));
    run(&sandbox, "convert in --to inform -o out").exits(0);
    sandbox.write("in/sub/a.sce", game("Third."));
    run(&sandbox, "convert in/sub --to inform -o out/sub").exits(0);
    forget(&sandbox, "out");
    edit(&sandbox, "out/sub/a.inf");
    spares(&sandbox, "out/sub/a.inf", "convert in --to inform -o out").says("edited");
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let sandbox = with_source("in/a.sce");
    sandbox.write("accounts.csv", "1,2\n").write("in/data.json", "{}");
    spares(&sandbox, "accounts.csv", "convert in -o out --report accounts.csv").says("--force");
    run(&sandbox, "convert in -o out --report in/data.json --force").exits(2).says("an input");
    assert_eq!(sandbox.text("in/data.json"), "{}");
    for report in ["accounts.csv --force", "accounts.csv", "new.json", "new.json"] {
        run(&sandbox, &format!("convert in -o out --report {report}")).exits(0);
    }
}

#[test]
fn check_writes_nothing_and_the_record_is_the_same_at_any_jobs() {
    let sandbox = Sandbox::new();
    (0..20).for_each(|n| _ = sandbox.write(format!("in/{n}.sce"), game(&format!("Room {n}."))));
    run(&sandbox, "convert in --to kiwi -o one --check").exits(1);
    assert!(!sandbox.path("one").exists());
    run(&sandbox, "convert in --to kiwi -o one -j 1").exits(0);
    run(&sandbox, "convert in --to kiwi -o four -j 4").exits(0);
    let record = sandbox.text(&format!("one/{RECORD}"));
    assert_eq!((record.lines().count(), &record), (21, &sandbox.text(&format!("four/{RECORD}"))));
    run(&sandbox, "convert in --to kiwi -o one --check").exits(0);
}

#[test]
fn runs_that_share_a_folder_all_get_into_its_record() {
    let sandbox = Sandbox::new();
    let write_all =
        |room| (0..6).for_each(|n| _ = sandbox.write(format!("in/{n}.sce"), game(room)));
    write_all("First.");
    let start = |n| {
        let line = format!("convert in/{n}.sce --to source -o out -q");
        sandbox.command(QUILLSMITH).args(line.split(' ')).spawn().unwrap()
    };
    for mut child in (0..12).map(|n| start(n % 6)).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    write_all("Second.");
    run(&sandbox, "convert in --to source -o out").exits(0);
    assert_eq!(sandbox.files("out").len(), 6);
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_killed_run_leaves_its_outputs_recorded() {
        let sandbox = with_source("in/a.sce");
        // The run blocks on a full pipe that nobody reads, after it has written its first output.
        sandbox.write("in/b.sce", "/VOC\nN 1\n/LTX\n/0\nB.\n/PRO 0\nN _ NONSENSE\n");
        (0..400).for_each(|n| _ = sandbox.write(format!("in/b{n}.sce"), sandbox.read("in/b.sce")));
        let mut command = sandbox.command(QUILLSMITH);
        command.args("convert in --to source -o out -j 1".split(' '));
        let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
        std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut [0]).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        sandbox.write("in/a.sce", game("Changed."));
        run(&sandbox, "convert in/a.sce --to source -o out").exits(0);
        assert_eq!(sandbox.files("out"), ["a.sce"]);
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions() {
        let sandbox = with_source("a.sce");
        run(&sandbox, "convert a.sce -o out").exits(0);
        for (mode, output) in [(0o600, "out"), (0o754, "out/a.z5")] {
            fs::set_permissions(sandbox.path("out/a.z5"), PermissionsExt::from_mode(mode)).unwrap();
            let before = sandbox.write("a.sce", game(output)).read("out/a.z5");
            run(&sandbox, &format!("convert a.sce -o {output}")).exits(0);
            assert_ne!(sandbox.read("out/a.z5"), before);
            assert_eq!(
                sandbox.path("out/a.z5").metadata().unwrap().permissions().mode() & 0o777,
                mode
            );
        }
    }

    #[test]
    fn a_link_never_leads_a_write_to_another_file() {
        let sandbox = with_source("in/a.sce");
        sandbox.write("precious", "Mine.").write("out/other", "");
        for name in ["a.z5", RECORD] {
            symlink("../precious", sandbox.path("out").join(name)).unwrap();
        }
        spares(&sandbox, "out/a.z5", "convert in -o out").says("--force");
        run(&sandbox, "convert in -o out --force").exits(0).says("cannot write out/.quillsmith");
        assert_eq!(sandbox.text("precious"), "Mine.");

        symlink("in", sandbox.path("alias")).unwrap();
        spares(&sandbox, "alias/a.sce", "convert in --to source -o alias --force").says("an input");
        fs::create_dir(sandbox.path("links")).unwrap();
        symlink("../in", sandbox.path("links/in")).unwrap();
        spares(&sandbox, "in/a.sce", "convert links --to source --force").says("an input");
    }

    #[test]
    fn a_pipe_in_a_folder_never_blocks_a_run() {
        let sandbox = with_source("in/a.sce");
        sandbox.write("out/other", "");
        let pipes = ["in/pipe.sna", "in/a.toml", "in/a.commands", "out/a.z5", "out/stale.z5"];
        Run::of(sandbox.command("mkfifo").args(pipes), "").exits(0);
        run(&sandbox, "convert in --to xml -o in").exits(0).says("pipe.sna: not a regular file");
        run(&sandbox, "convert in --to transcript -o out").exits(1).says("a.commands");
        run(&sandbox, "convert in -o out --check").exits(1).prints("unreadable: out/a.z5");
        run(&sandbox, "convert in -o out --prune").exits(1).says("--force");
    }
}
