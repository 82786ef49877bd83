//! The system messages (the interpreter's own replies) of version A, the earliest Spectrum Quill.
//! It has no table of them: its code loads each one's address.

use std::ops::Range;

use super::interpreter::{LD_HL, find_all};
use crate::back::pack::error::PackError;
use crate::back::pack::host::Host;
use crate::back::pack::image::Image;
use crate::back::pack::tables::Tables;
use crate::back::pack::texts::stored;
use crate::dialect::spectrum::{BuiltInText, COLOUR_BLOCK_LEN, LETTERS_IN_A, TEXTS_IN_A};
use crate::ir::{Entity, Phrase, SystemMessageId, Table};

const LD_A: u8 = 0x3E;
/// The code of a tab, and its length with its operands.
const TAB: u8 = 0x17;
const TAB_LEN: usize = 3;

fn entity_of(number: u8) -> Entity {
    Entity::SystemMessage(SystemMessageId(number))
}

fn is_the_editors(text: &BuiltInText) -> bool {
    text.number > Phrase::No as u8
}

pub(super) fn put(
    image: &mut Image,
    tables: &Tables<'_>,
    host: Option<&Host>,
) -> Result<(), PackError> {
    let messages: Vec<&[u8]> =
        tables.texts.of(Table::SystemMessages).map(|(_, codes)| codes).collect();
    let codes_of = |number: u8| messages.get(usize::from(number)).copied().unwrap_or_default();
    let letters = put_letters(image, codes_of, host)?;
    image.blocks.push(letters);

    // A host keeps the texts of its line editor, whose code counts on their shape.
    let texts = TEXTS_IN_A.iter().filter(|text| host.is_none() || !is_the_editors(text));
    let texts: Vec<u8> = texts.map(|text| text.number).collect();
    let is_unchanged = |number: &u8| {
        let id = SystemMessageId(*number);
        host.is_some_and(|host| {
            host.game.system_messages.get(id) == tables.game.system_messages.get(id)
        })
    };
    if texts.iter().all(is_unchanged) {
        return Ok(());
    }

    let kept = TEXTS_IN_A.iter().find(|text| host.is_some() && is_the_editors(text));
    let limit = kept.map_or(tables.target.header_address - COLOUR_BLOCK_LEN, |text| text.address);
    image.cursor = TEXTS_IN_A[0].address;
    if host.is_some() {
        image.fill(image.cursor..limit, b' ' ^ tables.target.charset.mask);
    }
    for number in texts {
        let address = image.put_entity(entity_of(number), &stored(codes_of(number), tables.target));
        if let Some(host) = host {
            redirect(image, host, number, address, codes_of(number));
        }
    }
    let (dialect, excess) = (tables.target.interpreter.dialect, image.cursor.saturating_sub(limit));
    if excess > 0 { Err(PackError::SystemMessagesTooLong { dialect, excess }) } else { Ok(()) }
}

/// Makes each instruction that loads a text's old address load its new one.
fn redirect(image: &mut Image, host: &Host, number: u8, address: usize, codes: &[u8]) {
    let Some(old) = host.spans.get(entity_of(number)).map(|span| span.range().start) else {
        return;
    };
    for operand in find_all(host, &[LD_HL as u16]).map(|load| load + 1) {
        match host.memory.word(operand).and_then(|loaded| loaded.checked_sub(old)) {
            Some(0) => _ = image.poke_word(operand, address),
            // "(worn)" is also printed from after its tab.
            Some(TAB_LEN) if number == Phrase::WornSuffix as u8 => {
                let has_tab = codes.len() >= TAB_LEN && codes[0] == TAB;
                image.poke_word(operand, address + if has_tab { TAB_LEN } else { 0 });
            }
            _ => {}
        }
    }
}

/// Puts the messages that are one character in the code, and returns the range that holds them.
fn put_letters<'a>(
    image: &mut Image,
    codes_of: impl Fn(u8) -> &'a [u8],
    host: Option<&Host>,
) -> Result<Range<usize>, PackError> {
    for (phrase, address) in LETTERS_IN_A {
        let entity = entity_of(phrase as u8);
        let code = match (codes_of(phrase as u8), phrase) {
            (&[code], _) | (&[code, ..], Phrase::Yes | Phrase::No) => code,
            _ => return Err(PackError::Unstorable(entity, "must be one character in version A")),
        };
        if host.is_none_or(|host| host.memory.byte(address) == Some(LD_A)) {
            image.poke(address, &[LD_A, code]);
            image.spans.set(entity, address + 1..address + 2);
        }
    }
    let addresses = || LETTERS_IN_A.iter().map(|(_, address)| *address);
    Ok(addresses().min().unwrap_or(0)..addresses().max().unwrap_or(0) + 2)
}
