//! Running the attempt on each test case of an input alone, which shows a variable that is not reset.

use anyhow::Result;
use format::{Format, Round, Size, draw};
use itertools::Itertools;
use referee::{run_failure, whole_lines};

use crate::examiner::Examiner;

/// An input with more test cases than this is not worth a run for each.
const MOST_APART: usize = 8;

impl Examiner<'_> {
    /// What the attempt prints that way, if each test case is a legal input.
    pub(crate) fn case_by_case(&self, input: &str) -> Result<Option<String>> {
        let Some(singles) = self.apart(input, MOST_APART) else { return Ok(None) };
        for single in &singles {
            if self.inputs.legality.objection(single)?.is_some() {
                return Ok(None);
            }
        }
        self.outputs_of(&singles)
    }

    /// Some problems number their answers, and in others the lines only look like test cases. So the
    /// attempt must give the answer of a sample with several, one test case at a time.
    pub(crate) fn works_case_by_case(&self) -> Result<bool> {
        let mut works = false;
        for case in self.inputs.problem.samples() {
            let Some(singles) = self.apart(&case.input, 100) else { continue };
            let Some(joined) = self.outputs_of(&singles)? else { return Ok(false) };
            if self.referee.is_wrong(&case, &joined)? {
                return Ok(false);
            }
            works |= case.expected.is_some();
        }
        Ok(works)
    }

    /// Whether the rounds of a format's one repeat are test cases to the attempt, and not the items of
    /// one list. Only the end of each line counts, as the start may number the test case.
    pub(crate) fn has_separate_rounds(&self, format: &Format) -> Result<bool> {
        let end = |line: &str| line.split_whitespace().last().map(String::from);
        let ends = |text: String| text.lines().filter_map(end).collect_vec();
        let rounds = (0..30).map(|turn| Round { size: Size::Small, turn, seed: turn as u64 });
        let split = |text: String| Some((self.apart(&text, MOST_APART)?, vec![text]));
        let splits = rounds.filter_map(|round| split(draw(format, round, drop)?.text));
        let splits = splits.take(6).collect_vec();
        for (singles, whole) in &splits {
            let both = self.outputs_of(singles)?.zip(self.outputs_of(whole)?);
            if both.is_some_and(|(apart, together)| ends(apart) != ends(together)) {
                return Ok(false);
            }
        }
        // A round that is no legal input by itself is no test case.
        Ok(!splits.is_empty())
    }

    fn apart(&self, input: &str, most: usize) -> Option<Vec<String>> {
        self.inputs.legality.format()?.test_cases_apart(input, most)
    }

    /// One after another, unless a run fails.
    fn outputs_of(&self, inputs: &[String]) -> Result<Option<String>> {
        let mut joined = String::new();
        for input in inputs {
            let run = self.attempt.run(input, self.referee.limits)?;
            if run_failure(&run.usage, self.referee.limits).is_some() {
                return Ok(None);
            }
            joined += &whole_lines(&run.stdout);
        }
        Ok(Some(joined))
    }
}
