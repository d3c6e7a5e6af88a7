//! Inputs for readers that no format fits. The solution is given random values within the bounds
//! that it asks for, and all that it read is the input.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fastrand::Rng;

use super::formula::{fit, Observation};
use super::traces::{script_of, Probe, Read, Script, Site, Trace, GLANCE};
use crate::format::{Expr, Interval, Value};
use crate::size::Round;
use crate::source::Discard;

/// By size: how far a count may lie from its lower bound, and how many values an input may have.
const SCALES: [(u64, usize); 5] =
    [(3, 20), (8, 120), (60, 3000), (2000, 30_000), (200_000, 200_000)];
/// Nothing tells a count from a value, so a script may ask for too much. Then another is drawn.
const MOST_SCRIPTS: u32 = 16;

/// The sites of two reads in a row, and whether a list ends between them.
type Gap = (usize, bool, usize);

pub struct Scripts {
    sites: Vec<Site>,
    samples: Vec<Vec<Read>>,
    /// The site at which each sample ends, and its text if no other would end it.
    endings: Vec<(usize, Option<String>)>,
    /// The sites whose number of reads follows from the values before them.
    read_counts: Vec<(usize, Expr)>,
    /// The line breaks that the samples have, by the text before them.
    breaks: BTreeMap<Gap, BTreeMap<String, BTreeSet<usize>>>,
}

fn gap(pair: &[Read]) -> Gap {
    (pair[0].site, pair[0].ends_a_list, pair[1].site)
}

/// What is known before the first read of a site, and how many reads it has.
fn read_count(sites: &[Site], reads: &[Read], site: usize) -> Option<(Vec<Interval>, Value)> {
    let mut known = vec![Interval::ANY; sites.len()];
    for read in &reads[..reads.iter().position(|read| read.site == site)?] {
        known[read.site] = read.value(sites).map_or(Interval::ANY, Interval::point);
    }
    Some((known, reads.iter().filter(|read| read.site == site).count() as Value))
}

fn ending(
    probe: &Probe,
    sites: &[Site],
    sample: &[Read],
) -> Result<Option<(usize, Option<String>)>> {
    let Some(last) = sample.last() else { return Ok(None) };
    let length =
        |script: &Script| anyhow::Ok(probe.trace("", script, GLANCE, &mut Vec::new())?.len());
    let mut script = script_of(sites, sample);
    // It may be a round longer than the sample, if the solution asks `at_end`.
    let unchanged = length(&script)?;
    script[sample.len() - 1].1 = last.limits[usize::from(last.text != last.limits[1])].clone();
    let goes_on = length(&script)? > unchanged;
    Ok(Some((last.site, goes_on.then(|| last.text.clone()))))
}

impl Scripts {
    pub fn new(probe: &Probe, sites: Vec<Site>, traces: Vec<Trace>) -> Result<Self> {
        let formula =
            |site| {
                let counts = Vec::from_iter(traces.iter().filter_map(|trace| {
                    Some((read_count(&sites, &trace.reads, site)?, !trace.is_sample))
                }));
                let observations = counts.iter().map(|((known, value), may_be_short)| {
                    Observation { known, value: *value, may_be_short: *may_be_short }
                });
                let formula = fit(&Vec::from_iter(observations))?;
                (!formula.names().is_empty()).then_some((site, formula))
            };
        let read_counts = (0..sites.len()).filter_map(formula).collect();
        let samples: Vec<_> =
            traces.into_iter().filter(|trace| trace.is_sample).map(|trace| trace.reads).collect();
        let mut breaks: BTreeMap<_, BTreeMap<_, BTreeSet<_>>> = BTreeMap::new();
        for pair in samples.iter().flat_map(|reads| reads.windows(2)) {
            let by_text = breaks.entry(gap(pair)).or_default();
            by_text.entry(pair[0].text.clone()).or_default().extend(pair[1].breaks);
        }
        let mut endings = Vec::new();
        for sample in &samples {
            endings.extend(ending(probe, &sites, sample)?);
        }
        Ok(Self { sites, samples, endings, read_counts, breaks })
    }

