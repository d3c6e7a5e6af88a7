//! One attempt on one input.

use format::{Reach, Size};
use referee::{Case, Outcome, Verdict};

use crate::legality::Discard;

pub struct Trial {
    pub case: Case,
    pub outcome: Outcome,
    /// Where the input came from.
    pub source: String,
    /// Whose answer it was held against.
    pub authority: Option<Authority>,
    /// What a second reference said of that answer.
    pub second_opinion: Option<String>,
    /// Whether it is a case file, and whether it is one of the user's.
    pub is_stored: bool,
    pub is_users_case: bool,
    pub size: Size,
    pub reach: Reach,
    pub full_cases: Option<usize>,
    pub had_checks_on: bool,
}

/// All that came of one test.
#[derive(Default)]
pub struct TrialResult {
    pub(crate) discards: Vec<Discard>,
    /// On what, and how.
    pub(crate) reference_failure: Option<String>,
    /// `None` if there was no input, or nothing can be told from it.
    pub trial: Option<Trial>,
}

/// Who gave an expected answer.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Authority {
    Stored,
    Reference(String),
    Interactor,
    /// The user's solution in `src/bin`.
    OwnSolution(String),
    /// The attempt, on each test case alone.
    EachCaseAlone,
}

impl Authority {
    /// Only these can call an answer wrong.
    pub fn is_trusted(&self) -> bool {
        matches!(self, Self::Stored | Self::Reference(_) | Self::Interactor)
    }
}

impl Trial {
    pub fn has_failed(&self) -> bool {
        !matches!(self.outcome.verdict, Verdict::Accepted | Verdict::Unjudged)
    }

    pub fn has_trusted_answer(&self) -> bool {
        self.authority.as_ref().is_some_and(Authority::is_trusted)
    }
}

impl TrialResult {
    pub fn has_failed(&self) -> bool {
        self.trial.as_ref().is_some_and(Trial::has_failed)
    }
}
