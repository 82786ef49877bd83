//! Prints how many turns a second the silent core plays on one thread, for each game named.
//!
//! `cargo bench --bench turns -- GAME...`

use std::hint::black_box;
use std::time::{Duration, Instant};

use quillsmith::LoadOptions;

const TURNS: usize = 20_000;
/// The fastest round counts, since other work on the machine can only slow one down.
const ROUNDS: usize = 25;

fn main() -> Result<(), quillsmith::Error> {
    println!("| Game | Million turns a second |\n|---|---|");
    // Cargo passes `--bench` to every benchmark.
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        for adventure in quillsmith::load(&path, &LoadOptions::default())? {
            let time = |turns: usize| -> Duration {
                let start = Instant::now();
                black_box(quillsmith::play_silently(adventure.game(), turns));
                start.elapsed()
            };
            let fastest = |turns| (0..ROUNDS).map(|_| time(turns)).min().unwrap_or_default();
            // With no turns, the time is that of compiling the game.
            let seconds = fastest(TURNS).saturating_sub(fastest(0)).as_secs_f64();
            println!("| {path} | {:.2} |", TURNS as f64 / seconds / 1e6);
        }
    }
    Ok(())
}
