//! Sets of byte values, and of places in the state.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, RangeInclusive, Sub};

use crate::ir::{Slot, StateLayout};

/// Some of the numbers from 0 to 255, as a low half and a high half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByteSet(u128, u128);

impl ByteSet {
    pub(crate) const NONE: Self = Self(0, 0);
    pub(crate) const ALL: Self = Self(u128::MAX, u128::MAX);

    #[inline]
    pub(crate) fn of(value: u8) -> Self {
        static SINGLES: [ByteSet; 256] = {
            let (mut singles, mut bit) = ([ByteSet::NONE; 256], 0);
            while bit < 128 {
                (singles[bit].0, singles[128 + bit].1) = (1 << bit, 1 << bit);
                bit += 1;
            }
            singles
        };
        SINGLES[usize::from(value)]
    }

    pub(crate) fn below(limit: u8) -> Self {
        !Self::ALL.shifted_up(limit)
    }

    pub(crate) fn above(limit: u8) -> Self {
        Self::ALL.shifted_up(limit) - Self::of(limit)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn len(self) -> usize {
        (self.0.count_ones() + self.1.count_ones()) as usize
    }

    #[inline]
    pub(crate) fn contains(self, value: u8) -> bool {
        self.meets(Self::of(value))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn lowest(self) -> Option<u8> {
        match self {
            Self(0, 0) => None,
            Self(0, high) => Some(128 + high.trailing_zeros() as u8),
            Self(low, _) => Some(low.trailing_zeros() as u8),
        }
    }

    #[inline]
    pub(crate) fn highest(self) -> Option<u8> {
        match self {
            Self(0, 0) => None,
            Self(low, 0) => Some(low.ilog2() as u8),
            Self(_, high) => Some(128 + high.ilog2() as u8),
        }
    }

    /// The value, if there is just one.
    #[inline]
    pub(crate) fn only(self) -> Option<u8> {
        self.lowest().filter(|value| self == Self::of(*value))
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.lowest().inspect(|value| self = self - Self::of(*value)))
    }

    /// The runs of consecutive values.
    pub(crate) fn ranges(self) -> impl Iterator<Item = RangeInclusive<u8>> {
        let (firsts, lasts) = (self - self.shifted_up(1), self - self.shifted_down(1));
        firsts.iter().zip(lasts.iter()).map(|(first, last)| first..=last)
    }

    pub(super) fn saturating_add(self, amount: u8) -> Self {
        let stops = self.meets(Self::above(u8::MAX - amount));
        self.shifted_up(amount) | if stops { Self::of(u8::MAX) } else { Self::NONE }
    }

    pub(super) fn saturating_sub(self, amount: u8) -> Self {
        let stops = self.meets(Self::below(amount));
        self.shifted_down(amount) | if stops { Self::of(0) } else { Self::NONE }
    }

    pub(super) fn wrapping_add(self, amount: u8) -> Self {
        self.shifted_up(amount) | self.shifted_down(amount.wrapping_neg())
    }

    fn shifted_up(self, by: u8) -> Self {
        match by {
            0 => self,
            1..128 => Self(self.0 << by, self.1 << by | self.0 >> (128 - by)),
            _ => Self(0, self.0 << (by - 128)),
        }
    }

    fn shifted_down(self, by: u8) -> Self {
        match by {
            0 => self,
            1..128 => Self(self.0 >> by | self.1 << (128 - by), self.1 >> by),
            _ => Self(self.1 >> (by - 128), 0),
        }
    }
}

impl FromIterator<u8> for ByteSet {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        values.into_iter().fold(Self::NONE, |set, value| set | Self::of(value))
    }
}

impl BitOr for ByteSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl BitOrAssign for ByteSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for ByteSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl Not for ByteSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Sub for ByteSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }
}

/// Some of the bytes of the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SlotSet([u64; SLOT_WORDS]);

const SLOT_WORDS: usize = StateLayout::BYTES.div_ceil(64);

impl SlotSet {
    pub(super) const ALL: Self = Self([u64::MAX; SLOT_WORDS]);

    #[inline]
    pub(super) fn contains(&self, slot: Slot) -> bool {
        self.0[usize::from(slot.0 / 64)] >> (slot.0 % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (own, other)| shared | own & other) != 0
    }

    #[inline]
    pub(super) fn insert(&mut self, slot: Slot) {
        self.0[usize::from(slot.0 / 64)] |= 1 << (slot.0 % 64);
    }

    pub(super) fn remove(&mut self, slot: Slot) {
        self.0[usize::from(slot.0 / 64)] &= !(1 << (slot.0 % 64));
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = Slot> {
        let mut index = 0;
        std::iter::from_fn(move || {
            index += self.0[index..].iter().position(|word| *word != 0)?;
            let slot = Slot(64 * index as u16 + self.0[index].trailing_zeros() as u16);
            self.remove(slot);
            Some(slot)
        })
    }
}

impl Extend<Slot> for SlotSet {
    fn extend<I: IntoIterator<Item = Slot>>(&mut self, slots: I) {
        slots.into_iter().for_each(|slot| self.insert(slot));
    }
}

impl BitOrAssign for SlotSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_on_a_set_is_arithmetic_on_each_value() {
        for values in [&[0, 1, 127, 128, 254, 255][..], &[5], &[130, 200], &[]] {
            let set: ByteSet = values.iter().copied().collect();
            for n in 0..=255 {
                let each = |op: fn(u8, u8) -> u8| values.iter().map(|v| op(*v, n)).collect();
                assert_eq!(set.saturating_add(n), each(u8::saturating_add));
                assert_eq!(set.saturating_sub(n), each(u8::saturating_sub));
                assert_eq!(set.wrapping_add(n), each(u8::wrapping_add));
            }
        }
    }

    #[test]
    fn ranges_are_the_runs_of_values() {
        let set = ByteSet::below(2) | ByteSet::of(7) | ByteSet::above(126);
        assert_eq!(set.ranges().collect::<Vec<_>>(), [0..=1, 7..=7, 127..=255]);
    }
}
