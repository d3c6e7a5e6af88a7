//! Running a trial, and making sure of a failure before anyone is accused.

use anyhow::Result;
use format::Size;
use referee::Concurrency::{Alone, Shared};
use referee::{Checks, Outcome, Program, Referee, Verdict, Warm, sanitizer_report, waiting_for};

use crate::answers::Answers;
use crate::inputs::{Inputs, Origin, Test};
use crate::legality::Discard;
use crate::reference::{Answer, Reference};
use crate::trial::{Authority, Trial, TrialResult};

/// With more test cases than this, a bound that a validator made up is what makes an input slow.
const MANY_TEST_CASES: i128 = 10;

const MADE_UP_BOUND: &str = "the attempt passes a limit on many test cases, but their bound comes from a validator, and the judge may have fewer";
const NOBODY_IN_TIME: &str = "the attempt passes a limit on many test cases of full size, and no reference shows that those can be done in time";
const SLOW_MACHINE: &str = "the attempt is over the time limit, but takes less than twice as long as the reference, so this machine may just be slow";

pub struct Examiner<'a> {
    pub inputs: Inputs<'a>,
    pub answers: Answers<'a>,
    pub referee: Referee,
    pub attempt: Program,
    pub warm: Option<Warm>,
    /// The attempt with its checks on.
    pub checks: Option<Checks>,
    /// Whether those only explain a failure. Otherwise they run on inputs that pass, too.
    pub spares_checks: bool,
}

