//! The loops and the kinds of line that explain what a solution was seen to read.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{candidates, fit, score, Observation};
use super::traces::{Read, Site, Trace, MOST_KINDS};
use crate::format::{Expr, Interval, Value};

pub enum Node {
    /// All the reads of one site here.
    Value(Vec<Read>),
    /// The value of a site decides what follows.
    Kinds(Vec<Read>, Vec<(String, Vec<Node>)>),
    /// With the line breaks before its first round, and before the others.
    Loop { count: Count, body: Vec<Node>, breaks: [Option<usize>; 2] },
}

pub enum Count {
    Formula(Expr),
    /// So many lines of so many rounds. With no width, line i has i.
    Rows(Expr, Option<Expr>),
    UntilEnd,
    UntilLine(String),
}

/// What is left of one trace, or of one round in it.
#[derive(Clone)]
struct Stretch {
    reads: Vec<Read>,
    /// What is known before them.
    known: Vec<Interval>,
    is_sample: bool,
}

/// A loop in one stretch: what is known before it, its rounds, and whether that is in a sample.
type Instance = (Vec<Interval>, Vec<Vec<Read>>, bool);

pub fn of(sites: &[Site], traces: Vec<Trace>) -> Option<Vec<Node>> {
    let known = vec![Interval::ANY; sites.len()];
    sequence(
        sites,
        traces
            .into_iter()
            .map(|Trace { reads, is_sample }| Stretch { reads, known: known.clone(), is_sample })
            .collect(),
    )
}

impl Stretch {
    fn head(&self) -> Option<usize> {
        self.reads.first().map(|read| read.site)
    }

    fn take(&mut self, sites: &[Site], count: usize) -> Vec<Read> {
        let taken: Vec<_> = self.reads.drain(..count).collect();
        if let [read] = &taken[..] {
            self.known[read.site] = read.value(sites).map_or(Interval::ANY, Interval::point);
        }
        taken
    }
}

fn sequence(sites: &[Site], mut stretches: Vec<Stretch>) -> Option<Vec<Node>> {
    let mut nodes = Vec::new();
    loop {
        // Where a list is empty in one stretch, its head is what comes later in another.
        let comes_later = |site: usize| {
            stretches.iter().any(|each| {
                each.head() != Some(site) && each.reads.iter().any(|read| read.site == site)
            })
        };
        let Some(head) = stretches
            .iter()
            .filter_map(Stretch::head)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .min_by_key(|&site| comes_later(site))
        else {
            return Some(nodes);
        };
        let repeats = stretches
            .iter()
            .any(|each| each.reads.iter().filter(|read| read.site == head).count() > 1);
        if repeats {
            nodes.push(
                [false, true]
                    .into_iter()
                    .find_map(|is_nested| repetition(sites, &mut stretches, head, is_nested))?,
            );
            continue;
        } else if stretches.iter().any(|each| each.is_sample && each.head() != Some(head)) {
            return None;
        }
        // A variant that skips it has left early.
        stretches.retain(|each| each.head() == Some(head));
        let reads: Vec<_> = stretches.iter_mut().flat_map(|each| each.take(sites, 1)).collect();
        if let Some(kinds) = kinds(sites, &stretches, &reads) {
            nodes.push(Node::Kinds(reads, kinds));
            return Some(nodes);
        }
        nodes.push(Node::Value(reads));
    }
}

/// What follows each value of `reads`, if that is the rest of a line and differs by the value.
fn kinds(
    sites: &[Site],
    stretches: &[Stretch],
    reads: &[Read],
) -> Option<Vec<(String, Vec<Node>)>> {
    let [least, most] = reads[0].limits.each_ref().map(|limit| limit.parse::<Value>().unwrap_or(0));
    let is_word = !sites[reads[0].site].alphabet.is_empty();
    let is_in_loop = reads[0].known.len() > sites.len();
    let stays_on_line =
        stretches.iter().flat_map(|each| &each.reads).all(|read| read.breaks.unwrap_or(0) == 0);
    (is_in_loop
        && stays_on_line
        && reads[0].sides.is_none()
        && (is_word || Interval::new(least, most).width() <= MOST_KINDS))
        .then_some(())?;
    let mut groups: BTreeMap<&str, Vec<Stretch>> = BTreeMap::new();
    reads
        .iter()
        .zip(stretches)
        .for_each(|(read, each)| groups.entry(&read.text).or_default().push(each.clone()));
    let sites_of = |group: &[Stretch]| {
        group.iter().flat_map(|each| &each.reads).map(|read| read.site).collect::<BTreeSet<_>>()
    };
    let all: BTreeSet<_> = groups.values().map(|group| sites_of(group)).collect();
    // A count of 0 is followed by nothing too, but the other counts by ever more.
    let lengths: BTreeSet<_> =
        groups.values().map(|group| group.iter().map(|each| each.reads.len()).max()).collect();
    let is_a_count = !is_word
        && least == 0
        && all.iter().filter(|sites| !sites.is_empty()).count() == 1
        && lengths.len() > 2;
    (all.len() > 1 && !is_a_count).then_some(())?;
    groups.into_iter().map(|(text, group)| Some((text.into(), sequence(sites, group)?))).collect()
}

