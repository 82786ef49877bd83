//! The BBC Micro and the Electron, whose Quill was written afresh and shares no table's form.

use super::charset::assign;
use super::oric::RGB_HUES;
use super::spectrum::PLAIN;
use super::{Charset, Definition, Layout, Meaning, Opcodes};
use crate::ir::{
    Dialect, Element, FlagId, FlagRoles, Interpreter, Keyboard, MessageId, ObjectRules, Obstacle,
    Op, PauseRules, Phrase, PhraseBook, PlaceCodes, Screen, Slot, StateLayout, Table, TurnRules,
    WornSuffix,
};

/// The header starts with a pointer to each of these, and one to the first free byte. The start
/// positions have none: they follow the object words.
pub(crate) const POINTERS: [Table; 8] = {
    use Table::*;
    [Vocabulary, Messages, Rooms, Objects, ObjectWords, Exits, Response, Process]
};
/// Then come the highest message, room and object numbers, and the carry limit.
pub(crate) const HIGHEST_MESSAGE_AT: usize = 18;
pub(crate) const HIGHEST_ROOM_AT: usize = 19;
pub(crate) const HIGHEST_OBJECT_AT: usize = 20;
pub(crate) const CARRY_LIMIT_AT: usize = 21;
pub(crate) const HEADER_LEN: usize = 22;

/// What the stored codes below 32 stand for, two letters each.
const PAIRS: &[u8; 64] = b"stchieinedleoueetherhelldsrentckoreaittoanssesatenoodolyadexamgh";
const SPACE_FOLLOWS: u8 = 0x80;

/// Appends the plain codes that a stored text stands for.
pub(crate) fn expand(stored: &[u8], codes: &mut Vec<u8>) {
    for byte in stored {
        let code = byte & !SPACE_FOLLOWS;
        match PAIRS.as_chunks::<2>().0.get(usize::from(code)) {
            Some(pair) => codes.extend(pair),
            None => codes.push(code),
        }
        if byte & SPACE_FOLLOWS != 0 {
            codes.push(b' ');
        }
    }
}

pub(super) static DEFINITION: Definition = Definition {
    name: "bbc",
    title: "BBC Micro",
    layout: &Layout::BBC,
    header_address: 0x3500,
    colour_bytes: None,
    opcodes: OPCODES,
    charset: &CHARSET,
    interpreter: INTERPRETER,
};

#[rustfmt::skip]
const OPCODES: Opcodes = {
    use Op::*;
    Opcodes {
        conditions: &[
            AtLess, AtGreater, NotAt, At, Present, Absent, NotWorn, Worn, NotCarried, Carried,
            Created, Destroyed, Chance, NotZero, Zero, NotEqual, Equal, Greater, Less,
        ],
        actions: &[
            Inventory, Describe, DropAll, Done, Okay, AnyKey, AutoGet, AutoDrop, AutoWear,
            AutoRemove, Save, Load, Quit, ClearScreen, End, Create, Destroy, Message, Get, Drop,
            Wear, Remove, Pause, Goto, Fragment, Set, Clear, Print, SystemCommand, Plus, Minus, Let,
            Add, Subtract, Swap, Place, MachineCode, Sound,
        ],
        mixed: Some(&[
            Inventory, Describe, DropAll, Done, Okay, AnyKey, AutoGet, AutoDrop, AutoWear,
            AutoRemove, Save, Load, Quit, ClearScreen, End,
            AtLess, AtGreater, NotAt, At, Present, Absent, NotWorn, Worn, NotCarried, Carried,
            Created, Destroyed,
            Create, Destroy, Message, Chance, Get, Drop, Wear, Remove,
            NotZero, Zero, Pause, Goto, Fragment, Set, Clear, Print, SystemCommand,
            Plus, Minus, Let, Add, Subtract, Swap, Place,
            NotEqual, Equal, Greater, Less, MachineCode, Sound,
        ]),
    }
};

