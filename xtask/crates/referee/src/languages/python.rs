//! Python, as CPython runs it.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::language::{Extra, Facts, Language, SlowIo};
use crate::build::{
    Builder, Purpose, Recipe, Source, first_line_of, idle_bytes, run_tool, version_of, words,
};
use crate::files::{shown, source_text};
use crate::process::{Program, TextFile};
use crate::site::Site;

pub struct Python;

/// An implementation of Python.
pub struct Interpreter {
    pub command: &'static str,
    /// What a judge's menu calls it.
    pub dialect: &'static str,
}

const CPYTHON: Interpreter =
    Interpreter { command: if cfg!(windows) { "python" } else { "python3" }, dialect: "Python 3" };

pub const FACTS: Facts = Facts {
    name: "Python",
    key: "python",
    extensions: &["py"],
    programs: &["python", "py"],
    page_names: &["Python 3"],
    extra_time: Extra { times: 3.0, plus: 2.0 },
    extra_memory: Extra { times: 2.0, plus: 32.0 },
    template: include_str!("../../templates/solution.py"),
    comment_mark: "#",
    slow_io: &[
        SlowIo {
            mark: "input()",
            cured_by: &["input =", "input=", "def input"],
            cure: "read with `sys.stdin.readline()`, which keeps the line break",
        },
        SlowIo {
            mark: "print(",
            cured_by: &["print =", "print="],
            cure: "collect the lines in a list, and print `\"\\n\".join(lines)` once",
        },
    ],
};

/// The hyphen keeps it from hiding a module that the user's code imports.
const INSPECT: TextFile =
    TextFile { name: "inspect-source.py", text: include_str!("../../runners/inspect_source.py") };
const ALONE: &str = include_str!("../../runners/alone.py");

/// The packages that AtCoder is last known to have.
const ON_ATCODER: [&str; 12] = [
    "atcoder",
    "bitarray",
    "gmpy2",
    "more_itertools",
    "mpmath",
    "networkx",
    "numba",
    "numpy",
    "pandas",
    "scipy",
    "sortedcontainers",
    "sympy",
];

impl Interpreter {
    /// Its own path. A version manager's launcher would add its time to every run.
    fn path(&self) -> Result<OsString> {
        let ask = ["-S", "-X", "utf8", "-c", "import sys; print(sys.executable)"];
        Ok(first_line_of(self.command.as_ref(), &ask)?.into())
    }

    /// The recipe that checks a script's syntax, and runs it as a judge does.
    pub fn recipe(&self, mut source: Source, builder: &Builder) -> Result<Recipe> {
        // A second dot keeps an attempt called queue.py from hiding the standard module.
        source.name.set_extension("copy.py");
        let python = vec![self.path()?];
        let inspect = words(&format!("-I -S -X utf8 -W ignore {} warnings", INSPECT.name));
        let mut recipe = Recipe {
            more_files: vec![INSPECT],
            dialect: self.dialect.into(),
            version: version_of(&python[0])?,
            compile: [python.clone(), inspect, vec![source.argument()]].concat(),
            runner: [python, words("-X utf8 -W ignore")].concat(),
            product: source.name.clone(),
            ..Recipe::default()
        };
        if builder.purpose.is_helper() || matches!(builder.site, Site::Boj | Site::AtCoder) {
            recipe.runner.extend(words("-X int_max_str_digits=0"));
        }
        if builder.purpose == Purpose::HelperInPlace {
            // Nothing may be written where it lies.
            recipe.runner.push("-B".into());
            recipe.product = std::path::absolute(&source.original)?;
        } else {
            recipe.runner.push("-E".into());
        }
        if builder.purpose == Purpose::HandIn && builder.site != Site::AtCoder {
            // No installed package can be imported then.
            recipe.runner.extend(["-S".into(), "-c".into(), ALONE.into()]);
        }
        Ok(Recipe { source, ..recipe })
    }

    pub fn runtime_bytes(&self) -> Result<u64> {
        idle_bytes([vec![self.path()?], words("-E -c pass")].concat())
    }

    /// The text of a file, unless it imports something that the judge lacks.
    pub fn hand_in(&self, file: &Path, builder: &Builder) -> Result<String> {
        let mut command = [vec![self.path()?], words("-I -S -X utf8 -W ignore -c")].concat();
        command.extend([INSPECT.text.into(), "imports".into(), std::path::absolute(file)?.into()]);
        // A file with a syntax error lists nothing, and compiling it will say why.
        let listing = run_tool(&command, &builder.cache.entry("empty")?, "")?.stdout;
        for (line, module) in listing.lines().filter_map(|entry| entry.split_once(' ')) {
            let place = format!("{}:{line}", shown(file));
            for neighbour in [format!("{module}.py"), format!("{module}/")] {
                let neighbour = file.with_file_name("").join(neighbour);
                if neighbour.exists() {
                    let why = "which the judge will not have; move that code into the one file";
                    bail!("{place} imports {}, {why}", shown(&neighbour));
                }
            }
            let is_on_judge = builder.site == Site::AtCoder && ON_ATCODER.contains(&module);
            ensure!(
                is_on_judge,
                "{place} imports `{module}`, but the judge has only the standard library"
            );
        }
        source_text(file)
    }
}

/// The compiler's warnings are those of `inspect_source.py`.
pub fn warnings(messages: &str) -> Vec<String> {
    let lines = messages.lines().filter(|line| line.contains(": warning: "));
    lines.map(|line| line.replacen(": warning: ", ": ", 1)).collect()
}

/// One of our scripts, which is given the script of `plain` to run.
fn runner(name: &str, code: &str, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
    // They need `fork` and `setitimer`.
    if !cfg!(unix) {
        return Ok(None);
    }
    let built =
        Python.build_source(Source::new(name.as_ref(), code.into()), &builder.for_helper())?;
    let Some(runner) = built.ready() else { return Ok(None) };
    let mut program = plain.clone();
    let script_at = program.words.len() - 1;
    program.words.insert(script_at, runner.words[runner.words.len() - 1].clone());
    Ok(Some(program))
}

impl Language for Python {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn recipes(&self, source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        Ok(vec![CPYTHON.recipe(source, builder)?])
    }

    fn runtime_bytes(&self) -> Result<u64> {
        CPYTHON.runtime_bytes()
    }

    fn faster_choice(&self) -> Option<&'static str> {
        Some("pypy")
    }

    fn warnings(&self, messages: &str) -> Vec<String> {
        warnings(messages)
    }

    fn warm_runner(&self, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
        runner("warm.py", include_str!("../../runners/warm.py"), plain, builder)
    }

    fn sampler(&self, _: &Path, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
        runner("sampler.py", include_str!("../../runners/sampler.py"), plain, builder)
    }

    fn hand_in(&self, file: &Path, builder: &Builder) -> Result<String> {
        CPYTHON.hand_in(file, builder)
    }
}
