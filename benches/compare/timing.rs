//! Runs commands in turn, so that a busy moment costs each of them alike.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;
use crate::bench::{Bench, OUTPUTS};

/// A process that takes a millisecond is timed this many times in each round.
pub const SHORT_RUNS: usize = 15;

/// A command, and how many files it must leave in the output folder, at least.
pub type Work = (Command, usize);

/// The median seconds of each, after one run that is not timed. Each starts with an empty output
/// folder.
pub fn medians<const N: usize>(
    bench: &Bench,
    rounds: usize,
    mut works: [Work; N],
) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..=rounds {
        for ((command, outputs), times) in works.iter_mut().zip(&mut times) {
            empty_outputs(bench)?;
            times.push(seconds(command)?);
            let written = count_outputs(bench);
            if written < *outputs {
                return Err(format!("{command:?} wrote {written} files, not {outputs}").into());
            }
        }
    }
    Ok(times.map(|mut times| median(&mut times[1..])))
}

pub fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    let elapsed = start.elapsed().as_secs_f64();
    match status {
        Ok(status) if status.success() => Ok(elapsed),
        Ok(status) => Err(format!("{command:?} failed: {status}").into()),
        Err(error) => Err(format!("{command:?} cannot be run: {error}").into()),
    }
}

pub fn empty_outputs(bench: &Bench) -> Result<()> {
    let folder = bench.path(OUTPUTS);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    Ok(fs::create_dir(folder)?)
}

fn count_outputs(bench: &Bench) -> usize {
    let entries = walkdir::WalkDir::new(bench.path(OUTPUTS)).into_iter().flatten();
    let outputs = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    outputs.filter(|entry| entry.metadata().is_ok_and(|m| m.is_file() && m.len() > 0)).count()
}

pub fn shown(seconds: f64) -> String {
    let milliseconds = seconds * 1000.0;
    format!("{milliseconds:.*} ms", if milliseconds < 10.0 { 2 } else { 0 })
}
