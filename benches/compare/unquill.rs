//! The same conversions by both programs.

use std::fs;

use crate::Result;
use crate::bench::{Bench, INPUT_COUNT, INPUTS, OUTPUTS, Row};
use crate::timing::{SHORT_RUNS, medians, shown};

struct Output {
    title: &'static str,
    format: &'static str,
    unquill_options: &'static [&'static str],
}

const Z5: Output = Output { title: "Z5", format: "z5", unquill_options: &["-T5"] };
const XML: Output = Output { title: "XML", format: "xml", unquill_options: &["-TX"] };
const LISTING: Output = Output { title: "Listing", format: "listing", unquill_options: &[] };

pub fn batches(bench: &Bench) -> Result<()> {
    let cores = std::thread::available_parallelism()?;
    for (output, goal) in [(Z5, 3.0), (XML, 6.0), (LISTING, 6.0)] {
        let line = |(name, snapshot): (String, &crate::snapshots::Snapshot)| {
            let options = [snapshot.unquill_options(), output.unquill_options].concat().join(" ");
            format!("{options} -O{OUTPUTS}/{name}.out {INPUTS}/{name}\n")
        };
        fs::write(bench.path("jobs"), bench.copies(INPUT_COUNT).map(line).collect::<String>())?;
        let mut theirs = bench.command("xargs", ["-a", "jobs", "-L1", &format!("-P{cores}")]);
        theirs.arg(&bench.unquill);
        let floor = bench.command("cp", ["-r", INPUTS, OUTPUTS]);
        let works = [bench.convert(INPUTS, output.format), theirs, floor];
        let [ours, theirs, floor] =
            medians(bench, bench.rounds, works.map(|command| (command, INPUT_COUNT)))?;
        Row {
            work: &format!("{}, 1,000 snapshots", output.title),
            ours: shown(ours),
            beside: format!("UnQuill {}; `cp -r` {}", shown(theirs), shown(floor)),
            result: format!("{:.1}× as fast; {:.1}× the floor", theirs / ours, ours / floor),
            goal: &format!("{goal}× as fast"),
            is_met: theirs / ours >= goal,
        }
        .print();
    }
    Ok(())
}

pub fn single_games(bench: &Bench) -> Result<()> {
    for (output, goal) in [(LISTING, 1.0), (Z5, 3.0)] {
        let (mut our_total, mut their_total, mut worst) = (0.0, 0.0, 0.0_f64);
        for (name, snapshot) in bench.copies(bench.snapshots.len()) {
            let input = format!("{INPUTS}/{name}");
            let ours = ["convert", &input, "--to", output.format, "-o", OUTPUTS];
            let files = [&format!("-O{OUTPUTS}/game.out"), input.as_str()];
            let theirs = [snapshot.unquill_options(), output.unquill_options, &files].concat();
            let works =
                [bench.command(&bench.quillsmith, ours), bench.command(&bench.unquill, theirs)];
            let [ours, theirs] =
                medians(bench, bench.rounds * SHORT_RUNS, works.map(|command| (command, 1)))?;
            (our_total, their_total) = (our_total + ours, their_total + theirs);
            worst = worst.max(ours / theirs);
        }
        let (games, ratio) = (bench.snapshots.len() as f64, our_total / their_total);
        Row {
            work: &format!("{}, one game in one process", output.title),
            ours: shown(our_total / games),
            beside: format!("UnQuill {}", shown(their_total / games)),
            result: format!("{ratio:.2}× its time; {worst:.2}× on the worst game"),
            goal: &format!("at most {goal}×"),
            is_met: ratio <= goal,
        }
        .print();
    }
    Ok(())
}
