//! Python.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use super::build::Built;
use super::language::Site;
use super::recipe::{Recipe, Source, first_line_of, words};
use crate::excerpt::first_errors;
use crate::files::stem;
use crate::process::{Limits, Program};

pub fn recipe(mut source: Source, site: Site) -> Result<Recipe> {
    // A second dot keeps an attempt called queue.py from hiding the standard module.
    source.name.set_extension("copy.py");
    let mut runner = [vec![interpreter()?], words("-E -X utf8 -W ignore")].concat();
    runner.extend(words(if site == Site::AtCoder { "-X int_max_str_digits=0" } else { "" }));
    let compile = [runner.clone(), words("-m py_compile"), vec![source.argument()]].concat();
    let (product, dialect) = (source.name.clone(), "Python 3".into());
    Ok(Recipe { source, dialect, compile, runner, product, ..Recipe::default() })
}

/// It runs where it lies, so that it can import its neighbours. It writes nothing there.
pub fn python_in_place(file: &Path) -> Result<Built> {
    let python = Program::new(interpreter()?).args(words("-B -X utf8"));
    let file = fs_err::metadata(file).and(std::path::absolute(file))?;
    let parse = ["-c", "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"];
    let run = python.clone().args(parse).args([&file]).run("", Limits::GENEROUS)?;
    Ok(match run.usage.exit_code {
        Some(0) => Built::Ready(python.args([file]).in_scratch_folder()),
        _ => Built::Refused(first_errors(&run.stderr)),
    })
}

/// A judge gets one file, so it cannot import another of the user's.
pub fn refuse_neighbours(file: &Path, code: &str) -> Result<()> {
    let code = regex!("#.*").replace_all(code, "");
    let imports = regex!(r"(?m)(?:^|[;:])\s*(?:import ([^;:\r\n]*)|from (.*?) import)");
    let lists = imports.captures_iter(&code).map(|import| import.extract::<1>().1[0]);
    let names = lists.flat_map(|list| list.split(',')).flat_map(|it| regex!("[^ .]+").find(it));
    for name in names.map(|name| name.as_str()).filter(|name| *name != stem(file)) {
        let [script, folder] = [&format!("{name}.py"), name].map(|it| file.with_file_name(it));
        let neighbour = if script.is_file() { script } else { folder.join("") };
        let ask = "import importlib.util as u, sys; print(u.find_spec(sys.argv[1]))";
        if neighbour.exists() && first_line_of(&interpreter()?, &["-I", "-c", ask, name])? == "None"
        {
            let (file, neighbour) = (file.display(), neighbour.display());
            let cure = "move that code into the one file";
            bail!("{file} imports {neighbour}, which the judge will not have; {cure}");
        }
    }
    Ok(())
}

/// A version manager's launcher would add its own time to every run, so this looks behind it.
fn interpreter() -> Result<OsString> {
    let name = if cfg!(windows) { "python" } else { "python3" };
    let ask = ["-X", "utf8", "-c", "import sys; print(sys.executable)"];
    Ok(first_line_of(name.as_ref(), &ask)?.into())
}
