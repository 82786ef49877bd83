//! Games that are tiny, huge, broken or full of the marks that mean something to Inform.

use super::{compile, inform, plays_as_the_story};
use crate::support::Sandbox;

const SCRIPTED: &[&str] = &["--scripted", "50"];

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn a_game_of_one_empty_room_compiles_for_every_interpreter() {
    for dialect in "a c illustrator patch press late cpc c64 bbc oric ql".split(' ') {
        for messages in ["on", "off"] {
            let source =
                format!("/CTL\ndialect {dialect}\ndefault-messages {messages}\n/LTX\n/0\n{{}}\n");
            plays_as_the_story(&source, SCRIPTED, "look\n#state\n").prints("[state room 0");
        }
    }
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn text_stays_text() {
    let text = "\"];@1 @@64 @{{41} ~\\ {{{{title}} <script> ]]> ! '{newline}  @:a{newline}^2 £";
    let source = format!(
        "/CTL\ndialect ql\n/VOC\nSAY 100\n/LTX\n/0\n{text} äÑ¿«»ç\n/OTX\n/0\n{text}\n/OBJ\n/0 0\n\
         /MTX\n/0\n{text}\n/1\n{text}\n/2\n{text}\n/PRO 0\nSAY _ MESSAGE 0 MESSAGE 1 MESSAGE 1\n"
    );
    for layout in ["reflow", "original"] {
        plays_as_the_story(&source, &["--scripted", "50", "--layout", layout], "say\n")
            .prints("\"];@1 @@64 @{41} ~\\ {{title}}")
            .prints("^2 £");
    }
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn every_accented_letter_is_printed_as_itself() {
    let letters = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿č";
    let rules: Vec<String> = letters
        .chars()
        .zip(33..)
        .map(|(letter, code)| format!("--glyph={code}={letter}"))
        .collect();
    let text = repeated(rules.len(), |index| format!("{{code {}}}", 33 + index));
    let options: Vec<&str> = rules.iter().map(String::as_str).chain(SCRIPTED.to_vec()).collect();
    plays_as_the_story(&format!("/LTX\n/0\n{text}\n"), &options, "").prints("äöüÄÖÜß");
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn every_key_can_be_part_of_a_word() {
    let keys: Vec<u8> =
        (b'!'..=b'~').filter(|key| !key.is_ascii_lowercase() && !b"#>@`~".contains(key)).collect();
    let words = repeated(keys.len(), |n| {
        format!("\"{{code {0}}}\" \"A{{code {0}}}{{code {0}}}\" {1}\n", keys[n], 20 + n)
    });
    let rules = repeated(keys.len(), |n| format!("#{} _ LET 3 {n} PRINT 3 OK\n", 20 + n));
    let typed = repeated(keys.len(), |n| format!(" {0}\na{0}{0}\n", char::from(keys[n])));
    let sandbox = Sandbox::new();
    let source = format!("/CTL\ndialect bbc\n/VOC\n{words}/LTX\n/0\nA hall.\n/PRO 0\n{rules}");
    inform(sandbox.write("game.sce", source), SCRIPTED);
    compile(&sandbox, "game.inf");
    // dfrotz reads a backslash as the start of an escape.
    let said = sandbox.dfrotz("inform.z5", &typed.replace('\\', "\\\\")).stdout;
    let numbers = said.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
    assert_eq!(
        numbers.collect::<Vec<usize>>(),
        Vec::from_iter((0..keys.len()).flat_map(|n| [n, n]))
    );
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn texts_may_spell_any_name_that_inform_or_the_templates_have() {
    let sandbox = Sandbox::new();
    let plain = inform(sandbox.write("game.sce", super::SHED), &[]);
    let code = plain.lines().flat_map(|line| line.split(['!', '"']).take(1));
    let mut names: Vec<String> = (code
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')))
    .chain("box table string object class self name verb metaclass indefart main sp".split(' '))
    .filter(|name| name.starts_with(char::is_alphabetic))
    .map(|name| name.to_lowercase().replace('_', " "))
    .collect();
    names.sort();
    names.dedup();
    for names in names.chunks(200) {
        let things = repeated(names.len(), |n| format!("/{}\n{}\n", n + 1, names[n]));
        let tests = repeated(names.len(), |n| format!("GET _ PRESENT {} GET {0}\n", n + 1));
        let source =
            super::SHED.replace("/0\na storm lamp\n", &format!("/0\nbit\n{things}")) + &tests;
        plays_as_the_story(
            &format!("/CTL\ndialect patch\n{source}"),
            SCRIPTED,
            "open door\nn\nget lamp\n",
        );
    }
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn the_largest_tables_rules_and_texts_compile() {
    let words = repeated(254, |n| format!("W{n} {}\n", n + 1));
    let rooms = repeated(252, |n| format!("/{n}\nA maze of number {n}.\n"));
    let exits = repeated(40, |n| format!(" W{n} {} W{n} 0\n", n + 1));
    let things = repeated(210, |n| format!("/{n}\nA coin.\n"));
    let verbs = repeated(200, |n| format!("W{} _ PRESENT {n} GET {n} OK\n", n + 50));
    let long_rule = format!(
        "W41 _ {} {} MESSAGE 0\n",
        "ABSENT 1 ".repeat(700),
        "PLUS 11 1 SWAP 1 2 ".repeat(600)
    );
    let source = format!(
        "/VOC\n{words}/LTX\n{rooms}/CON\n/0\n{exits}/OTX\n{things}/MTX\n/0\n{}end\n/PRO 0\n{long_rule}{verbs}",
        "on and ".repeat(1500)
    );
    plays_as_the_story(&source, SCRIPTED, "w41\n#state\nw39\n").prints("A maze of number 40.");
}

#[test]
#[ignore = "needs dfrotz and inform6"]
fn missing_things_dead_rules_bad_codes_and_endless_loops_act_as_in_a_story() {
    let source = "/VOC\nN 1\nA 100\nB 101\nC 102\nD 103\nE 104\n/LTX\n/0\nA hall.\n/CON\n/0 N 9\n\
        /OTX\n/0\na hat\n/OBJ\n/0 77\n/MTX\n/0\nSo {ink red}far{ink 12} only.\n/1\nDead.\n/PRO 0\n\
        A _ CREATE 40 GET 40 MESSAGE 99 PLACE 0 88 DONE\nA _ MESSAGE 1 SET 20 SWAP 0 41\n\
        B _ MESSAGE 0\nC _ NOTAT 66 ATLT 67 GOTO 66 DESC\nD _ SET 12\nE _ INK 12\n\
        /PRO 2\n_ _ NOTZERO 12 DESC\n";
    plays_as_the_story(source, SCRIPTED, "a\n#state\nn\nb\nc\n#state\ne\nd\n#undo\n")
        .prints("[The game has no message 99.]")
        .prints("[The game has no room 66.]")
        .prints("out of range")
        .prints("endless loop");
}
