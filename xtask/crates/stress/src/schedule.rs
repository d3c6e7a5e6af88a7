//! Which input a search tries next.

use std::collections::VecDeque;
use std::time::Duration;

use format::Size;
use parking_lot::Mutex;

use crate::inputs::{Inputs, Test};
use crate::sources::Source;

/// What an input of each size is taken to cost, where the clock must not decide.
const NOMINAL_MILLISECONDS: [u64; 5] = [1, 1, 2, 15, 60];

/// The sources of a search, each size of each as a lane with its own share of the time.
pub struct Schedule<'a> {
    inputs: &'a Inputs,
    seed: u64,
    pace: Pace,
    lanes: Mutex<Vec<Lane>>,
}

/// What the order of the inputs may depend on.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// On how long they take, and on which generators are built yet.
    ByTheClock,
    /// On nothing but the seed.
    Fixed,
}

/// A test, and whether it is one of those that `judge` runs too.
pub struct Turn {
    pub test: Test,
    pub is_judges: bool,
}

struct Lane {
    source: usize,
    size: Size,
    /// The tests of `judge` that have not had their turn.
    judges_tests: VecDeque<Test>,
    /// The turn of the next input that depends on the seed.
    next_turn: usize,
    cost: Duration,
}

impl<'a> Schedule<'a> {
    pub fn new(inputs: &'a Inputs, seed: u64, pace: Pace) -> Self {
        let tests = inputs.tests();
        let mut lanes = Vec::new();
        for (source, maker) in inputs.sources.iter().enumerate() {
            for &size in maker.sizes() {
                let own = tests.iter().filter(|test| test.source == source && test.size() == size);
                let judges_tests: VecDeque<Test> = own.cloned().collect();
                // The first turns go through the telling shapes. Large ones are too costly to repeat.
                let next_turn = if size >= Size::Large { judges_tests.len() } else { 0 };
                lanes.push(Lane { source, size, judges_tests, next_turn, cost: Duration::ZERO });
            }
        }
        Self { inputs, seed, pace, lanes: Mutex::new(lanes) }
    }

    /// The tests of the sources that have nothing but tests, such as the case files.
    pub fn stored_tests(&self) -> Vec<Test> {
        let mut tests = self.inputs.tests();
        tests.retain(|test| self.source(test.source).sizes().is_empty());
        tests
    }

    /// Inputs of these sizes without end, from each source in turn. A source of one size gives that.
    pub fn small_turns(&self, sizes: &'static [Size]) -> impl Iterator<Item = Turn> + Send {
        let rounds = sizes.iter().cycle().map(|&size| self.small_round(size));
        rounds.take_while(|round| !round.is_empty()).flatten()
    }

    fn small_round(&self, wanted: Size) -> Vec<Turn> {
        let mut lanes = self.lanes.lock();
        let fits = |lane: &Lane| {
            lane.size == wanted
                || lane.size < Size::Large && self.source(lane.source).sizes().len() == 1
        };
        let open = self.open_lanes(&lanes, fits);
        open.into_iter().map(|at| self.seeded_turn(&mut lanes[at])).collect()
    }

    /// A largest and a large input, so that even the slowest attempt meets them early.
    pub fn first_large_turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        for lane in self.lanes.lock().iter_mut().rev() {
            if lane.size >= Size::Large && self.inputs.is_alive(lane.source) {
                turns.extend(judges_turn(lane));
            }
        }
        turns
    }

    /// An input from the lane that has had the least of its share. A lane starts with the tests of
    /// `judge`, so that a search finds all that `judge` does.
    pub fn next_by_share(&self) -> Option<Turn> {
        let mut lanes = self.lanes.lock();
        let used = |&at: &usize| {
            let lane = &lanes[at];
            lane.cost.div_f64(self.source(lane.source).share(lane.size))
        };
        let least_served = self.open_lanes(&lanes, |_| true).into_iter().min_by_key(used)?;
        let lane = &mut lanes[least_served];
        if self.pace == Pace::Fixed {
            lane.cost += Duration::from_millis(NOMINAL_MILLISECONDS[lane.size as usize]);
        }
        Some(judges_turn(lane).unwrap_or_else(|| self.seeded_turn(lane)))
    }

    /// Takes the tests of `judge` that have not had their turn, the largest first.
    pub fn take_judges_tests(&self) -> Vec<Test> {
        let mut lanes = self.lanes.lock();
        let mut tests: Vec<Test> =
            lanes.iter_mut().flat_map(|lane| lane.judges_tests.drain(..)).collect();
        tests.retain(|test| self.inputs.is_alive(test.source));
        tests.sort_by_key(|test| std::cmp::Reverse(test.size()));
        tests
    }

    /// Counts the time of a test against its lane.
    pub fn charge(&self, test: &Test, time: Duration) {
        let mut lanes = self.lanes.lock();
        let own =
            lanes.iter_mut().find(|lane| lane.source == test.source && lane.size == test.size());
        if let Some(lane) = own
            && self.pace == Pace::ByTheClock
        {
            lane.cost += time;
        }
    }

    fn source(&self, index: usize) -> &dyn Source {
        &*self.inputs.sources[index]
    }

    /// The wanted lanes that can be asked at once. With none of those, the ones to wait for.
    fn open_lanes(&self, lanes: &[Lane], is_wanted: impl Fn(&Lane) -> bool) -> Vec<usize> {
        let mut alive = Vec::new();
        let mut ready = Vec::new();
        for (at, lane) in lanes.iter().enumerate() {
            if is_wanted(lane) && self.inputs.is_alive(lane.source) {
                alive.push(at);
                if self.source(lane.source).poll() {
                    ready.push(at);
                }
            }
        }
        if ready.is_empty() || self.pace == Pace::Fixed { alive } else { ready }
    }

    fn seeded_turn(&self, lane: &mut Lane) -> Turn {
        let draw = self.source(lane.source).draw(lane.size, lane.next_turn, self.seed);
        lane.next_turn += 1;
        Turn { test: Test { source: lane.source, draw }, is_judges: false }
    }
}

fn judges_turn(lane: &mut Lane) -> Option<Turn> {
    Some(Turn { test: lane.judges_tests.pop_front()?, is_judges: true })
}
