//! Parts of a report that several commands print.

use anyhow::Result;
use referee::excerpt::section_of;
use referee::shown;
use stress::{Examiner, Tally, Trial, outputs, sizes};

use crate::attempt::Request;
use crate::last_failure::keep_input;

/// An input is shown if it has at most so many lines and bytes. Otherwise its sizes are.
const SHOWN_LINES: usize = 12;
const SHOWN_BYTES: usize = 1000;

/// An input and the name of its file. One that is long is shown by its sizes.
pub fn input_section(examiner: &Examiner, trial: &Trial, file: &str) -> String {
    let input = &trial.case().input;
    if input.len() > SHOWN_BYTES || input.lines().count() > SHOWN_LINES {
        return format!("input ({file}): {}\n", sizes(examiner, input));
    }
    section_of(SHOWN_LINES, &format!("input ({file})"), input)
}

/// The shortest failure that proves nothing, with the reason.
pub fn doubted_section(
    request: &Request,
    examiner: &Examiner,
    tally: &Tally,
) -> Result<Option<String>> {
    let Some(doubted) = &tally.shortest_doubted else { return Ok(None) };
    let trial = &doubted.trial;
    let file = keep_input(request, "doubted.in", &trial.case().input)?;
    let input = input_section(examiner, trial, &shown(&file));
    Ok(Some(format!(
        "note: this input proves nothing, as {}:\n{input}{}",
        doubted.doubt,
        outputs(trial)
    )))
}
