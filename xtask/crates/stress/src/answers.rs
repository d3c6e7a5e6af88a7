//! Who is right.

use std::path::Path;

use anyhow::Result;
use format::{Format, Input, Round, Size, draw};
use referee::{Builder, Helper, Problem, Program, Referee, Verdict, run_failure};

use crate::legality::Legality;
use crate::notes::say;
use crate::reference::{Answer, Reference};
use crate::trial::Authority;

/// An input with more test cases than this is not worth a run for each.
const MOST_CASES_APART: usize = 8;
/// Of a package's many solutions, only so many are asked about one input.
const MOST_ASKED: usize = 3;

pub struct Answers<'a> {
    /// Best first. The last may be the user's own solution, which is not trusted.
    references: Vec<Reference<'a>>,
    /// With nobody else to ask: the attempt, to be run on each test case alone.
    case_by_case: Option<Program>,
    /// Who is asked first about a generated input.
    pub authority: Option<Authority>,
}

impl<'a> Answers<'a> {
    /// `given` replaces the reference beside the cases. `solution` is the file in `src/bin`.
    pub fn new(
        problem: &'a Problem,
        [attempt, given, solution]: [Option<&Path>; 3],
        builder: &Builder,
    ) -> Self {
        let is_attempt = |file: &Path| {
            attempt.is_some_and(
                |attempt| matches!([attempt, file].map(std::fs::read), [Ok(a), Ok(b)] if a == b),
            )
        };
        let stored =
            problem.references.iter().filter(|helper| given.is_none() || helper.is_from_package());
        let trusted =
            given.map(Helper::own).into_iter().chain(stored.cloned()).map(|helper| (helper, true));
        let mut references = Vec::new();
        for (helper, is_trusted) in trusted.chain(solution.map(|file| (Helper::own(file), false))) {
            if problem.interactor.is_some() {
                given.iter().for_each(|_| {
                    say("note: the interactor is the judge here, so the reference is not used"
                        .into())
                });
            } else if !is_attempt(&helper.file) {
                references.push(Reference::new(
                    helper.prepare(builder),
                    is_trusted,
                    problem,
                    builder,
                ));
            } else if is_trusted && !helper.is_from_package() {
                say(format!(
                    "warning: the reference, {}, is the attempt itself, so it cannot disagree; give another solution with --ref FILE, such as a brute force",
                    helper.name()
                ));
            }
        }
        references.iter().take(1).for_each(|first| _ = first.build.poll());
        Self {
            references,
            case_by_case: None,
            authority: problem.interactor.as_ref().map(|_| Authority::Interactor),
        }
    }

    /// Waits for the first reference that passes the stored answers, and starts to build the next.
    pub fn choose(
        &mut self,
        problem: &Problem,
        legality: &Legality,
        attempt: &Program,
        referee: &Referee,
    ) -> Result<()> {
        while !self.references.first().map_or(Ok(true), |first| first.is_usable(referee))? {
            self.references.remove(0);
        }
        if let Some(first) = self.references.first() {
            self.authority = Some(authority_of(first));
            self.references.retain({
                let is_trusted = first.is_trusted;
                move |reference| reference.is_trusted == is_trusted
            });
            self.references.iter().take(2).for_each(|next| _ = next.build.poll());
        } else if referee.has_one_answer()
            && works_case_by_case(problem, legality, attempt, referee)?
        {
            (self.case_by_case, self.authority) =
                (Some(attempt.clone()), Some(Authority::EachCaseAlone));
        }
        Ok(())
    }

    /// Whether a wrong answer to a generated input would be seen.
    pub fn are_trusted(&self) -> bool {
        self.authority.as_ref().is_some_and(Authority::is_trusted)
    }

