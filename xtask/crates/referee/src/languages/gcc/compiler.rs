//! The compiler and the flags that the user's environment asks for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::build::words;
use crate::site::Site;

const FOLDER_FLAGS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];
/// These change the program's text, so the judge would build another program.
const MACRO_FLAGS: [&str; 4] = ["-D", "-U", "-include", "-imacros"];

/// The names that go with the compiler of one language.
pub struct Driver {
    pub usual: &'static str,
    /// The variables that name another compiler, more flags, and more folders of headers.
    pub variable: &'static str,
    pub flags_variable: &'static str,
    pub path_variable: &'static str,
    /// The language, for `-x`.
    pub kind: &'static str,
}

/// A compiler with the user's flags, sorted by what they do.
pub struct Compiler {
    pub command: Vec<OsString>,
    pub folders: Vec<HeaderFolder>,
    macros: Vec<OsString>,
    other_flags: Vec<OsString>,
}

/// A folder of the user's headers, and the flag that names it.
pub struct HeaderFolder {
    flag: &'static str,
    pub path: PathBuf,
}

impl Compiler {
    /// Reads the environment.
    pub fn of(driver: &Driver) -> Self {
        let mut compiler = Self {
            command: setting(driver.variable),
            folders: Vec::new(),
            macros: Vec::new(),
            other_flags: Vec::new(),
        };
        if compiler.command.is_empty() {
            compiler.command = words(driver.usual);
        }
        compiler.add_flags(setting(driver.flags_variable));
        for (variable, flag) in [("CPATH", "-I"), (driver.path_variable, "-isystem")] {
            let list = std::env::var_os(variable).unwrap_or_default();
            for path in std::env::split_paths(&list) {
                compiler.add_folder(flag, &path);
            }
        }
        compiler
    }

    fn add_flags(&mut self, flags: Vec<OsString>) {
        let mut flags = flags.into_iter();
        while let Some(flag) = flags.next() {
            let text = flag.to_string_lossy();
            let mut known = FOLDER_FLAGS.into_iter().chain(MACRO_FLAGS);
            let Some(name) = known.find(|name| text.starts_with(name)) else {
                self.other_flags.push(flag);
                continue;
            };
            let value = match &text[name.len()..] {
                "" => flags.next().unwrap_or_default(),
                attached => attached.into(),
            };
            if FOLDER_FLAGS.contains(&name) {
                self.add_folder(name, value.as_ref());
            } else {
                self.macros.extend([name.into(), value]);
            }
        }
    }

    fn add_folder(&mut self, flag: &'static str, path: &Path) {
        // The compiler runs in another folder.
        if let Ok(path) = std::path::absolute(path) {
            self.folders.push(HeaderFolder { flag, path });
        }
    }

    /// Forgets the user's macros, which the judge does not define.
    pub fn without_macros(self) -> Self {
        Self { macros: Vec::new(), ..self }
    }

    /// Forgets all that the judge lacks. AtCoder has its own library of headers.
    pub fn on_judge(mut self, site: Site) -> Self {
        self.folders.retain(|folder| site == Site::AtCoder && folder.path.join("atcoder").is_dir());
        self.without_macros()
    }

    /// The user's flags.
    pub fn flags(&self) -> Vec<OsString> {
        let mut flags = [&self.other_flags[..], &self.macros].concat();
        for folder in &self.folders {
            flags.extend([folder.flag.into(), folder.path.clone().into()]);
        }
        flags
    }

    /// The standard that the user's flags choose, such as `++20`.
    pub fn standard(&self) -> Option<&str> {
        let flags = self.other_flags.iter().filter_map(|flag| flag.to_str());
        let name = flags.rev().find_map(|flag| flag.strip_prefix("-std="))?;
        Some(name.trim_start_matches(char::is_alphabetic))
    }
}

/// The words of a variable. A path to a file is one word, even with a space in it.
fn setting(variable: &str) -> Vec<OsString> {
    let value = std::env::var(variable).unwrap_or_default();
    if Path::new(&value).is_file() { vec![value.into()] } else { words(&value) }
}
