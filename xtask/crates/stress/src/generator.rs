//! A named source of inputs: the format, or a program.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};
use format::{Format, Input, Round, Size, draw};
use referee::excerpt::section;
use referee::{HelperProgram, Limits, clean_input, run_failure};

use crate::legality::{Discard, Legality};
use crate::notes::say;

/// How often a round is drawn again after a validator has refused it.
const MOST_TRIES: usize = 24;
/// A generator is dropped after so many rounds in vain, unless one in ten gave an input.
const MOST_FAILURES: usize = 20;

pub struct Generator {
    pub name: String,
    pub method: Method,
    /// The rounds that gave no input, and those that gave one.
    rounds: [AtomicUsize; 2],
    is_dropped: AtomicBool,
}

pub enum Method {
    Format {
        /// The format with more rules, if the validator refused too much without them.
        narrowed: Option<Box<Format>>,
        /// Whether a sample leaves out an empty last line, as the judge's tests then do.
        omits_last_line: bool,
    },
    Program(HelperProgram),
}

impl Generator {
    pub fn new(name: String, method: Method) -> Self {
        Self { name, method, rounds: Default::default(), is_dropped: false.into() }
    }

    /// A program is told no size.
    pub fn has_sizes(&self) -> bool {
        matches!(self.method, Method::Format { .. })
    }

    pub fn is_from_package(&self) -> bool {
        matches!(&self.method, Method::Program(program) if program.helper.is_from_package())
    }

    /// Starts its build, and tells whether it can be asked without waiting.
    pub fn poll(&self) -> bool {
        !matches!(&self.method, Method::Program(program) if !program.poll())
    }

    pub fn is_dropped(&self) -> bool {
        self.is_dropped.load(Relaxed)
    }

    pub fn drop_with(&self, message: String) {
        if !self.is_dropped.swap(true, Relaxed) {
            say(message);
        }
    }

    /// `None` if no legal one came of the round. `discards` is told of those that were not.
    pub fn input(
        &self,
        round: Round,
        legality: &Legality,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Input>> {
        let input = match (&self.method, legality.format()) {
            _ if self.is_dropped() => return Ok(None),
            (Method::Program(_), _) => self
                .text(Some(round.seed))?
                .map(|text| vetted(text, legality, discards))
                .transpose()?
                .flatten(),
            (Method::Format { narrowed, omits_last_line }, format) => {
                let format =
                    narrowed.as_deref().or(format).expect("this generator is made from it");
                drawn(format, round, *omits_last_line, legality, discards)?
            }
        };
        self.rounds[usize::from(input.is_some())].fetch_add(1, Relaxed);
        let [failures, successes] = self.rounds.each_ref().map(|count| count.load(Relaxed));
        if let Some(last) =
            discards.last().filter(|_| failures >= MOST_FAILURES && successes * 10 < failures)
        {
            self.drop_with(format!(
                "warning: {} is left out, as nearly all its inputs are refused by {last}",
                self.name
            ));
        }
        Ok(input)
    }

    /// What a program prints. A package's that fails is dropped, and the user's own is an error.
    pub fn text(&self, seed: Option<u64>) -> Result<Option<String>> {
        let Method::Program(built) = &self.method else { return Ok(None) };
        let Ok(program) = built.program(0)?.map_err(|note| self.drop_with(note)) else {
            return Ok(None);
        };
        let (program, is_own) =
            (program.clone().args(seed.map(|seed| seed.to_string())), !self.is_from_package());
        // It may read files of its own.
        let run = if is_own { program.in_folder(".".as_ref()) } else { program }
            .run("", Limits::GENEROUS)?;
        let seed = seed.unwrap_or_default();
        match run_failure(&run.usage, Limits::GENEROUS) {
            Some((_, reason)) if is_own => bail!(
                "the generator, {}, failed on seed {seed}: {reason}\n{}",
                self.name,
                section("stderr", &run.stderr).trim_end()
            ),
            Some((_, reason)) => {
                self.drop_with(format!("note: {} is left out: {reason}", self.name))
            }
            None if is_own && run.stdout.is_empty() => {
                bail!("the generator, {}, printed nothing on seed {seed}", self.name)
            }
            None => return Ok(Some(clean_input(run.stdout.trim_start_matches('\u{feff}')))),
        }
        Ok(None)
    }
}

/// Checks and measures an input that we did not draw.
pub fn vetted(
    text: String,
    legality: &Legality,
    discards: &mut Vec<Discard>,
) -> Result<Option<Input>> {
    let reading = legality.format().map(|format| format.check(&text));
    let discard = match (&reading, legality.own_format()) {
        (Some(Err(refusal)), Some(format)) => {
            Some(Discard::Rule(format.quote(refusal.rule).into()))
        }
        _ => legality.objection(&text)?,
    };
    let reach = reading.and_then(Result::ok).map(|reading| reading.reach).unwrap_or_default();
    discards.extend(discard.clone());
    Ok(discard.is_none().then(|| Input { reach, ..Input::plain(text) }))
}

fn drawn(
    format: &Format,
    round: Round,
    omits_last_line: bool,
    legality: &Legality,
    discards: &mut Vec<Discard>,
) -> Result<Option<Input>> {
    let mut wasted = 0;
    for setbacks in 0..MOST_TRIES {
        // Large tries are costly, and a validator may allow no large input at all.
        let steps_down = (setbacks / 10).max(wasted / (8 << 20));
        let size = Size::ALL[(round.size as usize)
            .saturating_sub(steps_down)
            .max(round.size.min(Size::Medium) as usize)];
        let (turn, seed) =
            (round.turn.wrapping_add(setbacks / 2), round.seed ^ (setbacks as u64) << 48);
        let dead_end = |rule| discards.push(Discard::DeadEnd(format.quote(rule).into()));
        let Some(mut drawn) = draw(format, Round { size, turn, seed }, dead_end) else {
            if let Some(Discard::DeadEnd(rule)) = discards.pop() {
                discards.push(Discard::Rule(rule));
            }
            break;
        };
        if omits_last_line && drawn.text.ends_with("\n\n") {
            drawn.text.pop();
        }
        let Some(discard) = legality.objection(&drawn.text)? else {
            return Ok(Some(drawn));
        };
        discards.push(discard);
        wasted += drawn.text.len();
    }
    Ok(None)
}
