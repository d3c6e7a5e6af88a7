//! Reading a text by a format: its parts, or the rule that it breaks.

mod cursor;
mod reader;
mod result;

use crate::format::Format;
use reader::Reader;
use result::Mode;
pub use result::{Reading, Refusal};

impl Format {
    /// Whether a text is legal, and what it reaches.
    pub fn check(&self, text: &str) -> Result<Reading, Refusal> {
        Reader::new(self, text, Mode::Check).read()
    }

    /// The same, with the parts of the text.
    pub(crate) fn read(&self, text: &str) -> Result<Reading, Refusal> {
        Reader::new(self, text, Mode::Read).read()
    }

    /// The parts of a text that a careless edit has made, with each value moved into its bounds.
    pub(crate) fn mend(&self, text: &str) -> Result<Reading, Refusal> {
        Reader::new(self, text, Mode::Mend).read()
    }
}
