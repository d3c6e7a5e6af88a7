//! A program of the problem's own that accepts or rejects: a checker or an interactor.

use anyhow::{Context, Result, anyhow, bail};

use crate::excerpt::section;
use crate::helper::{Convention, HelperProgram};
use crate::process::{LOG_FILE, Limits, Program, Run};

pub struct JudgeProgram {
    pub helper: HelperProgram,
    pub role: &'static str,
}

impl JudgeProgram {
    pub fn program(&self, bytes: usize) -> Result<&Program> {
        let program =
            self.helper.program(bytes).and_then(|program| program.map_err(|note| anyhow!(note)));
        program.with_context(|| format!("the {} failed", self.role))
    }

    /// Why it rejects, if it does. `said` is what it printed for us.
    pub fn ruling(&self, run: &Run, said: &str) -> Result<Option<String>> {
        let message = section(&format!("the {} says", self.role), said.trim());
        let (message, is_icpc) =
            (message.trim_end(), self.helper.helper.convention == Convention::Icpc);
        let [accepts, rejects] = if is_icpc { [42, 43] } else { [0, 1] };
        match run.usage.exit_code {
            Some(code) if code == accepts => Ok(None),
            Some(code) if code == rejects => Ok(Some(message.into())),
            // Only testlib's: Python exits with 2 when it cannot open its script.
            Some(2 | 4 | 7 | 8) if self.helper.uses_testlib && !is_icpc => Ok(Some(message.into())),
            _ => bail!(
                "the {} failed: {}, where {accepts} accepts and {rejects} rejects; {message}",
                self.role,
                run.usage.ending
            ),
        }
    }

    /// As a checker: why `actual` is wrong, if it is.
    pub fn complaint(&self, input: &str, actual: &str, expected: &str) -> Result<Option<String>> {
        // A strict checker wants one of the two endings, and shows which by accepting the expected answer.
        let convention = self.helper.helper.convention;
        let mut own_complaint = String::new();
        for ending in if convention == Convention::Flat { ["", "\n"] } else { ["\n", ""] } {
            let [actual, expected] = [actual, expected].map(|text| match convention {
                Convention::Icpc => text.into(),
                _ => Vec::from_iter(text.trim_end().lines().map(str::trim_end)).join("\n") + ending,
            });
            let ruling = self.ask(input, &actual, &expected);
            if let Ok(None) = ruling {
                return ruling;
            }
            // Python exits with 1 on a syntax error too, so a rejection alone proves nothing.
            match self.ask(input, &expected, &expected) {
                Ok(None) => return ruling,
                Ok(Some(complaint)) => {
                    own_complaint = format!(
                        "the checker failed: it rejects even the expected answer; {complaint}"
                    )
                }
                Err(error) => own_complaint = format!("{error:#}"),
            }
        }
        bail!(own_complaint)
    }

    pub fn ask(&self, input: &str, actual: &str, expected: &str) -> Result<Option<String>> {
        let program = self.program(input.len() + actual.len())?;
        let run = match self.helper.helper.convention {
            Convention::Icpc => {
                // Its flags go last, and it runs in the folder that takes its feedback.
                let (mut program, flags) = (program.clone(), &self.helper.helper.arguments);
                program.words.truncate(program.words.len() - flags.len());
                let files = [("input", input), ("answer", expected), (LOG_FILE, "")];
                program.args(["input", "answer", "./"]).args(flags).run_among_files(actual, &files)
            }
            _ => program.run_with_files(
                "",
                &[("input", input), ("actual", actual), ("expected", expected)],
                Limits::GENEROUS,
            ),
        };
        let run = run.context("the checker failed")?;
        self.ruling(&run, &format!("{}{}{}", run.log, run.stdout, run.stderr))
    }
}
