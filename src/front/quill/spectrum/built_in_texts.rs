//! Version A's system messages, which stand inside its interpreter with no index.
//!
//! Authors changed them in place, leaving scraps and extra terminators between them. So each is
//! found by the address that the code loads, and counting terminators is the last resort.

use memchr::memmem;

use super::interpreter::{CODE_START, has_interpreter};
use crate::dialect::DEFAULT_SYSTEM_MESSAGES;
use crate::dialect::spectrum::{BuiltInText, LETTERS_IN_A, TEXTS_IN_A};
use crate::front::quill::items::ItemReader;
use crate::front::quill::lifter::Lifter;
use crate::front::quill::tables::TextReader;
use crate::ir::{Entity, SystemMessageId, Text};

const LD_HL: u8 = 0x21;
const LD_A: u8 = 0x3E;

impl Lifter<'_> {
    pub(super) fn read_built_in_texts(&mut self) {
        self.game.system_messages = DEFAULT_SYSTEM_MESSAGES.into_iter().map(Text::from).collect();
        let Some(addresses) = self.addresses_from_code().or_else(|| self.addresses_by_counting())
        else {
            return;
        };
        let mut reader = TextReader::new(self.definition.charset, self.dictionary.as_ref());
        for (built_in, address) in TEXTS_IN_A.iter().zip(addresses) {
            let id = SystemMessageId(built_in.number);
            let read = reader.read(self.memory.tail(address).unwrap_or_default());
            if read.fault.is_some() {
                continue;
            }
            self.spans.set(Entity::SystemMessage(id), address..address + read.len);
            while !self.game.system_messages.is_valid(id) {
                self.game.system_messages.push(Text::default());
            }
            self.game.system_messages[id] = read.value;
        }
        for (phrase, address) in LETTERS_IN_A {
            if let Some(&[LD_A, code]) = self.memory.slice(address, 2) {
                let id = SystemMessageId(phrase as u8);
                self.game.system_messages[id] = self.definition.charset.decode(&[code]);
                self.spans.set(Entity::SystemMessage(id), address + 1..address + 2);
            }
        }
    }

    fn addresses_from_code(&self) -> Option<Vec<usize>> {
        let code = self.memory.clipped(CODE_START..self.directory.header.start).1;
        let loaded = |text: &BuiltInText| {
            let in_place = self.memory.byte(text.loaded_at) == Some(LD_HL);
            let [low, high, ..] = text.address.to_le_bytes();
            let elsewhere = || memmem::find(code, &[LD_HL, low, high]).map(|_| text.address);
            self.memory.word(text.loaded_at + 1).filter(|_| in_place).or_else(elsewhere)
        };
        // A patch may replace a few of the instructions; the texts then stay where they were.
        let found = TEXTS_IN_A.iter().filter_map(loaded).count();
        (has_interpreter(code) && 4 * found >= 3 * TEXTS_IN_A.len())
            .then(|| TEXTS_IN_A.iter().map(|text| loaded(text).unwrap_or(text.address)).collect())
    }

    fn addresses_by_counting(&self) -> Option<Vec<usize>> {
        let start = TEXTS_IN_A[0].address;
        let area = self.memory.slice(start, self.directory.header.start.checked_sub(start)?)?;
        let charset = self.definition.charset;
        let ends = memchr::memchr_iter(charset.end ^ charset.mask, area).map(|end| start + end + 1);
        let counted: Vec<usize> = [start].into_iter().chain(ends).collect();
        let usual = TEXTS_IN_A.iter().map(|text| text.address);
        if usual.clone().all(|address| counted.contains(&address)) {
            return Some(usual.collect());
        }
        (counted.len() > TEXTS_IN_A.len()).then_some(counted)
    }
}
