//! Compiling a source file once for each text, and keeping the result. Nothing here knows a
//! language: each one says what to do in a [`Recipe`].

mod builder;
mod cache;
mod header;
mod recipe;
mod stamp;
mod tools;

pub use builder::{Builder, Built, Keep, Profile, Purpose, RustProject};
pub use cache::{CACHE_LIMIT, Cache};
pub use recipe::{Recipe, Source, stack_flag, words};
pub use stamp::RULE_FILE;
pub use tools::{NotInstalled, first_line_of, idle_bytes, run_tool, version_of};
