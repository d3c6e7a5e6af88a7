//! Python, as PyPy runs it. `--lang pypy` chooses it for a `.py` file.

use std::path::Path;

use anyhow::Result;

use super::language::{Extra, Facts, Language};
use super::python::{self, Interpreter};
use crate::build::{Builder, Recipe, Source};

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

    fn hand_in(&self, file: &Path, builder: &Builder) -> Result<String> {
        PYPY.hand_in(file, builder)
    }
}
