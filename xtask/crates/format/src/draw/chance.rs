//! Small draws that every part of the sampler makes.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::interval::{Interval, Value};

/// One of some choices. One that is listed twice is twice as likely.
#[inline]
pub fn any<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// True once in so many times.
#[inline]
pub fn one_in(rng: &mut Rng, times: u8) -> bool {
    rng.u8(..times) == 0
}

/// Any value of a range.
#[inline]
pub fn within(rng: &mut Rng, range: Interval) -> Value {
    // Drawing 64 bits is much quicker.
    match u64::try_from(range.most.abs_diff(range.least)) {
        Ok(far) => range.least + Value::from(rng.u64(..=far)),
        Err(_) => rng.i128(range.least..=range.most),
    }
}

/// The greater of two values of a range.
pub fn leaning_high(rng: &mut Rng, range: Interval) -> Value {
    let first = rng.i128(range.least..=range.most);
    let second = rng.i128(range.least..=range.most);
    first.max(second)
}

/// `count` different values in no order, or as many as there are.
pub fn distinct(rng: &mut Rng, range: Interval, count: usize) -> Vec<Value> {
    if range.width() <= 3 * count as Value {
        let mut all = Vec::from_iter(range.least..=range.most);
        rng.shuffle(&mut all);
        all.truncate(count);
        return all;
    }
    let mut seen = FxHashSet::default();
    let mut values = Vec::with_capacity(count);
    while values.len() < count {
        let value = within(rng, range);
        if seen.insert(value) {
            values.push(value);
        }
    }
    values
}
