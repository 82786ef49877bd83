//! Applies a quick test at every offset of a file, at close to the speed of reading it.

use memchr::memchr;

const BATCH: usize = 1024;
const LONGEST_WINDOW: usize = 128;

/// Each window of `LEN` bytes that passes a test, with its offset.
///
/// The test should use only arithmetic on single bytes, with `&` and `|` in place of `&&` and
/// `||`. The compiler then runs it on many offsets at once, with vector instructions.
pub(super) fn windows_where<const LEN: usize>(
    bytes: &[u8],
    test: impl Fn(&[u8; LEN]) -> bool,
) -> impl Iterator<Item = (usize, &[u8; LEN])> {
    const { assert!(LEN <= LONGEST_WINDOW) };
    // A copy of a fixed size leaves the loop over it with no bounds to check.
    let (mut batch, mut passes) = ([0; BATCH + LONGEST_WINDOW], [0; BATCH]);
    let (mut offset, mut tested) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            if offset == tested {
                let rest = bytes.get(offset..).filter(|rest| rest.len() >= LEN)?;
                let len = rest.len().min(batch.len());
                batch[..len].copy_from_slice(&rest[..len]);
                for index in 0..BATCH {
                    if let Some(window) = batch[index..].first_chunk() {
                        passes[index] = test(window).into();
                    }
                }
                tested += BATCH;
            }
            match memchr(1, &passes[offset % BATCH..]) {
                Some(skipped) => {
                    let found = offset + skipped;
                    offset = found + 1;
                    return Some((found, bytes.get(found..)?.first_chunk()?));
                }
                None => offset = tested,
            }
        }
    })
}

/// A quick test of two 16-bit pointers, the first at an offset: whether the second may lie up to
/// 512 bytes after the first, by a distance with this low byte.
#[inline(always)]
pub(super) fn pointers_differ_by<const LEN: usize>(window: &[u8; LEN], at: usize, low: u8) -> bool {
    let lows = window[at + 2].wrapping_sub(window[at]);
    let highs = window[at + 3].wrapping_sub(window[at + 1]);
    (lows == low) & (highs <= 2) & (lows | highs != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let test = |window: &[u8; 3]| window[0] == 0 || window[2] == 6;
        for len in [0, 2, 3, BATCH, BATCH + 2, BATCH + 3, 3 * BATCH + 7] {
            let bytes: Vec<u8> = (0..len).map(|index| (index % 11) as u8).collect();
            let plain = bytes.array_windows().enumerate().filter(|(_, window)| test(window));
            assert!(windows_where(&bytes, test).eq(plain), "{len}");
        }
    }
}
