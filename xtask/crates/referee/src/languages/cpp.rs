//! C++. What it shares with C is in `gcc`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::gcc::{self, Driver, includes_testlib};
use super::language::{Checking, Extra, Facts, Finding, Language, SlowIo};
use crate::build::{Builder, Recipe, Source};
use crate::process::Program;
use crate::site::Site;
use crate::source_map::SourceMap;

pub struct Cpp;

const DRIVER: Driver = Driver {
    usual: "g++",
    variable: "CXX",
    flags_variable: "CXXFLAGS",
    path_variable: "CPLUS_INCLUDE_PATH",
    kind: "c++",
};

const UNTIE: &str = "start `main` with `ios::sync_with_stdio(false); cin.tie(nullptr);`";

/// The standards to try. C++14 is for code with a name that later ones took, such as `size`.
fn standards(builder: &Builder) -> &'static [&'static str] {
    if builder.site == Site::AtCoder && !builder.purpose.is_helper() {
        return &["++23"];
    }
    &["++17", "++20", "++23", "++14"]
}

impl Language for Cpp {
    fn facts(&self) -> &'static Facts {
        &Facts {
            name: "C++",
            key: "cpp",
            extensions: &["cpp", "cc", "cxx", "c++"],
            programs: &[],
            page_names: &["C++17", "C++20"],
            extra_time: Extra::NONE,
            extra_memory: Extra::NONE,
            template: include_str!("../../templates/solution.cpp"),
            comment_mark: "//",
            slow_io: &[
                SlowIo { mark: "endl", cured_by: &["define endl"], cure: "write '\\n' for `endl`" },
                SlowIo { mark: "cin", cured_by: &[".tie(", "->tie("], cure: UNTIE },
                SlowIo { mark: "cin", cured_by: &["sync_with_stdio"], cure: UNTIE },
            ],
        }
    }

    fn recipes(&self, source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        if includes_testlib(&source.text) {
            // Each try takes seconds, and most such programs are written for a new standard.
            return gcc::recipes(&DRIVER, &["++20", "++23", "++17", "++14"], source, builder);
        }
        gcc::recipes(&DRIVER, standards(builder), source, builder)
    }

    fn own_files(&self, file: &Path, builder: &Builder) -> Result<Vec<PathBuf>> {
        gcc::own_files(&DRIVER, standards(builder)[0], file, builder)
    }

    fn warnings(&self, messages: &str) -> Vec<String> {
        gcc::warnings(messages)
    }

    fn checking(&self) -> Option<&'static Checking> {
        Some(&gcc::CHECKING)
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
        gcc::inlined(&DRIVER, standards(builder)[0], file, builder)
    }
}
