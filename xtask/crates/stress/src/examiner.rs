//! Running the attempt on one input, and holding its output against an answer.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use referee::languages::sanitizer_report;
use referee::{
    Allowance, Builder, Built, Concurrency, Failure, GivenLimits, Limits, Outcome, Problem,
    Referee, Verdict,
};

use crate::attempt::{Attempt, Code};
use crate::candidate::{Candidate, Origin};
use crate::checks::{CheckedRun, Checks};
use crate::discard::Discard;
use crate::inputs::{InputOptions, Inputs, Test};
use crate::legality::Legality;
use crate::panel::{Panel, Witnesses};
use crate::ruling::{Authority, weigh};
use crate::test_cases::TestCases;
use crate::trial::Trial;
use crate::warm::Warm;
use crate::witness::{Answer, Effort};

const PASSES_BY_LUCK: &str = "The plain build gets through it here, but the judge's may not.";
/// The checks would make a longer run outlast a whole search.
const LONGEST_CHECKED_IN_A_SEARCH: Duration = Duration::from_secs(1);

/// What an examiner is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Judge,
    /// This machine is not the judge's, so a run that is over a limit is only noted.
    CheckBundle,
    SearchForATime,
    SearchByCount,
}

/// All that a command asks for.
pub struct Brief<'a> {
    pub job: Job,
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    pub code: Code,
    pub limits: GivenLimits,
    pub witnesses: Witnesses<'a>,
    /// A generator to use in place of all others.
    pub generator: Option<&'a Path>,
}

/// All that it takes to try an input.
pub struct Examiner<'a> {
    pub job: Job,
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    pub given_limits: GivenLimits,
    pub attempt: Attempt,
    pub inputs: Inputs,
    pub panel: Panel,
    pub referee: Referee,
    warm: Option<Warm>,
    /// Whether, with no witness, the attempt is compared with itself on each test case alone.
    splits_test_cases: bool,
}

/// How one input is tried.
#[derive(Clone, Copy)]
pub struct Options {
    pub limits: Limits,
    pub concurrency: Concurrency,
    pub effort: Effort,
    /// Whether a run that passes is repeated with checks on.
    pub has_checks_on: bool,
}

/// All that came of one test.
pub struct Tried {
    pub test: Test,
    pub discards: Vec<Discard>,
    /// `None` if no input came of it.
    pub trial: Option<Trial>,
}

/// An answer to hold an output against.
struct Expected {
    text: String,
    authority: Authority,
    is_tidy: bool,
}

/// What came of asking for an answer.
enum Asked {
    Answer(Expected),
    NobodyKnows,
    ReferenceCrashed(String),
}

impl<'a> Examiner<'a> {
    /// Builds all the programs side by side. It is refused if the attempt does not compile.
    pub fn assemble(brief: Brief<'a>) -> Result<Built<Self>> {
        let Brief { job, problem, builder, code, limits: given_limits, witnesses, generator } =
            brief;
        let climbs_to = Allowance::new(problem, code.language(), given_limits).limits;
        let options = InputOptions {
            only: generator,
            climbs_to: (job == Job::SearchForATime).then_some(climbs_to),
        };
        let build = code.build_task(builder.clone());
        build.start();
        let panel = Panel::gather(problem, &witnesses, code.file(), given_limits, builder);
        let referee = Referee::start(problem, builder);
        let legality = Legality::new(problem, witnesses.solution, builder)?;

        // An attempt that does not compile is told without waiting for the helpers.
        let program = match build.wait()? {
            Built::Ready(program) => program.clone(),
            Built::Refused(message) => return Ok(Built::Refused(message.clone())),
        };
        let attempt = Attempt::new(code, program, problem, given_limits, builder);
        let inputs = Inputs::new(problem, legality, &options, builder)?;
        let referee = referee.settled(&*builder.listener)?;
        let panel = panel.settled(&referee)?;

        let mut warm = None;
        let searches = matches!(job, Job::SearchForATime | Job::SearchByCount);
        if let Code::File { language, .. } = attempt.code
            && searches
            && !referee.is_interactive()
        {
            warm = Some(Warm::new(language, &attempt.program, builder));
        }
        let test_cases = TestCases { attempt: &attempt, legality: &inputs.legality };
        let splits_test_cases = panel.first().is_none()
            && referee.has_one_answer()
            && test_cases.give_the_samples(problem, &referee)?;
        Ok(Built::Ready(Self {
            job,
            problem,
            builder,
            given_limits,
            attempt,
            inputs,
            panel,
            referee,
            warm,
            splits_test_cases,
        }))
    }

