//! `.uef` tapes of the BBC Micro and the Electron.
//!
//! The file is a list of chunks, some of which hold the bytes on the tape. Those bytes are files
//! in numbered blocks of up to 256 bytes, each with a header and two checksums.

use super::medium::{MediaError, Medium};
use super::reader::{Reader, crc16, number, unpadded_len};
use super::store::{File, Form, MOST_FILES, Store, file_name};
use crate::ir::Machine;

pub(super) const SIGNATURE: &[u8] = b"UEF File!\0";
const KIND: &str = "BBC .uef tape";
const HEADER_LEN: usize = 12;
const PLAIN_BYTES: usize = 0x0100;
/// Each byte has its start and stop bits.
const RAW_BITS: usize = 0x0102;
/// Three bytes say how the rest are framed on the tape.
const FRAMED_BYTES: usize = 0x0104;
const BLOCK_MARK: u8 = b'*';
const LONGEST_NAME: usize = 10;
const BLOCK_LEN: usize = 256;

pub(super) fn open(bytes: &[u8]) -> Result<Medium<'_>, MediaError> {
    let mut tape = Tape::default();
    let cut_off = tape.read_chunks(bytes).err();
    let (files, damage) = tape.files();
    let store = Store { machine: Machine::Bbc, form: Form::Files, files };
    Ok(store.into_medium(KIND, cut_off.or(damage)))
}

#[derive(Default)]
struct Tape {
    bytes: Vec<u8>,
    /// For each chunk of bytes, its position in `bytes` and its offset in the file.
    chunks: Vec<(usize, usize)>,
}

struct Block<'a> {
    name: &'a [u8],
    address: usize,
    number: usize,
    is_last: bool,
    data: &'a [u8],
    is_sound: bool,
}

impl Tape {
    fn read_chunks(&mut self, file: &[u8]) -> Result<(), MediaError> {
        let (mut reader, end) = (Reader::at(file, 0), unpadded_len(file));
        reader.take(HEADER_LEN).ok_or_else(|| MediaError::cut_off_in(KIND, file, "header", 0))?;
        while reader.offset() < end {
            let offset = reader.offset();
            let cut_off = || MediaError::cut_off_in(KIND, file, "chunk", offset);
            let (id, len) = reader.number(2).zip(reader.number(4)).ok_or_else(cut_off)?;
            let (whole, before) = (reader.take(len), self.bytes.len());
            match (id, whole.unwrap_or(reader.rest())) {
                (PLAIN_BYTES, data) | (FRAMED_BYTES, [_, _, _, data @ ..]) => {
                    self.bytes.extend(data)
                }
                (RAW_BITS, [_, bits @ ..]) => self.read_bits(bits),
                _ => {}
            }
            if self.bytes.len() > before {
                self.chunks.push((before, offset));
            }
            whole.ok_or_else(cut_off)?;
        }
        Ok(())
    }

    /// The line rests at 1. A byte is a 0 and then eight bits, with the low bit first throughout.
    fn read_bits(&mut self, packed: &[u8]) {
        let mut bits = packed.iter().flat_map(|byte| (0..8).map(move |place| byte >> place & 1));
        while bits.any(|bit| bit == 0)
            && let Some(byte) = (0..8).try_fold(0, |byte, place| Some(byte | bits.next()? << place))
        {
            self.bytes.push(byte);
        }
    }

    /// The offset in the file of the chunk that holds a byte of the tape.
    fn offset_of(&self, position: usize) -> usize {
        self.chunks[self.chunks.partition_point(|(start, _)| *start <= position) - 1].1
    }

    fn files(&self) -> (Vec<File<'static>>, Option<MediaError>) {
        let (mut files, mut fault) = (Vec::<File<'_>>::new(), None);
        let mut previous: Option<Block<'_>> = None;
        let mut reader = Reader::at(&self.bytes, 0);
        while files.len() <= MOST_FILES
            && let Some((position, block)) = next_block(&mut reader)
        {
            let offset = self.offset_of(position);
            let before =
                previous.take().filter(|before| before.name == block.name && !before.is_last);
            let expected = before.as_ref().map_or(0, |before| before.number + 1);
            let name = file_name(block.name);
            if block.number > expected && fault.is_none() {
                let cause = format!("block {expected} of the file `{name}` is missing");
                fault = Some(MediaError::Damaged { kind: KIND, offset, cause });
            }
            if before.is_none() || block.number != expected {
                let address = block.address + block.number * BLOCK_LEN;
                files.push(File::new(name, Some(address & 0xFFFF), Vec::new()));
            }
            if let Some(file) = files.last_mut() {
                file.bytes.to_mut().extend(block.data);
                file.bad_block = file.bad_block.or((!block.is_sound).then_some(offset));
            }
            previous = Some(block);
        }
        // A game with a loader of its own may use no blocks at all.
        if files.is_empty() {
            files.push(File::new(String::new(), None, self.bytes.clone()));
        }
        (files, fault)
    }
}

/// Lone bytes lie between the blocks, so a block is known by the checksum of its header.
fn next_block<'a>(reader: &mut Reader<'a>) -> Option<(usize, Block<'a>)> {
    loop {
        reader.take(memchr::memchr(BLOCK_MARK, reader.rest())? + 1)?;
        let (position, mut ahead) = (reader.offset() - 1, *reader);
        if let Some(block) = read_block(&mut ahead) {
            *reader = ahead;
            return Some((position, block));
        }
    }
}

fn read_block<'a>(reader: &mut Reader<'a>) -> Option<Block<'a>> {
    const FIELDS_LEN: usize = 17;
    let name_len = reader.rest().iter().take(LONGEST_NAME + 1).position(|byte| *byte == 0)?;
    let header = reader.take(name_len + 1 + FIELDS_LEN)?;
    let (name, fields) = (&header[..name_len], &header[name_len + 1..]);
    let len = number(&fields[10..12]);
    if len > BLOCK_LEN || reader.take(2)? != crc16(0, header).to_be_bytes() {
        return None;
    }
    let data = reader.take(len.min(reader.rest().len()))?;
    Some(Block {
        name,
        address: number(&fields[..2]),
        number: number(&fields[8..10]),
        is_last: fields[12] & 0x80 != 0,
        data,
        // An empty block may have no second checksum.
        is_sound: len == 0 || reader.take(2) == Some(&crc16(0, data).to_be_bytes()),
    })
}
