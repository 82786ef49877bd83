//! What the engines say for themselves, and the `#` commands that they take.

use super::code::listed_enum;

/// Declares [`Notice`], and the text of each.
macro_rules! notices {
    ($($notice:ident => $text:literal,)*) => {
        listed_enum! { Notice { $($notice,)* } }

        impl Notice {
            pub(crate) fn text(self) -> &'static str {
                match self { $(Self::$notice => $text,)* }
            }
        }
    };
}

notices! {
    Welcome => "[Type #help for #undo, #save and more.]",
    Help => "[Commands are one or two words, such as GET LAMP. These take no turn:\n\
        #undo - take back the last move\n\
        #save - save your position in a file\n\
        #restore - go back to a saved position\n\
        #transcript - start or stop copying the game to a file\n\
        #restart - start a new game\n\
        #quit - stop playing\n\
        #state - show the room, the flags and each object's place\n\
        #roll N - make every random roll N, from 1 to 100]",
    UnknownCommand => "[That is not one of the # commands; #help lists them.]",
    BadRoll => "[#roll takes a number from 1 to 100.]",
    Stuck => "[The game is stuck in an endless loop. Type #undo, #restore, #restart or #quit.]",
    BadCode => "[The game used a colour or a position that is out of range. \
        The original starts a new game at this; #undo goes back.]",
    NoRoom => "[The game has no room ",
    NoMessage => "[The game has no message ",
    CloseBracket => ".]",
    Undone => "[The last move is undone.]",
    CannotUndo => "[There is no move to undo.]",
    Saved => "[Saved.]",
    NotSaved => "[Not saved: the file could not be written.]",
    NoPosition => "[Not loaded: no saved position was found.]",
    DamagedPosition => "[Not loaded: that file is damaged, or is not a saved position.]",
    OtherTapeFlag => "[Not loaded: that position is marked for another game or part.]",
    OtherRooms => "[Not loaded: that position is from another game, in a room that this one lacks.]",
    OtherObjects => "[That position has another number of objects, so it may be from another game; \
        #undo goes back.]",
    TranscriptOn => "[The transcript is on.]",
    TranscriptOff => "[The transcript is off.]",
    KeyToClear => "[Press a key.]",
}

impl Notice {
    /// Whether something follows it on its line.
    pub(crate) fn is_open_ended(self) -> bool {
        matches!(self, Self::NoRoom | Self::NoMessage)
    }

    /// Whether scripted play leaves it out, so as to print just what the original does.
    pub(crate) fn is_advice(self) -> bool {
        matches!(self, Self::Welcome | Self::OtherObjects | Self::KeyToClear)
    }
}

listed_enum! {
    /// A line that starts with `#` and one of these names, in any case, is for the engine.
    MetaCommand {
        Help,
        Undo,
        Save,
        Restore,
        Transcript,
        Restart,
        Quit,
        State,
        Roll,
    }
}

impl MetaCommand {
    /// `#state` prints the flags from 0 to this one.
    pub(crate) const LAST_FLAG_SHOWN: u8 = 32;

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|command| command.name().eq_ignore_ascii_case(name))
    }
}
