//! Cross-references, and which rooms, places and flag values are possible.
