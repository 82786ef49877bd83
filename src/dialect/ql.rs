//! The Sinclair QL, as its manual describes it: version C with more flags and three more actions.

use super::charset::assign;
use super::spectrum::PLAIN;
use super::{Charset, ColourBytes, Definition, Layout, Meaning, Opcodes};
use crate::ir::{
    Attribute, Control, Dialect, Element, FlagId, FlagRoles, Interpreter, Op, Screen, Slot,
    StateLayout, TurnRules,
};

pub(super) static DEFINITION: Definition = Definition {
    name: "ql",
    title: "Sinclair QL",
    layout: &Layout::QL,
    header_address: 0,
    colour_bytes: Some(ColourBytes { ink: 2, paper: 3, border: Some(5) }),
    opcodes: Opcodes::with_actions(ACTIONS),
    charset: &CHARSET,
    interpreter: Interpreter {
        dialect: Dialect::Ql,
        screen: Screen {
            columns: 37,
            wraps_words: true,
            palette: PLAIN.screen.palette.split_at(8).0,
            bad_colour_restarts: false,
            controls: &[
                (0x0A, Control::Newline),
                (0x18, Control::ToggleInverse),
                (0x19, Control::ResetStyle),
            ],
            stray_code: None,
            ..PLAIN.screen
        },
        // The manual gives the room and the words no flags, so they follow the last.
        state: StateLayout {
            flag_count: 68,
            verb: Slot(64),
            noun: Slot(65),
            room: Slot(66),
            first_object: Slot(68),
            saved_len: 324,
            ..PLAIN.state
        },
        flags: FlagRoles { score: Some(FlagId(60)), turns: Some(FlagId(61)), ..PLAIN.flags },
        turn: TurnRules { line_length: 35, ..PLAIN.turn },
        ..PLAIN
    },
};

#[rustfmt::skip]
const ACTIONS: &[Op] = {
    use Op::*;
    &[
        Inventory, Describe, Quit, End, Done, Okay, AnyKey, Save, Load, Turns, Score, ClearScreen,
        DropAll, AutoGet, AutoDrop, AutoWear, AutoRemove, Pause, Paper, Ink, Border, Goto, Message,
        Remove, Get, Drop, Wear, Destroy, Create, Swap, Place, Set, Clear, Plus, Minus, Let, Sound,
        RamSave, RamLoad, SystemMessage,
    ]
};

static CHARSET: Charset = {
    let mut meanings = Charset::ascii_meanings();
    let mut ink = 0;
    while ink < 8 {
        meanings[0x10 + ink as usize] = Meaning::Is(Element::Style(Attribute::Ink, ink));
        ink += 1;
    }
    assign(&mut meanings, 0x60, "£");
    assign(&mut meanings, 0x7F, "©");
    assign(&mut meanings, 0x80, "äãåéöõøüçñæœáàâë");
    assign(&mut meanings, 0x90, "èêïíìîóòôúùûß¢¥`");
    assign(&mut meanings, 0xA0, "ÄÃÅÉÖÕØÜÇÑÆŒαδθλ");
    assign(&mut meanings, 0xB0, "µπφ¡¿?§¤«»°÷←→↑↓");
    meanings[0xFE] = Meaning::Is(Element::Newline);
    Charset::inverted(0x00, meanings)
};
