//! `quillsmith play`.

mod debugger;
mod pipe;
mod real_games;
mod saves;
mod terminal;

use crate::support::{Run, Sandbox};

const GAME: &str = "\
/CTL\ndialect late\nwrap on\npaper blue
/VOC\nN 1\nS 2\nCOIN 20\nGET 100\nSAVE 101\nLOAD 102\nREAD 103\nDOZE 104\nKNOCK 105\nTOSS 106\nQUIT 107
/STX\n/2\nWell?\n/3\nWell?\n/4\nWell?\n/5\nWell?
/LTX\n/near\nThe near bank is a long stretch of reeds and mud, where nobody ever comes.
/far\nThe far bank.
/OTX\n/coin\na coin\n/OBJ\n/coin near COIN\n/CON\n/near N far\n/far S near
/PIC\n/far ink red paper blue\n PLOT 0 130 LINE 255 0 FILL -9 9
/PRO response
GET _ AUTOG OK\nSAVE _ SAVE\nLOAD _ LOAD\nQUIT _ QUIT END\nREAD _ MESSAGE list DONE
DOZE _ MESSAGE before PAUSE 250 MESSAGE after DONE
KNOCK _ MESSAGE before ANYKEY MESSAGE after DONE
TOSS _ CHANCE 50 MESSAGE heads DONE\nTOSS _ MESSAGE tails DONE
/MTX\n/before\nBefore.\n/after\nAfter.\n/heads\nHeads.\n/tails\nTails.\n/list\n";

/// It holds `game.sce`, in which READ prints 40 lines.
fn with_game() -> Sandbox {
    let list: String = (1..=40).map(|number| format!("Item {number}.{{newline}}\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", [GAME, &list].concat());
    sandbox
}

#[track_caller]
fn play(sandbox: &Sandbox, options: &[&str], typed: &str) -> Run {
    sandbox.run_typing(["play", "game.sce"].iter().chain(options), typed).exits(0)
}

/// What each `#state` printed, on one line.
fn states(run: &Run) -> Vec<String> {
    let words = |rest: &str| {
        rest.split(']').next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    run.stdout.split("[state").skip(1).map(words).collect()
}
