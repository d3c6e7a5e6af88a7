//! The spot in a text up to which it has been read.

/// The lines of a text, and what is left of the one in hand.
pub struct Cursor<'a> {
    lines: Vec<&'a str>,
    /// How many lines there are before the blank ones at the end.
    filled_lines: usize,
    /// The line in hand, from 0.
    pub line: usize,
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = Vec::from_iter(text.lines());
        let last_filled = lines.iter().rposition(|line| !line.trim().is_empty());
        Self { lines, filled_lines: last_filled.map_or(0, |last| last + 1), line: 0, rest: "" }
    }

    /// All of the line in hand. `None` past the last.
    pub fn whole_line(&self) -> Option<&'a str> {
        self.lines.get(self.line).copied()
    }

    /// Whether only blank lines are left.
    pub fn is_at_end(&self) -> bool {
        self.line >= self.filled_lines
    }

    /// Whether more lines have been read than the text has.
    pub fn is_past_end(&self) -> bool {
        self.line > self.lines.len()
    }

    /// Goes to the start of the line in hand.
    pub fn begin_line(&mut self) {
        self.rest = self.whole_line().unwrap_or_default();
    }

    /// The next token, which is empty at the end of the line, and what follows it.
    #[inline]
    pub fn peek(&self) -> (&'a str, &'a str) {
        let text = self.rest.trim_ascii_start();
        let end = text.bytes().position(|byte| byte.is_ascii_whitespace());
        text.split_at(end.unwrap_or(text.len()))
    }

    /// Takes the rest of the line, without the space that sets it off from a token before it.
    pub fn take_rest(&mut self) -> &'a str {
        let is_at_start = self.whole_line().is_none_or(|line| line.len() == self.rest.len());
        let rest = std::mem::take(&mut self.rest);
        if is_at_start { rest } else { rest.get(1..).unwrap_or_default() }
    }
}
