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
    #[doc(hidden)]
    fn count(&self) -> u128;
    #[doc(hidden)]
    fn find(&self, state: &Self::State) -> Option<usize>;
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
    // `vec!` would end the program without a word of why.
    let has_room =
        |&count: &usize| count < 1 << 24 || Vec::<T>::new().try_reserve_exact(count).is_ok();
    vec![blank; states.count().try_into().ok().filter(has_room).expect(TOO_MANY)]
}

/// States that are all known in advance: a range of integers or of `bool`, [`Subsets`], or a tuple
/// of up to four of those. It is not meant to be implemented elsewhere.
pub trait Dense {
    /// One of them.
    type State: Copy;

    #[doc(hidden)]
    fn size(&self) -> u128;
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

/// A number below `first` wraps round to a huge offset, so one comparison checks both ends.
fn offset<T: TryInto<i128>>(number: T, first: T, size: u128) -> Option<usize> {
    let offset = wide(number).wrapping_sub(wide(first)) as u64;
    (offset < size as u64).then_some(offset as usize)
}

impl<T: Copy + TryInto<i128>> Dense for Range<T> {
    type State = T;

    fn size(&self) -> u128 {
        wide(self.end).saturating_sub(wide(self.start)).max(0) as u128
    }

    fn place(&self, state: T) -> Option<usize> {
        offset(state, self.start, self.size())
    }
}

impl<T: Copy + TryInto<i128>> Dense for RangeInclusive<T> {
    type State = T;

    fn size(&self) -> u128 {
        wide(*self.end()).saturating_sub(wide(*self.start())).saturating_add(1).max(0) as u128
    }

    fn place(&self, state: T) -> Option<usize> {
        offset(state, *self.start(), self.size())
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
        offset(set.bits(), 0, self.size())
    }
}

/// A tuple is numbered as digits make a number.
macro_rules! dense_tuple {
    ($($Part:ident $index:tt),+) => {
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

dense_tuple!(A 0, B 1);
dense_tuple!(A 0, B 1, C 2);
dense_tuple!(A 0, B 1, C 2, D 3);
