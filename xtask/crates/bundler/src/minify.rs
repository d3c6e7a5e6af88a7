//! Removing the comments and spaces that the compiler does not need.

use anyhow::{Result, anyhow};

use crate::source::{Class, Source};

const LINE_LENGTH: usize = 200;

/// The same tokens in as few bytes as is safe, on lines of about one length.
pub fn minify(code: String) -> Result<String> {
    let (source, _) =
        Source::lex(code).map_err(|error| anyhow!("the pruned code does not lex: {error}"))?;
    let mut text = String::new();
    let mut line_start = 0;
    for index in source.all() {
        let may_break = matches!(source.before(index), ";" | "{" | "}");
        if may_break && text.len() - line_start > LINE_LENGTH {
            text.push('\n');
            line_start = text.len();
        } else if index > 0 && would_fuse(&source, index) {
            text.push(' ');
        }
        text += match source.at(index) {
            doc if source.is(index, Class::Doc) && doc[2..].starts_with('!') => "#![doc=\"\"]",
            _ if source.is(index, Class::Doc) => "#[doc=\"\"]",
            token => token,
        };
    }
    Ok(text)
}

/// Whether a token and the one before it were apart, and could be read differently if they touched.
fn would_fuse(source: &Source, index: usize) -> bool {
    let left = &source.tokens[index - 1];
    let right = &source.tokens[index];
    let is_inert = |at: usize| ["(", ")", "[", "]", "{", "}", ",", ";"].contains(&source.at(at));
    if left.bytes.end == right.bytes.start || is_inert(index - 1) || is_inert(index) {
        return false;
    }
    match (left.class, right.class) {
        (Class::Punctuation, Class::Punctuation) => true,
        (Class::Punctuation, _) => matches!(source.before(index), "#" | "."),
        (Class::Literal, Class::Punctuation) => source.at(index).starts_with(['#', '.']),
        (_, Class::Punctuation) => source.at(index) == "#",
        _ => true,
    }
}
