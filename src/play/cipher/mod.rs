//! The Cipher game.
