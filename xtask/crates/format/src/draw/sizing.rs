//! Making the plan of an input: keeping its sizes small, or raising them as far as the rules allow.

use fastrand::Rng;
use itertools::Itertools;

use super::chance::{any, one_in};
use super::plan::Distribution::{self, *};
use super::plan::Plan;
use crate::expr::NameId;
use crate::format::Format;
use crate::interval::{Interval, Value};
use crate::model::{Kind, Place, Total};
use crate::size::{Round, SIZE_LIMIT, Size};
use crate::solve::{Ranges, assuming, fixing};

/// The most that an input of many full test cases takes.
const CROWDED_BYTES: f64 = (16 << 20) as f64;

// The distributions go by turns.
const OF_SMALL: [Distribution; 9] =
    [High, Low, Mixed, Ends, Mixed, NearHigh, Mixed, Uniform, Mixed];
const OF_LARGE: [Distribution; 8] = [Mixed, High, Uniform, Modest, Low, Mixed, Descending, Mixed];
const OF_LARGEST: [Distribution; 13] = [
    High, Uniform, NearHigh, Descending, Low, Ascending, Descending, Ends, High, Mixed, Modest,
    Mixed, Mixed,
];

/// The plan of a round. Each setback allows a small input more room, and makes a large one more modest.
pub fn plan(format: &Format, round: Round, setbacks: u32, rng: &mut Rng) -> Plan {
    let Round { size, turn, .. } = round;
    let distribution = match size {
        Size::Tiny if setbacks < 20 => Modest,
        Size::Small | Size::Medium if turn % 2 == 0 => Modest,
        Size::Tiny | Size::Small | Size::Medium => OF_SMALL[turn / 2 % OF_SMALL.len()],
        Size::Large => OF_LARGE[turn % OF_LARGE.len()],
        Size::Largest => OF_LARGEST[turn % OF_LARGEST.len()],
    };
    let mut plan = Plan { size, turn, seed: rng.u64(..), distribution, ..Plan::default() };
    plan.ranges = format.names.iter().map(|name| name.bounds).collect();
    plan.is_ragged = match size {
        Size::Large => rng.bool(),
        Size::Largest => turn % 5 == 4,
        _ => false,
    };
    let sizes = format.names.iter().positions(|name| name.is_size).collect();
    let mut planner = Planner { format, plan, sizes, cases: case_count(format), setbacks };
    if planner.plan.is_large() {
        planner.aim_high(rng);
    } else {
        planner.keep_small(rng);
    }
    planner.plan
}

/// A plan in the making.
struct Planner<'a> {
    format: &'a Format,
    plan: Plan,
    /// The names that are sizes, in the order in which they get their share.
    sizes: Vec<NameId>,
    /// The number of test cases.
    cases: Option<NameId>,
    setbacks: u32,
}

/// A bound on the sizes of a large input, to keep its length down.
#[derive(Clone, Copy)]
struct Cap {
    most: Value,
    /// So many of the first sizes are not held to it.
    spared: usize,
}

