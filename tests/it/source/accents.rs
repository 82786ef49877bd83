//! Accented letters, in every output and on the original machines.

use crate::support::{Run, Sandbox, shared};

const REPLY: &str = "¡Olé, señor Žižek!";
const TYPED: &str = "CAFÉ\ncafe\nañadir\n";

fn cafe(dialect: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cafe.sce",
        format!(
            "/CTL\ndialect {dialect}\n/VOC\ncafé AÑADIR\n/LTX\n/0\nA café.\n\
             /PRO 0\nCAFÉ _ MESSAGE \"{REPLY}\" DONE\n"
        ),
    );
    sandbox
}

fn replies(run: Run) -> usize {
    run.exits(0).stdout.matches(REPLY).count()
}

#[test]
fn accented_letters_are_shown_and_may_be_typed_with_or_without_their_accents() {
    for dialect in ["a", "c", "cpc", "c64", "bbc", "oric"] {
        let run = cafe(dialect).run_typing(["play", "cafe.sce", "--scripted", "1"], TYPED);
        assert_eq!(replies(run), 3, "{dialect}");
    }
}

#[test]
fn every_textual_output_holds_them() {
    let sandbox = cafe("c");
    let written = |format| sandbox.run(["convert", "cafe.sce", "--to", format, "-o", "-"]).exits(0);
    for format in ["listing", "zxml", "html", "web", "source"] {
        written(format).prints(REPLY);
    }
    written("xml").prints("se&#x00f1;or &#x017d;i&#x017e;ek");
}

#[test]
#[ignore = "needs dfrotz"]
fn a_story_shows_them_and_takes_them() {
    let sandbox = cafe("c");
    sandbox.run(["convert", "cafe.sce", "--to", "z5"]).exits(0);
    assert_eq!(replies(sandbox.dfrotz("cafe.z5", TYPED)), 3);
}

#[test]
fn a_spectrum_game_draws_them_and_reads_back_with_them() {
    for (dialect, format) in [("a", "sna"), ("c", "tap")] {
        let (sandbox, packed) = (cafe(dialect), format!("cafe.{format}"));
        sandbox.run(["convert", "cafe.sce", "--to", format]).exits(0);
        assert_eq!(replies(sandbox.run_typing(["play", &packed, "--scripted", "1"], TYPED)), 3);
    }
}

#[test]
fn a_machine_without_graphics_gets_plain_letters_and_a_warning() {
    let sandbox = cafe("c64");
    sandbox.run(["convert", "cafe.sce", "--to", "vsf"]).exits(0).says("warning[accents-left-out]");
    sandbox.run_typing(["play", "cafe.vsf", "--scripted", "1"], TYPED).prints("!Ole, senor Zizek!");
}

#[test]
fn the_games_own_graphics_are_kept_until_none_is_left() {
    let udgs = format!("/UDG\n/A\n{}", "########\n".repeat(8));
    let pack = |letters: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("a.sce", format!("{udgs}/LTX\n/0\n{{udg B}}{letters}\n"));
        let run = sandbox.run(["convert", "a.sce", "--to", "sna"]);
        (run, sandbox.run(["convert", "a.sna", "--to", "source", "-o", "-"]))
    };
    let nineteen = "àáâãäèéêëìíîïñòóôõö";
    let (run, source) = pack(nineteen);
    run.exits(0);
    source.prints("{udg B}{udg C}{udg D}").prints("{udg U}").prints("\n######## ........ ");
    let (run, _) = pack(&format!("{nineteen}ù"));
    run.exits(1).says("no graphic is left for `ù` in room 0").says("19 of the machine's 21");
    pack("ệ").0.exits(1).says("room 0 holds `ệ`, which quillsmith cannot draw");
}

#[test]
#[ignore = "needs ../shared and Python with skoolkit"]
fn real_interpreters_print_the_graphics() {
    for host in ["hampstead", "survival", "big-sleaze-1"] {
        let (sandbox, path) = (cafe("c"), shared(&format!("data/quill/snapshots/{host}.sna")));
        sandbox.run(["convert", "cafe.sce", "--to", "sna", "--into", &path]).exits(0);
        let mut python = sandbox.write("commands", "cafe\n").command("python3");
        python.args([&shared("tools/original.py"), "cafe.sna", "commands"]);
        Run::of(&mut python, "").exits(0).prints(r"\u0090Ol\u0091, se\u0092or \u0093i\u0094ek!");
    }
}

#[test]
fn a_file_that_mixes_encodings_is_warned_of_at_the_garbled_letter() {
    let sandbox = Sandbox::new();
    sandbox.write("mixed.sce", b"/LTX\n/a\nA caf\xC3\xA9.\n; Ol\xE9\n");
    sandbox.run(["convert", "mixed.sce"]).exits(0).says("mixed.sce:3:6").says("mixes UTF-8");
}
