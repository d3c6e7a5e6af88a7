//! A program of the problem's own that accepts or rejects: a checker or an interactor.

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::build::Builder;
use crate::cases::Case;
use crate::excerpt::section;
use crate::helper::{Helper, HelperProgram, Owner};
use crate::process::{Concurrency, Limits, Program, Run, TextFile};
use crate::verdict::{Failure, Verdict};

/// testlib's other ways to reject: presentation error, output left over, partial points, early end.
/// They hold for testlib alone, as Python exits with 2 when it cannot open its script.
const TESTLIB_REJECTIONS: [i32; 4] = [2, 4, 7, 8];

/// A checker or an interactor, with the exit codes of its kind.
pub struct JudgeProgram {
    build: HelperProgram,
    /// `checker` or `interactor`.
    role: &'static str,
}

impl JudgeProgram {
    /// Starts to build it.
    pub fn start(role: &'static str, helper: &Helper, builder: &Builder) -> Self {
        let build = helper.prepare(builder);
        build.start();
        Self { build, role }
    }

    /// Whether it is a package's, and cannot be built here.
    pub fn is_left_out(&self) -> Result<bool> {
        Ok(self.build.helper.is_from_package() && self.build.program(0)?.is_none())
    }

    /// The build that suits so many bytes of input.
    pub fn program(&self, bytes: usize) -> Result<&Program> {
        let has_failed = || format!("the {} failed", self.role);
        self.build.program(bytes).with_context(has_failed)?.with_context(has_failed)
    }

    /// What its exit code means. `said` is what it printed for us.
    pub fn ruling(&self, run: &Run, said: &str) -> Option<Failure> {
        let role = self.role;
        let message = section(&format!("the {role} says"), said.trim()).trim_end().to_owned();
        let is_icpc = self.build.helper.owner == Owner::IcpcPackage;
        let (accepts, rejects) = if is_icpc { (42, 43) } else { (0, 1) };
        let has_testlib_codes = self.build.uses_testlib && !is_icpc;
        match run.usage.exit_code {
            Some(code) if code == accepts => None,
            Some(code) if code == rejects => Some(Failure::new(Verdict::WrongAnswer, message)),
            Some(code) if has_testlib_codes && TESTLIB_REJECTIONS.contains(&code) => {
                Some(Failure::new(Verdict::WrongAnswer, message))
            }
            _ => {
                let codes = format!("where {accepts} accepts and {rejects} rejects");
                let reason = format!("the {role} failed: {}, {codes}; {message}", run.usage.ending);
                Some(Failure::new(Verdict::CheckerFailed, reason))
            }
        }
    }

    /// As a checker: why `actual` is not accepted, if it is not.
    pub fn check(
        &self,
        input: &str,
        actual: &str,
        expected: &str,
        arguments: &[String],
    ) -> Result<Option<Failure>> {
        let endings = match self.build.helper.owner {
            // Its exit codes cannot come by accident, and its answer file need not be an output.
            Owner::IcpcPackage => return self.ask_as_icpc(input, actual, expected, arguments),
            Owner::FlatPackage => ["", "\n"],
            Owner::User | Owner::Stranger => ["\n", ""],
        };
        // A strict checker wants one of the two endings, and shows which by accepting the answer.
        let mut fault = None;
        for ending in endings {
            let tidy = |text: &str| text.trim_end().lines().map(str::trim_end).join("\n") + ending;
            let expected = tidy(expected);
            let Some(failure) = self.ask(input, &tidy(actual), &expected)? else { return Ok(None) };
            // Python exits with 1 on a syntax error too, so a rejection alone proves nothing.
            let Some(own) = self.ask(input, &expected, &expected)? else {
                return Ok(Some(failure));
            };
            fault = Some(if own.verdict == Verdict::CheckerFailed {
                own
            } else {
                let why = "the checker failed: it rejects even the expected answer";
                Failure::new(Verdict::CheckerFailed, format!("{why}; {}", own.reason))
            });
        }
        Ok(fault)
    }

    /// As the checker of an interactive problem, which gets the interactor's log as the output.
    pub fn check_log(&self, case: &Case, log: &str) -> Result<Option<Failure>> {
        self.ask(&case.input, log, case.expected.as_deref().unwrap_or_default())
    }

    fn ask(&self, input: &str, actual: &str, expected: &str) -> Result<Option<Failure>> {
        let files = [
            TextFile { name: "input", text: input },
            TextFile { name: "actual", text: actual },
            TextFile { name: "expected", text: expected },
        ];
        self.run(self.program(input.len() + actual.len())?, "", &files)
    }

    fn ask_as_icpc(
        &self,
        input: &str,
        actual: &str,
        expected: &str,
        arguments: &[String],
    ) -> Result<Option<Failure>> {
        let files =
            [TextFile { name: "input", text: input }, TextFile { name: "answer", text: expected }];
        let mut program = self.program(input.len() + actual.len())?.clone();
        // It runs in the folder that takes its feedback.
        program.last_words.push("./".into());
        program.last_words.extend(arguments.iter().map(Into::into));
        self.run(&program, actual, &files)
    }

    fn run(&self, program: &Program, stdin: &str, files: &[TextFile]) -> Result<Option<Failure>> {
        let run = Concurrency::Shared.during(|| program.run_now(stdin, files, Limits::GENEROUS));
        let run = run.context("the checker failed")?;
        Ok(self.ruling(&run, &format!("{}{}{}", run.log, run.stdout, run.stderr)))
    }
}
