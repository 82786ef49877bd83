//! The keywords of the source form.

use crate::ir::{Attribute, Colour, FontRole, Hue, Op, Place, RuleTable, Screen};

/// Something that a source spells as one of a few words, in upper or lower case.
pub(crate) trait Spelled: Copy + PartialEq + 'static {
    /// The first spelling of each value is the one that is written.
    const SPELLINGS: &'static [(&'static str, Self)];

    fn from_word(word: &str) -> Option<Self> {
        Self::SPELLINGS.iter().find(|pair| pair.0.eq_ignore_ascii_case(word)).map(|pair| pair.1)
    }

    /// Empty for a value that has no word.
    fn word(self) -> &'static str {
        Self::SPELLINGS.iter().find(|pair| pair.1 == self).map_or("", |pair| pair.0)
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::SPELLINGS.iter().map(|pair| pair.0)
    }
}

macro_rules! spelled {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $($word:literal)|+,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant),* }

        impl Spelled for $name {
            const SPELLINGS: &'static [(&'static str, Self)] = &[$($(($word, Self::$variant),)+)*];
        }
    )*};
}

spelled! {
    /// What follows the `/` that starts a section.
    Heading {
        Control = "CTL",
        Vocabulary = "VOC",
        SystemMessages = "STX",
        Messages = "MTX",
        ObjectTexts = "OTX",
        RoomTexts = "LTX",
        Exits = "CON",
        Objects = "OBJ",
        Rules = "PRO",
        Flags = "FLG",
        Udgs = "UDG",
        Font = "FNT",
        Pictures = "PIC",
    }

    /// A line of `/CTL`. The attributes are settings too.
    Setting {
        Dialect = "dialect",
        CarryLimit = "carry-limit",
        Border = "border",
        Wrap = "wrap",
        Goal = "goal",
        DefaultMessages = "default-messages",
        ExtraWords = "extra-words",
        Pictures = "pictures",
        SplitRow = "split-row",
    }

    /// The first word between braces in a text. The attributes are escapes too.
    Escape {
        Newline = "newline",
        Comma = "comma",
        Back = "back",
        Tab = "tab",
        At = "at",
        Block = "block",
        Udg = "udg",
        Glyph = "glyph",
        Keyword = "keyword",
        Code = "code",
        Wrap = "wrap",
        NoWrap = "nowrap",
    }

    /// A drawing instruction. Ink, paper, bright and flash are instructions too.
    Instruction {
        Plot = "PLOT",
        AbsoluteMove = "AMOVE",
        Line = "LINE",
        Move = "MOVE",
        Fill = "FILL",
        Shade = "SHADE",
        ErasingShade = "BSHADE",
        Block = "BLOCK",
        Gosub = "GOSUB",
        RelativePlot = "RPLOT",
    }

    /// In the order of their numbers.
    Direction {
        North = "N",
        NorthEast = "NE",
        East = "E",
        SouthEast = "SE",
        South = "S",
        SouthWest = "SW",
        West = "W",
        NorthWest = "NW",
    }
}

/// Marks a picture that is only a part of others.
pub(crate) const SUBROUTINE: &str = "subroutine";
/// Marks an object that AUTOW and AUTOR should know.
pub(crate) const WEARABLE: &str = "wearable";
/// Marks a font that is the machine's own.
pub(crate) const ROM_FONT: &str = "rom";
/// Stands before a word's number, where no spelling gives it.
pub(crate) const WORD_NUMBER: char = '#';
pub(crate) const PIXEL_CLEAR: char = '.';
pub(crate) const PIXEL_SET: char = '#';

impl Spelled for bool {
    const SPELLINGS: &'static [(&'static str, Self)] = &[("on", true), ("off", false)];
}

impl Spelled for Attribute {
    const SPELLINGS: &'static [(&'static str, Self)] = &[
        ("ink", Self::Ink),
        ("paper", Self::Paper),
        ("flash", Self::Flash),
        ("bright", Self::Bright),
        ("inverse", Self::Inverse),
        ("over", Self::Over),
    ];
}

impl Spelled for Colour {
    const SPELLINGS: &'static [(&'static str, Self)] = &[
        ("black", Self::Hue(Hue::Black)),
        ("blue", Self::Hue(Hue::Blue)),
        ("red", Self::Hue(Hue::Red)),
        ("magenta", Self::Hue(Hue::Magenta)),
        ("green", Self::Hue(Hue::Green)),
        ("cyan", Self::Hue(Hue::Cyan)),
        ("yellow", Self::Hue(Hue::Yellow)),
        ("white", Self::Hue(Hue::White)),
        ("keep", Self::Keep),
        ("contrast", Self::Contrast),
    ];
}

impl Spelled for Place {
    const SPELLINGS: &'static [(&'static str, Self)] = &[
        ("_", Self::NotCreated),
        ("*", Self::NotCreated),
        ("NOWHERE", Self::NotCreated),
        ("WORN", Self::Worn),
        ("CARRIED", Self::Carried),
    ];
}

impl Spelled for FontRole {
    const SPELLINGS: &'static [(&'static str, Self)] =
        &[("first", Self::First), ("second", Self::Second), ("current", Self::Current)];
}

impl Spelled for RuleTable {
    const SPELLINGS: &'static [(&'static str, Self)] = &[
        ("0", Self::Response),
        ("2", Self::Process),
        ("response", Self::Response),
        ("process", Self::Process),
    ];
}

/// The first of a machine's numbers for a colour.
pub(crate) fn colour_number(screen: &Screen, colour: Colour) -> Option<u8> {
    screen.palette.iter().position(|listed| *listed == colour).map(|number| number as u8)
}

/// Whether an op's one operand may be a colour's name.
pub(crate) fn takes_colour(op: Op) -> bool {
    matches!(op, Op::Ink | Op::Paper | Op::Border)
}
