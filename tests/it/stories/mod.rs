//! Z5 stories, as people play them.

mod c64;
mod ifid;
mod interpreters;
mod readable;

use crate::support::{Run, Sandbox, project};

const HEAD: &str = "/VOC\nN 1\nGET 100\nSAVE 101\nLOAD 102\nSAY 103\nCOIN 20\n/OTX\n/coin\na coin\n/OBJ\n/coin 0 COIN\n";
const RULES: &str = "/PRO 0\nGET _ AUTOG OK\nSAVE _ SAVE\nLOAD _ LOAD\n";

fn game(first_room: &str, more: &str) -> String {
    format!("{HEAD}/LTX\n/0\n{first_room}\n/1\nThe far bank.\n/CON\n/0 N 1\n{RULES}{more}")
}

fn compile(sandbox: &Sandbox, name: &str, source: &str, options: &[&str]) -> String {
    let input = format!("{name}.sce");
    sandbox.write(&input, source).run(["convert", &input].iter().chain(options)).exits(0);
    format!("{name}.z5")
}

fn play(source: &str, options: &[&str], typed: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.dfrotz(&compile(&sandbox, "game", source, options), typed)
}

#[test]
fn the_length_and_the_checksum_are_right() {
    let sandbox = Sandbox::new();
    sandbox.run(["convert", &project("corpus/skerry-light.sce"), "-o", "game.z5"]).exits(0);
    let story = sandbox.read("game.z5");
    let word = |at: usize| usize::from(u16::from_be_bytes([story[at], story[at + 1]]));
    assert_eq!((story[0], 4 * word(0x1A)), (5, story.len()));
    assert_eq!(
        word(0x1C),
        story[0x40..].iter().map(|&byte| usize::from(byte)).sum::<usize>() % 0x10000
    );
}

#[test]
fn the_header_points_at_real_tables_in_the_right_order() {
    let sandbox = Sandbox::new();
    let story = sandbox.read(&compile(&sandbox, "game", &game("A ford.", ""), &[]));
    let word = |at: usize| usize::from(u16::from_be_bytes([story[at], story[at + 1]]));
    let (high_memory, first_instruction, dictionary) = (word(0x04), word(0x06), word(0x08));
    let entry_len_at = dictionary + 1 + usize::from(story[dictionary]);
    let dictionary_end =
        entry_len_at + 3 + usize::from(story[entry_len_at]) * word(entry_len_at + 1);
    assert!([word(0x0E), dictionary, dictionary_end, high_memory, first_instruction].is_sorted());
    // Each abbreviation is a string of nothing but padding.
    let strings: Vec<usize> = (0..96).map(|n| word(2 * word(word(0x18) + 2 * n))).collect();
    assert_eq!(strings, [0x94A5; 96]);
}

