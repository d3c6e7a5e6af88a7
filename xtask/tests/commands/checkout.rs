//! Checkouts to run the commands in.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Mutex;

use tempfile::TempDir;

pub const PROBLEMS: [&str; 5] = ["p1194", "p1697", "p12851", "p2178", "p15686"];

pub const MANIFEST: &str = r#"
[workspace]
[package]
name = "boj"
version = "0.1.0"
edition = "2021"
[features]
default = []
[dependencies]
itertools = "*"
proconio = "*"
"#;

pub struct Checkout {
    pub root: PathBuf,
    temporary: Option<TempDir>,
    has_own_target: bool,
}

impl Checkout {
    /// The one under test. Nothing may be written to it.
    pub fn real() -> Self {
        Self {
            root: Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
            temporary: None,
            has_own_target: false,
        }
    }

    /// A learner's own folder, with nothing in it.
    pub fn plain_folder() -> Self {
        let folder = tempfile::Builder::new().prefix("a check$out ").tempdir().unwrap();
        Self { root: folder.path().into(), temporary: Some(folder), has_own_target: false }
    }

    /// One with an empty library and no problems.
    pub fn empty() -> Self {
        let checkout = Self::plain_folder();
        checkout.write("Cargo.toml", MANIFEST).write("src/lib.rs", "").copy("Cargo.lock");
        checkout
    }

    /// One with a single case, `p1/only`, and no generator.
    pub fn with_case(input: &str, expected: &str) -> Self {
        let checkout = Self::empty();
        checkout.write("tests/cases/p1/only.in", input).write("tests/cases/p1/only.out", expected);
        checkout
    }

    /// One whose problem `p1` has a format and a sample, in all of which `/` is a line break.
    pub fn with_format(format: &str, [input, answer]: [&str; 2]) -> Self {
        let checkout = Self::empty().with_own_target();
        for (file, text) in
            [("format.txt", format), ("sample-1.in", input), ("sample-1.out", answer)]
        {
            checkout.write(&format!("tests/cases/p1/{file}"), text.replace('/', "\n"));
        }
        checkout
    }

    /// One with the wanted files of a real problem's folder, as the problem `name`.
    pub fn with_folder_of(problem: &str, name: &str, is_wanted: impl Fn(&str) -> bool) -> Self {
        let checkout = Self::empty();
        for entry in
            fs::read_dir(Self::real().root.join("tests/cases").join(problem)).unwrap().flatten()
        {
            let file = entry.file_name().into_string().unwrap();
            if is_wanted(&file) {
                checkout
                    .write(&format!("tests/cases/{name}/{file}"), fs::read(entry.path()).unwrap());
            }
        }
        checkout
    }

    /// No other test can then replace its last failing input.
    pub fn with_own_target(self) -> Self {
        Self { has_own_target: true, ..self }
    }

    /// On the same 300 inputs, however slow the machine.
    pub fn stress(&self, args: &[&str]) -> Reply {
        self.stress_on(300, args)
    }

    /// For an attempt that fails, but maybe on few inputs.
    pub fn stress_to_the_end(&self, args: &[&str]) -> Reply {
        self.stress_on(20_000, args)
    }

    /// On so many inputs, with all the time that shrinking needs.
    pub fn stress_on(&self, inputs: usize, args: &[&str]) -> Reply {
        let inputs = inputs.to_string();
        let flags = ["stress", "--seed", "1", "--seconds", "3000", "--inputs", &inputs];
        self.xtask(&[&flags, args].concat())
    }

    /// One with the real library and no problems.
    pub fn with_library() -> Self {
        let checkout = Self::empty();
        fs::remove_dir_all(checkout.copy("src").root.join("src/bin")).unwrap();
        checkout
    }

