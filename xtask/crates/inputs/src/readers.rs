//! Inputs made from a solution's own readers.

use std::collections::BTreeMap;

use anyhow::{bail, Result};
use fastrand::Rng;
use probe::{Order, Plan, Stop, Value, Values};

use crate::format::{End, Format, Reading};
use crate::size::{Round, Size};
use crate::survey::{unbounded, Survey};

/// Further above its least than any count goes.
const AT_THE_BOUND: Value = 1 << 100;
const TRIES: usize = 24;

/// A solution's readers, with what the samples teach.
pub struct Readers<'a> {
    pub format: &'a dyn Format,
    pub survey: &'a Survey,
}

impl Readers<'_> {
    /// Fails, and names the refusal, unless a fair share of inputs gets through.
    pub fn ensure_fruitful(&self) -> Result<()> {
        const ROUNDS: u64 = 12;
        let (mut refusals, mut made) = (BTreeMap::new(), 0);
        for seed in 0..ROUNDS {
            let round = Round {
                size: [Size::Tiny, Size::Small, Size::Medium][seed as usize % 3],
                turn: 0,
                seed,
            };
            let note = |why: String| {
                // Messages that differ only in a number are one refusal.
                refusals.entry(why.replace(char::is_numeric, "")).or_insert((0, why)).0 += 1;
            };
            made += usize::from(self.draw(round, note)?.is_some());
            if made == 2 {
                return Ok(());
            }
        }
        let (times, why) = refusals.into_values().max().unwrap_or_default();
        bail!(
            "the solution refuses nearly every input that its readers allow: {why} stopped {times} of \
             them. Put that rule in the readers' bounds if you can, or give a generator with --gen"
        )
    }

    /// `None` if the solution took none of several tries. Each is explained to `refused`.
    pub fn draw(&self, round: Round, mut refused: impl FnMut(String)) -> Result<Option<Reading>> {
        let mut rng = Rng::with_seed(round.seed);
        let mut follow = |plan: Plan, model| {
            let reading = self.format.follow(Order::Draw(
                plan,
                self.survey.samples.get(model).cloned().unwrap_or_default(),
            ))?;
            match &reading.end {
                End::Stopped(Stop::Unbounded(what)) => return Err(unbounded(what)),
                End::Stopped(Stop::Refused(why)) => refused(why.clone()),
                End::Stopped(Stop::TooLarge) => refused("the size of the input".into()),
                End::Whole | End::CutShort => return Ok(Some(reading)),
            }
            Ok(None)
        };
        let mut setbacks = 0;
        for _ in 0..TRIES {
            let (plan, model) =
                (self.plan(&mut rng, round, setbacks), rng.usize(..self.survey.samples.len()));
            // A large try is costly, so its styles must first get a modest input through.
            if round.size >= Size::Large {
                let counts = plan
                    .counts
                    .iter()
                    .map(|(name, from, to)| (name.clone(), 12.min(*from), 12.min(*to)));
                if follow(Plan { counts: counts.collect(), ..plan.clone() }, model)?.is_none() {
                    continue;
                }
            }
            if let Some(reading) = follow(plan, model)? {
                return Ok(Some(reading));
            }
            setbacks += 1;
        }
        Ok(None)
    }

    /// Each setback makes a large plan more modest, as a statement may bound a product or a sum.
    fn plan(&self, rng: &mut Rng, Round { size, turn, .. }: Round, setbacks: u32) -> Plan {
        let (reach, room, values): (Value, _, _) = match size {
            // The smallest input that the readers allow may itself be rather large.
            Size::Tiny => (rng.i128(1..=4), 30 << (setbacks / 4), Values::NearZero),
            Size::Small => {
                (rng.i128(3..=8), 100 << (setbacks / 4), [Values::NearZero, Values::Any][turn % 2])
            }
            Size::Medium => {
                (rng.i128(7..=40), 2000, [Values::NearZero, Values::Any, Values::Any][turn % 3])
            }
            Size::Large => (
                rng.i128(50..100) << rng.u32(..10u32.saturating_sub(2 * setbacks).max(1)),
                50_000,
                Values::Any,
            ),
            Size::Largest if setbacks < 4 => (AT_THE_BOUND, 1_000_000, Values::AtBounds),
            Size::Largest => {
                ((1 << 20) >> (2 * (setbacks - 3)).min(16), 1_000_000, Values::AtBounds)
            }
        };
        let Survey { counts, repeated, .. } = self.survey;
        // No statement means the most test cases, each of the largest size.
        let counts_cases = !repeated.is_empty() && !repeated.contains(&counts[0]);
        let has_many_cases = size > Size::Tiny && turn % 2 == 1;
        let case_reach = if size == Size::Medium && turn % 4 == 1 { 16 } else { 4 };
        // A long thin input is an extreme too, and some promises allow no other.
        let thin_count = (size == Size::Largest && counts.len() > 1 && (turn > 0 || setbacks > 2))
            .then(|| rng.usize(..2 * counts.len()));
        let range = |(index, name): (usize, &String)| {
            let is_case_count = counts_cases && index == 0;
            let (from, to) = match size {
                _ if is_case_count && !has_many_cases => {
                    (0, if size > Size::Medium { 1 } else { rng.i128(0..=2) })
                }
                _ if counts_cases && has_many_cases && repeated.contains(name) => (0, case_reach),
                _ if thin_count == Some(index) => (0, 2),
                Size::Largest => (reach, reach),
                _ if rng.u8(..8) == 0 => (0, 1),
                // Edges should sometimes outnumber vertices.
                _ => (0, reach * if index > 0 && rng.u8(..4) == 0 { 2 } else { 1 }),
            };
            (name.clone(), from, to)
        };
        let ranges = counts.iter().enumerate().map(range).collect();
        let runs_until_zero =
            counts.first().is_some_and(|first| repeated.contains(first)) && self.ends_with_zero();
        let most_cases = if has_many_cases && size <= Size::Medium { 10 } else { 3 };
        let most_repeats = if runs_until_zero { rng.usize(1..=most_cases) } else { usize::MAX };
        Plan {
            style_seed: rng.u64(..),
            value_seed: rng.u64(..),
            values,
            counts: ranges,
            room,
            most_repeats,
        }
    }

    fn ends_with_zero(&self) -> bool {
        self.survey.samples[0]
            .last()
            .is_some_and(|read| read.spec.shape == probe::Shape::Number && read.values == [0])
    }
}
