//! Running a trial, and making sure of a failure before anyone is accused.

use anyhow::Result;
use format::{Input, Size};
use referee::{
    Case, Checks, Concurrency, Outcome, Program, Referee, Run, Verdict, Warm, run_failure,
    sanitizer_report,
};

use crate::answers::{Answers, has_separate_rounds};
use crate::inputs::{Inputs, Origin, Test};
use crate::legality::Discard;
use crate::reference::Answer;
use crate::trial::{Authority, Trial, TrialResult};

/// With more test cases than this, a bound that a validator made up is what makes an input slow.
const MANY_TEST_CASES: i128 = 10;

pub struct Examiner<'a> {
    pub inputs: Inputs<'a>,
    pub answers: Answers<'a>,
    pub referee: Referee,
    pub attempt: Program,
    pub warm: Option<Warm>,
    /// The attempt with its checks on.
    pub checks: Option<Checks>,
    /// Whether those run on inputs that pass, too.
    pub checks_all: bool,
}

/// How a trial is run.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub with_checks: bool,
    pub retries_slow_reference: bool,
    /// The attempt must still be running after twice its limit.
    pub must_hang: bool,
}

impl Examiner<'_> {
    /// As `judge` does.
    pub fn run(&self, test: &Test) -> Result<TrialResult> {
        let with_checks = match test.origin {
            Origin::Drawn(_, round) => {
                round.turn % 3 == 0 || round.turn < 4 || round.size >= Size::Large
            }
            _ => true,
        };
        let mut discards = Vec::new();
        let made = self.inputs.make(test, &mut discards)?;
        let result =
            made.map(|(input, case)| self.on_test(test, input, case, with_checks)).transpose()?;
        Ok(TrialResult { discards, ..result.unwrap_or_default() })
    }

    pub(crate) fn on_test(
        &self,
        test: &Test,
        input: Input,
        case: Case,
        with_checks: bool,
    ) -> Result<TrialResult> {
        let stored = if let Origin::Stored(at) = test.origin {
            Some(&self.inputs.problem.cases[at])
        } else {
            None
        };
        let manner = Manner {
            with_checks,
            retries_slow_reference: !matches!(test.origin, Origin::Drawn(..)),
            must_hang: false,
        };
        let mut result = self.on_input(input, case, manner)?;
        if let Some(trial) = &mut result.trial {
            (trial.source, trial.is_stored) = (self.inputs.source(test), stored.is_some());
            trial.is_users_case = stored.is_some_and(|case| !case.is_from_package);
        }
        Ok(result)
    }

    /// `case` has all but the text.
    pub(crate) fn on_input(
        &self,
        input: Input,
        mut case: Case,
        manner: Manner,
    ) -> Result<TrialResult> {
        let (mut authority, mut reference_failure) =
            (case.expected.as_ref().map(|_| Authority::Stored), None);
        if self.referee.is_interactive() {
            authority = Some(Authority::Interactor);
        } else if authority.is_none() {
            let answer;
            let (retries, legality) = (manner.retries_slow_reference, &self.inputs.legality);
            (answer, authority) = self.answers.to(&input, retries, legality, &self.referee)?;
            match answer {
                Answer::Known(answer) => case.expected = Some(answer),
                Answer::Failed(how) => reference_failure = Some(how),
                Answer::Unknown => {}
            }
        }
        case.input = input.text;
        let mut outcome = match manner.must_hang {
            true => self.referee.judge_overtime(2, Concurrency::Shared, &self.attempt, &case)?,
            false => self.quick_outcome(&case, input.size)?,
        };
        self.weigh(&mut outcome, authority.as_ref());
        let checks = self.checks.as_ref().filter(|_| {
            self.checks_all
                && manner.with_checks
                && matches!(outcome.verdict, Verdict::Accepted | Verdict::Unjudged)
        });
        let finding = checks
            .map(|checks| checks.report(&self.referee, &case, Some(&outcome.run)))
            .transpose()?
            .flatten();
        if let Some(finding) = finding
            .or_else(|| sanitizer_report(&outcome.run.stderr).filter(|_| outcome.is_accepted()))
        {
            outcome.verdict = Verdict::FailedCheck;
            outcome.remark = Some(format!(
                "{finding}\nThe plain build gets through it here, but the judge's may not."
            ));
        }
        let trial = Trial {
            is_users_case: false,
            is_stored: false,
            source: String::new(),
            second_opinion: None,
            had_checks_on: checks.is_some(),
            size: input.size,
            reach: input.reach,
            full_cases: input.full_cases,
            case,
            outcome,
            authority,
        };
        // If both fail on a small input, it may well be illegal. A large one is just too much for a brute force.
        let proves_nothing = reference_failure.is_some()
            && trial.has_failed()
            && trial.size < Size::Large
            && trial.case.file.is_none();
        Ok(TrialResult {
            discards: Vec::new(),
            reference_failure,
            trial: (!proves_nothing).then_some(trial),
        })
    }

    /// A warm run can only pass an input. Anything else gets a plain run.
    fn quick_outcome(&self, case: &Case, size: Size) -> Result<Outcome> {
        let mut plain = None;
        let output = self
            .warm
            .as_ref()
            .filter(|_| size < Size::Large && case.file.is_none())
            .and_then(|warm| {
                warm.output(&case.input, || {
                    let run =
                        &plain.insert(self.referee.judge(&self.attempt, case)).as_ref().ok()?.run;
                    run_failure(&run.usage, self.referee.limits)
                        .is_none()
                        .then(|| run.stdout.clone())
                })
            });
        match (plain, output) {
            (Some(outcome), _) => outcome,
            (None, Some(stdout)) if self.referee.compare(case, &stdout)?.0 == Verdict::Accepted => {
                let run = Run { stdout, ..Run::default() };
                Ok(Outcome { verdict: Verdict::Accepted, remark: None, run, talk: None })
            }
            _ => self.referee.judge(&self.attempt, case),
        }
    }

    /// Makes a verdict say no more than its authority can.
    fn weigh(&self, outcome: &mut Outcome, authority: Option<&Authority>) {
        let knows_layout = match authority {
            Some(Authority::Reference(name)) => self
                .answers
                .usable(&self.referee)
                .find(|reference| reference.name == *name)
                .is_some_and(|reference| reference.is_tidy()),
            other => other.is_some_and(Authority::is_trusted),
        };
        match outcome.verdict {
            Verdict::PresentationError if !knows_layout => {
                (outcome.verdict, outcome.remark) = (Verdict::Accepted, None)
            }
            Verdict::WrongAnswer if !authority.is_some_and(Authority::is_trusted) => {
                outcome.verdict = Verdict::Differ;
                outcome.remark = outcome
                    .remark
                    .take()
                    .map(|remark| remark.replacen(", expected ", " against ", 1));
            }
            _ => {}
        }
    }

    /// Looks twice at a failure. A slow run is repeated alone, for up to `overtime` times its limit.
    pub fn confirm(&self, mut result: TrialResult, overtime: u32) -> Result<TrialResult> {
        let Some(trial) = result.trial.as_mut().filter(|trial| trial.has_failed()) else {
            return Ok(result);
        };
        let mut excuse = None;
        if matches!(trial.outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            excuse = self.confirm_limit(trial, overtime)?;
        }
        if matches!(
            trial.outcome.verdict,
            Verdict::WrongAnswer | Verdict::PresentationError | Verdict::Differ
        ) {
            excuse = self.confirm_answer(trial)?;
        }
        if let Some(excuse) = excuse {
            result.discards.push(Discard::Excused(excuse));
            result.trial = None;
        }
        Ok(result)
    }

    /// Why passing a limit on this input proves nothing, if so.
    fn confirm_limit(&self, trial: &mut Trial, overtime: u32) -> Result<Option<String>> {
        let translated = self.inputs.legality.file.as_ref().filter(|file| file.is_translated);
        let translated = translated.filter(|file| file.format.test_cases.is_some());
        let is_crowded = trial.size >= Size::Large
            && trial.reach.first().is_some_and(|count| count.most > MANY_TEST_CASES);
        let crowded = translated.filter(|_| is_crowded || trial.full_cases.is_some());
        if crowded.map_or(Ok(false), |file| {
            has_separate_rounds(&file.format, &self.attempt, &self.referee)
        })? {
            return Ok(Some("the attempt passes a limit on many test cases, but their bound comes from a validator, and the judge may have fewer".into()));
        }
        let mut references =
            self.answers.usable(&self.referee).filter(|reference| reference.is_trusted);
        let timed = references.find(|reference| {
            reference.build.helper.is_from_package() || trial.full_cases.is_some()
        });
        let share = match timed.filter(|_| !trial.is_users_case) {
            Some(reference) => reference.share_of_time(&trial.case)?.ok_or(format!("the attempt passes a limit, but so does {}", reference.name)),
            None if trial.full_cases.is_some() => Err("the attempt passes a limit on many test cases of full size, and no reference shows that those can be done in time".into()),
            None => Ok(0.0),
        };
        let Ok(share) = share else { return Ok(share.err()) };
        if trial.outcome.verdict == Verdict::TimeLimit {
            trial.outcome =
                self.referee.confirm_slow(&trial.outcome, overtime, &self.attempt, &trial.case)?;
            self.weigh(&mut trial.outcome, trial.authority.as_ref());
        }
        let own_share = trial.outcome.run.usage.time.div_duration_f64(self.referee.limits.time);
        let is_close = trial.outcome.verdict == Verdict::TimeLimit
            && own_share > 1.0
            && own_share < 2.0 * share;
        Ok(is_close.then(|| "the attempt is over the time limit, but takes less than twice as long as the reference, so this machine may just be slow".into()))
    }

    /// Why the expected answer cannot be relied on, if so.
    pub(crate) fn confirm_answer(&self, trial: &mut Trial) -> Result<Option<String>> {
        let Some(Authority::Reference(first) | Authority::OwnSolution(first)) = &trial.authority
        else {
            return Ok(None);
        };
        for reference in self
            .answers
            .usable(&self.referee)
            .filter(|reference| reference.name != *first || reference.runs_warm())
        {
            let (name, is_second) = (&reference.name, reference.name != *first);
            let agrees = match reference.plain_answer(&trial.case.input, trial.size)? {
                Answer::Known(answer) => {
                    self.referee.compare(&trial.case, &answer)?.0 != Verdict::WrongAnswer
                }
                Answer::Failed(_) if reference.build.helper.is_from_package() => false,
                // A brute force need not cope with every input.
                Answer::Failed(_) | Answer::Unknown => {
                    trial.second_opinion = is_second.then(|| format!("{name} could not answer it"));
                    continue;
                }
            };
            if !agrees {
                return Ok(Some(format!(
                    "the attempt differs from {first}, but so does {}",
                    if is_second { name } else { "a second run of that" }
                )));
            } else if is_second {
                trial.second_opinion = Some(format!("{name} agrees"));
                break;
            }
        }
        Ok(None)
    }
}
