//! A named source of inputs: the format, or a program.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};
use format::{Format, Round, Size, draw};
use referee::excerpt::section;
use referee::{HelperProgram, Limits, clean_input, run_failure, say};

use crate::legality::{Discard, Discards, Legality, Made};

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
        matches!(&self.method, Method::Program(program) if program.is_from_package())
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
    pub fn input(&self, round: Round, legality: &Legality, discards: &mut Discards) -> Made {
        let input = match &self.method {
            _ if self.is_dropped() => return Ok(None),
            Method::Program(_) => legality.vet(self.text(Some(round.seed))?, discards)?,
            Method::Format { .. } => self.drawn(round, legality, discards)?,
        };
        self.rounds[usize::from(input.is_some())].fetch_add(1, Relaxed);
        let [failures, successes] = self.rounds.each_ref().map(|count| count.load(Relaxed));
        let is_in_vain = failures >= MOST_FAILURES && successes * 10 < failures;
        if let Some(last) = discards.last().filter(|_| is_in_vain) {
            let why = format!("nearly all its inputs are refused by {last}");
            self.drop_with(format!("warning: {} is left out, as {why}", self.name));
        }
        Ok(input)
    }

    /// What a program prints. A package's that fails is dropped, and the user's own is an error.
    pub fn text(&self, seed: Option<u64>) -> Result<Option<String>> {
        let Method::Program(built) = &self.method else { return Ok(None) };
        let Some(program) = built.program(0)? else {
            self.is_dropped.store(true, Relaxed);
            return Ok(None);
        };
        let (name, is_own) = (&self.name, !self.is_from_package());
        let program = program.clone().args(seed.map(|seed| seed.to_string()));
        // It may read files of its own.
        let program = if is_own { program.in_folder(".".as_ref()) } else { program };
        let (run, seed) = (program.run("", Limits::GENEROUS)?, seed.unwrap_or_default());
        if let Some((_, why)) = run_failure(&run.usage, Limits::GENEROUS) {
            let stderr = section("stderr", &run.stderr);
            ensure!(!is_own, "the generator, {name}, failed on seed {seed}: {why}\n{stderr}");
            self.drop_with(format!("note: {name} is left out: {why}"));
            return Ok(None);
        }
        let is_silent = is_own && run.stdout.is_empty();
        ensure!(!is_silent, "the generator, {name}, printed nothing on seed {seed}");
        Ok(Some(clean_input(run.stdout.trim_start_matches('\u{feff}'))))
    }

    fn drawn(&self, round: Round, legality: &Legality, discards: &mut Discards) -> Made {
        let Method::Format { narrowed, omits_last_line } = &self.method else { return Ok(None) };
        let format = narrowed.as_deref().or(legality.format()).expect("it is made from that");
        let mut wasted = 0;
        for setbacks in 0..MOST_TRIES {
            // Large tries are costly, and a validator may allow no large input at all.
            let steps_down = (setbacks / 10).max(wasted / (8 << 20));
            let lower = Size::ALL[(round.size as usize).saturating_sub(steps_down)];
            let size = lower.max(round.size.min(Size::Medium));
            let (turn, seed) =
                (round.turn.wrapping_add(setbacks / 2), round.seed ^ (setbacks as u64) << 48);
            let dead_end = |rule| discards.push(Discard::DeadEnd(format.quote(rule).into()));
            let Some(mut drawn) = draw(format, Round { size, turn, seed }, dead_end) else {
                if let Some(Discard::DeadEnd(rule)) = discards.pop() {
                    discards.push(Discard::Rule(rule));
                }
                break;
            };
            if *omits_last_line && drawn.text.ends_with("\n\n") {
                drawn.text.pop();
            }
            let Some(discard) = legality.objection(&drawn.text)? else { return Ok(Some(drawn)) };
            discards.push(discard);
            wasted += drawn.text.len();
        }
        Ok(None)
    }
}
