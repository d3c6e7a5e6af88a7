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
    let mut section = format!("{heading}:{}\n", if text.is_empty() { " (nothing)" } else { "" });
    for line in text.lines().take(MOST_LINES) {
        section += &format!("  {}\n", harmless(&cut(line, MOST_COLUMNS)));
    }
    match text.lines().skip(MOST_LINES).count() {
        0 => section,
        more => section + &format!("  ... {more} more lines\n"),
    }
}

/// Spells out the control characters that a terminal would obey.
pub fn harmless(text: &str) -> String {
    let mut shown = String::new();
    for c in text.replace("\r\n", "\n").chars() {
        match c.is_control() && !matches!(c, '\t' | '\n') {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    shown
}

/// A compiler's message from just before its first error, since later ones mostly follow from it.
pub fn first_errors(message: &str) -> String {
    let first = message.lines().position(|it| it.starts_with("error") || it.contains("error:"));
    let mut lines = message.lines().skip(first.unwrap_or(0).saturating_sub(3));
    section("the compiler says", &lines.join("\n"))
}

fn cut(text: &str, most: usize) -> String {
    format!("{text:.most$}{}", if text.chars().nth(most).is_some() { "..." } else { "" })
}
