use super::{Found, Rejection, Request};

/// How to read quote files.
#[derive(Clone, Debug, Default)]
pub(crate) struct QuoteOptions {}

/// Returns `Ok(None)` for a file that is something else.
pub(super) fn load(_bytes: &[u8], _request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    Ok(None)
}
