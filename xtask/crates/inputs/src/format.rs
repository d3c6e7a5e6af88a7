//! A problem's input as a sequence of reads: what lets one shrinker serve every source.

use std::time::Duration;

use anyhow::{Context, Result};
use probe::{decode_reads, Order, Read, Stop, ORDER_FILE, READS_FILE};
use referee::{misconduct, Limits, Outcome, Program, Verdict};

/// The exit code of `io::refuse`.
const REFUSAL_CODE: i32 = 2;

pub struct Reading {
    pub reads: Vec<Read>,
    pub end: End,
}

#[derive(PartialEq)]
pub enum End {
    Whole,
    /// The solution crashed or was stopped, so it may have had more to read.
    CutShort,
    Stopped(Stop),
}

pub trait Format: Sync {
    fn follow(&self, order: Order) -> Result<Reading>;

    /// Whether the text of some reads keeps the promises that reading does not check.
    fn is_valid(&self, _input: &str) -> bool {
        true
    }
}

/// A solution built for probing.
pub struct Probe {
    pub program: Program,
    pub limits: Limits,
    /// The solution's file name and length. Any later line in a backtrace is the library's.
    pub file_name: String,
    pub line_count: usize,
}

impl Format for Probe {
    fn follow(&self, order: Order) -> Result<Reading> {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join(ORDER_FILE), order.encode())
            .context("cannot write in the temporary folder")?;
        // Making up the input takes time and memory too.
        let is_large = matches!(&order, Order::Draw(plan, _) if plan.room > 10_000);
        let time = self.limits.time + Duration::from_secs(if is_large { 4 } else { 0 });
        let limits = Limits { time, memory_bytes: self.limits.memory_bytes + 128 * referee::MB };
        let run = self.program.clone().args([folder.path()]).run("", limits)?;
        // A solution that never reads leaves no file.
        let log = std::fs::read_to_string(folder.path().join(READS_FILE)).unwrap_or_default();
        let (reads, stop) = decode_reads(&log).context("the probed solution left a broken log")?;
        let refusal = run.stderr.lines().rev().find_map(|line| line.strip_prefix("error: "));
        let end = match (stop, refusal) {
            (Some(Stop::Unbounded(what)), _) => {
                End::Stopped(Stop::Unbounded(self.place(&run.stderr) + " reads " + &what))
            }
            (Some(stop), _) => End::Stopped(stop),
            // What was served never runs out, so the reader must have looked elsewhere.
            (_, Some(why))
                if why.contains("found the end of the input") || why.contains("without `from`") =>
            {
                End::Stopped(Stop::Unbounded(format!(
                    "{} reads without `from &mut *input`",
                    self.file_name
                )))
            }
            (_, Some(why)) if run.usage.exit_code == Some(REFUSAL_CODE) => {
                End::Stopped(Stop::Refused(format!("the refusal \"{why}\"")))
            }
            _ if misconduct(&run.usage, limits).is_some() => End::CutShort,
            _ => End::Whole,
        };
        Ok(Reading { reads, end })
    }
}

impl Probe {
    fn place(&self, backtrace: &str) -> String {
        let prefix = format!("{}:", self.file_name);
        let lines = backtrace.split(&prefix).skip(1);
        let mut lines =
            lines.filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
        let line = lines.find(|line: &usize| (1..=self.line_count).contains(line));
        self.file_name.clone() + &line.map_or(String::new(), |line| format!(":{line}"))
    }
}

/// Of an input that may lack its end, all that is sure is that the probed solution breaks down on it.
pub fn is_breakdown(outcome: &Outcome) -> bool {
    outcome.run.usage.exit_code != Some(REFUSAL_CODE)
        && !matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
}

pub fn value_count(reads: &[Read]) -> usize {
    reads
        .iter()
        .filter(|read| read.spec.shape != probe::Shape::More)
        .map(|read| read.values.len())
        .sum()
}
