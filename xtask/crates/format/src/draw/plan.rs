//! What is settled before the first value: how large each count is, and the distribution of the rest.

use fastrand::Rng;
use itertools::Itertools;

use crate::{Format, Interval, Kind, NameId, Place, Round, SIZE_LIMIT, Size, Total, Value};
use ValueDistribution::*;

/// The most that an input of many full test cases takes.
const CROWDED_BYTES: f64 = (16 << 20) as f64;

/// One style for all names finds overflows, and mixed styles find ties.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ValueDistribution {
    /// Near zero, so that it can be traced by hand.
    #[default]
    Modest,
    Mixed,
    High,
    NearHigh,
    Low,
    Ends,
    Uniform,
    Ascending,
    Descending,
}

#[derive(Default)]
pub struct Plan {
    pub size: Size,
    pub turn: usize,
    pub seed: u64,
    pub distribution: ValueDistribution,
    pub ranges: Vec<Interval>,
    /// For a large input: by name, the value that a size should have.
    aims: Vec<Value>,
    /// Whether the sizes inside loops differ from round to round.
    is_ragged: bool,
    /// Whether the first test case is the only large one.
    has_one_large_case: bool,
    /// If there are as many test cases of full size as fit, their number.
    pub full_cases: Option<usize>,
}

impl Plan {
    /// Each setback allows a small input more room, and makes a large one more modest.
    pub fn new(format: &Format, round: Round, setbacks: u32, rng: &mut Rng) -> Self {
        let Round { size, turn, .. } = round;
        let distribution = match size {
            Size::Tiny if setbacks < 20 => Modest,
            Size::Small | Size::Medium if turn % 2 == 0 => Modest,
            Size::Tiny | Size::Small | Size::Medium => {
                [High, Low, Mixed, Ends, Mixed, NearHigh, Mixed, Uniform, Mixed][turn / 2 % 9]
            }
            Size::Large => [Mixed, High, Uniform, Modest, Low, Mixed, Descending, Mixed][turn % 8],
            Size::Largest => [
                High, Uniform, NearHigh, Descending, Low, Ascending, Descending, Ends, High, Mixed,
                Modest, Mixed, Mixed,
            ][turn % 13],
        };
        let mut plan = Self { size, turn, seed: rng.u64(..), distribution, ..Self::default() };
        plan.ranges = format.names.iter().map(|name| name.bounds).collect();
        plan.is_ragged =
            size == Size::Large && rng.bool() || size == Size::Largest && turn % 5 == 4;
        let sizes = format.names.iter().positions(|name| name.is_size).collect_vec();
        match plan.is_large() {
            true => plan.aim_high(format, sizes, setbacks, rng),
            false => plan.keep_small(format, &sizes, setbacks, rng),
        }
        plan
    }

    pub fn has_large_values(&self) -> bool {
        self.distribution != Modest
    }

    /// Whether values may take after earlier ones.
    pub fn has_echoes(&self) -> bool {
        matches!(self.distribution, Modest | Mixed | Uniform)
    }

    /// Whether every cell of a grid is drawn alike, with no shape.
    pub fn is_uniform(&self) -> bool {
        !self.is_large() && self.turn % 3 == 1
    }

    pub fn is_large(&self) -> bool {
        self.size >= Size::Large
    }

    /// Few largest inputs get tried, so the first of those go through the choices in order.
    pub fn pick<T: Copy>(&self, rng: &mut Rng, choices: &[T]) -> T {
        let at_random = choices[rng.usize(..choices.len())];
        let in_turn = choices.get(self.turn % (2 * choices.len()));
        *in_turn.filter(|_| self.size == Size::Largest).unwrap_or(&at_random)
    }

    /// A value for a size, in this round of the test cases.
    pub fn size_of(&self, place: &Place, range: Interval, case: usize, rng: &mut Rng) -> Value {
        let least = range.least;
        let leaning_high = |rng: &mut Rng, most| rng.i128(least..=most).max(rng.i128(least..=most));
        match self.aims.get(place.name).map(|&aim| range.nearest(aim)) {
            None if self.size == Size::Tiny && self.turn == 0 || rng.u8(..10) == 0 => least,
            None => leaning_high(rng, range.most),
            Some(_) if self.has_one_large_case && case > 0 => range.nearest(least + rng.i128(0..4)),
            Some(aim) if self.is_ragged && !place.path.is_empty() => leaning_high(rng, aim),
            Some(aim) => aim,
        }
    }

