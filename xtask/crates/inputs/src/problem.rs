//! A problem as the commands see it: inputs and their answers, wherever those come from.

use std::sync::OnceLock;

use anyhow::{anyhow, bail, ensure, Result};
use referee::excerpt::section;
use referee::{clean_input, misconduct, Case, Limits, Outcome, Program, Referee, Verdict};

use crate::answers::{Answer, Reference};
use crate::crafted::{self, Crafted};
use crate::format::{is_breakdown, End, Format, Probe};
use crate::readers::Readers;
use crate::size::{Round, Size};
use crate::survey::Survey;

/// What the user has written for a problem. Each program comes with its name.
pub struct Helpers<'a, 'b> {
    pub generator: Option<Program>,
    pub reference: Option<(Program, String)>,
    /// Builds the solution in `src/bin` as a reference, if that may stand in for one.
    pub solution: &'b dyn Fn() -> Result<Option<(Program, String)>>,
    pub probe: Box<dyn Fn() -> Result<Probe> + Sync + 'a>,
    /// Whether the attempt is the very solution whose readers make the inputs.
    pub is_attempt_probed: bool,
}

pub struct Problem<'a> {
    pub cases: Vec<Case>,
    crafted: Option<Crafted>,
    generator: Option<Program>,
    reference: Option<Reference>,
    is_attempt_probed: bool,
    build_probe: Box<dyn Fn() -> Result<Probe> + Sync + 'a>,
    probe: OnceLock<Result<Probe>>,
    survey: OnceLock<Result<Survey>>,
}

pub(crate) struct Input {
    pub text: String,
    /// `None` for the user's own inputs.
    pub size: Option<Size>,
    /// False if the solution broke down while it was probed. It may then have had more to read.
    pub is_whole: bool,
}

/// A case whose input and answer may still have to be made, which waits until its turn comes.
pub struct PendingCase {
    pub name: String,
    origin: Origin,
}

enum Origin {
    Stored(Case),
    Crafted(String),
    Drawn(Round),
}

pub enum Trial {
    Judged(Box<Judged>),
    /// It tells on what, and how.
    ReferenceFailed(String),
    /// No input could be made, or nothing can be told from it.
    Void,
}

pub struct Judged {
    pub case: Case,
    pub outcome: Outcome,
    pub(crate) size: Option<Size>,
}

impl Trial {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Judged(judged) if !judged.outcome.is_accepted())
    }
}

impl Judged {
    pub fn confirmed(self, referee: &Referee, attempt: &Program) -> Result<Self> {
        Ok(Self { outcome: referee.confirm(self.outcome, attempt, &self.case)?, ..self })
    }
}

fn shared<T>(result: &Result<T>) -> Result<&T> {
    result.as_ref().map_err(|error| anyhow!("{error:#}"))
}

impl<'a> Problem<'a> {
    pub fn new(name: &str, cases: Vec<Case>, helpers: Helpers<'a, '_>) -> Result<Self> {
        let crafted = crafted::find(name);
        let reference = match helpers.reference {
            None if crafted.is_none() => (helpers.solution)()?,
            given => given,
        };
        Ok(Self {
            cases,
            crafted,
            generator: helpers.generator,
            reference: reference.map(|(program, name)| Reference::new(program, name)),
            is_attempt_probed: helpers.is_attempt_probed,
            build_probe: helpers.probe,
            probe: OnceLock::new(),
            survey: OnceLock::new(),
        })
    }

    pub fn has_answers(&self) -> bool {
        self.reference.is_some() || self.crafted.is_some()
    }

    pub(crate) fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    pub(crate) fn are_large_inputs_cheap(&self) -> bool {
        self.reference.is_none()
    }

    pub(crate) fn format(&self) -> Result<&dyn Format> {
        Ok(match &self.crafted {
            Some(crafted) => crafted,
            None => shared(self.probe.get_or_init(&self.build_probe))?,
        })
    }

    pub(crate) fn survey(&self) -> Result<&Survey> {
        shared(self.survey.get_or_init(|| match (&self.crafted, &self.generator) {
            (Some(crafted), _) => Survey::of(crafted, &[crafted.sample()]),
            (None, Some(generator)) if self.cases.is_empty() => Survey::of(
                self.format()?,
                &[Case::generated("the generator's input", generate(generator, 0)?, None)],
            ),
            _ => Survey::of(self.format()?, &self.cases),
        }))
    }

