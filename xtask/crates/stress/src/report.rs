//! A tally and a failure in words: what was tried, where that was too little, and who is right.

use std::time::Duration;

use anyhow::Result;
use format::{Expr, Interval, Kind, Name, Size, Total};
use referee::excerpt::short;
use referee::{FORMAT_FILE, MB, Verdict};

use crate::examiner::Examiner;
use crate::legality::Discard;
use crate::tally::Tally;
use crate::trial::{Authority, Trial};

pub const HOW_TO_GET_INPUTS: &str =
    "write format.txt (docs/format.md), add a generator, or give --package DIR";
const LINE_WIDTH: usize = 100;
/// With fewer inputs than this, a clean run says little.
const ENOUGH_INPUTS: usize = 50;

pub struct Report<'a> {
    pub tally: &'a Tally,
    pub examiner: &'a Examiner<'a>,
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MB as f64)
}

pub fn size_of(bytes: usize) -> String {
    if bytes < 100_000 { format!("{bytes} bytes") } else { megabytes(bytes as u64) }
}

pub fn figures(time: Duration, memory_bytes: u64) -> String {
    format!("{} ms CPU, {}", time.as_millis(), megabytes(memory_bytes))
}

/// A heading, and its items wrapped beside it.
fn row(heading: &str, items: impl IntoIterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.len() + item.len() < LINE_WIDTH) {
            Some(line) => *line += &format!("; {item}"),
            None => {
                lines.push(format!("\n  {:10} {item}", if lines.is_empty() { heading } else { "" }))
            }
        }
    }
    lines.concat()
}

impl Examiner<'_> {
    /// The headings for the two outputs of a trial.
    pub fn headings(&self, trial: &Trial) -> [String; 2] {
        match &trial.authority {
            Some(Authority::OwnSolution(name)) => {
                [format!("{name} prints"), "the attempt prints".into()]
            }
            Some(Authority::EachCaseAlone) => {
                ["one test case at a time".into(), "all together".into()]
            }
            _ if trial.outcome.verdict == Verdict::Unjudged => {
                ["one right answer".into(), "actual".into()]
            }
            _ => ["expected".into(), "actual".into()],
        }
    }

    /// Where the input came from, what it was checked against, and who gave the answer.
    pub fn provenance(&self, trial: &Trial, how_shrunk: Option<String>) -> Result<String> {
        let legality = &self.inputs.legality;
        let complaint = trial
            .is_stored
            .then(|| legality.complaint(&trial.case.input, true))
            .transpose()?
            .flatten();
        let checked = match (complaint, &legality.names()[..]) {
            (Some(complaint), _) => format!("It is not legal: {complaint}"),
            (_, []) => {
                "It was checked against nothing, so see that the statement allows it.".into()
            }
            (_, [only]) if only == FORMAT_FILE => {
                format!("It was checked against {only} alone, so see that the statement allows it.")
            }
            (_, names) => format!("It was checked against {}.", names.join(" and ")),
        };
        let answer = match &trial.authority {
            Some(Authority::Stored) => "The expected answer is the stored one.".into(),
            Some(Authority::Interactor) => "The interactor judged it.".into(),
            Some(Authority::Reference(name)) => format!("The expected answer is from {name}{}.", trial.second_opinion.iter().map(|opinion| format!(", and {opinion}")).collect::<String>()),
            Some(Authority::OwnSolution(name)) => format!("The other answer is from your own {name}, which may be the wrong one. Give --ref FILE to learn which is right."),
            Some(Authority::EachCaseAlone) => "The other answer is the attempt's own: we took the rounds of the repeat for separate test cases, and ran each alone.\n\
                If they are separate, something is not reset between them. If they are not, give --ref FILE.".into(),
            None => "Nobody gave an expected answer.".into(),
        };
        let how_shrunk = how_shrunk.map_or(String::new(), |how| format!(", {how}"));
        Ok(format!(
            "The input is from {} ({}){how_shrunk}.\n{checked}\n{answer}\n",
            trial.source, trial.case.name
        ))
    }
}

