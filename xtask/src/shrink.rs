//! Making a failing input smaller while it still fails.

use anyhow::Result;

use crate::problems::Problem;

/// Offers `try_input` valid inputs simpler than the last one that it accepted, until it accepts
/// none. Tells whether that came in time.
pub fn shrink(
    problem: &dyn Problem,
    input: &str,
    has_time: impl Fn() -> bool,
    mut try_input: impl FnMut(&str) -> Result<bool>,
) -> Result<bool> {
    let mut steps = problem.shrinking_steps(input);
    // Going on from the step that worked, not from the first, keeps each round linear.
    let (mut next, mut failures_in_a_row) = (0, 0);
    while failures_in_a_row < steps.len() {
        if !has_time() {
            return Ok(false);
        }
        next %= steps.len();
        let candidate = steps[next]();
        if problem.is_valid(&candidate) && try_input(&candidate)? {
            steps = problem.shrinking_steps(&candidate);
            failures_in_a_row = 0;
        } else {
            next += 1;
            failures_in_a_row += 1;
        }
    }
    Ok(true)
}