impl Examiner<'_> {
    /// Waits for the helpers, and settles who is asked for the answers.
    pub fn settled(mut self) -> Result<Self> {
        self.referee.settle_checker()?;
        self.inputs.check_format()?;
        self.answers.choose(&self.referee)?;
        let is_alone = self.answers.authority.is_none() && self.referee.has_one_answer();
        if is_alone && self.works_case_by_case()? {
            self.answers.authority = Some(Authority::EachCaseAlone);
        }
        Ok(self)
    }

    /// As `judge` does.
    pub fn run(&self, test: &Test) -> Result<TrialResult> {
        let has_checks_on = match test.origin {
            Origin::Drawn(_, it) => it.turn % 3 == 0 || it.turn < 4 || it.size >= Size::Large,
            _ => true,
        };
        let mut result = self.inputs.make(test)?;
        result.trial = result.trial.map(|trial| Trial { has_checks_on, ..trial });
        self.examine(result)
    }

    /// The checks, if they run on inputs that pass.
    pub(crate) fn routine_checks(&self) -> Option<&Checks> {
        self.checks.as_ref().filter(|_| !self.spares_checks)
    }

    /// Finds the answer of the trial in `result`, and runs the attempt on it.
    pub(crate) fn examine(&self, mut result: TrialResult) -> Result<TrialResult> {
        let (referee, Some(trial)) = (&self.referee, &mut result.trial) else { return Ok(result) };
        if referee.is_interactive() {
            trial.authority = Some(Authority::Interactor);
        } else if trial.case.expected.is_some() {
            trial.authority = Some(Authority::Stored);
        } else if self.answers.authority == Some(Authority::EachCaseAlone) {
            trial.case.expected = self.case_by_case(&trial.case.input)?;
            trial.authority = trial.case.expected.as_ref().map(|_| Authority::EachCaseAlone);
        } else {
            result.reference_failure = self.answers.ask(trial, referee)?;
        }
        trial.outcome = self.outcome(trial)?;
        self.weigh(trial);
        let checks = self.routine_checks().filter(|_| trial.has_checks_on && !trial.has_failed());
        trial.has_checks_on = checks.is_some();
        let Trial { case, outcome, .. } = trial;
        let finding = checks.map_or(Ok(None), |it| it.report(referee, case, Some(&outcome.run)))?;
        let of_own_flags =
            || sanitizer_report(&outcome.run.stderr).filter(|_| outcome.is_accepted());
        if let Some(finding) = finding.or_else(of_own_flags) {
            let luck = "The plain build gets through it here, but the judge's may not.";
            (outcome.verdict, outcome.remark) =
                (Verdict::FailedCheck, format!("{finding}\n{luck}"));
        }
        // If both fail on a small input, it may well be illegal. A large one is just too much for a brute force.
        let both_fail = trial.has_failed() && result.reference_failure.is_some();
        result.trial.take_if(|trial| both_fail && trial.is_small_and_generated());
        Ok(result)
    }

    /// A warm run can only pass an input. Anything else gets a plain run.
    fn outcome(&self, trial @ Trial { case, .. }: &Trial) -> Result<Outcome> {
        let Self { referee, attempt, .. } = self;
        if trial.must_hang {
            return referee.judge_overtime(2, Shared, attempt, case);
        } else if let Some(warm) = self.warm.as_ref().filter(|_| trial.is_small_and_generated()) {
            let outcome =
                referee.rule_on(warm.run(&case.input, referee.limits)?, referee.limits, case)?;
            if outcome.is_accepted() || !outcome.run.is_warm {
                return Ok(outcome);
            }
        }
        referee.judge(attempt, case)
    }

    /// Makes a verdict say no more than its authority can.
    fn weigh(&self, trial: &mut Trial) {
        let knows_layout = || match &trial.authority {
            Some(Authority::Reference(name)) => {
                let reference = self.answers.usable(&self.referee).find(|it| it.name == *name);
                reference.is_some_and(Reference::is_tidy)
            }
            _ => trial.has_trusted_answer(),
        };
        match trial.outcome.verdict {
            Verdict::PresentationError if !knows_layout() => {
                trial.outcome.verdict = Verdict::Accepted
            }
            Verdict::WrongAnswer if !trial.has_trusted_answer() => {
                trial.outcome.verdict = Verdict::Differ;
                trial.outcome.remark = trial.outcome.remark.replacen(", expected ", " against ", 1);
            }
            _ => {}
        }
    }

    /// Looks twice at a failure. A slow run is repeated alone, for up to `overtime` times its limit.
    pub fn confirm(&self, mut result: TrialResult, overtime: u32) -> Result<TrialResult> {
        let Some(trial) = &mut result.trial else { return Ok(result) };
        let mut excuse = None;
        if trial.outcome.verdict.is_over_a_limit() {
            excuse = self.confirm_limit(trial, overtime)?;
        }
        if trial.outcome.verdict.is_on_the_answer() {
            excuse = self.confirm_answer(trial)?;
        }
        result.trial.take_if(|_| excuse.is_some());
        result.discards.extend(excuse.map(Discard::Excused));
        Ok(result)
    }

    /// Why passing a limit on this input proves nothing, if so.
    fn confirm_limit(&self, trial: &mut Trial, overtime: u32) -> Result<Option<String>> {
        let (Self { attempt, referee, .. }, is_full) = (self, trial.full_cases.is_some());
        let has_many = trial.reach.first().is_some_and(|count| count.most > MANY_TEST_CASES);
        let is_crowded = is_full || has_many && trial.size >= Size::Large;
        let file = self.inputs.legality.file.as_ref().filter(|it| is_crowded && it.is_translated);
        let format = file.map(|file| &file.format).filter(|format| format.test_cases.is_some());
        if format.map_or(Ok(false), |format| self.has_separate_rounds(format))? {
            return Ok(Some(MADE_UP_BOUND.into()));
        }
        let mut trusted = self.answers.usable(referee).filter(|reference| reference.is_trusted);
        let timed = trusted.find(|reference| reference.build.is_from_package() || is_full);
        let timed = timed.filter(|_| !trial.is_users_case);
        let share = timed.map(|reference| reference.share_of_time(&trial.case)).transpose()?;
        if let (Some(Reference { name, .. }), Some(None)) = (timed, share) {
            return Ok(Some(format!("the attempt passes a limit, but so does {name}")));
        } else if is_full && timed.is_none() {
            return Ok(Some(NOBODY_IN_TIME.into()));
        }
        // Runs that share the processor slow each other.
        if trial.outcome.verdict == Verdict::TimeLimit {
            let times = if trial.outcome.run.usage.missed_deadline { 1 } else { overtime };
            let what =
                format!("running the attempt alone, for up to {:?}", referee.limits.time * times);
            trial.outcome =
                waiting_for(&what, || referee.judge_overtime(times, Alone, attempt, &trial.case))?;
            self.weigh(trial);
        }
        let own_share = trial.outcome.run.usage.time.div_duration_f64(referee.limits.time);
        let is_close = own_share > 1.0 && own_share < 2.0 * share.flatten().unwrap_or(0.0);
        Ok((is_close && trial.outcome.verdict == Verdict::TimeLimit).then(|| SLOW_MACHINE.into()))
    }

    /// Why the expected answer cannot be relied on, if so.
    pub(crate) fn confirm_answer(&self, trial: &mut Trial) -> Result<Option<String>> {
        use Authority::{OwnSolution, Reference};
        let Some(Reference(first) | OwnSolution(first)) = &trial.authority else { return Ok(None) };
        let references = self.answers.usable(&self.referee);
        for reference in references.filter(|it| it.name != *first || it.runs_warm()) {
            let (name, is_second) = (&reference.name, reference.name != *first);
            let differs = match reference.plain_answer(&trial.case.input, trial.size)? {
                Answer::Known(answer) => self.referee.is_wrong(&trial.case, &answer)?,
                Answer::Failed(_) if reference.build.is_from_package() => true,
                // A brute force need not cope with every input.
                Answer::Failed(_) | Answer::Unknown => {
                    trial.second_opinion = is_second.then(|| format!("{name} could not answer it"));
                    continue;
                }
            };
            if differs {
                let other = if is_second { name } else { "a second run of that" };
                return Ok(Some(format!("the attempt differs from {first}, but so does {other}")));
            } else if is_second {
                trial.second_opinion = Some(format!("{name} agrees"));
                break;
            }
        }
        Ok(None)
    }
}
