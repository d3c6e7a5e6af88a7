//! Putting a problem together from its folder: where inputs come from, and who knows their answers.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Result};
use inputs::{Answers, Format, Maker, Mistake, Reference, Source, Supplies};
use referee::{clean_input, read_text, Built, Language, Program, Referee, FORMAT_FILE};

use crate::programs::{file_name, Programs};
use crate::templates::is_template;
use crate::terminal::remark;

impl Programs<'_> {
    /// Its cases have been checked against its format.
    pub fn source(&self, generator: Option<&Path>) -> Result<Source<'_>> {
        let source = self.unchecked_source(generator)?;
        source.check_cases()?.into_iter().for_each(|why| remark(format!("warning: {why}")));
        Ok(source)
    }

    pub fn unchecked_source(&self, generator: Option<&Path>) -> Result<Source<'_>> {
        let solution = self.solution_file().ok().flatten().filter(|file| Language::is_rust(file));
        let supplies = Supplies {
            format: self.format()?,
            // It may read files of its own.
            generator: self
                .helper(generator, "generator")?
                .map(|(program, file)| (program.in_folder(".".as_ref()), file_name(&file))),
            validator: self
                .helper(None, "validator")?
                .map(|(program, file)| (program, file_name(&file))),
            probe: Box::new(|| self.probe()),
            has_promises: solution
                .is_some_and(|file| read_text(&file).is_ok_and(|code| code.contains("promise("))),
        };
        Ok(Source::new(&self.problem, self.folder.cases()?, supplies))
    }

    fn format(&self) -> Result<Option<Format>> {
        let file = self.folder.path.join(FORMAT_FILE);
        let Some(text) = file.exists().then(|| read_text(&file)).transpose()? else {
            return Ok(None);
        };
        let text = clean_input(&text);
        let told = |mistake: &Mistake| {
            let line = text
                .lines()
                .nth(mistake.at.line.saturating_sub(1))
                .unwrap_or_default()
                .replace('\t', " ");
            format!(
                "{}: {mistake}\n  {line:.500}\n  {:>2$}",
                self.project.shown(&file),
                "^",
                mistake.at.column
            )
        };
        let format = Format::parse(&text).map_err(|mistake| anyhow!(told(&mistake)))?;
        format
            .iter()
            .flat_map(|format| &format.warnings)
            .for_each(|odd| remark(format!("warning: {}", told(odd))));
        Ok(format)
    }

    /// The file that was given, or else the one called `role` beside the cases.
    fn helper(&self, given: Option<&Path>, role: &str) -> Result<Option<(Program, PathBuf)>> {
        let file = given.map_or_else(|| self.folder.program(role), |file| Ok(Some(file.into())))?;
        file.map(|file| Ok((self.file(&file, &self.builder)?.trusted(&file)?, file))).transpose()
    }

    /// `stand_in` is a solution to trust if nothing else knows the answers.
    pub fn answers(
        &self,
        source: &Source,
        referee: &Referee,
        attempt: Option<&Path>,
        [given, stand_in]: [Option<&Path>; 2],
    ) -> Result<Answers> {
        let mut answers = Answers::new(source, None, referee);
        if referee.is_interactive() {
            given.iter().for_each(|_| {
                remark("note: the interactor is the judge here, so the reference is not used")
            });
            return Ok(answers);
        }
        let is_attempt = |file: &Path| {
            attempt.is_some_and(
                |attempt| matches!([attempt, file].map(std::fs::read), [Ok(a), Ok(b)] if a == b),
            )
        };
        if let Some((program, file)) = self.helper(given, "reference")? {
            let reference = Reference::new(program, file_name(&file));
            if let Some(wrong) = reference.wrong_sample(&source.cases, referee, true)? {
                bail!("the reference, {}, gets {wrong}", reference.name);
            } else if !is_attempt(&file) {
                return Ok(Answers::new(source, Some(reference), referee));
            }
            remark(format!("warning: the reference, {}, is the attempt itself, so it cannot disagree; give another solution with --ref FILE, such as a brute force", reference.name));
        }
        if let Some(file) = stand_in
            .filter(|file| answers.authority.is_none() && !is_attempt(file) && !is_template(file))
        {
            let name = file_name(file);
            match self.solution(file, &self.builder)? {
                Built::Refused(_) => {
                    remark(format!("note: {name} is no reference, as it does not compile"))
                }
                Built::Ready(program) => {
                    let reference = Reference::new(program, name.clone());
                    match reference.wrong_sample(&source.cases, referee, false)? {
                        Some(wrong) => {
                            remark(format!("note: {name} is no reference, as it gets {wrong}"))
                        }
                        None => answers = Answers::new(source, Some(reference), referee),
                    }
                }
            }
        }
        Ok(answers)
    }

    /// What to do about an input that the reference fails on.
    pub fn advice_on_illegal_input(source: &Source) -> String {
        let cure = match source.maker() {
            Maker::Generator => format!(
                "mend the generator, {}, or have {FORMAT_FILE} or validator.* refuse it",
                source.maker_name()
            ),
            Maker::Readers => format!("state it with `io::promise`, or write {FORMAT_FILE}"),
            Maker::Format | Maker::Crafted => {
                format!("state it in {FORMAT_FILE} or in validator.*")
            }
        };
        format!("If that input breaks a promise of the statement, {cure}.")
    }
}