    /// Each is built and tested only when its turn comes.
    pub(crate) fn usable<'b>(
        &'b self,
        referee: &'b Referee,
    ) -> impl Iterator<Item = &'b Reference<'a>> {
        // Only the first can be the user's, whose failure is an error.
        self.references
            .iter()
            .filter(|reference| reference.is_usable(referee).unwrap_or(false))
            .take(MOST_ASKED)
    }

    /// The first answer that anyone gives, and who gave it. Otherwise, how the first reference failed.
    pub(crate) fn to(
        &self,
        input: &Input,
        retries_slow: bool,
        legality: &Legality,
        referee: &Referee,
    ) -> Result<(Answer, Option<Authority>)> {
        let mut failure = None;
        for reference in self.usable(referee) {
            match reference.answer(input, retries_slow)? {
                known @ Answer::Known(_) => return Ok((known, Some(authority_of(reference)))),
                Answer::Failed(how) if reference.is_trusted => drop(failure.get_or_insert(how)),
                Answer::Failed(_) | Answer::Unknown => {}
            }
        }
        if let Some((attempt, format)) = self.case_by_case.as_ref().zip(legality.format()) {
            let singles =
                format.test_cases_apart(&input.text, MOST_CASES_APART).unwrap_or_default();
            let are_legal = singles.iter().try_fold(!singles.is_empty(), |all, single| {
                anyhow::Ok(all && legality.objection(single)?.is_none())
            })?;
            if let Some(joined) =
                are_legal.then(|| outputs_of(&singles, attempt, referee)).transpose()?.flatten()
            {
                return Ok((Answer::Known(joined), Some(Authority::EachCaseAlone)));
            }
        }
        Ok((failure.map_or(Answer::Unknown, Answer::Failed), None))
    }
}

fn authority_of(reference: &Reference) -> Authority {
    match reference.is_trusted {
        true => Authority::Reference(reference.name.clone()),
        false => Authority::OwnSolution(reference.name.clone()),
    }
}

/// Some problems number their answers, and in others the lines only look like test cases. So the
/// attempt must give the answer of a sample with several, one test case at a time.
fn works_case_by_case(
    problem: &Problem,
    legality: &Legality,
    attempt: &Program,
    referee: &Referee,
) -> Result<bool> {
    let mut works = false;
    for case in problem.samples() {
        let Some(singles) =
            legality.format().and_then(|format| format.test_cases_apart(&case.input, 100))
        else {
            continue;
        };
        let Some(joined) = outputs_of(&singles, attempt, referee)? else { return Ok(false) };
        if referee.compare(&case, &joined)?.0 == Verdict::WrongAnswer {
            return Ok(false);
        }
        works |= case.expected.is_some();
    }
    Ok(works)
}

/// Whether the rounds of a format's one repeat are test cases to the attempt, and not the items of
/// one list. Only the end of each line counts, as the start may number the test case.
pub fn has_separate_rounds(format: &Format, attempt: &Program, referee: &Referee) -> Result<bool> {
    let ends = |text: String| {
        Vec::from_iter(
            text.lines().filter_map(|line| Some(line.split_whitespace().last()?.to_owned())),
        )
    };
    let inputs = (0..30).filter_map(|turn| {
        draw(format, Round { size: Size::Small, turn, seed: turn as u64 }, drop)
    });
    let split = |text: String| Some((format.test_cases_apart(&text, MOST_CASES_APART)?, text));
    let splits = Vec::from_iter(inputs.filter_map(|drawn| split(drawn.text)).take(6));
    for (singles, whole) in &splits {
        let [apart, together] = [
            outputs_of(singles, attempt, referee)?,
            outputs_of(std::slice::from_ref(whole), attempt, referee)?,
        ];
        if apart.zip(together).is_some_and(|(apart, together)| ends(apart) != ends(together)) {
            return Ok(false);
        }
    }
    // A round that is no legal input by itself is no test case.
    Ok(!splits.is_empty())
}

/// One after another, unless a run fails.
fn outputs_of(inputs: &[String], attempt: &Program, referee: &Referee) -> Result<Option<String>> {
    let mut joined = String::new();
    for input in inputs {
        let run = attempt.run(input, referee.limits)?;
        if run_failure(&run.usage, referee.limits).is_some() {
            return Ok(None);
        }
        joined.extend(run.stdout.lines().flat_map(|line| [line, "\n"]));
    }
    Ok(Some(joined))
}
