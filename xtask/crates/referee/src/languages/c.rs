//! C. What it shares with C++ is in `gcc`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::gcc::{self, Driver};
use super::language::{Checking, Extra, Facts, Finding, Language};
use crate::build::{Builder, Profile, Recipe, Source};
use crate::process::Program;
use crate::source_map::SourceMap;

pub struct C;

const DRIVER: Driver = Driver {
    usual: "gcc",
    variable: "CC",
    flags_variable: "CFLAGS",
    path_variable: "C_INCLUDE_PATH",
    kind: "c",
};
const STANDARDS: [&str; 2] = ["99", "11"];

impl Language for C {
    fn facts(&self) -> &'static Facts {
        &Facts {
            name: "C",
            key: "c",
            extensions: &["c"],
            programs: &[],
            page_names: &["C99", "C11"],
            extra_time: Extra::NONE,
            extra_memory: Extra::NONE,
            template: include_str!("../../templates/solution.c"),
            comment_mark: "//",
            slow_io: &[],
        }
    }

    fn recipes(&self, source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        gcc::recipes(&DRIVER, &STANDARDS, source, builder)
    }

    fn own_files(&self, file: &Path, builder: &Builder) -> Result<Vec<PathBuf>> {
        gcc::own_files(&DRIVER, STANDARDS[0], file, builder)
    }

    fn warnings(&self, messages: &str) -> Vec<String> {
        gcc::warnings(messages)
    }

    fn checking(&self) -> Option<&'static Checking> {
        Some(&Checking { profiles: &[Profile::Checked], ..gcc::CHECKING })
    }

    fn finding(&self, stderr: &str, source: &SourceMap) -> Option<Finding> {
        gcc::finding(stderr, source)
    }

    fn sampler(&self, file: &Path, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
        gcc::sampler(self, file, plain, builder)
    }

    fn with_line_numbers(&self, sampler: &Program, log: String) -> Result<String> {
        gcc::with_line_numbers(sampler, &log)
    }

    fn hand_in(&self, file: &Path, builder: &Builder) -> Result<String> {
        gcc::inlined(&DRIVER, STANDARDS[0], file, builder)
    }
}
