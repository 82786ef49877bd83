//! Each lint on games that trip it, and on games that nearly do.

use super::{Example, Levels, Lint, Target, check, rules};
use crate::analysis::testing;

/// Two joined rooms, a lamp and a hat in the first, and a message. Cases add to it.
const GAME: &str = "\
/VOC
UP 1
DOWN 2
GET 20
OPEN 21
WEAR 22
LAMP 30
DOOR 31
HAT 200
/LTX
/hall
A hall.
/attic
An attic.
/CON
/hall UP attic
/attic DOWN hall
/OTX
/lamp
a lamp
/hat
a hat
/OBJ
/lamp hall LAMP
/hat hall HAT
/MTX
/hello
Hello.
";

/// The entity of each of a rule's findings.
#[track_caller]
fn found(rule: &str, source: &str) -> Vec<String> {
    let item = testing::item(source);
    assert_eq!(item.error_count(), 0, "{:#?}\n{source}", item.diagnostics);
    let (game, provenance) = (item.game().unwrap(), &item.provenance);
    let target =
        Target { game, provenance, diagnostics: &item.diagnostics, position: None, goal: None };
    let findings = check(target, &Levels::default()).into_iter();
    (findings.filter(|finding| finding.code == rule))
        .map(|finding| finding.entity.map_or("game".into(), |entity| entity.to_string()))
        .collect()
}

/// Each case is what to add to the game, the entity that is then blamed, and a change to the
/// addition that clears it. `|` stands for a new line.
#[track_caller]
fn cases(rule: &str, cases: &[(&str, &str, (&str, &str))]) {
    let found = |addition: &str| found(rule, &format!("{GAME}{}\n", addition.replace('|', "\n")));
    for (addition, entity, (old, new)) in cases {
        assert_eq!(found(addition), [*entity], "{addition}");
        let near_miss = addition.replacen(old, new, 1);
        assert_eq!(found(&near_miss), [""; 0], "{near_miss}");
    }
}

#[test]
fn each_example_trips_its_rule_until_its_remedy_is_applied() {
    let mut told = Vec::new();
    for Lint { name, example, .. } in rules::ALL {
        if let Example::Source { game, replace, with } = example {
            assert_eq!(found(name, game).len(), 1, "{name}");
            assert_eq!(found(name, &game.replacen(replace, with, 1)), [""; 0], "{name}");
        } else {
            told.push(*name);
        }
    }
    assert_eq!((rules::ALL.len(), told), (31, vec!["needs-position", "too-complex"]));
}

#[test]
#[rustfmt::skip]
fn references_and_words() {
    cases("missing-reference", &[
        ("/PRO 0|OPEN _ GOTO 2 DESC", "response 0", ("GOTO 2", "GOTO 1")),
        ("/PRO 0|OPEN _ AT 9 OK", "response 0", ("AT 9", "ATLT 9")),
        ("/PRO 2|_ _ PRESENT 2 DONE", "process 0", ("PRESENT 2", "PRESENT 1")),
        ("/PRO 0|OPEN _ SET 200", "response 0", ("200", "20")),
        ("/PRO 0|OPEN #77 OK", "response 0", ("#77", "#31")),
        ("/LTX|/shed|A shed.|/CON|/shed UP 3", "room 2", ("UP 3", "UP 0")),
        ("/OTX|/key|a key|/OBJ|/key 7", "object 2", ("/key 7", "/key CARRIED")),
    ]);
    cases("duplicate-word", &[
        ("/VOC|DOOR 40", "word 8", ("DOOR", "DOOM")),
        ("/LTX|/shed|A shed.|/CON|/shed UP hall UP attic", "room 2", ("UP hall", "DOWN hall")),
    ]);
    cases("untypeable-word", &[
        ("/VOC|\"key\" 40", "word 8", ("key", "KEY")),
        ("/VOC|\"A B\" 40", "word 8", ("A B", "AB")),
        ("/VOC|KEY 255", "word 8", ("KEY", "_")),
    ]);
}

