//! The choices that the player, Z5 stories and Inform share.

use std::str::FromStr;

use crate::ir::Position;
use crate::render::Presentation;

/// How a game is played.
#[derive(Clone, Debug, Default)]
pub struct PlayOptions {
    pub(crate) presentation: Presentation,
    pub(crate) silent: bool,
    /// Every roll is this, and nothing waits.
    pub(crate) scripted: Option<Roll>,
    /// The generator's state at each new game.
    pub(crate) seed: Option<u8>,
    /// A saved position for LOAD to find.
    pub(crate) position: Option<Position>,
}

/// The result of a random roll: 1 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll(u8);

/// A number that is not a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a roll is a number from 1 to 100")]
pub struct BadRoll;

impl Roll {
    pub(crate) const LOWEST: Self = Self(1);
    pub(crate) const MIDDLE: Self = Self(50);
    pub(crate) const HIGHEST: Self = Self(100);

    /// The number.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Roll {
    type Error = BadRoll;

    fn try_from(number: u8) -> Result<Self, BadRoll> {
        if (1..=100).contains(&number) { Ok(Self(number)) } else { Err(BadRoll) }
    }
}

impl FromStr for Roll {
    type Err = BadRoll;

    fn from_str(digits: &str) -> Result<Self, BadRoll> {
        digits.parse::<u8>().map_err(|_| BadRoll)?.try_into()
    }
}
