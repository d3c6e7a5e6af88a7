//! An input and its answer, stored or generated.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::files::read_text;

#[derive(Clone)]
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
        ensure!(
            input.exists(),
            "{} has no input: put it in {name}.in, or remove the file",
            answer.display()
        );
        ensure!(
            answer.exists() || !self.needs_answer,
            "{} has no answer: put it in {name}.out, or remove the file",
            input.display()
        );
        let expected = answer.exists().then(|| read_text(answer)).transpose()?;
        let (text, expected) =
            (clean_input(&read_text(input)?), expected.as_deref().map(whole_lines));
        Ok(Case { name: name.clone(), input: text, expected, file: Some(input.clone()) })
    }
}

impl Case {
    pub fn generated(name: &str, input: String, expected: Option<String>) -> Self {
        Self { name: name.into(), input, expected, file: None }
    }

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