impl Planner<'_> {
    fn keep_small(&mut self, rng: &mut Rng) {
        let (reach, bytes) = match self.plan.size {
            Size::Tiny => (rng.i128(1..=4), 400.0),
            Size::Small => (rng.i128(3..=8), 2000.0),
            _ => (rng.i128(7..=40), 16_000.0),
        };
        let doublings = self.setbacks / 10;
        let mut reaches = Vec::new();
        for (order, &name) in self.sizes.iter().enumerate() {
            let mut own = reach;
            if Some(name) == self.cases {
                own = reach.min(if self.plan.turn % 3 == 2 { 12 } else { 2 });
            } else if order > 0 && one_in(rng, 3) {
                // Edges should sometimes outnumber vertices.
                own *= if self.plan.size == Size::Medium { 3 } else { 2 };
            }
            reaches.push(own << doublings);
        }
        for cap in [Value::MAX, 20, 12, 7, 4] {
            let ranges = self.near_least(&reaches, cap);
            if self.format.bytes_at(&ranges) <= bytes * f64::from(1 + self.setbacks) {
                self.plan.ranges = ranges;
                return;
            }
        }
        self.plan.ranges = self.near_least(&reaches, 2 << doublings);
    }

    /// The ranges with each size within its reach of its least value, or as near as the rules allow.
    fn near_least(&self, reaches: &[Value], cap: Value) -> Ranges {
        let mut ranges = self.plan.ranges.clone();
        for (&name, &reach) in self.sizes.iter().zip(reaches) {
            for doublings in 0..24 {
                let part = Interval::near(ranges[name].least, reach.min(cap) << doublings);
                if let Some(narrowed) = assuming(self.format, &ranges, name, part) {
                    ranges = narrowed;
                    break;
                }
            }
        }
        ranges
    }

    fn aim_high(&mut self, rng: &mut Rng) {
        let mut wishes: Vec<Value> = self.plan.ranges.iter().map(|range| range.most).collect();
        for &name in &self.sizes {
            wishes[name] = self.large_wish(name, rng);
        }
        let summed = self.share_among_cases(&mut wishes);

        // Where the rules do not allow every size its bound, they take turns to go first.
        let mut spared = 0;
        if !self.raises_all_together() {
            let first = self.plan.turn / 2 % self.sizes.len().max(1);
            self.sizes.rotate_left(first);
            spared += 1;
        }
        if let Some(cases) = self.cases {
            self.sizes.sort_by_key(|&name| name != cases);
            spared += 1;
        }
        let fits = |cap| self.fits(self.settled(&wishes, cap), &summed);
        if !fits(Cap { most: 0, spared }) {
            spared = 0;
        }
        let most = greatest(|most| fits(Cap { most, spared }));
        let settled = self.settled(&wishes, Cap { most, spared });

        self.plan.aims = settled.iter().map(|range| range.most).collect();
        for &name in &self.sizes {
            let mut part = settled[name];
            if self.format.places_of(name).any(|place| !place.path.is_empty()) {
                // It may be smaller in some rounds.
                part.least = Value::MIN;
            }
            if let Some(narrowed) = assuming(self.format, &self.plan.ranges, name, part) {
                self.plan.ranges = narrowed;
            }
        }
    }

    fn raises_all_together(&self) -> bool {
        self.plan.turn.is_multiple_of(2)
    }

    /// What a size would be in a large input, if it were the only one.
    fn large_wish(&self, name: NameId, rng: &mut Rng) -> Value {
        let Interval { least, most } = self.plan.ranges[name];
        let any_magnitude = (most.max(1) as f64).powf(0.4 + 0.6 * rng.f64()) as Value;
        let mut wish = most;
        if self.plan.size == Size::Large {
            let low = least + rng.i128(0..3);
            wish = any(rng, &[most, most / 2, low, any_magnitude, any_magnitude, any_magnitude]);
            // Work such as (N - M) * M is greatest in the middle, and N * N / M at the bottom.
            let leader = self.sizes[self.plan.turn / 8 % self.sizes.len()];
            match self.plan.distribution {
                High | Low if name == leader => wish = most,
                High => wish = most / 2,
                Low => wish = least,
                _ => {}
            }
        }
        if self.setbacks >= 6 {
            let share = (0.5 + rng.f64() / 2.0).powi(self.setbacks as i32 / 6);
            wish = (wish as f64 * share) as Value;
        }
        wish
    }

    /// The ranges once each size in turn has got its wish, as far as the cap and the rules allow.
    fn settled(&self, wishes: &[Value], cap: Cap) -> Ranges {
        let mut wishes = wishes.to_vec();
        for &name in self.sizes.iter().skip(cap.spared) {
            wishes[name] = wishes[name].min(cap.most);
        }
        let mut ranges = self.plan.ranges.clone();
        if self.raises_all_together() {
            let floor = greatest(|floor| self.all_at_least(floor, &wishes).is_some());
            ranges = self.all_at_least(floor, &wishes).unwrap_or(ranges);
        }
        for &name in &self.sizes {
            ranges = fixing(self.format, &ranges, name, wishes[name]).unwrap_or(ranges);
        }
        ranges
    }

    /// The ranges with each size at least `floor` or its wish, if the rules allow that.
    fn all_at_least(&self, floor: Value, wishes: &[Value]) -> Option<Ranges> {
        let mut ranges = self.plan.ranges.clone();
        for &name in &self.sizes {
            let least = wishes[name].min(floor).min(self.plan.ranges[name].most);
            ranges = assuming(self.format, &ranges, name, Interval::new(least, Value::MAX))?;
        }
        Some(ranges)
    }

    /// Whether an input with these sizes is short enough.
    fn fits(&self, mut ranges: Ranges, summed: &[NameId]) -> bool {
        // What is summed is about as long as if it came in one round.
        for &count in summed {
            ranges[count] = Interval::point(ranges[count].most.min(1));
        }
        let budget = if self.plan.size == Size::Large { SIZE_LIMIT / 40 } else { SIZE_LIMIT };
        let halvings = (self.setbacks / 2).min(6);
        self.format.bytes_at(&ranges) <= (budget >> halvings) as f64
    }

    /// Settles the number of test cases. Few real tests have many of full size, unless a sum bounds
    /// them. Gives the counts whose rounds together are about as long as one.
    fn share_among_cases(&mut self, wishes: &mut [Value]) -> Vec<NameId> {
        let Sums { mut counts, full_cases } = sums_of_sizes(self.format, &self.plan.ranges);
        let Some(cases) = self.cases else { return counts };
        let plan = &mut self.plan;
        let most = plan.ranges[cases].most;
        if let Some(full) = full_cases {
            if plan.size == Size::Largest {
                wishes[cases] = [full, most, full, most.isqrt()][plan.turn % 4];
            }
        } else if plan.size == Size::Large && plan.turn.is_multiple_of(3) {
            // As many small ones as there may be.
            for &name in &self.sizes {
                wishes[name] = plan.ranges[name].least + 2 + plan.turn as Value % 7;
            }
            wishes[cases] = most;
            plan.is_ragged = true;
        } else if plan.size == Size::Largest && plan.turn % 8 == 3 && most > 2 {
            // As many of full size as fit.
            let mut one_case = plan.ranges.clone();
            one_case[cases] = Interval::point(1);
            let fitting = (CROWDED_BYTES / self.format.bytes_at(&one_case)) as Value;
            wishes[cases] = plan.ranges[cases].nearest(fitting.max(1));
            if wishes[cases] > 1 {
                plan.full_cases = Some(wishes[cases] as usize);
            }
        } else {
            // One of full size, and every other time a small one after it.
            wishes[cases] = 1 + plan.turn as Value % 2;
            plan.has_one_large_case = true;
            plan.is_ragged = false;
            counts.push(cases);
        }
        counts
    }
}

