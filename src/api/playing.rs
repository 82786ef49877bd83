//! Choosing how a game is played, and reading how its text looks.

use crate::ir::{Hue, Position};
use crate::play::{PlayOptions, Roll};
use crate::render::{Layout, Style, Tint, resolve_colours};

impl PlayOptions {
    /// Makes play repeatable, as `--scripted` does: every roll is this, and nothing waits.
    #[must_use]
    pub fn scripted(self, roll: Roll) -> Self {
        Self { scripted: Some(roll), ..self }
    }

    /// Gives the original's own random sequence from this seed, as `--seed` does.
    #[must_use]
    pub fn seed(self, seed: u8) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives LOAD a position to find, as `--position` does.
    #[must_use]
    pub fn position(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Keeps the original's rows and screen clears, as `--layout original` does.
    #[must_use]
    pub fn original_layout(mut self) -> Self {
        self.presentation.layout = Layout::Original;
        self
    }

    /// Drops ink and paper colours, as `--mono` does.
    #[must_use]
    pub fn mono(mut self) -> Self {
        self.presentation.mono = true;
        self
    }

    /// Drops beeps, as `--no-sound` does.
    #[must_use]
    pub fn no_sound(self) -> Self {
        Self { silent: true, ..self }
    }
}

impl Style {
    /// The ink and the paper to show, given those of the last [`Event::Colours`](crate::Event).
    /// The ink is always legible.
    pub fn colours(self, ink: Option<Hue>, paper: Hue) -> (Hue, Hue) {
        resolve_colours(self, ink.map_or(Tint::Contrast, Tint::Hue), paper)
    }

    /// Whether it is brighter than the game's ordinary text.
    pub fn is_bright(self) -> bool {
        self.bright
    }

    /// Whether it flashes on the original.
    pub fn is_flashing(self) -> bool {
        self.flash
    }

    /// Whether ink and paper change places.
    pub fn is_inverse(self) -> bool {
        self.inverse
    }

    /// Whether its columns matter, so that it needs a fixed pitch.
    pub fn is_fixed_pitch(self) -> bool {
        self.fixed
    }
}
