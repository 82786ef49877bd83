//! quillsmith beside itself, with more threads or more input.

use std::fs;
use std::process::Command;

use crate::Result;
use crate::bench::{Bench, INPUT_COUNT, INPUTS, OUTPUTS, Row};
use crate::timing::{empty_outputs, medians, seconds, shown};

const MANY: usize = 10 * INPUT_COUNT;
/// What ten times the input may cost.
const MOST_GROWTH: f64 = 10.0;
const MOST_MEGABYTES: f64 = 100.0;
const PUZZLES_IN_A_FILE: usize = 1024;
/// The command that makes each kind of archive, given its name and a folder.
const PACKERS: [(&str, &[&str]); 3] = [
    ("zip", &["7z", "a", "-mx1"]),
    ("tar.gz", &["tar", "-I", "gzip -1", "-cf"]),
    ("7z", &["7z", "a", "-mx3"]),
];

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
    let mut holders = vec![("a folder".to_owned(), ["many", INPUTS].map(String::from))];
    for (extension, packer) in PACKERS {
        let names = ["many", INPUTS].map(|folder| format!("{folder}.{extension}"));
        for (name, folder) in names.iter().zip(["many", INPUTS]) {
            seconds(bench.command(packer[0], &packer[1..]).args([name, folder]))?;
        }
        holders.push((format!("a .{extension}"), names));
    }
    for (holder, [many, few]) in &holders {
        let works = [(bench.convert(many, "z5"), MANY), (bench.convert(few, "z5"), INPUT_COUNT)];
        let [slow, quick] = medians(bench, bench.long_rounds(), works)?;
        let peak = |input| peak_megabytes(bench, &bench.convert(input, "z5"));
        let (megabytes, few_megabytes) = (peak(many)?, peak(few)?);
        Row {
            work: &format!("Z5, 10,000 snapshots in {holder}"),
            ours: format!("{}; {megabytes:.0} MB", shown(slow)),
            beside: format!("1,000 {}; {few_megabytes:.0} MB", shown(quick)),
            result: format!("{:.1}× the time", slow / quick),
            goal: "at most 10×; under 100 MB",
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
        Ok((bench.command(&bench.quillsmith, arguments), count.div_ceil(PUZZLES_IN_A_FILE)))
    };
    let [slow, quick] = medians(bench, bench.rounds, [build(150_000)?, build(15_000)?])?;
    Row {
        work: "`cipher build`, 150,000 quotes",
        ours: shown(slow),
        beside: format!("15,000 {}", shown(quick)),
        result: format!("{:.1}× the time", slow / quick),
        goal: "at most 10×",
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

fn peak_megabytes(bench: &Bench, command: &Command) -> Result<f64> {
    empty_outputs(bench)?;
    let mut timed = bench.command("time", ["--format=%M", "--output=peak"]);
    seconds(timed.arg(command.get_program()).args(command.get_args()))?;
    let kibibytes: f64 = fs::read_to_string(bench.path("peak"))?.trim().parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}
