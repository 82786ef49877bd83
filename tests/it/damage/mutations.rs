//! No damaged copy of a real file makes any command panic, hang or use too much memory.
//!
//! `QUILLSMITH_MUTATIONS=10000` sets how many copies are tried, and `QUILLSMITH_FIRST_MUTATION`
//! the number of the first. A copy's number is its seed.

use std::path::{Path, PathBuf};

use super::mutator::Original;
use crate::support::{QUILLSMITH, Run, Sandbox, project, shared};

const QUICK_SLICE: usize = 60;
const COPIES_IN_A_RUN: usize = 20;
/// In KiB, and in seconds of processor time, which a busy machine does not stretch.
const LIMITS: &str = "ulimit -d 250000 && ulimit -t 120";
const FORMATS: &str =
    "z5,inform,xml,listing,zxml,zxml-br,kiwi,source,sna,tap,vsf,png,html,transcript,cpz";
const SCRIPT: &str = "n\ns\ne\nw\nget all\ni\nlook\nsave\nload\nscore\nquit\ny\ny\n";

struct Copy {
    name: PathBuf,
    bytes: Vec<u8>,
}

fn originals() -> Vec<Original> {
    let quill = ["spectrum", "bbc", "oric", "ql", "other"].map(|name| format!("quill/{name}"));
    let folders = quill.iter().map(String::as_str).chain(["infocom", "cipher"]);
    let folders = folders.map(|name| shared(&format!("data/{name}"))).chain([project("corpus")]);
    let is_input = |path: &PathBuf| {
        path.is_file()
            && !path.parent().unwrap().ends_with("words")
            && path.extension().is_none_or(|extension| extension != "commands")
    };
    (folders.flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name()))
        .map(|entry| entry.unwrap().into_path())
        .filter(is_input)
        .map(|path| Original::read(&path))
        .collect()
}

fn copy(originals: &[Original], number: usize) -> Copy {
    // A prime step visits every kind of file even in a short slice.
    let original = &originals[number * 7919 % originals.len()];
    let name = format!("{number}-{}", original.name).into();
    Copy { name, bytes: original.mutated(number as u64) }
}

/// How the first command to go wrong on some files did so.
fn mishap(copies: &[Copy]) -> Option<String> {
    let sandbox = Sandbox::new();
    for Copy { name, bytes } in copies {
        let path = Path::new("in").join(name);
        sandbox.write(&path, bytes).write(path.with_extension("commands"), SCRIPT);
    }
    let commands: [&[&str]; 3] = [
        &["convert", "--to", FORMATS, "--salvage", "--annotate", "-o", "out"],
        &["lint", "--salvage"],
        &["words", "--long"],
    ];
    commands.into_iter().find_map(|arguments| {
        let mut command = sandbox.command("sh");
        command.args(["-c", &format!("{LIMITS} && exec \"$@\""), "sh", QUILLSMITH]);
        // Named files are tried harder than those that a walk meets.
        command.args(arguments).args(copies.iter().map(|copy| Path::new("in").join(&copy.name)));
        command.env("RAYON_NUM_THREADS", "1").env("RUST_BACKTRACE", "0");
        let Run { status, stderr, .. } = Run::of(&mut command, "");
        let panic = stderr.find("panicked at");
        let said: String = stderr[panic.unwrap_or(0)..].chars().take(300).collect();
        (panic.is_some() || !matches!(status, Some(0 | 1)))
            .then(|| format!("{} ended with {status:?}: {said}", arguments[0]))
    })
}

/// Finds the copies that are to blame, and keeps them.
fn blame(copies: &[Copy], together: String) -> Vec<String> {
    let culprits = copies.iter().filter_map(|copy| {
        let mishap = mishap(std::slice::from_ref(copy))?;
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&copy.name);
        std::fs::write(&kept, &copy.bytes).unwrap();
        Some(format!("{}: {mishap}", kept.display()))
    });
    let culprits: Vec<String> = culprits.collect();
    match culprits.is_empty() {
        true => vec![format!("the run from {}: {together}", copies[0].name.display())],
        false => culprits,
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_damaged_file_panics_hangs_or_fills_memory() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let first = setting("QUILLSMITH_FIRST_MUTATION", 0);
    let numbers: Vec<usize> =
        (first..).take(setting("QUILLSMITH_MUTATIONS", QUICK_SLICE)).collect();
    let (originals, mut failures) = (originals(), Vec::new());
    for numbers in numbers.chunks(COPIES_IN_A_RUN) {
        let copies: Vec<Copy> = numbers.iter().map(|number| copy(&originals, *number)).collect();
        let found = mishap(&copies).map_or(Vec::new(), |mishap| blame(&copies, mishap));
        println!("up to {}: {found:?}", numbers[numbers.len() - 1]);
        failures.extend(found);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
