//! Damaged stories and disks give what they can, and say what is wrong.

use super::disk_builder::*;
use super::story_builder::{COUNT, DICTIONARY, FIRST_ENTRY, Story, blorb, many_words};
use super::{lines, list, list_as};
use crate::support::Sandbox;

fn story() -> Story {
    Story::new(3).words(&many_words())
}

#[test]
fn a_wrong_checksum_is_only_a_warning() {
    let mut bytes = story().bytes();
    *bytes.last_mut().unwrap() ^= 1;
    for file in [Disk::of_story(&bytes).image(DOS), bytes.clone()] {
        let run = list(&file, &[]).exits(0).says("warning[bad-checksum]").says("input.bin");
        assert_eq!(run.stdout, lines(&many_words()));
    }
    assert_eq!(list(&bytes, &["--quiet"]).exits(0).stderr, "");
    list(&bytes[..bytes.len() - 100], &[]).exits(0).says("warning[cut-off-story]");
}

#[test]
fn an_unknown_file_is_said_to_hold_no_story() {
    list(&[0xF3, 0, 0, 0, 1].repeat(300), &[])
        .exits(1)
        .says("input.bin: a file with no story or Quill");
}

#[test]
fn a_macro_is_marked_and_warned_about() {
    let story = Story::new(3).codes(&[6, 1, 9, 7]).words(&["cat"]);
    let run = list(&story.bytes(), &[]).exits(0).says("warning[macro-in-word]: the word `a�b`");
    assert_eq!(run.stdout, "a�b\ncat\n");
    list(&story.bytes(), &["--long"]).prints("never matches: it holds a macro code");

    let many = (0..20).fold(Story::new(3), |story, code| story.codes(&[2, code]));
    let run = list(&many.bytes(), &[]).says("in 15 more words");
    assert_eq!(run.stderr.matches("macro-in-word").count(), 5);
}

#[test]
fn a_dictionary_that_runs_off_the_end_gives_its_first_words_and_an_error() {
    let cut = FIRST_ENTRY + 10 * 7 + 3;
    let wrapped = blorb(Some(("ZCOD", &story().bytes())));
    let wrapping = wrapped.len() - story().bytes().len();
    for file in [&story().bytes()[..cut], &wrapped[..wrapping + cut]] {
        let run = list(file, &[]).exits(1).says("error[cut-off-dictionary]").says("after 10 words");
        assert_eq!(run.stdout, lines(&many_words()[..10]));
    }

    let sandbox = Sandbox::new();
    sandbox.write("cut.z3", &story().bytes()[..cut]);
    sandbox.run(["convert", "cut.z3", "--to", "kiwi"]).exits(1);
    assert_eq!(sandbox.text("cut.words"), lines(&many_words()[..10]));
}

#[test]
fn a_wild_count_stops_where_addresses_do() {
    let mut bytes = story().patch_word(COUNT, 0x7FFF).bytes();
    bytes.resize(1 << 20, 0x94);
    let run = list(&bytes, &[]).exits(1).says("64K");
    assert!(run.stdout.starts_with(&lines(&many_words())));
}

#[test]
fn a_story_with_no_words_to_give_says_why() {
    list(&story().bytes()[..DICTIONARY], &[])
        .exits(1)
        .says("its dictionary is at $0300, but it ends");
    list_as("a.z3", &story().bytes()[..20], &[])
        .exits(1)
        .says("ends at byte 20, inside its header");
    list(&story().patch(COUNT - 1, &[2]).bytes(), &[]).exits(1).says("entries of size 2");
    list(&story().patch_word(8, 9).bytes(), &[]).exits(1).says("inside the header itself");
    list(&blorb(Some(("ZCOD", &[9; 99]))), &[]).exits(1).says("gives version 9");
    list(&blorb(Some(("ZCOD", b"")))[..50], &[]).exits(1).says("a cut-off Blorb file");
}

