//! The look that one name keeps for a whole input. Mistakes show on values that are all small, all
//! equal, sorted or at a bound far more than on uniform noise.

use fastrand::Rng;

use super::chance::{any, one_in, within};
use super::plan::Distribution::*;
use super::plan::Plan;
use crate::expr::NameId;
use crate::format::Format;
use crate::interval::{Interval, Value};
use crate::size::Size;

/// How far values may be from the spot that they crowd at.
const SPANS: [Value; 9] = [1, 2, 3, 4, 6, 10, 10, 20, 50];
/// A name with at most so many values needs no window to make them meet.
const FEW_VALUES: Value = 12;

/// The look of one name's values.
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

/// Where in its range a value is drawn.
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

/// How the values of a list follow each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Random,
    Rising,
    Falling,
    Constant,
    Distinct,
    /// Up and then down, or down and then up. In a grid, along every row and back along the next.
    Winding,
}

/// What a name is like, as far as that bears on its style.
struct Traits {
    /// It has few values, or a size bounds it.
    is_narrow: bool,
    /// It has one value in each test case.
    is_alone: bool,
    /// It is the `l` of many ranges `l ≤ r`.
    is_left_end: bool,
    decimals: u32,
}

impl Style {
    /// A style for a name that suits the plan.
    pub fn new(format: &Format, id: NameId, plan: &Plan, rng: &mut Rng) -> Self {
        let traits = Traits::of(format, id, plan);
        let window = window(&traits, plan, rng);
        let order = order(plan, rng);
        let echo = if plan.has_echoes() { any(rng, &[0, 0, 3, 3, 7]) } else { 0 };
        let is_extreme = plan.size == Size::Largest
            && matches!(plan.distribution, High | Low | Ascending | Descending);
        let is_pure = traits.is_narrow || traits.is_alone || is_extreme;
        let sprinkle = if is_pure { 0 } else { any(rng, &[0, 0, 0, 1, 3, 5]) };
        Self { window, order, echo, sprinkle, seed: rng.u64(..) }
    }
}

impl Traits {
    fn of(format: &Format, id: NameId, plan: &Plan) -> Self {
        let name = &format.names[id];
        let is_below_a_size = name.limits.most.names().iter().any(|&by| format.names[by].is_size);
        let cases = format.test_cases.filter(|&id| !format.loops[id].is_plain);
        let is_alone = format
            .places_of(id)
            .all(|place| place.path.is_empty() || place.path == cases.as_slice());
        let is_below_next = format
            .relation(id, id + 1)
            .is_some_and(|related| related.relation.is_an_order() && !related.is_swapped);
        Self {
            is_narrow: plan.ranges[id].width() <= FEW_VALUES || is_below_a_size,
            is_alone,
            is_left_end: !is_alone && is_below_next,
            decimals: name.decimals,
        }
    }
}

fn window(traits: &Traits, plan: &Plan, rng: &mut Rng) -> Window {
    use Window::*;
    // Values that are compared with each other should be of one size, so most names share a span.
    let shared_span = SPANS[plan.seed as usize % SPANS.len()];
    let span = if one_in(rng, 3) { any(rng, &SPANS) } else { shared_span };
    let unit = if rng.bool() { Value::pow(10, traits.decimals.min(9)) } else { 1 };
    let near = NearZero(span * unit);
    // The left end of a range mostly goes low when all else goes high, for the widest ranges.
    let goes_low = traits.is_left_end && plan.turn % 16 != 8;
    match plan.distribution {
        Modest | Mixed if traits.is_narrow => {
            let special = [near, Top(span / 4), EitherEnd];
            any(rng, &[&[Anywhere; 5][..], &special].concat())
        }
        Modest => near,
        Mixed => {
            let usual = [near, near, Anywhere, Anywhere, AnyMagnitude, AnyMagnitude];
            let extreme = [EitherEnd, Top(0), Top(span), Bottom(0), Bottom(span), Few(span)];
            any(rng, &[usual, extreme].concat())
        }
        High if goes_low => Bottom(0),
        NearHigh if goes_low => Bottom(span),
        High => Top(0),
        NearHigh => Top(span),
        Low => Bottom(0),
        Ends => EitherEnd,
        Ascending | Descending if traits.is_alone => {
            any(rng, &[Anywhere, Anywhere, Top(0), Bottom(0)])
        }
        Uniform | Ascending | Descending => Anywhere,
    }
}

fn order(plan: &Plan, rng: &mut Rng) -> Order {
    match plan.distribution {
        Modest | Mixed => match rng.usize(..16) {
            0 => Order::Rising,
            1 => Order::Falling,
            2 => Order::Constant,
            3 | 4 => Order::Distinct,
            5 => Order::Winding,
            _ => Order::Random,
        },
        Ascending => Order::Rising,
        Descending => Order::Falling,
        _ => Order::Random,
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

    /// A value of a range.
    #[inline]
    pub fn draw(self, rng: &mut Rng, range: Interval) -> Value {
        match self {
            Self::AnyMagnitude => {
                let bits = rng.u32(..=range.width().max(1).ilog2());
                within(rng, Self::NearZero(1 << bits).part_of(range, 0))
            }
            Self::EitherEnd => {
                if rng.bool() {
                    range.least
                } else {
                    range.most
                }
            }
            Self::Few(count) => {
                let step = range.width() / (count + 1);
                range.nearest(range.least + step * rng.i128(0..=count))
            }
            _ => within(rng, self.part_of(range, 0)),
        }
    }
}
