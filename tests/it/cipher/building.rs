//! What `cipher build` keeps, reports and writes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Stored, cipher, many_quotes};
use crate::support::Sandbox;

fn faulty() -> Sandbox {
    let sandbox = Sandbox::new();
    let lines = [
        "A sound quote with enough letters in it. - Ann Lee",
        &"Far too long. ".repeat(20),
        "One word is Donaudampfschifffahrtsgesellschaft here.",
        "A SOUND QUOTE, with enough letters in it!",
        "Too short.",
        "This one has the Russian word мир in it.",
        "Another sound one, with a long author. - Jane Austen, \"Pride and Prejudice\"",
    ];
    sandbox.write("q.txt", lines.join("\n"));
    sandbox
}

#[test]
fn each_fault_is_reported_at_its_place_and_counted() {
    let sandbox = faulty();
    let run = cipher(&sandbox, "build q.txt -o q.cpz").exits(0);
    let reports: Vec<&str> = run.stderr.split("\n\n").collect();
    for (report, (code, place)) in reports.iter().zip([
        ("warning[too-long]", "q.txt:2:1"),
        ("warning[long-word]", "q.txt:3:13"),
        ("warning[duplicate]", "q.txt:4:1"),
        ("warning[too-short]", "q.txt:5:1"),
        ("warning[foreign-character]", "q.txt:6:1"),
        ("note[long-author]", "q.txt:7:42"),
    ]) {
        assert!(report.starts_with(code) && report.contains(place), "{report}");
    }
    run.says("the first is at line 1 of q.txt").says("read 7 quotes: 2 kept, 5 left out");
    assert_eq!(Stored::read(&sandbox.read("q.cpz")).puzzles[1].1, "-- JANE AUSTEN");

    sandbox
        .run(["convert", "q.txt", "--to", "cpz", "-o", "out"])
        .exits(0)
        .says("2 kept, 5 left out");
    assert_eq!(sandbox.read("out/q.cpz"), sandbox.read("q.cpz"));
}

#[test]
fn a_build_that_fails_writes_nothing() {
    let sandbox = faulty();
    sandbox.write("short.txt", "Too short.\n");
    cipher(&sandbox, "build q.txt --strict -q -o q.cpz")
        .exits(1)
        .says("q.txt:2:1")
        .says("6 faults");
    cipher(&sandbox, "build q.txt missing.txt -o q.cpz").exits(1).says("missing.txt");
    cipher(&sandbox, "build short.txt -o q.cpz").exits(1).says("no quote was kept");
    cipher(&sandbox, "build q.txt -o q.txt").exits(2);
    assert_eq!(sandbox.files(""), ["q.txt", "short.txt"]);
}

#[test]
fn long_runs_are_folded_unless_verbose() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", many_quotes(0..50)).write("b.txt", many_quotes(0..50));
    let shown = |stderr: &str| stderr.matches("warning[duplicate]").count();
    let run = cipher(&sandbox, "build a.txt b.txt -o -").exits(0).says("and 40 more repeated");
    assert_eq!(shown(&run.stderr), 10);
    assert_eq!(shown(&cipher(&sandbox, "build a.txt b.txt -v -o -").stderr), 50);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", many_quotes(0..3));
    cipher(&sandbox, "build in -o in/a.cpz").exits(0);
    let before = sandbox.read("in/a.cpz");
    sandbox.write("in/b.txt", many_quotes(3..5));
    cipher(&sandbox, "build in/a.cpz --limit 1 -o in/a.cpz").exits(1).says("is an input");
    cipher(&sandbox, "build in -o in/a.cpz").exits(1).says("is an input");
    assert_eq!(sandbox.read("in/a.cpz"), before);
    cipher(&sandbox, "build in --append -o in/a.cpz").exits(0).says("added 2 puzzles");
}

#[test]
fn a_large_collection_is_split_and_can_be_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", many_quotes(0..2000)).write("b.txt", many_quotes(1990..2100));
    cipher(&sandbox, "build a.txt -o out/SAYINGS.CPZ").exits(0).says("2 files");
    cipher(&sandbox, "build b.txt --append -o out/SAYINGS.CPZ").exits(0).says("making 2100");
    let names = sandbox.files("out");
    assert_eq!(names, ["SAYING01.CPZ", "SAYING02.CPZ", "SAYING03.CPZ"]);
    let stored = |name| Stored::read(&sandbox.read(&format!("out/{name}"))).puzzles;
    let all: Vec<_> = names.iter().flat_map(stored).collect();
    assert_eq!(all.len(), 2100);
    assert!(all.iter().enumerate().all(|(n, (quote, _))| quote.contains(&format!(" {n},"))));

    cipher(&sandbox, "build a.txt -o -").exits(1).says("--limit");
    sandbox.run(["convert", "a.txt", "--to", "cpz", "-o", "parts"]).exits(0);
    assert_eq!(sandbox.files("parts"), ["a.part1.cpz", "a.part2.cpz"]);
}

#[test]
fn appending_keeps_the_heading_and_the_statuses() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cpz", "Mine\r\n2\r\n3\r\n2\r\nPOF\r\n\r\nUXP\r\n..!B\r\n");
    sandbox.write("b.txt", many_quotes(0..1030));
    cipher(&sandbox, "build b.txt --append --encipher -o a").exits(1).says("a standard file");
    cipher(&sandbox, "build b.txt --append -o a").exits(0);
    let first = Stored::read(&sandbox.read("a.cpz"));
    assert_eq!((&*first.heading, &first.statuses[..3]), ("Mine", "320"));
    assert_eq!(first.lines()[..2], ["ONE|", "TWO|-- A"]);
    assert_eq!(Stored::read(&sandbox.read("a02.cpz")).puzzles.len(), 8);
    cipher(&sandbox, "build b.txt --append -o a").exits(0).says("added 0 puzzles");
}

