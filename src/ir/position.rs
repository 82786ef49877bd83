//! A saved position: the game's state as one headerless tape block, in `.tap` form.

use super::Game;

/// What SAVE writes and LOAD reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) tape_flag: u8,
    pub(crate) state: Vec<u8>,
}

/// Why a position cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PositionError {
    #[error("it is not a saved position, which is one tape block with no header")]
    NotAPosition,
    #[error("it is cut off: it has {found} of its {expected} bytes")]
    CutOff { found: usize, expected: usize },
    #[error("it is damaged: its check byte is wrong")]
    BadChecksum,
    #[error("it is from another machine's game: it holds {found} bytes, not {expected}")]
    WrongLength { found: usize, expected: usize },
}

impl Position {
    /// The block's flag byte, unless a PAUSE function has changed it.
    pub(crate) const USUAL_TAPE_FLAG: u8 = 255;
    /// The length, the flag byte and the check byte.
    pub(crate) const FRAMING: usize = 4;

    /// Reads a `.tap` file. An emulator adds each save to the end, so the last block counts.
    pub fn from_tap(bytes: &[u8]) -> Result<Self, PositionError> {
        let len = bytes.first_chunk().map_or(0, |len| usize::from(u16::from_le_bytes(*len)));
        if !(258..=super::StateLayout::BYTES + 2).contains(&len) {
            return Err(PositionError::NotAPosition);
        }
        let mut blocks = bytes.chunks_exact(len + 2).take_while(|block| block[..2] == bytes[..2]);
        let first = blocks.next();
        let block = blocks.last().or(first);
        let block = block.ok_or(PositionError::CutOff { found: bytes.len(), expected: len + 2 })?;
        if check_byte(&block[2..]) != 0 {
            return Err(PositionError::BadChecksum);
        }
        Ok(Self { tape_flag: block[2], state: block[3..len + 1].to_vec() })
    }

    /// The bytes of a `.tap` file that a Spectrum emulator can load.
    pub fn to_tap(&self) -> Vec<u8> {
        let len = (self.state.len() as u16 + 2).to_le_bytes();
        let check = self.tape_flag ^ check_byte(&self.state);
        [&len[..], &[self.tape_flag], &self.state, &[check]].concat()
    }

    /// Whether the state has the size that a game's interpreter saves.
    pub(crate) fn check_length(&self, game: &Game) -> Result<(), PositionError> {
        let (found, expected) = (self.state.len(), usize::from(game.interpreter.state.saved_len));
        if found == expected { Ok(()) } else { Err(PositionError::WrongLength { found, expected }) }
    }
}

fn check_byte(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}
