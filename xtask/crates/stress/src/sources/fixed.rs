//! Sources that have a single input.

use std::path::PathBuf;

use anyhow::Result;
use format::{Input, Round, Size};
use referee::{read_text, stem};

use super::program::Generator;
use super::source::{Draw, Source};
use crate::candidate::{Candidate, Origin};
use crate::discard::Discard;
use crate::legality::Legality;

/// A package's program that takes nothing, and prints one input. That is usually a large one.
pub struct Fixed {
    pub generator: Generator,
    /// The file of that input's answer, which need not exist.
    pub answer: PathBuf,
}

/// The one test of a problem that has no input.
pub struct EmptyInput;

fn only_test(name: String, size: Size) -> Vec<Draw> {
    vec![Draw { name, round: Round { size, turn: 0, seed: 0 } }]
}

impl Source for Fixed {
    fn name(&self) -> &str {
        self.generator.name()
    }

    fn tests(&self) -> Vec<Draw> {
        only_test(format!("package/{}", stem(&self.generator.program.helper.file)), Size::Large)
    }

    fn make(
        &self,
        draw: &Draw,
        legality: &Legality,
        discards: &mut Vec<Discard>,
    ) -> Result<Option<Candidate>> {
        let Some(text) = self.generator.text(None)? else { return Ok(None) };
        let Some(input) = legality.vet(text, discards)? else { return Ok(None) };
        let mut candidate = Candidate::new(&draw.name, input, self.name(), Origin::PackageProgram);
        candidate.case.expected = read_text(&self.answer).ok();
        Ok(Some(candidate))
    }

    fn poll(&self) -> bool {
        self.generator.poll()
    }
}

impl Source for EmptyInput {
    fn name(&self) -> &str {
        "the package's `outputOnly`"
    }

    fn tests(&self) -> Vec<Draw> {
        only_test("package/empty".into(), Size::Tiny)
    }

    fn make(&self, draw: &Draw, _: &Legality, _: &mut Vec<Discard>) -> Result<Option<Candidate>> {
        let input = Input::plain(String::new());
        Ok(Some(Candidate::new(&draw.name, input, self.name(), Origin::PackageCase)))
    }
}
