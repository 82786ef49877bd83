//! Inform 6 source: how it reads, that it compiles without a warning, and how it plays.

mod limits;
mod playing;
mod reading;

use crate::support::{Run, Sandbox};

const SHED: &str = "/VOC\nN NORTH 1\nS SOUTH 2\nLAMP 20\nDOOR 21\nGET TAKE 100\nOPEN 101\nI 102\n\
    SAVE 103\nLOAD 104\nQUIT 105\nFLIP 106\n\
    /MTX\n/0\nThe door swings in.\n/1\nA {ink yellow}{bright on}glint.\n/2\nNever said.\n\
    /OTX\n/0\na storm lamp\n\
    /LTX\n/0\nYou are in a cobbled yard.\n/1\nThis is the tool shed.\n\
    /CON\n/1 SOUTH 0\n/OBJ\n/0 1 LAMP\n\
    /PRO 0\nOPEN DOOR AT 0 ZERO 11 SET 11 MESSAGE 0 PLUS 30 5 DONE\n\
    NORTH _ AT 0 NOTZERO 11 GOTO 1 DESC\nGET _ AUTOG MESSAGE 1 OK\nI _ INVEN\nSAVE _ SAVE\n\
    LOAD _ LOAD\nQUIT _ QUIT END\nFLIP _ CHANCE 50 BEEP 1 1 PAUSE 5 ANYKEY CLS PAPER 1 DESC\n";

/// Converts `game.sce`, and returns the Inform.
fn inform(sandbox: &Sandbox, options: &[&str]) -> String {
    sandbox.run(["convert", "game.sce", "--to", "z5,inform"].iter().chain(options)).exits(0);
    sandbox.text("game.inf")
}

/// Compiles a source to `inform.z5`. The compiler must say nothing but its own name.
#[track_caller]
fn compile(sandbox: &Sandbox, source: &str) {
    let run = Run::of(sandbox.command("inform6").args(["-v5", source, "inform.z5"]), "").exits(0);
    assert_eq!(run.stdout.lines().count(), 1, "{source}:\n{}", run.stdout);
}

/// Checks that a game prints the very same through Inform as through Z5, and returns that.
#[track_caller]
fn plays_as_the_story(source: &str, options: &[&str], typed: &str) -> Run {
    let sandbox = Sandbox::new();
    inform(sandbox.write("game.sce", source), options);
    compile(&sandbox, "game.inf");
    let run = sandbox.dfrotz("inform.z5", typed);
    assert_eq!(run.stdout, sandbox.dfrotz("game.z5", typed).stdout, "{options:?}");
    run
}
