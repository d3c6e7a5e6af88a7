//! What we know of the five problems. None of it uses the `boj` library or `src/bin`, so that it
//! can disagree with the solutions.

mod board;
mod chicken;
pub mod hide_and_seek;
mod key_maze;
mod layouts;
mod maze;

use anyhow::Result;
use fastrand::Rng;
use probe::{Order, Read, Spec, Stop, Supply, Value};
use referee::excerpt::section;
use referee::Case;

use crate::answers::Answer;
use crate::format::{End, Format, Reading};
use crate::size::{Round, Size};
use crate::survey::{parse, Survey};

/// The most cells that can be traced by hand.
const FEW_CELLS: usize = 30;
/// A number of cells that holds no problem back.
const MOST_CELLS: usize = 10_000;

/// The inputs that these methods are given all fit `read`, a row to a line.
trait Rules: Sync {
    /// Whether an input keeps every promise of the statement.
    fn is_valid(&self, input: &str) -> bool;

    /// The answer, by the textbook method.
    fn solve(&self, input: &str) -> String;

    /// Named inputs at the bounds, and at the extremes of the answer and of the work.
    fn extremes(&self) -> Vec<(String, String)>;

    /// A valid input of at most `size` cells, where `size` is at least 4.
    fn random(&self, rng: &mut Rng, size: usize) -> String;

    /// The input's format. A grid's dullest symbol comes first.
    fn read(&self, reader: &mut Reader) -> Result<(), Stop>;
}

struct Reader {
    supply: Supply,
    reads: Vec<Read>,
}

impl Reader {
    fn number(&mut self, name: &str, least: usize, most: usize) -> Result<usize, Stop> {
        let read = self.supply.read(Spec::number(name, least as Value, most as Value).into())?;
        let value = read.values[0] as usize;
        self.reads.push(read);
        Ok(value)
    }

    fn grid(&mut self, spec: Spec) -> Result<(), Stop> {
        self.supply.read(spec.into()).map(|read| self.reads.push(read))
    }
}

/// One of the five.
pub struct Crafted {
    rules: &'static dyn Rules,
    extremes: Vec<(String, String)>,
}

pub fn find(name: &str) -> Option<Crafted> {
    let rules: &dyn Rules = match name {
        "p1194" => &key_maze::KeyMaze,
        "p1697" => &hide_and_seek::HideAndSeek { counts_ways: false },
        "p12851" => &hide_and_seek::HideAndSeek { counts_ways: true },
        "p2178" => &maze::Maze,
        "p15686" => &chicken::Chicken,
        _ => return None,
    };
    Some(Crafted { rules, extremes: rules.extremes() })
}

impl Format for Crafted {
    fn follow(&self, order: Order) -> Result<Reading> {
        let mut reader = Reader { supply: Supply::new(order), reads: Vec::new() };
        let end = self.rules.read(&mut reader).map_or_else(End::Stopped, |()| End::Whole);
        Ok(Reading { reads: reader.reads, end })
    }

    fn is_valid(&self, input: &str) -> bool {
        self.rules.is_valid(input)
    }
}

impl Crafted {
    pub fn sample(&self) -> Case {
        Case::generated("sample", self.rules.random(&mut Rng::with_seed(0), FEW_CELLS), None)
    }

    pub fn input(&self, Round { size, turn, seed }: Round) -> String {
        let mut rng = Rng::with_seed(seed);
        let cells = match size {
            Size::Tiny => rng.usize(4..=FEW_CELLS),
            Size::Small => FEW_CELLS,
            Size::Medium => rng.usize(FEW_CELLS..=400),
            Size::Largest if turn < self.extremes.len() => return self.extremes[turn].1.clone(),
            Size::Large | Size::Largest => rng.usize(1000..=MOST_CELLS),
        };
        self.rules.random(&mut rng, cells)
    }

    /// The input may be the user's, so it is checked first.
    pub fn answer(&self, input: &str, survey: &Survey) -> Result<Answer> {
        let tidy = parse(self, input)?.map(|reads| survey.layout.write(&reads));
        Ok(match tidy.ok().filter(|input| self.is_valid(input)) {
            Some(input) => Answer::Known(self.rules.solve(&input)),
            None => Answer::Failed(
                section("the reference failed on", input) + "it breaks a rule of the statement",
            ),
        })
    }

