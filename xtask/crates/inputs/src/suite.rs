//! The tests of `judge`: the case files, and then generated ones that are the same on every run.

use anyhow::Result;
use referee::Case;

use crate::answers::Authority;
use crate::size::{Round, Size};
use crate::source::{Discard, Input, Maker, Source};
use crate::trial::{Examiner, Tried};

/// Its input may still have to be made, which waits until its turn comes.
pub struct Test {
    pub name: String,
    origin: Origin,
}

enum Origin {
    Stored(Case),
    /// With how many of the crafted ones come before it.
    Crafted(String, usize),
    Drawn(Round),
}

pub fn case_files(source: &Source) -> Vec<Test> {
    source
        .cases
        .iter()
        .map(|case| Test { name: case.name.clone(), origin: Origin::Stored(case.clone()) })
        .collect()
}

pub fn generated_tests(source: &Source) -> Result<Vec<Test>> {
    let Some(crafted) = source.crafted.as_ref().filter(|_| source.maker() == Maker::Crafted) else {
        return source.check_acceptance_rate().map(|()| drawn(source.maker()));
    };
    let test = |(turn, (name, input))| Test { name, origin: Origin::Crafted(input, turn) };
    Ok(crafted.named_inputs().into_iter().enumerate().map(test).collect())
}

fn drawn(maker: Maker) -> Vec<Test> {
    let counts = [30, 40, 20, 6, if maker == Maker::Format { 12 } else { 4 }];
    let rounds = Size::ALL
        .into_iter()
        .zip(counts)
        .flat_map(|(size, count)| (0..count).map(move |turn| (size, turn)));
    let test = |((size, turn), seed): ((Size, usize), u64)| Test {
        name: if maker == Maker::Generator {
            format!("gen-{seed}")
        } else {
            format!("gen-{size}-{}", turn + 1)
        },
        origin: Origin::Drawn(Round { size, turn, seed }),
    };
    rounds.zip(1..).map(test).collect()
}

impl Test {
    fn input(self, source: &Source, discards: &mut Vec<Discard>) -> Result<Option<Input>> {
        match self.origin {
            Origin::Stored(case) => Ok(Some(Input::plain(case.input))),
            Origin::Crafted(text, _) => source.vetted(Input::plain(text), discards),
            Origin::Drawn(round) => source.input(round, discards),
        }
    }

    pub fn text(self, source: &Source) -> Result<Option<String>> {
        Ok(self.input(source, &mut Vec::new())?.map(|input| input.text))
    }

    pub fn run(self, examiner: &Examiner) -> Result<Tried> {
        let with_checks = match self.origin {
            Origin::Stored(case) => {
                let authority = case.expected.as_ref().map(|_| Authority::CaseFile);
                return Ok(Tried {
                    trial: Some(examiner.on_case(case, authority, true)?),
                    ..Tried::default()
                });
            }
            Origin::Crafted(ref text, turn) => turn % 3 == 0 || text.len() > 1000,
            Origin::Drawn(Round { size, turn, .. }) => {
                turn % 3 == 0 || turn < 4 || size >= Size::Large
            }
        };
        let (name, mut discards) = (self.name.clone(), Vec::new());
        let input = self.input(examiner.source, &mut discards)?;
        let tried =
            input.map(|input| examiner.on_input(&name, input, with_checks, false)).transpose()?;
        Ok(Tried { discards, ..tried.unwrap_or_default() })
    }
}
