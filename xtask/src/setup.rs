//! The problem that a command is about, and the means to build its programs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use referee::{Builder, Problem, is_plain_name, shown, stray_files};
use stress::{InputOptions, Inputs, Legality, add_package};

use crate::naming::{problem_name, problems_in};
use crate::places::{Places, typed_command};
use crate::rust_project::Crates;
use crate::templates::is_template;
use crate::terminal::Terminal;

/// The most known problems that an error lists.
const MOST_LISTED: usize = 20;

#[derive(Default, clap::Args)]
#[group(id = "setup")]
pub struct Args {
    /// The problem, as 1753 or p1753, or a file that is named after it
    #[arg(value_name = "PROBLEM")]
    pub subject: String,
    /// Also use the tests and programs in this folder [default: look in $BOJ_PACKAGES]
    #[arg(long, value_name = "DIR")]
    pub package: Option<PathBuf>,
}

/// A problem, loaded.
pub struct Setup<'a> {
    pub places: &'a Places,
    pub terminal: &'a Terminal,
    pub problem: Problem,
    pub builder: Builder,
    /// The user's own solution, unless it is still a template.
    pub solution: Option<PathBuf>,
}

impl Args {
    /// The file that was given in place of the problem. A problem's name has no dot.
    pub fn file(&self) -> Option<&Path> {
        let path = Path::new(&self.subject);
        path.extension().map(|_| path)
    }

    fn problem_name(&self, places: &Places) -> Result<String> {
        let known = places.known_problems()?;
        let given = &self.subject;
        if let Some(file) = self.file() {
            fs_err::metadata(file)?;
            let is_known =
                |name: &str| known.contains(name) || matches!(places.package_of(name), Ok(Some(_)));
            return the_one_problem(file, problems_in(&std::path::absolute(file)?, is_known));
        }
        let spellings = [given.clone(), format!("p{}", given.to_lowercase()), problem_name(given)];
        if let Some(name) = spellings.into_iter().find(|name| known.contains(name)) {
            return Ok(name);
        }
        let name = problem_name(given);
        let is_elsewhere = self.package.is_some() || places.package_of(&name)?.is_some();
        let is_usable =
            is_plain_name(given) && (is_elsewhere || !places.solutions_of(&name)?.is_empty());
        let mut cure = format!("start it with `{} new`, or give --package DIR", typed_command());
        if (1..=MOST_LISTED).contains(&known.len()) {
            cure += &format!(". The known ones are {}", known.iter().join(", "));
        }
        ensure!(is_usable, "no problem `{given}`; {cure}");
        Ok(name)
    }
}

fn the_one_problem(file: &Path, mut choices: Vec<String>) -> Result<String> {
    let file = shown(file);
    match choices.len() {
        1 => Ok(choices.remove(0)),
        0 => bail!(
            "neither {file} nor its folder is named after a problem; put the problem first, as in `1753 {file}`"
        ),
        _ => bail!(
            "{file} could solve {}; put the problem first, as in `{} {file}`",
            choices.join(" or "),
            choices[0]
        ),
    }
}

impl<'a> Setup<'a> {
    /// Loads the problem and its package. `named` are the files on the command line.
    pub fn new(
        args: &Args,
        named: &[&Path],
        places: &'a Places,
        terminal: &'a Arc<Terminal>,
    ) -> Result<Self> {
        let name = args.problem_name(places)?;
        let mut problem = Problem::load(&places.cases_of(&name))?;
        terminal.remark_each(stray_files(&problem, named)?);
        let mut package = args.package.clone();
        if package.is_none() && places.packages()?.is_some() {
            package = places.package_of(&name)?;
            terminal.remark(match &package {
                Some(folder) => {
                    format!("using the package {}, from BOJ_PACKAGES", folder.display())
                }
                None => format!("note: BOJ_PACKAGES has no package for {name}"),
            });
        }
        if let Some(folder) = package {
            add_package(&mut problem, &folder, &**terminal)?;
        }
        let mut builder =
            Builder::new(places.cache.clone(), terminal.clone(), problem.settings.site());
        builder.rust_project = Some(Arc::new(Crates { places: places.clone() }));
        let solution = places.solution_of(&name).ok().filter(|file| !is_template(file));
        Ok(Self { places, terminal, problem, builder, solution })
    }

    /// What an input must pass.
    pub fn legality(&self) -> Result<Legality> {
        Legality::new(&self.problem, self.solution.as_deref(), &self.builder)
    }

    /// The problem's inputs.
    pub fn inputs(&self) -> Result<Inputs> {
        Inputs::new(&self.problem, self.legality()?, &InputOptions::default(), &self.builder)
    }
}
