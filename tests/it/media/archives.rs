//! Archives and compressed files: their forms, their members' names, and their limits.

use memchr::memmem;
use zip::CompressionMethod::{Bzip2, Ppmd, Stored};

use super::archive_writers::*;
use super::spectrum_tapes::{game, saved, tap};
use super::{holds, long, padded, survives_seeded_damage};
use crate::machines::{run_on, to_source};
use crate::support::Sandbox;

/// The offset of the method in an entry of a zip's directory.
const METHOD: usize = 10;

fn tape(opening: &str) -> Vec<u8> {
    tap(&saved(&game(opening)))
}

fn forms(file: &[u8]) -> [(&'static str, Vec<u8>); 21] {
    let member = &[("game.tap", file)];
    let (head, tail) = file.split_at(500);
    let prefixed = |prefix: &[u8]| [prefix, &zip(member)].concat();
    [
        ("a.tap.gz", gzip(file)),
        ("a.tap.bz2", bzip2(file)),
        ("a.tap.xz", xz(file)),
        ("a.tar", tar(member)),
        ("a.tar.gz", gzip(&tar(member))),
        ("a.tbz", bzip2(&tar(member))),
        ("a.7z", seven_zip(member)),
        ("a.zip", zip_with(Bzip2, member)),
        ("a.zip", prefixed(b"PK00")),
        ("a.zip", prefixed(b"PK\x07\x08")),
        ("a.exe", prefixed(&padded("MZ", 1000, 0))),
        ("a.zip", zip(&[("C:\\games\\a.tap", file)])),
        ("a.zip", zip(&[("a.exe", &prefixed(b"MZ"))])),
        ("a.zip", zip(&[("a.7z", &seven_zip(&[("a.tap.gz", &gzip(file))]))])),
        ("a.exe", [&padded(b"MZ7z\xBC\xAF\x27\x1C", 1000, 0), &seven_zip(member)[..]].concat()),
        ("a.zip", zip_with(Ppmd, &[("a.tap", file)])),
        ("a.zip", with_entries_changed(zip_with(Stored, &[("a.tap", &xz(file))]), METHOD, &[95])),
        ("a.tap.gz", [gzip(head), gzip(&[]), gzip(tail)].concat()),
        ("a.tap.bz2", [bzip2(head), bzip2(tail)].concat()),
        ("a.tap.xz", [xz(head), vec![0; 8], xz(tail)].concat()),
        ("a.zip.gz", gzip(&zip(member))),
    ]
}

#[test]
fn every_form_gives_the_game_under_the_plain_name() {
    for (name, bytes) in forms(&tape("A yard.")) {
        holds(&bytes, ".tap tape", &[&game("A yard.")]);
        let sandbox = Sandbox::new();
        sandbox.write(name, bytes).run(["convert", name, "--to", "source", "-o", "out"]).exits(0);
        assert!(sandbox.text("out/a.sce").contains("A yard."), "{name}");
    }
}

#[test]
fn every_form_survives_damage() {
    for (name, bytes) in forms(&tape("A yard.")) {
        survives_seeded_damage(name, &bytes);
    }
}

#[test]
fn many_archives_give_each_of_their_members() {
    // More than a thread keeps unpacked, so that each is unpacked again when it is read.
    const ARCHIVES: usize = 12;
    let sandbox = Sandbox::new();
    let opening = |number: usize, member: &str| format!("Yard {member} of {number}.");
    for number in 0..ARCHIVES {
        let (a, b) = (tape(&opening(number, "a")), tape(&opening(number, "b")));
        let members = &[("x/b.tap", &b[..]), ("x/a.tap", &a)];
        match number % 3 {
            0 => sandbox.write(format!("in/{number}.tar.gz"), gzip(&tar(members))),
            1 => sandbox.write(format!("in/{number}.7z"), seven_zip(members)),
            _ => sandbox.write(format!("in/{number}.tar"), tar(members)),
        };
    }
    sandbox.run(["convert", "in", "--to", "source", "-o", "out", "--jobs", "2"]).exits(0);
    for (number, member) in (0..ARCHIVES).flat_map(|number| [(number, "a"), (number, "b")]) {
        let source = sandbox.text(&format!("out/{number}/x/{member}.sce"));
        assert!(source.contains(&opening(number, member)));
    }
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(offset) = memmem::find(&bytes, old) {
        bytes[offset..][..new.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn two_members_of_one_name_and_hard_links_are_all_read() {
    let (first, second) = (tape("A yard."), tape("A barn."));
    let twins = zip_with(Stored, &[("one.tap", &first), ("two.tap", &second)]);
    let twins = replaced(twins, b"two.tap", b"one.tap");
    run_on("info", "a.zip", &twins, &[]).exits(0).prints("A yard.").prints("A barn.");

    let mut link = tar_header("copy.tap", 0);
    link.set_entry_type(tar::EntryType::Link);
    link.set_link_name("one.tap").unwrap();
    link.set_cksum();
    let plain = tar(&[("one.tap", &first)]);
    let linked = [&plain[..plain.len() - 1024], link.as_bytes(), &[0; 1024]].concat();
    for bytes in [gzip(&linked), linked] {
        let run = run_on("info", "a", &bytes, &[]).exits(0).prints("a!copy.tap");
        assert_eq!(run.stdout.matches("A yard.").count(), 2);
    }
}

/// A zip whose directory has some bytes changed in each entry.
fn with_entries_changed(mut zip: Vec<u8>, offset: usize, new: &[u8]) -> Vec<u8> {
    for entry in memmem::find_iter(&zip, b"PK\x01\x02").collect::<Vec<_>>() {
        zip[entry + offset..][..new.len()].copy_from_slice(new);
    }
    zip
}

#[test]
fn what_cannot_be_opened_is_skipped_in_a_folder_and_fails_when_named() {
    const FLAGS: usize = 8;
    const SIZE: usize = 24;
    let file = tape("A yard.");
    let member = &[("a.tap", &file[..])];
    let names: Vec<String> = (0..40).map(|number| number.to_string()).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b"x"[..])).collect();
    let deep = (0..4).fold(file.clone(), |inner, _| zip(&[("inner.zip", &inner)]));
    let cases = [
        (with_entries_changed(zip(member), FLAGS, &[1]), "it is encrypted"),
        (seven_zip_with(&[6, 0xF1, 7, 1], 0, member), "it is encrypted"),
        (with_entries_changed(zip(member), METHOD, &[97]), "packed in a way that is not read"),
        (with_entries_changed(zip(member), SIZE, &long(65 << 20)), "limit of 64 MiB"),
        (gzip(&[0; 1 << 20]).repeat(65), "limit of 64 MiB"),
        (with_entries_changed(zip(&many), SIZE, &long(60 << 20)), "an archive bomb"),
        (seven_zip_with(&[0], 1 << 40, member), "an archive bomb"),
        (gzip(tar_header("a", 1 << 32).as_bytes()), "an archive bomb"),
        (deep[..60].to_vec(), "a damaged or cut-off zip"),
        (gzip(&file)[..200].to_vec(), "a damaged or cut-off compressed file"),
        (bzip2(&tar(member))[..200].to_vec(), "a damaged or cut-off compressed file"),
        (xz(&file)[..200].to_vec(), "a damaged or cut-off compressed file"),
        (LZMA_SOURCE[..30].to_vec(), "a damaged or cut-off compressed file"),
        (deep, "limit of three deep"),
        ((0..5).fold(file.clone(), |inner, _| gzip(&inner)), "limit of three deep"),
        (padded("Rar!\x1A\x07\0", 900, 1), "a RAR archive, which is not read"),
    ];
    let sandbox = Sandbox::new();
    for (index, (bytes, reason)) in cases.iter().enumerate() {
        let name = format!("in/{index}");
        sandbox.write(&name, bytes).run(["convert", &name, "-o", "out"]).exits(1).says(reason);
    }
    let run = sandbox.write("in/good.tap", file).run(["convert", "in", "-o", "out"]).exits(0);
    run.says("0 may hide a game, 16 not read, 0 hold none");
    assert!(sandbox.path("out/good.z5").exists());
}

#[test]
fn a_bad_member_fails_alone() {
    let (good, bad) = (tape("A yard."), padded("to be damaged", 100, 0));
    let members = &[("good.tap", &good[..]), ("bad.tap", &bad)];
    let damaged = |archive| replaced(archive, b"to be damaged", b"TO");
    for (bytes, reason) in [
        (damaged(zip_with(Stored, members)), "a!bad.tap: it cannot be unpacked"),
        (damaged(seven_zip(members)), "a!bad.tap: it cannot be unpacked"),
        (tar(members)[..good.len().next_multiple_of(512) + 1050].to_vec(), "inside `bad.tap`"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a", bytes).run(["convert", "a", "-o", "out"]).exits(1).says(reason);
        assert!(sandbox.path("out/a/good.z5").exists(), "{reason}");
    }
}

#[test]
fn a_program_that_extracts_nothing_is_a_program() {
    to_source("a.exe", &padded("MZ", 900, 0)).exits(1).says("a.exe: a program");
}

#[test]
fn bytes_after_a_complete_archive_are_ignored() {
    let sandbox = Sandbox::new();
    let mut count = 0;
    for (name, bytes) in forms(&tape("A yard.")) {
        for padding in [&[0; 101][..], &[0x1A; 101], b"what was in the buffer"] {
            count += 1;
            sandbox.write(format!("in/{count}{name}"), [&bytes, padding].concat());
        }
    }
    let run = sandbox.run(["convert", "in", "--to", "source", "-o", "out"]).exits(0);
    run.says(&format!("of {count} files, {count} converted"));
}

#[test]
fn an_lzma_file_is_opened() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sce.lzma", [LZMA_SOURCE, &[0x1A; 9]].concat());
    sandbox.run(["convert", "a.sce.lzma", "--to", "source", "-o", "out"]).exits(0);
    assert!(sandbox.text("out/a.sce").contains("A yard."));
}

#[test]
fn the_volumes_of_a_split_zip_are_not_read() {
    let mut last = zip(&[("a.tap", &tape("A yard."))]).split_off(100);
    let end_record = last.len() - 22;
    (last[end_record + 4], last[end_record + 6]) = (2, 2);
    let sandbox = Sandbox::new();
    sandbox.write("in/a.z02", &last[..100]).write("in/a.zip", last);
    let run = sandbox.run(["convert", "in", "-o", "out"]).says("2 not read, 0 hold none");
    run.says("one volume of a split zip");
}

#[test]
fn the_names_of_members_are_made_safe() {
    let (file, long) = (tape("A yard."), format!("{}.tap", "é".repeat(150)));
    let games = ["../../up.tap", "/abs/x.tap", "a\u{1B}b\u{202E}c.tap", &long];
    let mut members = games.map(|name| (name, &file[..])).to_vec();
    members.push(("../readme.txt", b"Read me."));
    let sandbox = Sandbox::new();
    sandbox.write("a.zip", zip(&members)).run(["convert", "a.zip", "-o", "out"]).exits(0);
    let shortened = format!("a/{}.z5", "é".repeat(98));
    assert_eq!(sandbox.files("out"), ["a/a_b_c.z5", "a/abs/x.z5", "a/up.z5", &shortened]);
}

#[test]
fn a_compressed_game_has_the_options_and_scripts_of_its_plain_name() {
    let sandbox = Sandbox::new();
    sandbox.write("in/cave.tap.gz", gzip(&tape("A yard."))).write("in/cave.commands", "north\n");
    sandbox.write("in/cave.toml", "title = \"The\\u202ECave\"\nauthor = \"Ann\"");
    let run = sandbox.run(["info", "in/cave.tap.gz", "--format", "json"]).exits(0);
    run.prints(r#""title":"The\\u{202e}Cave""#);
    sandbox.run(["convert", "in", "--to", "transcript", "-o", "out", "--report", "r.csv"]).exits(0);
    assert!(sandbox.text("out/cave.transcript").contains("A dry shed."));
    let report = sandbox.text("r.csv");
    let rows: Vec<&str> = report.lines().collect();
    assert!(rows[0].ends_with(",stored_names,cause,author"), "{report}");
    assert!(rows[1].ends_with(",text,") && rows[2].ends_with(",,Ann"), "{report}");
}
