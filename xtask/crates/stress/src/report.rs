//! A tally and a failure in words: what was tried, where that was too little, and who is right.

use std::time::Duration;

use anyhow::{Result, ensure};
use format::{Expr, Format, Interval, Kind, Name, Size, Total};
use itertools::Itertools;
use referee::excerpt::short;
use referee::{FORMAT_FILE, MB, Verdict};

use crate::examiner::Examiner;
use crate::generator::Generator;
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
        let heading = if lines.is_empty() { heading } else { "" };
        match lines.last_mut().filter(|line| line.len() + item.len() < LINE_WIDTH) {
            Some(line) => *line += &format!("; {item}"),
            None => lines.push(format!("\n  {heading:10} {item}")),
        }
    }
    lines.concat()
}

impl Trial {
    /// Those of its two outputs.
    pub fn headings(&self) -> [String; 2] {
        let headings = match &self.authority {
            Some(Authority::OwnSolution(name)) => [&format!("{name} prints"), "the attempt prints"],
            Some(Authority::EachCaseAlone) => ["one test case at a time", "all together"],
            _ if self.outcome.verdict == Verdict::Unjudged => ["one right answer", "actual"],
            _ => ["expected", "actual"],
        };
        headings.map(Into::into)
    }
}

impl Examiner<'_> {
    /// Where the input came from, what it was checked against, and who gave the answer.
    pub fn provenance(&self, trial: &Trial, how_shrunk: Option<&str>) -> Result<String> {
        let legality = &self.inputs.legality;
        let complaint = trial.is_stored.then(|| legality.complaint(&trial.case.input, true));
        let doubt = "so see that the statement allows it";
        let checked = match (complaint.transpose()?.flatten(), &*legality.names().join(" and ")) {
            (Some(complaint), _) => format!("It is not legal: {complaint}"),
            (_, "") => format!("It was checked against nothing, {doubt}."),
            (_, FORMAT_FILE) => format!("It was checked against {FORMAT_FILE} alone, {doubt}."),
            (_, names) => format!("It was checked against {names}."),
        };
        let second = trial.second_opinion.iter().map(|it| format!(", and {it}")).join("");
        let answer = match &trial.authority {
            Some(Authority::Stored) => "The expected answer is the stored one.".into(),
            Some(Authority::Interactor) => "The interactor judged it.".into(),
            Some(Authority::Reference(name)) => format!("The expected answer is from {name}{second}."),
            Some(Authority::OwnSolution(name)) => format!("The other answer is from your own {name}, which may be the wrong one. Give --ref FILE to learn which is right."),
            Some(Authority::EachCaseAlone) => "The other answer is the attempt's own: we took the rounds of the repeat for separate test cases, and ran each alone.\n\
                If they are separate, something is not reset between them. If they are not, give --ref FILE.".into(),
            None => "Nobody gave an expected answer.".into(),
        };
        let how_shrunk = how_shrunk.map_or(String::new(), |how| format!(", {how}"));
        let (source, name) = (&trial.source, &trial.case.name);
        Ok(format!("The input is from {source} ({name}){how_shrunk}.\n{checked}\n{answer}\n"))
    }
}

