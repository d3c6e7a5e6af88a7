//! Running an attempt on a problem's tests, for `judge` and for the check of `bundle`.

use std::ops::ControlFlow::{Break, Continue};

use anyhow::Result;
use format::Size;

use crate::examiner::{Examiner, Tried};
use crate::inputs::{Inputs, Test};
use crate::parallel::in_order;
use crate::tally::Tally;
use crate::trial::Trial;

/// Of the small generated tests, the first few get a run with checks on, and then one in so many.
const FIRST_CHECKED: usize = 4;
const CHECK_PERIOD: usize = 3;

/// What came of a list of tests.
pub struct Scorecard {
    pub tally: Tally,
    pub first_failure: Option<Trial>,
}

/// How far the tests are run.
#[derive(Clone, Copy, PartialEq)]
pub enum StopAt {
    FirstFailure,
    End,
}

/// Whether `judge` repeats a test with checks on.
pub(crate) fn is_checked(inputs: &Inputs, test: &Test) -> bool {
    let turn = test.draw.round.turn;
    inputs.sources[test.source].sizes().is_empty()
        || test.size() >= Size::Large
        || turn < FIRST_CHECKED
        || turn.is_multiple_of(CHECK_PERIOD)
}

/// Runs the tests, and shows `each` the trials that get a verdict, in order.
pub fn run_tests(
    examiner: &Examiner,
    tests: Vec<Test>,
    stop_at: StopAt,
    mut each: impl FnMut(&Trial),
) -> Result<Scorecard> {
    let inputs = &examiner.inputs;
    if tests.len() > 1 {
        inputs.start_builds();
    }
    let mut card = Scorecard { tally: Tally::default(), first_failure: None };
    let what = format!("running {} tests", tests.len());
    let alive = tests.into_iter().filter(|test| inputs.is_alive(test.source));
    let work = |test: Test| {
        let has_checks_on = is_checked(inputs, &test);
        examiner.try_test(test, has_checks_on)
    };
    let take = |tried| {
        if let Some(heard) = card.tally.take(examiner, tried)?
            && heard.doubt.is_none()
        {
            each(&heard.trial);
            if card.first_failure.is_none() {
                card.first_failure = heard.into_failure();
            }
        }
        let is_over = stop_at == StopAt::FirstFailure && card.first_failure.is_some();
        Ok(if is_over { Break(()) } else { Continue(()) })
    };
    examiner
        .builder
        .listener
        .waiting_for(&what, || in_order(alive, work, Tried::has_failed, take))?;
    Ok(card)
}
