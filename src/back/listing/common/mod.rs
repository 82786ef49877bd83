//! What the listing and the XML share, as both follow the older tool UnQuill.

mod append;
mod drawing;
mod marks;
mod view;

pub(in crate::back) use append::{Append, Fragment};
pub(in crate::back) use drawing::DrawingWriter;
pub(in crate::back) use marks::{Mark, Sink, lay_out};
pub(in crate::back) use view::{View, flat_spelling};

use crate::back::{EmitError, Emitted, Format};

/// Annotations repeat texts, so a small game could ask for an output of any size.
const LARGEST_OUTPUT: usize = 64 << 20;

/// Enough for most games, so that the buffer seldom moves.
pub(in crate::back) const USUAL_OUTPUT: usize = 320 << 10;

/// The method that writes one section.
pub(in crate::back) type Part<W> = fn(&mut W);

/// Returns an output, or an error if its texts were cut short at the size limit.
pub(in crate::back) fn finish(format: Format, bytes: Vec<u8>) -> Result<Emitted, EmitError> {
    if bytes.len() > LARGEST_OUTPUT {
        return Err(EmitError::Failed("its texts would pass the limit of 64 MiB".into()));
    }
    Ok(Emitted::file(format, bytes))
}
