//! Tapes that are stored as pulses: TZX's pulse blocks, CSW, PZX and WAV.

use std::io::Cursor;

use super::spectrum_tapes::{file, game, tap};
use super::{holds, long, padded, survives_seeded_damage, zlib};
use crate::machines::database::Machine::Cpc;
use crate::machines::database::{Database, word};
use crate::machines::{noise, to_source};

const PILOT_PULSES: usize = 300;
const SILENCE: usize = 60_000;
const RATE: usize = 22_050;

/// Pulse lengths in T-states.
#[derive(Clone, Copy)]
struct Timing {
    pilot: usize,
    sync: [usize; 2],
    bits: [usize; 2],
}

const ROM: Timing = Timing { pilot: 2168, sync: [667, 735], bits: [855, 1710] };
const TURBO: Timing = Timing { bits: [480, 960], ..ROM };
const AMSTRAD: Timing = Timing { pilot: 1750, sync: [875, 875], bits: [875, 1750] };

fn blocks() -> Vec<Vec<u8>> {
    file(3, 0x6B85, &game("A yard.").from(0x6B85))
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| usize::from(byte >> place & 1)))
}

fn packed(bits: &[usize]) -> Vec<u8> {
    let byte =
        |bits: &[usize]| bits.iter().zip((0..8).rev()).map(|(bit, at)| (bit << at) as u8).sum();
    bits.chunks(8).map(byte).collect()
}

/// The last pulse of each block runs on into the silence after it.
fn pulses(blocks: &[Vec<u8>], timing: Timing) -> Vec<usize> {
    let mut pulses = Vec::new();
    for block in blocks {
        pulses.extend([timing.pilot; PILOT_PULSES].into_iter().chain(timing.sync));
        pulses.extend(bits(block).flat_map(|bit| [timing.bits[bit]; 2]));
        *pulses.last_mut().unwrap() += SILENCE;
    }
    pulses
}

/// The same in samples, rounded as a recorder would.
fn runs(pulses: &[usize]) -> Vec<usize> {
    let mut time = 0;
    let run = |length: &usize| {
        time += length;
        time * RATE / 3_500_000 - (time - length) * RATE / 3_500_000
    };
    pulses.iter().map(run).collect()
}

fn levels(pulses: &[usize]) -> Vec<usize> {
    runs(pulses).into_iter().zip(0..).flat_map(|(run, index)| vec![index % 2; run]).collect()
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| word(*number)).collect()
}

fn csw_data(pulses: &[usize]) -> Vec<u8> {
    let run = |run: usize| if run < 256 { vec![run as u8] } else { [vec![0], long(run)].concat() };
    runs(pulses).into_iter().flat_map(run).collect()
}

fn csw(version: u8, pulses: &[usize]) -> Vec<u8> {
    let start = [&b"Compressed Square Wave\x1A"[..], &[version, 0]].concat();
    match version {
        1 => [start, word(RATE), vec![1, 0, 0, 0, 0], csw_data(pulses)].concat(),
        _ => {
            [start, long(RATE), long(0), padded([2, 0, 3], 22, 0), zlib(&csw_data(pulses))].concat()
        }
    }
}

/// A stereo recording with one silent channel, an offset, a fading level and some hiss.
fn wav(pulses: &[usize], bits_per_sample: u16) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 2, sample_rate: RATE as u32, bits_per_sample, sample_format };
    let (mut bytes, levels) = (Vec::new(), levels(pulses));
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), spec).unwrap();
    for (index, (level, hiss)) in levels.iter().zip(noise(levels.len())).enumerate() {
        let sample = 20 + level * (80 - 30 * index / levels.len()) + usize::from(hiss % 6);
        for sample in [0, (sample as i32) << (bits_per_sample - 8)] {
            writer.write_sample(sample).unwrap();
        }
    }
    writer.finalize().unwrap();
    bytes
}