#[test]
fn a_game_too_large_for_version_5_is_refused() {
    let message = "▚a".repeat(200);
    let messages: String = (0..200).map(|number| format!("/{number}\n{message}\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("big.sce", game("Here.", &format!("/MTX\n{messages}")));
    sandbox.run(["convert", "big.sce"]).exits(1).says("256K");
}

#[test]
#[ignore = "needs dfrotz"]
fn the_adventure_can_be_won_without_scripting() {
    let walkthrough = std::fs::read_to_string(project("corpus/skerry-light.commands")).unwrap();
    // A blank line answers a wait for a key, and is ignored where a command is wanted.
    let commands = walkthrough.lines().filter(|line| !line.starts_with('#'));
    let typed: String = commands.map(|line| format!("\n{line}\n")).collect();
    let source = std::fs::read_to_string(project("corpus/skerry-light.sce")).unwrap();
    play(&source, &[], &typed).prints("#help").prints("Your score is 100%").prints("Goodbye.");
}

#[test]
#[ignore = "needs dfrotz"]
fn one_part_loads_what_another_saved() {
    let sandbox = Sandbox::new();
    let first = compile(&sandbox, "first", &game("Part one.", ""), &[]);
    let second =
        compile(&sandbox, "second", &game("Part two.", "").replace("far bank", "sequel"), &[]);
    sandbox.dfrotz(&first, "get coin\nn\nsave\n\n");
    let block = sandbox.read("position.aux");
    assert_eq!(
        (block.len(), &block[..3], block[3 + 35], block[3 + 37]),
        (260, &[2, 1, 255][..], 1, 254)
    );
    assert_eq!(block[2..].iter().fold(0, |sum, byte| sum ^ byte), 0);
    sandbox.dfrotz(&second, "load\n\n#state\n").prints("The sequel.").prints("objects 254]");

    // With no file to offer, LOAD falls back on the position that was built in.
    let third =
        compile(&sandbox, "third", &game("Part three.", ""), &["--position", "position.aux"]);
    sandbox.dfrotz(&third, "load\nnowhere.aux\n").prints("The far bank.");
}

#[test]
#[ignore = "needs dfrotz"]
fn a_bad_position_is_refused_and_the_game_goes_on() {
    let sandbox = Sandbox::new();
    let story = compile(&sandbox, "game", &game("A ford.", ""), &[]);
    sandbox.dfrotz(&story, "n\n#save\n\n").prints("[Saved.]");
    let good = sandbox.read("position.aux");
    let changed = |offset: usize, value: u8, keeps_check: bool| {
        let mut block = good.clone();
        block[259] ^= if keeps_check { block[offset] ^ value } else { 0 };
        block[offset] = value;
        block
    };
    for (block, cause) in [
        (changed(20, 9, false), "damaged"),
        (good[..100].to_vec(), "damaged"),
        (changed(2, 7, true), "another game or part"),
        (changed(3 + 35, 90, true), "a room that this one lacks"),
    ] {
        sandbox
            .write("position.aux", block)
            .dfrotz(&story, "load\n\n#state\n")
            .prints(cause)
            .prints("[state room 0");
    }
    sandbox
        .dfrotz(&story, "load\nnowhere.aux\n#state\n")
        .prints("no saved position")
        .prints("[state room 0");
}

#[test]
#[ignore = "needs dfrotz"]
fn hash_commands_take_no_turn() {
    let source = game("A ford.", "");
    let states = |typed: &str| -> Vec<String> {
        let output = play(&source, &[], typed).stdout;
        output
            .split("[state")
            .skip(1)
            .map(|state| state.lines().next().unwrap().to_owned())
            .collect()
    };
    for detour in [
        "#help\n#nonsense\n#roll 101",
        "get coin\nn\n#undo\n#UNDO",
        "#save\n\nn\n#restore\n",
        "n\n#restart",
    ] {
        let states = states(&format!("#state\n{detour}\n#state\n"));
        assert_eq!((states.len(), &states[0]), (2, &states[1]), "{detour}");
    }
    play(&source, &[], "#undo\n#quit\nn\n").prints("no move to undo").omits("far bank");

    let sandbox = Sandbox::new();
    sandbox
        .dfrotz(&compile(&sandbox, "game", &source, &[]), "#transcript\nlog.scr\nn\n#transcript\n");
    assert!(sandbox.text("log.scr").contains("The far bank."));
}

#[test]
#[ignore = "needs dfrotz"]
fn an_endless_process_table_ends_in_a_way_out() {
    for steps in ["DESC", "PLUS 11 1 DESC", "CHANCE 100 DESC"] {
        let source = game("A ford.", &format!("/PRO 2\n_ _ AT 1 {steps}\n"));
        play(&source, &[], "n\n#undo\n#state\n").prints("endless loop").prints("[state room 0");
    }
    let finite = game("A ford.", "/PRO 2\n_ _ AT 1 LT 11 255 PLUS 11 1 DESC\n");
    play(&finite, &[], "n\n").omits("endless loop");
}

#[test]
#[ignore = "needs dfrotz"]
fn text_is_reflowed_unless_the_original_layout_is_asked_for() {
    let text = "          THE FORD\nThis line stops at the very edgeof the screen, and this one is  padded.\n\n▛▀▜  ▛▀▜\n{udg A}as";
    let source = game(text, "");
    play(&source, &["--glyph", "144=č"], "")
        .prints("          THE FORD\nThis line stops at the very edge of the screen, and this one is padded.\n\n")
        .prints("▛▀▜  ▛▀▜\nčas");
    play(&source, &["--layout", "original"], "")
        .prints("This line stops at the very edge\nof the screen, and this one is\npadded.");
}

#[test]
#[ignore = "needs dfrotz"]
fn unread_text_is_not_erased() {
    let source = game("A ford.", "SAY _ MESSAGE 0 DESC\n/MTX\n/0\nAn echo.\n");
    play(&source, &["--layout", "original"], "say\n\n").prints("An echo.\n[Press a key.]");
    play(&source, &[], "say\n").prints("An echo.\n\nA ford.");
}

#[test]
#[ignore = "needs dfrotz"]
fn operands_out_of_range_give_a_message() {
    let source = game("A ford.", "SAY COIN INK 10\nSAY _ MESSAGE 200 GOTO 99 DESC\n");
    play(&source, &[], "say\nsay coin\n#state\n")
        .prints("no message 200.]")
        .prints("no room 99.]")
        .prints("out of range")
        .prints("[state room 0");
}
