//! The host: the input, output and game data that each engine supplies to the lowered code.

use super::code::{Kind, listed_enum};

listed_enum! {
    /// A call to the host. Its parameters are in brackets at the start of its description.
    /// In scripted play, nothing here waits, clears the screen or asks for a file.
    Host {
        /// `(n)` Each prints a text with no newline after it, or nothing if there is none. At a
        /// bad code in the text it calls `Routine::Fault`.
        ShowRoom,
        ShowObject,
        ShowMessage,
        ShowSystemMessage,
        /// `(object)` Prints what follows a worn object in the inventory.
        ShowWornSuffix,
        /// `(n)` Prints a number from 0 to 65535.
        ShowNumber,
        NewLine,
        /// `(notice)` Prints one of our own notices, and a newline unless it is open-ended.
        Notify,

        /// Never erases text that the player has had no chance to read.
        ClearScreen,
        WaitForKey,
        /// `(ticks)` Waits for fiftieths of a second.
        Wait,
        Beep,
        /// `(colour)` A `Hue`, or [`CONTRAST`].
        Ink,
        Paper,
        Border,
        /// `(room, drawing)` Deals with a room's picture as a [`Drawing`] says, if it has one.
        Picture,
        /// Marks every picture as not yet seen.
        ForgetPictures,

        /// `(question)` Reads until there is a line for the game, and returns 0; or until there is
        /// a `#` command that the library carries out, and returns its [`Request`].
        ReadLine,
        /// The first character of that line, in upper case, or 0.
        FirstLetter,
        /// The number of its next word that is in the vocabulary, or -1.
        NextWord,
        /// A number from 0 to 255 for the generator to start from.
        Seed,

        /// `(object)`
        StartPlace,
        /// `(word)` The first object with that word, or -1.
        ObjectNamed,
        /// `(room, word)` Where the room's first exit for that word leads, or -1.
        ExitTo,
        /// `(place, from, end)` The first object from `from` up that is at the place, or else `end`.
        FindPlace,

        /// `(bank)` Copies the saved part of the state to a [`Bank`], from one, or compares them.
        Store,
        Recall,
        Matches,
        /// `(tape flag)` Writes the state as a saved position. Says why if it cannot, and returns
        /// whether it did.
        WritePosition,
        /// Replaces the state with a saved position, and returns its tape flag. Says why if it
        /// cannot, and returns -1.
        ReadPosition,

        /// `(outcome)` Leaves every routine, and calls `Routine::Play` with the outcome.
        Jump,
        /// `(reset)` Ends the program. The argument says that the game did so without asking.
        Exit,
    }
}

impl Host {
    /// The type of its first parameter. Any others are numbers.
    pub(crate) fn first_kind(self) -> Kind {
        match self {
            Self::ShowMessage => Kind::Message,
            Self::ShowSystemMessage => Kind::SystemMessage,
            Self::Ink | Self::Paper | Self::Border => Kind::Colour,
            Self::Store | Self::Recall | Self::Matches => Kind::Bank,
            _ => Kind::Number,
        }
    }
}

/// Black or white, against the other colour.
pub(crate) const CONTRAST: u8 = 8;

listed_enum! {
    /// A copy of the state.
    Bank {
        RamSave,
        /// An earlier state. If play returns to it without reading a line, the game is in a loop.
        Mark,
        /// For going back when a position is refused.
        Spare,
    }
}

listed_enum! {
    Drawing {
        Never,
        IfUnseen,
        Always,
    }
}

listed_enum! {
    /// What a line is read for.
    Question {
        Command,
        /// The answer to QUIT or to END.
        YesOrNo,
    }
}

listed_enum! {
    /// What `Host::ReadLine` returns.
    Request {
        Line,
        Save,
        Restore,
        Restart,
    }
}