fn pzx(block: impl Fn(&[u8]) -> Vec<(&'static str, Vec<u8>)>) -> Vec<u8> {
    let chunks =
        [("PZXT", vec![1, 0])].into_iter().chain(blocks().into_iter().flat_map(|b| block(&b)));
    chunks.flat_map(|(tag, body)| [tag.into(), long(body.len()), body].concat()).collect()
}

fn pzx_data(bytes: &[u8]) -> (&'static str, Vec<u8>) {
    let timing = [word(945), vec![2, 2], words(&[855, 855, 1710, 1710])].concat();
    ("DATA", [long(8 * bytes.len()), timing, bytes.to_vec()].concat())
}

fn tzx(block: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    b"ZXTape!\x1A\x01\x14".iter().copied().chain(blocks().iter().flat_map(|b| block(b))).collect()
}

/// A pilot that a loop makes of short tones, and the sync pulses.
fn leader() -> Vec<u8> {
    let tone = [vec![0x12], words(&[ROM.pilot, PILOT_PULSES / 3])].concat();
    [vec![0x24, 3, 0], tone, vec![0x25, 0x13, 2], words(&ROM.sync)].concat()
}

/// The end of a block of type $14 or $15: the bits used of its last byte, its size and its data.
fn sized(bits: &[usize]) -> (u8, Vec<u8>) {
    let data = packed(bits);
    (((bits.len() - 1) % 8 + 1) as u8, [&long(data.len())[..3], &data].concat())
}

fn pure_data(bits: &[usize], pause: usize) -> Vec<u8> {
    let (used, data) = sized(bits);
    [vec![0x14], words(&ROM.bits), vec![used], word(pause), data].concat()
}

/// Each symbol of the data stands for `width` bits.
fn generalised(block: &[u8], width: usize) -> Vec<u8> {
    let symbol = |lengths: &[usize]| [vec![0], words(lengths)].concat();
    let data_symbol = |number: usize| {
        let bits = (0..width).rev().map(|place| number >> place & 1);
        symbol(&bits.flat_map(|bit| [ROM.bits[bit]; 2]).collect::<Vec<_>>())
    };
    let body = [
        [word(20), long(2), vec![2, 2]].concat(),
        [long(8 * block.len() / width), vec![2 * width as u8, 1 << width]].concat(),
        [symbol(&[ROM.pilot, 0]), symbol(&ROM.sync)].concat(),
        [vec![0], word(PILOT_PULSES), vec![1], word(1)].concat(),
        (0..1 << width).flat_map(data_symbol).collect(),
        block.to_vec(),
    ];
    [vec![0x19], long(body.concat().len()), body.concat()].concat()
}

fn forms() -> [(&'static str, Vec<u8>); 13] {
    let signal = |block: &[u8]| pulses(&[block.to_vec()], ROM);
    let split = |block: &[u8]| {
        let bits: Vec<usize> = bits(block).collect();
        let (first, second) = bits.split_at(bits.len() / 2 + 3);
        [leader(), pure_data(first, 0), pure_data(second, 20)].concat()
    };
    let marked = |block: &[u8]| {
        [leader(), pure_data(&[1; 6], 0), pure_data(&bits(block).collect::<Vec<_>>(), 20)].concat()
    };
    let sampled = |block: &[u8]| {
        let (used, data) = sized(&levels(&signal(block)));
        [vec![0x15], words(&[3_500_000 / RATE, 20]), vec![used], data].concat()
    };
    let csw_block = |block: &[u8]| {
        let body =
            [&word(20), &long(RATE)[..3], &[1], &long(0), &csw_data(&signal(block))].concat();
        [vec![0x18], long(body.len()), body].concat()
    };
    let pzx_leader = || ("PULS", words(&[0x8000 + PILOT_PULSES, ROM.pilot, 667, 735]));
    let pzx_pulses = |block: &[u8]| {
        let length = |t: &usize| if *t < 0x8000 { word(*t) } else { words(&[0x8000, *t]) };
        vec![("PULS", signal(block).iter().flat_map(length).collect()), ("PAUS", long(9))]
    };
    [
        (".tzx tape", tzx(split)),
        (".tzx tape", tzx(marked)),
        (".tzx tape", tzx(sampled)),
        (".tzx tape", tzx(csw_block)),
        (".tzx tape", tzx(|block| generalised(block, 1))),
        (".tzx tape", tzx(|block| generalised(block, 2))),
        (".csw tape", csw(1, &pulses(&blocks(), ROM))),
        (".csw tape", csw(2, &pulses(&blocks(), ROM))),
        (".csw tape", csw(2, &pulses(&blocks(), TURBO))),
        (
            ".pzx tape",
            pzx(|block| vec![pzx_leader(), pzx_data(&block[..9]), pzx_data(&block[9..])]),
        ),
        (".pzx tape", pzx(pzx_pulses)),
        (".wav recording", wav(&pulses(&blocks(), ROM), 8)),
        (".wav recording", wav(&pulses(&blocks(), ROM), 16)),
    ]
}

#[test]
fn every_form_gives_the_game() {
    holds(&tap(&blocks()), ".tap tape", &[&game("A yard.")]);
    for (container, bytes) in forms() {
        holds(&bytes, container, &[&game("A yard.")]);
    }
}

#[test]
fn every_form_survives_damage() {
    // One recording is enough, and they are slow to read in a debug build.
    for (container, bytes) in &forms()[..12] {
        survives_seeded_damage(&format!("a{}", &container[..4]), bytes);
    }
}

#[test]
fn an_amstrads_signal_is_read() {
    let game = Database::new(Cpc);
    let blocks = super::amstrad::tape_file(game.address - 13, &game.from(game.address - 13));
    holds(&csw(2, &pulses(&blocks, AMSTRAD)), "CPC .csw tape", &[&game]);
}

#[test]
fn a_signal_that_is_no_tape_is_not_said_to_lack_a_game() {
    let music: Vec<usize> =
        noise(2000).into_iter().map(|byte| 500 + 9 * usize::from(byte)).collect();
    to_source("a.wav", &wav(&music, 8)).exits(1).says("no Spectrum or CPC block that can be read");
}

#[test]
fn an_acorns_signal_is_named() {
    let signal = [vec![729; 2000], [1458, 1458, 729, 729, 729, 729].repeat(50)].concat();
    for bytes in [wav(&signal, 16), csw(2, &signal)] {
        to_source("a", &bytes).exits(1).says("an Acorn machine's signal");
    }
}

#[test]
fn an_endless_signal_ends_at_the_limit() {
    let endless =
        [&[0x24, 0xFF, 0xFF, 0x35][..], &[0; 16], &long(9000), &[0; 9000], &[0x25]].concat();
    to_source("a.tzx", &tzx(|_| endless.clone())).exits(1).says("limit of 33554432 pulses");
}

#[test]
fn padding_after_a_tape_is_ignored() {
    super::ignores_padding("game", &super::spectrum_tapes::tap(&blocks()));
    for (_, bytes) in forms() {
        super::ignores_padding("game", &bytes);
    }
}