#[test]
#[rustfmt::skip]
fn rooms_objects_and_messages() {
    cases("unreachable-room", &[
        ("/LTX|/shed|A shed.|/PRO 0|OPEN _ GOTO hall DESC", "room 2", ("GOTO hall", "GOTO shed")),
        ("/LTX|/shed|A shed.|/PRO 0|OPEN _ NOTZERO 11 GOTO shed DESC", "room 2", ("NOTZERO", "ZERO")),
        ("/LTX|/shed|A shed.|/PRO 0|OPEN _ LET 11 2 DESC", "room 2", ("LET 11", "LET 35")),
        ("/LTX|/shed|A shed.", "room 2", ("A shed.", "{}")),
    ]);
    cases("no-way-out", &[
        ("/LTX|/pit|A pit.|/PRO 0|OPEN _ GOTO pit DESC|/PRO 2|_ _ AT pit DONE", "room 2", ("DONE", "END")),
        ("/LTX|/pit|A pit.|/PRO 0|OPEN _ GOTO pit DESC|GET _ QUIT END", "room 2", ("QUIT END", "GOTO hall DESC")),
    ]);
    cases("unseen-object", &[
        ("/OTX|/key|a key|/PRO 0|OPEN _ SWAP lamp hat OK", "object 2", ("lamp hat", "lamp key")),
        ("/OTX|/key|a key|/PRO 0|OPEN _ GET key OK", "object 2", ("GET", "CREATE")),
        ("/LTX|/shed|A shed.|/OTX|/key|a key|/OBJ|/key shed", "object 2", ("/key shed", "/key attic")),
    ]);
    cases("unused-message", &[("/PRO 2|_ _ PAUSE 0", "message 0", ("PAUSE", "MESSAGE"))]);
}

#[test]
#[rustfmt::skip]
fn dead_entries_and_actions() {
    cases("dead-entry", &[
        ("/PRO 0|OPEN _ AT hall AT attic OK", "response 0", ("AT attic", "NOTAT attic")),
        ("/PRO 0|OPEN _ CARRIED lamp ABSENT lamp OK|GET _ AUTOG", "response 0", ("ABSENT", "PRESENT")),
        ("/PRO 0|OPEN _ GT 11 5 LT 11 6 OK|GET _ PLUS 11 1", "response 0", ("LT 11 6", "LT 11 7")),
        ("/PRO 0|OPEN _ EQ 11 4 OK|GET _ LET 11 5", "response 0", ("LET 11 5", "PLUS 11 2")),
        ("/PRO 0|OPEN _ EQ 5 4 OK|GET _ LET 5 3", "response 0", ("LET 5 3", "LET 5 9")),
        ("/PRO 0|OPEN _ WORN hat OK|GET _ AUTOG|WEAR _ AUTOD", "response 0", ("AUTOD", "AUTOW")),
        ("/PRO 0|OPEN _ CHANCE 0 OK", "response 0", ("CHANCE 0", "CHANCE 1")),
        ("/PRO 0|OPEN _ OK|OPEN DOOR OK", "response 1", ("OPEN _ OK", "OPEN _ CHANCE 50 OK")),
        ("/PRO 0|OPEN _ OK|OPEN DOOR OK", "response 1", ("OPEN _ OK", "OPEN _ MESSAGE hello")),
        ("/PRO 0|OPEN _ AT hall OK|OPEN _ AT attic OK|OPEN _ OK", "response 2", ("AT attic", "ZERO 2 CHANCE 9")),
        ("/PRO 0|UP _ AT hall OK", "response 0", ("hall", "attic")),
        ("/PRO 2|_ _ AT hall DONE|_ _ AT hall CLS", "process 1", ("DONE", "CLS")),
    ]);
    cases("dead-action", &[
        ("/PRO 0|OPEN _ OK SET 11", "response 0", ("OK SET 11", "SET 11 OK")),
        ("/PRO 0|OPEN _ DESC OK", "response 0", ("OK", "DONE")),
        ("/PRO 0|OPEN _ END SCORE", "response 0", ("END", "QUIT")),
        ("/PRO 0|OPEN _ CARRIED hat GET hat OK|GET _ AUTOG", "response 0", ("CARRIED", "PRESENT")),
    ]);
}

