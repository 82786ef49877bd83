//! Kinds and synonyms, under each parser's scheme.

use serde_json::json;

use super::story_builder::{FIRST_ENTRY, Story};
use super::{Listed, list};

fn story(version: u8, words: &[(&str, &[u8])]) -> Story {
    words.iter().fold(Story::new(version), |story, (word, data)| story.word(word, data))
}

#[track_caller]
fn assert_kinds(story: &Story, expected: &[&str]) {
    let kinds = |word: &serde_json::Value| {
        serde_json::from_value::<Vec<String>>(word["kinds"].clone()).unwrap().join(",")
    };
    assert_eq!(Listed::of(&story.bytes()).words().iter().map(kinds).collect::<Vec<_>>(), expected);
}

fn classic() -> Story {
    #[rustfmt::skip]
    let words: &[(&str, &[u8])] = &[
        ("$dump", &[0x41, 9, 0]), ("#1", &[0x80, 1, 0]), ("#undo", &[0x41, 8, 0]),
        ("burn", &[0x41, 7, 0]), ("in", &[0x18, 250, 20]), ("into", &[0x13, 20, 0]),
        ("red", &[0x22, 7, 0]), ("the", &[4, 255, 0]), ("torch", &[0xC0, 1, 7]),
    ];
    story(3, words)
}

#[test]
fn infocoms_classic_flags_give_kinds_and_synonyms() {
    #[rustfmt::skip]
    assert_kinds(&classic(), &[
        "verb", "noun", "verb", "verb", "direction,preposition", "direction", "adjective", "special", "verb,noun",
    ]);
    let listed = Listed::of(&classic().bytes());
    assert_eq!(listed.word("burn")["synonyms"], json!(["torch"]));
    assert_eq!(listed.word("torch")["number"], 7);
    assert_eq!(listed.word("in")["synonyms"], json!(["into"]));
    assert_eq!(listed.word("red")["synonyms"], json!([]));
}

#[test]
fn filters_keep_the_dictionarys_order() {
    let listed = |options: &[&str]| list(&classic().bytes(), options).exits(0).stdout;
    assert_eq!(listed(&["--kind", "verb"]), "$du\n#undo\nburn\ntorch\n");
    assert_eq!(listed(&["--kind", "Adjective,noun"]), "#1\nred\ntorch\n");
    assert_eq!(listed(&["--debug-verbs"]), "$du\n#undo\n");
    assert_eq!(
        listed(&["--kind", "noun", "--long"]),
        "#1     noun          05 17 05 09 05 05  80 01 00\n\
         torch  verb,noun  7  19 14 17 08 0D 05  C0 01 07  same as burn\n"
    );
    list(&classic().bytes(), &["--kind", "adverb"]).exits(2).says("possible values");
}

#[test]
fn inform_is_known_with_or_without_its_mark() {
    #[rustfmt::skip]
    let words: &[(&str, &[u8])] = &[
        ("and", &[4, 0, 0]), ("coins", &[0x84, 0, 0]), ("get", &[0x41, 254, 0]),
        ("on", &[8, 0, 253]), ("save", &[0x43, 255, 0]), ("take", &[0xC1, 254, 0]),
    ];
    for story in [story(5, words), story(5, words).patch(0x3C, b"6.31")] {
        let kinds = ["special", "noun,plural", "verb", "preposition", "verb,meta", "verb,noun"];
        assert_kinds(&story, &kinds);
        assert_eq!(Listed::of(&story.bytes()).word("get")["synonyms"], json!(["take"]));
    }
}

#[test]
fn infocoms_last_parser_keeps_its_classes_last() {
    for (class_len, direction, preposition) in [(1, 0x08, 0x10), (2, 0x20, 0x400)] {
        let address = |position: usize| FIRST_ENTRY + position * (8 + class_len);
        let special = 0x81 << (8 * (class_len - 1));
        #[rustfmt::skip]
        let words = [
            ("get", 0x7000, 1), ("lamp", 0, 2), ("lamps", address(1), 2), ("n", address(4), 0),
            ("north", 0x3F00, direction | 2), ("of", 0, special | 1), ("red", 0, 4), ("take", 0x7000, 1),
            ("with", 0, preposition),
        ];
        let story = words.iter().fold(Story::new(6), |story, &(word, value, class)| {
            let [value, class] = [value, class].map(|number| (number as u16).to_be_bytes());
            story.word(word, &[&value, &class[2 - class_len..]].concat())
        });
        #[rustfmt::skip]
        assert_kinds(&story, &[
            "verb", "noun", "noun", "noun,direction", "noun,direction", "special", "adjective", "verb", "preposition",
        ]);
        let listed = Listed::of(&story.bytes());
        assert_eq!(listed.word("get")["synonyms"], json!(["take"]));
        assert_eq!(listed.word("north")["synonyms"], json!(["n"]));
        assert_eq!(listed.word("lamp")["synonyms"], json!([]));
    }
}

#[test]
fn an_unknown_scheme_gives_no_kinds_and_says_so_to_a_filter() {
    let story = story(5, &[("$spy", &[0x41; 6]), ("cat", &[0x80; 6])]);
    assert_kinds(&story, &["", ""]);
    list(&story.bytes(), &["--kind", "verb"]).exits(0).omits("spy").says("are not known");
    assert_eq!(list(&story.bytes(), &["--debug-verbs"]).stdout, "$spy\n");
}
