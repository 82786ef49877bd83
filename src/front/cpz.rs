use super::{Found, Rejection, Request};

/// Returns `Ok(None)` for a file that is something else.
pub(super) fn load(_bytes: &[u8], _request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    Ok(None)
}