    /// What `judge` tries after the case files.
    pub fn named_inputs(&self) -> Vec<(String, String)> {
        let batch = |name: &'static str, count: usize, smallest: usize, largest: usize| {
            let mut rng = Rng::with_seed(largest as u64);
            (0..count).map(move |index| {
                let size = smallest + (largest - smallest) * index / (count - 1);
                (format!("{name}-{}", index + 1), self.rules.random(&mut rng, size))
            })
        };
        let inputs = batch("small", 90, 4, FEW_CELLS).chain(self.extremes.clone());
        let inputs = inputs
            .chain(batch("medium", 70, FEW_CELLS, 400))
            .chain(batch("large", 20, 1000, MOST_CELLS));
        inputs.map(|(name, input)| (format!("gen-{name}"), input)).collect()
    }
}

/// For tests and benchmarks: those of a problem's generated tests whose names are wanted.
pub fn crafted_cases(problem: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Case> {
    let crafted = find(problem).expect("it is one of the five");
    let inputs = crafted.named_inputs().into_iter().filter(|(name, _)| is_wanted(name));
    let case = |(name, input): (String, String)| {
        Case::generated(&name, input.clone(), Some(crafted.rules.solve(&input)))
    };
    let cases: Vec<_> = inputs.map(case).collect();
    assert!(!cases.is_empty(), "no test of {problem} is wanted");
    cases
}

/// The two numbers that every input starts with.
fn header(input: &str) -> (usize, usize) {
    let mut numbers = input.split_whitespace().map(|token| token.parse().ok());
    numbers.next().flatten().zip(numbers.next().flatten()).expect("we wrote this input")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::path::Path;

    use super::*;

    const NAMES: [&str; 5] = ["p1194", "p1697", "p12851", "p2178", "p15686"];

    #[test]
    fn references_agree_with_the_samples() {
        for name in NAMES {
            let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
            let mut samples =
                referee::CaseFolder::of_problem(&root, name).unwrap().cases().unwrap();
            samples.retain(|test| test.name.starts_with("sample"));
            assert!(!samples.is_empty());
            for test in samples {
                assert_eq!(
                    Some(find(name).unwrap().rules.solve(&test.input)),
                    test.expected,
                    "{name} {}",
                    test.name
                );
            }
        }
    }

    #[test]
    fn generated_inputs_are_valid_and_named_apart() {
        for problem in NAMES.map(|name| find(name).unwrap()) {
            let mut names = HashSet::new();
            for (name, input) in problem.named_inputs() {
                assert!(problem.is_valid(&input), "{name}:\n{input}");
                assert!(names.insert(name));
            }
            for seed in 0..2000 {
                let input = problem.rules.random(&mut Rng::with_seed(seed), 4 + seed as usize % 60);
                assert!(problem.is_valid(&input), "{input}");
            }
        }
    }

    #[test]
    fn tests_reach_the_bounds_and_the_extreme_answers() {
        // The least and the most of the two numbers on the first line, and of the answer's last.
        for (name, expected) in [
            ("p1194", [(1, 50), (1, 50), (-1, 11_172)]),
            ("p1697", [(0, 100_000), (0, 100_000), (0, 100_000)]),
            ("p12851", [(0, 100_000), (0, 100_000), (1, 68)]),
            ("p2178", [(2, 100), (2, 100), (3, 6535)]),
            ("p15686", [(2, 50), (1, 13), (1, 8955)]),
        ] {
            let problem = find(name).unwrap();
            let mut ranges = [(i64::MAX, i64::MIN); 3];
            for (_, input) in problem.named_inputs() {
                let answer = problem.rules.solve(&input);
                let tokens =
                    input.split_whitespace().take(2).chain(answer.split_whitespace().last());
                for (range, value) in
                    ranges.iter_mut().zip(tokens.map(|token| token.parse().unwrap()))
                {
                    *range = (range.0.min(value), range.1.max(value));
                }
            }
            assert_eq!(ranges, expected, "{name}");
        }
    }
}
