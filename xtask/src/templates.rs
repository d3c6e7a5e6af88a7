//! What `new` starts a solution and a format with.

use std::path::Path;

use referee::languages::Rust;
use referee::{Lang, Language, languages, read_text};

pub const FORMAT: &str = include_str!("../templates/format.txt");
/// Only a clone has the library.
const ON_THE_LIBRARY: &str = include_str!("../templates/on_the_library.rs");

/// The code of a new solution, in a clone or elsewhere.
pub fn template(language: Lang, is_in_clone: bool) -> &'static str {
    let facts = language.facts();
    if is_in_clone && facts.key == Rust.facts().key { ON_THE_LIBRARY } else { facts.template }
}

/// Whether a solution is still as `new` left it, its header aside.
pub fn is_template(file: &Path) -> bool {
    let Some(language) = languages::of_file(file) else { return false };
    let mark = language.facts().comment_mark;
    let words_below_header = |code: &str| -> Vec<String> {
        let body = code.lines().skip_while(|line| line.starts_with(mark) || line.trim().is_empty());
        body.flat_map(str::split_whitespace).map(String::from).collect()
    };
    let own = words_below_header(&read_text(file).unwrap_or_default());
    [true, false]
        .into_iter()
        .any(|is_in_clone| own == words_below_header(template(language, is_in_clone)))
}
