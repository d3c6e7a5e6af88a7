//! One attempt on one input.

use format::{Input, Reach, Size};
use referee::{Case, Outcome, Verdict};

use crate::legality::Discard;

/// `Inputs` makes it, and the `Examiner` fills in the rest.
#[derive(Default)]
pub struct Trial {
    pub case: Case,
    /// Where the input came from.
    pub source: String,
    /// Whether it is a case file, and whether it is one of the user's.
    pub is_stored: bool,
    pub is_users_case: bool,
    pub size: Size,
    pub reach: Reach,
    pub has_large_values: bool,
    pub full_cases: Option<usize>,
    /// Whether a reference is asked even if it gave up on an easier input.
    pub retries_slow_reference: bool,
    /// Whether the attempt gets twice its limit, to show that it hangs.
    pub must_hang: bool,
    pub has_checks_on: bool,
    pub outcome: Outcome,
    /// Whose answer it was held against.
    pub authority: Option<Authority>,
    /// What a second reference said of that answer.
    pub second_opinion: Option<String>,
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
    pub(crate) fn new(case: Case, input: Input) -> Self {
        let Input { text, size, reach, has_large_values, full_cases } = input;
        let case = Case { input: text, ..case };
        Self { case, size, reach, has_large_values, full_cases, ..Self::default() }
    }

    pub fn has_failed(&self) -> bool {
        !matches!(self.outcome.verdict, Verdict::Accepted | Verdict::Unjudged)
    }

    pub(crate) fn is_small_and_generated(&self) -> bool {
        self.size < Size::Large && !self.is_stored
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
