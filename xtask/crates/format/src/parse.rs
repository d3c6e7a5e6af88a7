//! The way from a text to a format that is ready for use.

use crate::format::Format;
use crate::link::link;
use crate::position::FormatError;
use crate::syntax;

impl Format {
    /// Reads the text of a format. `None` if it has nothing but comments.
    pub fn parse(text: &str) -> Result<Option<Self>, FormatError> {
        let Some(mut format) = syntax::parse(text)? else { return Ok(None) };
        link(&mut format)?;
        Ok(Some(format))
    }
}
