//! The processor's registers in a Spectrum snapshot.