    fn keep_small(&mut self, format: &Format, sizes: &[NameId], setbacks: u32, rng: &mut Rng) {
        let (reach, bytes) = match self.size {
            Size::Tiny => (rng.i128(1..=4), 400.0),
            Size::Small => (rng.i128(3..=8), 2000.0),
            _ => (rng.i128(7..=40), 16_000.0),
        };
        let (cases, most_cases) = (case_count(format), if self.turn % 3 == 2 { 12 } else { 2 });
        let reach_of = |(order, &name): (usize, &NameId)| match Some(name) == cases {
            true => reach.min(most_cases),
            // Edges should sometimes outnumber vertices.
            false if order > 0 && rng.u8(..3) == 0 => {
                reach * if self.size == Size::Medium { 3 } else { 2 }
            }
            false => reach,
        };
        let reaches =
            sizes.iter().enumerate().map(reach_of).map(|it| it << (setbacks / 10)).collect_vec();
        let within = |cap: Value| {
            sizes.iter().zip(&reaches).fold(self.ranges.clone(), |ranges, (&name, &reach)| {
                let mut wider = (0..24)
                    .map(|times| Interval::near(ranges[name].least, reach.min(cap) << times));
                wider.find_map(|part| format.assuming(&ranges, name, part)).unwrap_or(ranges)
            })
        };
        let fits = |ranges: &Vec<_>| format.bytes_at(ranges) <= bytes * f64::from(1 + setbacks);
        let fitting = [Value::MAX, 20, 12, 7, 4].into_iter().map(within).find(fits);
        self.ranges = fitting.unwrap_or_else(|| within(2 << (setbacks / 10)));
    }

    fn aim_high(&mut self, format: &Format, mut sizes: Vec<NameId>, setbacks: u32, rng: &mut Rng) {
        let mut wishes: Vec<_> = self.ranges.iter().map(|range| range.most).collect();
        for &name in &sizes {
            let Interval { least, most } = self.ranges[name];
            let any_magnitude = (most.max(1) as f64).powf(0.4 + 0.6 * rng.f64()) as Value;
            if self.size == Size::Large {
                let choices = [most, most / 2, least + rng.i128(0..3)];
                wishes[name] = choices.get(rng.usize(..6)).copied().unwrap_or(any_magnitude);
            }
            // Work such as (N - M) * M is greatest in the middle, and N * N / M at the bottom.
            if self.size == Size::Large && matches!(self.distribution, High | Low) {
                let others = if self.distribution == High { most / 2 } else { least };
                let leader = sizes[self.turn / 8 % sizes.len()];
                wishes[name] = if name == leader { most } else { others };
            }
            if setbacks >= 6 {
                let share = (0.5 + rng.f64() / 2.0).powi(setbacks as i32 / 6);
                wishes[name] = (wishes[name] as f64 * share) as Value;
            }
        }
        let summed = self.share_among_cases(format, &mut wishes);
        // Where the rules do not allow every size its bound, they take turns to go first.
        let is_even = self.turn.is_multiple_of(2);
        if !is_even && !sizes.is_empty() {
            let first = self.turn / 2 % sizes.len();
            sizes.rotate_left(first);
        }
        let cases = case_count(format);
        sizes.sort_by_key(|&name| Some(name) != cases);
        let spared = usize::from(cases.is_some()) + usize::from(!is_even);
        let settle = |cap: Value, spared: usize| {
            let cap_of = |order| if order < spared { Value::MAX } else { cap };
            let capped =
                sizes.iter().zip(0..).map(|(&name, at)| (name, wishes[name].min(cap_of(at))));
            let at_least = |floor: Value| {
                capped.clone().try_fold(self.ranges.clone(), |ranges, (name, wish)| {
                    let least = wish.min(floor).min(self.ranges[name].most);
                    format.assuming(&ranges, name, Interval::new(least, Value::MAX))
                })
            };
            let even = is_even.then(|| at_least(greatest(|floor| at_least(floor).is_some())));
            let start = even.flatten().unwrap_or(self.ranges.clone());
            capped.fold(start, |now, (name, wish)| format.fixing(&now, name, wish).unwrap_or(now))
        };
        let budget = if self.size == Size::Large { SIZE_LIMIT / 40 } else { SIZE_LIMIT };
        let fits = |mut ranges: Vec<Interval>| {
            // What is summed is about as long as if it came in one round.
            summed.iter().for_each(|&it| ranges[it] = Interval::point(ranges[it].most.min(1)));
            format.bytes_at(&ranges) <= (budget >> (setbacks / 2).min(6)) as f64
        };
        let spared = if fits(settle(0, spared)) { spared } else { 0 };
        let settled = settle(greatest(|cap| fits(settle(cap, spared))), spared);
        self.aims = settled.iter().map(|range| range.most).collect();
        for name in sizes {
            let is_in_loop = format.places_of(name).any(|place| !place.path.is_empty());
            let least = if is_in_loop { Value::MIN } else { settled[name].least };
            let narrowed = format.assuming(&self.ranges, name, Interval { least, ..settled[name] });
            self.ranges = narrowed.unwrap_or(std::mem::take(&mut self.ranges));
        }
    }

