//! A program that is asked for answers.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use format::Size;
use parking_lot::Mutex;
use referee::excerpt::section;
use referee::{
    Allowance, Builder, Built, Case, GivenLimits, Helper, HelperProgram, Limits, Problem, Program,
    Referee, Run, run_failure,
};

use crate::candidate::Candidate;
use crate::checks::{CheckedRun, Checks};
use crate::ruling::{Authority, Standing, Timing};
use crate::warm::Warm;

/// How long a brute force gets for an input, and for a large one.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_IF_LARGE: Duration = Duration::from_secs(6);

/// A reference, or another solution whose answers are worth comparing.
pub struct Witness {
    pub name: String,
    pub standing: Standing,
    pub build: HelperProgram,
    /// The judge's limits for its language.
    limits: Limits,
    builder: Builder,
    checks: Option<Checks>,
    warm: OnceLock<Option<Warm>>,
    /// The inputs that it was too slow for.
    given_up: Mutex<Vec<Hardness>>,
}

/// What a witness made of an input.
pub enum Answer {
    Known(Run),
    TooSlow,
    /// With an account of the input and of the crash.
    Crashed(String),
}

/// Whether a witness is asked about an input that is harder than one that it gave up on.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    SkipHardInputs,
    Insist,
}

#[derive(Clone, Copy)]
struct Hardness {
    size: Size,
    has_large_values: bool,
    bytes: usize,
}

impl Hardness {
    fn of(candidate: &Candidate) -> Self {
        let bytes = candidate.case.input.len();
        Self { size: candidate.size, has_large_values: candidate.has_large_values, bytes }
    }

    fn is_at_most(self, other: Self) -> bool {
        self.size <= other.size
            && self.has_large_values <= other.has_large_values
            && self.bytes / 2 <= other.bytes
    }
}

impl Witness {
    /// It is built when it is first asked for. It gets the `given` limits if they are above its own.
    pub fn new(
        helper: &Helper,
        standing: Standing,
        problem: &Problem,
        given: GivenLimits,
        builder: &Builder,
    ) -> Self {
        let language = helper.language();
        let own = Allowance::new(problem, language, GivenLimits::default()).limits;
        let asked = Allowance::new(problem, language, given).limits;
        let build = |profile| helper.build_task(builder, profile);
        Self {
            name: helper.name.clone(),
            standing,
            build: helper.prepare(builder),
            limits: Limits::of(own.time.max(asked.time), own.memory_bytes.max(asked.memory_bytes)),
            builder: builder.clone(),
            checks: language.and_then(|language| Checks::lightest(language, build)),
            warm: OnceLock::new(),
            given_up: Mutex::default(),
        }
    }

    pub fn authority(&self) -> Authority {
        Authority::Witness { name: self.name.clone(), standing: self.standing }
    }

    /// Waits for its build. If that fails, it is left out with a note, or is an error if it was named.
    pub fn is_built(&self) -> Result<bool> {
        if self.standing == Standing::OwnSolution && self.build.built(usize::MAX)?.ready().is_none()
        {
            let note = format!(
                "note: {} is not compared with the attempt, as it does not compile",
                self.name
            );
            self.builder.listener.note(&note);
            return Ok(false);
        }
        Ok(self.build.program(usize::MAX)?.is_some())
    }

    fn program(&self) -> Result<&Program> {
        match self.build.built(usize::MAX)? {
            Built::Ready(program) => Ok(program),
            Built::Refused(_) => unreachable!("only a witness that was built is asked"),
        }
    }

    /// Its answer, by the quickest way.
    pub fn answer(&self, candidate: &Candidate, effort: Effort) -> Result<Answer> {
        let hardness = Hardness::of(candidate);
        let is_hopeless = self.given_up.lock().iter().any(|known| known.is_at_most(hardness));
        if is_hopeless && effort == Effort::SkipHardInputs {
            return Ok(Answer::TooSlow);
        }
        let input = &candidate.case.input;
        let limits = self.patience(candidate.size);
        let answer = match self.warm()? {
            Some(warm) if candidate.is_small_and_generated() => {
                self.answer_in(warm.run(input, limits)?.run, input, limits)
            }
            _ => self.plain_answer(input, candidate.size)?,
        };
        if matches!(answer, Answer::TooSlow) {
            self.given_up.lock().push(hardness);
        }
        Ok(answer)
    }

    /// Its answer, from a process of its own.
    pub fn plain_answer(&self, input: &str, size: Size) -> Result<Answer> {
        let limits = self.patience(size);
        Ok(self.answer_in(self.program()?.run(input, limits)?, input, limits))
    }

    /// Runs it with checks on. `case` has its own plain answer. `None` if its language has no checks.
    pub fn checked_run(&self, referee: &Referee, case: &Case) -> Result<Option<CheckedRun>> {
        let Some(checks) = &self.checks else { return Ok(None) };
        let limits = self.patience(Size::of_text(&case.input));
        Ok(Some(checks.run(referee, case, limits, Some(&Run::default()))?))
    }

    /// How it does within the judge's limits, measured as an attempt is.
    pub fn timing(&self, input: &str) -> Result<Timing> {
        let mut limits = self.limits;
        if let Some(language) = self.build.helper.language() {
            limits.runtime_bytes = language.runtime_bytes()?;
        }
        let usage = self.program()?.clone().measured().run(input, limits)?.usage;
        Ok(match run_failure(&usage, limits) {
            None => Timing::Within(usage.time.div_duration_f64(limits.time)),
            Some(failure) => Timing::Failed { name: self.name.clone(), verdict: failure.verdict },
        })
    }

    fn warm(&self) -> Result<Option<&Warm>> {
        let program = self.program()?;
        let language = self.build.helper.language();
        let start = || language.map(|language| Warm::new(language, program, &self.builder));
        Ok(self.warm.get_or_init(start).as_ref())
    }

    fn patience(&self, size: Size) -> Limits {
        let mut time = if size < Size::Large { PATIENCE } else { PATIENCE_IF_LARGE };
        if !self.standing.may_be_brute_force() {
            time = time.max(self.limits.time);
        }
        Limits { time, ..Limits::GENEROUS }
    }

    fn answer_in(&self, run: Run, input: &str, limits: Limits) -> Answer {
        let Some(failure) = run_failure(&run.usage, limits) else {
            return Answer::Known(run);
        };
        if failure.verdict.is_over_a_limit() {
            return Answer::TooSlow;
        }
        let mut account = section("the reference failed on", input);
        account += &format!("{}: {}\n", self.name, failure.reason);
        // A traceback would quote somebody else's source.
        if self.build.helper.is_users() {
            account += &section("stderr", &run.stderr);
        }
        Answer::Crashed(account.trim_end().into())
    }
}
