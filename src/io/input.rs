//! A stream of bytes as tokens and lines.

use std::borrow::Cow;
use std::io::{BufRead, Empty};
use std::mem;

use proconio::source::Source;

use super::output::report;
use super::refusal::{current_line, quote, refuse_here, set_current_line};

const BOM: &str = "\u{feff}";
const INPUT_LIMIT: usize = 64 << 20;
const TOKEN_LIMIT: usize = 16 << 20;

/// A source for `input! { from &mut *input, .. }` that reads no further than it must.
///
/// Any white space separates tokens, non-breaking spaces included, and a leading BOM is dropped. It
/// [refuses](super::refuse) text that is not UTF-8, a token asked for after the end, more than
/// 64 MiB in all, and more than 16 MiB in one token or [`line`](Self::line).
pub struct Input {
    stream: Box<dyn BufRead>,
    bytes_read: usize,
    ended: bool,
    /// Whether the stream holds bytes that it can give without waiting.
    has_bytes_ready: bool,
    /// What has been read from the stream. It never ends inside a token.
    text: String,
    has_bad_bytes: bool,
    cursor: usize,
    /// From the cursor up to here, `at_end` has seen only white space.
    lookahead: usize,
    line_has_token: bool,
}

impl Input {
    /// Reads from `stream`. Line numbers in messages are right for one `Input` at a time. O(1).
    pub fn new(stream: impl BufRead + 'static) -> Self {
        set_current_line(1);
        Self {
            stream: Box::new(stream),
            bytes_read: 0,
            ended: false,
            has_bytes_ready: false,
            text: String::new(),
            has_bad_bytes: false,
            cursor: 0,
            lookahead: 0,
            line_has_token: false,
        }
    }

    /// Whether only white space is left. It takes nothing from the input. O(that white space).
    pub fn at_end(&mut self) -> bool {
        loop {
            self.lookahead = self.lookahead.max(self.cursor);
            let rest = &self.text.as_bytes()[self.lookahead..];
            if let Some(spaces) = rest.iter().position(|&byte| !is_space(byte)) {
                self.lookahead += spaces;
                return false;
            }
            if !self.refill() {
                return true;
            }
        }
    }

    /// The next line without its line ending, or `None` at the end. O(length).
    ///
    /// After a token it is the rest of that line, unless the rest is blank.
    pub fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        while !line.ends_with('\n') && (self.cursor < self.text.len() || self.refill()) {
            let rest = &self.text[self.cursor..];
            let part = rest.find('\n').map_or(rest, |end| &rest[..=end]);
            self.check_encoding(part);
            self.cursor += part.len();
            line += part;
            if line.len() > TOKEN_LIMIT {
                refuse_here("a line of over 16 MiB", "a shorter one");
            }
        }
        if line.ends_with('\n') {
            set_current_line(current_line() + 1);
        }
        if mem::take(&mut self.line_has_token) && line.trim().is_empty() {
            return self.line();
        }
        if line.is_empty() {
            return None;
        }
        Some(line.trim_end_matches(['\r', '\n']).to_owned())
    }

    /// Looks only at what has arrived, as the other side may keep the stream open for ever.
    pub(super) fn warn_of_leftovers(mut self) {
        let rest = if self.skip_space() {
            self.text[self.cursor..].into()
        } else if self.has_bytes_ready {
            String::from_utf8_lossy(self.stream.fill_buf().unwrap_or_default())
        } else {
            return;
        };
        let Some(found) = rest.split_whitespace().next().map(quote) else { return };
        let line = current_line();
        report(format_args!("warning: line {line}: found {found}, expected the end of the input"));
    }

    /// Moves to the next token that has been read, and tells whether there is one.
    #[inline]
    fn skip_space(&mut self) -> bool {
        while let Some(&byte) = self.text.as_bytes().get(self.cursor) {
            if !is_space(byte) {
                return true;
            }
            if byte == b'\n' {
                set_current_line(current_line() + 1);
                self.line_has_token = false;
            }
            self.cursor += 1;
        }
        false
    }

    /// Adds the next piece of the stream to the text, and tells whether there was one.
    fn refill(&mut self) -> bool {
        self.text.drain(..self.cursor);
        self.cursor = 0;
        self.lookahead = self.text.len();
        let bytes = self.read_whole_tokens();
        // Bad bytes matter only if the solution gets as far as them.
        let piece = String::from_utf8_lossy(&bytes);
        self.has_bad_bytes |= matches!(piece, Cow::Owned(_));
        if piece.is_ascii() {
            self.text += &piece;
        } else {
            self.text += &piece.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
        }
        !piece.is_empty()
    }

    /// The bytes that the stream has ready, up to its last white space. It waits only for a token's end.
    fn read_whole_tokens(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while !self.ended && !bytes.last().is_some_and(|&byte| is_space(byte)) {
            let ready = self.stream.fill_buf();
            let ready =
                ready.unwrap_or_else(|error| refuse_here(&format!("an error ({error})"), "text"));
            let last_space = ready.iter().rposition(|&byte| is_space(byte));
            let length = last_space.map_or(ready.len(), |last| last + 1);
            bytes.extend_from_slice(&ready[..length]);
            self.has_bytes_ready = length < ready.len();
            self.stream.consume(length);
            self.bytes_read += length;
            self.ended = length == 0;
            if self.bytes_read > INPUT_LIMIT {
                refuse_here("over 64 MiB of input", "less");
            }
            if last_space.is_none() && bytes.len() > TOKEN_LIMIT {
                refuse_here("a token of over 16 MiB", "a shorter one");
            }
        }
        let is_first_piece = self.bytes_read == bytes.len();
        if is_first_piece && bytes.starts_with(BOM.as_bytes()) {
            bytes.drain(..BOM.len());
        }
        bytes
    }

    #[inline]
    fn check_encoding(&self, text: &str) {
        if self.has_bad_bytes && text.contains(char::REPLACEMENT_CHARACTER) {
            refuse_here("bytes that are not UTF-8", "text saved as UTF-8");
        }
    }
}

// The parameter of `Source` names a stream, but nothing uses it.
impl Source<Empty> for Input {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        if self.is_empty() {
            refuse_here("the end of the input", "more");
        }
        let rest = &self.text[self.cursor..];
        let token = &rest[..rest.bytes().position(is_space).unwrap_or(rest.len())];
        self.check_encoding(token);
        self.cursor += token.len();
        self.line_has_token = true;
        Some(token)
    }

    #[inline]
    fn is_empty(&mut self) -> bool {
        while !self.skip_space() {
            if !self.refill() {
                return true;
            }
        }
        false
    }
}

#[inline]
fn is_space(byte: u8) -> bool {
    // Most bytes fail the first test.
    byte <= b' ' && matches!(byte, b' ' | b'\t'..=b'\r')
}
