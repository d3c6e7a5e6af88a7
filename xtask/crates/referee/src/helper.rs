//! A program that belongs to a problem: a generator, validator, reference, checker or interactor.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::files::{file_name, source_text};
use crate::languages::{Builder, Built, Language, Profile, includes_testlib, python_in_place};
use crate::notes::say;
use crate::process::Program;
use crate::task::Task;

/// With more bytes to read than the first, the optimised build of a testlib program is begun.
/// With more than the second, it is worth waiting for.
const SLOW_TO_READ: [usize; 2] = [200_000, 3_000_000];

#[derive(Clone, Default)]
pub struct Helper {
    /// A source file, or else a command.
    pub file: PathBuf,
    pub arguments: Vec<String>,
    pub convention: Convention,
    /// Where it runs, if not in an empty folder.
    pub folder: Option<PathBuf>,
    /// A further folder of headers.
    pub include: Option<PathBuf>,
}

/// Where a helper comes from, which tells how it is called and how far it is trusted.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Convention {
    #[default]
    Own,
    Flat,
    Icpc,
}

/// A helper that is built in the background.
pub struct HelperProgram {
    helper: Helper,
    pub uses_testlib: bool,
    /// testlib takes long to optimise, so small inputs start on a build that is not optimised.
    quick: Option<Task<Built>>,
    optimised: Task<Built>,
}

impl Helper {
    pub fn own(file: &Path) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    /// `words` is a source file or a command, and its arguments.
    pub(crate) fn command(words: &[String], folder: &Path) -> Self {
        let first = Path::new(&words[0]);
        let is_path = Language::of(first).is_some() || words[0].contains('/');
        let file = if is_path { folder.join(first) } else { first.into() };
        Self { arguments: words[1..].into(), folder: Some(folder.into()), ..Self::own(&file) }
    }

    pub fn is_from_package(&self) -> bool {
        self.convention != Convention::Own
    }

    pub fn name(&self) -> String {
        let owner = if self.is_from_package() { "the package's " } else { "" };
        format!("{owner}{}", file_name(&self.file))
    }

    pub fn prepare(&self, builder: &Builder) -> HelperProgram {
        let task = |profile| {
            let (helper, include) = (self.clone(), self.include.clone());
            let builder = Builder { profile, include, is_for_helper: true, ..builder.clone() };
            Task::new(move || helper.build(&builder))
        };
        let uses_testlib = self.testlib_source().is_some();
        let quick = uses_testlib.then(|| task(Profile::Quick));
        HelperProgram { helper: self.clone(), uses_testlib, quick, optimised: task(Profile::Judge) }
    }

    /// Its code, if that is written with testlib.
    pub fn testlib_source(&self) -> Option<String> {
        let code = source_text(&self.file).ok().filter(|code| includes_testlib(code));
        code.filter(|_| matches!(Language::of(&self.file), Some(Language::C | Language::Cpp)))
    }

    fn build(&self, builder: &Builder) -> Result<Built> {
        let has_neighbours = self.is_from_package() || self.folder.is_some();
        let built = match Language::of(&self.file) {
            None if self.folder.is_some() => Ok(Built::Ready(Program::new(&self.file))),
            Some(Language::Python) if has_neighbours => python_in_place(&self.file),
            _ => builder.file(&self.file),
        };
        Ok(match built {
            Ok(Built::Ready(mut program)) => {
                let is_icpc = self.convention == Convention::Icpc;
                let words = if is_icpc { &mut program.last_words } else { &mut program.words };
                words.extend(self.arguments.iter().map(Into::into));
                Built::Ready(self.folder.iter().fold(program.trusted(), |it, at| it.in_folder(at)))
            }
            // Such as a compiler that is not installed.
            Err(error) if self.is_from_package() => Built::Refused(format!("{error:#}")),
            other => other?,
        })
    }
}

impl std::ops::Deref for HelperProgram {
    type Target = Helper;

    fn deref(&self) -> &Helper {
        &self.helper
    }
}

impl HelperProgram {
    /// Starts the build, and tells whether it has ended.
    pub fn poll(&self) -> bool {
        self.quick.as_ref().unwrap_or(&self.optimised).poll()
    }

    /// The build that suits so many bytes of input.
    pub fn built(&self, bytes: usize) -> Result<&Built> {
        let [long, very_long] = SLOW_TO_READ.map(|least| bytes > least);
        let is_worth_it = long && (self.optimised.poll() || very_long);
        self.quick.as_ref().filter(|_| !is_worth_it).unwrap_or(&self.optimised).wait()
    }

    /// A package's that cannot be built is left out, with a note that quotes no source.
    pub fn program(&self, bytes: usize) -> Result<Option<&Program>> {
        let message = match self.built(bytes)? {
            Built::Ready(program) => return Ok(Some(program)),
            Built::Refused(message) if self.helper.is_from_package() => message,
            Built::Refused(why) => bail!("{} does not compile:\n{why}", self.helper.file.display()),
        };
        let why = match regex!("fatal error: (.*): No such file").captures(message) {
            Some(header) => format!("it needs {}", &header[1]),
            None if message.starts_with("cannot run") => message.clone(),
            None => "it does not compile here".into(),
        };
        say(format!("note: {} is left out: {why}", self.helper.name()));
        Ok(None)
    }
}
