//! An input that is ready to be tried.

use format::{Input, Reach, Size};
use referee::Case;

/// A legal input, and what is known of it before any program has run on it.
#[derive(Clone)]
pub struct Candidate {
    pub case: Case,
    /// The name of its source.
    pub source: String,
    pub origin: Origin,
    pub size: Size,
    /// Empty if no format has read it.
    pub reach: Reach,
    pub has_large_values: bool,
    /// If it has as many test cases of full size as fit, their number.
    pub full_cases: Option<usize>,
}

/// Who vouches for an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    UsersCase,
    PackageCase,
    PackageProgram,
    /// We made it, or a generator of the user's did.
    Generated,
}

impl Candidate {
    /// An input with no answer yet.
    pub fn new(name: &str, input: Input, source: &str, origin: Origin) -> Self {
        Self {
            case: Case { name: name.into(), input: input.text, ..Case::default() },
            source: source.into(),
            origin,
            size: input.size,
            reach: input.reach,
            has_large_values: input.has_large_values,
            full_cases: input.full_cases,
        }
    }

    /// Whether it is a case file.
    pub fn is_stored(&self) -> bool {
        matches!(self.origin, Origin::UsersCase | Origin::PackageCase)
    }

    pub fn is_small_and_generated(&self) -> bool {
        self.size < Size::Large && !self.is_stored()
    }
}
