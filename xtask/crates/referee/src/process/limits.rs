//! What a run may use.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

pub const MB: u64 = 1 << 20;
/// The cap on stdout, and again on stderr.
pub const OUTPUT_LIMIT: u64 = 64 * MB;
/// The cap on each file that a program writes, where the system can enforce one.
pub const FILE_LIMIT: u64 = 256 * MB;

/// The CPU time and the memory of one run.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// How long a run may go on past `time`, to show how slow it is.
    pub overtime: Duration,
    pub memory_bytes: u64,
    /// What the language's runtime takes with no program in it. That is not counted.
    pub runtime_bytes: u64,
}

impl Limits {
    /// For programs that are trusted or not optimised: it stops only one that runs away.
    pub const GENEROUS: Self = Self::of(Duration::from_secs(30), 2048 * MB);

    pub const fn of(time: Duration, memory_bytes: u64) -> Self {
        Self { time, overtime: Duration::ZERO, memory_bytes, runtime_bytes: 0 }
    }

    /// Limits that a user stated. It refuses those that no judge would set.
    pub fn new(seconds: f64, memory_mb: u32) -> Result<Self> {
        let is_sane = seconds > 0.0 && seconds <= 3600.0;
        ensure!(is_sane, "the time limit must be above 0 and at most 3600 s");
        ensure!(memory_mb > 0, "the memory limit must be at least 1 MB");
        Ok(Self::of(Duration::from_secs_f64(seconds), u64::from(memory_mb) * MB))
    }

    /// When to give up on a program that waits instead of computing.
    pub fn deadline(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    /// The size at which a process is over the memory limit.
    pub fn most_resident_bytes(&self) -> u64 {
        self.memory_bytes + self.runtime_bytes
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} s and {} MB", self.time.as_secs_f32(), self.memory_bytes / MB)
    }
}
