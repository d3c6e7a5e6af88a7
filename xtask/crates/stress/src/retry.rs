//! Trying an input that failed before.

use anyhow::Result;

use crate::candidate::{Candidate, Origin};
use crate::examiner::{Examiner, Options};
use crate::hearing::hear;
use crate::trial::Trial;
use crate::witness::Effort;

/// The trial of that input. `None` if it is no longer legal, or if its failure proves nothing.
pub fn retry(
    examiner: &Examiner,
    name: &str,
    input: &str,
    has_checks_on: bool,
) -> Result<Option<Trial>> {
    let Some(candidate) = candidate_of(examiner, name, input)? else { return Ok(None) };
    let usual = examiner.options_for(&candidate);
    let options = Options { has_checks_on, effort: Effort::Insist, ..usual };
    let heard = hear(examiner, examiner.examine(candidate, options)?)?;
    Ok(heard.doubt.is_none().then_some(heard.trial))
}

/// A case file with this input, which knows its answer, or else the input as it is.
fn candidate_of(examiner: &Examiner, name: &str, input: &str) -> Result<Option<Candidate>> {
    let inputs = &examiner.inputs;
    for test in inputs.tests().iter().filter(|test| test.is_case_file()) {
        if let Some(stored) = inputs.make(test)?.candidate
            && stored.case.input == input
        {
            return Ok(Some(stored));
        }
    }
    let legal = inputs.legality.vet(input.into(), &mut Vec::new())?;
    Ok(legal.map(|input| Candidate::new(name, input, "the last failure", Origin::Generated)))
}
