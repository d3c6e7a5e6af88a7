//! What is known of a new problem.

use referee::{Limits, Site};

use super::address::Address;
use super::tolerance::Tolerance;

pub const INTERACTIVE_NOTE: &str = "the problem is interactive. Write a program that plays the judge, add \
    `interactor = [\"interactor.cpp\"]` to limits.toml, and put what it is to read in place of the samples (docs/judging.md)";

/// The facts that go into the files of a new problem.
#[derive(Default)]
pub struct Import {
    pub address: Address,
    pub title: String,
    pub time_seconds: Option<f64>,
    pub memory_mb: Option<u32>,
    pub extra_time: bool,
    pub extra_memory: bool,
    pub tolerance: Option<Tolerance>,
    pub many_answers: bool,
    /// The tables in `limits.toml` for the languages that have limits of their own.
    pub own_limits: String,
    /// Those of the input, for `format.txt`.
    pub inequalities: Vec<String>,
    pub samples: Vec<Sample>,
    /// Where a sample may be wrong.
    pub warnings: Vec<String>,
    /// What the user still has to see to.
    pub notes: Vec<String>,
}

/// An input of the statement, with its answer.
#[derive(Debug, Default, PartialEq, serde::Deserialize)]
pub struct Sample {
    #[serde(skip)]
    pub number: usize,
    pub input: String,
    pub output: String,
}

impl Import {
    /// A problem of which only the address is known.
    pub fn new(address: Address) -> Self {
        // The extras for Java and Python are BOJ's.
        let extra = address.url.is_none() || address.site() == Some(Site::Boj);
        Self { address, extra_time: extra, extra_memory: extra, ..Self::default() }
    }

    /// Adds a note for each thing that the user must still fill in. It drops a limit that no judge would set.
    pub fn with_notes_on_gaps(mut self) -> Self {
        self.time_seconds = self.time_seconds.filter(|&seconds| Limits::new(seconds, 1).is_ok());
        self.memory_mb = self.memory_mb.filter(|&megabytes| megabytes > 0);
        if self.samples.is_empty() {
            self.notes.push("paste a sample into sample-1.in and sample-1.out".into());
        }
        if self.time_seconds.is_none() || self.memory_mb.is_none() {
            self.notes.push("copy the limits from the statement into limits.toml".into());
        }
        self
    }
}
