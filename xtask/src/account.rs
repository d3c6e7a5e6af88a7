//! A tally in words: what was tried, and where that was too little.

use std::time::Duration;

use inputs::{Answers, Authority, Discard, Gap, Interval, Maker, Name, Source, Tally};
use referee::excerpt::short;
use referee::{Limits, FORMAT_FILE, MB};

const LINE_WIDTH: usize = 100;

pub struct Account<'a> {
    pub tally: &'a Tally,
    pub source: &'a Source<'a>,
    pub answers: &'a Answers,
    pub limits: Limits,
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MB as f64)
}

pub fn size_of(bytes: usize) -> String {
    if bytes < 100_000 {
        format!("{bytes} bytes")
    } else {
        megabytes(bytes as u64)
    }
}

pub fn figures(time: Duration, memory_bytes: u64) -> String {
    format!("{} ms CPU, {}", time.as_millis(), megabytes(memory_bytes))
}

fn range(name: &Name, Interval { least, most }: Interval) -> String {
    match (least, most) {
        _ if least > most => "none".into(),
        (i128::MIN, _) => format!("..{}", name.show(most)),
        _ => format!("{}..{}", name.show(least), name.show(most)),
    }
}

fn beside_bounds((name, reached): &(&Name, Interval)) -> String {
    format!("{} {} of {}", name.as_number(), range(name, *reached), range(name, name.bounds))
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

impl Account<'_> {
    /// For `stress`.
    pub fn in_full(&self) -> String {
        let Self { tally, source, limits, .. } = self;
        let by_size = tally
            .by_size
            .iter()
            .map(|(size, count)| format!("{count} {size}"))
            .collect::<Vec<_>>()
            .join(", ");
        let from = format!("from {}", source.maker_name());
        let reach = tally.reach(source);
        let discards = tally.discards.iter().map(|(discard, count)| match discard {
            Discard::DeadEnd(_) => format!("{count} begun again for {discard}"),
            _ => format!("{count} by {discard}"),
        });
        format!("no failure in {} inputs and {} case files", tally.inputs(), tally.case_files)
            + &row(
                "inputs",
                [from]
                    .into_iter()
                    .chain((source.maker() != Maker::Generator).then_some(by_size))
                    .chain([format!("the largest has {}", size_of(tally.longest_bytes))]),
            )
            + &row("reached", reach.iter().map(beside_bounds))
            + &row("answers", self.answered())
            + &row(
                "checks on",
                (tally.with_checks > 0).then(|| format!("{} inputs", tally.with_checks)),
            )
            + &row(
                "discarded",
                discards.take(6).chain(tally.discards.is_empty().then(|| "none".into())),
            )
            + &row(
                "at most",
                [figures(tally.most_time.0, tally.most_memory.0), format!("limits {limits}")],
            )
    }

    /// For the last line of `judge`.
    pub fn in_a_line(&self) -> String {
        let (tally, mut items) = (self.tally, Vec::new());
        if tally.inputs() > 0 {
            items.push(format!(
                "{} from {}, of up to {}",
                tally.inputs(),
                self.source.maker_name(),
                size_of(tally.longest_bytes)
            ));
            let reach = tally.reach(self.source);
            let has_sizes = reach.iter().any(|(name, _)| name.is_size);
            items.extend(
                reach
                    .iter()
                    .filter(|(name, _)| name.is_size || !has_sizes)
                    .take(3)
                    .map(beside_bounds),
            );
            items.extend(self.answered());
        }
        let discarded = tally.discarded();
        items.extend((discarded > 0).then(|| format!("{discarded} discarded")));
        items.push(format!(
            "at most {}; limits {}",
            figures(tally.most_time.0, tally.most_memory.0),
            self.limits
        ));
        items.join("; ")
    }

    fn answered(&self) -> Vec<String> {
        let reference = self.answers.reference.as_ref().map_or("", |reference| &reference.name);
        let by = |(authority, count): (&Authority, &usize)| match authority {
            Authority::Reference => format!("{count} checked by {reference}"),
            Authority::Textbook => format!("{count} checked by the built-in solution"),
            Authority::Interactor => format!("{count} checked by the interactor"),
            Authority::EachCaseAlone | Authority::CaseFile => {
                format!("{count} compared with each of their test cases alone")
            }
        };
        let (unanswered, smallest) =
            (self.tally.unanswered.values().sum::<usize>(), self.tally.unanswered.keys().next());
        let rest = match (self.answers.authority, smallest) {
            (None, _) => Some("answers were not checked, only crashes and limits: give a reference for that".into()),
            (Some(Authority::Reference), Some(size)) if self.tally.reference_failures.0 == 0 => Some(format!("{unanswered} only for crashes and limits, as {reference} is too slow for some {size} inputs")),
            (_, size) => size.map(|_| format!("{unanswered} only for crashes and limits")),
        };
        self.tally.answered.iter().map(by).chain(rest).collect()
    }

    /// What is odd, and no reason to distrust the result.
    pub fn notes(&self) -> Vec<String> {
        let remark =
            self.tally.remark.iter().map(|(test, remark)| format!("note on {test}: {remark}"));
        let unanswered = self.tally.cases_with_no_answer.iter().map(|name| {
            format!("note: {name}.in has no answer, so it checks only crashes and limits")
        });
        remark.chain(unanswered).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        let (maker, from) = (self.source.maker(), self.source.maker_name());
        let stated = |cure: &str| match maker {
            Maker::Generator => {
                format!("mend {from}, or leave it out and let {FORMAT_FILE} make the inputs")
            }
            Maker::Readers => format!(
                "{from} can only guess, so say what an input is in {FORMAT_FILE} (docs/format.md)"
            ),
            Maker::Format | Maker::Crafted => cure.into(),
        };
        let words = |gap| {
            match gap {
            Gap::Bounds(missed) => {
                let missed = missed.iter().take(4).map(beside_bounds).collect::<Vec<_>>().join(", ");
                format!("a bound was never reached: {missed}; {}", stated("give `stress` more --seconds, or a generator with --gen FILE. No input is made of over 64 MiB"))
            }
            Gap::NoLargest => format!("no largest input was legal; {}", stated("give a generator with --gen FILE")),
            Gap::NoFormat => format!("no format fits {from}, so the inputs were plain random ones that may miss the bounds; say what an input is in {FORMAT_FILE} if you can (docs/format.md), or give a generator with --gen FILE"),
            Gap::SameAnswers(answer, share) => {
                format!("{share}% of the inputs have the same answer, {}; {}", short(&answer), stated(&format!("add the statement's other rules to {FORMAT_FILE}, or give a generator with --gen FILE")))
            }
            Gap::LittleVariety(different, all) => format!("{from} made only {different} different inputs in {all} runs; seed it with its first argument"),
            Gap::Discards(commonest, share) => {
                format!("{share}% of the inputs were discarded, mostly by {commonest}; {}", stated(&format!("say that rule in {FORMAT_FILE} if you can, or give a generator with --gen FILE")))
            }
            Gap::SlowReference(size) => format!("the reference is too slow for most inputs, even {size} ones; give a faster one with --ref FILE"),
        }
        };
        self.tally
            .gaps(self.source, self.answers)
            .into_iter()
            .map(|gap| format!("warning: {}", words(gap)))
            .collect()
    }
}
