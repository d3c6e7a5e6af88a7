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

/// Every run goes through these, whatever the clock says, so the slowest attempt meets each size.
pub const OPENING: [Size; 8] = [Tiny, Tiny, Small, Tiny, Small, Medium, Large, Largest];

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
    let size = move |index: usize| match index % 8 {
        _ if index < OPENING.len() => OPENING[index],
        7 if are_large_cheap || [64, 256].contains(&(index + 1)) || index % 1024 == 1023 => Largest,
        6 if are_large_cheap || index % 64 == 30 => Large,
        5 => Medium,
        0 | 2 | 4 => Small,
        _ => Tiny,
    };
    let mut turns = [0; 5];
    (0..).map(move |index| {
        let size = size(index);
        turns[size as usize] += 1;
        Round { size, turn: turns[size as usize] - 1, seed: seed.wrapping_add(index as u64) }
    })
}
