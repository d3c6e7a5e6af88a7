//! Running a solution that was built for probing.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};
use referee::{in_order, own_line, Case, Limits, Program, Run, LOG_FILE};

use crate::format::{Interval, Value};
use crate::source::Discard;

/// The exit code of `io::refuse`.
const REFUSAL_CODE: i32 = 2;
/// For a run of which only the reads are of interest.
pub const GLANCE: Duration = Duration::from_millis(200);
const MOST_SAMPLES: usize = 8;
/// A number with no more values than this is tried with each, as it may be the kind of a query.
pub const MOST_KINDS: Value = 12;

pub struct Probe {
    pub program: Program,
    pub limits: Limits,
    /// The solution's file name and length. Any later line in a backtrace is the library's.
    pub file_name: String,
    pub line_count: usize,
}

/// A place in the solution's code that reads.
#[derive(Clone)]
pub struct Site {
    pub key: String,
    pub name: String,
    /// Empty for numbers.
    pub alphabet: String,
    pub is_fraction: bool,
}

#[derive(Clone)]
pub struct Read {
    pub site: usize,
    /// Of its value, or of a word's length.
    pub limits: [String; 2],
    pub sides: Option<[Value; 2]>,
    pub text: String,
    /// The latest value of each site before it, and then the rounds of the loops around it.
    pub known: Vec<Interval>,
    /// How many line breaks stood before it, if it comes from a sample.
    pub breaks: Option<usize>,
    pub ends_a_list: bool,
    /// Whether the solution then asked if the input is at its end.
    pub asks_for_more: bool,
}

#[derive(Clone)]
pub struct Trace {
    pub reads: Vec<Read>,
    pub is_sample: bool,
}

/// Each site, and the texts that it is to read.
pub type Script = Vec<(String, String)>;

impl Probe {
    /// Why the solution takes an input for illegal, if it does. A crash says nothing of that.
    pub fn objection(&self, input: &str, heeds_refusals: bool) -> Result<Option<Discard>> {
        let run = self.program.run(input, self.limits)?;
        let last = run
            .stderr
            .lines()
            .last()
            .filter(|_| run.usage.exit_code == Some(REFUSAL_CODE))
            .unwrap_or_default();
        // Messages that differ only in a number are one refusal.
        let refusal = last.strip_prefix("error: ").filter(|_| heeds_refusals).map(|why| {
            why.split(char::is_numeric)
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join("_")
        });
        Ok(last
            .strip_prefix("promise: ")
            .map(|what| Discard::Promise(what.into()))
            .or(refusal.map(Discard::Refusal)))
    }

    /// Whether the solution wants more values than `input` has.
    pub(super) fn reads_past(&self, input: &str) -> Result<bool> {
        let reads = self.trace(input, &Script::new(), GLANCE, &mut Vec::new())?;
        let wanted: Value = reads.iter().map(Read::token_count).sum();
        Ok(wanted > input.split_whitespace().count() as Value)
    }

    /// The sites, the traces of the samples and of their variants, and the samples that it takes.
    pub(super) fn explore<'a>(
        &self,
        cases: &'a [Case],
    ) -> Result<(Vec<Site>, Vec<Trace>, Vec<&'a str>)> {
        ensure!(
            !cases.is_empty(),
            "paste a sample first: the line breaks of an input are learned from it"
        );
        let (mut sites, mut traces, mut samples, mut misfit) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        let small =
            cases.iter().enumerate().filter(|(at, case)| *at == 0 || case.input.len() < 10_000);
        for (_, case) in small.take(MOST_SAMPLES) {
            let mut reads =
                self.trace(&case.input, &Script::new(), self.limits.time, &mut sites)?;
            match lay_out(&mut reads, &case.input) {
                Ok(()) => {
                    traces.push(Trace { reads, is_sample: true });
                    samples.push(&*case.input);
                }
                Err(why) => {
                    misfit = misfit.or(Some(format!("on {}, {} {why}", case.name, self.file_name)))
                }
            }
        }
        let Some(longest) = traces.iter().max_by_key(|trace| trace.reads.len().min(200)) else {
            bail!(misfit.unwrap_or_default())
        };
        let mut bases = vec![longest.reads.clone()];
        // Then from a larger input, in which every loop goes round and every site has its turn.
        for _ in 0..2 {
            let scripts: Vec<_> =
                bases.drain(..).flat_map(|base| variants(&sites, &base)).collect();
            let (known, first) = (sites.len(), traces.len());
            in_order(
                scripts.iter(),
                |script| self.run("", script, GLANCE),
                |_| false,
                |run| {
                    traces.push(Trace { reads: self.reads(&run, &mut sites)?, is_sample: false });
                    Ok(ControlFlow::<()>::Continue(()))
                },
            )?;
            let has_news = |trace: &&Trace| trace.reads.iter().any(|read| read.site >= known);
            bases.extend(
                [&traces[first]]
                    .into_iter()
                    .chain(traces[first..].iter().filter(has_news).take(3))
                    .map(|trace| trace.reads.clone()),
            );
        }
        for Trace { reads, .. } in &mut traces {
            let mut known = vec![Interval::ANY; sites.len()];
            for read in reads {
                read.known = known.clone();
                known[read.site] = read.value(&sites).map_or(Interval::ANY, Interval::point);
            }
        }
        Ok((sites, traces, samples))
    }

    /// What the solution reads in one run. Sites that are new are added to `sites`.
    pub(super) fn trace(
        &self,
        input: &str,
        script: &Script,
        time: Duration,
        sites: &mut Vec<Site>,
    ) -> Result<Vec<Read>> {
        self.reads(&self.run(input, script, time)?, sites)
    }

    fn run(&self, input: &str, script: &Script, time: Duration) -> Result<Run> {
        let script: String =
            script.iter().map(|(site, text)| format!("{site}\t{text}\n")).collect();
        self.program.run_with_files(
            input,
            &[("script", &script), (LOG_FILE, "")],
            Limits { time, ..self.limits },
        )
    }

    fn reads(&self, run: &Run, sites: &mut Vec<Site>) -> Result<Vec<Read>> {
        let mut reads: Vec<Read> = Vec::new();
        for line in run.log.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
            match (&line.split('\t').collect::<Vec<_>>()[..], reads.last_mut()) {
                ([probe::UNBOUNDED, what], _) => bail!("{} reads {what}, so no input can be made from its readers. Read all with `number`, `word`, `list` or a grid", self.place(&run.stderr)),
                ([probe::LIST_END], Some(last)) => last.ends_a_list = true,
                ([probe::AT_END], Some(last)) => last.asks_for_more = true,
                (&[kind, site, alphabet, least, most, height, width, text], _) => {
                    let key = site.trim_end_matches(char::is_numeric);
                    let site = sites.iter().position(|site| site.key == key).unwrap_or_else(|| {
                        let name = site.split_once(' ').unwrap_or_default().1.into();
                        sites.push(Site { key: key.into(), name, alphabet: alphabet.into(), is_fraction: kind == probe::FRACTION });
                        sites.len() - 1
                    });
                    let sides = height.parse().ok().zip(width.parse().ok()).map(Into::into);
                    let limits = [least.into(), most.into()];
                    reads.push(Read { site, limits, sides, text: text.into(), known: Vec::new(), breaks: None, ends_a_list: false, asks_for_more: false });
                }
                _ => {}
            }
        }
        Ok(reads)
    }

    fn place(&self, backtrace: &str) -> String {
        let line = own_line(backtrace, &self.file_name, self.line_count);
        self.file_name.clone() + &line.map_or(String::new(), |line| format!(":{line}"))
    }
}

