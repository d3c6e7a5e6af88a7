//! Where an input's line breaks go, as learned from the samples. Python and Java read by lines.

use std::collections::HashMap;

use probe::{Read, Shape, Value};

/// The names on either side of a gap, and how many lists end in it.
type Gap<'a> = (&'a str, &'a str, usize);

#[derive(Clone)]
enum Rule {
    /// This many line breaks, or a space for none.
    Always(usize),
    // The rest are for a loop that reads one name: a break comes once the line has so many tokens.
    AfterTokens(Value),
    AfterValueOf(String),
    AfterOneMoreThanBefore,
}

#[derive(Default)]
pub struct Layout(HashMap<(String, String, usize), Rule>);

/// What is known while the reads are laid out.
#[derive(Default)]
struct Line<'a> {
    tokens: Value,
    /// Of the line above, if the same loop filled it.
    tokens_before: Value,
    latest: HashMap<&'a str, Value>,
}

impl Rule {
    fn breaks(&self, line: &Line) -> usize {
        let full = match self {
            Self::Always(breaks) => return *breaks,
            Self::AfterTokens(count) => *count,
            Self::AfterValueOf(name) => line.latest.get(name.as_str()).copied().unwrap_or(1),
            Self::AfterOneMoreThanBefore => line.tokens_before + 1,
        };
        usize::from(line.tokens >= full)
    }
}

/// Shows `gap` each read but the first, with the gap before it. That returns the breaks there.
fn walk<'a>(
    reads: &'a [Read],
    mut gap: impl FnMut(Gap<'a>, &'a Read, &Line<'a>) -> usize,
) -> Line<'a> {
    let (mut line, mut before) = (Line::default(), None::<&Read>);
    for read in reads.iter().filter(|read| has_text(read)) {
        if let Some(before) = before {
            if gap((&before.spec.name, &read.spec.name, read.lists_ended), read, &line) > 0 {
                line.tokens_before =
                    if before.spec.name == read.spec.name { line.tokens } else { 0 };
                line.tokens = 0;
            }
        }
        line.tokens += 1;
        line.latest.insert(&read.spec.name, read.values[0]);
        before = Some(read);
    }
    line
}

fn has_text(read: &Read) -> bool {
    read.spec.shape != Shape::More && !read.values.is_empty()
}

impl Layout {
    /// `variants` are inputs of other sizes with no known layout. They settle which of two rules
    /// that fit the samples is the right one.
    pub fn learn(samples: &[Vec<Read>], variants: &[Vec<Read>]) -> Self {
        let mut seen: HashMap<Gap, Vec<usize>> = HashMap::new();
        for reads in samples {
            walk(reads, |gap, read, _| {
                seen.entry(gap).or_default().push(read.breaks);
                read.breaks
            });
        }
        let rule = |gap: Gap, mut breaks: Vec<usize>| {
            breaks.sort_unstable();
            let is_mixed = breaks[0] == 0 && breaks[breaks.len() - 1] > 0;
            let fitting = if is_mixed { fitting_rules(gap, samples) } else { Vec::new() };
            let best = fitting
                .iter()
                .find(|rule| variants.iter().all(|reads| fills_lines(rule, gap.0, reads)));
            best.or(fitting.first())
                .cloned()
                .unwrap_or(Rule::Always(breaks[(breaks.len() - 1) / 2]))
        };
        Self(
            seen.into_iter()
                .map(|(gap, breaks)| ((gap.0.into(), gap.1.into(), gap.2), rule(gap, breaks)))
                .collect(),
        )
    }

    pub fn write(&self, reads: &[Read]) -> String {
        let rules: HashMap<Gap, _> =
            self.0.iter().map(|((a, b, ended), rule)| ((&**a, &**b, *ended), rule)).collect();
        let mut text = reads.iter().find(|read| has_text(read)).map_or(String::new(), Read::text);
        walk(reads, |gap @ (before, after, lists_ended), read, line| {
            let goes_on = before == after && lists_ended == 0 && read.spec.shape == Shape::Number;
            let breaks = rules.get(&gap).map_or(usize::from(!goes_on), |rule| rule.breaks(line));
            text += &if breaks == 0 { " ".into() } else { "\n".repeat(breaks) };
            text += &read.text();
            breaks
        });
        text + "\n"
    }
}

/// The rules that give every break of the samples at `gap`, likeliest first.
fn fitting_rules(gap: Gap, samples: &[Vec<Read>]) -> Vec<Rule> {
    let mut rules: Vec<_> = (2..=20).map(Rule::AfterTokens).collect();
    let earlier = samples[0].iter().take_while(|read| read.spec.name != gap.0).collect::<Vec<_>>();
    rules.extend(
        earlier.iter().rev().take(8).map(|read| Rule::AfterValueOf(read.spec.name.clone())),
    );
    rules.push(Rule::AfterOneMoreThanBefore);
    for reads in samples {
        walk(reads, |here, read, line| {
            rules.retain(|rule| here != gap || rule.breaks(line) == read.breaks.min(1));
            read.breaks
        });
    }
    rules
}

/// Whether each loop over `name` ends on a full line under `rule`.
fn fills_lines(rule: &Rule, name: &str, reads: &[Read]) -> bool {
    let mut is_full = true;
    let last_line = walk(reads, |(before, after, _), _, line| {
        is_full &= before != name || after == name || rule.breaks(line) == 1;
        if before == name && after == name {
            rule.breaks(line)
        } else {
            1
        }
    });
    is_full
        && (reads.last().is_none_or(|read| read.spec.name != name) || rule.breaks(&last_line) == 1)
}
