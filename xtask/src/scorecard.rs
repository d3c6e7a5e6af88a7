//! Running an attempt on a problem's tests, for `judge` and for the check of `bundle`.

use std::ops::ControlFlow::{Break, Continue};

use anyhow::Result;
use referee::{OVERTIME, in_order, waiting_for};
use stress::{Examiner, Tally, Test, Trial, TrialResult};

/// Shows `each` every trial in order, and gives the first failure. Unless it `goes_on`, it stops there.
pub fn run_tests(
    examiner: &Examiner,
    tests: Vec<Test>,
    goes_on: bool,
    mut each: impl FnMut(&Trial),
) -> Result<(Tally, Option<Trial>)> {
    let (mut tally, mut first) = (Tally::default(), None);
    if tests.len() > 1 {
        examiner.inputs.start_builds();
    }
    let take = |result| {
        let result = examiner.confirm(result, if first.is_none() { OVERTIME } else { 1 })?;
        result.trial.iter().for_each(&mut each);
        let failure = tally.add(result);
        first = first.take().or(failure);
        Ok(if goes_on || first.is_none() { Continue(()) } else { Break(()) })
    };
    let what = format!("running {} tests", tests.len());
    let run = |test| examiner.run(&test);
    waiting_for(&what, || in_order(tests.into_iter(), run, TrialResult::has_failed, take))?;
    Ok((tally, first))
}