/// What the bounded sums of sizes say.
struct Sums {
    /// The counts of the loops that such a sum goes over.
    counts: Vec<NameId>,
    /// How many test cases of full size such a sum allows.
    full_cases: Option<Value>,
}

fn sums_of_sizes(format: &Format, ranges: &[Interval]) -> Sums {
    let mut sums = Sums { counts: Vec::new(), full_cases: None };
    for (id, total) in format.names.iter().enumerate() {
        let Kind::Total(Total::Sum(term), scope) = &total.kind else { continue };
        if total.bounds.most == Value::MAX {
            continue;
        }
        for place in &format.places {
            if !format.names[place.name].is_size || !place.totals.contains(&id) {
                continue;
            }
            let outer = place.loops_within(*scope).first().copied();
            if let Some(outer) = outer {
                sums.counts.extend(format.loops[outer].count.names());
            }
            if outer == format.test_cases {
                sums.full_cases = Some(total.bounds.most / term.over(ranges).most.max(1));
            }
        }
    }
    sums
}

/// The number of test cases, if each has sizes of its own. Words alone are no such thing.
fn case_count(format: &Format) -> Option<NameId> {
    let is_size = |place: &Place| {
        let name = &format.names[place.name];
        name.is_size && (!name.is_word() || !place.totals.is_empty())
    };
    let has_sizes = format.places_in(Some(format.test_cases?)).iter().any(is_size);
    has_sizes.then(|| format.places[0].name)
}

/// The greatest size that passes a test, by binary search. 0 is taken to pass.
fn greatest(passes: impl Fn(Value) -> bool) -> Value {
    if passes(Value::MAX) {
        return Value::MAX;
    }
    let mut size = 0;
    for bit in (0..40).rev() {
        if passes(size + (1 << bit)) {
            size += 1 << bit;
        }
    }
    size
}
