//! The ZX Spectrum's character set and its six interpreters: versions A and C, a late revision of
//! C, and C with each of three add-ons. The Illustrator brings pictures, the Patch split screens
//! and a second font, and the Press compressed text.

use super::{Charset, Definition, Layout, Meaning, Opcodes};
use crate::ir::{
    Attribute, Colour, Control, Dialect, Element, FIRST_UDG, FlagId, FlagRoles, Hue, Interpreter,
    Keyboard, Keyword, Lighting, ObjectRules, Obstacle, PauseFunction, PauseRules, PauseSelector,
    Phrase, PhraseBook, PictureRules, PictureScreen, PlaceCodes, Screen, Slot, StateLayout, Tick,
    Timer, TurnRules, WornSuffix,
};

/// The first address above the ROM.
pub(crate) const RAM: usize = 0x4000;
pub(crate) const MEMORY_END: usize = 0x1_0000;

/// Before the header stand these codes, each with its value, and then the border colour.
pub(crate) const COLOUR_MARKERS: [u8; 6] = [0x10, 0x11, 0x12, 0x13, 0x14, 0x15];
pub(crate) const COLOUR_BLOCK_LEN: usize = 13;

pub(crate) const UDGS_IN_A: usize = 0x6933;
const UDGS_IN_C: usize = 0x6ADC;

/// Where an interpreter keeps the user-defined graphics.
pub(crate) fn udg_address(dialect: Dialect) -> usize {
    if dialect == Dialect::SpectrumA { UDGS_IN_A } else { UDGS_IN_C }
}

/// The Illustrator's directory: `$FF`, three pointers, this address, and the number of pictures.
pub(crate) const PICTURE_DIRECTORY: usize = 0xFAB5;

/// One of the texts that version A keeps inside its interpreter.
pub(crate) struct BuiltInText {
    /// Its number among the system messages of the IR.
    pub(crate) number: u8,
    /// Where it stands, unless the interpreter has been altered.
    pub(crate) address: usize,
    /// Where the interpreter loads that address, with `LD HL,nn`.
    pub(crate) loaded_at: usize,
}

/// In the order of memory, which is how listings number them. The last five belong to the line
/// editor and its error reports, and no engine prints them.
#[rustfmt::skip]
pub(crate) const TEXTS_IN_A: [BuiltInText; 32] = {
    const fn text(number: u8, address: usize, loaded_at: usize) -> BuiltInText {
        BuiltInText { number, address, loaded_at }
    }
    [
        text(0, 0x69DB, 0x6272), text(1, 0x69FC, 0x62AE), text(2, 0x6A0F, 0x631D),
        text(3, 0x6A26, 0x6324), text(4, 0x6A48, 0x632B), text(5, 0x6A65, 0x6332),
        text(6, 0x6A7C, 0x6354), text(7, 0x6AB5, 0x63C4), text(8, 0x6AD5, 0x63CE),
        text(9, 0x6AE8, 0x64EC), text(10, 0x6AFB, 0x6520), text(11, 0x6B05, 0x6536),
        text(12, 0x6B15, 0x653F), text(13, 0x6B35, 0x6553), text(14, 0x6B64, 0x6562),
        text(15, 0x6B7A, 0x6578), text(16, 0x6B7E, 0x6581), text(17, 0x6B9F, 0x65D5),
        text(18, 0x6BAF, 0x65E8), text(21, 0x6BB5, 0x6603), text(23, 0x6BC6, 0x6636),
        text(24, 0x6BDD, 0x663F), text(25, 0x6BFD, 0x6644), text(26, 0x6C12, 0x664D),
        text(27, 0x6C21, 0x6656), text(28, 0x6C3B, 0x6681), text(29, 0x6C4E, 0x6693),
        text(32, 0x6C69, 0x683E), text(33, 0x6C73, 0x68D3), text(34, 0x6C7F, 0x61DD),
        text(35, 0x6C8D, 0x61E2), text(36, 0x6C9B, 0x61E7),
    ]
};

/// The system messages that are one character in version A's code, with the address of the
/// `LD A,n` that holds each.
pub(crate) const LETTERS_IN_A: [(Phrase, usize); 5] = [
    (Phrase::Plural, 0x65F6),
    (Phrase::EndOfTurns, 0x65F9),
    (Phrase::AfterScore, 0x6613),
    (Phrase::Yes, 0x654A),
    (Phrase::No, 0x655C),
];

