//! Ranges of whole numbers.

/// A number of an input. The least and the greatest stand for no bound.
pub type Value = i128;

/// Intervals overestimate, so one cut may not get as far as a possible value.
const MOST_CUTS: usize = 4;

/// All the values from `least` to `most`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub least: Value,
    pub most: Value,
}

/// One end of a range.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Lower,
    Upper,
}

impl Interval {
    pub const ANY: Self = Self::new(Value::MIN, Value::MAX);
    pub const EMPTY: Self = Self::new(Value::MAX, Value::MIN);

    /// An interval, which is empty if `least` is the greater.
    pub const fn new(least: Value, most: Value) -> Self {
        Self { least, most }
    }

    /// The interval of one value.
    pub fn point(value: Value) -> Self {
        Self::new(value, value)
    }

    /// The values that are at most `span` away from `centre`.
    pub fn near(centre: Value, span: Value) -> Self {
        Self::new(centre.saturating_sub(span), centre.saturating_add(span))
    }

    /// The smallest interval that holds all the values.
    pub fn around(values: impl IntoIterator<Item = Value>) -> Self {
        values.into_iter().map(Self::point).fold(Self::EMPTY, Self::join)
    }

    /// Its value, if it holds just one.
    pub fn value(self) -> Option<Value> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn contains(self, value: Value) -> bool {
        self.least <= value && value <= self.most
    }

    /// How many values it holds.
    pub fn width(self) -> Value {
        self.most.saturating_sub(self.least).saturating_add(1).max(0)
    }

    /// The values that are in both.
    pub fn meet(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.min(other.most))
    }

    /// The smallest interval that holds both.
    pub fn join(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    /// The value in it that is nearest to `value`.
    pub fn nearest(self, value: Value) -> Value {
        value.min(self.most).max(self.least)
    }

    /// All the sums of a value from each. An end with no bound stays so.
    pub(crate) fn plus(self, other: Self) -> Self {
        let sum = |a: Value, b: Value, endless: Value| {
            if a == endless || b == endless { endless } else { a.saturating_add(b) }
        };
        Self::new(sum(self.least, other.least, Value::MIN), sum(self.most, other.most, Value::MAX))
    }

    /// Its mirror image in zero.
    pub(crate) fn negated(self) -> Self {
        let negated = |value| match value {
            Value::MIN => Value::MAX,
            Value::MAX => Value::MIN,
            _ => -value,
        };
        Self::new(negated(self.most), negated(self.least))
    }

    /// All the results of an operation whose extremes lie at the ends of its operands.
    pub(crate) fn corners(self, other: Self, apply: impl Fn(Value, Value) -> Value) -> Self {
        Self::around([
            apply(self.least, other.least),
            apply(self.least, other.most),
            apply(self.most, other.least),
            apply(self.most, other.most),
        ])
    }
}

/// Whether a value stands for no bound.
pub fn is_endless(value: Value) -> bool {
    value == Value::MIN || value == Value::MAX
}

/// Cuts off both ends of `range` that `is_possible` rules out. It may leave nothing.
pub fn shave(mut range: Interval, mut is_possible: impl FnMut(Interval) -> bool) -> Interval {
    for end in [End::Lower, End::Upper] {
        for _ in 0..MOST_CUTS {
            let own = if end == End::Lower { range.least } else { range.most };
            if range.is_empty() || is_possible(Interval::point(own)) {
                break;
            }
            if !is_possible(range) {
                return Interval::EMPTY;
            }
            match end {
                End::Lower => range.least = first_possible(own, range.most, &mut is_possible),
                End::Upper => range.most = first_possible(own, range.least, &mut is_possible),
            }
        }
    }
    range
}

/// A binary search for the shortest stretch from `start` towards `far` that is possible. Gives its end.
fn first_possible(
    start: Value,
    mut far: Value,
    is_possible: &mut impl FnMut(Interval) -> bool,
) -> Value {
    let mut near = start;
    while near.abs_diff(far) > 1 {
        let middle = Value::midpoint(near, far);
        if is_possible(Interval::around([start, middle])) {
            far = middle;
        } else {
            near = middle;
        }
    }
    far
}
