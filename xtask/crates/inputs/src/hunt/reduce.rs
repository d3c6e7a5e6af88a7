//! From the first failure to a small one.

use std::time::Instant;

use anyhow::{anyhow, Context, Result};
use referee::Verdict;

use super::schedule::Schedule;
use super::{Found, Hunt};
use crate::answers::Authority;
use crate::format::{Format, Part};
use crate::readers::Replay;
use crate::shrink::{shrink, Weight};
use crate::size::Size;
use crate::source::{Input, Maker, Source};
use crate::tally::Tally;
use crate::trial::{Fault, Trial};

/// An input of at most this many values can be traced by hand.
const FEW_VALUES: usize = 30;
/// How many small inputs are tried for a better start than the failure in hand, and how often.
const SECOND_LOOK: usize = 900;
const MOST_LOOKS: usize = 4;
/// The same for inputs that cannot be shrunk.
const MORE_WITH_NO_FORMAT: usize = 100;

/// How far a failure was shrunk.
pub enum Reduction {
    Finished,
    OutOfTime,
    /// Nobody knows the answers of smaller inputs.
    NoAnswers,
    /// A smaller input would only be less slow, and hide how slow the attempt is.
    OnlySlow,
    /// With why no format reads it.
    NoFormat(String),
}

/// A failing input as the shrinker takes it.
struct Subject<'a> {
    parts: Vec<Part>,
    /// Where no format fits the input, the parts are those of its reads.
    replay: Option<Replay<'a>>,
}

impl<'a> Subject<'a> {
    fn of(source: &'a Source, input: &str) -> Result<Self> {
        let replay = source.replay(input)?;
        let text = replay.as_ref().map_or(input, |replay| &replay.text);
        let reading = Self::format(source, &replay)?.read(text);
        Ok(Self { parts: reading.map_err(|refusal| anyhow!("{refusal}"))?.parts, replay })
    }

    fn format<'b>(source: &'b Source, replay: &'b Option<Replay>) -> Result<&'b Format> {
        replay.as_ref().map_or_else(|| source.format(), |replay| Ok(&replay.format))
    }
}

impl Hunt<'_> {
    pub(super) fn reduce(&self, mut first: Trial, schedule: &Schedule) -> Result<Found> {
        let (examiner, source) = (&self.examiner, self.examiner.source);
        let overruns = |trial: &mut Trial| {
            examiner.referee.time_overrun(&mut trial.outcome, examiner.attempt, &trial.case)
        };
        let (first_name, text) = (first.case.name.clone(), first.case.input.clone());
        let is_generators = source.maker() == Maker::Generator && first.size.is_some();
        let needs_answers = matches!(
            first.fault(),
            Some(Fault::Verdict(Verdict::WrongAnswer | Verdict::PresentationError))
        );
        let (trial, reduction) = match Subject::of(source, &text) {
            _ if needs_answers
                && first.authority == Some(Authority::CaseFile)
                && examiner.answers.authority.is_none() =>
            {
                (first, Reduction::NoAnswers)
            }
            _ if !overruns(&mut first)? => (first, Reduction::OnlySlow),
            Err(why) => (self.shortest(first, schedule)?, Reduction::NoFormat(format!("{why:#}"))),
            Ok(subject) => match self.smallest(&first, subject, schedule)? {
                (Some(mut smaller), reduction) if smaller.outcome.verdict == Verdict::TimeLimit => {
                    match overruns(&mut smaller)? {
                        true => (smaller, reduction),
                        false => (first, Reduction::OnlySlow),
                    }
                }
                (smaller, reduction) => (smaller.unwrap_or(first), reduction),
            },
        };
        let is_shrunk = matches!(reduction, Reduction::Finished | Reduction::OutOfTime)
            && trial.case.input != text;
        Ok(Found {
            trial,
            first_name,
            original: (is_generators && is_shrunk).then_some(text),
            reduction,
        })
    }

    fn shortest(&self, mut best: Trial, schedule: &Schedule) -> Result<Trial> {
        let has_time = self.clock("looking for a shorter one");
        let rounds = schedule.small_rounds().take(MORE_WITH_NO_FORMAT);
        let can_look = self.examiner.source.check_acceptance_rate().is_ok();
        for round in rounds.take_while(|_| can_look && has_time()) {
            best = self
                .search(
                    [round].into_iter(),
                    schedule,
                    best.case.input.len(),
                    &mut Tally::default(),
                )?
                .unwrap_or(best);
        }
        Ok(best)
    }

    /// `None` if nothing smaller fails.
    fn smallest(
        &self,
        first: &Trial,
        subject: Subject,
        schedule: &Schedule,
    ) -> Result<(Option<Trial>, Reduction)> {
        let source = self.examiner.source;
        let can_look = source.maker() != Maker::Generator && source.check_acceptance_rate().is_ok();
        let look = || {
            let (has_time, until) =
                (self.clock("looking for a smaller one"), Instant::now() + self.budget / 3);
            let rounds = schedule.small_rounds().take(if can_look { SECOND_LOOK } else { 0 });
            self.search(
                rounds.take_while(|_| has_time() && Instant::now() < until),
                schedule,
                first.case.input.len(),
                &mut Tally::default(),
            )
        };
        let subject_of = |drawn: &Trial| {
            Subject::of(source, &drawn.case.input)
                .context("an input was drawn that the format refuses")
        };
        let has_time = self.clock("shrinking");
        let is_large = Size::of_text(&first.case.input) > Size::Small;
        let start = if is_large { look()? } else { None };
        let may_look_again = !is_large || start.is_some();
        let subject = start.as_ref().map_or(Ok(subject), subject_of)?;
        let (mut weight, smaller, mut is_finished) =
            self.shrunk(start.as_ref().unwrap_or(first), subject, &has_time)?;
        let mut best = smaller.or(start);
        // Shrinking can get stuck where another start does not.
        for _ in 1..MOST_LOOKS {
            let Some(other) = (may_look_again && weight.values > FEW_VALUES && has_time())
                .then(look)
                .transpose()?
                .flatten()
            else {
                break;
            };
            let (other_weight, smaller, is_other_finished) =
                self.shrunk(&other, subject_of(&other)?, &has_time)?;
            if other_weight < weight {
                (weight, best, is_finished) =
                    (other_weight, smaller.or(Some(other)), is_other_finished);
            }
        }
        Ok((best, if is_finished { Reduction::Finished } else { Reduction::OutOfTime }))
    }

    /// Also tells whether it came to its end.
    fn shrunk(
        &self,
        failure: &Trial,
        Subject { parts, replay }: Subject,
        has_time: impl Fn() -> bool + Sync,
    ) -> Result<(Weight, Option<Trial>, bool)> {
        let (source, fault) = (self.examiner.source, failure.fault());
        let format = Subject::format(source, &replay)?;
        let shrunk = shrink(format, parts, has_time, |text| {
            let input = match &replay {
                Some(replay) => replay.input(&text)?,
                None => Some(text),
            };
            let Some(text) = input else { return Ok(None) };
            if source.objection(&text, source.stated_format().is_none())?.is_some() {
                return Ok(None);
            }
            let input = Input::plain(text);
            let tried = self.examiner.on_input(
                &failure.case.name,
                input,
                fault == Some(Fault::Report),
                failure.case.expected.is_some(),
            )?;
            Ok(tried.trial.filter(|smaller| smaller.fault() == fault))
        })?;
        Ok((shrunk.weight, self.confirm(shrunk.failure)?, shrunk.is_finished))
    }
}
