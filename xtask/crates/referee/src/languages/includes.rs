//! C and C++ as one file: each `#include "..."` of the user's own is replaced by that file, once.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::source_bytes;

pub fn inlined(file: &Path, code: &str) -> Result<String> {
    inline(file, code, &mut vec![fs_err::canonicalize(file)?])
}

/// `done` are the files that are certain to have been included by now.
fn inline(file: &Path, code: &str, done: &mut Vec<PathBuf>) -> Result<String> {
    let (mut text, mut is_in_comment, is_header) = (String::new(), false, done.len() > 1);
    // For each open `#if`, how many files were done before it. An include guard has `None`.
    let (mut conditions, mut is_first) = (Vec::new(), true);
    for line in code.split_inclusive('\n') {
        let directive =
            line.trim_start().strip_prefix('#').filter(|_| !is_in_comment).map_or("", str::trim);
        is_in_comment = ends_in_comment(line, is_in_comment);
        let quoted = directive
            .strip_prefix("include")
            .and_then(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
        let header = quoted
            .map(|(name, _)| file.with_file_name("").join(name))
            .filter(|header| header.is_file());
        if directive.starts_with("if") {
            conditions.push(
                Some(done.len())
                    .filter(|_| !(is_header && is_first && directive.starts_with("ifndef"))),
            );
        } else if directive.starts_with("el") || directive.starts_with("endif") {
            done.truncate(conditions.last().copied().flatten().unwrap_or(usize::MAX));
            conditions
                .truncate(conditions.len().saturating_sub(directive.starts_with("endif").into()));
        }
        let is_once = directive.split_whitespace().take(2).eq(["pragma", "once"]);
        is_first &= directive.is_empty() || is_once;
        let Some((header, (_, rest))) = header.zip(quoted) else {
            text += if is_once && is_header { "" } else { line };
            continue;
        };
        let path = fs_err::canonicalize(&header)?;
        if !done.contains(&path) {
            done.push(path);
            text += inline(&header, &String::from_utf8_lossy(&source_bytes(&header)?), done)?
                .trim_end();
            text.push('\n');
        }
        text.extend([rest.trim(), "\n"].into_iter().filter(|_| !rest.is_empty()));
    }
    Ok(text)
}

fn ends_in_comment(line: &str, mut is_in_comment: bool) -> bool {
    let (mut letters, mut quote) = (line.chars().peekable(), None);
    while let Some(letter) = letters.next() {
        match (letter, is_in_comment, quote) {
            ('*', true, _) => is_in_comment = letters.next_if_eq(&'/').is_none(),
            ('\\', false, Some(_)) => drop(letters.next()),
            (_, false, Some(open)) => quote = Some(open).filter(|&open| open != letter),
            ('"' | '\'', false, None) => quote = Some(letter),
            ('/', false, None) if letters.peek() == Some(&'/') => break,
            ('/', false, None) => is_in_comment = letters.next_if_eq(&'*').is_some(),
            _ => {}
        }
    }
    is_in_comment
}
