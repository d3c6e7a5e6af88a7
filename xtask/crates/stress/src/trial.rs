//! What came of one input.

use referee::{Case, Outcome, Verdict};

use crate::candidate::Candidate;
use crate::checks::CheckedRun;
use crate::ruling::{Authority, Opinion};

/// The attempt's run on one input, with its verdict. It exists only once the attempt has run.
#[derive(Clone)]
pub struct Trial {
    /// With the answer that the output was held against, if there is one.
    pub candidate: Candidate,
    pub outcome: Outcome,
    /// Whose answer that is.
    pub authority: Option<Authority>,
    /// How the references failed, if they gave no answer because they crashed.
    pub reference_failure: Option<String>,
    /// What the references said when they were asked about a failure.
    pub opinions: Vec<Opinion>,
    /// The second run, with checks on, if there was one.
    pub checked_run: Option<CheckedRun>,
    /// Whether the attempt ran in a runtime that was already started.
    pub was_warm: bool,
}

impl Trial {
    pub fn case(&self) -> &Case {
        &self.candidate.case
    }

    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict
    }

    /// An answer that cannot be judged is no failure.
    pub fn has_failed(&self) -> bool {
        !matches!(self.verdict(), Verdict::Accepted | Verdict::Unjudged)
    }

    pub fn has_trusted_answer(&self) -> bool {
        self.authority.as_ref().is_some_and(Authority::may_accuse)
    }
}
