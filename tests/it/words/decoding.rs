//! From codes to spellings, in each version.

use serde_json::json;

use super::story_builder::{COUNT, Story};
use super::{Listed, assert_lists, list};

#[test]
fn each_version_keeps_six_or_nine_codes() {
    for version in 1..=8 {
        let story = Story::new(version).words(&["$verify", "Oak", "h2o", "lighthouses", "x"]);
        match version {
            ..=3 => assert_lists(&story.bytes(), &["$ve", "Oak", "h2o", "lighth", "x"]),
            _ => assert_lists(&story.bytes(), &["$verif", "Oak", "h2o", "lighthous", "x"]),
        }
    }
}

#[test]
fn the_same_codes_read_differently_in_each_shift_scheme() {
    let codes: [&[u8]; 5] =
        [&[3, 0x11, 6], &[2, 6, 6], &[4, 6, 7, 5, 8], &[6, 5, 8, 9, 4, 7], &[6, 1, 7, 8]];
    let story = |version| codes.into_iter().fold(Story::new(version), Story::codes).bytes();
    assert_lists(&story(1), &[".a", "Aa", "ABc", "a12b", "a␤bc"]);
    assert_eq!(list(&story(2), &[]).stdout, "9a\nAa\nABc\na01b\na�c\n");
    assert_eq!(list(&story(3), &[]).stdout, "�a\n�a\nAb0\na0dB\na�c\n");
}

#[test]
fn an_old_shift_steps_from_the_locked_alphabet_and_returns_to_it() {
    assert_lists(&Story::new(2).codes(&[4, 2, 8, 6, 3, 7]).bytes(), &["0Ab"]);
    assert_lists(&Story::new(1).codes(&[3, 0x1B, 3, 0x1A]).bytes(), &["<\\"]);
}

#[test]
fn an_escape_has_ten_bits() {
    let escape = |zscii: u16| [6, 5, 6, (zscii >> 5) as u8, zscii as u8 & 31, 7];
    let story = [65, 155, 223, 224, 256 + 97, 27, 13].map(escape);
    let story = story.iter().fold(Story::new(5), |story, codes| story.codes(codes));
    assert_lists(&story.bytes(), &["aAb", "aäb", "a¿b", "a�b", "a�b", "a�b", "a␤b"]);
    assert_eq!(Listed::of(&story.bytes()).word("a�b")["flaw"], "undefined-character");
}

#[test]
fn a_story_may_bring_its_own_alphabets_and_characters() {
    let mut table = [b'?'; 78];
    table[..3].copy_from_slice(&[b'e', 155, 156]);
    (table[26], table[54]) = (b'q', b'+');
    let story = |version| {
        (Story::new(version).with_alphabets(&table).with_unicode(&[0x434, 0x430, 0x1B, 0xD800]))
            .codes(&[6, 7, 8, 4, 6])
            .codes(&[5, 8, 5, 7])
            .codes(&[5, 6, 4, 29, 5, 6, 4, 30])
            .codes(&[5, 6, 4, 31])
            .bytes()
    };
    assert_lists(&story(5), &["eдаq", "+␤", "��", "�"]);
    assert_lists(&story(8), &["eдаq", "+␤", "��", "�"]);
    // Those fields of the header mean nothing before version 5.
    assert_lists(&story(4), &["abcA", "0␤", "üÄ", "Ö"]);
}

#[test]
fn irregular_dictionaries_are_listed_as_they_are() {
    let words = ["zoo", " ant", "bee ", "twin", "twin"];
    assert_lists(&Story::new(5).words(&words).bytes(), &words);
    assert_lists(&Story::new(5).words(&words).patch_word(COUNT, 0x1_0000 - 5).bytes(), &words);
    assert_lists(&Story::new(8).bytes(), &[""; 0]);
    assert_lists(&Story::new(5).patch_word(8, 0).bytes(), &[""; 0]);
    for data_len in [0, 1, 2, 6] {
        let story = Story::new(5).word("one", &vec![0; data_len]).word("two", &vec![0; data_len]);
        assert_lists(&story.bytes(), &["one", "two"]);
    }
}

#[test]
fn a_word_that_is_cut_inside_a_character_says_what_to_type() {
    let story = Story::new(3).words(&["word$", "six@", "keeper", "brass", "hello$"]).bytes();
    assert_lists(&story, &["word", "six", "keeper", "brass", "hello"]);
    let listed = Listed::of(&story);
    let facts = |word| ["cut", "typed"].map(|field| listed.word(word)[field].clone());
    assert_eq!(facts("word"), ["escape", "word$"]);
    assert_eq!(facts("six"), ["escape", "six@"]);
    assert_eq!(facts("keeper"), ["maybe", "keeper"]);
    assert_eq!(facts("brass"), ["no", "brass"]);
    assert_eq!(listed.word("word")["codes"], json!([0x1C, 0x14, 0x17, 9, 5, 6]));
    assert_eq!(listed.word("six")["followed_by"], "@[]^");
    list(&story, &["--long"])
        .prints("cut inside an escape: type word$ (its last character is any of $%&");
}

#[test]
fn a_cut_shift_needs_a_character_of_its_alphabet() {
    let old = Listed::of(&Story::new(2).words(&["stone-cold"]).bytes());
    assert_eq!([&old.word("stone")["cut"], &old.word("stone")["typed"]], ["shift", "stone0"]);

    let mut table = [b'a'; 78];
    table[26..52].copy_from_slice(b"ABCDEFGHIJKLMNOPQRSTUVWXyz");
    let story = Story::new(5).codes(&[6, 6, 6, 6, 6, 6, 6, 6, 4]);
    assert_eq!(Listed::of(&story.bytes()).words()[0]["flaw"], "untypeable");
    assert_eq!(Listed::of(&story.with_alphabets(&table).bytes()).words()[0]["followed_by"], "yz");
}

#[test]
fn words_that_nothing_matches_are_marked() {
    let story =
        Story::new(3).words(&["stone-cold"]).without_end_bit().words(&[".", "a.m", "a b", "Ox"]);
    let listed = Listed::of(&story.bytes());
    let flaws: Vec<_> = listed.words().iter().map(|word| word["flaw"].as_str()).collect();
    let untypeable = Some("untypeable");
    assert_eq!(flaws, [Some("end-bit"), None, untypeable, untypeable, untypeable]);
    assert_eq!(listed.word("stone")["cut"], "shift");
    assert!(listed.word("stone")["typed"].is_null());
}
