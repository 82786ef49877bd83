//! How interpreters differ, as data. Engines and back ends read this and never ask which machine
//! a game came from. The values for each dialect are in the `dialect` module.

use super::{Attribute, FlagId, ObjectId, Phrase, PhraseBook, Place, RoomId};

/// A computer that the Quill ran on. `dialect/machines.rs` has a row for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Machine {
    Spectrum,
    Cpc,
    C64,
    Bbc,
    Oric,
    Ql,
}

/// A machine, and on the Spectrum one of its six interpreters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Spectrum version A, whose system messages are part of the interpreter.
    SpectrumA,
    /// Spectrum version C.
    SpectrumC,
    /// Version C with full-screen pictures.
    Illustrator,
    /// Version C with split-screen pictures and the PAUSE functions.
    Patch,
    /// The Patch with compressed text.
    Press,
    /// The late revision of version C, with split screens and RAM save built in.
    Late,
    /// The Amstrad CPC.
    Cpc,
    /// The Commodore 64.
    C64,
    /// The BBC Micro and the Acorn Electron.
    Bbc,
    /// The Oric 1 and the Atmos.
    Oric,
    /// The Sinclair QL.
    Ql,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interpreter {
    /// For naming the game's kind and for packing it; never for deciding how it plays.
    pub(crate) dialect: Dialect,
    pub(crate) screen: Screen,
    pub(crate) state: StateLayout,
    pub(crate) flags: FlagRoles,
    pub(crate) turn: TurnRules,
    pub(crate) objects: ObjectRules,
    pub(crate) phrases: PhraseBook,
    pub(crate) pause: PauseRules,
    /// `None` when the interpreter draws no pictures.
    pub(crate) pictures: Option<PictureRules>,
}

/// The eight colours that every output can show, in the Spectrum's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hue {
    /// The Spectrum's colour 0.
    Black,
    /// The Spectrum's colour 1.
    Blue,
    /// The Spectrum's colour 2.
    Red,
    /// The Spectrum's colour 3.
    Magenta,
    /// The Spectrum's colour 4.
    Green,
    /// The Spectrum's colour 5.
    Cyan,
    /// The Spectrum's colour 6.
    Yellow,
    /// The Spectrum's colour 7.
    White,
}

impl Hue {
    pub(crate) const ALL: [Self; 8] = {
        use Hue::*;
        [Black, Blue, Red, Magenta, Green, Cyan, Yellow, White]
    };
}

/// What one of a machine's colour numbers means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colour {
    Hue(Hue),
    /// Whatever is on the screen already.
    Keep,
    /// Black or white, against the other colour.
    Contrast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Screen {
    pub(crate) columns: u8,
    /// False where authors had to pad their text, since lines break after any character.
    pub(crate) wraps_words: bool,
    /// Whether the cursor leaves a row as soon as it is full, so that a newline in a text then
    /// makes a blank row.
    pub(crate) leaves_full_row: bool,
    /// Whether each row starts in the style in which the text began.
    pub(crate) style_ends_with_row: bool,
    /// Indexed by the machine's colour number.
    pub(crate) palette: &'static [Colour],
    /// Whether a colour outside the palette is a ROM error, which starts a new game.
    pub(crate) bad_colour_restarts: bool,
    /// What each `Element::Code` does. A code may be listed several times, for several effects.
    pub(crate) controls: &'static [(u8, Control)],
    /// What a code that is not in `controls` prints.
    pub(crate) stray_code: Option<char>,
    pub(crate) worn_suffix: WornSuffix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Control {
    Nothing,
    Newline,
    Space,
    Style(Attribute, u8),
    ToggleInverse,
    /// Back to the style in which the text began.
    ResetStyle,
}

/// Where the inventory puts "(worn)".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WornSuffix {
    Follows,
    /// After the object if it fits, otherwise against the right edge of the next line.
    FollowsOrRightAligned,
    /// The text begins with a tab, which is skipped if the rest fits after the object.
    FollowsOrTabs,
}

/// An offset into the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub(crate) u16);