impl Report<'_> {
    /// For `stress`.
    pub fn in_full(&self) -> String {
        let tally = self.tally;
        let by_size =
            Vec::from_iter(tally.by_size.iter().map(|(size, count)| format!("{count} {size}")))
                .join(", ");
        let largest = format!("the largest has {}", size_of(tally.longest_bytes));
        let crowded = (tally.full_cases > 0)
            .then(|| format!("at most {} test cases of full size at once", tally.full_cases));
        let discards = tally.discards.iter().map(|(discard, count)| match discard {
            Discard::DeadEnd(_) => format!("{count} begun again for {discard}"),
            Discard::Excused(_) => format!("{count} that prove nothing"),
            _ => format!("{count} by {discard}"),
        });
        format!("no failure in {} inputs and {} case files", tally.inputs(), tally.case_files)
            + &row("inputs", self.sources())
            + &row("sizes", [by_size, largest].into_iter().chain(crowded))
            + &row("reached", self.reach().iter().map(|reached| self.beside_bounds(reached)))
            + &row("answers", self.answered())
            + &row(
                "checks on",
                (tally.with_checks > 0).then(|| format!("{} inputs", tally.with_checks)),
            )
            + &row(
                "discarded",
                discards.take(6).chain(tally.discards.is_empty().then(|| "none".into())),
            )
            + &row("at most", [self.usage()])
    }

    /// What was not checked. The last line of a clean run starts with it.
    pub fn gaps(&self) -> Vec<String> {
        let Tally { unchecked, total, unjudged: (unjudged, _), .. } = *self.tally;
        let why = match &self.examiner.answers.authority {
            Some(Authority::Reference(name)) => format!("{name} could not answer them"),
            _ => "give a reference with --ref FILE".into(),
        };
        let mut gaps = Vec::new();
        if unjudged > 0 {
            gaps.push(format!("{unjudged} of {total} answers could not be judged, as many answers are right: put a `checker` or a `tolerance` in limits.toml (docs/judging.md)"));
        }
        if unchecked > 0 {
            gaps.push(format!("{unchecked} of {total} answers were not checked: {why}"));
        }
        let checks = self.examiner.checks.as_ref().filter(|_| self.examiner.checks_all);
        if checks.is_some_and(|checks| matches!(checks.program(0), Ok(None))) {
            gaps.push("Undefined behaviour was not looked for: the compiler cannot build this with -fsanitize".into());
        }
        for (discard, count) in &self.tally.discards {
            if let Discard::Excused(excuse) = discard {
                gaps.push(format!("{count} of the inputs got no verdict (warning: {excuse})"));
            }
        }
        gaps
    }

    /// An error if the user's reference crashed. For a package's, a warning.
    pub fn reference_failure(&self) -> Result<Option<String>> {
        let (count, Some(failure)) = &self.tally.reference_failures else { return Ok(None) };
        anyhow::ensure!(
            self.examiner
                .answers
                .usable(&self.examiner.referee)
                .next()
                .is_some_and(|first| first.build.helper.is_from_package()),
            "{failure}\nIf the statement does not allow that input, say so in {FORMAT_FILE} or validator.*, or correct the generator."
        );
        Ok(Some(format!("warning: no reference could answer {count} of the inputs; {failure}")))
    }

    /// For the rest of that line.
    pub fn in_a_line(&self) -> String {
        let mut items = self.sources();
        if self.tally.inputs() > 0 {
            let reach = self.reach();
            let has_sizes = reach.iter().any(|(name, _)| name.is_size);
            items.push(format!("up to {}", size_of(self.tally.longest_bytes)));
            let shown = reach.iter().filter(|(name, _)| name.is_size || !has_sizes).take(3);
            items.extend(shown.map(|reached| self.beside_bounds(reached)));
            items.extend(self.answered());
        } else if !self.examiner.inputs.has_generators() {
            items.push(format!("only case files: to get more, {HOW_TO_GET_INPUTS}"));
        }
        items.push(format!("at most {}", self.usage()));
        items.join("; ")
    }

    fn usage(&self) -> String {
        format!(
            "{}; limits {}",
            figures(self.tally.most_time.0, self.tally.most_memory.0),
            self.examiner.referee.limits
        )
    }

    fn sources(&self) -> Vec<String> {
        self.tally
            .by_source
            .iter()
            .map(|(source, (count, _))| format!("{count} from {source}"))
            .collect()
    }

    fn answered(&self) -> Vec<String> {
        let by = |(authority, count): (&Authority, &usize)| match authority {
            Authority::Stored => format!("{count} checked by stored answers"),
            Authority::Reference(name) => format!("{count} checked by {name}"),
            Authority::Interactor => format!("{count} checked by the interactor"),
            Authority::OwnSolution(name) => format!("{count} only compared with your own {name}"),
            Authority::EachCaseAlone => {
                format!("{count} only compared with each of their test cases alone")
            }
        };
        let unanswered: usize = self.tally.unanswered.values().sum();
        let rest =
            (unanswered > 0).then(|| format!("{unanswered} run only for crashes and limits"));
        self.tally.answered.iter().map(by).chain(rest).collect()
    }

    /// Each name that is worth showing, with what it reached.
    fn reach(&self) -> Vec<(&Name, Interval)> {
        let is_shown = |(name, _): &(&Name, Interval)| match name.kind {
            Kind::Number | Kind::Rounds => true,
            Kind::Word(_) => name.is_size,
            Kind::Total(Total::Sum(_) | Total::Count(..), _) => {
                name.bounds.value().is_none() && name.bounds.most < i128::MAX
            }
            Kind::Total(..) | Kind::Index => false,
        };
        let names =
            self.examiner.inputs.legality.format().into_iter().flat_map(|format| &format.names);
        names.zip(self.tally.reach.iter().copied()).filter(is_shown).collect()
    }

    fn beside_bounds(&self, (name, reached): &(&Name, Interval)) -> String {
        let range = |Interval { least, most }| match least {
            _ if least > most => "none".into(),
            i128::MIN => format!("..{}", name.show(most)),
            _ => format!("{}..{}", name.show(least), name.show(most)),
        };
        match self.examiner.inputs.legality.format().is_some_and(|format| format.has_our_cap(name))
        {
            true => format!(
                "{} {} ({} is our own cap: say `at most N` for more)",
                name.text,
                range(*reached),
                name.bounds.most
            ),
            false => format!("{} {} of {}", name.as_number(), range(*reached), range(name.bounds)),
        }
    }

    /// The reasons not to rely on a clean run, each with its cure.
    pub fn warnings(&self) -> Vec<String> {
        let (tally, mut warnings) = (self.tally, Vec::new());
        let (inputs, repeats) = (tally.inputs(), tally.repeats.values().sum::<usize>());
        let generators = &self.examiner.inputs.generators;
        let has_format =
            generators.iter().any(|generator| generator.has_sizes() && !generator.is_dropped());
        let missed = self.reach().into_iter().filter(is_missed).take(4);
        let missed = Vec::from_iter(missed.map(|reached| self.beside_bounds(&reached)));
        if inputs + repeats < ENOUGH_INPUTS {
            warnings.push(format!("only {inputs} inputs were tried; give `stress` more --seconds"));
        }
        if !missed.is_empty() {
            warnings.push(format!("a bound was never reached: {}; give `stress` more --seconds, or add a generator that reaches it. We make no input of over 64 MiB", missed.join(", ")));
        } else if has_format && !tally.by_size.contains_key(&Size::Largest) && repeats < inputs {
            warnings.push("no largest input was legal; add a generator that makes one".into());
        } else if self.examiner.inputs.legality.format().is_none() {
            warnings.push(format!("with no {FORMAT_FILE}, nobody knows whether the inputs reached the bounds; the largest has {}", size_of(tally.longest_bytes)));
        }
        for generator in generators
            .iter()
            .filter(|generator| !generator.has_sizes() && !generator.is_from_package())
        {
            let Some((count, different)) = tally.by_source.get(&generator.name) else { continue };
            let runs = count + tally.repeats.get(&generator.name).unwrap_or(&0);
            if runs >= 20 && different.len() * 5 < runs.min(250) {
                warnings.push(format!("{} made only {} different inputs in {runs} runs; seed it with its first argument", generator.name, different.len()));
            }
        }
        let different: usize = tally.outputs.values().map(|(count, _)| count).sum();
        let is_common = |(count, _): &&(usize, _)| different >= 20 && count * 10 >= different * 9;
        if let Some((count, answer)) = tally.outputs.values().max().filter(is_common) {
            warnings.push(format!("{}% of the inputs have the same answer, {}; add the statement's other rules to {FORMAT_FILE}, or add a generator", count * 100 / different, short(answer)));
        }
        let refusals = tally
            .discards
            .iter()
            .filter(|(discard, _)| matches!(discard, Discard::Rule(_) | Discard::Refused(_)));
        let refused: usize = refusals.clone().map(|(_, count)| count).sum();
        if let Some((commonest, _)) =
            refusals.max_by_key(|(_, count)| *count).filter(|_| refused > 2 * (inputs + repeats))
        {
            let share = refused * 100 / (refused + inputs + repeats);
            warnings.push(format!("{share}% of the inputs were discarded, mostly by {commonest}; say that rule in {FORMAT_FILE} if you can, or add a generator"));
        }
        let is_all_skipped =
            |(size, count): &(&Size, &usize)| tally.by_size.last_key_value() == Some((size, count));
        if let (Some(Authority::Reference(name)), Some((size, _))) =
            (&self.examiner.answers.authority, tally.unanswered.first_key_value())
        {
            if tally.answered.values().sum::<usize>() * 4 < inputs
                || tally.unanswered.iter().any(|pair| is_all_skipped(&pair))
            {
                warnings.push(format!("{name} could not answer the largest inputs, nor some {size} ones, so a wrong answer there would be missed; give a faster reference with --ref FILE"));
            }
        }
        warnings.into_iter().map(|warning| format!("warning: {warning}")).collect()
    }
}

/// A bound that depends on another name is that one's to reach.
fn is_missed((name, reached): &(&Name, Interval)) -> bool {
    if name.pattern().is_some_and(|pattern| !pattern.has_every_length()) {
        return reached.most < name.bounds.most / 2;
    }
    let is_own = |side: usize| {
        name.is_size
            || name.limits[side] == Expr::Constant([name.bounds.least, name.bounds.most][side])
    };
    is_own(0) && reached.least > name.bounds.least || is_own(1) && reached.most < name.bounds.most
}
