//! How large an input is meant to be.

use std::fmt;
use std::str::FromStr;

/// The most bytes in an input.
pub const SIZE_LIMIT: usize = 64 << 20;

/// From an input that can be traced by hand to one with every count at its bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    #[default]
    Tiny,
    Small,
    Medium,
    Large,
    Largest,
}

/// One input to make. It depends on nothing else, so a seed repeats it.
#[derive(Clone, Copy)]
pub struct Round {
    pub size: Size,
    /// How many of its size came before it. The first turns go through the telling shapes.
    pub turn: usize,
    pub seed: u64,
}

impl Size {
    pub const ALL: [Self; 5] = [Self::Tiny, Self::Small, Self::Medium, Self::Large, Self::Largest];

    /// The size of an input whose maker was told none.
    pub fn of_text(text: &str) -> Self {
        match text.len() {
            0..=40 => Self::Tiny,
            41..=300 => Self::Small,
            301..=16_000 => Self::Medium,
            _ => Self::Large,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let size = Self::ALL.into_iter().find(|size| size.to_string() == text);
        size.ok_or("expected tiny, small, medium, large or largest")
    }
}
