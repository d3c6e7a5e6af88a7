//! Text that a program wrote, cut to fit a screen and made harmless to the terminal.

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
        let is_harmful = |c: char| c.is_control() && c != '\t';
        section += &format!("  {}\n", cut(line, MOST_COLUMNS).replace(is_harmful, "\u{fffd}"));
    }
    match text.lines().skip(MOST_LINES).count() {
        0 => section,
        more => section + &format!("  ... {more} more lines\n"),
    }
}

fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
