//! A problem's format: the user's `format.txt`, or else the translation of a validator.

use std::path::Path;

use anyhow::{Result, anyhow};
use format::{Format, Translation, Untranslated, translate};
use referee::{Builder, FORMAT_FILE, Helper, Limits, Problem, clean_input, read_text, shown};

/// A package's longer inputs are not read just to test a format.
pub const QUICK_TO_READ: u64 = 100_000;
/// How many inputs a generator is asked for, to learn the kinds of line.
const EXAMPLES: usize = 12;

/// A format, with its text and its name in a report.
pub struct FormatFile {
    pub format: Format,
    pub text: String,
    pub name: String,
    /// It was made from a validator, which then has the last word.
    pub is_translated: bool,
}

impl FormatFile {
    /// The format of a problem, if it has one.
    pub fn of(problem: &Problem, builder: &Builder) -> Result<Option<Self>> {
        let mut found = match &problem.format {
            Some(file) => Self::read(file)?,
            None => None,
        };
        if found.is_none() {
            found = Self::translated(problem, builder);
        }
        if let Some(file) = &mut found {
            for case in problem.samples() {
                file.format.learn_from(&case.input);
            }
        }
        Ok(found)
    }

    /// How far a validator was understood, if the whole was not.
    pub fn untranslated(problem: &Problem, builder: &Builder) -> Option<Untranslated> {
        let validators = problem.validators.iter();
        validators
            .filter_map(|validator| translation(validator, problem, builder))
            .find_map(Result::err)
    }

    /// `None` if the file has nothing but comments.
    fn read(file: &Path) -> Result<Option<Self>> {
        let text = clean_input(&read_text(file)?);
        let format = Format::parse(&text).map_err(|error| {
            let line = text.lines().nth(error.at.line.saturating_sub(1));
            let line = line.unwrap_or_default().replace('\t', " ");
            anyhow!("{}: {error}\n  {line:.500}\n  {:>2$}", file.display(), "^", error.at.column)
        })?;
        Ok(format.map(|format| Self {
            format,
            text,
            name: FORMAT_FILE.into(),
            is_translated: false,
        }))
    }

    fn translated(problem: &Problem, builder: &Builder) -> Option<Self> {
        let listener = &builder.listener;
        for validator in &problem.validators {
            match translation(validator, problem, builder) {
                None => {}
                Some(Ok(Translation { text, is_guessed })) => {
                    if is_guessed {
                        listener.note(&format!(
                            "note: {} takes its lines apart by hand, so we draw only the kinds of \
                             line that it lists or the problem's own inputs show",
                            validator.name
                        ));
                    }
                    let format = Format::parse(&text).ok()?.expect("the translation has parsed it");
                    let name = format!("the format made from {}", validator.name);
                    return Some(Self { format, text, name, is_translated: true });
                }
                Some(Err(untranslated)) => listener.note(&format!(
                    "note: no format could be made from {}: {}. To get large inputs and shrinking, \
                     finish the draft that `input --format` prints, and save it as {}",
                    validator.name,
                    untranslated.why,
                    shown(&problem.folder.join(FORMAT_FILE)),
                )),
            }
        }
        None
    }
}

/// `None` unless the validator is written with testlib.
fn translation(
    validator: &Helper,
    problem: &Problem,
    builder: &Builder,
) -> Option<Result<Translation, Untranslated>> {
    let code = validator.testlib_source()?;
    let mut examples = legal_inputs(problem);
    match translate(&code, &examples) {
        Err(untranslated) if untranslated.wants_examples => {
            examples.extend(generated_inputs(problem, builder));
            Some(translate(&code, &examples))
        }
        result => Some(result),
    }
}

/// Some inputs of one generator. A script is preferred, as it needs no compiling.
fn generated_inputs(problem: &Problem, builder: &Builder) -> Vec<String> {
    let helper = problem.generators.iter().min_by_key(|helper| helper.testlib_source().is_some());
    let Some(helper) = helper else { return Vec::new() };
    let generator = helper.prepare(builder);
    let Ok(Some(program)) = generator.program(0) else { return Vec::new() };
    let mut inputs = Vec::new();
    for seed in 1..=EXAMPLES {
        // A generator that fails is reported when it is asked for an input to try.
        if let Ok(run) = program.clone().args([seed.to_string()]).run("", Limits::GENEROUS)
            && run.usage.exit_code == Some(0)
        {
            inputs.push(clean_input(&run.stdout));
        }
    }
    inputs
}

/// The short stored inputs that are surely legal. The user may have stored an illegal one on purpose.
pub fn legal_inputs(problem: &Problem) -> Vec<String> {
    let mut inputs = Vec::new();
    for stored in &problem.cases {
        if (stored.is_from_package || stored.is_sample) && stored.bytes() < QUICK_TO_READ {
            inputs.extend(stored.filled().map(|case| case.input));
        }
    }
    inputs
}