    /// Adds a solution and its sample, in which `/` is a line break.
    pub fn add_problem(&self, name: &str, code: &str, [input, answer]: [&str; 2]) -> &Self {
        self.write(&format!("src/bin/{name}.rs"), code)
            .write(&format!("tests/cases/{name}/sample-1.in"), input.replace('/', "\n"))
            .write(&format!("tests/cases/{name}/sample-1.out"), answer.replace('/', "\n"))
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        assert!(self.temporary.is_some());
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Brings a file or a folder over from the real checkout.
    pub fn copy(&self, path: &str) -> &Self {
        let Ok(entries) = fs::read_dir(Self::real().root.join(path)) else {
            return self.write(path, fs::read(Self::real().root.join(path)).unwrap());
        };
        for entry in entries {
            self.copy(&format!("{path}/{}", entry.unwrap().file_name().display()));
        }
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        if self.has_own_target {
            command.env("CARGO_TARGET_DIR", self.root.join("target"));
        } else if self.temporary.is_some() {
            // What is built there is reused by later runs.
            command.env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
        }
        if self.temporary.is_some() {
            // It is the compiler that `.ci/run` chose for the real checkout alone.
            command.env_remove("CARGO_BUILD_RUSTC");
        }
        // Cargo's library path slows the start of each of the thousands of runs.
        command
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("BOJ_PACKAGES")
            .env_remove("BOJ_SOLUTIONS");
        command.current_dir(&self.root).env("CARGO_TERM_COLOR", "never");
        command
    }

    pub fn xtask_command(&self, args: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_boj"));
        command.args(args);
        command
    }

    pub fn xtask(&self, args: &[&str]) -> Reply {
        Reply::of(&mut self.xtask_command(args))
    }

    /// The command as it runs once it is installed, on a machine with no cargo.
    pub fn boj_command(&self, args: &[&str]) -> Command {
        let mut command = self.xtask_command(args);
        command.env_remove("CARGO_PKG_NAME").env("CARGO", "no-such-cargo");
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn boj(&self, args: &[&str]) -> Reply {
        Reply::of(&mut self.boj_command(args))
    }
}

/// A process that ends with the test, even one that fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A solution of the real checkout, or with `examples/` before its name, an example.
pub fn built(name: &str) -> Command {
    static FRESH: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut fresh = FRESH.lock().unwrap();
    if !fresh.iter().any(|known| known == name) {
        let target = name
            .strip_prefix("examples/")
            .map_or(["--bin", name], |example| ["--example", example]);
        Reply::of(Checkout::real().command("cargo").arg("build").args(target)).is(0, &[]);
        fresh.push(name.into());
    }
    Command::new(Path::new(env!("CARGO_BIN_EXE_boj")).with_file_name(name))
}

/// `code` with each old text replaced by the new.
pub fn apply(code: &str, replacements: &[(&str, &str)]) -> String {
    let mut code = code.to_owned();
    for (old, new) in replacements {
        assert!(code.contains(old), "no {old:?} to replace");
        code = code.replace(old, new);
    }
    code
}

pub fn program(name: &str) -> String {
    Checkout::real().read(&format!("xtask/tests/programs/{name}"))
}

/// The example that solves one of the five with no library.
pub fn plain(problem: &str) -> String {
    Checkout::real().read(&format!("examples/plain_{problem}.rs"))
}

/// The compiler that `.ci/run` installs to stand for the judge's.
pub fn old_rustc() -> String {
    std::env::var("OLD_RUSTC").expect("set OLD_RUSTC to the path of rustc 1.70")
}

/// The step through a list in which each item takes a second to try.
pub fn one_in(step: usize) -> usize {
    std::env::var_os("THOROUGH").map_or(step, |_| 1)
}

pub struct Reply {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Reply {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn given(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Self::of(command.stdin(file))
    }

    /// Asserts the exit code, and that each of `phrases` was printed.
    #[track_caller]
    pub fn is(self, code: i32, phrases: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, Some(code), "{all}");
        for phrase in phrases {
            assert!(all.contains(phrase), "no {phrase:?} in:\n{all}");
        }
        self
    }

    #[track_caller]
    pub fn lacks(self, phrase: &str) -> Self {
        assert!(
            !self.stdout.contains(phrase) && !self.stderr.contains(phrase),
            "{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

/// A Rust program in which `v` holds the numbers of the input.
pub fn on_numbers(body: &str) -> String {
    format!("#![allow(unused)] fn main() {{ let v: Vec<i64> = std::io::read_to_string(std::io::stdin()).unwrap()
        .split_whitespace().map(|x| x.parse().unwrap()).collect();\n{body} }}")
}

/// A Rust program that prints an expression, in which `v` holds the numbers of the input.
pub fn printing(value: &str) -> String {
    on_numbers(&format!("print!(\"{{}}\", {value})"))
}

/// Type-checks a bundle alone, with warnings denied.
#[track_caller]
pub fn assert_compiles(bundle: &str, rustc: &str, edition: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.rs"), bundle).unwrap();
    let args = ["--edition", edition, "-Dwarnings", "--emit=metadata", "Main.rs"];
    Reply::of(Command::new(rustc).current_dir(&folder).args(args)).is(0, &[]);
}
