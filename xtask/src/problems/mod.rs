//! What `judge` and `stress` know about each problem. None of it uses the `boj` library, so that it
//! can disagree with the solutions.

mod board;
mod chicken;
pub mod hide_and_seek;
mod key_maze;
mod layouts;
mod maze;

use fastrand::Rng;

use crate::cases::Test;

/// Makes a slightly simpler input, which may be invalid.
pub type Step = Box<dyn Fn() -> String>;

/// The largest `size` at which an input can be traced by hand.
pub const SMALL: usize = 30;
/// A `size` that holds no problem back.
pub const LARGEST: usize = 10_000;

/// The inputs that these methods are given were all made by them.
pub trait Problem {
    /// Whether an input keeps every promise of the statement.
    fn is_valid(&self, input: &str) -> bool;

    /// The answer, by the textbook method.
    fn solve(&self, input: &str) -> String;

    /// Named inputs at the bounds, and at the extremes of the answer and of the work.
    fn extremes(&self) -> Vec<(String, String)>;

    /// A valid input of at most `size` cells, where `size` is at least 4.
    fn random(&self, rng: &mut Rng, size: usize) -> String;

    /// Ways to simplify an input, boldest first. No run of them may lead back to it.
    fn shrinking_steps(&self, input: &str) -> Vec<Step>;
}

pub fn find(name: &str) -> Option<&'static dyn Problem> {
    Some(match name {
        "p1194" => &key_maze::KeyMaze,
        "p1697" => &hide_and_seek::HideAndSeek { counts_ways: false },
        "p12851" => &hide_and_seek::HideAndSeek { counts_ways: true },
        "p2178" => &maze::Maze,
        "p15686" => &chicken::Chicken,
        _ => return None,
    })
}

/// The named inputs that `judge` tries after the case files. They are the same on every run.
pub fn generated_inputs(problem: &dyn Problem) -> Vec<(String, String)> {
    let batch = |name: &'static str, count: usize, smallest: usize, largest: usize| {
        let mut rng = Rng::with_seed(largest as u64);
        (0..count).map(move |index| {
            let size = smallest + (largest - smallest) * index / (count - 1);
            (format!("{name}-{}", index + 1), problem.random(&mut rng, size))
        })
    };
    let inputs = batch("small", 90, 4, SMALL).chain(problem.extremes());
    let inputs =
        inputs.chain(batch("medium", 70, SMALL, 400)).chain(batch("large", 20, 1000, LARGEST));
    inputs.map(|(name, input)| (format!("gen-{name}"), input)).collect()
}

/// The generated tests whose names are wanted, with their answers.
pub fn generated_tests(problem: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<Test> {
    let Some(problem) = find(problem) else {
        return Vec::new();
    };
    let inputs = generated_inputs(problem).into_iter().filter(|(name, _)| is_wanted(name));
    inputs
        .map(|(name, input)| Test::generated(&name, input.clone(), problem.solve(&input)))
        .collect()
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
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases").join(name);
            let mut samples = crate::cases::load_all(&folder).unwrap();
            samples.retain(|test| test.name.starts_with("sample"));
            assert!(!samples.is_empty());
            for test in samples {
                assert_eq!(
                    find(name).unwrap().solve(&test.input),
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
            for (name, input) in generated_inputs(problem) {
                assert!(problem.is_valid(&input), "{name}:\n{input}");
                assert!(names.insert(name));
            }
            for seed in 0..2000 {
                let input = problem.random(&mut Rng::with_seed(seed), 4 + seed as usize % 60);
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
            for (_, input) in generated_inputs(problem) {
                let answer = problem.solve(&input);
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