    /// Few real tests have many cases of full size, unless a sum bounds them. Gives the counts of the
    /// loops that a sum goes over.
    fn share_among_cases(&mut self, format: &Format, wishes: &mut [Value]) -> Vec<NameId> {
        let (mut summed, mut full_cases) = (Vec::new(), None);
        for (total, name) in format.names.iter().enumerate() {
            let Kind::Total(Total::Sum(term), scope) = &name.kind else { continue };
            let sizes = format.places.iter().filter(|place| format.names[place.name].is_size);
            for place in
                sizes.filter(|it| it.totals.contains(&total) && name.bounds.most < Value::MAX)
            {
                let outer = format.loops_within(place, *scope).first();
                summed.extend(outer.iter().flat_map(|&&id| format.loops[id].count.names()));
                if outer.copied() == format.test_cases {
                    full_cases = Some(name.bounds.most / term.over(&self.ranges).most.max(1));
                }
            }
        }
        let Some(cases) = case_count(format) else { return summed };
        let most = self.ranges[cases].most;
        match full_cases {
            Some(full) if self.size == Size::Largest => {
                wishes[cases] = [full, most, full, most.isqrt()][self.turn % 4]
            }
            Some(_) => {}
            None if self.size == Size::Large && self.turn.is_multiple_of(3) => {
                for name in format.names.iter().positions(|name| name.is_size) {
                    wishes[name] = self.ranges[name].least + 2 + self.turn as Value % 7;
                }
                (wishes[cases], self.is_ragged) = (most, true);
            }
            None if self.size == Size::Largest && self.turn % 8 == 3 && most > 2 => {
                let mut one_case = self.ranges.clone();
                one_case[cases] = Interval::point(1);
                let fitting = (CROWDED_BYTES / format.bytes_at(&one_case)) as Value;
                wishes[cases] = self.ranges[cases].nearest(fitting.max(1));
                self.full_cases = Some(wishes[cases] as usize).filter(|&count| count > 1);
            }
            None => {
                wishes[cases] = 1 + self.turn as Value % 2;
                (self.has_one_large_case, self.is_ragged) = (true, false);
                summed.push(cases);
            }
        }
        summed
    }
}

/// The number of test cases, if each has sizes of its own. Words alone are no such thing.
fn case_count(format: &Format) -> Option<NameId> {
    let is_size = |place: &Place| {
        let name = &format.names[place.name];
        name.is_size && (name.pattern().is_none() || !place.totals.is_empty())
    };
    format.places_in(Some(format.test_cases?)).iter().any(is_size).then(|| format.places[0].name)
}

/// The greatest size that passes a test, which 0 is taken to.
fn greatest(passes: impl Fn(Value) -> bool) -> Value {
    if passes(Value::MAX) {
        return Value::MAX;
    }
    (0..40).rev().fold(0, |size, bit| if passes(size | 1 << bit) { size | 1 << bit } else { size })
}
