//! Python, as PyPy runs it. `--lang pypy` chooses it for a `.py` file.

use std::path::Path;

use anyhow::Result;

use super::language::{Extra, Facts, Language};
use super::python::{self, Interpreter, Python};
use crate::build::{Builder, Built, Recipe, Source};
use crate::process::Program;

pub struct PyPy;

const PYPY: Interpreter = Interpreter { command: "pypy3", dialect: "PyPy3" };

impl Language for PyPy {
    fn facts(&self) -> &'static Facts {
        &Facts {
            name: "PyPy",
            key: "pypy",
            programs: &["pypy"],
            page_names: &["PyPy3"],
            extra_memory: Extra { times: 2.0, plus: 128.0 },
            ..python::FACTS
        }
    }

    fn recipes(&self, source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        Ok(vec![PYPY.recipe(source, builder)?])
    }

    fn runtime_bytes(&self) -> Result<u64> {
        PYPY.runtime_bytes()
    }

    fn warnings(&self, messages: &str) -> Vec<String> {
        python::warnings(messages)
    }

    /// PyPy's compiled code knows its function but not its line, so CPython stands in for it.
    fn sampler(&self, file: &Path, _: &Program, builder: &Builder) -> Result<Option<Program>> {
        let Ok(Built::Ready(plain)) = Python.build(file, builder) else { return Ok(None) };
        Python.sampler(file, &plain, builder)
    }

    fn hand_in(&self, file: &Path, builder: &Builder) -> Result<String> {
        PYPY.hand_in(file, builder)
    }
}
