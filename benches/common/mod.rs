//! Building programs, and timing two things side by side.
#![allow(dead_code)] // No benchmark uses all of it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;

#[global_allocator]
pub static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// `cargo test --all-targets` starts benchmarks too, unoptimised and without this flag.
pub fn is_benchmarking() -> bool {
    std::env::args().any(|arg| arg == "--bench")
}

/// Arguments choose the parts to run by their names, as in `-- fast_p1194`.
pub fn is_chosen(name: &str) -> bool {
    let mut parts = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).peekable();
    parts.peek().is_none() || parts.any(|part| name.contains(&part))
}

pub fn succeed(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

/// Builds as the judge does.
pub fn compile(source: &Path, folder: &Path) -> PathBuf {
    let binary =
        folder.join(source.file_stem().unwrap()).with_extension(std::env::consts::EXE_EXTENSION);
    succeed(Command::new("rustc").args(["--edition", "2021", "-O", "-o"]).arg(&binary).arg(source));
    binary
}

/// Runs in the root of the checkout.
pub fn xtask() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir("..").arg("xtask");
    command
}

/// One with just these files.
pub struct Checkout {
    pub folder: tempfile::TempDir,
    xtask: PathBuf,
}

impl Checkout {
    pub fn new(files: &[(String, String)]) -> Self {
        // The build that `cargo xtask` runs.
        succeed(Command::new(env!("CARGO")).current_dir("..").args([
            "build",
            "--quiet",
            "--package",
            "boj-tools",
            "--no-default-features",
        ]));
        let xtask = std::env::current_exe().unwrap().with_file_name("../../debug/boj");
        let checkout = Self { folder: tempfile::tempdir().unwrap(), xtask };
        checkout.write("Cargo.toml", "[workspace]\n[package]\nname = \"boj\"\nedition = \"2021\"");
        checkout.write("src/lib.rs", "");
        files.iter().for_each(|(file, text)| checkout.write(file, text));
        checkout
    }

    pub fn write(&self, file: &str, text: &str) {
        let file = self.folder.path().join(file);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }

    /// Each text gets a name of its own, so that no attempt starts from another's failure.
    pub fn stress(&self, problem: &str, (code, extension): (&str, &str), flags: &[&str]) -> Output {
        let file =
            format!("a{:x}.{extension}", BuildHasherDefault::<DefaultHasher>::new().hash_one(code));
        self.write(&file, code);
        self.xtask().args(["stress", problem, &file]).args(flags).output().unwrap()
    }

    pub fn xtask(&self) -> Command {
        let mut command = Command::new(&self.xtask);
        // As under `cargo xtask`, so that each checkout has a cache of its own.
        command.env("CARGO_PKG_NAME", "boj-tools");
        command.env_remove("LD_LIBRARY_PATH").current_dir(&self.folder);
        command
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of `a`'s time over `b`'s, and `a`'s median seconds. They take turns to go first.
pub fn race<T>(pairs: usize, mut a: impl FnMut() -> T, mut b: impl FnMut() -> T) -> (f64, f64) {
    let seconds = |work: &mut dyn FnMut() -> T| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    let times = (0..pairs).map(|pair| {
        let b_before = (pair % 2 == 1).then(|| seconds(&mut b));
        let a_time = seconds(&mut a);
        (a_time / b_before.unwrap_or_else(|| seconds(&mut b)), a_time)
    });
    let (ratios, a_times) = times.unzip();
    (median(ratios), median(a_times))
}