impl Read {
    pub fn token_count(&self) -> Value {
        self.sides.map_or(1, |[height, width]| height * width)
    }

    pub fn value(&self, sites: &[Site]) -> Option<Value> {
        let site = &sites[self.site];
        self.text
            .parse()
            .ok()
            .filter(|_| site.alphabet.is_empty() && !site.is_fraction && self.sides.is_none())
    }
}

/// Gives each read its tokens of a text, and the line breaks before them.
pub fn lay_out(reads: &mut [Read], mut text: &str) -> Result<()> {
    for (at, read) in reads.iter_mut().enumerate() {
        read.breaks = Some(
            text[..text.len() - text.trim_start().len()].matches('\n').count()
                + usize::from(at == 0),
        );
        let mut tokens = Vec::new();
        for _ in 0..read.token_count() {
            let (token, _) =
                text.trim_start().split_once(char::is_whitespace).context("reads past the end")?;
            text = &text.trim_start()[token.len()..];
            tokens.push(token);
        }
        read.text = tokens.join(" ");
    }
    match text.split_whitespace().next() {
        Some(token) => bail!("never gets to {token:?} with its readers. Read all of the input inside `io::run`, with `from &mut *input`"),
        None => Ok(()),
    }
}

/// The script that repeats `base`. It begins with a line for each read.
pub fn script_of(sites: &[Site], base: &[Read]) -> Script {
    let mut script: Script =
        base.iter().map(|read| (sites[read.site].key.clone(), read.text.clone())).collect();
    let asked = base.iter().filter(|read| read.asks_for_more).count();
    script.extend((0..=asked + 1).map(|turn| (probe::AT_END.into(), (turn > asked).to_string())));
    script
}

/// The first is the base with every site's first value raised. The others change one each.
fn variants(sites: &[Site], base: &[Read]) -> Vec<Script> {
    let script = script_of(sites, base);
    let is_first = |at: &usize| base[..*at].iter().all(|read| read.site != base[*at].site);
    let firsts: Vec<_> = (0..base.len())
        .filter(is_first)
        .filter_map(|at| Some((at, base[at].value(sites)?)))
        .collect();
    let with = |changes: &[(usize, Value)]| {
        let mut script = script.clone();
        changes.iter().for_each(|&(at, value)| script[at].1 = value.to_string());
        script
    };
    let raised: Vec<_> = firsts
        .iter()
        .zip((1..4).cycle())
        .map(|(&(at, value), more)| (at, value.saturating_add(more)))
        .collect();
    let mut variants = vec![with(&raised)];
    // Without its last line, an input that runs until a 0 never ends.
    let last_line = base.iter().rposition(|read| read.breaks > Some(0)).filter(|&at| at > 0);
    variants.extend(last_line.map(|at| [&script[..at], &script[base.len()..]].concat()));
    for &(at, value) in &firsts {
        let [least, most] =
            base[at].limits.each_ref().map(|limit| limit.parse::<Value>().unwrap_or(value));
        let range = Interval::new(least, most);
        let mut others = vec![
            value.saturating_add(1),
            value.saturating_add(3),
            value.saturating_sub(1),
            least,
            most,
        ];
        others.extend((least..=most).take_while(|_| range.width() <= MOST_KINDS));
        others.sort_unstable();
        others.dedup();
        variants.extend(
            others
                .into_iter()
                .filter(|&other| other != value && range.contains(other))
                .map(|other| with(&[(at, other)])),
        );
    }
    variants
}
