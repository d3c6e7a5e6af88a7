//! Which inputs are legal: the format, the validators, and the promises of a Rust solution.

use std::fmt;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use format::{Format, Input, translate};
use referee::excerpt::section;
use referee::{Builder, Built, Convention, FORMAT_FILE, Helper, HelperProgram, Language, Limits};
use referee::{Problem, Verdict, clean_input, is_sample, read_text, run_failure, say};

/// A package's longer inputs are not read just to test a format.
pub const QUICK_TO_READ: u64 = 100_000;

pub struct FormatFile {
    pub format: Format,
    pub text: String,
    pub name: String,
    /// It was made from a validator, which then has the last word.
    pub is_translated: bool,
}

pub struct Legality {
    pub file: Option<FormatFile>,
    validators: Vec<HelperProgram>,
    /// The Rust solution, if it calls `io::promise`.
    promises: Option<HelperProgram>,
}

/// `None` if no legal input came of it.
pub type Made = Result<Option<Input>>;
pub type Discards = Vec<Discard>;

/// Why an input was not used.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Discard {
    /// It broke this line of the format.
    Rule(String),
    /// It was begun again, as this line could no longer be kept.
    DeadEnd(String),
    /// By the name of a validator, or by a promise.
    Refused(String),
    /// The attempt failed on it, but that proves nothing, for this reason.
    Excused(String),
}

impl fmt::Display for Discard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rule(rule) | Self::DeadEnd(rule) => write!(f, "`{rule}`"),
            Self::Refused(text) | Self::Excused(text) => f.write_str(text),
        }
    }
}

impl FormatFile {
    /// `format.txt`, or else the translation of a testlib validator. It compiles nothing.
    pub fn of(problem: &Problem) -> Result<Option<Self>> {
        let mut found = problem.format.as_deref().map(Self::read).transpose()?.flatten();
        for validator in &problem.validators {
            let Some(code) = validator.testlib_source().filter(|_| found.is_none()) else {
                continue;
            };
            let name = validator.name();
            let cure = format!("Write {FORMAT_FILE} to get large inputs and shrinking");
            let note = |why| format!("note: no format could be made from {name}: {why}. {cure}");
            found = Self::translate(&code, &name, problem).map_err(note).map_err(say).ok();
        }
        for case in problem.samples() {
            found.iter_mut().for_each(|file| file.format.learn_from(&case.input));
        }
        Ok(found)
    }

    fn read(file: &Path) -> Result<Option<Self>> {
        let text = clean_input(&read_text(file)?);
        let format = Format::parse(&text).map_err(|error| {
            let line = text.lines().nth(error.at.line.saturating_sub(1));
            let line = line.unwrap_or_default().replace('\t', " ");
            anyhow!("{}: {error}\n  {line:.500}\n  {:>2$}", file.display(), "^", error.at.column)
        })?;
        let name = FORMAT_FILE.into();
        Ok(format.map(|format| Self { format, text, name, is_translated: false }))
    }

    fn translate(code: &str, validator: &str, problem: &Problem) -> Result<Self, String> {
        // The user may have stored an illegal input on purpose.
        let trusted = problem.cases.iter().filter(|it| it.is_from_package || is_sample(&it.name));
        let short = trusted.filter(|case| case.bytes() < QUICK_TO_READ);
        let examples = short.filter_map(|case| case.filled()).map(|case| case.input);
        let text = translate(code, &Vec::from_iter(examples))?;
        let format = Format::parse(&text).ok().flatten().expect("the translation has parsed it");
        let name = format!("the format made from {validator}");
        Ok(Self { format, text, name, is_translated: true })
    }
}

impl Legality {
    /// `solution` is the problem's file in `src/bin`.
    pub fn new(problem: &Problem, solution: Option<&Path>, builder: &Builder) -> Result<Self> {
        let validators = Vec::from_iter(problem.validators.iter().map(|it| it.prepare(builder)));
        validators.iter().for_each(|validator| _ = validator.poll());
        let has_promises = |file: &&Path| read_text(file).is_ok_and(|it| it.contains("promise("));
        let solution = solution.filter(|file| Language::is_rust(file)).filter(has_promises);
        let promises = solution.map(|file| Helper::own(file).prepare(builder));
        Ok(Self { file: FormatFile::of(problem)?, validators, promises })
    }

    pub fn format(&self) -> Option<&Format> {
        self.file.as_ref().map(|file| &file.format)
    }

