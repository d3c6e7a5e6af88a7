//! A program that is asked for answers, once it has passed the stored ones.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use format::Size;
use parking_lot::Mutex;
use referee::excerpt::section;
use referee::{Builder, Built, Case, Helper, HelperProgram, Language, Limits, Problem, Program};
use referee::{Referee, StoredCase, Verdict, Warm, is_sample, run_failure, say};

use crate::trial::{Authority, Trial};

/// A package may have hundreds of stored answers. The shortest are tried for so long.
const TIME_TO_VERIFY: Duration = Duration::from_secs(3);

pub enum Answer {
    Known(String),
    /// Nobody was asked, or the reference is too slow.
    Unknown,
    /// The reference failed, as this tells. The input may be illegal.
    Failed(String),
}

pub struct Reference<'a> {
    pub name: String,
    pub build: HelperProgram,
    /// False for the user's solution in `src/bin`, which may be as wrong as the attempt.
    pub is_trusted: bool,
    problem: &'a Problem,
    builder: Builder,
    verified: OnceLock<Result<Option<Verified>>>,
    /// The size, whether the values were large, and the length of each input that it gave up on.
    timeouts: Mutex<Vec<(Size, bool, usize)>>,
}

struct Verified {
    program: Program,
    warm: Option<Warm>,
    /// Whether it lays out the stored answers as they are.
    is_tidy: bool,
}

impl<'a> Reference<'a> {
    pub fn new(helper: &Helper, is_trusted: bool, problem: &'a Problem, builder: &Builder) -> Self {
        let (name, build, (verified, timeouts)) =
            (helper.name(), helper.prepare(builder), Default::default());
        Self { name, build, is_trusted, problem, builder: builder.clone(), verified, timeouts }
    }

    pub fn authority(&self) -> Authority {
        let kind = if self.is_trusted { Authority::Reference } else { Authority::OwnSolution };
        kind(self.name.clone())
    }

    /// Waits for its build and its test. If the user named it, failing those is an error.
    pub fn is_usable(&self, referee: &Referee) -> Result<bool> {
        let verified = self.verified.get_or_init(|| self.verify(referee));
        verified.as_ref().map(Option::is_some).map_err(|error| anyhow!("{error:#}"))
    }

    fn verified(&self) -> &Verified {
        let verified = self.verified.get().and_then(|result| result.as_ref().ok()?.as_ref());
        verified.expect("only a usable one is asked")
    }

    pub fn is_tidy(&self) -> bool {
        self.verified().is_tidy
    }

    fn verify(&self, referee: &Referee) -> Result<Option<Verified>> {
        let (name, is_from_package) = (&self.name, self.build.is_from_package());
        if !self.is_trusted && matches!(self.build.built(usize::MAX)?, Built::Refused(_)) {
            say(format!("note: {name} is not compared with the attempt, as it does not compile"));
            return Ok(None);
        }
        let Some(program) = self.build.program(usize::MAX)? else { return Ok(None) };
        let is_named = self.is_trusted && !is_from_package;
        let mut cases = self.problem.cases.clone();
        cases.retain(|case| case.answer.exists() && (!is_named || is_sample(&case.name)));
        cases.sort_by_key(StoredCase::bytes);
        let (started, mut is_tidy) = (Instant::now(), true);
        let cases = cases.iter().filter_map(StoredCase::filled);
        for case in cases.take_while(|_| started.elapsed() < TIME_TO_VERIFY) {
            let failure = match self.ask(program, None, &case.input, Size::of_text(&case.input))? {
                Answer::Known(answer) => referee.compare(&case, &answer)?,
                // A brute force may be too slow or too small for a sample.
                Answer::Failed(_) if !is_named => Some((Verdict::WrongAnswer, "it crashes".into())),
                Answer::Failed(_) | Answer::Unknown => None,
            };
            is_tidy &= !matches!(failure, Some((Verdict::PresentationError, _)));
            if let Some((Verdict::WrongAnswer, why)) = failure {
                ensure!(!is_named, "the reference, {name}, gets {} wrong: {why}", case.name);
                say(format!("note: {name} is no reference, as it gets {} wrong: {why}", case.name));
                return Ok(None);
            }
        }
        let warm = Warm::new(&self.build.file, program, &self.builder);
        Ok(Some(Verified { program: program.clone(), warm, is_tidy }))
    }

    /// It is usually skipped on inputs that are harder than one that it gave up on.
    pub fn answer(&self, trial: &Trial) -> Result<Answer> {
        let own = (trial.size, trial.has_large_values, trial.case.input.len());
        let is_easier = |&(size, has_large_values, bytes): &(Size, bool, usize)| {
            size <= trial.size && has_large_values <= trial.has_large_values && bytes / 2 <= own.2
        };
        if !trial.retries_slow_reference && self.timeouts.lock().iter().any(is_easier) {
            return Ok(Answer::Unknown);
        }
        let Verified { program, warm, .. } = self.verified();
        let warm = warm.as_ref().filter(|_| trial.size < Size::Large);
        let answer = self.ask(program, warm, &trial.case.input, trial.size)?;
        self.timeouts.lock().extend(matches!(answer, Answer::Unknown).then_some(own));
        Ok(answer)
    }

    /// Whether `answer` may have come from a warm run.
    pub fn runs_warm(&self) -> bool {
        self.verified().warm.is_some()
    }

    pub fn plain_answer(&self, input: &str, size: Size) -> Result<Answer> {
        self.ask(&self.verified().program, None, input, size)
    }

    /// The share of its own time limit that it takes. `None` if it passes a limit, or crashes.
    pub fn share_of_time(&self, case: &Case) -> Result<Option<f64>> {
        let limits = self.limits();
        let usage = self.verified().program.run(&case.input, limits)?.usage;
        Ok(run_failure(&usage, limits).is_none().then(|| usage.time.div_duration_f64(limits.time)))
    }

    fn limits(&self) -> Limits {
        self.problem.settings.limits(Language::of(&self.build.file))
    }

    fn ask(
        &self,
        program: &Program,
        warm: Option<&Warm>,
        input: &str,
        size: Size,
    ) -> Result<Answer> {
        let time = Duration::from_secs(if size < Size::Large { 2 } else { 6 });
        let is_own = !self.build.is_from_package();
        let time = if is_own { time } else { time.max(self.limits().time) };
        let limits = Limits { time, ..Limits::GENEROUS };
        let run = warm.map_or_else(|| program.run(input, limits), |it| it.run(input, limits))?;
        Ok(match run_failure(&run.usage, limits) {
            None => Answer::Known(run.stdout),
            Some((verdict, _)) if verdict.is_over_a_limit() => Answer::Unknown,
            Some((_, reason)) => {
                // A traceback would quote a package's source.
                let stderr = if is_own { section("stderr", &run.stderr) } else { String::new() };
                let (input, name) = (section("the reference failed on", input), &self.name);
                Answer::Failed(format!("{input}{name}: {reason}\n{stderr}").trim_end().into())
            }
        })
    }
}
