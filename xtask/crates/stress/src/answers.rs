//! Who is right.

use std::path::Path;

use anyhow::Result;
use format::{Format, Round, Size, draw};
use itertools::Itertools;
use referee::{Builder, Helper, Problem, Program, Referee, run_failure, say, whole_lines};

use crate::inputs::Inputs;
use crate::reference::{Answer, Reference};
use crate::trial::{Authority, Trial};

/// An input with more test cases than this is not worth a run for each.
const MOST_CASES_APART: usize = 8;
/// Of a package's many solutions, only so many are asked about one input.
const MOST_ASKED: usize = 3;

pub struct Answers<'a> {
    /// Best first. The last may be the user's own solution, which is not trusted.
    references: Vec<Reference<'a>>,

    /// Who is asked first about a generated input.
    pub authority: Option<Authority>,
}

impl<'a> Answers<'a> {
    /// `given` replaces the reference beside the cases. `solution` is the file in `src/bin`.
    pub fn new(problem: &'a Problem, files: [Option<&Path>; 3], builder: &Builder) -> Self {
        let [attempt, given, solution] = files;
        if problem.interactor.is_some() {
            let note = "note: the interactor is the judge here, so the reference is not used";
            given.iter().for_each(|_| say(note.into()));
            return Self { references: Vec::new(), authority: Some(Authority::Interactor) };
        }
        let attempt = attempt.and_then(|file| std::fs::read(file).ok());
        let stored = problem.references.iter().filter(|it| given.is_none() || it.is_from_package());
        let trusted =
            given.map(Helper::own).into_iter().chain(stored.cloned()).map(|it| (it, true));
        let mut references = Vec::new();
        for (helper, is_trusted) in trusted.chain(solution.map(|file| (Helper::own(file), false))) {
            if attempt.is_none() || attempt != std::fs::read(&helper.file).ok() {
                references.push(Reference::new(&helper, is_trusted, problem, builder));
            } else if is_trusted && !helper.is_from_package() {
                let cure = "give another solution with --ref FILE, such as a brute force";
                let name = helper.name();
                say(format!(
                    "warning: the reference, {name}, is the attempt itself, so it cannot disagree; {cure}"
                ));
            }
        }
        references.iter().take(1).for_each(|first| _ = first.build.poll());
        Self { references, authority: None }
    }

    /// Waits for the first reference that passes the stored answers, and starts to build the next.
    pub fn choose(&mut self, inputs: &Inputs, attempt: &Program, referee: &Referee) -> Result<()> {
        while !self.references.first().map_or(Ok(true), |first| first.is_usable(referee))? {
            self.references.remove(0);
        }
        if let Some(first @ &Reference { is_trusted, .. }) = self.references.first() {
            self.authority = Some(first.authority());
            self.references.retain(|reference| reference.is_trusted == is_trusted);
            self.references.iter().take(2).for_each(|next| _ = next.build.poll());
        } else if referee.has_one_answer() && works_case_by_case(inputs, attempt, referee)? {
            self.authority = Some(Authority::EachCaseAlone);
        }
        Ok(())
    }

    /// Whether a wrong answer to a generated input would be seen.
    pub fn are_trusted(&self) -> bool {
        self.authority.as_ref().is_some_and(Authority::is_trusted)
    }

    /// Each is built and tested only when its turn comes.
    pub(crate) fn usable(&self, referee: &Referee) -> impl Iterator<Item = &Reference<'a>> {
        // Only the first can be the user's, whose failure is an error.
        self.references.iter().filter(|it| it.is_usable(referee).unwrap_or(false)).take(MOST_ASKED)
    }

    /// Gives a trial the first answer that a reference has. Otherwise tells how the first one failed.
    pub(crate) fn ask(&self, trial: &mut Trial, referee: &Referee) -> Result<Option<String>> {
        let mut failure = None;
        for reference in self.usable(referee) {
            match reference.answer(trial)? {
                Answer::Known(answer) => {
                    (trial.case.expected, trial.authority) =
                        (Some(answer), Some(reference.authority()));
                    return Ok(None);
                }
                Answer::Failed(how) if reference.is_trusted => drop(failure.get_or_insert(how)),
                Answer::Failed(_) | Answer::Unknown => {}
            }
        }
        Ok(failure)
    }
}

/// What the attempt prints for the test cases of an input, if it is run on each alone.
pub fn case_by_case(
    text: &str,
    inputs: &Inputs,
    attempt: &Program,
    referee: &Referee,
) -> Result<Option<String>> {
    let singles =
        inputs.legality.format().and_then(|it| it.test_cases_apart(text, MOST_CASES_APART));
    for single in singles.iter().flatten() {
        if inputs.legality.objection(single)?.is_some() {
            return Ok(None);
        }
    }
    singles.map_or(Ok(None), |singles| outputs_of(&singles, attempt, referee))
}

/// Some problems number their answers, and in others the lines only look like test cases. So the
/// attempt must give the answer of a sample with several, one test case at a time.
fn works_case_by_case(inputs: &Inputs, attempt: &Program, referee: &Referee) -> Result<bool> {
    let mut works = false;
    for case in inputs.problem.samples() {
        let singles = inputs.legality.format().and_then(|it| it.test_cases_apart(&case.input, 100));
        let Some(singles) = singles else { continue };
        let joined = outputs_of(&singles, attempt, referee)?;
        if joined.map_or(Ok(true), |joined| referee.is_wrong(&case, &joined))? {
            return Ok(false);
        }
        works |= case.expected.is_some();
    }
    Ok(works)
}

/// Whether the rounds of a format's one repeat are test cases to the attempt, and not the items of
/// one list. Only the end of each line counts, as the start may number the test case.
pub fn has_separate_rounds(format: &Format, attempt: &Program, referee: &Referee) -> Result<bool> {
    let end = |line: &str| line.split_whitespace().last().map(String::from);
    let ends = |text: String| text.lines().filter_map(end).collect_vec();
    let rounds = (0..30).map(|turn| Round { size: Size::Small, turn, seed: turn as u64 });
    let split =
        |text: String| Some((format.test_cases_apart(&text, MOST_CASES_APART)?, vec![text]));
    let splits =
        rounds.filter_map(|round| split(draw(format, round, drop)?.text)).take(6).collect_vec();
    for (singles, whole) in &splits {
        let [apart, together] = [singles, whole].map(|inputs| outputs_of(inputs, attempt, referee));
        if apart?.zip(together?).is_some_and(|(apart, together)| ends(apart) != ends(together)) {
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
        joined += &whole_lines(&run.stdout);
    }
    Ok(Some(joined))
}
