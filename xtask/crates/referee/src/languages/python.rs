//! Python.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};

use super::build::Built;
use super::language::Site;
use super::recipe::{Recipe, Source, first_line_of, words};
use crate::excerpt::first_errors;
use crate::files::stem;
use crate::process::{Limits, Program};

pub fn recipe(mut source: Source, site: Site) -> Result<Recipe> {
    // A second dot keeps an attempt called queue.py from hiding the standard module.
    source.name.set_extension("copy.py");
    let mut runner = [vec![interpreter()?], words(&["-E", "-X", "utf8", "-W", "ignore"])].concat();
    if site == Site::AtCoder {
        runner.extend(words(&["-X", "int_max_str_digits=0"]));
    }
    let compile = [runner.clone(), words(&["-m", "py_compile"]), vec![source.argument()]].concat();
    let (product, dialect) = (source.name.clone(), "Python 3".into());
    Ok(Recipe { source, dialect, compile, runner, product, ..Recipe::default() })
}

/// It runs where it lies, so that it can import its neighbours. It writes nothing there.
pub fn python_in_place(file: &Path) -> Result<Built> {
    let (python, file) =
        (Program::new(interpreter()?).args(["-B", "-X", "utf8"]), std::path::absolute(file)?);
    fs_err::metadata(&file)?;
    let parse = ["-c", "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"];
    let run = python.clone().args(parse).args([&file]).run("", Limits::GENEROUS)?;
    Ok(match run.usage.exit_code {
        Some(0) => Built::Ready(python.args([file]).in_scratch_folder()),
        _ => Built::Refused(first_errors(&run.stderr)),
    })
}

/// A judge gets one file, so it cannot import another of the user's.
pub fn refuse_neighbours(file: &Path, code: &str) -> Result<()> {
    let statements =
        code.lines().flat_map(|line| line.split('#').next().unwrap_or_default().split([';', ':']));
    let lists = statements.map(str::trim).filter_map(|text| {
        text.strip_prefix("import ")
            .or_else(|| Some(text.strip_prefix("from ")?.split_once(" import")?.0))
    });
    let names = lists
        .flat_map(|list| list.split(','))
        .filter_map(|name| name.split([' ', '.']).find(|part| !part.is_empty()));
    for name in names.filter(|name| *name != stem(file)) {
        let (script, folder) =
            (file.with_file_name(format!("{name}.py")), file.with_file_name(name));
        let Some(neighbour) = [script, folder]
            .into_iter()
            .find(|path| path.is_dir() || path.is_file() && path.extension().is_some())
        else {
            continue;
        };
        let ask =
            ["-I", "-c", "import importlib.util as u, sys; print(u.find_spec(sys.argv[1]))", name];
        ensure!(
            first_line_of(&interpreter()?, &ask)? != "None",
            "{} imports {}, which the judge will not have; move that code into the one file",
            file.display(),
            neighbour.display()
        );
    }
    Ok(())
}

/// A version manager's launcher would add its own time to every run, so this looks behind it.
fn interpreter() -> Result<OsString> {
    let name = if cfg!(windows) { "python" } else { "python3" };
    Ok(first_line_of(name.as_ref(), &["-X", "utf8", "-c", "import sys; print(sys.executable)"])?
        .into())
}
