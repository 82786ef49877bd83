//! Drawing pictures.