#[test]
#[rustfmt::skip]
fn flags() {
    cases("flag-never-set", &[
        ("/PRO 0|OPEN _ EQ 11 3 OK", "flag 11", ("EQ 11", "EQ 31")),
        ("/PRO 0|OPEN _ ZERO 11 CLEAR 11 OK", "flag 11", ("CLEAR", "SET")),
    ]);
    cases("flag-never-tested", &[("/PRO 0|OPEN _ PLUS 11 5 OK", "flag 11", ("11", "30"))]);
    cases("special-flag", &[
        ("/PRO 0|OPEN _ ZERO 5 SET 5 OK", "flag 5", ("SET 5", "LET 5 9")),
        ("/PRO 0|OPEN _ SET 30 OK", "flag 30", ("SET 30", "PLUS 30 5")),
        ("/PRO 0|OPEN _ SET 1 OK", "flag 1", ("SET 1", "LT 1 3")),
    ]);
}

#[test]
#[rustfmt::skip]
fn traps() {
    cases("wildcard-noun", &[("/PRO 0|_ DOOR OK", "response 0", ("/PRO 0", "/PRO 2"))]);
    cases("place-carried", &[("/PRO 0|OPEN _ PLACE hat CARRIED", "response 0", ("CARRIED", "attic"))]);
    cases("auto-without-word", &[
        ("/PRO 0|GET DOOR AUTOG", "response 0", ("DOOR", "LAMP")),
        ("/PRO 0|WEAR LAMP AUTOW", "response 0", ("LAMP", "HAT")),
    ]);
    cases("endless-description", &[
        ("/PRO 2|_ _ AT attic DESC", "process 0", ("DESC", "GOTO hall DESC")),
        ("/PRO 2|_ _ AT attic GOTO hall DESC|_ _ AT hall GOTO attic DESC", "process 0", ("AT hall", "AT hall CHANCE 50")),
        ("/PRO 2|_ _ AT attic GOTO hall DESC|_ _ AT hall GOTO attic DESC", "process 0", ("AT hall", "AT hall ZERO 11 SET 11")),
        ("/PRO 2|_ _ AT attic DESC", "process 0", ("DESC", "CHANCE 50 DESC")),
        ("/PRO 0|OPEN _ LET 5 3 LET 2 3|/PRO 2|_ _ NOTZERO 5 DESC", "process 0", ("NOTZERO 5", "NOTZERO 2")),
    ]);
    cases("goto-without-desc", &[
        ("/PRO 0|OPEN _ GOTO attic OK", "response 0", ("OK", "END")),
        ("/PRO 0|OPEN _ AT hall GOTO attic", "response 0", ("attic", "attic|OPEN _ AT attic DESC")),
    ]);
    cases("split-word", &[
        ("/MTX|/long|The wind is blowing from the northwest, and it is bringing snowflakes.", "message 1", ("The", "{wrap}The")),
    ]);
    cases("no-ending", &[("/PRO 2|_ _ NOTZERO 11 END", "game", ("NOTZERO", "ZERO"))]);
}

#[test]
#[rustfmt::skip]
fn entries_that_undo_earlier_ones() {
    cases("missing-done", &[
        ("/PRO 0|OPEN _ ZERO 11 SET 11|OPEN _ NOTZERO 11 CLEAR 11 OK", "response 0", ("SET 11|", "SET 11 DONE|")),
        ("/PRO 0|OPEN _ ZERO 11 SET 11|OPEN _ NOTZERO 11 CLEAR 11 OK", "response 0", ("|OPEN _ NOTZERO", "|GET _ NOTZERO")),
        ("/PRO 0|OPEN _ AT hall GOTO attic|OPEN _ AT attic GOTO hall DESC", "response 0", ("GOTO hall", "MESSAGE hello")),
        ("/PRO 0|OPEN _ PRESENT lamp SWAP lamp hat|OPEN _ PRESENT hat SWAP hat lamp OK", "response 0", ("hat|", "hat OK|")),
        ("/PRO 0|OPEN _ PRESENT lamp DESTROY lamp|OPEN _ ABSENT lamp CREATE lamp OK", "response 0", ("CREATE lamp", "CREATE hat")),
        ("/PRO 2|_ _ ZERO 11 SET 11|_ _ NOTZERO 11 CLEAR 11", "process 0", ("SET 11|", "SET 11|_ _ NOTZERO 11 CLS|")),
        ("/PRO 2|_ _ ZERO 11 LET 11 5|_ _ NOTZERO 11 CLEAR 11", "process 0", ("CLEAR 11", "MINUS 11 1")),
        ("/OTX|/key|a key|/PRO 0|GET _ GET key|GET _ AUTOG|OPEN _ CARRIED lamp SWAP lamp key|OPEN _ CARRIED key SWAP lamp key OK", "response 2", ("CARRIED key", "CARRIED lamp")),
        // With no message, the flag is only a signal to the second entry.
        ("/PRO 0|OPEN _ SET 11 MESSAGE hello|OPEN _ NOTZERO 11 CLEAR 11 OK", "response 0", ("MESSAGE hello", "")),
    ]);
}

