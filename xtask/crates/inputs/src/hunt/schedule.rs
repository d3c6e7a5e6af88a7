//! Which input `stress` tries next.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::size::Round;
use crate::size::Size::{self, *};

/// Most mistakes show on small inputs, so a run starts with this many that are not large.
const WARM_UP: usize = 240;
const SMALL_ONES: [Size; 8] = [Tiny, Tiny, Small, Medium, Small, Tiny, Small, Medium];
/// After that, each size's share of the time.
const SHARES: [u32; 5] = [12, 20, 11, 10, 47];

pub struct Schedule {
    seed: u64,
    /// A generator is told no size, and gets one seed after another.
    has_sizes: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    turns: [usize; 5],
    spent: [Duration; 5],
}

impl Schedule {
    pub fn new(seed: u64, has_sizes: bool) -> Self {
        Self { seed, has_sizes, state: Mutex::default() }
    }

    fn round(&self, size: Size) -> Round {
        let (size, stride) = if self.has_sizes { (size, Size::ALL.len()) } else { (Tiny, 1) };
        let turns = &mut self.state.lock().expect("nothing panics with it").turns[size as usize];
        let turn = std::mem::replace(turns, *turns + 1);
        Round { size, turn, seed: self.seed.wrapping_add((turn * stride + size as usize) as u64) }
    }

    pub fn charge(&self, size: Size, time: Duration) {
        self.state.lock().expect("nothing panics with it").spent[size as usize] += time;
    }

    /// The warm-up gets a third of the time at most, and the first input of each size is tried
    /// whatever the clock says. So even the slowest attempt meets a largest input.
    pub fn rounds<'a>(
        &'a self,
        budget: Duration,
        has_time: impl Fn() -> bool + Send + 'a,
    ) -> impl Iterator<Item = Round> + Send + 'a {
        let started = Instant::now();
        let warm_up = SMALL_ONES.into_iter().cycle().take(WARM_UP).enumerate();
        let warm_up = warm_up
            .take_while(move |(index, _)| *index < 4 || started.elapsed() < budget / 3)
            .map(|(_, size)| size);
        let by_share = std::iter::from_fn(move || {
            let spent = self.state.lock().ok()?.spent;
            Size::ALL
                .into_iter()
                .min_by_key(|&size| spent[size as usize] / SHARES[size as usize])
                .filter(|_| has_time())
        });
        warm_up.chain([Largest, Large]).chain(by_share).map(|size| self.round(size))
    }

    /// Further ones that are not large.
    pub fn small_rounds(&self) -> impl Iterator<Item = Round> + Send + '_ {
        [Tiny, Small, Small].into_iter().cycle().map(|size| self.round(size))
    }
}
