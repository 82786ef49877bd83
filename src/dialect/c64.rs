//! The Commodore 64. Its interpreter differs from the Spectrum's version C in CHANCE, in PAUSE 0
//! and in the length of a command.

use super::charset::assign;
use super::oric::STATE;
use super::spectrum::PLAIN;
use super::{Charset, ColourBytes, Definition, Layout, Meaning, Opcodes};
use crate::ir::{
    Attribute, Colour, Control, Dialect, Element, Hue, Interpreter, Op, PauseRules, Screen,
    TurnRules,
};

pub(super) static DEFINITION: Definition = Definition {
    name: "c64",
    title: "Commodore 64",
    layout: &Layout::M,
    header_address: 0x0804,
    colour_bytes: Some(ColourBytes { ink: -3, paper: -2, border: Some(-1) }),
    opcodes: Opcodes::with_actions(ACTIONS),
    charset: &CHARSET,
    interpreter: Interpreter {
        dialect: Dialect::C64,
        screen: Screen {
            columns: 40,
            palette: &PALETTE,
            bad_colour_restarts: false,
            // Cursor right, and the shifted RETURN.
            controls: &[(0x1D, Control::Space), (0x8D, Control::Newline)],
            stray_code: None,
            ..PLAIN.screen
        },
        state: STATE,
        turn: TurnRules { line_length: 36, chance_includes_limit: false, ..PLAIN.turn },
        pause: PauseRules { zero_is_longest: false, ..PLAIN.pause },
        ..PLAIN
    },
};

#[rustfmt::skip]
const ACTIONS: &[Op] = {
    use Op::*;
    &[
        Inventory, Describe, Quit, End, Done, Okay, AnyKey, Save, Load, Turns, Score, ClearScreen,
        DropAll, Pause, Paper, Ink, Border, Goto, Message, Remove, Get, Drop, Wear, Destroy, Create,
        Swap, Place, Set, Clear, Plus, Minus, Let, Sid,
    ]
};

/// Each colour's code in a text, and the nearest hue.
const COLOURS: [(u8, Hue); 16] = [
    (0x90, Hue::Black),
    (0x05, Hue::White),
    (0x1C, Hue::Red),
    (0x9F, Hue::Cyan),
    (0x9C, Hue::Magenta),
    (0x1E, Hue::Green),
    (0x1F, Hue::Blue),
    (0x9E, Hue::Yellow),
    (0x81, Hue::Yellow),  // Orange.
    (0x95, Hue::Red),     // Brown.
    (0x96, Hue::Magenta), // Pink.
    (0x97, Hue::Black),   // Dark grey.
    (0x98, Hue::White),   // Grey.
    (0x99, Hue::Green),
    // Light blue, which must show on blue: they are the machine's own two colours.
    (0x9A, Hue::Cyan),
    (0x9B, Hue::White),
];

const PALETTE: [Colour; 16] = {
    let mut palette = [Colour::Keep; 16];
    let mut number = 0;
    while number < palette.len() {
        palette[number] = Colour::Hue(COLOURS[number].1);
        number += 1;
    }
    palette
};

/// The codes of the quadrant graphics, each with its `Element::Block`.
const BLOCKS: [(usize, u8); 7] =
    [(0xA1, 10), (0xA2, 12), (0xAC, 4), (0xBB, 8), (0xBC, 1), (0xBE, 2), (0xBF, 6)];

/// PETSCII, with the font that has both cases.
static CHARSET: Charset = {
    let mut meanings = Charset::ascii_meanings();
    meanings[0x0D] = Meaning::Is(Element::Newline);
    meanings[0x12] = Meaning::Is(Element::Style(Attribute::Inverse, 1));
    meanings[0x92] = Meaning::Is(Element::Style(Attribute::Inverse, 0));
    meanings[0x9D] = Meaning::Is(Element::Back);
    assign(&mut meanings, 0x41, "abcdefghijklmnopqrstuvwxyz[£]↑←");
    meanings[0xA0] = Meaning::Also(Element::Char(' '));
    assign(&mut meanings, 0xA1, "??▔▁▏▒▕???├?└┐▂┌┴┬┤▎▍???▃✓??┘??");
    assign(&mut meanings, 0xC0, "─ABCDEFGHIJKLMNOPQRSTUVWXYZ┼?│??");
    let mut index = 0;
    while index < COLOURS.len() {
        let ink = Element::Style(Attribute::Ink, index as u8);
        meanings[COLOURS[index].0 as usize] = Meaning::Is(ink);
        if index < BLOCKS.len() {
            meanings[BLOCKS[index].0] = Meaning::Is(Element::Block(BLOCKS[index].1));
        }
        index += 1;
    }
    // Two rows of codes repeat others.
    let mut offset = 0;
    while offset < 32 {
        meanings[0x60 + offset] = repeat(meanings[0xC0 + offset]);
        meanings[0xE0 + offset] = repeat(meanings[0xA0 + offset]);
        offset += 1;
    }
    meanings[0xFF] = repeat(meanings[0xDE]);
    Charset { ascii_words: true, ..Charset::inverted(0x00, meanings) }
};

const fn repeat(meaning: Meaning) -> Meaning {
    match meaning {
        Meaning::Is(element) => Meaning::Also(element),
        _ => meaning,
    }
}
