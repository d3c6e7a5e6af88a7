//! The input that code last failed on, kept for the next command and for a debugger.

use std::path::PathBuf;

use anyhow::Result;
use referee::{Verdict, draft, fingerprint};
use serde::{Deserialize, Serialize};
use stress::{Code, Trial, answer_heading};

use crate::attempt::Request;

/// A failure as it is kept.
#[derive(Serialize, Deserialize)]
pub struct LastFailure {
    /// The name of the test that it came from.
    pub test: String,
    pub input: String,
    pub answer: Option<KnownAnswer>,
    pub needs_checks: bool,
    pub was_over_a_limit: bool,
}

/// An answer to show beside a program's output.
#[derive(Serialize, Deserialize)]
pub struct KnownAnswer {
    pub heading: String,
    pub text: String,
    /// Whether an output that differs is wrong.
    pub is_trusted: bool,
}

impl LastFailure {
    /// That of this very code.
    pub fn of_code(request: &Request) -> Option<Self> {
        Self::read(own_record(request))
    }

    /// That of this code, or else of any on the same problem.
    pub fn of_problem(request: &Request) -> Option<Self> {
        Self::of_code(request).or_else(|| Self::read(cache_file(request, "last.json")))
    }

    fn read(file: PathBuf) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(file).ok()?).ok()
    }

    /// Keeps the input of a trial, and gives the file that has it as plain text.
    pub fn keep(request: &Request, trial: &Trial) -> Result<PathBuf> {
        let answer = trial.case().expected.clone().map(|text| KnownAnswer {
            heading: answer_heading(trial.authority.as_ref()),
            text,
            is_trusted: trial.has_trusted_answer(),
        });
        let record = serde_json::to_string(&Self {
            test: trial.case().name.clone(),
            input: trial.case().input.clone(),
            answer,
            needs_checks: trial.verdict() == Verdict::FailedCheck,
            was_over_a_limit: trial.verdict().is_over_a_limit(),
        })?;
        request.setup.places.cache.trim()?;
        for file in [own_record(request), cache_file(request, "last.json")] {
            draft(&file, &record)?.persist(file)?;
        }
        keep_input(request, "last.in", &trial.case().input)
    }
}

/// Writes an input to a file in the cache, which is named after the problem.
pub fn keep_input(request: &Request, ending: &str, input: &str) -> Result<PathBuf> {
    let file = cache_file(request, ending);
    draft(&file, input)?.persist(&file)?;
    Ok(file)
}

fn cache_file(request: &Request, ending: &str) -> PathBuf {
    request.setup.places.cache.file(&format!("{}-{ending}", request.setup.problem.name))
}

fn own_record(request: &Request) -> PathBuf {
    let name = match &request.code {
        Code::Command(words) => fingerprint((words, std::env::current_dir().ok())),
        code => fingerprint(code.file().and_then(|file| std::path::absolute(file).ok())),
    };
    cache_file(request, &format!("last.{name}.json"))
}
