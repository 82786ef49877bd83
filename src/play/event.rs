//! What a running game asks of whoever shows it.

use std::time::Duration;

use crate::ir::{Hue, PictureId, Position};
use crate::render::Style;

/// Something to show, or to ask. Scripted play gives only `Text`, `Line` and `Ended`, and
/// `Transcript` if it is typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Characters to print, with `\n` between lines. Long lines are for the reader to wrap.
    #[non_exhaustive]
    Text {
        /// The characters.
        text: String,
        /// How they look.
        style: Style,
    },
    /// The original clears the screen here.
    Clear,
    /// The colours of later text and later clears.
    #[non_exhaustive]
    Colours {
        /// `None` means black or white, against the paper.
        ink: Option<Hue>,
        /// The background.
        paper: Hue,
        /// Around the screen.
        border: Hue,
    },
    /// The room about to be described has a picture.
    #[non_exhaustive]
    Picture {
        /// Which one.
        picture: PictureId,
        /// False if the original leaves it out this time.
        drawn: bool,
        /// The screen row, of 24, at which text starts at once; or `None` if the picture stands
        /// alone until a key is pressed.
        text_row: Option<u8>,
    },
    /// The game makes a sound.
    Beep,
    /// The game waits for this long.
    Pause(Duration),
    /// The game waits for a key.
    Key,
    /// The game waits for a line. It does so until `Session::enter` is called.
    #[non_exhaustive]
    Line {
        /// Whether it wants yes or no, and not a command.
        is_answer: bool,
    },
    /// The game wants this kept. It does so until `Session::saved` is called.
    Save(Position),
    /// The game wants a position. It does so until `Session::offer` is called.
    Load,
    /// The player typed `#transcript`, to start or to stop one.
    Transcript,
    /// The game is over, and stays so.
    #[non_exhaustive]
    Ended {
        /// Whether the game itself reset the machine without asking.
        reset: bool,
    },
}
