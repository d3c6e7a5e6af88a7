//! Where inputs come from. To add a source, write a file that implements [`Source`], and list it in
//! `Inputs::new`.

mod climber;
mod fixed;
mod format;
mod program;
mod source;
mod stored;

pub use climber::Climber;
pub use fixed::{EmptyInput, Fixed};
pub use format::Drawn;
pub use program::Generator;
pub use source::{Draw, Source};
pub use stored::Stored;
