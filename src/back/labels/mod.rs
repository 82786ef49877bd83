//! Short names for the parts of a game, for the outputs that people read.

pub(super) mod caption;
pub(super) mod lexicon;

use crate::ir::{Entity, FlagId, Origin, Provenance};

/// The name that a source gives a flag.
pub(super) fn flag_name(provenance: &Provenance, flag: FlagId) -> Option<&str> {
    let Origin::Text(source) = &provenance.origin else { return None };
    let declaration = source.get(provenance.spans.get(Entity::Flag(flag))?.range())?;
    declaration.split(';').next()?.split_whitespace().nth(1)
}
