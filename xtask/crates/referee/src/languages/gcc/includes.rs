//! C and C++ as one file. The preprocessor says which `#include` brought in which file, and each of
//! the user's own is replaced by that file. The preprocessor then confirms that nothing changed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::compiler::{Compiler, Driver};
use crate::build::{Builder, run_tool, words};
use crate::files::source_text;
use crate::site::Site;

/// These macros differ between two texts of one program.
const PLACE_AND_TIME: &str = "-w -D__LINE__=0 -D__FILE__=0 -D__BASE_FILE__=0 -D__TIME__=0";

/// One reading of a file by the preprocessor.
struct Visit {
    path: PathBuf,
    /// The number of the line that comes next in the preprocessor's output.
    next_line: usize,
    includes: Vec<Include>,
}

/// An `#include` that the preprocessor obeyed.
struct Include {
    line: usize,
    /// With its quotes or angle brackets.
    name: String,
    /// `None` if the file had been read before, and is not to be read twice.
    visit: Option<Visit>,
}

/// The preprocessor, with the judge's macros and the user's folders.
struct Preprocessor<'a> {
    compiler: Compiler,
    driver: &'a Driver,
    standard: &'a str,
    builder: &'a Builder,
}

/// The text of `file` with the user's own headers in it.
pub fn inlined(driver: &Driver, standard: &str, file: &Path, builder: &Builder) -> Result<String> {
    let preprocessor = Preprocessor::new(driver, standard, builder);
    let original = source_text(file)?;
    // If it cannot be preprocessed, compiling it will say why.
    let Some(visit) = preprocessor.visit(file)? else { return Ok(original) };
    let text = preprocessor.expand(&visit, &original)?;
    if text != original {
        let before = preprocessor.tokens(&original, Some(file))?;
        let as_on_judge = Compiler::of(driver).on_judge(builder.site);
        let after = Preprocessor { compiler: as_on_judge, ..preprocessor }.tokens(&text, None)?;
        let cure = "paste their code into the file yourself";
        ensure!(before == after, "the headers of {} cannot be inlined; {cure}", file.display());
    }
    Ok(text)
}

/// `file` and the user's own headers that it includes.
pub fn own_files(
    driver: &Driver,
    standard: &str,
    file: &Path,
    builder: &Builder,
) -> Result<Vec<PathBuf>> {
    let compiler = Compiler::of(driver);
    let preprocessor = Preprocessor { compiler, driver, standard, builder };
    let mut files = vec![file.to_owned()];
    let mut waiting = Vec::from_iter(preprocessor.visit(file)?);
    while let Some(visit) = waiting.pop() {
        for include in visit.includes {
            if preprocessor.is_users(&include.name, &visit.path)
                && let Some(header) = include.visit
            {
                files.push(header.path.clone());
                waiting.push(header);
            }
        }
    }
    Ok(files)
}

impl<'a> Preprocessor<'a> {
    fn new(driver: &'a Driver, standard: &'a str, builder: &'a Builder) -> Self {
        Self { compiler: Compiler::of(driver).without_macros(), driver, standard, builder }
    }

    /// Its output for `text`, unless it fails. `file` tells where to look for neighbours.
    fn run(&self, flags: &str, text: &str, file: Option<&Path>) -> Result<Option<String>> {
        let mut command = self.compiler.command.clone();
        command
            .extend(words(&format!("-E -x{} -std=gnu{} {flags}", self.driver.kind, self.standard)));
        command.extend(self.builder.site.defines().iter().map(OsString::from));
        if let Some(file) = file {
            command
                .extend(["-iquote".into(), std::path::absolute(file)?.with_file_name("").into()]);
        }
        command.extend(self.compiler.flags());
        command.push("-".into());
        let run = run_tool(&command, &self.builder.cache.entry("empty")?, text)?;
        Ok((run.usage.exit_code == Some(0)).then_some(run.stdout))
    }

