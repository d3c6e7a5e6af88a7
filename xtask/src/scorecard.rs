//! Running a program on a problem's tests, for `judge` and for the check of `bundle`.

use std::ops::ControlFlow;

use anyhow::Result;
use indicatif::ProgressBar;
use inputs::{case_files, generated_tests, Answers, Examiner, Source, Tally, Test, Trial, Tried};
use referee::in_order;

use crate::terminal::remark;

#[derive(Default)]
pub struct Scorecard {
    /// Without those for which no legal input was made.
    pub total: usize,
    pub passed: usize,
    pub tally: Tally,
    pub first_failure: Option<Trial>,
}

/// The case files, and then the generated tests. There are none of those if nobody has said what
/// an input is, and nobody could answer one.
pub fn all_tests(source: &Source, answers: &Answers) -> Result<Vec<Test>> {
    let (mut tests, is_worth_it) =
        (case_files(source), answers.authority.is_some() || source.stated_format().is_some());
    match is_worth_it.then(|| generated_tests(source)).transpose() {
        Ok(generated) => tests.extend(generated.into_iter().flatten()),
        Err(error) if source.stated_format().is_some() => return Err(error),
        Err(error) => remark(format!("warning: no tests were generated: {error:#}")),
    }
    Ok(tests)
}

impl Scorecard {
    /// Shows `each` every result in order. Unless it `goes_on`, it stops at the first failure.
    pub fn fill(
        examiner: &Examiner,
        tests: Vec<Test>,
        goes_on: bool,
        mut each: impl FnMut(&Trial),
    ) -> Result<Self> {
        let mut card = Self { total: tests.len(), ..Self::default() };
        let bar = ProgressBar::new(tests.len() as u64);
        in_order(
            tests.into_iter(),
            |test| test.run(examiner),
            Tried::has_fault,
            |mut tried| {
                bar.inc(1);
                tried.trial = tried.trial.map(|trial| examiner.confirmed(trial)).transpose()?;
                let Some(trial) = card.tally.add(tried) else {
                    card.total -= 1;
                    return Ok(ControlFlow::Continue(()));
                };
                bar.suspend(|| each(&trial));
                if trial.outcome.is_accepted() {
                    card.passed += 1;
                } else {
                    card.first_failure.get_or_insert(trial);
                }
                Ok(if goes_on || card.first_failure.is_none() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                })
            },
        )?;
        bar.finish_and_clear();
        Ok(card)
    }
}
