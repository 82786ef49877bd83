//! Real games. Only the quickest are tried, since the tests run unoptimised.

use crate::support::{Sandbox, shared};

#[test]
#[ignore = "needs ../shared"]
fn the_likeliest_ending_is_the_victory_and_is_reached() {
    let goals = std::fs::read_to_string(shared("cases/solver/GOALS.tsv")).unwrap();
    let mut count = 0;
    for row in goals.lines().map(|line| Vec::from_iter(line.split('\t'))) {
        if ["neptunes-caverns", "bored-of-the-rings"].contains(&row[0]) {
            let game = shared(&format!("data/quill/snapshots/{}.sna", row[0]));
            let run = Sandbox::new().run(["solve", &game, "--seconds", "300"]).exits(0);
            let run = run.says(&format!("solved: {}", row[1]));
            Sandbox::new()
                .run_typing(["play", &game, "--scripted", "50"], &run.stdout)
                .prints(row[2]);
            count += 1;
        }
    }
    assert_eq!(count, 2);
}
