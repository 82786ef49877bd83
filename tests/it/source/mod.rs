//! Sources: the forms in which people save them, and what is said about their mistakes.

mod accents;
mod paragraphs;
mod shorthand;
mod starting;

use crate::machines::{run_on, to_source};
use crate::support::{Run, Sandbox, project};

const SHED: &str = "\
/CTL
dialect c
/VOC
NORTH N\t1
LAMP\t20
OPEN\t101
/FLG
/11 door-open
/MTX
/creak
A {ink yellow}creak{ink white}, for £5.
/OTX
/lamp
a lamp
/LTX
/yard
A yard.
/shed
A shed.
/CON
/yard\tNORTH shed
/OBJ
/lamp\tshed\tLAMP
/PRO 0
OPEN _\tAT yard
\tSET door-open
\tMESSAGE creak
";

fn canonical(bytes: impl AsRef<[u8]>) -> String {
    let run = to_source("shed.sce", bytes.as_ref()).exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    run.stdout
}

fn changed(old: &str, new: &str) -> Run {
    assert!(SHED.contains(old), "{old}");
    to_source("shed.sce", SHED.replacen(old, new, 1).as_bytes())
}

#[test]
fn every_way_of_saving_a_source_gives_the_same_game() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{FEFF}{SHED}").encode_utf16().flat_map(to_bytes).collect()
    };
    let keywords = ["/CTL", "/VOC", "/MTX", "/LTX", "/PRO", "NORTH", "OPEN", "AT ", "MESSAGE"];
    let in_lower_case = |source: String, word: &&str| source.replace(word, &word.to_lowercase());
    let forms: [Vec<u8>; 11] = [
        SHED.replace('\n', "\r\n").into(),
        SHED.replace('\n', "\r").into(),
        format!("\u{FEFF}{SHED}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(SHED).0.into(),
        SHED.replace('\t', "    ").into(),
        keywords.iter().fold(SHED.to_owned(), in_lower_case).into(),
        SHED.trim_end().into(),
        SHED.replace('\n', " \n").into(),
        format!("\n; A comment.\n{}\n\n\x1A", SHED.replace("\n/", "\n\n/")).into(),
    ];
    let clean = canonical(SHED);
    for (number, form) in forms.iter().enumerate() {
        assert_eq!(canonical(form), clean, "form {number}");
    }
}

#[test]
fn accents_that_are_stored_apart_from_their_letters_are_joined() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sce", "/CTL\ndialect ql\n/LTX\n/0\nA cafe\u{301} in Coruña.\n");
    sandbox.write("a.commands", "#expect A café in Corun\u{303}a.\n");
    sandbox.run(["convert", "a.sce", "--to", "transcript"]).exits(0);
}

