//! Text that a program wrote, cut to fit a screen and made harmless to the terminal.

use itertools::Itertools;

const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 160;

/// One token, in quotes.
pub fn short(token: &str) -> String {
    format!("{:?}", cut(token, 40))
}

/// A heading, and the start of `text` indented below it.
pub fn section(heading: &str, text: &str) -> String {
    section_of(MOST_LINES, heading, text)
}

/// A heading, and at most so many lines of `text` indented below it.
pub fn section_of(most_lines: usize, heading: &str, text: &str) -> String {
    if text.is_empty() {
        return format!("{heading}: (nothing)\n");
    }
    let mut section = format!("{heading}:\n");
    for line in text.lines().take(most_lines) {
        section += &format!("  {}\n", harmless(&cut(line, MOST_COLUMNS)));
    }
    let more = text.lines().skip(most_lines).count();
    if more > 0 {
        section += &format!("  ... {more} more lines\n");
    }
    section
}

/// The first and the last lines of a long text. A traceback ends with its cause, or starts with it.
pub fn ends_of(most_lines: usize, text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    if lines.len() <= most_lines + 1 {
        return text.into();
    }
    let gap = format!("... {} more lines", lines.len() - most_lines);
    let half = most_lines / 2;
    [&lines[..half], &[gap.as_str()], &lines[lines.len() - half..]].concat().join("\n")
}

/// Spells out the control characters that a terminal would obey.
pub fn harmless(text: &str) -> String {
    let mut shown = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        if c.is_control() && !matches!(c, '\t' | '\n') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A compiler's message from just before its first error, since later ones mostly follow from it.
pub fn first_errors(message: &str) -> String {
    let is_error = |line: &str| line.starts_with("error") || line.contains("error:");
    let first = message.lines().position(is_error).unwrap_or(0);
    section("the compiler says", &message.lines().skip(first.saturating_sub(3)).join("\n"))
}

/// The first `most` characters, with dots if there are more.
pub fn cut(text: &str, most: usize) -> String {
    let dots = if text.chars().nth(most).is_some() { "..." } else { "" };
    format!("{text:.most$}{dots}")
}
