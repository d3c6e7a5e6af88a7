//! Where a problem's inputs come from, and which inputs are legal.

use std::fmt;
use std::sync::OnceLock;

use anyhow::{anyhow, bail, ensure, Result};
use referee::excerpt::section;
use referee::{clean_input, is_sample, misconduct, Case, Limits, Program, Verdict, FORMAT_FILE};

use crate::crafted::{self, Crafted};
use crate::draw::draw;
use crate::format::{Format, Reach};
use crate::readers::{learn, Guess, Learned, Probe, Replay};
use crate::size::{Round, Size};

/// How often a round is drawn again after a promise has refused it.
const MOST_TRIES: usize = 24;

/// What the user has written. Each program comes with its name.
pub struct Supplies<'a> {
    pub format: Option<Format>,
    pub generator: Option<(Program, String)>,
    pub validator: Option<(Program, String)>,
    /// Builds the Rust solution for probing. It is slow, and seldom needed.
    pub probe: Box<dyn Fn() -> Result<Probe> + Sync + 'a>,
    /// Whether that solution calls `io::promise`.
    pub has_promises: bool,
}

pub struct Source<'a> {
    pub cases: Vec<Case>,
    pub(crate) crafted: Option<Crafted>,
    supplies: Supplies<'a>,
    probe: OnceLock<Result<Probe>>,
    learned: OnceLock<Result<Learned>>,
    acceptance: OnceLock<Result<()>>,
    /// Whether a sample leaves out an empty last line, as the judge's tests then do.
    omits_last_line: bool,
}

/// The first of these that a problem has makes its inputs.
#[derive(Clone, Copy, PartialEq)]
pub enum Maker {
    Generator,
    Crafted,
    Format,
    Readers,
}

pub struct Input {
    pub text: String,
    pub size: Size,
    pub has_large_values: bool,
    pub reach: Reach,
}

/// Why an input was not used.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Discard {
    /// It broke this line of the format.
    Rule(String),
    /// It was begun again, as this line could no longer be kept.
    DeadEnd(String),
    /// By the name of the program.
    Validator(String),
    Promise(String),
    /// What the solution said as it refused.
    Refusal(String),
    /// The solution, which was leading the way through it, stopped before its end.
    CutShort,
}

impl fmt::Display for Discard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rule(rule) | Self::DeadEnd(rule) => write!(f, "`{rule}`"),
            Self::Validator(name) => write!(f, "{name}"),
            Self::Promise(what) => write!(f, "the promise \"{what}\""),
            Self::Refusal(why) => write!(f, "the solution's refusal \"{why}\""),
            Self::CutShort => {
                write!(f, "the solution's crashing or returning before it had read all")
            }
        }
    }
}

impl Input {
    /// One that we did not draw.
    pub fn plain(text: String) -> Self {
        Self { size: Size::of_text(&text), text, has_large_values: true, reach: Reach::new() }
    }
}

fn shared<T>(result: &Result<T>) -> Result<&T> {
    result.as_ref().map_err(|error| anyhow!("{error:#}"))
}

impl<'a> Source<'a> {
    pub fn new(problem: &str, cases: Vec<Case>, supplies: Supplies<'a>) -> Self {
        let samples = cases.iter().filter(|case| is_sample(&case.name));
        let omits_last_line = supplies.format.iter().any(|format| {
            samples
                .clone()
                .any(|case| format.read(&case.input).is_ok_and(|reading| reading.omits_last_line))
        });
        Self {
            cases,
            crafted: crafted::find(problem),
            supplies,
            probe: OnceLock::new(),
            learned: OnceLock::new(),
            acceptance: OnceLock::new(),
            omits_last_line,
        }
    }

    pub fn maker(&self) -> Maker {
        match (&self.supplies.generator, &self.crafted, &self.supplies.format) {
            (Some(_), ..) => Maker::Generator,
            (_, Some(_), _) => Maker::Crafted,
            (.., Some(_)) => Maker::Format,
            _ => Maker::Readers,
        }
    }

    pub fn maker_name(&self) -> String {
        match self.maker() {
            Maker::Generator => self.supplies.generator.iter().map(|(_, name)| &**name).collect(),
            Maker::Crafted => "the built-in generator".into(),
            Maker::Format => FORMAT_FILE.into(),
            Maker::Readers => format!(
                "the readers of {}",
                self.probe().map_or("the solution", |probe| &probe.file_name)
            ),
        }
    }

    /// The format that somebody wrote, and that is no guess.
    pub fn stated_format(&self) -> Option<&Format> {
        self.supplies.format.as_ref().or(self.crafted.as_ref().map(|crafted| &crafted.format))
    }

    pub fn format(&self) -> Result<&Format> {
        self.stated_format().map_or_else(|| Ok(&self.guess()?.format), Ok)
    }