/// The state is one block of bytes. Nothing is range-checked, so a high flag number can name the
/// room or an object's place, as it does on the real machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StateLayout {
    pub(crate) first_flag: Slot,
    /// The flags that a new game clears. Higher numbers reach into other data.
    pub(crate) flag_count: u8,
    pub(crate) first_object: Slot,
    pub(crate) room: Slot,
    pub(crate) verb: Slot,
    pub(crate) noun: Slot,
    /// Present when PAUSE functions can change the limit.
    pub(crate) carry_limit: Option<Slot>,
    /// Holds 255 while the second font is in use.
    pub(crate) font: Option<Slot>,
    /// A saved position is this many bytes from the start of the state. It is even.
    pub(crate) saved_len: u16,
}

impl StateLayout {
    /// Room for any layout, with 256 flags and 256 objects.
    pub(crate) const BYTES: usize = 520;

    pub(crate) fn flag(&self, flag: FlagId) -> Slot {
        Slot(self.first_flag.0 + u16::from(flag.0))
    }

    pub(crate) fn object(&self, object: ObjectId) -> Slot {
        Slot(self.first_object.0 + u16::from(object.0))
    }
}

/// The flags that the interpreter itself reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FlagRoles {
    pub(crate) darkness: FlagId,
    /// True where the flag means light: it starts at 255, and zero is dark.
    pub(crate) dark_when_zero: bool,
    pub(crate) carried_count: FlagId,
    pub(crate) timers: &'static [Timer],
    pub(crate) score: Option<FlagId>,
    /// The low byte. The high byte is the next flag.
    pub(crate) turns: Option<FlagId>,
    /// Where the third and fourth words of a command go.
    pub(crate) extra_words: Option<[FlagId; 2]>,
    /// From this flag up, arithmetic carries into the next flag.
    pub(crate) first_wide: Option<FlagId>,
    /// Set to 255 by each description.
    pub(crate) described: Option<FlagId>,
}

