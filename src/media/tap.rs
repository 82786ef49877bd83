//! Spectrum `.tap` tapes, and the meaning of a Spectrum block in any tape file.

use super::reader::unpadded_len;
use super::store::file_name;
use super::{Contents, MediaError, Medium, Opened, Reader, TapeBlock, sna};

const KIND: &str = ".tap tape";
const HEADER_BLOCK_LEN: usize = 19;
const NAME_LEN: usize = 10;
/// No real tape has more blocks, and each one takes memory.
pub(super) const MOST_BLOCKS: usize = 1 << 16;

pub(super) fn open<'a>(bytes: &'a [u8], extension: &str) -> Option<Opened<'a>> {
    let named_tap = extension == "tap";
    // One snapshot in 256 starts with a valid checksum, and its zeros then pass for empty blocks.
    if sna::is_whole(bytes) && !named_tap && !bytes.starts_with(&[HEADER_BLOCK_LEN as u8, 0]) {
        return None;
    }
    let (mut blocks, mut fault) = (Vec::new(), None);
    let (mut reader, end) = (Reader::at(bytes, 0), unpadded_len(bytes));
    while reader.offset() < end && fault.is_none() {
        let offset = reader.offset();
        let whole = reader.number(2).and_then(|len| reader.take(len));
        if whole.is_none() {
            let part = format!("block {}, which starts at byte {offset}", blocks.len() + 1);
            fault = Some(MediaError::cut_off(KIND, bytes, part));
        }
        let block = whole.unwrap_or(reader.rest());
        if !block.is_empty() {
            blocks.push(TapeBlock { offset, bytes: block.into(), whole: whole.is_some() });
        } else if blocks.is_empty() {
            return None;
        }
        if blocks.len() > MOST_BLOCKS {
            fault = Some(too_many_blocks(KIND));
        }
    }
    // With no signature, it takes a valid header or an exact fit to tell a tape from other bytes.
    let first = blocks.first()?;
    let recognised = match (first.is_sound(), fault.is_none()) {
        (true, true) if sna::is_whole(bytes) => named_tap || first.header().is_some(),
        (true, true) => first.bytes.len() > 2,
        (true, false) => named_tap || first.header().is_some(),
        (false, true) => named_tap || (first.header().is_some() && blocks.len() > 1),
        (false, false) => named_tap && bytes.starts_with(&[HEADER_BLOCK_LEN as u8, 0]),
    };
    recognised.then_some(Ok(Medium { kind: KIND, contents: Contents::Tape(blocks), fault }))
}

pub(super) fn too_many_blocks(kind: &'static str) -> MediaError {
    MediaError::Limit { kind, most: MOST_BLOCKS, things: "blocks" }
}

/// What a header block says about the block after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Announcement {
    Program,
    Code { address: usize },
    Array,
}

impl TapeBlock<'_> {
    /// The bytes between the flag and the check byte.
    pub(crate) fn payload(&self) -> &[u8] {
        let end = self.bytes.len().saturating_sub(usize::from(self.whole));
        self.bytes.get(1..end).unwrap_or_default()
    }

    /// Whether its checksum, the XOR of its bytes, is right.
    pub(crate) fn is_sound(&self) -> bool {
        self.whole && self.bytes.iter().fold(0, |sum, byte| sum ^ byte) == 0
    }

    /// The name that a header block gives its file, unless that is blank.
    pub(crate) fn name(&self) -> Option<String> {
        // Codes from 128 are graphics and BASIC's keywords, which often decorate a name.
        let plain = |byte: &u8| if byte.is_ascii() { *byte } else { b' ' };
        let stored: Vec<u8> = self.payload().get(1..=NAME_LEN)?.iter().map(plain).collect();
        Some(file_name(&stored)).filter(|name| !name.is_empty())
    }

    /// What it announces, if it is a header block.
    pub(crate) fn header(&self) -> Option<Announcement> {
        let header: &[u8; HEADER_BLOCK_LEN] = self.bytes.as_ref().try_into().ok()?;
        match header[..2] {
            [0, 0] => Some(Announcement::Program),
            [0, 1 | 2] => Some(Announcement::Array),
            [0, 3] => {
                let address = u16::from_le_bytes([header[14], header[15]]).into();
                Some(Announcement::Code { address })
            }
            _ => None,
        }
    }
}

/// Appends a BASIC program that runs when it has loaded.
pub(crate) fn write_program(tape: &mut Vec<u8>, name: &str, program: &[u8]) {
    const FIRST_LINE: usize = 0;
    write_file(tape, 0, name, [FIRST_LINE, program.len()], program);
}

/// Appends bytes that load at an address.
pub(crate) fn write_code(tape: &mut Vec<u8>, name: &str, address: usize, bytes: &[u8]) {
    const UNUSED: usize = 0x8000;
    write_file(tape, 3, name, [address, UNUSED], bytes);
}

fn write_file(tape: &mut Vec<u8>, kind: u8, name: &str, parameters: [usize; 2], data: &[u8]) {
    let name = name.bytes().filter(|byte| matches!(byte, b' '..=b'~'));
    let mut header = vec![kind];
    header.extend(name.chain([b' '; NAME_LEN]).take(NAME_LEN));
    header.extend(
        [data.len()].into_iter().chain(parameters).flat_map(|word| (word as u16).to_le_bytes()),
    );
    write_block(tape, 0x00, &header);
    write_block(tape, 0xFF, data);
}

fn write_block(tape: &mut Vec<u8>, flag: u8, payload: &[u8]) {
    tape.extend((payload.len() as u16 + 2).to_le_bytes());
    tape.push(flag);
    tape.extend(payload);
    tape.push(payload.iter().fold(flag, |sum, byte| sum ^ byte));
}