/// The codes that [`expand`] gives.
static CHARSET: Charset = {
    let mut meanings = Charset::ascii_meanings();
    meanings[b'>' as usize] = Meaning::Is(Element::Newline);
    meanings[b'@' as usize] = Meaning::Also(Element::Char(' '));
    meanings[b'~' as usize] = Meaning::Is(Element::Tab { column: 13, high: 0 });
    assign(&mut meanings, 0x60, "£");
    meanings[0x7F] = Meaning::Is(Element::Back);
    // A text has a length and no end, so this is only a code that it cannot hold.
    Charset {
        mask: 0x00,
        codes: 0x20..=0x7F,
        ascii_words: true,
        ..Charset::inverted(0x00, meanings)
    }
};

/// Message 18 asks for a file's name. Message 19 ends with the mark that starts the input line.
const PHRASES: &[(Phrase, MessageId)] = &[
    (Phrase::InventoryHeading, MessageId(0)),
    (Phrase::WornSuffix, MessageId(1)),
    (Phrase::InventoryEmpty, MessageId(2)),
    (Phrase::Dark, MessageId(3)),
    (Phrase::ObjectsHere, MessageId(4)),
    (Phrase::Cannot, MessageId(5)),
    (Phrase::PressKey, MessageId(6)),
    (Phrase::ConfirmQuit, MessageId(7)),
    (Phrase::Okay, MessageId(8)),
    (Phrase::AlreadyHeld, MessageId(9)),
    (Phrase::NotHeld, MessageId(10)),
    (Phrase::NotHere, MessageId(11)),
    (Phrase::AlreadyWorn, MessageId(12)),
    (Phrase::NotWearing, MessageId(13)),
    (Phrase::NotUnderstood, MessageId(14)),
    (Phrase::NoExit, MessageId(15)),
    (Phrase::CannotCarryMore, MessageId(16)),
    (Phrase::PlayAgain, MessageId(17)),
    (Phrase::Yes, MessageId(19)),
    (Phrase::No, MessageId(19)),
];

const INTERPRETER: Interpreter = Interpreter {
    dialect: Dialect::Bbc,
    screen: Screen {
        columns: 40,
        wraps_words: false,
        leaves_full_row: true,
        style_ends_with_row: false,
        palette: &RGB_HUES,
        bad_colour_restarts: false,
        controls: &[],
        stray_code: None,
        worn_suffix: WornSuffix::Follows,
    },
    state: StateLayout {
        first_object: Slot(0),
        first_flag: Slot(256),
        flag_count: 64,
        room: Slot(258),
        verb: Slot(514),
        noun: Slot(515),
        carry_limit: None,
        font: None,
        saved_len: 320,
    },
    flags: FlagRoles {
        darkness: FlagId(0),
        dark_when_zero: true,
        carried_count: FlagId(1),
        timers: &[],
        score: None,
        turns: None,
        extra_words: None,
        first_wide: Some(FlagId(48)),
        described: Some(FlagId(63)),
    },
    turn: TurnRules {
        exits_first: false,
        prompts: &[],
        keyboard: Keyboard::Printable,
        line_length: 39,
        zero_is_a_word: true,
        first_non_direction: 13,
        stopping_answers: false,
        inventory_ends_table: false,
        missing_room_restarts: true,
        farewell: &[],
        chance_includes_limit: true,
    },
    objects: ObjectRules {
        places: PlaceCodes { carried: 253, worn: 254, not_created: 255, list_end: None },
        worn_is_counted: true,
        count_wraps: false,
        first_wearable: 200,
        get: &[
            (Obstacle::ExactlyFull, Phrase::CannotCarryMore),
            (Obstacle::Held, Phrase::AlreadyHeld),
            (Obstacle::NotHere, Phrase::NotHere),
        ],
        drop: &[
            (Obstacle::Worn, Phrase::Cannot),
            (Obstacle::NeitherCarriedNorWorn, Phrase::NotHeld),
        ],
        wear: &[
            (Obstacle::Worn, Phrase::AlreadyWorn),
            (Obstacle::NeitherCarriedNorWorn, Phrase::NotHeld),
        ],
        remove: &[(Obstacle::NotWorn, Phrase::NotWearing)],
    },
    phrases: PhraseBook::Messages(PHRASES),
    pause: PauseRules { zero_is_longest: false, ..PLAIN.pause },
    pictures: None,
};