#[test]
fn a_lost_table_of_characters_is_an_error() {
    for (field, table) in [(0x34, "alphabet table"), (0x36, "Unicode table")] {
        let story = Story::new(5).words(&["cat"]).patch_word(field, 0xFFF0);
        list(&story.bytes(), &[]).exits(1).prints("cat\n").says(table);
    }
}

#[test]
fn a_bad_sector_loses_only_its_own_words() {
    let with_bad = |sector: usize| {
        let mut tracks = Disk::of_story(&story().bytes()).nibbles(0xAD);
        tracks[3][sector * 379 + 200] = 0xAA;
        list(&nib(&tracks), &[])
    };
    // Sector 5 holds page 5, in which entries 72 to 108 lie.
    let run = with_bad(5).exits(1).says("lacks 37 words").says("track 3, sector 5 cannot be read");
    assert_eq!(run.stdout, lines(&[&many_words()[..72], &many_words()[109..]].concat()));
    with_bad(12).exits(1).says("its dictionary's start is lost, as track 3, sector 12");
}

#[test]
fn a_wiped_sector_is_noticed_where_no_checksum_can_tell() {
    let mut disk = Disk::of_story(&Story::new(5).words(&many_words()).bytes());
    disk.0[4][5] = [0; 256];
    list(&disk.image(DOS), &[]).exits(0).says("warning[disordered-dictionary]");
    disk.0[4][12] = [0; 256];
    list(&disk.image(DOS), &[]).exits(1).says("no dictionary where");
}

#[test]
fn a_cut_off_or_altered_image_gives_what_it_has() {
    let disk = Disk::of_story(&story().bytes());
    let run =
        list(&disk.image(DOS)[..4 * 4096], &[]).exits(1).says("a cut-off Apple II sector image");
    assert_eq!(run.stdout, lines(&many_words()[..474]));

    let mut image = woz(2, &disk.nibbles(0xAD)[..6]);
    list(&image[..100], &[]).exits(1).says("a cut-off Apple II WOZ image");
    list(&image[..image.len() - 99], &[]).exits(0).prints("aaaa\n").says("inside its tracks");
    image[40] = 1;
    list(&image, &[]).exits(0).prints("aaaa\n").says("CRC does not match");
    image[21] = 2;
    list(&image, &[]).exits(1).says("3.5-inch");
}

#[test]
fn no_damage_makes_it_panic() {
    let story =
        |version| Story::new(version).with_unicode(&[0x434]).words(&many_words()[..60]).bytes();
    let disk = Disk::of_story(&story(3));
    let tracks = &disk.nibbles(0xAD)[..4];
    let volume = prodos(&[("GAME.D1", &parts(&story(6), 5)[0])]).image(PRODOS);
    // Each comes with the stretch in which its structure lies.
    let samples = [
        (story(1), 0..0x340),
        (story(5), 0..0x40),
        (blorb(Some(("ZCOD", &story(8)))), 0..0x80),
        (disk.image(DOS)[..0x4000].to_vec(), 0x3000..0x3040),
        (two_img(2, &nib(tracks)), 4..0x20),
        (woz(1, tracks), 12..0x100),
        (woz(2, tracks), 0xF0..0x120),
        (volume[..0x2000].to_vec(), 0x400..0x840),
    ];
    let mut state = 1u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    let sandbox = Sandbox::new();
    for (index, (sample, structure)) in samples.iter().cycle().take(320).enumerate() {
        let mut bytes = sample.clone();
        for _ in 0..=random(structure.len() / 16) {
            bytes[structure.start + random(structure.len())] =
                [0, 255, random(256) as u8][random(3)];
        }
        if random(4) == 0 {
            bytes.truncate(random(bytes.len()));
        }
        sandbox.write(format!("in/{index}"), bytes);
    }
    let run = sandbox.run(["words", "in", "--long"]).exits(1).prints("aaaa");
    assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
}