    /// The format that the names of an input's reach belong to.
    pub fn measured_format(&self) -> Option<&Format> {
        self.stated_format()
            .or_else(|| self.format().ok().filter(|_| self.maker() == Maker::Readers))
    }

    /// The text of the format that was learned, if inputs come from it.
    pub fn learned_text(&self) -> Option<&str> {
        (self.maker() == Maker::Readers).then(|| Some(&*self.guess().ok()?.text))?
    }

    fn probe(&self) -> Result<&Probe> {
        shared(self.probe.get_or_init(&self.supplies.probe))
    }

    fn guess(&self) -> Result<&Guess> {
        match self.learned()? {
            Learned::Format(guess) => Ok(guess),
            Learned::Irregular(_) => bail!("no format fits the way that {} reads its input. Say what an input is in {FORMAT_FILE} if you can (docs/format.md)", self.probe()?.file_name),
        }
    }

    /// What to shrink in place of `input`, if no format fits it.
    pub(crate) fn replay(&self, input: &str) -> Result<Option<Replay<'_>>> {
        match self.stated_format().is_none().then(|| self.learned()).transpose()? {
            Some(Learned::Irregular(scripts)) => {
                Replay::of(input, scripts, self.probe()?).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn learned(&self) -> Result<&Learned> {
        shared(self.learned.get_or_init(|| match &self.supplies.generator {
            Some((generator, _)) if self.cases.is_empty() => learn(
                self.probe()?,
                &[Case::generated("the generator's input", generate(generator, 0)?, None)],
            ),
            _ => learn(self.probe()?, &self.cases),
        }))
    }

    /// A sample that is illegal is a fault of the set-up. For any other such case, gives a warning.
    pub fn check_cases(&self) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for case in &self.cases {
            // A testlib validator takes no space at the end of a line, which samples often have.
            let tidy: String =
                case.input.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
            let by_format = self
                .supplies
                .format
                .as_ref()
                .and_then(|format| format.read(&case.input).err())
                .map(|refusal| refusal.to_string());
            let Some(why) =
                by_format.map_or_else(|| self.validator_objection(&tidy), |why| Ok(Some(why)))?
            else {
                continue;
            };
            let file =
                case.file.as_ref().map_or(case.name.clone(), |file| file.display().to_string());
            ensure!(
                !is_sample(&case.name),
                "{file}: {why}\nA sample is legal, so mend what refuses it."
            );
            warnings.push(format!("{file}: {why}"));
        }
        Ok(warnings)
    }

    /// Why a text is no legal input, in full.
    pub fn complaint(&self, text: &str) -> Result<Option<String>> {
        let can_do_without = self.stated_format().is_none()
            && self.supplies.validator.is_some()
            && self.format().is_err();
        if let Some(refusal) = if can_do_without { None } else { self.format()?.read(text).err() } {
            return Ok(Some(refusal.to_string()));
        }
        let by_validator = self.validator_objection(text)?;
        Ok(by_validator.or(self
            .broken_promise(text, self.stated_format().is_none())?
            .map(|promise| format!("it breaks {promise}"))))
    }

    fn validator_objection(&self, text: &str) -> Result<Option<String>> {
        let Some((validator, name)) = &self.supplies.validator else { return Ok(None) };
        let run = validator.run(text, Limits::GENEROUS)?;
        match misconduct(&run.usage, Limits::GENEROUS) {
            None => Ok(None),
            // A failed assertion is as good a refusal as any.
            Some((Verdict::RuntimeError, _)) => Ok(Some(
                section(&format!("{name} refuses it"), (run.stdout + &run.stderr).trim())
                    .trim_end()
                    .into(),
            )),
            Some((_, reason)) => bail!("the validator, {name}, failed: {reason}"),
        }
    }

    fn broken_promise(&self, text: &str, is_guessed: bool) -> Result<Option<Discard>> {
        if let Some(crafted) = &self.crafted {
            return Ok(crafted.broken_promise(text).map(|what| Discard::Promise(what.into())));
        }
        let probe = (is_guessed || self.supplies.has_promises).then(|| self.probe().ok()).flatten();
        probe.map_or(Ok(None), |probe| probe.objection(text, is_guessed))
    }

    /// What speaks against a text that fits the format.
    pub(crate) fn objection(&self, text: &str, is_guessed: bool) -> Result<Option<Discard>> {
        match (self.validator_objection(text)?, &self.supplies.validator) {
            (Some(_), Some((_, name))) => Ok(Some(Discard::Validator(name.clone()))),
            _ => self.broken_promise(text, is_guessed),
        }
    }

    /// Fails, and says what to do, unless a fair share of inputs is legal.
    pub fn check_acceptance_rate(&self) -> Result<()> {
        shared(self.acceptance.get_or_init(|| self.try_a_few_rounds())).copied()
    }

    fn try_a_few_rounds(&self) -> Result<()> {
        let (mut discards, rounds) =
            (Vec::new(), if self.maker() == Maker::Generator { 0 } else { 6 });
        for (turn, size) in
            [Size::Small, Size::Tiny, Size::Medium].into_iter().cycle().enumerate().take(rounds)
        {
            if self.input(Round { size, turn, seed: turn as u64 }, &mut discards)?.is_some() {
                return Ok(());
            } else if discards
                .iter()
                .all(|discard| matches!(discard, Discard::DeadEnd(_) | Discard::Rule(_)))
                && turn > 0
            {
                break;
            }
        }
        discards.sort();
        let Some(commonest) =
            discards.chunk_by(PartialEq::eq).max_by_key(|same| same.len()).map(|same| &same[0])
        else {
            return Ok(());
        };
        match (commonest, self.maker()) {
            (Discard::DeadEnd(rule) | Discard::Rule(rule), Maker::Format) => {
                let at = self.format()?.position_of(rule);
                bail!("{FORMAT_FILE}: {}", at.mistake(format!("no input that was drawn could keep `{rule}` together with the other rules. If one can, give a generator with --gen FILE")))
            }
            _ => bail!("nearly every input from {} is refused, mostly by {commonest}. Say that rule in {FORMAT_FILE} if you can (docs/format.md), or give a generator with --gen FILE", self.maker_name()),
        }
    }

    /// `None` if no legal one came of it. `discards` is told of those that were not.
    pub fn input(&self, round: Round, discards: &mut Vec<Discard>) -> Result<Option<Input>> {
        let input = match (&self.supplies.generator, &self.crafted) {
            (Some((generator, _)), _) => Input::plain(generate(generator, round.seed)?),
            (_, Some(crafted)) => Input { size: round.size, ..Input::plain(crafted.input(round)) },
            _ => return self.drawn(round, discards),
        };
        self.vetted(input, discards)
    }

    /// Checks and measures an input that we did not draw.
    pub(crate) fn vetted(
        &self,
        mut input: Input,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Input>> {
        let mut discard = None;
        if let Some(format) = self.stated_format() {
            match format.read(&input.text) {
                Ok(reading) => input.reach = reading.reach,
                Err(refusal) => discard = Some(Discard::Rule(format.quote(refusal.rule).into())),
            }
        }
        let discard = discard
            .map_or_else(|| self.objection(&input.text, false), |discard| Ok(Some(discard)))?;
        discards.extend(discard.clone());
        Ok(discard.is_none().then_some(input))
    }

    fn drawn(&self, round: Round, discards: &mut Vec<Discard>) -> Result<Option<Input>> {
        let is_guessed = self.maker() == Maker::Readers;
        let like_samples = match is_guessed.then(|| self.learned()).transpose()? {
            None => None,
            Some(Learned::Format(guess)) => guess.like_samples.as_ref(),
            Some(Learned::Irregular(scripts)) => {
                let Some(text) = scripts.input(self.probe()?, round, discards)? else {
                    return Ok(None);
                };
                return self.vetted(Input::plain(text), discards);
            }
        };
        for setbacks in 0..MOST_TRIES {
            let format = like_samples.filter(|_| setbacks % 2 == 1).unwrap_or(self.format()?);
            // Large tries are costly, and a promise may allow no large input at all.
            let size = Size::ALL[(round.size as usize)
                .saturating_sub(setbacks / 10)
                .max(round.size.min(Size::Medium) as usize)];
            let (turn, seed) =
                (round.turn.wrapping_add(setbacks / 2), round.seed ^ (setbacks as u64) << 48);
            let quote = |rule| format.quote(rule).to_owned();
            let Some(mut drawn) = draw(format, Round { size, turn, seed }, |rule| {
                discards.push(Discard::DeadEnd(quote(rule)))
            }) else {
                if let Some(Discard::DeadEnd(rule)) = discards.pop() {
                    discards.push(Discard::Rule(rule));
                }
                if is_guessed && setbacks % 2 == 1 {
                    continue;
                }
                break;
            };
            if self.omits_last_line && drawn.text.ends_with("\n\n") {
                drawn.text.pop();
            }
            match self.objection(&drawn.text, is_guessed)? {
                Some(discard) => discards.push(discard),
                None => {
                    return Ok(Some(Input {
                        text: drawn.text,
                        size,
                        has_large_values: drawn.has_large_values,
                        reach: drawn.reach,
                    }))
                }
            }
        }
        Ok(None)
    }
}

fn generate(generator: &Program, seed: u64) -> Result<String> {
    let run = generator.clone().args([seed.to_string()]).run("", Limits::GENEROUS)?;
    if let Some((_, reason)) = misconduct(&run.usage, Limits::GENEROUS) {
        bail!(
            "the generator failed on seed {seed}: {reason}\n{}",
            section("stderr", &run.stderr).trim_end()
        );
    }
    ensure!(!run.stdout.trim().is_empty(), "the generator printed nothing on seed {seed}");
    Ok(clean_input(run.stdout.trim_start_matches('\u{feff}')))
}
