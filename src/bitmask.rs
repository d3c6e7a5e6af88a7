//! Small sets in one machine word.

use std::iter::successors;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// A set of numbers below 64. Methods panic on a larger member.
///
/// `|` is the union, `&` the intersection, `-` the difference and `^` the symmetric difference.
///
/// ```
/// use boj::bitmask::BitSet;
///
/// let set = BitSet::EMPTY.with(1).with(4);
/// assert!(set.contains(4) && !set.contains(2));
/// assert_eq!(set.members().collect::<Vec<_>>(), [1, 4]);
/// assert_eq!(BitSet::below(3) - set, [0, 2].into_iter().collect());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet(u64);

impl BitSet {
    /// The set with no members.
    pub const EMPTY: Self = Self(0);

    /// The set of `0..count`. O(1).
    pub const fn below(count: usize) -> Self {
        Self(if count == 64 { u64::MAX } else { bit(count) - 1 })
    }

    /// The set as a number, fit to index a table. O(1).
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// This set and `member`. O(1).
    #[must_use]
    #[inline]
    pub const fn with(self, member: usize) -> Self {
        Self(self.0 | bit(member))
    }

    /// This set less `member`. O(1).
    #[must_use]
    pub const fn without(self, member: usize) -> Self {
        Self(self.0 & !bit(member))
    }

    /// Whether `member` is in the set. O(1).
    #[inline]
    pub const fn contains(self, member: usize) -> bool {
        self.0 & bit(member) != 0
    }

    /// The number of members. O(1).
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members. O(1).
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, smallest first. O(1) each.
    pub fn members(self) -> impl Iterator<Item = usize> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            if left == 0 {
                return None;
            }
            let smallest = left.trailing_zeros() as usize;
            left &= left - 1;
            Some(smallest)
        })
    }

    /// The subsets with exactly `size` members, in rising order of their bits. O(size) each.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Self> + Clone {
        let first = (size <= self.len()).then(|| self.members().take(size).collect::<Self>());
        successors(first, move |subset| {
            // Adding the lowest bit carries the lowest run of members into the next free member.
            let lowest = bit(subset.members().next()?);
            let carried = (subset.0 | !self.0).checked_add(lowest)? & self.0;
            // The rest of that run starts again from the smallest members.
            let rest = Self(subset.0 & !carried & !lowest);
            Some(Self(carried) | self.members().take(rest.len()).collect())
        })
    }

    /// Every subset, in rising order of their bits, so each comes after all of its own. O(1) each.
    pub fn all_subsets(self) -> impl Iterator<Item = Self> + Clone {
        // Filling the gaps between members lets a carry pass through them.
        let after = move |set: &Self| Some(Self((set.0 | !self.0).checked_add(1)? & self.0));
        successors(Some(Self::EMPTY), after)
    }
}

impl FromIterator<usize> for BitSet {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

macro_rules! operator {
    ($Plain:ident $plain:ident, $Assign:ident $assign:ident, $on_bits:expr) => {
        impl $Plain for BitSet {
            type Output = Self;

            fn $plain(self, other: Self) -> Self {
                Self($on_bits(self.0, other.0))
            }
        }

        impl $Assign for BitSet {
            fn $assign(&mut self, other: Self) {
                *self = self.$plain(other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, u64::bitxor);
operator!(Sub sub, SubAssign sub_assign, |ours: u64, theirs: u64| ours & !theirs);

#[inline]
const fn bit(member: usize) -> u64 {
    assert!(member < 64, "a BitSet holds only numbers below 64");
    1 << member
}
