//! A program of the problem's own that accepts or rejects: a checker or an interactor.

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;

use crate::excerpt::section;
use crate::helper::{Convention, HelperProgram};
use crate::process::{Concurrency, Limits, Program, Run};

pub struct JudgeProgram {
    pub helper: HelperProgram,
    pub role: &'static str,
}

impl JudgeProgram {
    pub fn program(&self, bytes: usize) -> Result<&Program> {
        let program = self.helper.program(bytes).and_then(|it| it.context("it cannot be built"));
        program.with_context(|| format!("the {} failed", self.role))
    }

    /// Why it rejects, if it does. `said` is what it printed for us.
    pub fn ruling(&self, run: &Run, said: &str) -> Result<Option<String>> {
        let (role, is_icpc) = (self.role, self.helper.convention == Convention::Icpc);
        let message = section(&format!("the {role} says"), said.trim()).trim_end().to_owned();
        let [accepts, rejects] = if is_icpc { [42, 43] } else { [0, 1] };
        let codes = format!("{accepts} accepts and {rejects} rejects");
        match run.usage.exit_code {
            Some(code) if code == accepts => Ok(None),
            Some(code) if code == rejects => Ok(Some(message)),
            // Only testlib's: Python exits with 2 when it cannot open its script.
            Some(2 | 4 | 7 | 8) if self.helper.uses_testlib && !is_icpc => Ok(Some(message)),
            _ => bail!("the {role} failed: {}, where {codes}; {message}", run.usage.ending),
        }
    }

    /// As a checker: why `actual` is wrong, if it is.
    pub fn complaint(&self, input: &str, actual: &str, expected: &str) -> Result<Option<String>> {
        // A strict checker wants one of the two endings, and shows which by accepting the expected answer.
        let (convention, mut fault) = (self.helper.convention, None);
        for ending in if convention == Convention::Flat { ["", "\n"] } else { ["\n", ""] } {
            let [actual, expected] = [actual, expected].map(|text| match convention {
                Convention::Icpc => text.into(),
                _ => text.trim_end().lines().map(str::trim_end).join("\n") + ending,
            });
            let ruling = self.ask(input, &actual, &expected);
            if let Ok(None) = ruling {
                return ruling;
            }
            // Python exits with 1 on a syntax error too, so a rejection alone proves nothing.
            fault = Some(match self.ask(input, &expected, &expected) {
                Ok(None) => return ruling,
                Ok(Some(why)) => {
                    anyhow!("the checker failed: it rejects even the expected answer; {why}")
                }
                Err(error) => error,
            });
        }
        Err(fault.expect("both endings were tried"))
    }

    pub fn ask(&self, input: &str, actual: &str, expected: &str) -> Result<Option<String>> {
        let program = self.program(input.len() + actual.len())?;
        let (stdin, files) = match self.helper.convention {
            Convention::Icpc => (actual, vec![("input", input), ("answer", expected)]),
            _ => ("", vec![("input", input), ("actual", actual), ("expected", expected)]),
        };
        let run = || program.run_now(stdin, &files, Limits::GENEROUS);
        let run = Concurrency::Shared.during(run).context("the checker failed")?;
        self.ruling(&run, &format!("{}{}{}", run.log, run.stdout, run.stderr))
    }
}