#[test]
#[rustfmt::skip]
fn points_without_end() {
    cases("repeatable-score", &[
        ("/PRO 0|OPEN _ AT hall PLUS 30 5 OK", "response 0", ("OK", "END")),
        ("/PRO 0|OPEN _ PRESENT lamp PLUS 30 5 OK", "response 0", ("PLUS", "DESTROY lamp PLUS")),
        ("/PRO 0|OPEN _ PLUS 11 1 PLUS 30 5 OK", "response 0", ("PLUS 11", "LT 11 9 PLUS 11")),
        ("/PRO 0|GET _ NOTZERO 11 DONE|OPEN _ SET 11 PLUS 30 5 OK", "response 1", ("GET", "OPEN")),
        ("/PRO 0|OPEN _ ZERO 11 PLUS 30 5|GET _ SET 11 OK", "response 0", ("GET", "OPEN")),
        ("/PRO 0|GET LAMP GET lamp PLUS 30 5 OK|OPEN LAMP DROP lamp OK", "response 0", ("DROP lamp", "DROP lamp MINUS 30 5")),
        ("/PRO 0|OPEN _ ZERO 11 SET 11 PLUS 30 5 OK|GET _ CLEAR 11 OK", "response 0", ("CLEAR", "ZERO 12 SET 12 CLEAR")),
        ("/OTX|/key|a key|/PRO 0|OPEN _ PRESENT lamp SWAP lamp key PLUS 30 5 OK|GET _ PRESENT key SWAP lamp key OK", "response 0", ("key SWAP lamp key", "key GET key")),
        ("/LTX|/pit|A pit.|/PRO 0|OPEN _ AT hall GOTO attic PLUS 30 5 DESC", "response 0", ("GOTO attic", "GOTO pit")),
        ("/PRO 0|OPEN _ PRESENT lamp PLUS 30 5 OK|/PRO 2|_ _ AT hall LOAD", "response 0", ("PLUS", "DESTROY lamp PLUS")),
        ("/PRO 2|_ _ AT attic PLUS 30 5|_ _ AT attic CLS", "process 0", ("CLS", "END")),
        ("/PRO 2|_ _ CLS|_ _ PRESENT lamp PLUS 30 5", "process 1", ("CLS", "CLEAR 30")),
    ]);
}

#[test]
#[rustfmt::skip]
fn commands_and_words_that_are_missing() {
    cases("undroppable-object", &[
        ("/PRO 0|GET LAMP GET lamp OK|OPEN _ OK", "object 0", ("OPEN _", "OPEN _ AUTOD")),
        ("/PRO 0|GET _ AUTOG OK|OPEN LAMP DROP lamp OK", "object 1", ("DROP lamp", "DROPALL")),
        ("/VOC|DROP 23|/PRO 0|GET LAMP AUTOG OK|DROP HAT MESSAGE hello DONE", "object 0", ("DROP HAT", "DROP LAMP")),
        ("/PRO 0|GET LAMP GET lamp OK|OPEN _ AT hall AT attic DROP lamp", "object 0", ("AT hall ", "")),
    ]);
    cases("unused-word", &[
        ("/PRO 0|GET _ OK|OPEN _ OK|WEAR _ OK", "word 6", ("OPEN _", "OPEN DOOR")),
        ("/PRO 0|GET _ OK|OPEN _ EQ 34 30 OK|WEAR _ OK", "word 6", ("30", "31")),
        ("/PRO 0|GET _ OK|OPEN _ GT 34 31 OK|WEAR _ OK", "word 6", ("31", "30")),
        ("/VOC|LEFT EAST 13|/PRO 0|GET _ OK|OPEN DOOR OK|WEAR _ OK", "word 8", ("13", "12")),
    ]);
    let others = "/VOC|Q 40|S 41|L 42|R 43|/PRO 0|Q _ QUIT END|S _ SAVE|L _ LOAD";
    cases("missing-command", &[
        (&format!("{others}|R _ DESC"), "game", ("R _ DESC", "R _ DESC|GET _ INVEN")),
        (&format!("{others}|R _ DESC|R _ INVEN"), "game", ("R _ INVEN", "GET _ INVEN")),
        (&format!("{others}|GET _ INVEN|R _ GOTO attic DESC"), "game", ("GOTO attic", "")),
        (&format!("{others}|R _ DESC|GET _ OK"), "game", ("R 43", "R 43|I 20")),
    ]);
}

