//! The CPC and the Commodore 64, where a database has nothing around it but its colours.

use super::error::PackError;
use super::host::Host;
use super::image::{Image, MEMORY_LEN};
use super::tables::{Tables, bytes_free};
use super::texts::EncodedTexts;
use crate::diag::{Diagnostic, Severity};
use crate::ir::{Dialect, Game};

/// Says why a host cannot be used, if it cannot. `signature` starts the machine's snapshots.
pub(super) fn check_host(host: &Host, signature: &[u8]) -> Result<(), String> {
    let dialect = host.game.dialect();
    if !host.file.starts_with(signature) {
        Err(format!("a database for the {dialect} can be put only into a snapshot"))
    } else if !host.is_at_usual_address() || host.memory.addresses() != (0..MEMORY_LEN) {
        Err("its database is not at the usual address; take the snapshot once the game runs".into())
    } else {
        Ok(())
    }
}

pub(super) fn pack(game: &Game, host: Option<&Host>, own_limit: usize) -> Result<Image, PackError> {
    let target = game.dialect().definition();
    let (mut image, header) = (Image::new(), target.header_address);
    let mut limit = own_limit;
    if let Some(host) = host {
        image.poke(0, host.memory.bytes());
        let [free, top] = [0, 1].map(|index| {
            image.word(header + target.layout.pointer_offset(target.layout.tables.len() + index))
        });
        image.fill(header..free, 0);
        // The interpreter may lie above the editor's limit.
        limit = top.max(free).max(header);
        image.warnings.push(not_restarted(game.dialect()));
    }
    if let Some(offsets) = target.colour_bytes {
        let colours = game.colours;
        let mut poke = |offset, colour| image.poke(header.saturating_add_signed(offset), &[colour]);
        poke(offsets.ink, colours.ink);
        poke(offsets.paper, colours.paper);
        if let Some(offset) = offsets.border {
            poke(offset, colours.border);
        }
    }
    let texts = EncodedTexts::new(game, target)?;
    Tables { game, texts: &texts, target }.put(&mut image, |_| (), limit)?;
    image.free = bytes_free(header, image.cursor, limit)?;
    Ok(image)
}

fn not_restarted(dialect: Dialect) -> Diagnostic {
    let message = format!("the {dialect} goes on from where the host's snapshot was taken");
    Diagnostic::new(Severity::Note, "not-restarted", message)
        .with_note("quit and play again there, to start the new game")
}
