//! Inputs that are drawn from the problem's format.

use anyhow::Result;
use format::{Format, Input, Round, Size, draw};
use itertools::Itertools;
use referee::Problem;

use super::program::Generator;
use super::source::{Draw, Source};
use crate::candidate::{Candidate, Origin};
use crate::discard::Discard;
use crate::format_file::{FormatFile, legal_inputs};
use crate::legality::Legality;

/// By size: how many tests `judge` draws, and the share of a search's time.
const TESTS: [usize; 5] = [30, 40, 20, 6, 12];
const SHARES: [f64; 5] = [12.0, 20.0, 11.0, 10.0, 47.0];

/// How often a round is drawn again after a validator has refused it.
const MOST_TRIES: usize = 24;
/// Large tries are costly, and a validator may allow no large input at all. So the size goes down a
/// step after so many tries, or so many bytes.
const TRIES_FOR_A_SIZE: usize = 10;
const BYTES_FOR_A_SIZE: usize = 8 << 20;
/// How many inputs are drawn to learn how many of them a validator refuses.
const PROBES: usize = 12;

/// The format as a source.
pub struct Drawn {
    name: String,
    /// The format with more rules, if the validator refused too much without them.
    narrowed: Option<Format>,
    /// Whether a sample leaves out an empty last line, as the judge's tests then do.
    omits_last_line: bool,
}

impl Drawn {
    /// `generators` show what the problem's inputs are like, where a translation has lost that.
    pub fn new(
        file: &FormatFile,
        problem: &Problem,
        legality: &Legality,
        generators: &[Generator],
    ) -> Result<Self> {
        let mut source = Self { name: file.name.clone(), narrowed: None, omits_last_line: false };
        if file.is_translated {
            source.narrowed = narrowed(&file.format, problem, legality, generators)?;
        } else {
            let mut readings = problem.samples().flat_map(|case| file.format.check(&case.input));
            source.omits_last_line = readings.any(|reading| reading.omits_last_line);
        }
        Ok(source)
    }

    /// Why no legal input comes of the format, if none does.
    pub fn defect(&self, file: &FormatFile, legality: &Legality) -> Result<Option<String>> {
        let mut discards = Vec::new();
        let sizes = [Size::Small, Size::Tiny, Size::Medium].repeat(2);
        for (turn, size) in sizes.into_iter().enumerate() {
            let round = Round { size, turn, seed: turn as u64 };
            if self.input(round, legality, &mut discards)?.is_some() {
                return Ok(None);
            }
            // Dead ends are slow to run into, and do not go away by chance.
            if turn > 0 && !discards.iter().any(|discard| matches!(discard, Discard::Refused(_))) {
                break;
            }
        }
        let Some((_, commonest)) = discards.iter().sorted().dedup_with_count().max() else {
            return Ok(None);
        };
        Ok(Some(match commonest {
            Discard::DeadEnd(rule) | Discard::Rule(rule) => {
                let what =
                    format!("no input that was drawn could keep `{rule}` with the other rules");
                file.format.position_of(rule).error(what).to_string()
            }
            Discard::Refused(name) => format!("nearly all its inputs are refused by {name}"),
        }))
    }

    fn input(
        &self,
        round: Round,
        legality: &Legality,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Input>> {
        let format = self.narrowed.as_ref().or(legality.format()).expect("it is made from that");
        let mut wasted_bytes = 0;
        for setbacks in 0..MOST_TRIES {
            let steps_down = (setbacks / TRIES_FOR_A_SIZE).max(wasted_bytes / BYTES_FOR_A_SIZE);
            let lower = Size::ALL[(round.size as usize).saturating_sub(steps_down)];
            let retry = Round {
                size: lower.max(round.size.min(Size::Medium)),
                turn: round.turn.wrapping_add(setbacks / 2),
                seed: round.seed ^ (setbacks as u64) << 48,
            };
            let dead_end = |rule| discards.push(Discard::DeadEnd(format.quote(rule).into()));
            let Some(mut input) = draw(format, retry, dead_end) else {
                // The last dead end was not begun again.
                if let Some(Discard::DeadEnd(rule)) = discards.pop() {
                    discards.push(Discard::Rule(rule));
                }
                break;
            };
            if self.omits_last_line && input.text.ends_with("\n\n") {
                input.text.pop();
            }
            let Some(discard) = legality.objection(&input.text)? else { return Ok(Some(input)) };
            discards.push(discard);
            wasted_bytes += input.text.len();
        }
        Ok(None)
    }
}

/// A translation loses the checks that it cannot say. The problem's own inputs show some of them.
fn narrowed(
    format: &Format,
    problem: &Problem,
    legality: &Legality,
    generators: &[Generator],
) -> Result<Option<Format>> {
    let refused_before = refused_probes(format, legality)?;
    if refused_before * 3 < PROBES {
        return Ok(None);
    }
    let mut known = legal_inputs(problem);
    known.truncate(30);
    for generator in generators {
        generator.poll();
    }
    for generator in generators {
        for seed in 1..=20 {
            known.extend(generator.text(Some(seed))?);
        }
    }
    known.retain(|input| format.check(input).is_ok());
    if known.is_empty() {
        return Ok(None);
    }
    let Some(narrowed) = format.narrowed_to(&known) else { return Ok(None) };
    let is_better = refused_probes(&narrowed, legality)? < refused_before;
    Ok(is_better.then_some(narrowed))
}

fn refused_probes(format: &Format, legality: &Legality) -> Result<usize> {
    let mut refused = 0;
    for turn in 0..PROBES {
        let is_legal =
            match draw(format, Round { size: Size::Medium, turn, seed: turn as u64 }, drop) {
                Some(input) => legality.objection(&input.text)?.is_none(),
                None => false,
            };
        refused += usize::from(!is_legal);
    }
    Ok(refused)
}

impl Source for Drawn {
    fn name(&self) -> &str {
        &self.name
    }

    fn tests(&self) -> Vec<Draw> {
        let mut tests = Vec::new();
        for size in Size::ALL {
            for turn in 0..TESTS[size as usize] {
                let round = Round { size, turn, seed: tests.len() as u64 + 1 };
                tests.push(Draw { name: format!("gen-{size}-{}", turn + 1), round });
            }
        }
        tests
    }

    fn make(
        &self,
        draw: &Draw,
        legality: &Legality,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Candidate>> {
        let input = self.input(draw.round, legality, discards)?;
        Ok(input.map(|input| Candidate::new(&draw.name, input, &self.name, Origin::Generated)))
    }

    fn sizes(&self) -> &[Size] {
        &Size::ALL
    }

    fn share(&self, size: Size) -> f64 {
        SHARES[size as usize]
    }

    fn draw(&self, size: Size, turn: usize, seed: u64) -> Draw {
        let seed = seed.wrapping_add((turn * Size::ALL.len() + size as usize) as u64);
        Draw { name: format!("{size} input {}", turn + 1), round: Round { size, turn, seed } }
    }
}
