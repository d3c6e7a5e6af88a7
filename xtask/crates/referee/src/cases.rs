//! An input and its answer, stored or generated.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::files::read_text;

#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    pub input: String,
    /// `None` if nobody knows the answer. Any output then passes.
    pub expected: Option<String>,
    /// Where the input is stored, if anywhere.
    pub file: Option<PathBuf>,
}

/// The files of a case. They are read when its turn comes, as a package's can be huge.
#[derive(Clone)]
pub struct StoredCase {
    pub name: String,
    pub input: PathBuf,
    /// It need not exist.
    pub answer: PathBuf,
    pub needs_answer: bool,
    pub is_from_package: bool,
}

impl StoredCase {
    pub fn bytes(&self) -> u64 {
        self.input.metadata().map_or(0, |about| about.len())
    }

    /// `None` if it is blank, or cannot be read.
    pub fn filled(&self) -> Option<Case> {
        self.load().ok().filter(|case| !case.is_blank())
    }

    pub fn load(&self) -> Result<Case> {
        let Self { name, input, answer, .. } = self;
        let (has_answer, cure) = (answer.exists(), "or remove the file");
        ensure!(input.exists(), "{} has no input: put it in {name}.in, {cure}", answer.display());
        let is_whole = has_answer || !self.needs_answer;
        ensure!(is_whole, "{} has no answer: put it in {name}.out, {cure}", input.display());
        let expected =
            has_answer.then(|| read_text(answer)).transpose()?.as_deref().map(whole_lines);
        let (input, file) = (clean_input(&read_text(input)?), Some(input.clone()));
        Ok(Case { name: name.clone(), input, expected, file })
    }
}

impl Case {
    /// Whether it is still as `cargo xtask new` left it. Such a case proves nothing.
    pub fn is_blank(&self) -> bool {
        self.input.trim().is_empty() && self.expected.iter().all(|text| text.trim().is_empty())
    }
}

pub fn is_sample(name: &str) -> bool {
    name.starts_with("sample")
}

/// An input as a judge would store it, whatever editor, page or generator it came from.
pub fn clean_input(text: &str) -> String {
    plain_spaces(&whole_lines(text))
}

pub fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

/// Web pages turn spaces into non-breaking ones.
pub fn plain_spaces(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}
