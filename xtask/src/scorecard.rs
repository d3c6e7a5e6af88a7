//! Running a program on a problem's tests, for `judge` and for the check of `bundle`.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use inputs::{Judged, PendingCase, Problem, Trial};
use referee::{in_order, Program, Referee, MB};

use crate::terminal::remark;

#[derive(Default)]
pub struct Scorecard {
    /// Without those that came to nothing.
    pub total: usize,
    pub passed: usize,
    /// Each with the name of its test.
    pub most_time: (Duration, String),
    pub most_memory: (u64, String),
    /// The first remark on a test that passed.
    pub note: Option<String>,
    pub first_failure: Option<Judged>,
    pub reference_failure: Option<String>,
}

/// The case files, and then the generated tests.
pub fn all_cases(problem: &Problem, referee: &Referee) -> Result<Vec<PendingCase>> {
    problem.ensure_reference_agrees(referee)?;
    let mut tests = problem.stored_cases();
    match problem.generated_cases() {
        Ok(generated) => tests.extend(generated),
        Err(error) => remark(format!("warning: no tests were generated: {error:#}")),
    }
    Ok(tests)
}

impl Scorecard {
    /// Shows `each` every result in order, until it breaks.
    pub fn fill(
        problem: &Problem,
        tests: Vec<PendingCase>,
        (referee, program): (&Referee, &Program),
        mut each: impl FnMut(&Judged) -> ControlFlow<()>,
    ) -> Result<Self> {
        let mut card = Self { total: tests.len(), ..Self::default() };
        let bar = ProgressBar::new(tests.len() as u64);
        in_order(
            tests.into_iter(),
            |test| problem.judge(test, referee, program),
            Trial::is_failure,
            |trial| {
                bar.inc(1);
                let Trial::Judged(judged) = trial else {
                    card.skip(trial);
                    return Ok(ControlFlow::Continue(()));
                };
                let judged = judged.confirmed(referee, program)?;
                let flow = bar.suspend(|| each(&judged));
                card.add(judged);
                Ok(flow)
            },
        )?;
        bar.finish_and_clear();
        Ok(card)
    }

    fn skip(&mut self, trial: Trial) {
        self.total -= 1;
        if let Trial::ReferenceFailed(report) = trial {
            self.reference_failure.get_or_insert(report);
        }
    }

    fn add(&mut self, judged: Judged) {
        let (name, usage) = (&judged.case.name, &judged.outcome.run.usage);
        self.most_time = self.most_time.clone().max((usage.time, name.clone()));
        self.most_memory = self.most_memory.clone().max((usage.memory_bytes, name.clone()));
        if judged.outcome.is_accepted() {
            self.passed += 1;
            let note =
                judged.outcome.remark.as_ref().map(|remark| format!("note on {name}: {remark}"));
            self.note = self.note.take().or(note);
        } else {
            self.first_failure.get_or_insert(judged);
        }
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MB as f64)
}