    /// Whether a wrong answer to a generated input would be seen.
    pub fn has_trusted_answers(&self) -> bool {
        self.panel.may_accuse() || self.referee.is_interactive()
    }

    /// The attempt's checks, if they are worth running on inputs that pass. An answer shows an
    /// overflow in Rust, but need not show a bad access in C.
    pub(crate) fn routine_checks(&self) -> Option<&Checks> {
        let checks = self.attempt.checks.as_ref()?;
        let has_all_answers = self.has_trusted_answers()
            || !self.inputs.has_generators
                && self.problem.cases.iter().all(|case| case.answer.exists());
        (checks.checking.finds_undefined_behaviour || !has_all_answers).then_some(checks)
    }

    pub(crate) fn test_cases(&self) -> TestCases<'_> {
        TestCases { attempt: &self.attempt, legality: &self.inputs.legality }
    }

    /// The usual way to try a candidate, with no checks.
    pub(crate) fn options_for(&self, candidate: &Candidate) -> Options {
        let mut limits = self.attempt.limits();
        if self.job == Job::CheckBundle {
            limits.time = limits.time.max(Limits::GENEROUS.time);
            limits.memory_bytes = limits.memory_bytes.max(Limits::GENEROUS.memory_bytes);
        }
        let is_one_of_many = candidate.origin == Origin::Generated;
        let effort = if is_one_of_many { Effort::SkipHardInputs } else { Effort::Insist };
        Options { limits, concurrency: Concurrency::Shared, effort, has_checks_on: false }
    }

    /// Makes the input of a test, and tries it.
    pub(crate) fn try_test(&self, test: Test, has_checks_on: bool) -> Result<Tried> {
        let made = self.inputs.make(&test)?;
        let mut trial = None;
        if let Some(candidate) = made.candidate {
            let options = Options { has_checks_on, ..self.options_for(&candidate) };
            trial = Some(self.examine(candidate, options)?);
        }
        Ok(Tried { test, discards: made.discards, trial })
    }

    /// Runs the attempt on an input. A failure still has to be heard before anyone is told of it.
    pub(crate) fn examine(&self, candidate: Candidate, options: Options) -> Result<Trial> {
        let mut trial = self.plain_or_warm_trial(candidate, options)?;
        if trial.has_failed() {
            return Ok(trial);
        }
        let has_time = self.job != Job::SearchForATime
            || trial.outcome.run.usage.time <= LONGEST_CHECKED_IN_A_SEARCH;
        if options.has_checks_on
            && has_time
            && let Some(checks) = self.routine_checks()
        {
            let passed = Some(&trial.outcome.run);
            trial.checked_run =
                Some(checks.run(&self.referee, trial.case(), options.limits, passed)?);
        }
        let finding = match &trial.checked_run {
            Some(CheckedRun::Finding(finding)) => Some(finding.clone()),
            _ => sanitizer_report(&trial.outcome.run.stderr),
        };
        if let Some(finding) = finding {
            let failure =
                Failure::new(Verdict::FailedCheck, format!("{finding}\n{PASSES_BY_LUCK}"));
            trial.outcome = trial.outcome.overruled(failure);
        }
        Ok(trial)
    }

    /// A warm run can only pass an input. Anything else gets a plain run.
    fn plain_or_warm_trial(&self, candidate: Candidate, options: Options) -> Result<Trial> {
        if let Some(warm) = &self.warm
            && candidate.is_small_and_generated()
            && options.concurrency == Concurrency::Shared
        {
            let quick = warm.run(&candidate.case.input, options.limits)?;
            let outcome = self.referee.rule_on(quick.run, &candidate.case, options.limits)?;
            let trial = self.trial_of(candidate.clone(), outcome, options)?;
            if !quick.is_warm || trial.outcome.is_accepted() {
                return Ok(Trial { was_warm: quick.is_warm, ..trial });
            }
        }
        let Options { concurrency, limits, .. } = options;
        let outcome =
            self.referee.judge_with(concurrency, &self.attempt.program, &candidate.case, limits)?;
        self.trial_of(candidate, outcome, options)
    }

    /// Completes a run with an answer, if the candidate came with none and the run ended well.
    fn trial_of(&self, candidate: Candidate, outcome: Outcome, options: Options) -> Result<Trial> {
        let mut trial = Trial {
            candidate,
            outcome,
            authority: None,
            reference_failure: None,
            opinions: Vec::new(),
            checked_run: None,
            was_warm: false,
        };
        if self.referee.is_interactive() {
            trial.authority = Some(Authority::Interactor);
        } else if trial.case().expected.is_some() {
            trial.authority = Some(Authority::Stored);
        } else if trial.outcome.is_accepted() {
            match self.ask(&trial.candidate, &trial.outcome.run.stdout, options.effort)? {
                Asked::Answer(expected) => return self.held_against(expected, trial),
                Asked::ReferenceCrashed(account) => trial.reference_failure = Some(account),
                Asked::NobodyKnows => {}
            }
        }
        Ok(trial)
    }

    fn held_against(&self, expected: Expected, mut trial: Trial) -> Result<Trial> {
        trial.candidate.case.expected = Some(expected.text);
        if let Some(mut failure) = self.referee.compare(trial.case(), &trial.outcome.run.stdout)? {
            failure.verdict = weigh(failure.verdict, &expected.authority, expected.is_tidy);
            if failure.verdict == Verdict::Differ {
                failure.reason = failure.reason.replacen(", expected ", " against ", 1);
            }
            trial.outcome = trial.outcome.overruled(failure);
        }
        Ok(Trial { authority: Some(expected.authority), ..trial })
    }

    /// The first answer that a reference has. Witnesses that may be wrong may share the attempt's
    /// mistake, so of those, each is asked until one differs from `output`.
    fn ask(&self, candidate: &Candidate, output: &str, effort: Effort) -> Result<Asked> {
        if self.splits_test_cases {
            let Some(text) = self.test_cases().one_at_a_time(&candidate.case.input)? else {
                return Ok(Asked::NobodyKnows);
            };
            return Ok(Asked::Answer(Expected {
                text,
                authority: Authority::EachCaseAlone,
                is_tidy: false,
            }));
        }
        let mut asked = Asked::NobodyKnows;
        for witness in self.panel.asked(&self.referee) {
            match witness.answer(candidate, effort)? {
                Answer::Known(run) => {
                    let is_final = witness.standing.may_accuse()
                        || self
                            .referee
                            .is_wrong(&candidate.case.with_answer(&run.stdout), output)?;
                    if is_final || !matches!(asked, Asked::Answer(_)) {
                        let is_tidy = self.panel.is_tidy(witness);
                        asked = Asked::Answer(Expected {
                            text: run.stdout,
                            authority: witness.authority(),
                            is_tidy,
                        });
                    }
                    if is_final {
                        break;
                    }
                }
                Answer::Crashed(account) => {
                    if witness.standing.may_accuse() && matches!(asked, Asked::NobodyKnows) {
                        asked = Asked::ReferenceCrashed(account);
                    }
                }
                Answer::TooSlow => {}
            }
        }
        Ok(asked)
    }
}

impl Tried {
    pub fn has_failed(&self) -> bool {
        self.trial.as_ref().is_some_and(Trial::has_failed)
    }
}
