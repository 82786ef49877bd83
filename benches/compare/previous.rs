//! The work that UnQuill cannot do, beside an earlier release of quillsmith.

use std::path::Path;

use crate::Result;
use crate::bench::{Bench, INPUT_COUNT, INPUTS, OUTPUTS, Row};
use crate::timing::{medians, shown};

pub fn batches(bench: &Bench, previous: &Path) -> Result<()> {
    let convert = |format| vec!["convert", INPUTS, "--to", format, "-o", OUTPUTS];
    for (title, arguments, outputs, goal) in [
        ("HTML", convert("html"), INPUT_COUNT, 3.0),
        ("Lint", vec!["lint", INPUTS], 0, 2.0),
        ("Inform", convert("inform"), INPUT_COUNT, 2.0),
        ("PNG", convert("png"), INPUT_COUNT, 2.0),
    ] {
        let works = [&*bench.quillsmith, previous]
            .map(|program| (bench.command(program, &arguments), outputs));
        let [ours, theirs] = medians(bench, bench.long_rounds(), works)?;
        Row {
            work: &format!("{title}, 1,000 snapshots"),
            ours: shown(ours),
            beside: format!("earlier release {}", shown(theirs)),
            result: format!("{:.1}× as fast", theirs / ours),
            goal: &format!("{goal}× as fast"),
            is_met: theirs / ours >= goal,
        }
        .print();
    }
    let works = ["web", "z5", "png"].map(|format| (bench.convert(INPUTS, format), INPUT_COUNT));
    let [web, z5, png] = medians(bench, bench.long_rounds(), works)?;
    Row {
        work: "Web pages, 1,000 snapshots",
        ours: shown(web),
        beside: format!("Z5 {}; PNG {}", shown(z5), shown(png)),
        result: format!("{:.2}× their sum", web / (z5 + png)),
        goal: "at most 1×",
        is_met: web <= z5 + png,
    }
    .print();
    Ok(())
}