    /// The format that somebody wrote.
    pub fn own_format(&self) -> Option<&Format> {
        self.file.as_ref().filter(|file| !file.is_translated).map(|file| &file.format)
    }

    /// A translation may have lost checks, so it is of no use without its validator.
    pub(crate) fn drop_unchecked_format(&mut self) -> Result<bool> {
        let Some(file) = self.file.as_ref().filter(|it| it.is_translated) else { return Ok(false) };
        for validator in &self.validators {
            if validator.program(0)?.is_none() {
                say(format!("note: {} is left out too, as nothing would check it", file.name));
                self.file = None;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What an input is checked against.
    pub fn names(&self) -> Vec<String> {
        let works = |program: &&HelperProgram| matches!(program.built(0), Ok(Built::Ready(_)));
        let validators = self.validators.iter().filter(works).map(|validator| validator.name());
        let promises =
            self.promises.iter().filter(works).map(|it| format!("the promises in {}", it.name()));
        let format = self.own_format().map(|_| FORMAT_FILE.into());
        format.into_iter().chain(validators).chain(promises).collect()
    }

    /// Why a text is no legal input, in full. testlib takes no space at the end of a line, which
    /// stored inputs often have.
    pub fn complaint(&self, text: &str, asks_package: bool) -> Result<Option<String>> {
        if let Some(refusal) = self.own_format().and_then(|format| format.check(text).err()) {
            return Ok(Some(refusal.to_string()));
        }
        let tidy: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        let refusal = match self.validate(text, asks_package)? {
            Some(_) if tidy != text => self.validate(&tidy, asks_package)?,
            refusal => refusal,
        };
        Ok(refusal.map(|(_, complaint)| complaint))
    }

    /// What speaks against a text that fits the format.
    pub fn objection(&self, text: &str) -> Result<Option<Discard>> {
        Ok(match self.validate(text, true)? {
            Some((name, _)) => Some(Discard::Refused(name)),
            None => self.broken_promise(text)?.map(Discard::Refused),
        })
    }

    /// Checks and measures an input that we did not draw.
    pub(crate) fn vet(&self, text: Option<String>, discards: &mut Discards) -> Made {
        let Some(text) = text else { return Ok(None) };
        let reading = self.format().map(|format| format.check(&text));
        let discard = match (&reading, self.own_format()) {
            (Some(Err(refusal)), Some(own)) => Some(Discard::Rule(own.quote(refusal.rule).into())),
            _ => self.objection(&text)?,
        };
        let reach = reading.and_then(Result::ok).map(|reading| reading.reach).unwrap_or_default();
        discards.extend(discard.clone());
        Ok(discard.is_none().then(|| Input { reach, ..Input::plain(text) }))
    }

    /// The validator that refuses a text, and what it says.
    fn validate(&self, text: &str, asks_package: bool) -> Result<Option<(String, String)>> {
        for validator in self.validators.iter().filter(|it| asks_package || !it.is_from_package()) {
            let Some(program) = validator.program(text.len())? else { continue };
            let (run, name) = (program.run(text, Limits::GENEROUS)?, validator.name());
            let accepts = if validator.convention == Convention::Icpc { 42 } else { 0 };
            match run_failure(&run.usage, Limits::GENEROUS) {
                _ if run.usage.exit_code == Some(accepts) => continue,
                // A failed assertion is as good a refusal as any.
                None | Some((Verdict::RuntimeError, _)) => {}
                Some(_) if validator.is_from_package() => {}
                Some((_, reason)) => bail!("the validator, {name}, failed: {reason}"),
            }
            let complaint =
                section(&format!("{name} refuses it"), (run.stdout + &run.stderr).trim());
            return Ok(Some((name, complaint.trim_end().into())));
        }
        Ok(None)
    }

    pub fn broken_promise(&self, text: &str) -> Result<Option<String>> {
        let built = self.promises.as_ref().map(|solution| solution.built(0)).transpose()?;
        let Some(Built::Ready(solution)) = built else { return Ok(None) };
        let solution = solution.clone().with_variable("BOJ_CHECK_PROMISES", "1");
        let run = solution.run(text, Limits::new(2.0, 2048)?)?;
        let promise = run.stderr.lines().find_map(|line| line.split_once("broken promise: "));
        let promise = promise.filter(|_| run.usage.exit_code == Some(3));
        Ok(promise.map(|(_, what)| format!("the promise \"{what}\"")))
    }
}