impl Report<'_> {
    /// For `stress`.
    pub fn in_full(&self) -> String {
        let tally = self.tally;
        let by_size =
            tally.by_size.iter().map(|(size, count)| format!("{count} {size}")).join(", ");
        let mut sizes = vec![by_size, format!("the largest has {}", size_of(tally.longest_bytes))];
        if tally.full_cases > 0 {
            sizes.push(format!("at most {} test cases of full size at once", tally.full_cases));
        }
        let with_checks = (tally.with_checks > 0).then(|| format!("{} inputs", tally.with_checks));
        let discards = tally.discards.iter().map(|(discard, count)| match discard {
            Discard::DeadEnd(_) => format!("{count} begun again for {discard}"),
            Discard::Excused(_) => format!("{count} that prove nothing"),
            _ => format!("{count} by {discard}"),
        });
        format!("no failure in {} inputs and {} case files", tally.inputs(), tally.case_files)
            + &row("inputs", self.sources())
            + &row("sizes", sizes)
            + &row("reached", self.reach().iter().map(|reached| self.beside_bounds(reached)))
            + &row("answers", self.answered())
            + &row("checks on", with_checks)
            + &row("discarded", discards.take(6).pad_using(1, |_| "none".into()))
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
        if let Some(Ok(None)) = self.examiner.routine_checks().map(|checks| checks.program(0)) {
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
        let first = self.examiner.answers.usable(&self.examiner.referee).next();
        let cure = format!(
            "If the statement does not allow that input, say so in {FORMAT_FILE} or validator.*, or correct the generator."
        );
        ensure!(first.is_some_and(|first| first.build.is_from_package()), "{failure}\n{cure}");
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
        let figures = figures(self.tally.most_time.0, self.tally.most_memory.0);
        format!("{figures}; limits {}", self.examiner.referee.limits)
    }

    fn format(&self) -> Option<&Format> {
        self.examiner.inputs.legality.format()
    }

    fn sources(&self) -> Vec<String> {
        let sources = self.tally.by_source.iter();
        sources.map(|(name, (count, _))| format!("{count} from {name}")).collect()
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
        let names = self.format().into_iter().flat_map(|format| &format.names);
        names.zip(self.tally.reach.iter().copied()).filter(is_shown).collect()
    }

    fn beside_bounds(&self, (name, reached): &(&Name, Interval)) -> String {
        let range = |Interval { least, most }| match least {
            _ if least > most => "none".into(),
            i128::MIN => format!("..{}", name.show(most)),
            _ => format!("{}..{}", name.show(least), name.show(most)),
        };
        let (reached, Name { text, bounds, .. }) = (range(*reached), name);
        if self.format().is_some_and(|format| format.has_our_cap(name)) {
            let cap = format!("{} is our own cap", bounds.most);
            return format!("{text} {reached} ({cap}: say `at most N` for more)");
        }
        format!("{} {reached} of {}", name.as_number(), range(*bounds))
    }

    /// The reasons not to rely on a clean run, each with its cure.
    pub fn warnings(&self) -> Vec<String> {
        let (tally, mut warnings) = (self.tally, Vec::new());
        let mut warn = |why: String, cure: &str| warnings.push(format!("warning: {why}; {cure}"));
        let (inputs, repeats) = (tally.inputs(), tally.repeats.values().sum::<usize>());
        let generators = &self.examiner.inputs.generators;
        let has_format = generators.iter().any(|it| it.has_sizes() && !it.is_dropped());
        let missed = self.reach().into_iter().filter(is_missed).take(4);
        let missed = missed.map(|reached| self.beside_bounds(&reached)).join(", ");
        if inputs + repeats < ENOUGH_INPUTS {
            warn(format!("only {inputs} inputs were tried"), "give `stress` more --seconds");
        }
        if !missed.is_empty() {
            let cure = "give `stress` more --seconds, or add a generator that reaches it. We make no input of over 64 MiB";
            warn(format!("a bound was never reached: {missed}"), cure);
        } else if has_format && !tally.by_size.contains_key(&Size::Largest) && repeats < inputs {
            warn("no largest input was legal".into(), "add a generator that makes one");
        } else if self.format().is_none() {
            let why = format!(
                "with no {FORMAT_FILE}, nobody knows whether the inputs reached the bounds"
            );
            warn(why, &format!("the largest has {}", size_of(tally.longest_bytes)));
        }
        let own = generators.iter().filter(|it| !it.has_sizes() && !it.is_from_package());
        for Generator { name, .. } in own {
            let Some((count, different)) = tally.by_source.get(name) else { continue };
            let (runs, count) = (count + tally.repeats.get(name).unwrap_or(&0), different.len());
            if runs >= 20 && count * 5 < runs.min(250) {
                let why = format!("{name} made only {count} different inputs in {runs} runs");
                warn(why, "seed it with its first argument");
            }
        }
        let all: usize = tally.outputs.values().map(|(count, _)| count).sum();
        let is_common = |(count, _): &&(usize, _)| all >= 20 && count * 10 >= all * 9;
        if let Some((count, answer)) = tally.outputs.values().max().filter(is_common) {
            let (share, answer) = (count * 100 / all, short(answer));
            let cure =
                format!("add the statement's other rules to {FORMAT_FILE}, or add a generator");
            warn(format!("{share}% of the inputs have the same answer, {answer}"), &cure);
        }
        let is_refusal =
            |discard: &Discard| matches!(discard, Discard::Rule(_) | Discard::Refused(_));
        let refusals = tally.discards.iter().filter(|(discard, _)| is_refusal(discard));
        let refused: usize = refusals.clone().map(|(_, count)| count).sum();
        let commonest = refusals.max_by_key(|(_, count)| *count);
        if let Some((commonest, _)) = commonest.filter(|_| refused > 2 * (inputs + repeats)) {
            let share = refused * 100 / (refused + inputs + repeats);
            let cure = format!("say that rule in {FORMAT_FILE} if you can, or add a generator");
            warn(format!("{share}% of the inputs were discarded, mostly by {commonest}"), &cure);
        }
        let skips_largest =
            tally.unanswered.iter().any(|it| tally.by_size.last_key_value() == Some(it));
        let is_weak = skips_largest || tally.answered.values().sum::<usize>() * 4 < inputs;
        let least = tally.unanswered.keys().next().filter(|_| is_weak);
        let authority = &self.examiner.answers.authority;
        if let (Some(Authority::Reference(name)), Some(size)) = (authority, least) {
            let why = format!("{name} could not answer the largest inputs, nor some {size} ones");
            let cure = "give a faster reference with --ref FILE";
            warn(why + ", so a wrong answer there would be missed", cure);
        }
        warnings
    }
}

/// A bound that depends on another name is that one's to reach.
fn is_missed((name, reached): &(&Name, Interval)) -> bool {
    if name.pattern().is_some_and(|pattern| !pattern.has_every_length()) {
        return reached.most < name.bounds.most / 2;
    }
    let Interval { least, most } = name.bounds;
    let is_own = |side: usize, bound| name.is_size || name.limits[side] == Expr::Constant(bound);
    is_own(0, least) && reached.least > least || is_own(1, most) && reached.most < most
}