    /// The program that a text stands for, without its white space.
    fn tokens(&self, text: &str, file: Option<&Path>) -> Result<Option<String>> {
        let output = self.run(&format!("-P {PLACE_AND_TIME}"), text, file)?;
        Ok(output.map(|output| output.split_whitespace().collect()))
    }

    /// All that the preprocessor reads for `file`.
    fn visit(&self, file: &Path) -> Result<Option<Visit>> {
        let Some(output) = self.run("-dI", &source_text(file)?, Some(file))? else {
            return Ok(None);
        };
        let mut open = vec![Visit::new(std::path::absolute(file)?)];
        for line in output.lines() {
            follow(line, &mut open).context("the preprocessor's output is not understood")?;
        }
        Ok(open.pop())
    }

    /// Whether a name in `includer` stands for a header that the judge lacks.
    fn is_users(&self, name: &str, includer: &Path) -> bool {
        let path = name.trim_matches(['"', '<', '>']);
        let is_atcoders = self.builder.site == Site::AtCoder && path.starts_with("atcoder/");
        if is_atcoders || path == "bits/stdc++.h" {
            return false;
        }
        let is_neighbour = name.starts_with('"') && includer.with_file_name(path).is_file();
        is_neighbour || self.compiler.folders.iter().any(|folder| folder.path.join(path).is_file())
    }

    /// The `code` of a visit, with each header of the user's in the place of its `#include`.
    fn expand(&self, visit: &Visit, code: &str) -> Result<String> {
        let mut text = String::new();
        for (number, line) in (1..).zip(code.split_inclusive('\n')) {
            let include = visit.includes.iter().find(|include| include.line == number);
            let Some(include) = include.filter(|found| self.is_users(&found.name, &visit.path))
            else {
                text += line;
                continue;
            };
            // A comment may end before the directive, or begin after it.
            let (before, after) = line.split_once(&include.name).unwrap_or((line, ""));
            add_line(&mut text, before.rsplit_once('#').map_or("", |(start, _)| start));
            if let Some(header) = &include.visit {
                let code = self.expand(header, &source_text(&header.path)?)?;
                let lines = code.split_inclusive('\n').filter(|line| !is_pragma_once(line));
                add_line(&mut text, &lines.collect::<String>());
            }
            add_line(&mut text, after.trim_start());
        }
        Ok(text)
    }
}

impl Visit {
    fn new(path: PathBuf) -> Self {
        Self { path, next_line: 1, includes: Vec::new() }
    }
}

/// Takes in one line of the preprocessor's output. `open` are the files that it is inside of.
fn follow(line: &str, open: &mut Vec<Visit>) -> Option<()> {
    // Such as `# 12 "a.h" 2`, where 1 enters a file and 2 comes back to one.
    let Some(marker) = regex!(r#"^# (\d+) "(.*)"( [12])?( \d)*$"#).captures(line) else {
        let visit = open.last_mut()?;
        if let Some(name) = regex!(r#"^#include ("[^"]*"|<[^>]*>)"#).captures(line) {
            let name = name[1].to_owned();
            visit.includes.push(Include { line: visit.next_line, name, visit: None });
        }
        visit.next_line += 1;
        return Some(());
    };
    match marker.get(3).map(|flag| flag.as_str()) {
        Some(" 1") => {
            let path = marker[2].replace("\\\\", "\\").replace("\\\"", "\"");
            open.push(Visit::new(path.into()));
        }
        Some(_) => {
            let ended = open.pop()?;
            // The compiler reads some headers unasked, and those have no `#include`.
            if let Some(include) = open.last_mut()?.includes.last_mut() {
                include.visit.get_or_insert(ended);
            }
        }
        None => {}
    }
    open.last_mut()?.next_line = marker[1].parse().ok()?;
    Some(())
}

fn add_line(text: &mut String, line: &str) {
    if !line.trim().is_empty() {
        *text += line.trim_end();
        text.push('\n');
    }
}

fn is_pragma_once(line: &str) -> bool {
    let Some(directive) = line.trim_start().strip_prefix('#') else { return false };
    directive.split_whitespace().take(2).eq(["pragma", "once"])
}
