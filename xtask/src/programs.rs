//! Building a problem's programs. The referee knows each language; this adds cargo and crates.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use bundler::Linked;
use inputs::Probe;
use referee::{
    read_text, Builder, Built, CaseFolder, Checks, Language, Limits, Referee, Rustc, Site, Target,
};

use crate::cargo;
use crate::project::Project;
use crate::templates::is_template;

/// The `cfg` under which the library's readers call the probe.
const PROBING: &str = "probing";

pub struct Programs<'a> {
    pub project: &'a Project,
    pub problem: String,
    pub folder: CaseFolder,
    pub builder: Builder,
}

impl<'a> Programs<'a> {
    /// `named` are the files on the command line.
    pub fn new(project: &'a Project, given_name: &str, named: &[&Path]) -> Result<Self> {
        let problem = project.problem(given_name)?;
        let folder = project.case_folder(&problem, named)?;
        let settings = folder.settings()?;
        let target = Target {
            site: settings.judge,
            stack_bytes: settings.limits(None).memory_bytes,
            has_checks: false,
        };
        Ok(Self {
            project,
            problem,
            folder,
            builder: Builder { scratch: project.scratch.clone(), target },
        })
    }

    /// The problem's file in `src/bin`.
    pub fn solution_file(&self) -> Result<Option<PathBuf>> {
        referee::solution_file(&self.project.root, &self.problem)
    }

    pub fn link(&self, file: &Path) -> Result<Linked> {
        Linked::new(
            &self.project.root,
            file,
            &[(PROBING, false)],
            Site::edition(self.builder.target.site),
        )
    }

    /// A Rust file that needs crates is built as it would be submitted: bundled.
    pub fn file(&self, file: &Path, builder: &Builder) -> Result<Built> {
        if !Language::is_rust(file) {
            return builder.file(file);
        }
        let alone = builder.rust(file, &read_text(file)?, &Rustc::default())?;
        let linked = matches!(alone, Built::Refused(_)).then(|| self.link(file).ok()).flatten();
        match linked.filter(Linked::names_a_crate).map(|linked| linked.bundle(usize::MAX)) {
            None => Ok(alone),
            Some(Ok(bundle)) => {
                builder.rust(file, &(bundle.source + "\n" + &bundle.crates), &Rustc::default())
            }
            Some(Err(error)) => Ok(Built::Refused(format!("{error:#}"))),
        }
    }

    /// The same for the file in `src/bin`. Cargo builds its Rust, unless the judge has another edition.
    pub fn solution(&self, file: &Path, builder: &Builder) -> Result<Built> {
        let needs_edition = || {
            builder.target.site == Some(Site::AtCoder)
                && self.link(file).and_then(|linked| linked.bundle(usize::MAX)).is_ok()
        };
        match Language::is_rust(file) && !needs_edition() {
            true => cargo::solution(self.project, &self.problem, builder.target),
            false => self.file(file, builder),
        }
    }

    /// `None` if it does not compile with them.
    pub fn with_checks(&self, file: &Path, is_solution: bool) -> Result<Option<Checks>> {
        let builder = self.builder.with_checks();
        let built =
            if is_solution { self.solution(file, &builder)? } else { self.file(file, &builder)? };
        let Built::Ready(program) = built else { return Ok(None) };
        let line_count = fs_err::read(file)?.split(|&byte| byte == b'\n').count();
        // The copy that is built has its extension in lower case.
        let copy = file.with_extension(file.extension().unwrap_or_default().to_ascii_lowercase());
        Ok(Some(Checks { program, file_name: file_name(&copy), line_count }))
    }

    pub fn referee(&self, limits: Limits) -> Result<Referee> {
        Referee::new(&self.folder, limits, &self.builder)
    }

    pub fn probe(&self) -> Result<Probe> {
        let (problem, folder) = (&self.problem, self.project.shown(&self.folder.path));
        let advice = format!("say what an input is in format.txt in {folder} (docs/format.md), or give a generator with --gen FILE");
        let file = self.solution_file()?.filter(|file| Language::is_rust(file));
        let file = file.with_context(|| {
            format!("there is no src/bin/{problem}.rs whose readers could make inputs: {advice}")
        })?;
        ensure!(
            !is_template(&file),
            "src/bin/{problem}.rs is still the template, so its readers tell nothing: {advice}"
        );
        let edition = Site::edition(self.builder.target.site);
        let bundle = Linked::new(&self.project.root, &file, &[(PROBING, true)], edition)?
            .bundle(usize::MAX)
            .context(advice.clone())?;
        // The line of a read with no bounds is found in a backtrace.
        let mut rustc = Rustc::default();
        rustc.flags.extend(
            ["-Cdebuginfo=line-tables-only", "-Ccollapse-macro-debuginfo=yes"].map(Into::into),
        );
        rustc.flags.push(self.builder.rust_library("probe", probe::source())?);
        let line_count = bundle.source.lines().count();
        let program = self
            .builder
            .rust(&file, &(bundle.source + "\n" + &bundle.crates), &rustc)?
            .trusted(&file)
            .context(advice)?;
        Ok(Probe {
            program,
            limits: self.folder.settings()?.limits(None),
            file_name: file_name(&file),
            line_count,
        })
    }
}

pub fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}
