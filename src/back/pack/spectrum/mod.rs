//! The Spectrum's memory around a database: colours, glyphs, pictures, and perhaps an interpreter.
//!
//! The tables and then the fonts go upwards from the header. Pictures end at a fixed address near
//! the top of memory. The Illustrator, the Patch and the Press are add-ons to the interpreter:
//! they bring pictures, then split screens and a second font, and then compressed text.

mod built_in_texts;
mod dictionary;
mod files;
mod glyphs;
mod interpreter;
mod pictures;
mod system;

use dictionary::Dictionary;
pub(super) use files::{snapshot, tape};
use glyphs::Fonts;
pub(super) use interpreter::check_host;

use super::error::PackError;
use super::host::Host;
use super::image::Image;
use super::tables::{LAST_ADDRESS, Tables, bytes_free};
use super::texts::EncodedTexts;
use crate::diag::Diagnostic;
use crate::dialect::Definition;
use crate::dialect::spectrum::{COLOUR_BLOCK_LEN, COLOUR_MARKERS, PICTURE_DIRECTORY};
use crate::ir::{Colours, Dialect, Game, Table};

/// The highest address that each version's editor lets a database reach. The header records it.
const TOP_IN_A: usize = 0xE678;
const TOP_IN_C: usize = 0xE4E7;

/// Compresses only a game that would not fit otherwise.
pub(super) fn pack(game: &Game, host: Option<&Host>) -> Result<Image, PackError> {
    let dialect = host.map_or(game, |host| &host.game).dialect();
    let target = dialect.definition();
    let mut texts = EncodedTexts::new(game, target)?;
    let (needed, room) = match lay_out(&Tables { game, texts: &texts, target }, host, None) {
        Err(PackError::TooLarge { needed, room, .. }) => (needed, room),
        done => return done,
    };
    let advice = match dialect {
        Dialect::Press => match Dictionary::compress(game, &mut texts) {
            Ok(dictionary) => {
                return lay_out(&Tables { game, texts: &texts, target }, host, Some(&dictionary));
            }
            Err(obstacle) => format!("; it cannot be compressed, since {obstacle}"),
        },
        _ if has_built_in_texts(target) => String::new(),
        _ => "; texts are compressed only for the Press".to_owned(),
    };
    Err(PackError::TooLarge { needed, room, advice })
}

fn has_built_in_texts(target: &Definition) -> bool {
    !target.layout.has(Table::SystemMessages)
}

fn lay_out(
    tables: &Tables<'_>,
    host: Option<&Host>,
    dictionary: Option<&Dictionary>,
) -> Result<Image, PackError> {
    let &Tables { game, target, .. } = tables;
    let mut image = host.map_or_else(system::empty_machine, interpreter::emptied);
    image.is_compressed = dictionary.is_some();
    let udgs = glyphs::put_udgs(&mut image, game, target);
    put_colours(&mut image, game.colours, target);

    let mut fonts = Fonts::new(game);
    let preamble = |image: &mut Image| {
        if let Some(dictionary) = dictionary {
            dictionary.put(image, fonts.selectable_count());
            fonts.put_selectable(image, true);
        }
    };
    tables.put(&mut image, preamble, top(target, host))?;
    if dictionary.is_none() {
        fonts.put_selectable(&mut image, false);
    }
    fonts.put_current(&mut image);
    let end = image.cursor;

    let draws =
        host.map_or(!game.pictures.is_empty(), |host| host.game.interpreter.pictures.is_some());
    let drawings = draws.then(|| pictures::Drawings::new(game)).transpose()?;
    // Any interpreter that can draw has code above the directory, whether or not it does.
    let can_draw = draws || host.is_some() && target.interpreter.pictures.is_some();
    let limit = if can_draw { PICTURE_DIRECTORY } else { LAST_ADDRESS };
    let drawings_len = drawings.as_ref().map_or(0, pictures::Drawings::len);
    image.free = bytes_free(target.header_address, end + drawings_len, limit)?;

    image.blocks.push(udgs..end);
    match drawings {
        Some(drawings) => drawings.put(&mut image),
        None if game.pictures.is_empty() => {}
        None => {
            let message = "the host draws no pictures, so the game's are left out";
            image.warnings.push(Diagnostic::warning("pictures-left-out", message));
        }
    }
    if has_built_in_texts(target) {
        built_in_texts::put(&mut image, tables, host)?;
    }
    fonts.select(&mut image, host);
    if let Some(host) = host {
        interpreter::prepare(&mut image, host);
    }
    Ok(image)
}

fn top(target: &Definition, host: Option<&Host>) -> usize {
    let own = host
        .and_then(|host| host.memory.word(target.header_address + target.layout.header_len() - 2));
    own.unwrap_or(if has_built_in_texts(target) { TOP_IN_A } else { TOP_IN_C })
}

fn put_colours(image: &mut Image, colours: Colours, target: &Definition) {
    let Colours { ink, paper, flash, bright, inverse, over, border } = colours;
    image.cursor = target.header_address - COLOUR_BLOCK_LEN;
    let values = [ink, paper, flash, bright, inverse, over];
    for (marker, value) in COLOUR_MARKERS.into_iter().zip(values) {
        image.put(&[marker, value]);
    }
    image.put(&[border]);
}
