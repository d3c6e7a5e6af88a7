//! Giving each state a number, so that a search can keep its tables in arrays.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

use crate::bitmask::BitSet;

const TOO_MANY: &str = "too many states to hold densely; search over `hashed()`";

/// What a search can be given as its states.
pub trait States {
    type State: Clone;
    /// Whether numbers are handed out as states are met, so that tables must grow.
    const GROWS: bool;
    /// A search tends to reach much of a range, which is then worth a byte to a mark.
    const IS_RANGE: bool = false;

    fn table_size(&self) -> usize;
    fn find(&self, state: &Self::State) -> Option<usize>;
    fn number(&mut self, state: &Self::State) -> usize;

    /// An entry of a table that was made for `table_size` states.
    #[inline(always)]
    fn entry<T: Default>(table: &mut Vec<T>, index: usize) -> &mut T {
        if Self::GROWS && index >= table.len() {
            table.resize_with(index + 1, T::default);
        }
        &mut table[index]
    }
}

/// States that are all known in advance. A tuple is numbered as digits make a number.
pub trait Dense {
    type State: Copy;
    const IS_RANGE: bool = false;

    fn size(&self) -> usize;
    fn place(&self, state: Self::State) -> Option<usize>;
}

impl<D: Dense> States for D {
    type State = D::State;
    const GROWS: bool = false;
    const IS_RANGE: bool = D::IS_RANGE;

    fn table_size(&self) -> usize {
        self.size()
    }

    fn find(&self, state: &D::State) -> Option<usize> {
        self.place(*state)
    }

    #[inline(always)]
    fn number(&mut self, state: &D::State) -> usize {
        self.place(*state).expect("a start or a move lies outside the states of the search")
    }
}

/// Holds any integer, so that one impl serves them all. It costs nothing once optimised.
#[inline(always)]
fn wide(number: impl TryInto<i128>) -> i128 {
    number.try_into().ok().expect(TOO_MANY)
}

/// A number below `first` wraps round to a huge offset, so one comparison checks both ends.
#[inline(always)]
fn offset<T: TryInto<i128>>(number: T, first: T, size: usize) -> Option<usize> {
    let offset = (wide(number) - wide(first)) as u64;
    (offset < size as u64).then_some(offset as usize)
}

impl<T: Copy + TryInto<i128>> Dense for Range<T> {
    type State = T;
    const IS_RANGE: bool = true;

    #[inline(always)]
    fn size(&self) -> usize {
        (wide(self.end) - wide(self.start)).max(0) as usize
    }

    #[inline(always)]
    fn place(&self, state: T) -> Option<usize> {
        offset(state, self.start, self.size())
    }
}

impl<T: Copy + TryInto<i128>> Dense for RangeInclusive<T> {
    type State = T;
    const IS_RANGE: bool = true;

    #[inline(always)]
    fn size(&self) -> usize {
        (wide(*self.end()) + 1 - wide(*self.start())).max(0) as usize
    }

    #[inline(always)]
    fn place(&self, state: T) -> Option<usize> {
        offset(state, *self.start(), self.size())
    }
}

/// As states, every [`BitSet`] of the numbers below this one.
#[derive(Clone, Copy, Debug)]
pub struct Subsets(pub usize);

impl Dense for Subsets {
    type State = BitSet;

    #[inline(always)]
    fn size(&self) -> usize {
        1usize.checked_shl(self.0 as u32).expect(TOO_MANY)
    }

    #[inline(always)]
    fn place(&self, set: BitSet) -> Option<usize> {
        (0..self.size()).place(set.bits() as usize)
    }
}

macro_rules! dense_tuple {
    ($($Part:ident $index:tt),+) => {
        impl<$($Part: Dense),+> Dense for ($($Part,)+) {
            type State = ($($Part::State,)+);

            #[inline(always)]
            fn size(&self) -> usize {
                1usize$(.checked_mul(self.$index.size()).expect(TOO_MANY))+
            }

            #[inline(always)]
            fn place(&self, state: Self::State) -> Option<usize> {
                let mut place = 0;
                $(place = place * self.$index.size() + self.$index.place(state.$index)?;)+
                Some(place)
            }
        }
    };
}

dense_tuple!(A 0, B 1);
dense_tuple!(A 0, B 1, C 2);
dense_tuple!(A 0, B 1, C 2, D 3);

/// What [`hashed`] returns.
#[derive(Clone, Debug)]
pub struct Hashed<T>(HashMap<T, usize>);

/// As states, the values of any type that is `Clone + Eq + Hash`. Only those reached take memory.
pub fn hashed<T>() -> Hashed<T> {
    Hashed(HashMap::new())
}

impl<T: Clone + Eq + Hash> States for Hashed<T> {
    type State = T;
    const GROWS: bool = true;

    fn table_size(&self) -> usize {
        0
    }

    fn find(&self, state: &T) -> Option<usize> {
        self.0.get(state).copied()
    }

    fn number(&mut self, state: &T) -> usize {
        self.find(state).unwrap_or_else(|| {
            self.0.insert(state.clone(), self.0.len());
            self.0.len() - 1
        })
    }
}