static CHARSET: Charset = {
    let mut meanings = Charset::ascii_meanings();
    let mut index = 0;
    while index < meanings.len() {
        let code = index as u8;
        meanings[index] = match (code, Keyword::from_code(code)) {
            (0x06, _) => Meaning::Is(Element::Comma),
            (0x08, _) => Meaning::Is(Element::Back),
            (0x0D, _) => Meaning::Is(Element::Newline),
            (0x10..=0x15, _) => Meaning::Style(Attribute::ALL[index - 0x10]),
            (0x16, _) => Meaning::At,
            (0x17, _) => Meaning::Tab,
            (0x5E, _) => Meaning::Is(Element::Char('↑')),
            (0x60, _) => Meaning::Is(Element::Char('£')),
            (0x7F, _) => Meaning::Is(Element::Char('©')),
            (0x80..FIRST_UDG, _) => Meaning::Is(Element::Block(code - 0x80)),
            (_, Some(keyword)) => Meaning::Is(Element::Keyword(keyword)),
            (FIRST_UDG.., _) => Meaning::Is(Element::Glyph(code)),
            _ => meanings[index],
        };
        index += 1;
    }
    Charset::inverted(0x1F, meanings)
};

pub(super) static A: Definition = Definition {
    name: "a",
    title: "Spectrum version A",
    layout: &Layout::A,
    header_address: 0x6D11,
    opcodes: Opcodes::SPECTRUM_A,
    interpreter: Interpreter {
        dialect: Dialect::SpectrumA,
        // Its message begins with a tab, which the interpreter skips when there is room.
        screen: Screen { worn_suffix: WornSuffix::FollowsOrTabs, ..PLAIN.screen },
        ..PLAIN
    },
    ..VERSION_C
};

pub(super) static C: Definition = VERSION_C;

pub(super) static ILLUSTRATOR: Definition = Definition {
    name: "illustrator",
    title: "Spectrum version C with the Illustrator",
    interpreter: Interpreter { dialect: Dialect::Illustrator, pictures: Some(PICTURES), ..PLAIN },
    ..VERSION_C
};

pub(super) static PATCH: Definition = Definition {
    name: "patch",
    title: "Spectrum version C with the Patch",
    interpreter: PATCHED,
    ..VERSION_C
};

pub(super) static PRESS: Definition = Definition {
    name: "press",
    title: "Spectrum version C with the Press",
    interpreter: Interpreter {
        dialect: Dialect::Press,
        pause: PauseRules { functions: &PRESS_FUNCTIONS, ..PATCHED.pause },
        ..PATCHED
    },
    ..VERSION_C
};

pub(super) static LATE: Definition = Definition {
    name: "late",
    title: "Spectrum version C, late revision",
    interpreter: Interpreter {
        dialect: Dialect::Late,
        screen: Screen { controls: &[(7, Control::Newline), CURSOR_RIGHT], ..PLAIN.screen },
        turn: TurnRules { line_length: 29, ..PLAIN.turn },
        pause: PauseRules {
            functions: &[(254, PauseFunction::RamLoad), (255, PauseFunction::RamSave)],
            ..PLAIN.pause
        },
        pictures: Some(PictureRules {
            has_override_bits: true,
            screen: PictureScreen::Split { height_flag: None, default_row: 12 },
            ..PICTURES
        }),
        ..PLAIN
    },
    ..VERSION_C
};

/// Where some releases of the Press put the third and fourth words of a command.
pub(crate) const EXTRA_WORDS: [FlagId; 2] = [FlagId(25), FlagId(26)];

const VERSION_C: Definition = Definition {
    name: "c",
    title: "Spectrum version C",
    layout: &Layout::C,
    header_address: 0x6B92,
    colour_bytes: None,
    opcodes: Opcodes::SPECTRUM_C,
    charset: &CHARSET,
    interpreter: PLAIN,
};

/// A fault of the ROM makes this code do nothing.
const CURSOR_RIGHT: (u8, Control) = (9, Control::Nothing);

const fn timer(flag: u8, tick: Tick, when: Lighting) -> Timer {
    Timer { flag: FlagId(flag), tick, when }
}

