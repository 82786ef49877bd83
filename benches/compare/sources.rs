//! Sources that are as large and as tangled as the limits allow, which must build and lint in
//! under a second.

use std::fs;

use crate::Result;
use crate::bench::{Bench, OUTPUTS, Row};
use crate::timing::{medians, shown};

/// The analysis takes 65,536 entries, steps and connections. The rooms' connections are some.
const STEPS: usize = 64_000;
const SOURCE_BYTES: usize = 4_000_000;
const ROOMS: usize = 250;
const OBJECTS: usize = 210;
const WORDS: usize = 254;
/// Flags 11 to 24 are free for the author.
const FLAGS: usize = 14;

/// A name, and what gives the source's rules or other content.
type Shape = (&'static str, fn() -> String);

const SHAPES: [Shape; 6] = [
    ("chained rules", chained_rules),
    ("rules for one command", rival_rules),
    ("moves of every object", object_moves),
    ("Process entries that score and describe", scoring_process),
    ("4 MB of text", long_texts),
    ("pictures that call pictures", nested_pictures),
];

pub fn largest(bench: &Bench) -> Result<()> {
    for (name, content) in SHAPES {
        fs::write(bench.path("large.sce"), world() + &content())?;
        let lint = bench.command(&bench.quillsmith, ["lint", "large.sce"]);
        let output = format!("{OUTPUTS}/large.sce");
        let build = bench
            .command(&bench.quillsmith, ["convert", "large.sce", "--to", "source", "-o", &output]);
        let [linting, building] = medians(bench, bench.long_rounds(), [(lint, 0), (build, 1)])?;
        Row {
            work: &format!("Largest source: {name}"),
            ours: format!("lint {}", shown(linting)),
            beside: format!("convert {}", shown(building)),
            result: format!("{} together", shown(linting + building)),
            goal: "under 1 s",
            is_met: linting + building < 1.0,
        }
        .print();
    }
    Ok(())
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// Every word, object and room. The rooms are joined in a ring.
fn world() -> String {
    [
        "/CTL\ndialect patch\n/VOC\n".into(),
        lines(WORDS, |n| format!("W{n} {}", n + 1)),
        "/LTX\n".into(),
        lines(ROOMS, |n| format!("/{n} r{n}\nRoom {n}.")),
        "/OTX\n".into(),
        lines(OBJECTS, |n| format!("/{n} o{n}\nobject {n}")),
        "/OBJ\n".into(),
        lines(OBJECTS, |n| format!("/o{n} r{n} W{}", 40 + n)),
        "/CON\n".into(),
        lines(ROOMS, |n| format!("/r{n} W0 r{}", (n + 1) % ROOMS)),
    ]
    .concat()
}

/// Each rule is made possible by one that comes after it, so that a pass in order finds one more.
fn chained_rules() -> String {
    let (count, links) = (STEPS / 5, FLAGS * 255);
    let link = |n: usize| format!("{} {}", 11 + n % FLAGS, n.div_ceil(FLAGS));
    let rule = |n: usize| {
        let step = (count - n) % (links - FLAGS);
        let (verb, room) = (13 + n % 200, n % ROOMS);
        format!("W{verb} _ AT r{room} EQ {} LET {} OK", link(step), link(step + 1))
    };
    format!("/PRO 0\n{}", lines(count, rule))
}

/// Any of the earlier rules might hide a later one.
fn rival_rules() -> String {
    let rule = |n: usize| {
        let (flag, next) = (11 + n % FLAGS, 11 + (n + 1) % FLAGS);
        format!("W20 _ PRESENT o{} GT {flag} {} PLUS {next} 1 DONE", n % OBJECTS, n / FLAGS % 200)
    };
    format!("/PRO 0\nW21 _ PLUS 11 1 OK\n{}", lines(STEPS / 5, rule))
}

fn object_moves() -> String {
    let rule = |n: usize| {
        let (one, other) = (n % OBJECTS, (n * 7 + 1) % OBJECTS);
        format!("W{} _ ABSENT o{one} SWAP o{one} o{other} AUTOG DROPALL AUTOD", 13 + n % 200)
    };
    format!("/PRO 0\n{}", lines(STEPS / 6, rule))
}

fn scoring_process() -> String {
    let rule = |n: usize| {
        let (flag, room) = (11 + n % FLAGS, (n * 7 + 1) % ROOMS);
        let ending = if n.is_multiple_of(3) { "DESC" } else { "CLS" };
        format!("_ _ AT r{} LT {flag} 250 PLUS {flag} 1 PLUS 30 1 GOTO r{room} {ending}", n % ROOMS)
    };
    format!("/PRO 2\n{}", lines(STEPS / 7, rule))
}

fn long_texts() -> String {
    const MESSAGES: usize = 250;
    let word = |n: usize| format!("w{:x}rd ", n.wrapping_mul(2_654_435_761) % 65_521);
    let text = |n: usize| {
        lines(SOURCE_BYTES / MESSAGES / 82, |line| {
            (0..10).map(|i| word(n * 2000 + line * 10 + i)).collect()
        })
    };
    format!("/MTX\n{}", lines(MESSAGES, |n| format!("/{n}\n{}", text(n))))
}

/// Each room's picture does nearly the most work that one picture may.
fn nested_pictures() -> String {
    let calls = |picture: usize, count: usize| format!(" GOSUB {picture}\n").repeat(count);
    let rooms = lines(ROOMS, |n| format!("/r{n}\n{}", calls(250, 9)));
    let (outer, inner) = (calls(251, 100), calls(252, 100));
    let dots = " PLOT 1 1\n".repeat(9);
    format!("/PIC\n{rooms}/250 subroutine\n{outer}/251 subroutine\n{inner}/252 subroutine\n{dots}")
}
