//! The look that one name keeps for a whole input. Mistakes show on values that are all small, all
//! equal, sorted or at a bound far more than on uniform noise.

use fastrand::Rng;

use super::plan::{Plan, ValueDistribution::*};
use crate::{Format, Interval, NameId, Relation::*, Size, Value};

#[derive(Clone, Copy)]
pub struct Style {
    pub window: Window,
    pub order: Order,
    /// Out of 10, how often a value takes after an earlier one.
    pub echo: u8,
    /// Out of 10, how often it is zero or a value that the samples repeat.
    pub sprinkle: u8,
    /// For the choices that words and grids make.
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Window {
    /// These three reach so far from zero, the top or the bottom.
    NearZero(Value),
    Top(Value),
    Bottom(Value),
    Anywhere,
    AnyMagnitude,
    EitherEnd,
    /// So many values, spread over the range.
    Few(Value),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Random,
    Rising,
    Falling,
    Constant,
    Distinct,
    /// Up and then down. In a grid, along every row and back along the next.
    Winding,
}

impl Style {
    pub fn new(format: &Format, id: NameId, plan: &Plan, rng: &mut Rng) -> Self {
        use {Order::*, Window::*};
        let name = &format.names[id];
        // Values that are compared with each other should be of one size.
        let spans = [1, 2, 3, 4, 6, 10, 10, 20, 50];
        let shared = plan.seed as usize % spans.len();
        let span = spans[if rng.u8(..3) == 0 { rng.usize(..spans.len()) } else { shared }];
        let near =
            NearZero(span * Value::pow(10, if rng.bool() { name.decimals.min(9) } else { 0 }));
        let is_narrow = plan.ranges[id].width() <= 12
            || name.limits[1].names().iter().any(|&size| format.names[size].is_size);
        let cases = format.test_cases.filter(|&id| !format.loops[id].is_plain);
        let is_alone =
            format.places_of(id).all(|it| it.path.is_empty() || it.path == cases.as_slice());
        // The left end of a range goes low when all else goes high, for the widest ranges.
        let is_below_next = matches!(format.relation(id, id + 1), Some((Less | AtMost, false)));
        let is_left_end = !is_alone && is_below_next && plan.turn % 16 != 8;
        let mut any = |windows: &[Window]| windows[rng.usize(..windows.len())];
        let window = match plan.distribution {
            Modest | Mixed if is_narrow => {
                any(&[&[Anywhere; 5][..], &[near, Top(span / 4), EitherEnd]].concat())
            }
            Modest => near,
            Mixed => {
                let usual = [near, near, Anywhere, Anywhere, AnyMagnitude, AnyMagnitude];
                let extreme = [EitherEnd, Top(0), Top(span), Bottom(0), Bottom(span), Few(span)];
                any(&[usual, extreme].concat())
            }
            High if is_left_end => Bottom(0),
            NearHigh if is_left_end => Bottom(span),
            High => Top(0),
            NearHigh => Top(span),
            Low => Bottom(0),
            Ends => EitherEnd,
            Ascending | Descending if is_alone => any(&[Anywhere, Anywhere, Top(0), Bottom(0)]),
            Uniform | Ascending | Descending => Anywhere,
        };
        let orders = [Rising, Falling, Constant, Distinct, Distinct, Winding];
        let order = match plan.distribution {
            Modest | Mixed => *orders.get(rng.usize(..16)).unwrap_or(&Random),
            Ascending => Rising,
            Descending => Falling,
            _ => Random,
        };
        let echo = if plan.has_echoes() { [0, 0, 3, 3, 7][rng.usize(..5)] } else { 0 };
        let is_extreme = plan.size == Size::Largest
            && matches!(plan.distribution, High | Low | Ascending | Descending);
        let is_pure = is_narrow || is_alone || is_extreme;
        let sprinkle = if is_pure { 0 } else { [0, 0, 0, 1, 3, 5][rng.usize(..6)] };
        Self { window, order, echo, sprinkle, seed: rng.u64(..) }
    }
}

#[inline]
pub fn within(rng: &mut Rng, range: Interval) -> Value {
    match u64::try_from(range.most.abs_diff(range.least)) {
        Ok(far) => range.least + Value::from(rng.u64(..=far)),
        Err(_) => rng.i128(range.least..=range.most),
    }
}

impl Window {
    /// The part of a range that it draws from, widened to hold `room` values if the range does.
    #[inline]
    pub fn part_of(self, range: Interval, room: Value) -> Interval {
        let (centre, span) = match self {
            Self::NearZero(span) => (range.nearest(0), span),
            Self::Top(span) => (range.most, span),
            Self::Bottom(span) => (range.least, span),
            _ => return range,
        };
        range.meet(Interval::near(centre, span.max(room - 1)))
    }

    #[inline]
    pub fn draw(self, rng: &mut Rng, range: Interval) -> Value {
        match self {
            Self::AnyMagnitude => {
                Self::NearZero(1 << rng.u32(..=range.width().max(1).ilog2())).draw(rng, range)
            }
            Self::EitherEnd if rng.bool() => range.least,
            Self::EitherEnd => range.most,
            Self::Few(count) => {
                range.nearest(range.least + range.width() / (count + 1) * rng.i128(0..=count))
            }
            _ => within(rng, self.part_of(range, 0)),
        }
    }
}
