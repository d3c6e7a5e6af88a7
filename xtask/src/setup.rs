//! The problem that a command is about, and the means to build its programs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use bundler::Linked;
use referee::{Builder, Built, Problem, Site, read_text, solution_file};
use stress::{Inputs, add_package};

use crate::cargo;
use crate::project::Project;
use crate::terminal::remark;

#[derive(Default, clap::Args)]
#[group(id = "setup")]
pub struct Args {
    /// The problem, as p1194 or 1194
    pub problem: String,
    /// Also use the tests and programs in this folder [default: look in $BOJ_PACKAGES]
    #[arg(long, value_name = "DIR")]
    pub package: Option<PathBuf>,
}

pub struct Setup<'a> {
    pub project: &'a Project,
    pub problem: Problem,
    pub builder: Builder,
}

impl<'a> Setup<'a> {
    /// `named` are the files on the command line.
    pub fn new(args: &Args, project: &'a Project, named: &[&Path]) -> Result<Self> {
        let package = match &args.package {
            Some(folder) => Some(folder.clone()),
            None => known_package(&args.problem)?,
        };
        let name = project.problem(&args.problem, package.is_some())?;
        let mut problem = Problem::load(&project.root, &name)?;
        problem.warnings(named)?.into_iter().for_each(remark);
        package.iter().try_for_each(|folder| add_package(&mut problem, folder))?;
        let (site, limits) = (problem.settings.site(), problem.settings.limits(None));
        let (mut builder, owned) =
            (Builder::new(&project.scratch, site, limits.memory_bytes), project.clone());
        builder.with_crates = Some(Arc::new(move |file, it| build_rust(&owned, &name, file, it)));
        Ok(Self { project, problem, builder })
    }

    /// The problem's file in `src/bin`.
    pub fn solution(&self) -> Result<Option<PathBuf>> {
        solution_file(&self.project.root, &self.problem.name)
    }

    /// With `only`, that generator is the only one.
    pub fn inputs(&self, only: Option<&Path>) -> Result<Inputs<'_>> {
        let solution = self.solution().ok().flatten();
        Inputs::new(&self.problem, [solution.as_deref(), only], &self.builder)
    }
}

fn known_package(given: &str) -> Result<Option<PathBuf>> {
    let all = std::env::var_os("BOJ_PACKAGES").filter(|all| !all.is_empty());
    let Some(all) = all.map(PathBuf::from) else { return Ok(None) };
    ensure!(all.is_dir(), "BOJ_PACKAGES is {}, which is not a folder", all.display());
    let number = given.strip_prefix(['p', 'P']).filter(|number| number.parse::<u32>().is_ok());
    let names = [given, number.unwrap_or(given), &format!("p{given}")];
    let found = names.iter().map(|name| all.join(name)).find(|folder| folder.is_dir());
    remark(match &found {
        Some(folder) => format!("using the package {}, from BOJ_PACKAGES", folder.display()),
        None => format!("note: BOJ_PACKAGES has no package for {given}"),
    });
    Ok(found)
}

/// A file that needs crates is built as it would be handed in: bundled. If the solution in
/// `src/bin` cannot be, cargo builds it.
fn build_rust(project: &Project, problem: &str, file: &Path, builder: &Builder) -> Result<Built> {
    let alone = builder.code(file, read_text(file)?.into())?;
    if matches!(alone, Built::Ready(_)) {
        return Ok(alone);
    }
    let linked = Linked::new(&project.root, file, builder.site.edition()).ok();
    let bundle = linked.filter(Linked::names_a_crate).map(|linked| linked.bundle(usize::MAX));
    // Cargo would use the older edition.
    let needs_2024 = matches!(bundle, Some(Ok(_))) && builder.site == Site::AtCoder;
    let built = match bundle {
        Some(Ok(bundle)) => builder.code(file, (bundle.source + "\n" + &bundle.crates).into())?,
        Some(Err(error)) => Built::Refused(format!("{error:#}")),
        None => alone,
    };
    let is_solution =
        solution_file(&project.root, problem).is_ok_and(|it| it.as_deref() == Some(file));
    match built {
        Built::Refused(_) if is_solution && !needs_2024 => {
            cargo::solution(project, problem, builder)
        }
        built => Ok(built),
    }
}
