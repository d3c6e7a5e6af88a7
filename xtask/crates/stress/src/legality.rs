//! Which inputs are legal: the format, the validators, and the promises of a Rust solution.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use format::{Format, Input};
use referee::excerpt::section;
use referee::{
    Builder, Built, FORMAT_FILE, Helper, HelperProgram, Limits, Owner, Problem, Verdict, extension,
    read_text, run_failure,
};

use crate::discard::Discard;
use crate::format_file::{FormatFile, legal_inputs};

/// A solution that `io::promise` stops exits with this.
const BROKEN_PROMISE_CODE: i32 = 3;
const PROMISE_LIMITS: Limits = Limits { time: Duration::from_secs(2), ..Limits::GENEROUS };

/// All that an input must pass.
pub struct Legality {
    pub file: Option<FormatFile>,
    validators: Vec<HelperProgram>,
    /// The Rust solution, if it calls `io::promise`.
    promises: Option<HelperProgram>,
    /// The words that a package's validator allows to be empty, and none of its inputs has empty.
    never_empty: Vec<usize>,
}

/// Which validators are asked.
#[derive(Clone, Copy, PartialEq)]
pub enum Validators {
    All,
    /// A package's take long to build.
    TheUsers,
}

/// A validator's "no".
struct Refusal {
    validator: String,
    complaint: String,
}

impl Legality {
    /// Starts to build the validators. `solution` is the problem's file in `src/bin`.
    pub fn new(problem: &Problem, solution: Option<&Path>, builder: &Builder) -> Result<Self> {
        let mut validators = Vec::new();
        for helper in &problem.validators {
            let validator = helper.prepare(builder);
            validator.start();
            validators.push(validator);
        }
        let promises = solution.filter(|file| makes_promises(file));
        let file = FormatFile::of(problem, builder)?;
        let mut never_empty = Vec::new();
        if let Some(file) = &file
            && file.is_translated
            && problem.validators.iter().all(Helper::is_from_package)
        {
            never_empty = words_never_empty(&file.format, &legal_inputs(problem));
        }
        let promises = promises.map(|file| Helper::own(file).prepare(builder));
        Ok(Self { file, validators, promises, never_empty })
    }

    pub fn format(&self) -> Option<&Format> {
        self.file.as_ref().map(|file| &file.format)
    }

    /// The format that somebody wrote.
    pub fn own_format(&self) -> Option<&Format> {
        self.file.as_ref().filter(|file| !file.is_translated).map(|file| &file.format)
    }

