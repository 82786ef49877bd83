//! Letters and signs that a game drew for itself, and words that it broke with a hyphen.

use super::game;
use crate::support::{Run, Sandbox, shared};

const CARON_S: &str =
    "..#.#...\n...#....\n..###...\n.#......\n..###...\n.....#..\n.####...\n........\n";
const TILDE_N: &str =
    ".#####..\n........\n.####...\n.#...#..\n.#...#..\n.#...#..\n.#...#..\n........\n";
const TRIANGLE: &str =
    "#.......\n##......\n###.....\n####....\n####....\n###.....\n##......\n#.......\n";

fn sandbox() -> Sandbox {
    let text = "Na{udg A}a ni#a } sees a big and pig-\nshaped safe, a long old dash -\n\
        and a word that ends in the far-off corner.";
    let drawn = format!("/UDG\n/A\n{CARON_S}/FNT current\n/35\n{TILDE_N}/125\n{TRIANGLE}");
    let sandbox = Sandbox::new();
    sandbox.write("game.sce", game(text, &format!("N _ AT 0 DONE\n{drawn}")));
    sandbox
}

const READABLE: &str = "Naša niña ► sees a big and pig-shaped safe, a long old dash - and a word \
    that ends in the far-off corner.";

#[test]
fn the_player_reads_bitmaps_and_joins_hyphens_unless_told_otherwise() {
    let sandbox = sandbox();
    sandbox.run(["play", "game.sce"]).prints(READABLE);
    sandbox.run(["play", "game.sce", "--glyph", "144=ś", "--glyph", "35=#"]).prints("Naśa ni#a");
}

#[test]
fn a_source_quotes_its_texts_as_they_are_stored() {
    let sandbox = sandbox();
    sandbox.run(["convert", "game.sce", "--to", "source", "-o", "again.sce"]).exits(0);
    assert!(sandbox.text("again.sce").contains("a ni#a } sees a big and pig- shaped"));
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn a_story_and_compiled_inform_do_the_same() {
    let sandbox = sandbox();
    sandbox.run(["convert", "game.sce", "--to", "z5,inform"]).exits(0);
    Run::of(sandbox.command("inform6").args(["-v5", "game.inf", "inform.z5"]), "").exits(0);
    sandbox.dfrotz("game.z5", "").prints(READABLE);
    sandbox.dfrotz("inform.z5", "").prints(READABLE);
}

#[test]
#[ignore = "needs ../shared"]
fn real_games_gain_their_letters_and_signs_and_no_others() {
    let sandbox = Sandbox::new();
    let snapshots = shared("data/quill/snapshots");
    sandbox.run(["convert", &snapshots, "--to", "inform", "-o", "out"]).exits(0);
    // Inform names each character that its strings cannot hold, as in `(Glyph) $0160`.
    let foreign = |file: &String| -> String {
        let source = sandbox.text(&format!("out/{file}"));
        let codes = source.split("(Glyph) $").skip(1).map(|rest| &rest[..4]);
        let characters = codes.filter_map(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
        let letters = characters.filter(|character| character.is_alphabetic());
        letters.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    };
    let games = sandbox.files("out").into_iter().filter(|file| file.ends_with(".inf"));
    let letters: Vec<String> = games.map(|file| foreign(&file)).collect();
    assert_eq!((letters.len(), &*letters.concat()), (15, "ČčŠšŽž"));

    let play = |game: &str| sandbox.run(["play", &format!("{snapshots}/{game}.sna")]);
    play("kontrabant").prints("DOBRODOŠLI");
    play("big-sleaze-1").prints("◄► THE BIG SLEAZE ◄►").omits("[\\]");
}
