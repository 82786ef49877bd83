use super::{Found, Rejection, Request};

/// Returns `Ok(None)` for a file that is no story, Blorb or Apple II disk.
pub(super) fn load(_bytes: &[u8], _request: &Request<'_>) -> Result<Option<Found>, Rejection> {
    Ok(None)
}

/// What a file is, with its article, if its first bytes say that it is this front end's.
pub(super) fn describe(_bytes: &[u8]) -> Option<String> {
    None
}
