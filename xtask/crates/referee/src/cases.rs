//! An input and its answer, stored or generated.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::compare::Comparison;
use crate::files::read_text;

/// An input, and its answer if that is known.
#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub input: String,
    /// `None` if nobody knows the answer. Any output then passes.
    pub expected: Option<String>,
    /// Where the input is stored, if anywhere.
    pub file: Option<PathBuf>,
    /// The rules of its group in a package, which replace the package's usual ones.
    pub judging: Option<Arc<Judging>>,
}

/// How a package wants outputs to be judged.
pub struct Judging {
    /// For a package with no checker.
    pub comparison: Comparison,
    /// For a package with a checker. They follow the paths of its files.
    pub checker_arguments: Vec<String>,
    pub most_output_bytes: Option<u64>,
}

/// The files of a case. They are read when its turn comes, as a package's can be huge.
#[derive(Clone)]
pub struct StoredCase {
    pub name: String,
    pub input: PathBuf,
    /// The file of the answer, which need not exist.
    pub answer: PathBuf,
    pub needs_answer: bool,
    /// Whether the statement shows it, so that it is surely legal and its answer is right.
    pub is_sample: bool,
    pub is_from_package: bool,
    pub judging: Option<Arc<Judging>>,
}

impl StoredCase {
    /// The length of the input.
    pub fn bytes(&self) -> u64 {
        self.input.metadata().map_or(0, |about| about.len())
    }

    /// The case, unless it is blank or cannot be read.
    pub fn filled(&self) -> Option<Case> {
        self.load().ok().filter(|case| !case.is_blank())
    }

    /// Reads the files.
    pub fn load(&self) -> Result<Case> {
        let Self { name, input, answer, .. } = self;
        let cure = "or remove the file";
        ensure!(input.exists(), "{} has no input: put it in {name}.in, {cure}", answer.display());
        let mut expected = None;
        if answer.exists() {
            expected = Some(whole_lines(&read_text(answer)?));
        } else {
            let file = input.display();
            ensure!(!self.needs_answer, "{file} has no answer: put it in {name}.out, {cure}");
        }
        Ok(Case {
            name: name.clone(),
            input: clean_input(&read_text(input)?),
            expected,
            file: Some(input.clone()),
            judging: self.judging.clone(),
        })
    }
}

impl Case {
    /// The same input with another answer.
    pub fn with_answer(&self, answer: &str) -> Self {
        Self { expected: Some(answer.into()), ..self.clone() }
    }

    /// Whether it is still as `new` left it. Such a case proves nothing.
    pub fn is_blank(&self) -> bool {
        self.input.trim().is_empty() && self.expected.iter().all(|text| text.trim().is_empty())
    }
}

/// Whether a case of the user's is a sample, by its name.
pub fn is_sample(name: &str) -> bool {
    name.starts_with("sample")
}

/// An input as a judge would store it, whatever editor, page or generator it came from.
pub fn clean_input(text: &str) -> String {
    plain_spaces(&whole_lines(text))
}

/// The text with LF after every line, the last one too.
pub fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// The text without the non-breaking spaces that web pages put in.
pub fn plain_spaces(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}
