//! Who is right.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use referee::excerpt::section;
use referee::{is_sample, misconduct, Case, Limits, Program, Referee, Verdict};

use crate::format::{text_of, Part};
use crate::size::Size;
use crate::source::{Input, Source};

/// An input with more test cases than this is not worth a run for each.
const MOST_CASES_APART: usize = 8;

/// Who vouches for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Authority {
    CaseFile,
    Reference,
    /// The built-in solution of one of the five.
    Textbook,
    Interactor,
    /// The attempt, on each test case alone. That finds only state that is not reset.
    EachCaseAlone,
}

pub enum Answer {
    Known(String, Authority),
    /// Nobody was asked, or the reference is too slow.
    Unknown,
    /// The reference failed, as this tells. The input may break a promise.
    Failed(String),
}

/// A program that the user trusts. It is often a brute force, and then soon too slow.
pub struct Reference {
    program: Program,
    pub name: String,
    /// The size, whether the values were large, and the length of each input that it gave up on.
    timeouts: Mutex<Vec<(Size, bool, usize)>>,
}

pub struct Answers {
    pub reference: Option<Reference>,
    /// If the samples bear out that its test cases are independent, the attempt.
    case_by_case: Option<Program>,
    /// Who is asked about a generated input.
    pub authority: Option<Authority>,
}

impl Reference {
    pub fn new(program: Program, name: String) -> Self {
        Self { program, name, timeouts: Mutex::default() }
    }

    /// The sample that it gets wrong, and how. A brute force may be too slow for some.
    pub fn wrong_sample(
        &self,
        cases: &[Case],
        referee: &Referee,
        may_crash: bool,
    ) -> Result<Option<String>> {
        for case in cases.iter().filter(|case| is_sample(&case.name)).take(if may_crash {
            3
        } else {
            usize::MAX
        }) {
            let why = match self.ask(&case.input, Size::Tiny)? {
                Answer::Known(answer, _) => Some(referee.compare(case, &answer)?)
                    .filter(|(verdict, _)| *verdict == Verdict::WrongAnswer)
                    .and_then(|(_, why)| why),
                Answer::Failed(_) if !may_crash => Some("it crashes".into()),
                Answer::Failed(_) | Answer::Unknown => None,
            };
            if let Some(why) = why {
                return Ok(Some(format!("{} wrong: {why}", case.name)));
            }
        }
        Ok(None)
    }

    fn answer(&self, input: &Input, insists: bool) -> Result<Answer> {
        let timeouts = || self.timeouts.lock().expect("nothing panics with it");
        let is_harder = |&(size, has_large_values, bytes): &(Size, bool, usize)| {
            input.size >= size
                && input.has_large_values >= has_large_values
                && input.text.len() >= bytes / 2
        };
        if !insists && timeouts().iter().any(is_harder) {
            return Ok(Answer::Unknown);
        }
        let answer = self.ask(&input.text, input.size)?;
        if matches!(answer, Answer::Unknown) {
            timeouts().push((input.size, input.has_large_values, input.text.len()));
        }
        Ok(answer)
    }

    fn ask(&self, input: &str, size: Size) -> Result<Answer> {
        let limits = Limits {
            time: Duration::from_secs(if size < Size::Large { 2 } else { 6 }),
            ..Limits::GENEROUS
        };
        let run = self.program.run(input, limits)?;
        Ok(match misconduct(&run.usage, limits) {
            None => Answer::Known(run.stdout, Authority::Reference),
            Some((Verdict::TimeLimit | Verdict::MemoryLimit, _)) => Answer::Unknown,
            Some((_, reason)) => Answer::Failed(format!(
                "{}{}: {reason}\n{}",
                section("the reference failed on", input),
                self.name,
                section("stderr", &run.stderr).trim_end()
            )),
        })
    }
}