#[test]
fn user_files_hold_ciphertext() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", many_quotes(0..20));
    let build =
        |options: &str| cipher(&sandbox, &format!("build q.txt -o -{options}")).exits(0).bytes;
    let (plain, hidden) = (Stored::read(&build("")), Stored::read(&build(" --encipher")));
    assert_eq!(hidden.heading, "User Puzzle");
    for (plain, hidden) in plain.lines().iter().zip(hidden.lines()) {
        let pairs: Vec<_> = plain.chars().zip(hidden.chars()).collect();
        assert!(pairs.iter().all(|(p, h)| (p != h) == p.is_ascii_uppercase()));
        assert!(pairs.iter().all(|a| pairs.iter().all(|b| (a.0 == b.0) == (a.1 == b.1))));
    }
    assert_eq!(build(" --encipher --seed 7"), build(" --encipher --seed 7"));
    assert_ne!(build(" --encipher --seed 7"), build(" --encipher"));
    let as_given = Stored::read(&build(" --ciphertext"));
    assert_eq!((&*as_given.heading, as_given.lines()), ("User Puzzle", plain.lines()));

    sandbox.write("u.cpz", build(" --encipher"));
    cipher(&sandbox, "build q.txt --encipher --seed 9 --append -o u").exits(0).says("20 repeated");
    cipher(&sandbox, "build u.cpz -o -").exits(1).says("needs --ciphertext");
}

#[test]
fn puzzles_can_be_chosen_by_difficulty() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", many_quotes(0..90));
    let levels = |options: &str| -> Vec<String> {
        cipher(&sandbox, &format!("build q.txt -o q {options}")).exits(0);
        let listed = cipher(&sandbox, "list q --format json").stdout;
        let row = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
        listed.lines().map(|line| row(line)["difficulty"].as_str().unwrap().into()).collect()
    };
    assert_eq!(levels("--difficulty medium --limit 7"), ["medium"; 7]);
    let mut sorted = levels("--sort difficulty");
    sorted.dedup();
    assert_eq!(sorted, ["easy", "medium", "hard"]);
}

fn soup() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PIECES: [&str; 28] = [
        "\n", "\n\n", "\n%\n", "\n\t\t-- ", " - ", "—", "\"", "“", ",", ";", "\t", "(", ")", "[", "{\"text\":",
        "quote,author\n", "\n==========\n", "\n- a | b\n", "\x08", "<br>", "&#", "é", "Ã", " and ", " ",
        "Jean de La Fontaine", "some plain words that go on. ", "NO CHEATING!\n1\n0\n",
    ];
    prop::collection::vec(prop::sample::select(&PIECES[..]), 1..60)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 20, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_in_any_shape_gives_sound_puzzles_or_an_error(text in soup()) {
        let sandbox = Sandbox::new();
        sandbox.write("q", text);
        for shape in ["", "cipher", "fortune", "lines", "csv", "json", "kindle", "cpz"] {
            let from = if shape.is_empty() { String::new() } else { format!(" --from {shape}") };
            let run = cipher(&sandbox, &format!("build q -o -{from}"));
            match run.status {
                Some(0) => prop_assert!(!Stored::read(&run.bytes).puzzles.is_empty()),
                _ => drop(run.exits(1).says("error")),
            }
        }
    }
}

#[test]
fn runs_that_append_at_once_lose_nothing() {
    let sandbox = Sandbox::new();
    std::thread::scope(|scope| {
        for run in 0..8 {
            let sandbox =
                sandbox.write(format!("{run}.txt"), many_quotes(200 * run..200 * (run + 1)));
            scope.spawn(move || {
                cipher(sandbox, &format!("build {run}.txt --append -o out/Q.CPZ")).exits(0)
            });
        }
    });
    let count = |name: &String| Stored::read(&sandbox.read(&format!("out/{name}"))).puzzles.len();
    assert_eq!(sandbox.files("out").iter().map(count).collect::<Vec<_>>(), [1024, 576]);
}

#[test]
fn a_numbered_file_that_we_did_not_write_is_not_destroyed() {
    let sandbox = Sandbox::new();
    sandbox.write("q.txt", many_quotes(0..1100)).write("Q01.CPZ", "Somebody's own");
    cipher(&sandbox, "build q.txt -o Q.CPZ").exits(0).says("moved the earlier Q01.CPZ");
    assert_eq!(sandbox.text(".quillsmith-originals/Q01.CPZ"), "Somebody's own");
    cipher(sandbox.write("Q02.CPZ", "Edited"), "build q.txt -o Q.CPZ").exits(1).says("--force");
    cipher(&sandbox, "build q.txt -o Q.CPZ --force").exits(0);
}

#[test]
fn an_ending_that_most_authors_share_is_warned_of_unless_it_is_one_plain_word() {
    let build = |ending: &str| {
        let quote = |name| format!("This is what {name} said on the day. - {name}{ending}\n");
        let sandbox = Sandbox::new();
        sandbox.write("q.txt", ["Ann", "Bob", "Cy"].map(quote).concat());
        cipher(&sandbox, "build q.txt -o q.cpz").exits(0)
    };
    build(" Lee, type.fit").says("most authors end in `type.fit`");
    build(" Lee Click To Tweet").says("most authors end in `To Tweet`");
    assert!(!build(" Lee").stderr.contains("warning"));
}