#[test]
fn a_stray_control_code_in_a_source_or_a_script_is_named() {
    changed("a lamp", "a lamp\0").exits(1).says("line 14 has a NUL character");
    for (script, cause) in [
        ("n\nopen\0\nn\n", "line 2 has a NUL character"),
        ("n\n\x1B[32m#expect A shed.\n", "the control code U+001B"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("shed.sce", SHED).write("shed.commands", script);
        let run = sandbox.run(["convert", "shed.sce", "--to", "transcript"]).exits(1).says(cause);
        assert!(!run.stderr.contains("no .commands file"), "{}", run.stderr);
    }
}

#[test]
fn names_stand_for_numbers_and_references_are_explained() {
    let written = canonical(SHED);
    let line = written.lines().find(|line| line.contains("AT 0")).expect(&written);
    assert!(line.contains("; \"A yard.\""), "{line}");
    assert!(written.contains("SET 11") && written.contains("MESSAGE 0"), "{written}");
    assert_eq!(canonical(&written), written);
}

#[test]
fn system_messages_that_are_left_out_have_defaults() {
    let sandbox = Sandbox::new();
    sandbox
        .write("shed.sce", format!("{SHED}/STX\n/8\nNot likely.\n"))
        .run_typing(["play", "shed.sce", "--scripted", "1"], "lamp\nxyzzy\n")
        .exits(0)
        .prints("Not likely.")
        .prints("Those words mean nothing here.");
}

#[test]
fn a_mistake_is_shown_at_its_line_and_column() {
    for (old, new, code, place, advice) in [
        ("AT yard", "AT yrad", "unknown-name", "25:11", "did you mean `yard`?"),
        ("SET door-open", "SET door-opne", "unknown-name", "26:6", "`door-open`?"),
        ("MESSAGE", "MESAGE", "unknown-", "27:2", "did you mean `MESSAGE`?"),
        ("OPEN _", "OPNE _", "unknown-word", "25:1", "did you mean `OPEN`?"),
        ("/OBJ", "/OJB", "unknown-section", "22:2", "did you mean `/OBJ`?"),
        ("dialect c", "dialect pacth", "unknown-keyword", "2:9", "did you mean `patch`?"),
        ("LAMP\t20", "LAMP\t256", "bad-number", "5:6", "from 0 to 255"),
        ("MESSAGE creak", "MESSAGE", "missing-operand", "27:", "message"),
        ("MESSAGE creak", "SID 1 2", "not-in-dialect", "27:2", "c64"),
        ("{ink yellow}", "{ink yelow}", "unknown-keyword", "11:8", "`yellow`?"),
        ("{ink white}", "{ink white", "bad-escape", "11:20", "has no `}`"),
        ("a lamp", "a ЖЖ lamp", "bad-character", "14:3", "cannot show `Ж` (U+0416)"),
        ("a lamp", "Tom’s lamp", "bad-character", "14:4", "did you mean `'`?"),
        ("/shed\n", "/0 shed\n", "defined-twice", "18:1", "given again here"),
        ("/shed\n", "/5 shed\n", "missing-entry", "18:1", "expected /1"),
    ] {
        changed(old, new)
            .exits(1)
            .says(&format!("error[{code}"))
            .says(&format!("shed.sce:{place}"))
            .says(advice);
    }
}

#[test]
fn a_habit_from_elsewhere_is_one_error_that_says_what_to_write() {
    for (old, new, advice) in [
        ("/VOC\n", "/VOC\n// Words.\n", "write `;`"),
        ("/OTX\n", "/OTX\n// Things.\n", "write `;`"),
        ("\tSET", "\t// Open it.\n\tSET", "write `;`"),
        ("OPEN _", "  OPEN _", "start them in the first column"),
        ("MESSAGE creak", "DONE\n  NORTH OPEN  DONE", "start them in the first column"),
        ("MESSAGE creak", "GOTO DESC", "GOTO takes one operand"),
        ("MESSAGE creak", "GOTO carred", "/LTX has no such name"),
        ("\tshed\t", "\tcarred\t", "did you mean `CARRIED`?"),
        ("{ink yellow}", "{yellow}", "did you mean `{ink yellow}`?"),
        ("A shed.", "<<<<<<< HEAD\nA shed.\n=======\nA hut.\n>>>>>>> hut", "merge"),
    ] {
        let run = changed(old, new).exits(1).says(advice);
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_valid_line_that_is_probably_a_slip_is_a_warning_until_it_is_written_plainly() {
    for (old, new, taken_as) in [
        ("a lamp", "a lamp ; the light", "part of the text"),
        ("a lamp", "a lamp\n\x20 ; the light", "part of the text"),
        ("a lamp", "a lamp\n\x20 /1 key\na key", "part of the text"),
        ("LAMP\t20", "KEY 21 LAMP 20", "a word that the player types"),
        ("/PRO 0", "/VOC\nSAVE 102\n/PRO 0\nSAVE SAVE", "the second word of response 0"),
        ("/PRO 0", "/VOC\nQUIT Q 102\n/PRO 0\nQ QUIT END", "the second word of response 0"),
        ("/11 door-open", "/11 door-open\n/11 lit", "a second name for flag 11"),
    ] {
        let run = changed(old, new).exits(0).says("warning[ambiguous-line]").says(taken_as);
        assert_eq!(canonical(&run.stdout), run.stdout);
    }
    canonical(SHED.replace("a lamp", "a lamp; lit ;\n  / \\{}").replace("N\t1", "N 8 1"));
}

#[test]
fn a_room_whose_number_means_another_place_holds_no_object() {
    let rooms: String = (2..=253).map(|number| format!("/r{number}\nA room.\n")).collect();
    let starting_in = |room: &str| {
        let source = SHED.replace("\tshed\t", room) + "/LTX\n" + &rooms;
        to_source("shed.sce", source.as_bytes())
    };
    starting_in(" r251 ").exits(0);
    starting_in(" r253 ").exits(1).says("no object can be put in room 253");
}

#[test]
fn one_run_reports_every_mistake_once() {
    let source =
        SHED.replace("a lamp", "a ☃").replace("AT yard", "AT yd").replace("\t20", "\t2000");
    let run = to_source("shed.sce", source.as_bytes()).exits(1);
    assert_eq!(run.stderr.matches("error[").count(), 3, "{}", run.stderr);
    assert_eq!(run.stdout, "");
}

#[test]
fn words_that_the_parser_cannot_tell_apart_are_a_warning() {
    changed("LAMP\t20", "LAMP\t20\nLAMPPOST\t21").exits(0).says("warning[word-cut-short]");
}

#[test]
fn a_paw_source_is_named_as_one() {
    to_source("game.sce", b"/CTL\n_\n/VOC\nNORTH 2 noun\n/LTX\n/0\nA hall.\n")
        .exits(1)
        .says("PAW or DAAD");
}

#[test]
fn paragraphs_are_broken_between_words_at_the_machines_width() {
    let text = "The quick brown fox jumps over\nthe lazy dog, and then over the moon.";
    for (dialect, rows) in [
        ("c", "The quick brown fox jumps over\nthe lazy dog, and then over the\nmoon."),
        ("cpc", "The quick brown fox jumps over the lazy\ndog, and then over the moon."),
    ] {
        let source = format!("/CTL\ndialect {dialect}\nwrap on\n/LTX\n/0\n{text}\n");
        run_on("play", "a.sce", source.as_bytes(), &["--scripted", "1", "--layout", "original"])
            .exits(0)
            .prints(rows);
    }
}

#[test]
fn the_manuals_example_is_a_game() {
    let manual = std::fs::read_to_string(project("docs/source.md")).unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("sce")).unwrap();
    Sandbox::new()
        .write("shed.sce", example)
        .run_typing(["play", "shed.sce", "--scripted", "1"], "open\nn\nget lamp\ninventory\n")
        .exits(0)
        .prints("You have with you:\na storm lamp");
}

#[test]
fn no_cut_or_lost_line_stops_a_run() {
    let source = std::fs::read_to_string(project("corpus/interpreters/patch.sce")).unwrap();
    let (sandbox, lines) = (Sandbox::new(), source.lines().collect::<Vec<_>>());
    for (number, line) in lines.iter().enumerate() {
        let half: String = line.chars().take(line.len() / 2).collect();
        let harmed = [&lines[..number], &[half.as_str()], &lines[number + 1..]].concat();
        sandbox.write(format!("in/{number}.sce"), harmed.join("\n"));
    }
    let run = sandbox.run(["info", "in", "--format", "json"]);
    assert_eq!(run.stdout.lines().count(), lines.len());
    assert!(!run.stdout.contains("panic") && !run.stderr.contains("panic"), "{}", run.stderr);
}
