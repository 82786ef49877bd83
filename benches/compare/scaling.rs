//! quillsmith beside itself, with more threads or more input.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Command;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::Result;
use crate::bench::{Bench, INPUT_COUNT, INPUTS, OUTPUTS, QUILLSMITH, Row};
use crate::timing::{empty_outputs, medians, seconds, shown};

const MANY: usize = 10 * INPUT_COUNT;
/// What ten times the input may cost.
const MOST_GROWTH: f64 = 11.0;
const MOST_MEGABYTES: f64 = 100.0;
const PUZZLES_IN_A_FILE: usize = 1024;

pub fn threads(bench: &Bench) -> Result<()> {
    let with_jobs = |jobs| {
        let mut command = bench.convert(INPUTS, "z5");
        command.args(["--jobs", jobs]);
        (command, INPUT_COUNT)
    };
    let [two, one] = medians(bench, bench.rounds, ["2", "1"].map(with_jobs))?;
    Row {
        work: "Z5, two threads",
        ours: shown(two),
        beside: format!("one thread {}", shown(one)),
        result: format!("{:.2}× as fast", one / two),
        goal: "1.7× as fast",
        is_met: one / two >= 1.7,
    }
    .print();
    Ok(())
}

pub fn files(bench: &Bench) -> Result<()> {
    bench.copy_snapshots("many", MANY)?;
    write_zip(bench, "few.zip", INPUT_COUNT)?;
    write_zip(bench, "many.zip", MANY)?;
    for (holder, many, few) in [("a folder", "many", INPUTS), ("one zip", "many.zip", "few.zip")] {
        let works = [(bench.convert(many, "z5"), MANY), (bench.convert(few, "z5"), INPUT_COUNT)];
        let [slow, quick] = medians(bench, bench.rounds, works)?;
        let megabytes = peak_megabytes(bench, &bench.convert(many, "z5"))?;
        Row {
            work: &format!("Z5, 10,000 snapshots in {holder}"),
            ours: shown(slow),
            beside: format!("1,000 {}", shown(quick)),
            result: format!("{:.1}× the time; {megabytes:.0} MB", slow / quick),
            goal: "at most 11×; under 100 MB",
            is_met: slow / quick <= MOST_GROWTH && megabytes < MOST_MEGABYTES,
        }
        .print();
    }
    Ok(())
}

pub fn quotes(bench: &Bench) -> Result<()> {
    let build = |count: usize| -> Result<_> {
        let name = format!("{count}.txt");
        fs::write(bench.path(&name), (0..count).map(quote).collect::<String>())?;
        let arguments = ["cipher", "build", &name, "-o", &format!("{OUTPUTS}/q.cpz")];
        Ok((bench.command(QUILLSMITH, arguments), count.div_ceil(PUZZLES_IN_A_FILE)))
    };
    let [slow, quick] = medians(bench, bench.rounds, [build(150_000)?, build(15_000)?])?;
    Row {
        work: "`cipher build`, 150,000 quotes",
        ours: shown(slow),
        beside: format!("15,000 {}", shown(quick)),
        result: format!("{:.1}× the time", slow / quick),
        goal: "at most 11×",
        is_met: slow / quick <= MOST_GROWTH,
    }
    .print();
    Ok(())
}

/// No two are alike: the words spell the number's digits.
fn quote(number: usize) -> String {
    const WORDS: [&str; 10] =
        ["wind", "tide", "gull", "rope", "lantern", "harbour", "fog", "anchor", "salt", "keel"];
    let words = (0..6).map(|place| WORDS[number / 10_usize.pow(place) % 10]);
    format!(
        "Whoever sails must know {}.\n-- Anonymous\n\n",
        words.collect::<Vec<_>>().join(" and ")
    )
}

fn write_zip(bench: &Bench, name: &str, count: usize) -> Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(File::create(bench.path(name))?));
    for (member, snapshot) in bench.copies(count) {
        zip.start_file(member, SimpleFileOptions::default())?;
        zip.write_all(&snapshot.bytes)?;
    }
    Ok(zip.finish()?.flush()?)
}

fn peak_megabytes(bench: &Bench, command: &Command) -> Result<f64> {
    empty_outputs(bench)?;
    let mut timed = bench.command("time", ["--format=%M", "--output=peak"]);
    seconds(timed.arg(command.get_program()).args(command.get_args()))?;
    let kibibytes: f64 = fs::read_to_string(bench.path("peak"))?.trim().parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}
