//! How much work a story gives its interpreter.

use std::fs::{self, File};
use std::path::Path;

use crate::Result;
use crate::bench::{Bench, Row};
use crate::timing::seconds;

/// The first lines of a script open the game, and the count for these is taken away.
const OPENING_LINES: usize = 10;
/// voxam is too slow under iqrun for a whole script.
const COUNTED_LINES: usize = 100;

pub fn for_a_command(bench: &Bench, voxam: &Path, scripts: &Path, name: &str) -> Result<()> {
    let snapshot = (bench.snapshots.iter())
        .find(|snapshot| snapshot.path.file_stem().is_some_and(|stem| stem == name))
        .ok_or_else(|| format!("there is no snapshot called {name}"))?;
    let script = scripts.join(format!("{name}.a.commands"));
    let script = fs::read_to_string(&script).map_err(|e| format!("{}: {e}", script.display()))?;
    seconds(bench.command(&bench.quillsmith, ["convert", "-o", "ours.z5"]).arg(&snapshot.path))?;
    let options = [snapshot.unquill_options(), &["-T5", "-Otheirs.z5"]].concat();
    seconds(bench.command(&bench.unquill, options).arg(&snapshot.path))?;

    let executed = |story: &str, lines: usize| -> Result<f64> {
        let typed: String = script.split_inclusive('\n').take(lines).collect();
        fs::write(bench.path("typed"), typed)?;
        let mut command = bench.command(voxam, ["--plain", "--seed", "1", "--benchmark", story]);
        let output = command.stdin(File::open(bench.path("typed"))?).output()?;
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let count = printed.rsplit_once(" instructions in ").map(|(before, _)| before);
        let count = count.and_then(|before| before.rsplit(' ').next());
        Ok(count.ok_or("voxam printed no count")?.replace(',', "").parse()?)
    };
    let for_each_line = |story: &str| -> Result<f64> {
        let all = executed(story, OPENING_LINES + COUNTED_LINES)?;
        Ok((all - executed(story, OPENING_LINES)?) / COUNTED_LINES as f64)
    };
    let (ours, theirs) = (for_each_line("ours.z5")?, for_each_line("theirs.z5")?);
    Row {
        work: &format!("Z-instructions for a command, {name}"),
        ours: format!("{ours:.0}"),
        beside: format!("iqrun {theirs:.0}"),
        result: format!("{:.0}× fewer", theirs / ours),
        goal: "30× fewer",
        is_met: theirs / ours >= 30.0,
    }
    .print();
    Ok(())
}
