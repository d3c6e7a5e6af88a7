//! Running the attempt on each test case of an input alone, which shows a variable that is not reset.

use anyhow::Result;
use format::{Round, Size, draw};
use referee::{Problem, Referee, run_failure, whole_lines};

use crate::attempt::Attempt;
use crate::legality::Legality;

/// An input with more test cases than this is not worth a run for each.
const MOST_APART: usize = 8;
const MOST_APART_IN_A_SAMPLE: usize = 100;
/// How many inputs are drawn, and how many of them are run, to learn what the rounds of a repeat are.
const MOST_DRAWN: usize = 30;
const MOST_PROBES: usize = 6;

/// The attempt, and the format that takes inputs apart.
pub struct TestCases<'a> {
    pub attempt: &'a Attempt,
    pub legality: &'a Legality,
}

impl TestCases<'_> {
    /// What the attempt prints for the test cases one at a time, if each is a legal input.
    pub fn one_at_a_time(&self, input: &str) -> Result<Option<String>> {
        let Some(singles) = self.apart(input, MOST_APART) else { return Ok(None) };
        for single in &singles {
            if self.legality.objection(single)?.is_some() {
                return Ok(None);
            }
        }
        self.outputs_of(&singles)
    }

    /// Whether that way gives the answer of a sample with several test cases. Some problems number
    /// their answers, and in others the lines only look like test cases.
    pub fn give_the_samples(&self, problem: &Problem, referee: &Referee) -> Result<bool> {
        let mut is_shown = false;
        for case in problem.samples() {
            let Some(singles) = self.apart(&case.input, MOST_APART_IN_A_SAMPLE) else { continue };
            let Some(joined) = self.outputs_of(&singles)? else { return Ok(false) };
            if referee.is_wrong(&case, &joined)? {
                return Ok(false);
            }
            is_shown |= case.expected.is_some();
        }
        Ok(is_shown)
    }

    /// Whether the rounds of the format's one repeat are test cases to the attempt, and not the items
    /// of one list.
    pub fn are_separate(&self) -> Result<bool> {
        let Some(format) = self.legality.format() else { return Ok(false) };
        let mut probes = 0;
        for turn in 0..MOST_DRAWN {
            let round = Round { size: Size::Small, turn, seed: turn as u64 };
            let Some(input) = draw(format, round, drop) else { continue };
            // A round that is no legal input by itself is no test case.
            let Some(singles) = self.apart(&input.text, MOST_APART) else { continue };
            if let Some(apart) = self.outputs_of(&singles)?
                && let Some(together) = self.outputs_of(&[input.text])?
                && !ends_of_lines(&apart).eq(ends_of_lines(&together))
            {
                return Ok(false);
            }
            probes += 1;
            if probes == MOST_PROBES {
                break;
            }
        }
        Ok(probes > 0)
    }

    fn apart(&self, input: &str, most: usize) -> Option<Vec<String>> {
        self.legality.format()?.test_cases_apart(input, most)
    }

    /// The attempt's outputs one after another, unless a run fails.
    fn outputs_of(&self, inputs: &[String]) -> Result<Option<String>> {
        let limits = self.attempt.limits();
        let mut joined = String::new();
        for input in inputs {
            let run = self.attempt.program.run(input, limits)?;
            if run_failure(&run.usage, limits).is_some() {
                return Ok(None);
            }
            joined += &whole_lines(&run.stdout);
        }
        Ok(Some(joined))
    }
}

/// The start of a line may number its test case.
fn ends_of_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.split_whitespace().last())
}
