//! What C and C++ share: the compiler's flags, its messages, its headers and its sampler.

mod compiler;
mod includes;
mod messages;
mod recipes;
mod sampler;

pub use compiler::Driver;
pub use includes::{inlined, own_files};
pub use messages::{finding, sanitizer_report, warnings};
pub use recipes::{CHECKING, includes_testlib, recipes};
pub use sampler::{SAMPLER, sampler, with_line_numbers};
