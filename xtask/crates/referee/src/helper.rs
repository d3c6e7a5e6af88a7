//! A program that belongs to a problem: a generator, validator, reference, checker or interactor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::build::{Builder, Built, Profile, Purpose};
use crate::files::{file_name, source_text};
use crate::languages::{self, Lang, includes_testlib};
use crate::listener::Listener;
use crate::process::Program;
use crate::task::Task;

/// With more bytes to read than this, the optimised build of a testlib program is begun.
const LONG_INPUT: usize = 200_000;
/// With more than this, that build is worth waiting for.
const VERY_LONG_INPUT: usize = 3_000_000;

/// A helper as the problem's files describe it.
#[derive(Clone)]
pub struct Helper {
    /// What a report calls it.
    pub name: String,
    /// A source file, or else a command.
    pub file: PathBuf,
    pub arguments: Vec<String>,
    pub owner: Owner,
    /// Where it runs, if not in an empty folder.
    pub folder: Option<PathBuf>,
    /// A further folder of headers.
    pub include: Option<PathBuf>,
}

/// Whose a helper is. That tells how it is called, and whether its source may be shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    User,
    FlatPackage,
    IcpcPackage,
    /// It was found in a folder of solutions.
    Stranger,
}

/// A helper that is built in the background.
pub struct HelperProgram {
    pub helper: Helper,
    pub uses_testlib: bool,
    /// testlib takes long to optimise, so small inputs start on a build that is not optimised.
    quick: Option<Task<Built>>,
    optimised: Task<Built>,
    listener: Arc<dyn Listener>,
}

impl Helper {
    /// A source file of the user's.
    pub fn own(file: &Path) -> Self {
        Self {
            name: file_name(file),
            file: file.into(),
            arguments: Vec::new(),
            owner: Owner::User,
            folder: None,
            include: None,
        }
    }

    /// `words` is a source file or a command, and its arguments. It runs in `folder`.
    pub(crate) fn command(words: &[String], folder: &Path) -> Self {
        let first = Path::new(&words[0]);
        let is_path = languages::of_file(first).is_some() || words[0].contains('/');
        let file = if is_path { folder.join(first) } else { first.into() };
        Self { arguments: words[1..].into(), folder: Some(folder.into()), ..Self::own(&file) }
    }

    pub fn is_from_package(&self) -> bool {
        matches!(self.owner, Owner::FlatPackage | Owner::IcpcPackage)
    }

    /// Whether the user wrote it. Only then is its source shown, and its failure an error.
    pub fn is_users(&self) -> bool {
        self.owner == Owner::User
    }

    /// `None` for a command.
    pub fn language(&self) -> Option<Lang> {
        languages::of_file(&self.file)
    }

    /// Gets its builds ready to start.
    pub fn prepare(&self, builder: &Builder) -> HelperProgram {
        let uses_testlib = self.testlib_source().is_some();
        HelperProgram {
            helper: self.clone(),
            uses_testlib,
            quick: uses_testlib.then(|| self.build_task(builder, Profile::Quick)),
            optimised: self.build_task(builder, Profile::Judge),
            listener: builder.listener.clone(),
        }
    }

    /// Its code, if that is written with testlib.
    pub fn testlib_source(&self) -> Option<String> {
        source_text(&self.file).ok().filter(|code| includes_testlib(code))
    }

    /// One build of it, which starts when it is first asked for.
    pub fn build_task(&self, builder: &Builder, profile: Profile) -> Task<Built> {
        let has_neighbours = self.is_from_package() || self.folder.is_some();
        let purpose = if has_neighbours { Purpose::HelperInPlace } else { Purpose::Helper };
        let builder =
            Builder { profile, purpose, include: self.include.clone(), ..builder.clone() };
        let helper = self.clone();
        Task::new(move || helper.build(&builder))
    }

    fn build(&self, builder: &Builder) -> Result<Built> {
        let is_command = self.language().is_none() && self.folder.is_some();
        let built = if is_command {
            Ok(Built::Ready(Program::new(&self.file)))
        } else {
            languages::build(&self.file, builder)
        };
        let built = match built {
            // Such as a compiler that is not installed.
            Err(error) if !self.is_users() => return Ok(Built::Refused(format!("{error:#}"))),
            built => built?,
        };
        Ok(built.map(|program| {
            let program = program.unmeasured().args(&self.arguments);
            match &self.folder {
                Some(folder) => program.in_folder(folder),
                None => program,
            }
        }))
    }
}

impl HelperProgram {
    fn first_build(&self) -> &Task<Built> {
        self.quick.as_ref().unwrap_or(&self.optimised)
    }

    /// Starts the build that small inputs use.
    pub fn start(&self) {
        self.first_build().start();
    }

    /// Whether that build has ended.
    pub fn is_built(&self) -> bool {
        self.first_build().has_ended()
    }

    /// Waits for the build that suits so many bytes of input.
    pub fn built(&self, bytes: usize) -> Result<&Built> {
        if bytes > LONG_INPUT {
            self.optimised.start();
            if self.optimised.has_ended() || bytes > VERY_LONG_INPUT {
                return self.optimised.wait();
            }
        }
        self.first_build().wait()
    }

    /// The same build as a program. Someone else's helper that cannot be built is left out, with a
    /// note that quotes no source.
    pub fn program(&self, bytes: usize) -> Result<Option<&Program>> {
        let message = match self.built(bytes)? {
            Built::Ready(program) => return Ok(Some(program)),
            Built::Refused(message) => message,
        };
        if self.helper.is_users() {
            bail!("{} does not compile:\n{message}", self.helper.file.display());
        }
        let why = match regex!("fatal error: (.*): No such file").captures(message) {
            Some(header) => format!("it needs {}", &header[1]),
            None if message.starts_with("cannot run") => message.clone(),
            None => "it does not compile here".into(),
        };
        self.listener.note(&format!("note: {} is left out: {why}", self.helper.name));
        Ok(None)
    }
}
