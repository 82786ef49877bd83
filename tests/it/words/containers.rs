//! Blorb files and Apple II disks.

use super::disk_builder::*;
use super::story_builder::{Story, blorb, many_words};
use super::{assert_lists, list, list_as};
use crate::support::Sandbox;

fn story(version: u8) -> Vec<u8> {
    Story::new(version).words(&many_words()).bytes()
}

#[test]
fn a_story_is_known_whatever_its_name_or_length() {
    let mut padded = Story::new(1).words(&["one"]).bytes();
    padded.resize(35 * 4096, 0);
    for name in ["game.zip", "GAME.DAT", "game.dsk", "game.z5", "game.tap", "game"] {
        assert_eq!(list_as(name, &padded, &[]).exits(0).stdout, "one\n");
    }
}

#[test]
fn a_blorb_gives_its_story_or_says_what_it_holds() {
    assert_lists(&blorb(Some(("ZCOD", &story(8)))), &many_words());
    list(&blorb(None), &[]).exits(1).says("input.bin: a Blorb file with no story");
    list(&blorb(Some(("GLUL", b"Glul"))), &[]).exits(1).says("a Blorb file with a Glulx game");
    list(&blorb(Some(("TAD3", b"T3"))), &[]).exits(1).says("a game of the type TAD3");
    list(b"Glul\0\x03\x01\x02", &[]).exits(1).says("input.bin: a Glulx game");
}

#[test]
fn the_order_of_sectors_is_found_for_each_version() {
    for version in 2..=5 {
        let disk = Disk::of_story(&story(version));
        for order in [DOS, PRODOS, PHYSICAL] {
            assert_lists(&disk.image(order), &many_words());
        }
    }
    assert_lists(&Disk::new(&story(3), 3, DOS).image(DOS), &many_words());
}

#[test]
fn the_order_is_found_when_every_page_holds_whole_entries() {
    // An entry of eight bytes, starting at a multiple of eight, is sound under any order.
    let story = many_words().iter().fold(Story::new(5), |story, word| story.word(word, &[0x80, 0]));
    let mut bytes = story.patch_word(8, 0x301).bytes();
    bytes.insert(0x300, 0);
    assert_lists(&Disk::of_story(&bytes).image(PRODOS), &many_words());
}

#[test]
fn side_a_is_enough() {
    for version in [4, 5] {
        let longer = Story::new(version).words(&many_words()).patch_word(0x1A, 0xF000);
        assert_lists(&Disk::of_story(&longer.bytes()).image(DOS), &many_words());
    }
}

#[test]
fn nibble_and_bit_images_are_read_with_or_without_protection() {
    let disk = Disk::of_story(&story(3));
    for tracks in [disk.nibbles(0xAD), disk.nibbles(0xBC)] {
        for image in [nib(&tracks), woz(1, &tracks[..6]), woz(2, &tracks[..6])] {
            assert_lists(&image, &many_words());
        }
    }
}

#[test]
fn checks_that_fail_on_a_whole_track_are_protection() {
    let mut tracks = Disk::of_story(&story(3)).nibbles(0xAD);
    for sector in tracks[3].chunks_mut(379) {
        sector[22] ^= 1;
    }
    assert_lists(&nib(&tracks), &many_words());
}

#[test]
fn a_2mg_wraps_any_of_three_images() {
    let disk = Disk::of_story(&story(3));
    for (format, image) in
        (0..).zip([disk.image(DOS), disk.image(PRODOS), nib(&disk.nibbles(0xAD))])
    {
        assert_lists(&two_img(format, &image), &many_words());
    }
}

#[test]
fn version_1_comes_on_thirteen_sectors() {
    let disk = Disk::new(&story(1), 3, THIRTEEN);
    let tracks = disk.nibbles(0xAD);
    for image in [disk.image(THIRTEEN), nib(&tracks), woz(2, &tracks[..6])] {
        assert_lists(&image, &many_words());
    }
}

#[test]
fn version_6_is_put_together_from_its_segments() {
    let [first, second] = parts(&story(6), 14);
    let disk = prodos(&[("LOADER", b"code"), ("GAME.D1", &first)]);
    for image in [disk.image(DOS), disk.image(PRODOS), woz(2, &disk.nibbles(0xAD)[..4])] {
        assert_lists(&image, &many_words());
    }
    list(&prodos(&[("GAME.D2", &second)]).image(DOS), &[]).exits(1).says("use disk 1, side A");
}

#[test]
fn a_dictionary_may_run_on_into_another_disks_file() {
    let [first, second] = parts(&story(6), 8);
    let mut large = prodos(&[("GAME.D2", &second), ("GAME.D1", &first)]).image(PRODOS);
    large.resize(800 * 1024, 0);
    assert_lists(&two_img(1, &large), &many_words());
    let alone = prodos(&[("GAME.D1", &first)]).image(DOS);
    list(&alone, &[]).exits(1).prints("aaaa\n").says("block 8 is on disk 2");
}

#[test]
fn side_b_is_named_and_points_to_side_a() {
    for image in [nib(&side_b()), woz(1, &side_b()[..3]), woz(2, &side_b()[..3])] {
        list(&image, &[]).exits(1).says("input.bin: side B of").says("use side A");
    }
    list_as("b.dsk", &vec![0; 35 * 4096], &[]).exits(1).says("if it is side B of a game");
}

#[test]
fn other_commands_say_what_they_skip() {
    let (sandbox, disk) = (Sandbox::new(), Disk::of_story(&story(3)));
    sandbox.write("in/a", story(3)).write("in/b", blorb(None)).write("in/c", disk.image(DOS));
    (sandbox.run(["convert", "in", "--verbose"]).exits(1))
        .says("a: a version 3 Z-machine story, with no Quill game")
        .says("b: a Blorb file, with no Quill game")
        .says("c: an Apple II sector image, with no Quill game");
    sandbox.run(["info", "in/c"]).exits(0).prints("version 3, release 7, words 700");
}

#[test]
fn other_machines_files_and_texts_are_left_alone() {
    let sized = |start: &[u8], filler| [start, &vec![filler; 35 * 4096 - start.len()]].concat();
    for (name, bytes) in [
        ("cpc.dsk", sized(b"MV - CPCEMU Disk-File\r\n", 0xE5)),
        ("bbc.ssd", sized(b"\0\0\0\0", 0)),
        ("c64.prg", [b"\x01\x08\x60\x08\x0A\0\x8F", &b" A REMARK".repeat(2000)[..]].concat()),
        ("notes.txt", b"2IMG and Glulx are formats.\n".repeat(9)),
    ] {
        let said = list_as(name, &bytes, &[]).exits(1).stderr;
        assert!(!said.contains("Apple") && !said.contains("Z-machine"), "{said}");
    }
}
