//! Who is right.

use std::path::Path;

use anyhow::Result;
use referee::{Builder, Helper, Problem, Referee, say};

use crate::reference::{Answer, Reference};
use crate::trial::{Authority, Trial};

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
                let why = format!("the reference, {}, is the attempt itself", helper.name());
                let cure = "give another solution with --ref FILE, such as a brute force";
                say(format!("warning: {why}, so it cannot disagree; {cure}"));
            }
        }
        references.iter().take(1).for_each(|first| _ = first.build.poll());
        Self { references, authority: None }
    }

    /// Waits for the first reference that passes the stored answers, and starts to build the next.
    pub(crate) fn choose(&mut self, referee: &Referee) -> Result<()> {
        while !self.references.first().map_or(Ok(true), |first| first.is_usable(referee))? {
            self.references.remove(0);
        }
        if let Some(first @ &Reference { is_trusted, .. }) = self.references.first() {
            self.authority = Some(first.authority());
            self.references.retain(|reference| reference.is_trusted == is_trusted);
            self.references.iter().take(2).for_each(|next| _ = next.build.poll());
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