    pub fn input(
        &self,
        probe: &Probe,
        round: Round,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<String>> {
        let ((scale, most_values), mut rng) =
            (SCALES[round.size as usize], Rng::with_seed(round.seed));
        for setbacks in 0..MOST_SCRIPTS {
            let script = self.script(&mut rng, scale >> (setbacks / 2), most_values);
            let text = self.follow(probe, &script, discards)?;
            let Some(text) = text.filter(|text| text.len() <= 21 * most_values) else { continue };
            match probe.objection(&text, true)? {
                Some(discard) => discards.push(discard),
                None => return Ok(Some(text)),
            }
        }
        Ok(None)
    }

    /// What the solution reads of a script, unless that is too much or no whole input.
    pub(super) fn follow(
        &self,
        probe: &Probe,
        script: &Script,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<String>> {
        let mut sites = self.sites.clone();
        let reads = probe.trace("", script, probe.limits.time * 2, &mut sites)?;
        if reads.last().is_none_or(|last| last.text.is_empty()) {
            return Ok(None);
        }
        let is_whole = self.is_whole(&sites, &reads);
        discards.extend((!is_whole).then_some(Discard::CutShort));
        Ok(is_whole.then(|| self.text(&reads)))
    }

    fn script(&self, rng: &mut Rng, scale: u64, most_values: usize) -> Script {
        let mut script = vec![
            (probe::SEED.into(), rng.u64(..).to_string()),
            (probe::MOST_TOKENS.into(), most_values.to_string()),
        ];
        let rounds = 1 + rng.u64(..=scale.min(99));
        script
            .extend((0..=rounds).map(|turn| (probe::AT_END.into(), (turn == rounds).to_string())));
        for (id, site) in self.sites.iter().enumerate() {
            let seen = Vec::from_iter(self.samples.iter().flatten().filter(|read| read.site == id));
            let texts = match rng.u8(..10) {
                0 | 1 if !seen.is_empty() => {
                    let mut texts = Vec::from_iter(seen.iter().map(|read| read.text.clone()));
                    // The last one stays last, as it may end a loop.
                    rng.shuffle(&mut texts[..seen.len() - 1]);
                    texts
                }
                2 => vec![probe::near(Value::MAX, scale)],
                3 => vec![probe::near(0, u64::MAX)],
                4 => vec![probe::near(0, scale)],
                _ => vec![probe::near(Value::MIN, scale.max(1))],
            };
            script.extend(texts.into_iter().map(|text| (site.key.clone(), text)));
        }
        script
    }

    /// A crash or an early `return` may have kept the solution from reading the rest.
    fn is_whole(&self, sites: &[Site], reads: &[Read]) -> bool {
        let is_last = |(site, text): &(usize, Option<String>)| {
            reads.last().is_some_and(|last| {
                last.site == *site && text.iter().all(|text| *text == last.text)
            })
        };
        self.endings.iter().any(is_last)
            && self.read_counts.iter().all(|(site, formula)| {
                read_count(sites, reads, *site)
                    .is_none_or(|(known, count)| count >= formula.over(&known).least)
            })
    }

    fn text(&self, reads: &[Read]) -> String {
        let mut text = String::new();
        for (at, read) in reads.iter().enumerate() {
            let width = read.sides.map_or(1, |[_, width]| width.max(1) as usize);
            let cells = Vec::from_iter(read.text.split(' '));
            text += &Vec::from_iter(cells.chunks(width).map(|row| row.join(" "))).join("\n");
            match reads.get(at..at + 2).map_or(1, |pair| self.breaks_in(pair)) {
                0 => text.push(' '),
                breaks => text += &"\n".repeat(breaks),
            }
        }
        text
    }

    /// Where the samples differ, the text before it decides, as a 0 that ends a line does.
    fn breaks_in(&self, pair: &[Read]) -> usize {
        let by_text = self.breaks.get(&gap(pair));
        let after_text = by_text.and_then(|all| all.get(&pair[0].text)?.first());
        let in_gap = || by_text?.values().flatten().min();
        let before_site = || {
            let gaps = self.breaks.iter().filter(|((.., site), _)| *site == pair[1].site);
            gaps.flat_map(|(_, all)| all.values().flatten()).min()
        };
        after_text.or_else(in_gap).or_else(before_site).copied().unwrap_or(0)
    }
}