    /// Waits for the validators, and tells whether all of them could be built.
    pub(crate) fn has_all_validators(&self) -> Result<bool> {
        for validator in &self.validators {
            if validator.program(0)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What an input is checked against.
    pub fn names(&self) -> Vec<String> {
        let works = |program: &&HelperProgram| matches!(program.built(0), Ok(Built::Ready(_)));
        let mut names = Vec::new();
        if self.own_format().is_some() {
            names.push(FORMAT_FILE.into());
        }
        for validator in self.validators.iter().filter(works) {
            names.push(validator.helper.name.clone());
        }
        if let Some(solution) = self.promises.as_ref().filter(works) {
            names.push(format!("the promises in {}", solution.helper.name));
        }
        names
    }

    /// Why a stored text is no legal input, in full.
    pub fn complaint(&self, text: &str) -> Result<Option<String>> {
        self.complaint_of(Validators::All, text)
    }

    pub(crate) fn complaint_of(&self, asked: Validators, text: &str) -> Result<Option<String>> {
        if let Some(format) = self.own_format()
            && let Err(refusal) = format.check(text)
        {
            return Ok(Some(refusal.to_string()));
        }
        let mut refusal = self.validate(asked, text)?;
        // testlib takes no space at the end of a line, which stored inputs often have.
        let tidy: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        if refusal.is_some() && tidy != text {
            refusal = self.validate(asked, &tidy)?;
        }
        Ok(refusal.map(|refusal| refusal.complaint))
    }

    /// What speaks against a text that fits the format.
    pub(crate) fn objection(&self, text: &str) -> Result<Option<Discard>> {
        if let Some(refusal) = self.validate(Validators::All, text)? {
            return Ok(Some(Discard::Refused(refusal.validator)));
        }
        Ok(self.broken_promise(text)?.map(Discard::Refused))
    }

    /// Checks and measures a text that we did not draw. `discards` is told why it is not legal.
    pub(crate) fn vet(&self, text: String, discards: &mut Vec<Discard>) -> Result<Option<Input>> {
        let mut reach = Vec::new();
        if let Some(file) = &self.file {
            match file.format.check(&text) {
                Ok(reading) => reach = reading.reach,
                Err(_) if file.is_translated => {}
                Err(refusal) => {
                    discards.push(Discard::Rule(file.format.quote(refusal.rule).into()));
                    return Ok(None);
                }
            }
        }
        if let Some(discard) = self.objection(&text)? {
            discards.push(discard);
            return Ok(None);
        }
        Ok(Some(Input { reach, ..Input::plain(text) }))
    }

    /// The name of a word that is empty in `text`, and in none of the package's inputs.
    pub fn unseen_empty_word(&self, text: &str) -> Option<String> {
        if self.never_empty.is_empty() {
            return None;
        }
        let format = self.format()?;
        let reach = format.check(text).ok()?.reach;
        let word = self.never_empty.iter().find(|&&word| reach[word].least == 0)?;
        Some(format.names[*word].text.clone())
    }

    fn validate(&self, asked: Validators, text: &str) -> Result<Option<Refusal>> {
        for validator in &self.validators {
            let helper = &validator.helper;
            if asked == Validators::TheUsers && !helper.is_users() {
                continue;
            }
            let Some(program) = validator.program(text.len())? else { continue };
            let run = program.run(text, Limits::GENEROUS)?;
            let accepts = if helper.owner == Owner::IcpcPackage { 42 } else { 0 };
            if run.usage.exit_code == Some(accepts) {
                continue;
            }
            // A failed assertion is as good a refusal as any.
            if let Some(failure) = run_failure(&run.usage, Limits::GENEROUS)
                && failure.verdict != Verdict::RuntimeError
                && helper.is_users()
            {
                bail!("the validator, {}, failed: {}", helper.name, failure.reason);
            }
            let said = run.stdout + &run.stderr;
            let complaint = section(&format!("{} refuses it", helper.name), said.trim());
            let complaint = complaint.trim_end().into();
            return Ok(Some(Refusal { validator: helper.name.clone(), complaint }));
        }
        Ok(None)
    }

    /// The promise of the Rust solution that a text breaks.
    pub fn broken_promise(&self, text: &str) -> Result<Option<String>> {
        let Some(solution) = &self.promises else { return Ok(None) };
        let Built::Ready(program) = solution.built(0)? else { return Ok(None) };
        let run =
            program.clone().with_variable("BOJ_CHECK_PROMISES", "1").run(text, PROMISE_LIMITS)?;
        if run.usage.exit_code != Some(BROKEN_PROMISE_CODE) {
            return Ok(None);
        }
        let promise = run.stderr.lines().find_map(|line| line.split_once("broken promise: "));
        Ok(promise.map(|(_, what)| format!("the promise \"{what}\"")))
    }
}

/// Promises are a feature of the Rust library.
fn makes_promises(solution: &Path) -> bool {
    extension(solution) == "rs" && read_text(solution).is_ok_and(|code| code.contains("promise("))
}

/// The words that a format allows to be empty, and that none of `inputs` has empty.
fn words_never_empty(format: &Format, inputs: &[String]) -> Vec<usize> {
    let mut words = Vec::new();
    for (id, name) in format.names.iter().enumerate() {
        if name.pattern().is_some() && name.bounds.least == 0 {
            words.push(id);
        }
    }
    for input in inputs {
        if !words.is_empty()
            && let Ok(reading) = format.check(input)
        {
            words.retain(|&word| reading.reach[word].least > 0);
        }
    }
    words
}
