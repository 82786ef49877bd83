//! The numbers that the library needs from a game. Keeping them out of its code lets one compiled
//! library serve every game that has the same interpreter.

use super::CONTRAST;
use super::code::listed_enum;
use crate::ir::{Colour, Element, Game, Hue, Phrase, Screen, Text};

listed_enum! {
    Fact {
        RoomCount,
        ObjectCount,
        CarryLimit,
        /// What an answer must start with, or -1 if nothing that can be typed will do.
        YesLetter,
        NoLetter,
        /// Whether ANYKEY says anything. Some games show only an arrow of their own design.
        KeyPromptHasWords,
        /// The colours of a new game, as `Host::Ink`, `Host::Paper` and `Host::Border` take them.
        FirstInk,
        FirstPaper,
        FirstBorder,
    }
}

impl Fact {
    pub(crate) fn of(self, game: &Game) -> i16 {
        let screen = &game.interpreter.screen;
        let colour =
            |number, otherwise: Hue| colour_code(screen, number).unwrap_or(otherwise as u8).into();
        match self {
            Self::RoomCount => game.rooms.len() as i16,
            Self::ObjectCount => game.objects.len() as i16,
            Self::CarryLimit => game.carry_limit.into(),
            Self::YesLetter => game.answer_letter(Phrase::Yes).map_or(-1, i16::from),
            Self::NoLetter => game.answer_letter(Phrase::No).map_or(-1, i16::from),
            Self::KeyPromptHasWords => {
                let mut elements =
                    game.phrase(Phrase::PressKey).into_iter().flat_map(Text::elements);
                elements
                    .any(|element| matches!(element, Element::Char(c) if c.is_alphabetic()))
                    .into()
            }
            Self::FirstInk => colour(game.colours.ink, Hue::White),
            Self::FirstPaper => colour(game.colours.paper, Hue::Black),
            Self::FirstBorder => colour(game.colours.border, Hue::Black) % 8,
        }
    }
}

/// A machine's colour number as the host takes it, or `None` if it changes nothing.
pub(super) fn colour_code(screen: &Screen, number: u8) -> Option<u8> {
    match screen.palette.get(usize::from(number))? {
        Colour::Hue(hue) => Some(*hue as u8),
        Colour::Contrast => Some(CONTRAST),
        Colour::Keep => None,
    }
}
