//! The Illustrator's pictures, and redefined characters.

use super::PictureId;

/// A list of drawing commands for a canvas of 256 by 176, with (0, 0) at the bottom left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    pub(crate) ink: u8,
    pub(crate) paper: u8,
    /// False for a subroutine, which is drawn only as a part of other pictures.
    pub(crate) shows_room: bool,
    /// Without the END that closes every picture.
    pub(crate) commands: Vec<Draw>,
}

/// How a pixel is plotted. With both set, the pixel is left alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PlotMode {
    pub(crate) over: bool,
    pub(crate) inverse: bool,
}

/// A distance along one axis. Size and sign are apart, since scaling rounds the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Distance {
    pub(crate) size: u8,
    pub(crate) negative: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Draw {
    /// PLOT; AMOVE when the mode has both over and inverse.
    Plot {
        x: u8,
        y: u8,
        mode: PlotMode,
    },
    /// LINE; MOVE when the mode has both over and inverse.
    Line {
        dx: Distance,
        dy: Distance,
        mode: PlotMode,
    },
    Fill {
        dx: Distance,
        dy: Distance,
    },
    /// SHADE; BSHADE when it also `erases` where the pattern is clear.
    Shade {
        dx: Distance,
        dy: Distance,
        pattern: u8,
        erases: bool,
    },
    /// Colours `height + 1` rows of `width + 1` cells. Rows count from the top.
    Block {
        height: u8,
        width: u8,
        column: u8,
        row: u8,
    },
    /// Scale 0 is full size, and 1 to 7 are eighths.
    Gosub {
        picture: PictureId,
        scale: u8,
    },
    /// RPLOT. Directions 0 to 7 go clockwise from up.
    RelativePlot {
        direction: u8,
        mode: PlotMode,
    },
    Ink(u8),
    Paper(u8),
    Bright(u8),
    Flash(u8),
}

/// Eight rows of pixels from the top, with bit 7 leftmost.
pub(crate) type Bitmap = [u8; 8];

/// The machine code of the first user-defined graphic.
pub(crate) const FIRST_UDG: u8 = 0x90;
pub(crate) const UDG_COUNT: usize = 21;
/// A font covers the codes 32 to 127.
pub(crate) const FONT_GLYPHS: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FontRole {
    /// The font of a new game, which PAUSE function 7 selects.
    First,
    /// The font that PAUSE function 8 selects.
    Second,
    /// The font in use when a snapshot was taken, if it is neither of those.
    Current,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Font {
    pub(crate) role: FontRole,
    /// `None` selects the machine's own font.
    pub(crate) glyphs: Option<Vec<Bitmap>>,
}