impl Answers {
    pub fn new(source: &Source, reference: Option<Reference>, referee: &Referee) -> Self {
        let authority = match (&reference, &source.crafted) {
            _ if referee.is_interactive() => Some(Authority::Interactor),
            (Some(_), _) => Some(Authority::Reference),
            (_, crafted) => crafted.as_ref().map(|_| Authority::Textbook),
        };
        Self { reference, case_by_case: None, authority }
    }

    /// With nobody else to ask. Some problems number their answers, and in others the lines only
    /// look like test cases, so the attempt must give every sample's answer in this way too.
    pub fn try_case_by_case(
        &mut self,
        source: &Source,
        attempt: &Program,
        referee: &Referee,
    ) -> Result<()> {
        if self.authority.is_some() || referee.has_checker() || source.measured_format().is_none() {
            return Ok(());
        }
        let mut is_borne_out = false;
        for case in source.cases.iter().filter(|case| is_sample(&case.name)) {
            let Some(singles) = cases_apart(source, &case.input, 100) else { continue };
            let Some(joined) = outputs_of(&singles, attempt, referee)? else { return Ok(()) };
            if referee.compare(case, &joined)?.0 == Verdict::WrongAnswer {
                return Ok(());
            }
            is_borne_out = true;
        }
        self.case_by_case = is_borne_out.then(|| attempt.clone());
        Ok(())
    }

    /// Unless it `insists`, a reference is spared what is harder than an input that it gave up on.
    pub(crate) fn to(
        &self,
        input: &Input,
        insists: bool,
        source: &Source,
        referee: &Referee,
    ) -> Result<Answer> {
        let (answer, authority) =
            match (self.authority, &self.reference, &source.crafted, &self.case_by_case) {
                (Some(Authority::Reference), Some(reference), ..) => {
                    return reference.answer(input, insists)
                }
                (Some(Authority::Textbook), _, Some(crafted), _) => {
                    (crafted.answer(&input.text), Authority::Textbook)
                }
                (.., Some(attempt)) => {
                    let singles =
                        cases_apart(source, &input.text, MOST_CASES_APART).unwrap_or_default();
                    let mut are_legal = !singles.is_empty();
                    for single in &singles {
                        are_legal = are_legal && source.objection(single, false)?.is_none();
                    }
                    (
                        if are_legal { outputs_of(&singles, attempt, referee)? } else { None },
                        Authority::EachCaseAlone,
                    )
                }
                _ => return Ok(Answer::Unknown),
            };
        Ok(answer.map_or(Answer::Unknown, |answer| Answer::Known(answer, authority)))
    }
}

/// An input for each test case of one that has from two to `most` of them.
fn cases_apart(source: &Source, input: &str, most: usize) -> Option<Vec<String>> {
    let format = source.measured_format().filter(|format| format.test_cases.is_some())?;
    let mut frame = format.read(input).ok()?.parts;
    let at = frame.iter().position(|part| matches!(part, Part::Rounds(..)))?;
    let Part::Rounds(id, cases) = std::mem::replace(&mut frame[at], Part::LineEnd) else {
        return None;
    };
    if let Part::Number(_, count) = &mut frame[0] {
        *count = 1;
    }
    (2..=most).contains(&cases.len()).then_some(())?;
    let alone = |case| {
        frame[at] = Part::Rounds(id, vec![case]);
        Some(text_of(format, &frame)).filter(|text| format.read(text).is_ok())
    };
    cases.into_iter().map(alone).collect()
}

/// One after another, unless a run fails.
fn outputs_of(inputs: &[String], attempt: &Program, referee: &Referee) -> Result<Option<String>> {
    let mut joined = String::new();
    for input in inputs {
        let run = attempt.run(input, referee.limits)?;
        if misconduct(&run.usage, referee.limits).is_some() {
            return Ok(None);
        }
        joined.extend(run.stdout.lines().flat_map(|line| [line, "\n"]));
    }
    Ok(Some(joined))
}
