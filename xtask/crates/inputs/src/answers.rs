//! Who is right.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use referee::excerpt::section;
use referee::{misconduct, Limits, Program, Verdict};

use crate::size::Size;

pub enum Answer {
    Known(String),
    /// Nobody was asked, or the reference is too slow for this size.
    Unknown,
    /// The reference failed, as this tells. The input may break a promise, so it proves nothing.
    Failed(String),
}

/// A program that the user trusts. It is often a brute force, and then soon too slow.
pub struct Reference {
    pub program: Program,
    pub name: String,
    too_slow_from: Mutex<Option<Size>>,
}

impl Reference {
    pub fn new(program: Program, name: String) -> Self {
        Self { program, name, too_slow_from: Mutex::new(None) }
    }

    pub fn too_slow_from(&self) -> Option<Size> {
        *self.too_slow_from.lock().expect("nothing panics with it")
    }

    /// An input of no stated size is the user's own, and gets all the time that it needs.
    pub fn answer(&self, input: &str, size: Option<Size>) -> Result<Answer> {
        if size.zip(self.too_slow_from()).is_some_and(|(size, too_slow)| size >= too_slow) {
            return Ok(Answer::Unknown);
        }
        let patience = |size| Duration::from_secs(if size < Size::Large { 3 } else { 8 });
        let limits =
            Limits { time: size.map_or(Limits::GENEROUS.time, patience), ..Limits::GENEROUS };
        let run = self.program.run(input, limits)?;
        Ok(match (misconduct(&run.usage, limits), size) {
            (None, _) => Answer::Known(run.stdout),
            (Some((Verdict::TimeLimit | Verdict::MemoryLimit, _)), Some(size))
                if size > Size::Tiny =>
            {
                let mut from = self.too_slow_from.lock().expect("nothing panics with it");
                *from = Some(from.map_or(size, |from| from.min(size)));
                Answer::Unknown
            }
            (Some((_, reason)), _) => Answer::Failed(format!(
                "{}{}: {reason}\n{}",
                section("the reference failed on", input),
                self.name,
                section("stderr", &run.stderr).trim_end()
            )),
        })
    }
}
