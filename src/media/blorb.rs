//! Blorb files.