/// A flag that counts down to zero by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Timer {
    pub(crate) flag: FlagId,
    pub(crate) tick: Tick,
    pub(crate) when: Lighting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tick {
    Description,
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lighting {
    Any,
    /// The darkness flag says dark, whether or not the light is present.
    Dark,
    /// Dark, and the light is absent.
    Unlit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurnRules {
    /// Whether exits are tried before the Response table, or only if it does nothing.
    pub(crate) exits_first: bool,
    /// Each prompt with the highest roll that gives it. With none, no roll is used.
    pub(crate) prompts: &'static [(u8, Phrase)],
    pub(crate) keyboard: Keyboard,
    /// Characters after this many are ignored.
    pub(crate) line_length: u8,
    /// Whether a word numbered 0 is known to the parser.
    pub(crate) zero_is_a_word: bool,
    /// Words below this number are directions.
    pub(crate) first_non_direction: u8,
    /// Whether DONE, or an AUTO action that finds no object, counts as an answer to the command.
    /// Where it does not, AUTO fails silently and the exits are still tried.
    pub(crate) stopping_answers: bool,
    pub(crate) inventory_ends_table: bool,
    /// Whether describing a room that does not exist starts a new game.
    pub(crate) missing_room_restarts: bool,
    pub(crate) farewell: &'static [Phrase],
    /// Whether `CHANCE n` holds on a roll of exactly *n*, or only on a lower one.
    pub(crate) chance_includes_limit: bool,
}

impl TurnRules {
    /// The highest roll, of 1 to 100, on which `CHANCE percent` holds. With 0 it never does, and
    /// from 100 up it always does.
    pub(crate) fn highest_passing_roll(&self, percent: u8) -> u8 {
        percent.saturating_sub(u8::from(!self.chance_includes_limit))
    }
}

/// The keys that the line editor accepts. It makes letters upper case, and drops their accents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Keyboard {
    LettersAndDigits,
    Printable,
}

/// The one ASCII letter that a Latin letter beyond ASCII is typed as: `e` for `é`, `s` for `ß`.
pub(crate) fn plain_letter(letter: char) -> Option<char> {
    let is_latin = matches!(letter, 'À'..='ɏ' | 'Ḁ'..='ỹ') && letter.is_alphabetic();
    let plain = is_latin.then(|| deunicode::deunicode_char(letter))??;
    plain.chars().next().filter(char::is_ascii_alphabetic)
}

impl Keyboard {
    /// What a key puts in the line, or `None` if it is ignored.
    pub(crate) fn accept(self, key: char) -> Option<char> {
        let key = plain_letter(key).unwrap_or(key);
        let accepted = match self {
            Self::LettersAndDigits => key.is_ascii_alphanumeric(),
            Self::Printable => key.is_ascii_graphic(),
        };
        (accepted || key == ' ').then(|| key.to_ascii_uppercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ObjectRules {
    pub(crate) places: PlaceCodes,
    /// Whether worn objects count as carried.
    pub(crate) worn_is_counted: bool,
    /// Whether that count wraps round at 0 and 255, or stops there.
    pub(crate) count_wraps: bool,
    /// AUTOW and AUTOR know only words from this number up.
    pub(crate) first_wearable: u8,
    /// The checks of each action, in order. The first that applies speaks and ends the table.
    pub(crate) get: &'static [(Obstacle, Phrase)],
    pub(crate) drop: &'static [(Obstacle, Phrase)],
    pub(crate) wear: &'static [(Obstacle, Phrase)],
    pub(crate) remove: &'static [(Obstacle, Phrase)],
}

/// A reason to refuse to move an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Obstacle {
    /// Carried, worn, or at the code that ends the list.
    Held,
    NotHeld,
    NotHere,
    Worn,
    NotWorn,
    NeitherCarriedNorWorn,
    /// The count is at or above the limit.
    Full,
    ExactlyFull,
    WornAndFull,
}

/// The bytes that stand for places other than rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlaceCodes {
    pub(crate) not_created: u8,
    pub(crate) worn: u8,
    pub(crate) carried: u8,
    /// Follows the last object. Lists stop at any object with this code, and it counts as held.
    pub(crate) list_end: Option<u8>,
}

impl PlaceCodes {
    pub(crate) fn decode(&self, code: u8) -> Place {
        match code {
            _ if code == self.not_created => Place::NotCreated,
            _ if code == self.worn => Place::Worn,
            _ if code == self.carried => Place::Carried,
            _ => Place::Room(RoomId(code)),
        }
    }

    pub(crate) fn encode(&self, place: Place) -> u8 {
        match place {
            Place::Room(room) => room.0,
            Place::NotCreated => self.not_created,
            Place::Worn => self.worn,
            Place::Carried => self.carried,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PauseRules {
    /// Whether PAUSE 0 waits for 256 ticks, or not at all.
    pub(crate) zero_is_longest: bool,
    pub(crate) selector: PauseSelector,
    /// What PAUSE does in place of waiting, for each value of the selector.
    pub(crate) functions: &'static [(u8, PauseFunction)],
}

/// What picks a PAUSE function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PauseSelector {
    /// PAUSE's own operand.
    Operand,
    /// A flag, which returns to zero when a function runs.
    Flag(FlagId),
}

/// Each takes PAUSE's operand, *n*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PauseFunction {
    /// An effect that only the real machine has, such as a key click.
    Nothing,
    Sound,
    FirstFont,
    SecondFont,
    ClearScreen,
    /// System message *n* becomes the heading for the objects here, if *n* is below `limit`.
    ObjectsHeading {
        limit: u8,
    },
    SetCarryLimit,
    RaiseCarryLimit,
    LowerCarryLimit,
    NewGame,
    Exit,
    /// 255 turns pictures off. Anything else turns them on and marks all as not yet seen.
    SwitchPictures,
    RamSave,
    RamLoad,
    /// RAM load when *n* is `load`, otherwise RAM save.
    RamSaveOrLoad {
        load: u8,
    },
    /// Sets the flag byte of the tape block that SAVE writes and LOAD expects.
    TapeFlag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PictureRules {
    /// Bit 7 asks for the picture again. Each lit description clears it.
    pub(crate) control: FlagId,
    /// Whether bit 5 of that flag means never draw, and bit 6 always draw.
    pub(crate) has_override_bits: bool,
    pub(crate) screen: PictureScreen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PictureScreen {
    /// The picture stays until a key is pressed, and the text follows on a clear screen.
    Full,
    /// Text starts at once below the picture: on row 24 minus `height_flag` when that flag holds
    /// 4 to 24, and otherwise on `default_row`.
    Split { height_flag: Option<FlagId>, default_row: u8 },
}
