//! A program that is asked for answers, once it has passed the stored ones.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use format::{Input, Size};
use referee::excerpt::section;
use referee::{
    Builder, Built, Case, HelperProgram, Language, Limits, Problem, Program, Referee, StoredCase,
    Verdict, Warm, is_sample, run_failure,
};

use crate::notes::say;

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
    pub fn new(
        build: HelperProgram,
        is_trusted: bool,
        problem: &'a Problem,
        builder: &Builder,
    ) -> Self {
        Self {
            name: build.helper.name(),
            build,
            is_trusted,
            problem,
            builder: builder.clone(),
            verified: OnceLock::new(),
            timeouts: Mutex::default(),
        }
    }

    /// Waits for its build and its test. If the user named it, failing those is an error.
    pub fn is_usable(&self, referee: &Referee) -> Result<bool> {
        match self.verified.get_or_init(|| self.verify(referee)) {
            Ok(verified) => Ok(verified.is_some()),
            Err(error) => Err(anyhow!("{error:#}")),
        }
    }

    fn verified(&self) -> &Verified {
        self.verified
            .get()
            .and_then(|result| result.as_ref().ok()?.as_ref())
            .expect("only a usable one is asked")
    }

    pub fn is_tidy(&self) -> bool {
        self.verified().is_tidy
    }

    fn verify(&self, referee: &Referee) -> Result<Option<Verified>> {
        let (name, is_from_package) = (&self.name, self.build.helper.is_from_package());
        if !self.is_trusted && matches!(self.build.built(usize::MAX)?, Built::Refused(_)) {
            say(format!("note: {name} is not compared with the attempt, as it does not compile"));
            return Ok(None);
        }
        let Ok(program) = self.build.program(usize::MAX)?.map_err(say) else {
            return Ok(None);
        };
        let is_named = self.is_trusted && !is_from_package;
        let mut cases = self.problem.cases.clone();
        cases.retain(|case| case.answer.exists() && (!is_named || is_sample(&case.name)));
        cases.sort_by_key(StoredCase::bytes);
        let (started, mut is_tidy) = (Instant::now(), true);
        for case in cases
            .iter()
            .filter_map(StoredCase::filled)
            .take_while(|_| started.elapsed() < TIME_TO_VERIFY)
        {
            let why = match self.ask(program, &case.input, Size::of_text(&case.input))? {
                Answer::Known(answer) => {
                    let (verdict, why) = referee.compare(&case, &answer)?;
                    is_tidy &= verdict != Verdict::PresentationError;
                    why.filter(|_| verdict == Verdict::WrongAnswer)
                }
                // A brute force may be too slow or too small for a sample.
                Answer::Failed(_) if !is_named => Some("it crashes".into()),
                Answer::Failed(_) | Answer::Unknown => None,
            };
            match why {
                Some(why) if is_named => {
                    bail!("the reference, {name}, gets {} wrong: {why}", case.name)
                }
                Some(why) => say(format!(
                    "note: {name} is no reference, as it gets {} wrong: {why}",
                    case.name
                )),
                None => continue,
            }
            return Ok(None);
        }
        Ok(Some(Verified {
            program: program.clone(),
            warm: Warm::new(&self.build.helper.file, program, &self.builder),
            is_tidy,
        }))
    }

    /// It is skipped on inputs that are harder than one that it gave up on, unless `retries_slow`.
    pub fn answer(&self, input: &Input, retries_slow: bool) -> Result<Answer> {
        let timeouts = || self.timeouts.lock().expect("nothing panics with it");
        let is_harder = |&(size, has_large_values, bytes): &(Size, bool, usize)| {
            input.size >= size
                && input.has_large_values >= has_large_values
                && input.text.len() >= bytes / 2
        };
        if !retries_slow && timeouts().iter().any(is_harder) {
            return Ok(Answer::Unknown);
        }
        let mut plain = None;
        let warm =
            self.verified().warm.as_ref().filter(|_| input.size < Size::Large).and_then(|warm| {
                warm.output(&input.text, || {
                    match plain.insert(self.plain_answer(&input.text, input.size)) {
                        Ok(Answer::Known(answer)) => Some(answer.clone()),
                        _ => None,
                    }
                })
            });
        let answer = plain.or(warm.map(|answer| Ok(Answer::Known(answer))));
        let answer = answer.unwrap_or_else(|| self.plain_answer(&input.text, input.size))?;
        if matches!(answer, Answer::Unknown) {
            timeouts().push((input.size, input.has_large_values, input.text.len()));
        }
        Ok(answer)
    }

    /// Whether `answer` may have come from a warm run.
    pub fn runs_warm(&self) -> bool {
        self.verified().warm.is_some()
    }

    pub fn plain_answer(&self, input: &str, size: Size) -> Result<Answer> {
        self.ask(&self.verified().program, input, size)
    }

    /// The share of its own time limit that it takes. `None` if it passes a limit, or crashes.
    pub fn share_of_time(&self, case: &Case) -> Result<Option<f64>> {
        let limits = self.limits();
        let usage = self.verified().program.run(&case.input, limits)?.usage;
        Ok(run_failure(&usage, limits).is_none().then(|| usage.time.div_duration_f64(limits.time)))
    }

    fn limits(&self) -> Limits {
        self.problem.settings.limits(Language::of(&self.build.helper.file))
    }

    fn ask(&self, program: &Program, input: &str, size: Size) -> Result<Answer> {
        let time = Duration::from_secs(if size < Size::Large { 2 } else { 6 });
        let is_from_package = self.build.helper.is_from_package();
        let limits = Limits {
            time: if is_from_package { time.max(self.limits().time) } else { time },
            ..Limits::GENEROUS
        };
        let run = program.run(input, limits)?;
        Ok(match run_failure(&run.usage, limits) {
            None => Answer::Known(run.stdout),
            Some((Verdict::TimeLimit | Verdict::MemoryLimit, _)) => Answer::Unknown,
            Some((_, reason)) => {
                // A traceback would quote its source.
                let stderr =
                    if is_from_package { String::new() } else { section("stderr", &run.stderr) };
                let (input, name) = (section("the reference failed on", input), &self.name);
                Answer::Failed(format!("{input}{name}: {reason}\n{stderr}").trim_end().into())
            }
        })
    }
}
