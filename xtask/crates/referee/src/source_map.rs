//! From the copy that was built back to the file that the user edits.

use std::path::Path;

use itertools::Itertools;
use regex_lite::{Captures, Regex, escape};

/// The names that compilers and runtimes use for a source file, and the user's own path to it.
pub struct SourceMap {
    /// The path as the user would type it.
    pub path: String,
    /// Matches a name of the file. The group `before` is the character in front of it.
    names: Regex,
    /// The file's lines. A bundle goes on below them, with code that is not the user's.
    lines: Vec<String>,
}

impl SourceMap {
    /// `copy` was built in `home`, in place of `original`.
    pub fn new(original: &Path, code: &str, home: &Path, copy: &Path) -> Self {
        let with_dot = Path::new(".").join(copy);
        let absolute = std::path::absolute(original).unwrap_or_default();
        let spellings = [home.join(&with_dot), home.join(copy), absolute, with_dot, copy.into()];
        let any_name = spellings.iter().map(|name| escape(&name.to_string_lossy())).join("|");
        let pattern = format!(r#"(?<before>^|[\s("'])(?:{any_name})"#);
        Self {
            path: crate::files::shown(original),
            names: Regex::new(&pattern).expect("every name is escaped"),
            lines: code.lines().map(String::from).collect(),
        }
    }

    /// A message or a traceback, with each place written as `FILE:LINE` in the user's own path.
    pub fn relocate(&self, text: &str) -> String {
        let own_path = |found: &Captures| format!("{}{}", &found["before"], self.path);
        let text = self.names.replace_all(text, own_path);
        regex!(r#"File "([^"]*)", line (\d+)"#).replace_all(&text, "File $1:$2").into_owned()
    }

    /// The lines of the user's file that a relocated text names, in order.
    pub fn lines_in(&self, text: &str) -> Vec<usize> {
        let mut numbers = Vec::new();
        let mark = format!("{}:", self.path);
        for (start, _) in text.match_indices(&mark) {
            let before = text[..start].chars().next_back();
            let is_whole_name = before.is_none_or(|c| c.is_whitespace() || "(\"'".contains(c));
            let mut digits = text[start + mark.len()..].split(|c: char| !c.is_ascii_digit());
            let number = digits.next().and_then(|digits| digits.parse().ok()).unwrap_or(0);
            if is_whole_name && (1..=self.lines.len()).contains(&number) {
                numbers.push(number);
            }
        }
        numbers
    }

    /// The first place in the user's file that a relocated text names.
    pub fn first_place_in(&self, text: &str) -> Option<String> {
        self.lines_in(text).first().map(|&line| self.place(line))
    }

    /// `FILE:LINE`.
    pub fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.path)
    }

    /// The code on a line, without its indentation.
    pub fn text_of(&self, line: usize) -> &str {
        self.lines.get(line - 1).map_or("", |text| text.trim())
    }

    /// Whether any line holds `text`.
    pub fn contains(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.contains(text))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn map() -> SourceMap {
        SourceMap::new("my/a.py".as_ref(), "1\n2\n3\n", "/c d/b".as_ref(), "a.py".as_ref())
    }

    #[test]
    fn each_spelling_of_the_copy_becomes_the_users_path() {
        for (text, expected) in [
            ("./a.py:2:1: error", "my/a.py:2:1: error"),
            ("#0 in main /c d/b/./a.py:2", "#0 in main my/a.py:2"),
            ("at Main.main(a.py:2)", "at Main.main(my/a.py:2)"),
            ("  File \"/c d/b/a.py\", line 2, in f", "  File my/a.py:2, in f"),
            ("lib/a.py:2 extra.py:1", "lib/a.py:2 extra.py:1"),
        ] {
            assert_eq!(map().relocate(text), expected);
        }
    }

    #[test]
    fn a_line_below_the_files_end_or_in_another_file_is_not_the_users() {
        assert_eq!(map().lines_in("at my/a.py:90\nat lib/my/a.py:1\nat my/a.py:3:7"), [3]);
    }
}