    fn readers(&self) -> Result<Readers<'_>> {
        Ok(Readers { format: self.format()?, survey: self.survey()? })
    }

    /// Fails, and says what to do, unless inputs can be made.
    pub fn ensure_inputs(&self) -> Result<()> {
        match self.crafted.is_some() || self.has_generator() {
            true => Ok(()),
            false => self.readers()?.ensure_fruitful(),
        }
    }

    /// A reference that gets a case file wrong must not accuse anyone.
    pub fn ensure_reference_agrees(&self, referee: &Referee) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        // A brute force may be too slow for the rest.
        for case in self.cases.iter().filter(|case| case.name.starts_with("sample")).take(3) {
            if let Answer::Known(answer) = reference.answer(&case.input, Some(Size::Tiny))? {
                if let (Verdict::WrongAnswer, Some(why)) = referee.compare(case, &answer)? {
                    bail!("the reference, {}, gets {} wrong: {why}", reference.name, case.name);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn input(&self, round: Round) -> Result<Option<Input>> {
        let (mut size, mut is_whole) = (Some(round.size), true);
        let text = if let Some(generator) = &self.generator {
            size = None;
            generate(generator, round.seed)?
        } else if let Some(crafted) = &self.crafted {
            crafted.input(round)
        } else {
            let Some(reading) = self.readers()?.draw(round, drop)? else { return Ok(None) };
            is_whole = reading.end == End::Whole;
            self.survey()?.layout.write(&reading.reads)
        };
        Ok(Some(Input { text, size, is_whole }))
    }

    fn answer(&self, input: &Input) -> Result<Answer> {
        match (&self.reference, &self.crafted) {
            (Some(reference), _) => reference.answer(&input.text, input.size),
            (None, Some(crafted)) => crafted.answer(&input.text, self.survey()?),
            (None, None) => Ok(Answer::Unknown),
        }
    }

    /// What a report should say about answers that were not checked.
    pub fn gap_in_answers(&self) -> Option<String> {
        if !self.has_answers() {
            return Some(
                "answers were not checked on generated inputs; give --ref FILE for that".into(),
            );
        }
        let reference = self.reference.as_ref()?;
        let size = reference.too_slow_from()?.name();
        Some(format!(
            "{} is too slow for {size} inputs, so from that size on not all answers were checked",
            reference.name
        ))
    }

    pub fn stored_cases(&self) -> Vec<PendingCase> {
        let test = |case: &Case| PendingCase {
            name: case.name.clone(),
            origin: Origin::Stored(case.clone()),
        };
        self.cases.iter().map(test).collect()
    }

    /// The same on every run. There are none where nobody knows the answers.
    pub fn generated_cases(&self) -> Result<Vec<PendingCase>> {
        if let Some(crafted) = self.crafted.as_ref().filter(|_| !self.has_generator()) {
            let test = |(name, input)| PendingCase { name, origin: Origin::Crafted(input) };
            return Ok(crafted.named_inputs().into_iter().map(test).collect());
        }
        if !self.has_answers() {
            return Ok(Vec::new());
        }
        self.ensure_inputs()?;
        let batches = [
            (Size::Tiny, 30),
            (Size::Small, 40),
            (Size::Medium, 20),
            (Size::Large, 6),
            (Size::Largest, 4),
        ];
        let rounds =
            batches.into_iter().flat_map(|(size, count)| (0..count).map(move |turn| (size, turn)));
        let test = |((size, turn), seed): ((Size, usize), u64)| PendingCase {
            name: if self.has_generator() {
                format!("gen-{seed}")
            } else {
                format!("gen-{}-{}", size.name(), turn + 1)
            },
            origin: Origin::Drawn(Round { size, turn, seed }),
        };
        Ok(rounds.zip(1..).map(test).collect())
    }

    pub fn judge(
        &self,
        PendingCase { name, origin }: PendingCase,
        referee: &Referee,
        attempt: &Program,
    ) -> Result<Trial> {
        let input = match origin {
            Origin::Stored(case) => {
                return Ok(Trial::Judged(
                    Judged { outcome: referee.judge(attempt, &case)?, case, size: None }.into(),
                ))
            }
            Origin::Crafted(text) => Some(Input {
                size: Some(if text.len() < 100 { Size::Small } else { Size::Large }),
                text,
                is_whole: true,
            }),
            Origin::Drawn(round) => self.input(round)?,
        };
        input.map_or(Ok(Trial::Void), |input| self.judge_input(&name, &input, referee, attempt))
    }

    pub(crate) fn judge_input(
        &self,
        name: &str,
        input: &Input,
        referee: &Referee,
        attempt: &Program,
    ) -> Result<Trial> {
        let expected = match self.answer(input)? {
            Answer::Known(answer) => Some(answer),
            Answer::Failed(report) if input.is_whole || !self.is_attempt_probed => {
                return Ok(Trial::ReferenceFailed(report))
            }
            Answer::Unknown | Answer::Failed(_) => None,
        };
        let case = Case::generated(name, input.text.clone(), expected);
        let outcome = referee.judge(attempt, &case)?;
        let counts = input.is_whole
            || outcome.is_accepted()
            || self.is_attempt_probed && is_breakdown(&outcome);
        Ok(if counts {
            Trial::Judged(Judged { case, outcome, size: input.size }.into())
        } else {
            Trial::Void
        })
    }
}

fn generate(generator: &Program, seed: u64) -> Result<String> {
    let run = generator.clone().args([seed.to_string()]).run("", Limits::GENEROUS)?;
    if let Some((_, reason)) = misconduct(&run.usage, Limits::GENEROUS) {
        bail!(
            "the generator failed on seed {seed}: {reason}\n{}",
            section("stderr", &run.stderr).trim_end()
        );
    }
    ensure!(!run.stdout.trim().is_empty(), "the generator printed nothing on seed {seed}");
    Ok(clean_input(run.stdout.trim_start_matches('\u{feff}')))
}
