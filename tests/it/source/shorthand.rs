//! What a source may leave out: numbers for words and flags, and entries for messages.

use super::{canonical, changed};
use crate::machines::to_source;
use crate::support::Sandbox;

const ROOMS: &str = "/LTX\n/hall\nA hall.\n/yard\nA yard.\n";

/// The lines of a section of the written source, with single spaces and no comments.
fn section(source: &str, heading: &str) -> Vec<String> {
    let written = canonical(format!("{ROOMS}{source}"));
    let lines = written.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
    let words =
        |line: &str| Vec::from_iter(line.split(';').next().unwrap().split_whitespace()).join(" ");
    lines.take_while(|line| !line.is_empty()).map(words).collect()
}

#[test]
fn words_are_numbered_by_their_use_around_the_numbers_that_are_given() {
    let source = "/VOC\nGREET HELLO\nOUT\nNORTH N\nWAVE 13\nHAT\nCOAT\nBOOT\nLAMP\nSOUTH 1\n\
        /CON\n/hall OUT yard\n/OTX\n/lamp\nL\n/hat\nH\n/coat\nC\n/boot\nB\n\
        /OBJ\n/lamp hall LAMP\n/hat WORN HAT\n/coat hall COAT wearable\n/boot hall BOOT\n\
        /PRO 0\n#15 _ WORN boot DONE\n";
    let expected =
        "GREE 16,HELL 16,OUT 3,NORT 2,N 2,WAVE 13,HAT 200,COAT 201,BOOT 202,LAMP 14,SOUT 1";
    assert_eq!(section(source, "/VOC").join(","), expected);
}

#[test]
fn flags_are_numbered_around_those_that_are_named_or_used() {
    let source =
        "/FLG\n/waved\n/11 lit\n/score\n/fed\n/PRO 0\n_ _ ZERO 13 SET waved SET fed PLUS score 1";
    assert_eq!(section(source, "/PRO 0"), ["_ _ ZERO 13", "SET 12", "SET 14", "PLUS 30 1"]);
    let bbc = "/CTL\ndialect bbc\n/FLG\n/waved\n/PRO 0\n_ _ SET waved";
    assert_eq!(section(bbc, "/PRO 0"), ["_ _ SET 3"]);
}

#[test]
fn running_out_of_numbers_is_one_error() {
    let many = |count: u8, line: fn(u8) -> String| (0..count).map(line).collect::<String>();
    let flag: fn(u8) -> String = |n| format!("/f{n}\n");
    for (heading, line, most, error) in [
        ("/FLG", flag, 19, "no flag is left for `f19`"),
        ("/VOC", |n| format!("W{n}\n"), 242, "no number left for this word"),
        ("/PRO 0\n_ _ MESSAGE \"-\"", |n| format!("_ _ MESSAGE \"{n}\"\n"), 254, "at most 255"),
    ] {
        let read = |count| {
            to_source("a.sce", format!("{ROOMS}{heading}\n{}", many(count, line)).as_bytes())
        };
        read(most).exits(0);
        assert_eq!(read(most + 1).exits(1).says(error).stderr.matches("error[").count(), 1);
    }
}

#[test]
fn a_rule_makes_its_own_messages_after_those_of_the_table() {
    let source = "/CTL\nwrap on\n/MTX\n/0\nFirst.\n/PRO 0\n\
        _ _ MESSAGE \"Say \"\"ah\"\"; {ink red}now.\"  MESSAGE 0 ; a comment\n\
        \tMESSAGE \"A text that is too long for a row\"\n\t\t\"goes on.\"  MESSAGE \"\"\n\
        \tMESSAGE \"Say \"\"ah\"\"; {ink red}now.\"\n";
    assert_eq!(
        section(source, "/PRO 0"),
        ["_ _ MESSAGE 1", "MESSAGE 0", "MESSAGE 2", "MESSAGE 3", "MESSAGE 1"]
    );
    let messages = "/0\nFirst.\n/1\nSay \"ah\"; {ink red}now.\n/2\nA text that is too long for a\nrow goes on.\n/3\n";
    assert!(canonical(format!("{ROOMS}{source}")).contains(messages));
}

#[test]
fn a_slip_in_the_short_forms_is_one_error_that_says_what_to_write() {
    for (old, new, advice) in [
        ("MESSAGE creak", "MESSAGE \"It opens.", "no closing"),
        ("MESSAGE creak", "MESSAGE \"Say \\\"ah\\\".\"", "write `\"\"` for a quote"),
        ("MESSAGE creak", "MESSAGE “It opens, at last.”", "straight double quotes"),
        ("MESSAGE creak", "MESSAGE Olé! It opens.", "straight double quotes"),
        ("AT yard", "AT \"A yard.\"", "give it an entry in /LTX"),
        ("LAMP\t20", "20 LAMP", "a number ends its line"),
        ("LAMP\t20", "LAMP 2O", "a number ends its line"),
        ("shed\tLAMP", "shed LAMP wearable", "numbered from 200 up"),
        ("OPEN _", "/open OPEN\nOPEN _", "the rule starts on the next line"),
        ("MESSAGE creak", "DONE\n/last", "no rule follows this name"),
        ("/PRO 0", "/PRO 1", "not one of the Quill's two tables"),
    ] {
        let run = changed(old, new).exits(1).says(advice);
        assert_eq!(run.stderr.matches("error[").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn an_empty_table_between_the_two_changes_nothing() {
    let run = changed("/PRO 0", "/PRO\t1\t;Not used\n\n; Nothing.\n/PRO 0").exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert_eq!(run.says("without this one's names").stdout, canonical(super::SHED));
}

#[test]
fn a_word_without_a_number_is_refused_as_a_direction_only_if_it_is_one() {
    let source = format!("{ROOMS}/VOC\nUP\nGREET\n");
    Sandbox::new()
        .write("a.sce", source)
        .write("a.commands", "up\n#expect no way through\ngreet\n#expect cannot be done\n")
        .run(["convert", "a.sce", "--to", "transcript"])
        .exits(0);
}