/// Version C, from which most other interpreters differ only a little.
pub(super) const PLAIN: Interpreter = Interpreter {
    dialect: Dialect::SpectrumC,
    screen: Screen {
        columns: 32,
        wraps_words: false,
        leaves_full_row: false,
        style_ends_with_row: false,
        palette: &[
            Colour::Hue(Hue::Black),
            Colour::Hue(Hue::Blue),
            Colour::Hue(Hue::Red),
            Colour::Hue(Hue::Magenta),
            Colour::Hue(Hue::Green),
            Colour::Hue(Hue::Cyan),
            Colour::Hue(Hue::Yellow),
            Colour::Hue(Hue::White),
            Colour::Keep,
            Colour::Contrast,
        ],
        bad_colour_restarts: true,
        controls: &[CURSOR_RIGHT],
        stray_code: Some('?'),
        worn_suffix: WornSuffix::FollowsOrRightAligned,
    },
    state: StateLayout {
        first_flag: Slot(0),
        flag_count: 37,
        first_object: Slot(37),
        room: Slot(35),
        verb: Slot(33),
        noun: Slot(34),
        carry_limit: None,
        font: None,
        saved_len: 256,
    },
    flags: FlagRoles {
        darkness: FlagId(0),
        dark_when_zero: false,
        carried_count: FlagId(1),
        timers: &[
            timer(2, Tick::Description, Lighting::Any),
            timer(3, Tick::Description, Lighting::Dark),
            timer(4, Tick::Description, Lighting::Unlit),
            timer(5, Tick::Turn, Lighting::Any),
            timer(6, Tick::Turn, Lighting::Any),
            timer(7, Tick::Turn, Lighting::Any),
            timer(8, Tick::Turn, Lighting::Any),
            timer(9, Tick::Turn, Lighting::Dark),
            timer(10, Tick::Turn, Lighting::Unlit),
        ],
        score: Some(FlagId(30)),
        turns: Some(FlagId(31)),
        extra_words: None,
        first_wide: None,
        described: None,
    },
    turn: TurnRules {
        exits_first: true,
        prompts: &[
            (29, Phrase::FirstPrompt),
            (59, Phrase::SecondPrompt),
            (89, Phrase::ThirdPrompt),
            (100, Phrase::FourthPrompt),
        ],
        keyboard: Keyboard::LettersAndDigits,
        line_length: 30,
        zero_is_a_word: false,
        first_non_direction: 13,
        stopping_answers: true,
        inventory_ends_table: true,
        missing_room_restarts: false,
        farewell: &[Phrase::Farewell],
        chance_includes_limit: true,
    },
    objects: ObjectRules {
        places: PlaceCodes { not_created: 252, worn: 253, carried: 254, list_end: Some(255) },
        worn_is_counted: false,
        count_wraps: true,
        first_wearable: 200,
        get: &[
            (Obstacle::Held, Phrase::AlreadyHeld),
            (Obstacle::NotHere, Phrase::NotHere),
            (Obstacle::Full, Phrase::CannotCarryMore),
        ],
        drop: &[
            (Obstacle::WornAndFull, Phrase::HandsFull),
            (Obstacle::NeitherCarriedNorWorn, Phrase::NotHeld),
        ],
        wear: &[(Obstacle::Worn, Phrase::AlreadyWorn), (Obstacle::NotHeld, Phrase::NotHeld)],
        remove: &[(Obstacle::NotWorn, Phrase::NotWearing), (Obstacle::Full, Phrase::HandsFull)],
    },
    phrases: PhraseBook::SystemMessages,
    pause: PauseRules { zero_is_longest: true, selector: PauseSelector::Operand, functions: &[] },
    pictures: None,
};

const PICTURES: PictureRules =
    PictureRules { control: FlagId(29), has_override_bits: false, screen: PictureScreen::Full };

const PATCHED: Interpreter = Interpreter {
    dialect: Dialect::Patch,
    state: StateLayout { carry_limit: Some(Slot(255)), font: Some(Slot(254)), ..PLAIN.state },
    turn: TurnRules {
        prompts: &[
            (44, Phrase::FirstPrompt),
            (89, Phrase::SecondPrompt),
            (100, Phrase::ThirdPrompt),
        ],
        farewell: &[Phrase::Farewell, Phrase::Okay],
        ..PLAIN.turn
    },
    pause: PauseRules {
        selector: PauseSelector::Flag(FlagId(28)),
        functions: PRESS_FUNCTIONS.split_at(21).0,
        ..PLAIN.pause
    },
    pictures: Some(PictureRules {
        screen: PictureScreen::Split { height_flag: Some(FlagId(27)), default_row: 12 },
        ..PICTURES
    }),
    ..PLAIN
};

/// The Patch has all but the last.
const PRESS_FUNCTIONS: [(u8, PauseFunction); 22] = {
    use PauseFunction::*;
    [
        (1, Sound),
        (2, Sound),
        (3, Sound),
        (4, Nothing), // Flashes the screen.
        (5, Sound),
        (6, Sound),
        (7, FirstFont),
        (8, SecondFont),
        (9, ClearScreen),
        (10, ObjectsHeading { limit: 30 }),
        (11, SetCarryLimit),
        (12, NewGame),
        (13, Exit),
        (14, RaiseCarryLimit),
        (15, LowerCarryLimit),
        (16, Nothing), // Three key clicks.
        (17, Nothing),
        (18, Nothing),
        (19, SwitchPictures),
        (20, Nothing), // The Patch moves the print position up.
        (21, RamSaveOrLoad { load: 50 }),
        (22, TapeFlag),
    ]
};
