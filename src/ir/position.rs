//! A saved position: the game's state as one headerless tape block, in `.tap` form.

use std::ops::RangeInclusive;

use super::{Game, StateLayout};

/// With the flag byte and the check byte.
const BLOCK_LENGTHS: RangeInclusive<usize> = 258..=StateLayout::BYTES + 2;
const HEADER_LEN: usize = 19;

/// What SAVE writes and LOAD reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) tape_flag: u8,
    pub(crate) state: Vec<u8>,
}

/// Why a position cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// It is some other kind of file.
    #[error("it is not a saved position, which is one tape block with no header")]
    NotAPosition,
    /// The file ends inside the block.
    #[error("it is cut off: it has {found} of its {expected} bytes")]
    CutOff {
        /// The bytes that it has.
        found: usize,
        /// The bytes that it should have.
        expected: usize,
    },
    /// A byte has changed since it was saved.
    #[error("it is damaged: its check byte is wrong")]
    BadChecksum,
    /// The game's interpreter saves a block of another size.
    #[error("it is from another machine's game: it holds {found} bytes, not {expected}")]
    WrongLength {
        /// The size of its state.
        found: usize,
        /// The size that the game saves.
        expected: usize,
    },
}

impl Position {
    /// The block's flag byte, unless a PAUSE function has changed it.
    pub(crate) const USUAL_TAPE_FLAG: u8 = 255;
    /// The length, the flag byte and the check byte.
    pub(crate) const FRAMING: usize = 4;

    /// Reads a `.tap` file. An emulator adds each save to the end, so the last one counts.
    pub fn from_tap(mut bytes: &[u8]) -> Result<Self, PositionError> {
        Self::from_blocks(std::iter::from_fn(|| {
            let (len, rest) = bytes.split_first_chunk()?;
            let len = usize::from(u16::from_le_bytes(*len));
            let block;
            (block, bytes) = rest.split_at(len.min(rest.len()));
            Some((block, len))
        }))
    }

    /// Takes the last position among a tape's blocks, each given with the length it should have.
    pub(crate) fn from_blocks<'a>(
        blocks: impl IntoIterator<Item = (&'a [u8], usize)>,
    ) -> Result<Self, PositionError> {
        let (mut last, mut follows_header) = (None, false);
        for (block, len) in blocks {
            if BLOCK_LENGTHS.contains(&len) && !follows_header {
                last = Some((block, len));
            } else if block.len() < len || check_byte(block) != 0 {
                // Padding, or no tape at all: what follows could look like a position by chance.
                break;
            }
            follows_header = len == HEADER_LEN;
        }
        match last.ok_or(PositionError::NotAPosition)? {
            (block, len) if block.len() < len => {
                Err(PositionError::CutOff { found: block.len() + 2, expected: len + 2 })
            }
            (block @ [tape_flag, state @ .., _], _) if check_byte(block) == 0 => {
                Ok(Self { tape_flag: *tape_flag, state: state.to_vec() })
            }
            _ => Err(PositionError::BadChecksum),
        }
    }

    /// Whether a `.tap` file holds one position, sound or damaged, and nothing else.
    pub(crate) fn is_alone_in(bytes: &[u8]) -> bool {
        bytes.split_first_chunk().is_some_and(|(len, block)| {
            let len = usize::from(u16::from_le_bytes(*len));
            BLOCK_LENGTHS.contains(&len) && block.len() == len
        })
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
