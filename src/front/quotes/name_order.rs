//! Decides whether names on lines of their own stand above their quotes, or beneath them.

use std::cmp::Ordering;

use super::attribution::ends_sentence;

/// A name on a line of its own, between texts of which either may be its quote.
pub(super) struct LoneName {
    /// 1 if a colon or the blank lines tie it to the text beneath, -1 if to that above, or else 0.
    pub(super) tie: isize,
    /// The [`likeness`] of the texts above and beneath, or 0 where there is none.
    pub(super) neighbours: [u8; 2],
}

/// How much a text looks like a quote, from 1 to 3.
pub(super) fn likeness(text: &str, is_set_off: bool) -> u8 {
    let is_marked = is_set_off || text.starts_with('"') || text.ends_with('"');
    if is_marked { 3 } else { 1 + u8::from(ends_sentence(text)) }
}

/// Whether a file's names stand above their quotes, if anything shows it. Where most are tied to
/// neither side, the text before the first is compared with that after the last.
pub(super) fn names_lead(mut names: Vec<LoneName>) -> Option<bool> {
    names.retain(|name| name.neighbours != [0, 0]);
    let ties: isize = names.iter().map(|name| name.tie).sum();
    match names[..] {
        [] => Some(false),
        _ if 2 * ties.unsigned_abs() >= names.len() => Some(ties > 0),
        _ => Some(names[names.len() - 1].neighbours[1].cmp(&names[0].neighbours[0]))
            .filter(|order| order.is_ne())
            .map(Ordering::is_gt),
    }
}
