//! `words` beside `infodump -d`, on each story file.

use std::path::Path;

use crate::Result;
use crate::bench::{Bench, Row, found};
use crate::snapshots::files;
use crate::timing::{SHORT_RUNS, medians, seconds, shown};

pub fn beside_infodump(bench: &Bench, infodump: &Path, folder: &Path) -> Result<()> {
    let is_story = |extension: &str| matches!(extension.as_bytes(), [b'z', b'1'..=b'8']);
    let mut times = Vec::new();
    for story in files(&found(folder)?, is_story)? {
        let mut ours = bench.command(&bench.quillsmith, ["words"]);
        let mut theirs = bench.command(infodump, ["-d"]);
        ours.arg(&story);
        // A story that infodump fails on gives nothing to compare with.
        if seconds(theirs.arg(&story)).is_ok() {
            times.push(medians(bench, bench.rounds * SHORT_RUNS, [(ours, 0), (theirs, 0)])?);
        }
    }
    let mean = |side: usize| times.iter().map(|pair| pair[side]).sum::<f64>() / times.len() as f64;
    let wins = times.iter().filter(|[ours, theirs]| ours < theirs).count();
    Row {
        work: "`words`, one story in one process",
        ours: shown(mean(0)),
        beside: format!("infodump {}", shown(mean(1))),
        result: format!("{:.2}× its time; faster on {wins} of {}", mean(0) / mean(1), times.len()),
        goal: "faster on each",
        is_met: wins == times.len(),
    }
    .print();
    Ok(())
}
