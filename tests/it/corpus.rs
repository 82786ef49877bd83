//! The games that come with the project, and the binaries that are made from their sources.

use std::process::Command;

use quillsmith::Format;

use crate::batch::zipped;
use crate::media::spectrum_snapshots::{sna_128k, szx, z80_paged};
use crate::media::tzx;
use crate::support::{QUILLSMITH, Run, Sandbox, project};

const REMAKE: &str = "REMAKE=1 cargo test --test it corpus";

/// Each file of `corpus/containers`, with its bytes and the sources of its games.
fn containers() -> Vec<(&'static str, Vec<u8>, &'static [&'static str])> {
    const A: &str = "version-a";
    const C: &str = "version-c";
    let sandbox = Sandbox::new();
    sandbox.run(["convert", &source(A), &source(C), "--to", "sna,tap"]).exits(0);
    let sna = |game: &str| sandbox.read(&format!("{game}.sna"));
    let tap = |game: &str| sandbox.read(&format!("{game}.tap"));
    let ram = |game: &str| sna(game).split_off(27);
    vec![
        ("sna-48k.sna", sna(A), &[A]),
        ("sna-128k.sna", sna_128k(&sna(C), 5), &[C]),
        ("z80.z80", z80_paged(&ram(C), 54, false, true), &[C]),
        ("szx.szx", szx(&ram(A), false, true), &[A]),
        ("tap.tap", tap(C), &[C]),
        ("tzx.tzx", tzx(0x10, &blocks(&[tap(A), tap(C)].concat())), &[A, C]),
        ("zip.zip", zipped(&[("GAME.TAP", &tap(A))]), &[A]),
    ]
}

fn source(game: &str) -> String {
    project(&format!("corpus/interpreters/{game}.sce"))
}

fn blocks(mut tap: &[u8]) -> Vec<Vec<u8>> {
    let mut blocks = Vec::new();
    while let Some((len, rest)) = tap.split_first_chunk() {
        let block;
        (block, tap) = rest.split_at(u16::from_le_bytes(*len).into());
        blocks.push(block.to_vec());
    }
    blocks
}

#[test]
fn the_containers_are_up_to_date_and_hold_the_games_of_their_sources() {
    let sandbox = Sandbox::new();
    let as_source = |path: &str, part: usize| {
        let part = part.to_string();
        sandbox.run(["convert", path, "--to", "source", "-o", "-", "--part", &part]).exits(0).stdout
    };
    for (name, bytes, games) in containers() {
        let path = project(&format!("corpus/containers/{name}"));
        if std::env::var_os("REMAKE").is_some() {
            std::fs::write(&path, &bytes).unwrap();
        }
        let is_current = std::fs::read(&path).is_ok_and(|kept| kept == bytes);
        assert!(is_current, "{path} is out of date: run `{REMAKE}`");
        for (part, game) in (1..).zip(games) {
            assert_eq!(as_source(&path, part), as_source(&source(game), 1), "{name}");
        }
    }
}

/// The arguments of the runs that write `golden/`. Each file is there for one of these reasons.
const GOLDEN_RUNS: [&str; 3] = [
    // What differs from dialect to dialect: reading, playing, compiling and packing.
    "corpus --exclude containers --to listing,source,transcript,z5,sna,vsf,png,cpz -o golden",
    // Every other format once, for the small game that uses the most features.
    "corpus/interpreters/patch.sce --to inform,xml,zxml,zxml-br,kiwi,tap,html,web,coverage -o golden/interpreters",
    "corpus/quotes/proverbs.txt --to html -o golden/quotes",
];

#[test]
fn every_format_has_goldens_and_they_are_up_to_date() {
    let is_remade = std::env::var_os("REMAKE").is_some();
    let mode: &[&str] = if is_remade { &["--force", "--prune"] } else { &["--check"] };
    for arguments in GOLDEN_RUNS {
        let mut command = Command::new(QUILLSMITH);
        command.current_dir(project("")).arg("convert").args(arguments.split(' ')).args(mode);
        let run = Run::of(&mut command, "");
        assert_eq!(run.status, Some(0), "{}{}\nTo accept this: {REMAKE}", run.stdout, run.stderr);
    }

    let entries = walkdir::WalkDir::new(project("golden")).into_iter().flatten();
    let files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).collect();
    assert!(files.len() <= 100, "nobody can review {} goldens", files.len());
    for format in Format::ALL {
        let ending = format!(".{}", format.extension());
        let is_golden = |file: &walkdir::DirEntry| file.path().to_string_lossy().ends_with(&ending);
        assert!(files.iter().any(is_golden), "there is no golden for {format}");
    }
}

#[test]
fn the_corpus_converts_plays_and_lints_without_a_warning() {
    let (sandbox, corpus) = (Sandbox::new(), project("corpus"));
    let run = sandbox.run(["convert", &corpus, "--to", "z5,transcript", "-o", "out"]).exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    sandbox.run(["lint", &corpus, "--deny", "warnings"]).exits(0);
}
