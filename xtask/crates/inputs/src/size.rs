//! How large an input is meant to be, and in which order `stress` tries the sizes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Tiny,
    Small,
    Medium,
    Large,
    Largest,
}

use Size::*;

/// Most mistakes show on small inputs, so a run starts with this many that are not large.
pub const WARM_UP: usize = 240;

/// One input to make.
#[derive(Clone, Copy)]
pub struct Round {
    pub size: Size,
    /// How many of its size came before it.
    pub turn: usize,
    pub seed: u64,
}

impl Size {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// It depends on nothing but its arguments, so a seed repeats a run. Where large inputs are
/// costly they come ever more rarely, or they would leave no time for the small.
pub fn schedule(seed: u64, are_large_cheap: bool) -> impl Iterator<Item = Round> {
    let size = move |index: usize| match (index % 8, index.checked_sub(WARM_UP)) {
        (0, Some(late)) if are_large_cheap || late % 1024 == 0 || late == 256 => Largest,
        (1, Some(late)) if are_large_cheap || late % 64 == 1 => Large,
        (3 | 7, _) => Medium,
        (2 | 4 | 6, _) => Small,
        _ => Tiny,
    };
    let mut turns = [0; 5];
    (0..).map(move |index| {
        let size = size(index);
        turns[size as usize] += 1;
        Round { size, turn: turns[size as usize] - 1, seed: seed.wrapping_add(index as u64) }
    })
}
