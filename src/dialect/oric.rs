//! The Oric 1 and the Atmos. The interpreter is a translation of the Spectrum's to the 6502.

use super::charset::assign;
use super::spectrum::PLAIN;
use super::{Charset, ColourBytes, Definition, Layout, Meaning, Opcodes};
use crate::ir::{
    Attribute, Colour, Control, Dialect, Element, Hue, Interpreter, Op, PauseRules, Screen,
    StateLayout, TurnRules,
};

pub(super) static DEFINITION: Definition = Definition {
    name: "oric",
    title: "Oric",
    layout: &Layout::M,
    header_address: 0x1704,
    colour_bytes: Some(ColourBytes { ink: -3, paper: -2, border: None }),
    opcodes: Opcodes::with_actions(ACTIONS),
    charset: &CHARSET,
    interpreter: Interpreter {
        dialect: Dialect::Oric,
        screen: Screen {
            // The first two of the 40 cells of a row hold its paper and its ink.
            columns: 38,
            style_ends_with_row: true,
            palette: &PALETTE,
            bad_colour_restarts: false,
            controls: &CONTROLS,
            stray_code: None,
            ..PLAIN.screen
        },
        state: STATE,
        turn: TurnRules { line_length: 33, ..PLAIN.turn },
        pause: PauseRules { zero_is_longest: false, ..PLAIN.pause },
        ..PLAIN
    },
};

/// The Spectrum's, with room to save 255 objects.
pub(super) const STATE: StateLayout = StateLayout { saved_len: 294, ..PLAIN.state };

#[rustfmt::skip]
const ACTIONS: &[Op] = {
    use Op::*;
    &[
        Inventory, Describe, Quit, End, Done, Okay, AnyKey, Save, Load, Turns, Score, ClearScreen,
        DropAll, Pause, Paper, Ink, Volume, Goto, Message, Remove, Get, Drop, Wear, Destroy, Create,
        Swap, Place, Set, Clear, Plus, Minus, Let, Music,
    ]
};

/// In the order that the Oric and the BBC share: bit 0 is red, 1 green and 2 blue.
pub(super) const RGB_HUES: [Colour; 8] = [
    Colour::Hue(Hue::Black),
    Colour::Hue(Hue::Red),
    Colour::Hue(Hue::Green),
    Colour::Hue(Hue::Yellow),
    Colour::Hue(Hue::Blue),
    Colour::Hue(Hue::Magenta),
    Colour::Hue(Hue::Cyan),
    Colour::Hue(Hue::White),
];

/// A colour's number is the screen's attribute for it: inks are 0-7 and papers 16-23.
const PALETTE: [Colour; 24] = {
    let mut palette = [Colour::Keep; 24];
    let mut hue = 0;
    while hue < RGB_HUES.len() {
        (palette[hue], palette[16 + hue]) = (RGB_HUES[hue], RGB_HUES[hue]);
        hue += 1;
    }
    palette
};

/// The codes from here to `$9E` put an attribute on the screen, where it takes up a cell.
const FIRST_ATTRIBUTE: u8 = 0x80;
const ATTRIBUTES: usize = 31;

const CONTROLS: [(u8, Control); 2 * ATTRIBUTES + 5] = {
    let mut controls = [(0x0D, Control::Newline); 2 * ATTRIBUTES + 5];
    controls[1] = (0x12, Control::Style(Attribute::Inverse, 1));
    controls[2] = (0x12, Control::Space);
    controls[3] = (0x13, Control::Style(Attribute::Inverse, 0));
    controls[4] = (0x13, Control::Space);
    let mut index = 0;
    while index < ATTRIBUTES {
        let attribute = index as u8;
        let effect = match attribute {
            0..8 => Control::Style(Attribute::Ink, attribute),
            // The other two bits choose the font and double height.
            8..16 => Control::Style(Attribute::Flash, attribute >> 2 & 1),
            16..24 => Control::Style(Attribute::Paper, attribute),
            _ => Control::Nothing,
        };
        // The cell comes first, since it may start a new row.
        controls[5 + 2 * index] = (FIRST_ATTRIBUTE + attribute, Control::Space);
        controls[6 + 2 * index] = (FIRST_ATTRIBUTE + attribute, effect);
        index += 1;
    }
    controls
};

static CHARSET: Charset = {
    let mut meanings = Charset::ascii_meanings();
    meanings[0x08] = Meaning::Is(Element::Back);
    meanings[0x0E] = Meaning::Is(Element::Newline);
    assign(&mut meanings, 0x5E, "↑£©");
    assign(&mut meanings, 0x7E, "▒");
    meanings[0x7F] = Meaning::Is(Element::Block(15));
    // The editor cannot make these codes, and the interpreter skips them. A letter that lost its
    // top bit on a tape becomes one, and is still worth reading.
    let mut code = 0xA0;
    while code < meanings.len() {
        if let Meaning::Is(element) = meanings[code - 0x80] {
            meanings[code] = Meaning::Also(element);
        }
        code += 1;
    }
    Charset::inverted(0x00, meanings)
};
