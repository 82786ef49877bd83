//! Cross-references, and which rooms, places and flag values are possible.

mod flags;
mod references;

pub(crate) use flags::FlagRole;
pub(crate) use references::{CrossReferences, Reference, Role, Thing};

#[cfg(test)]
pub(crate) mod testing;