/// The loop that begins with `head`. A round begins at each read of it, unless it `is_nested` in
/// an inner loop that begins with the same.
fn repetition(
    sites: &[Site],
    stretches: &mut Vec<Stretch>,
    head: usize,
    is_nested: bool,
) -> Option<Node> {
    let mut body = BTreeSet::new();
    for each in stretches.iter().filter(|each| each.head() == Some(head)) {
        let last = each.reads.iter().rposition(|read| read.site == head)?;
        body.extend(each.reads[..=last].iter().map(|read| read.site));
    }
    let (mut rest, mut instances) = (stretches.clone(), Vec::new());
    for each in &mut rest {
        let (known, length) = (
            each.known.clone(),
            each.reads.iter().take_while(|read| body.contains(&read.site)).count(),
        );
        let reads: Vec<_> = each.reads.drain(..length).collect();
        let rounds =
            reads.chunk_by(|before, read| read.site != head || is_nested && before.site == head);
        instances.push((known, rounds.map(<[Read]>::to_vec).collect::<Vec<_>>(), each.is_sample));
        if let Some(next) = each.reads.first_mut().filter(|_| length == 0) {
            // It may stand below the empty line of an empty list.
            next.breaks = next.breaks.map(|breaks| breaks.min(1));
        }
    }
    // A loop of one round explains nothing, and its body would be the same riddle again.
    instances.iter().find(|(_, rounds, _)| rounds.len() > 1)?;
    let observations: Vec<_> = instances
        .iter()
        .map(|(known, rounds, is_sample)| Observation {
            known,
            value: rounds.len() as Value,
            may_be_short: !is_sample,
        })
        .collect();
    let samples =
        || instances.iter().filter(|(.., is_sample)| *is_sample).map(|(_, rounds, _)| rounds);
    let last_lines: BTreeSet<_> = samples()
        .filter_map(|rounds| rounds.last())
        .map(|round| {
            let is_one_line =
                round[0].breaks > Some(0) && round[1..].iter().all(|read| read.breaks == Some(0));
            is_one_line.then(|| round.iter().map(|read| &*read.text).collect::<Vec<_>>().join(" "))
        })
        .collect();
    let asks_for_more =
        samples().filter_map(|rounds| rounds.last()?.last()).any(|read| read.asks_for_more);
    let mut count = match fit(&observations) {
        Some(formula) if !(asks_for_more && formula.names().is_empty()) => Count::Formula(formula),
        _ if asks_for_more => Count::UntilEnd,
        _ => Count::UntilLine(
            last_lines.first().cloned().flatten().filter(|_| last_lines.len() == 1)?,
        ),
    };
    let breaks_before = |rounds: std::ops::Range<usize>| {
        Vec::from_iter(
            samples()
                .flat_map(|all| all.iter().take(rounds.end).skip(rounds.start))
                .filter_map(|round| round[0].breaks),
        )
    };
    let (first, later) = (breaks_before(0..1), breaks_before(1..usize::MAX));
    if matches!(count, Count::Formula(_))
        && later.contains(&0)
        && later.iter().any(|&breaks| breaks > 0)
    {
        count = rows(&instances, &observations).unwrap_or(count);
    }

    let mut rounds = Vec::new();
    for (known, mut all, is_sample) in instances {
        if let Count::UntilLine(line) = &count {
            all.pop_if(|round| {
                round.iter().map(|read| &*read.text).eq(line.split(' ')) || !is_sample
            });
        }
        for (index, mut reads) in
            (1..).map(Interval::point).zip(all).take(if is_sample { usize::MAX } else { 30 })
        {
            reads.iter_mut().for_each(|read| read.known.push(index));
            rounds.push(Stretch { reads, known: [&known[..], &[index]].concat(), is_sample });
        }
    }
    let node = Node::Loop {
        count,
        body: sequence(sites, rounds)?,
        breaks: [first, later].map(|breaks| breaks.into_iter().min()),
    };
    *stretches = rest;
    Some(node)
}

/// Two loops with nothing between them look like one, but the samples show the lines.
fn rows(instances: &[Instance], counts: &[Observation]) -> Option<Count> {
    let has_lists = instances.iter().any(|(_, rounds, _)| {
        rounds.iter().rev().skip(1).any(|round| round[round.len() - 1].ends_a_list)
    });
    let (mut widths, mut is_triangle) = (Vec::new(), true);
    for (known, rounds, is_sample) in
        instances.iter().filter(|(.., is_sample)| has_lists || *is_sample)
    {
        let goes_on = |before: &Vec<Read>, round: &Vec<Read>| {
            if *is_sample {
                round[0].breaks == Some(0)
            } else {
                !before[before.len() - 1].ends_a_list
            }
        };
        for (row, line) in (1..).zip(rounds.chunk_by(goes_on)) {
            is_triangle &= line.len() == row || !is_sample;
            widths.push(Observation {
                known,
                value: line.len() as Value,
                may_be_short: !is_sample,
            });
        }
    }
    let height = |height: &dyn Fn(&Observation) -> Option<Value>| {
        let heights =
            counts.iter().filter_map(|each| Some(Observation { value: height(each)?, ..*each }));
        fit(&heights.collect::<Vec<_>>())
    };
    if is_triangle {
        return Some(Count::Rows(height(&|each| Some((2 * each.value).isqrt()))?, None));
    }
    let mut formulas: Vec<_> = [widths.first()?.value.into()]
        .into_iter()
        .chain(candidates(&widths))
        .filter_map(|width| Some((score(&width, &widths)?, width)))
        .collect();
    formulas.sort_by_key(|(hits, _)| usize::MAX - hits);
    formulas.into_iter().take(20).find_map(|(_, width)| {
        let quotient = |each: &Observation| {
            width
                .over(each.known)
                .value()
                .filter(|&width| width > 0)
                .map(|width| (each.value + width - 1) / width)
        };
        let divides = counts
            .iter()
            .filter(|each| {
                quotient(each).is_some_and(|rows| width.over(each.known).least * rows == each.value)
            })
            .count()
            * 10
            >= counts.len() * 7;
        Some(Count::Rows(height(&quotient).filter(|_| divides)?, Some(width)))
    })
}
