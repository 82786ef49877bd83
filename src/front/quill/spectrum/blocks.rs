//! What a tape's headers, and its blocks' own content, say about where each block belongs.

use std::ops::RangeInclusive;

use super::header::headers_in;
use super::interpreter::{CODE_START, has_interpreter};
use super::pictures;
use crate::dialect::spectrum::{MEMORY_END, RAM};
use crate::ir::Dialect;
use crate::media::TapeBlock;
use crate::media::tap::Announcement;

const SCREEN_LENGTHS: RangeInclusive<usize> = 6912..=6944;
/// The printer buffer, which is the first byte after the screen.
const AFTER_SCREEN: usize = 0x5B00;

/// A data block, with what its header said.
pub(super) struct Data<'a> {
    pub(super) block: &'a TapeBlock<'a>,
    announced: Option<Announcement>,
    /// Its own name, or else that of the program that loads it.
    pub(super) name: Option<String>,
    /// The offset and the layout of a database header in it.
    pub(super) database: Option<(usize, Dialect)>,
}

/// A block and the address of its first byte.
pub(super) type Placed<'a> = (usize, &'a Data<'a>);

pub(super) fn data_blocks<'a>(blocks: &'a [TapeBlock<'a>]) -> Vec<Data<'a>> {
    let (mut announced, mut own_name, mut program_name) = (None, None, None);
    let mut data = Vec::new();
    for block in blocks {
        match block.header() {
            header @ Some(Announcement::Program) => {
                (announced, program_name) = (header, block.name())
            }
            header @ Some(_) => (announced, own_name) = (header, block.name()),
            None => {
                let database = headers_in(block.payload()).next();
                let name = own_name.take().or_else(|| program_name.clone());
                data.push(Data { block, announced: announced.take(), name, database });
            }
        }
    }
    data
}

impl Data<'_> {
    pub(super) fn bytes(&self) -> &[u8] {
        self.block.payload()
    }

    pub(super) fn starts_a_game(&self) -> bool {
        self.database.is_some() || self.announced == Some(Announcement::Program)
    }

    pub(super) fn may_be_a_screen(&self) -> bool {
        SCREEN_LENGTHS.contains(&self.bytes().len())
    }

    pub(super) fn declared_address(&self) -> Option<usize> {
        match self.announced {
            Some(Announcement::Code { address }) => Some(address),
            _ => None,
        }
    }

    /// Whether it is "loose": no header gives its address. Code that loads over the screen is moved
    /// later.
    pub(super) fn is_loose(&self) -> bool {
        self.announced.is_none()
            || self.declared_address().is_some_and(|address| address < AFTER_SCREEN)
    }

    /// Where its header puts it, if the database's block lies at `base` and was said to lie at
    /// `assumed`.
    pub(super) fn address_by_header(&self, base: usize, assumed: usize) -> Option<usize> {
        let address = (self.declared_address()? + base).checked_sub(assumed)?;
        (!self.is_loose() && (AFTER_SCREEN..MEMORY_END).contains(&address)).then_some(address)
    }

    /// Where a loose block must lie for the directory of pictures in it to fall in its place.
    pub(super) fn address_by_pictures(&self) -> Option<usize> {
        let address = self.is_loose().then(|| pictures::load_address(self.bytes()))??;
        (address >= AFTER_SCREEN).then_some(address)
    }
}

/// The loose blocks that hold the interpreter, laid end to end below the database's block.
pub(super) fn interpreter_blocks<'a>(
    (base, main): Placed<'a>,
    before: &[&'a Data<'a>],
    after: &'a [Data<'a>],
) -> Vec<Placed<'a>> {
    let is_code = |data: &Data<'_>| has_interpreter(data.bytes());
    let below = |top: usize, data: &'a Data<'a>| {
        let address = top.checked_sub(data.bytes().len())?;
        (address >= if is_code(data) { RAM } else { CODE_START }).then_some((address, data))
    };
    let run: Vec<Placed<'_>> = (before.iter().rev().take_while(|data| data.is_loose()))
        .scan(base, |top, data| below(*top, data).inspect(|(address, _)| *top = *address))
        .collect();
    if !run.is_empty() && (is_code(main) || run.iter().any(|(_, data)| is_code(data))) {
        return run;
    }
    let apart = before.iter().copied().chain(after).find(|data| data.is_loose() && is_code(data));
    Vec::from_iter(apart.and_then(|data| below(base, data)))
}
