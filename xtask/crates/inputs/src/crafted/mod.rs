//! What we know of the five problems. None of it uses the `boj` library or `src/bin`, so that it
//! can disagree with the solutions.

mod board;
mod chicken;
pub mod hide_and_seek;
mod key_maze;
mod layouts;
mod maze;

use fastrand::Rng;
use referee::Case;

use crate::format::{text_of, Format};
use crate::size::{Round, Size};

/// The most cells that can be traced by hand.
const FEW_CELLS: usize = 30;
/// A number of cells that holds no problem back.
const MOST_CELLS: usize = 10_000;

/// The inputs that these methods are given all fit the format.
trait Rules: Sync {
    /// The promise of the statement that an input breaks, among those that a format cannot say.
    fn broken_promise(&self, _input: &str) -> Option<&'static str> {
        None
    }

    /// The answer, by the textbook method.
    fn solve(&self, input: &str) -> String;

    /// Named inputs at the bounds, and at the extremes of the answer and of the work.
    fn extremes(&self) -> Vec<(String, String)>;

    /// A valid input of at most `size` cells, where `size` is at least 4.
    fn random(&self, rng: &mut Rng, size: usize) -> String;
}

/// One of the five.
pub struct Crafted {
    rules: &'static dyn Rules,
    extremes: Vec<(String, String)>,
    /// What `rules` can take, whatever becomes of the `format.txt` beside the cases.
    pub format: Format,
}

pub fn find(name: &str) -> Option<Crafted> {
    let hide_and_seek = include_str!("formats/hide_and_seek.txt");
    let (rules, format): (&dyn Rules, _) = match name {
        "p1194" => (&key_maze::KeyMaze, include_str!("formats/key_maze.txt")),
        "p1697" => (&hide_and_seek::HideAndSeek { counts_ways: false }, hide_and_seek),
        "p12851" => (&hide_and_seek::HideAndSeek { counts_ways: true }, hide_and_seek),
        "p2178" => (&maze::Maze, include_str!("formats/maze.txt")),
        "p15686" => (&chicken::Chicken, include_str!("formats/chicken.txt")),
        _ => return None,
    };
    let format = Format::parse(format).ok().flatten().expect("a test parses it");
    Some(Crafted { rules, extremes: rules.extremes(), format })
}

impl Crafted {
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

    /// `None` if the input, which may be the user's, is beyond the statement.
    pub fn answer(&self, input: &str) -> Option<String> {
        let tidy = self.tidy(input).filter(|tidy| self.rules.broken_promise(tidy).is_none())?;
        Some(self.rules.solve(&tidy))
    }

    pub fn broken_promise(&self, input: &str) -> Option<&'static str> {
        self.rules.broken_promise(&self.tidy(input)?)
    }

    fn tidy(&self, input: &str) -> Option<String> {
        Some(text_of(&self.format, &self.format.read(input).ok()?.parts))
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
    fn the_formats_beside_the_cases_are_the_built_in_ones() {
        for name in NAMES {
            let file = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join(format!("../../../tests/cases/{name}/format.txt"));
            let (written, built_in) = (
                Format::parse(&referee::read_text(&file).unwrap()).unwrap().unwrap(),
                find(name).unwrap().format,
            );
            let lines = |format: &Format| {
                Vec::from_iter(
                    (1..30)
                        .map(|line| {
                            format.quote(crate::format::Position { line, column: 1 }).to_owned()
                        })
                        .filter(|line| !line.is_empty()),
                )
            };
            assert_eq!(lines(&written), lines(&built_in));
        }
    }

    #[test]
    fn generated_inputs_are_valid_and_named_apart() {
        for problem in NAMES.map(|name| find(name).unwrap()) {
            let mut names = HashSet::new();
            for (name, input) in problem.named_inputs() {
                assert!(problem.answer(&input).is_some(), "{name}:\n{input}");
                assert!(names.insert(name));
            }
            for seed in 0..2000 {
                let input = problem.rules.random(&mut Rng::with_seed(seed), 4 + seed as usize % 60);
                assert!(
                    problem.tidy(&input).is_some() && problem.broken_promise(&input).is_none(),
                    "{input}"
                );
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
