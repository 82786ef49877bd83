//! Draws a game's pictures. The Illustrator, the Quill's graphics add-on, stores each as a list of
//! commands such as "line" and "fill", and not as pixels.

mod areas;
mod artist;
mod canvas;
mod image;

pub(crate) use artist::DIRECTIONS;
pub(crate) use canvas::Canvas;
pub(crate) use image::{Image, Paint};

use crate::ir::{Entity, Game, PictureId};

/// A picture can call another as a subroutine. The original's stack holds this many calls.
const DEEPEST_CALL: usize = 10;

/// A picture as far as it could be drawn.
pub(crate) struct Drawn {
    pub(crate) canvas: Canvas,
    /// What stopped the drawing. The original stops there too, and starts a new game.
    pub(crate) fault: Option<Fault>,
    /// The number of commands and pixels.
    work: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("picture {picture} {cause}")]
pub(crate) struct Fault {
    /// The picture that was asked for.
    pub(crate) picture: PictureId,
    /// The command at which drawing stopped, which may be in a subroutine.
    pub(crate) at: Entity,
    pub(crate) cause: Cause,
}

/// Each finishes a sentence that starts with the picture's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("calls picture {0} from within itself, without end")]
    Recurses(PictureId),
    #[error("nests its calls more than {DEEPEST_CALL} deep")]
    TooDeep,
    #[error("calls picture {0}, which does not exist")]
    Missing(PictureId),
    #[error("leaves the canvas")]
    OffCanvas,
    #[error("uses a colour that is out of range")]
    BadColour,
    #[error("takes too long to draw")]
    TooLong,
}

/// Draws a picture on a clear canvas. Returns `None` if the game has no such picture.
pub(crate) fn draw(game: &Game, picture: PictureId) -> Option<Drawn> {
    artist::draw(&game.pictures, picture, false)
}

/// What would stop each of the rooms' pictures, found without the cost of drawing them. Filled and
/// shaded areas are not checked, nor is any picture after one that takes too long, or after all
/// together have cost sixteen times that.
pub(crate) fn faults(game: &Game) -> Vec<Fault> {
    const MOST_WORK_IN_ALL: usize = 1 << 24;
    let (mut faults, mut work) = (Vec::new(), 0);
    let shown = game.pictures.iter().filter(|(_, picture)| picture.shows_room);
    for drawn in shown.filter_map(|(id, _)| artist::draw(&game.pictures, id, true)) {
        faults.extend(drawn.fault);
        work += drawn.work;
        if work > MOST_WORK_IN_ALL || drawn.fault.is_some_and(|it| it.cause == Cause::TooLong) {
            break;
        }
    }
    faults
}
