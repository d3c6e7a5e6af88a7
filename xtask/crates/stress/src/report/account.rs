//! The report of a run in which nothing failed.

use anyhow::{Result, ensure};
use itertools::Itertools;
use referee::{FORMAT_FILE, MB, seconds};

use super::coverage::{Reached, reached};
use super::warnings::warnings;
use super::words::{count_of, figures, how_to_get_inputs, megabytes, size_of};
use crate::discard::Discard;
use crate::examiner::Examiner;
use crate::ruling::{Authority, Standing};
use crate::tally::Tally;

const LINE_WIDTH: usize = 100;
const MOST_KINDS_OF_DISCARD: usize = 6;

/// What was tried, and by whom it was checked.
pub struct Account<'a> {
    pub tally: &'a Tally,
    pub examiner: &'a Examiner<'a>,
}

impl Account<'_> {
    /// The table that `stress` prints.
    pub fn in_full(&self) -> String {
        let tally = self.tally;
        let tried = format!(
            "{} and {}",
            count_of(tally.inputs(), "input"),
            count_of(tally.case_files, "case file")
        );
        let mut text = if tally.generated.answered.keys().any(Authority::may_accuse) {
            format!("no failure in {tried}")
        } else {
            format!(
                "no answer to a generated input was checked; nothing else went wrong in {tried}"
            )
        };
        text += &row("inputs", self.sources());
        text += &row("sizes", self.sizes());
        text += &row("reached", self.reached().iter().map(Reached::beside_bounds).collect());
        text += &row("answers", self.answered());
        if tally.with_checks > 0 {
            text += &row("checks on", vec![count_of(tally.with_checks, "input")]);
        }
        if tally.warm_runs > 0 {
            let inputs = count_of(tally.warm_runs, "input");
            let warm = format!("{inputs} ran in a runtime that was already started");
            text += &row("warm", vec![warm]);
        }
        text += &row("discarded", self.discarded());
        text + &row("at most", vec![self.usage()])
    }

    /// The same in a line, for `judge`.
    pub fn in_a_line(&self) -> String {
        let mut items = self.sources();
        if self.tally.inputs() > 0 {
            items.push(format!("up to {}", size_of(self.tally.generated.longest_bytes)));
            let mut reached = self.reached();
            if reached.iter().any(|reached| reached.name.is_size) {
                reached.retain(|reached| reached.name.is_size);
            }
            items.extend(reached.iter().take(3).map(Reached::beside_bounds));
            items.extend(self.answered());
        } else if !self.examiner.inputs.has_generators {
            let cure = how_to_get_inputs(self.examiner.problem);
            items.push(format!("only case files: to get more, {cure}"));
        }
        items.push(format!("at most {}", self.usage()));
        items.join("; ")
    }

    /// What was not checked, or passed only on an assumption. The last line starts with these.
    pub fn gaps(&self) -> Vec<String> {
        let tally = self.tally;
        let mut gaps = self.broken_limits();
        if tally.unjudged > 0 {
            gaps.push(format!(
                "{} of {} answers could not be judged, as many answers are right: put a `checker` \
                 or a `tolerance` in limits.toml (docs/judging.md)",
                tally.unjudged, tally.total
            ));
        }
        if tally.unchecked > 0 {
            let why = match self.examiner.panel.first() {
                Some(first) if first.standing.may_accuse() => {
                    format!("{} could not answer them", first.name)
                }
                Some(_) => "they were only compared with solutions that may be wrong too".into(),
                None => "give a reference with --ref FILE".into(),
            };
            gaps.push(format!(
                "{} of {} answers were not checked: {why}",
                tally.unchecked, tally.total
            ));
        }
        if let Some(why) = tally.failed_checking.filter(|_| tally.with_checks == 0) {
            gaps.push(format!("Undefined behaviour was not looked for: {why}"));
        }
        for (doubt, count) in &tally.doubts {
            gaps.push(format!("{count} of the inputs got no verdict: {doubt}"));
        }
        for rule in &self.examiner.problem.unobeyed {
            gaps.push(format!("The package's {rule} was not obeyed"));
        }
        let allowance = &self.examiner.attempt.allowance;
        gaps.extend(allowance.doubts_on_passing(tally.longest_time(), tally.most_memory_bytes));
        gaps
    }

    /// The reasons not to rely on a clean run, each with its cure.
    pub fn warnings(&self) -> Vec<String> {
        if !self.examiner.inputs.has_generators {
            return Vec::new();
        }
        warnings(self.tally, self.examiner)
    }

    /// A warning if a package's reference crashed. If the user's did, that is an error.
    pub fn reference_failure(&self) -> Result<Option<String>> {
        let Some(failure) = &self.tally.shortest_reference_failure else { return Ok(None) };
        let first = self.examiner.panel.first();
        ensure!(
            first.is_none_or(|first| first.standing != Standing::Named),
            "{failure}\nIf the statement does not allow that input, say so in {FORMAT_FILE} or \
             validator.*, or correct the generator."
        );
        let count = self.tally.reference_failures;
        Ok(Some(format!("warning: no reference could answer {count} of the inputs; {failure}")))
    }

    /// The check of a bundle lets a run go over a limit.
    fn broken_limits(&self) -> Vec<String> {
        let limits = self.examiner.attempt.limits();
        let mut lines = Vec::new();
        if let Some(slowest) = self.tally.slowest.as_ref().filter(|run| run.time > limits.time) {
            let (time, limit) = (seconds(slowest.time), seconds(limits.time));
            lines.push(format!(
                "{} takes {time}, over the time limit of {limit}",
                slowest.case.name
            ));
        }
        if self.tally.most_memory_bytes > limits.most_resident_bytes() {
            let (test, size) =
                (&self.tally.most_memory_test, megabytes(self.tally.most_memory_bytes));
            lines.push(format!(
                "{test} takes {size}, over the memory limit of {} MB",
                limits.memory_bytes / MB
            ));
        }
        lines
    }

    fn reached(&self) -> Vec<Reached<'_>> {
        reached(self.examiner.inputs.legality.format(), &self.tally.generated.reach)
    }

    fn usage(&self) -> String {
        let figures = figures(self.tally.longest_time(), self.tally.most_memory_bytes);
        format!("{figures}; limits {}", self.examiner.attempt.limits())
    }

    fn sources(&self) -> Vec<String> {
        let sources = self.tally.generated.by_source.iter().filter(|(_, source)| source.tried > 0);
        sources.map(|(name, source)| format!("{} from {name}", source.tried)).collect()
    }

    fn sizes(&self) -> Vec<String> {
        let generated = &self.tally.generated;
        let counts =
            generated.by_size.iter().map(|(size, count)| format!("{count} {size}")).join(", ");
        let mut sizes =
            vec![counts, format!("the largest has {}", size_of(generated.longest_bytes))];
        if generated.full_cases > 0 {
            sizes.push(format!("at most {} test cases of full size at once", generated.full_cases));
        }
        sizes
    }

    fn answered(&self) -> Vec<String> {
        let mut items = Vec::new();
        for (authority, count) in &self.tally.generated.answered {
            let how = match authority {
                Authority::Stored => "checked by stored answers".into(),
                Authority::Interactor => "checked by the interactor".into(),
                Authority::EachCaseAlone => {
                    "only compared with each of their test cases alone".into()
                }
                Authority::Witness { name, standing } => match standing {
                    Standing::Named | Standing::Package => format!("checked by {name}"),
                    Standing::OwnSolution => format!("only compared with your own {name}"),
                    Standing::Stranger => "only compared with the folder's solutions".into(),
                },
            };
            items.push(format!("{count} {how}"));
        }
        let unanswered: usize = self.tally.generated.unanswered.values().sum();
        if unanswered > 0 {
            items.push(format!("{unanswered} run only for crashes and limits"));
        }
        items
    }

    fn discarded(&self) -> Vec<String> {
        let mut items = Vec::new();
        for (discard, count) in self.tally.discards.iter().take(MOST_KINDS_OF_DISCARD) {
            items.push(match discard {
                Discard::DeadEnd(_) => format!("{count} begun again for {discard}"),
                Discard::Rule(_) | Discard::Refused(_) => format!("{count} by {discard}"),
            });
        }
        if self.tally.doubted() > 0 {
            items.push(format!("{} with no verdict", self.tally.doubted()));
        }
        if items.is_empty() {
            items.push("none".into());
        }
        items
    }
}

/// A heading, and its items wrapped beside it.
fn row(mut heading: &str, items: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < LINE_WIDTH => *line += &format!("; {item}"),
            _ => lines.push(format!("\n  {heading:10} {item}")),
        }
        heading = "";
    }
    lines.concat()
}
