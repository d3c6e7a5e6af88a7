//! Giving each state a number, so that a search can keep its tables in arrays.

use std::ops::{Range, RangeInclusive};

use crate::bitmask::BitSet;

const TOO_MANY: &str = "Too many states: use `hashed()`, which holds only those that are reached";

/// What a search can be given as its states: anything [`Dense`], or [`hashed()`](super::hashed).
///
/// Name it to write a function for any search. It is not meant to be implemented elsewhere.
pub trait States {
    /// One of them.
    type State: Clone;

    /// Whether numbers are handed out as states are met, so that tables must grow.
    #[doc(hidden)]
    const GROWS: bool;
    /// How many entries a new table needs.
    #[doc(hidden)]
    fn count(&self) -> u128;
    /// A state's number, if it has one.
    #[doc(hidden)]
    fn find(&self, state: &Self::State) -> Option<usize>;
    /// A state's number, which is handed out now if need be. Panics outside the states.
    #[doc(hidden)]
    fn number(&mut self, state: &Self::State) -> usize;

    /// A state's entry in a table, which is `blank` until it is written.
    #[doc(hidden)]
    #[inline]
    fn entry<T: Clone>(table: &mut Vec<T>, number: usize, blank: T) -> &mut T {
        if Self::GROWS && number >= table.len() {
            table.resize(number + 1, blank);
        }
        &mut table[number]
    }
}

/// An entry for each state.
pub(super) fn table<T: Clone>(states: &impl States, blank: T) -> Vec<T> {
    let count = usize::try_from(states.count()).expect(TOO_MANY);
    // `vec!` would end the program without a word of why.
    let has_room = count < 1 << 24 || Vec::<T>::new().try_reserve_exact(count).is_ok();
    assert!(has_room, "{TOO_MANY}");
    vec![blank; count]
}

/// States that are all known in advance: a range of integers or of `bool`, [`Subsets`], or a tuple
/// of up to four of those. It is not meant to be implemented elsewhere.
pub trait Dense {
    /// One of them.
    type State: Copy;

    /// How many there are.
    #[doc(hidden)]
    fn size(&self) -> u128;
    /// A state's number, or `None` outside the states.
    #[doc(hidden)]
    fn place(&self, state: Self::State) -> Option<usize>;
}

impl<D: Dense> States for D {
    type State = D::State;
    const GROWS: bool = false;

    fn count(&self) -> u128 {
        self.size()
    }

    fn find(&self, state: &D::State) -> Option<usize> {
        self.place(*state)
    }

    #[inline]
    fn number(&mut self, state: &D::State) -> usize {
        self.place(*state).expect("a start or a move lies outside the states of the search")
    }
}

/// Holds any integer, so that one impl serves them all. It costs nothing once optimised.
fn wide(number: impl TryInto<i128>) -> i128 {
    number.try_into().ok().expect(TOO_MANY)
}

impl<T: Copy + TryInto<i128>> Dense for Range<T> {
    type State = T;

    fn size(&self) -> u128 {
        wide(self.end).saturating_sub(wide(self.start)).max(0) as u128
    }

    fn place(&self, state: T) -> Option<usize> {
        let is_inside = (wide(self.start)..wide(self.end)).contains(&wide(state));
        is_inside.then(|| (wide(state) - wide(self.start)) as usize)
    }
}

impl<T: Copy + TryInto<i128>> Dense for RangeInclusive<T> {
    type State = T;

    fn size(&self) -> u128 {
        wide(*self.end()).saturating_sub(wide(*self.start())).saturating_add(1).max(0) as u128
    }

    fn place(&self, state: T) -> Option<usize> {
        let is_inside = wide(*self.start()) <= wide(state) && wide(state) <= wide(*self.end());
        is_inside.then(|| (wide(state) - wide(*self.start())) as usize)
    }
}

/// As states, every [`BitSet`] of the numbers below this one.
#[derive(Clone, Copy, Debug)]
pub struct Subsets(pub usize);

impl Dense for Subsets {
    type State = BitSet;

    #[inline]
    fn size(&self) -> u128 {
        1u64.checked_shl(self.0 as u32).unwrap_or(u64::MAX).into()
    }

    #[inline]
    fn place(&self, set: BitSet) -> Option<usize> {
        // A table for 64 or more members could not have been made.
        (set.bits().wrapping_shr(self.0 as u32) == 0).then_some(set.bits() as usize)
    }
}

/// A tuple is numbered as digits make a number. The first part is the lowest digit: it is usually a
/// cell, and neighbouring cells are then close together in memory.
macro_rules! dense_tuple {
    ($($Part:ident),+; highest first: $($index:tt),+) => {
        impl<$($Part: Dense),+> Dense for ($($Part,)+) {
            type State = ($($Part::State,)+);

            fn size(&self) -> u128 {
                1u128$(.saturating_mul(self.$index.size()))+
            }

            #[inline]
            fn place(&self, state: Self::State) -> Option<usize> {
                let mut place = 0;
                $(place = place * self.$index.size() as usize + self.$index.place(state.$index)?;)+
                Some(place)
            }
        }
    };
}

dense_tuple!(A, B; highest first: 1, 0);
dense_tuple!(A, B, C; highest first: 2, 1, 0);
dense_tuple!(A, B, C, D; highest first: 3, 2, 1, 0);