/// Each finding that has consequences, with how many.
fn causes(addition: &str) -> Vec<(String, usize)> {
    let item = testing::item(&format!("{GAME}{}\n", addition.replace('|', "\n")));
    let (game, provenance) = (item.game().unwrap(), &item.provenance);
    let target =
        Target { game, provenance, diagnostics: &item.diagnostics, position: None, goal: None };
    let all = super::check_with_causes(target, &Levels::default());
    let count = |index| all.iter().filter(|other| other.cause == Some(index)).count();
    let counted =
        all.iter().enumerate().map(|(index, one)| (one.diagnostic.message.clone(), count(index)));
    counted.filter(|(_, count)| *count > 0).collect()
}

#[test]
fn consequences_are_traced_to_their_first_cause() {
    let wing = "/LTX|/vault|A vault.|/porch|A porch.|/CON|/vault UP porch|/porch DOWN vault UP hall|\
        /OTX|/key|a key|/OBJ|/key vault|/PRO 0|OPEN _ PRESENT key SET 11|/PRO 2|_ _ NOTZERO 11 END";
    assert_eq!(causes(wing), [("room `porch` cannot be reached".into(), 5)]);

    let door = "/LTX|/vault|A vault.|/FLG|/11 open|/PRO 0|OPEN _ NOTZERO open GOTO vault DESC|GET _ QUIT END";
    assert_eq!(causes(door), [("flag `open` is tested but never set".into(), 2)]);

    let unrelated = "/LTX|/vault|A vault.|/PRO 0|OPEN _ AT vault AT hall OK|GET _ EQ 11 4 OK|\
        WEAR _ CHANCE 0 LET 11 5 END";
    assert_eq!(
        causes(unrelated),
        [("response 2 (WEAR _) never runs: `CHANCE 0` never holds".into(), 1)]
    );
}

#[test]
fn chance_is_judged_as_the_games_own_interpreter_rolls_it() {
    let found_on = |dialect: &str, rule: &str, entries: &str| {
        found(rule, &format!("/CTL\ndialect {dialect}\n/LTX\n/0\nA hall.\n/PRO 2\n{entries}\n"))
    };
    for (rule, entries, on_the_spectrum, on_the_c64) in [
        ("dead-entry", "_ _ CHANCE 1 DONE", 0, 1),
        ("dead-entry", "_ _ CHANCE 100 DONE\n_ _ DONE", 1, 0),
        ("endless-description", "_ _ CHANCE 100 DESC", 1, 0),
    ] {
        assert_eq!(found_on("c", rule, entries).len(), on_the_spectrum, "{entries}");
        assert_eq!(found_on("c64", rule, entries).len(), on_the_c64, "{entries}");
    }
}

#[test]
fn a_later_part_is_not_blamed_for_what_its_position_may_hold() {
    let waiting = "/PRO 0|OPEN _ NOTZERO 11 OK|/PRO 2|_ _ AT hall LOAD";
    cases("needs-position", &[(waiting, "game", ("LOAD", "QUIT LOAD"))]);
    cases("dead-entry", &[(&waiting.replace("LOAD", "CLS"), "response 0", ("CLS", "LOAD"))]);

    let rooms = |count| (0..count).map(|n| format!("/r{n}|A room.|")).collect::<String>();
    let stranded = format!("/LTX|{}/PRO 0|OPEN _ LOAD", rooms(10));
    cases("needs-position", &[(&stranded, "game", ("/r9|A room.|", ""))]);
}

#[test]
fn a_game_beyond_any_machine_is_not_analysed() {
    let game = |steps| format!("{GAME}/PRO 2\n_ _\n{}", " CLS\n".repeat(steps));
    assert_eq!(found("too-complex", &game(66_000)), ["game"]);
    assert_eq!(found("too-complex", &game(600)), [""; 0]);
}
