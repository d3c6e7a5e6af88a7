//! Running a program on an input, within limits, and measuring it.
//!
//! A supervisor does that: another copy of this executable. Peak memory is inherited across fork
//! and exec, so only a small parent can measure it. And since the supervisor outlives us, it can
//! clean up however we die.

#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "descendants_linux.rs")]
mod descendants;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(windows, path = "family_windows.rs")]
mod family;
mod limits;
mod program;
mod session;
mod supervisor;
mod wire;

pub use limits::{FILE_LIMIT, Limits, MB, OUTPUT_LIMIT};
pub use program::{LOG_FILE, Program, Role, Run, TextFile, Usage};
pub use session::{Activity, Concurrency, Feed};
pub use supervisor::supervise_if_asked;
