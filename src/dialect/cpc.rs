//! The Amstrad CPC. Its interpreter is taken to behave as the Spectrum's version C does.

use super::charset::assign;
use super::oric::{RGB_HUES, STATE};
use super::spectrum::PLAIN;
use super::{Charset, Definition, Layout, Meaning, Opcodes};
use crate::ir::{Colour, Control, Dialect, Element, Interpreter, Op, Screen, TurnRules};

pub(super) static DEFINITION: Definition = Definition {
    name: "cpc",
    title: "Amstrad CPC",
    layout: &Layout::C,
    header_address: 0x1BD1,
    colour_bytes: None,
    opcodes: Opcodes::with_actions(ACTIONS),
    charset: &CHARSET,
    interpreter: Interpreter {
        dialect: Dialect::Cpc,
        screen: Screen {
            columns: 40,
            palette: &PALETTE,
            bad_colour_restarts: false,
            // Other codes below `$0B` choose pens, in a way that is not known.
            controls: &[(0x09, Control::ToggleInverse), (0x0D, Control::Newline)],
            stray_code: None,
            ..PLAIN.screen
        },
        state: STATE,
        turn: TurnRules { line_length: 38, ..PLAIN.turn },
        ..PLAIN
    },
};

#[rustfmt::skip]
const ACTIONS: &[Op] = {
    use Op::*;
    &[
        Inventory, Describe, Quit, End, Done, Okay, AnyKey, Save, Load, Turns, Score, ClearScreen,
        DropAll, AutoGet, AutoDrop, AutoWear, AutoRemove, Pause, Paper, Palette, Border, Goto,
        Message, Remove, Get, Drop, Wear, Destroy, Create, Swap, Place, Set, Clear, Plus, Minus,
        Let, Sound,
    ]
};

/// A colour's number is 9 × green + 3 × red + blue, each from 0 to 2. Its hue is made of the
/// strongest of the three.
const PALETTE: [Colour; 27] = {
    let mut palette = [RGB_HUES[0]; 27];
    let mut number = 1;
    while number < palette.len() {
        let (green, red, blue) = (number / 9, number / 3 % 3, number % 3);
        let strongest = if green == 2 || red == 2 || blue == 2 { 2 } else { 1 };
        palette[number] =
            RGB_HUES[red / strongest + 2 * (green / strongest) + 4 * (blue / strongest)];
        number += 1;
    }
    palette
};

static CHARSET: Charset = {
    let mut meanings = Charset::ascii_meanings();
    meanings[0x14] = Meaning::Is(Element::Newline);
    assign(&mut meanings, 0x5E, "↑");
    assign(&mut meanings, 0x7F, "?");
    let mut quadrants = 0;
    while quadrants < 16 {
        // The CPC counts its quadrants from the left.
        let mirrored = (quadrants & 0b0101) << 1 | (quadrants & 0b1010) >> 1;
        meanings[0x80 + quadrants as usize] = Meaning::Is(Element::Block(mirrored));
        quadrants += 1;
    }
    assign(&mut meanings, 0x90, "·╵╶└╷│┌├╴┘─┴┐┤┬┼");
    assign(&mut meanings, 0xA0, "^´¨£©¶§‘¼½¾±÷¬¿¡");
    assign(&mut meanings, 0xB0, "αβγδεθλμπσφψχωΣΩ");
    assign(&mut meanings, 0xC0, "???????????╳╱╲?▒");
    assign(&mut meanings, 0xD0, "▔▕▁▏◤◥◢◣????????");
    assign(&mut meanings, 0xE0, "☺☹♣♦♥♠○●□■♂♀♩♪☼?");
    assign(&mut meanings, 0xF0, "⭡⭣⭠⭢▲▼▶◀??????⭥⭤");
    Charset::inverted(0x00, meanings)
};
