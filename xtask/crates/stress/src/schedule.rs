//! Which input `stress` tries next.

use std::time::{Duration, Instant};

use format::Round;
use format::Size::{self, *};
use itertools::Itertools;
use parking_lot::Mutex;

use crate::generator::Generator;
use crate::inputs::{Origin, Test};

/// Most mistakes show on small inputs, so a run starts with this many that are not large.
const WARM_UP: usize = 240;
const SMALL_ONES: [Size; 8] = [Tiny, Tiny, Small, Medium, Small, Tiny, Small, Medium];
/// After that, the share of the time for each size of the format, and for all programs together.
const SHARES: [f64; 5] = [12.0, 20.0, 11.0, 10.0, 47.0];
const SHARE_OF_PROGRAMS: f64 = 30.0;

pub struct Schedule<'a> {
    seed: u64,
    generators: &'a [Generator],
    /// For each generator and size: how many rounds it has had, and how long they took.
    lanes: Mutex<Vec<[(usize, Duration); 5]>>,
}

impl<'a> Schedule<'a> {
    pub fn new(seed: u64, generators: &'a [Generator]) -> Self {
        Self { seed, generators, lanes: Mutex::new(vec![Default::default(); generators.len()]) }
    }

    fn test(&self, at: usize, size: Size) -> Test {
        let generator = &self.generators[at];
        let (size, stride) = if generator.has_sizes() { (size, SHARES.len()) } else { (Tiny, 1) };
        let turns = &mut self.lanes.lock()[at][size as usize].0;
        let turn = std::mem::replace(turns, *turns + 1);
        let seed = match self.seed.wrapping_add((turn * stride + size as usize) as u64) {
            // A package's generator may take an `int`, and give its special inputs for small seeds.
            _ if generator.is_from_package() && turn.is_multiple_of(2) => turn as u64 / 2 + 1,
            seed if generator.is_from_package() => seed % (1 << 31),
            seed => seed,
        };
        let name = match generator.has_sizes() {
            true => format!("{size} input {}", turn + 1),
            false => format!("the input of seed {seed}"),
        };
        Test { name, origin: Origin::Drawn(at, Round { size, turn, seed }) }
    }

    pub fn charge(&self, test: &Test, time: Duration) {
        if let Origin::Drawn(at, round) = test.origin {
            self.lanes.lock()[at][round.size as usize].1 += time;
        }
    }

    /// The generators that are built. With none of those, the ones to wait for.
    fn ready(&self) -> Vec<usize> {
        let alive = |is_wanted: fn(&Generator) -> bool| {
            self.generators.iter().positions(|it| !it.is_dropped() && is_wanted(it)).collect_vec()
        };
        // Only a package's are worth going on without, so that a seed repeats a run of the user's own.
        let ready = alive(|generator| generator.poll() || !generator.is_from_package());
        if ready.is_empty() { alive(|_| true) } else { ready }
    }

    /// Inputs that are not large, from each generator in turn.
    pub fn small_tests(&self, sizes: &'static [Size]) -> impl Iterator<Item = Test> + Send {
        let rounds = sizes.iter().cycle().map(|&size| (size, self.ready()));
        let rounds = rounds.take_while(|(_, ready)| !ready.is_empty());
        rounds.flat_map(move |(size, ready)| ready.into_iter().map(move |at| self.test(at, size)))
    }

    /// It gets a third of the time at most.
    pub fn warm_up(&self, budget: Duration) -> impl Iterator<Item = Test> + Send {
        let started = Instant::now();
        let turns =
            (0..WARM_UP).take_while(move |&turn| turn < 4 || started.elapsed() < budget / 3);
        self.small_tests(&SMALL_ONES).zip(turns).map(|(test, _)| test)
    }

    /// These are tried whatever the clock says, so even the slowest attempt meets a largest input.
    pub fn first_large(&self) -> impl Iterator<Item = Test> + Send {
        let formats = self.ready().into_iter().filter(|&at| self.generators[at].has_sizes());
        formats.flat_map(move |at| [Largest, Large].map(|size| self.test(at, size)))
    }

    /// Always from the lane that has had the least of its share.
    pub fn by_share(&self) -> impl Iterator<Item = Test> + Send {
        let programs = self.generators.iter().filter(|generator| !generator.has_sizes()).count();
        std::iter::from_fn(move || {
            let lanes = self.lanes.lock().clone();
            let used = |&(at, size): &(usize, Size)| match self.generators[at].has_sizes() {
                true => lanes[at][size as usize].1.div_f64(SHARES[size as usize]),
                false => lanes[at][Tiny as usize].1.div_f64(SHARE_OF_PROGRAMS / programs as f64),
            };
            let (at, size) =
                self.ready().into_iter().cartesian_product(Size::ALL).min_by_key(used)?;
            Some(self.test(at, size))
        })
    }

    /// A program that was built too late for the search still gets a few rounds.
    pub fn latecomers(&self) -> Vec<Test> {
        let lanes = self.lanes.lock().clone();
        let of_package = self.generators.iter().positions(Generator::is_from_package);
        of_package.flat_map(|at| (lanes[at][0].0..20).map(move |_| self.test(at, Tiny))).collect()
    }
}
