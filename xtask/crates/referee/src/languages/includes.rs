//! C and C++ as one file: each `#include "..."` of the user's own is replaced by that file, once.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::source_text;

pub fn inlined(file: &Path, code: &str) -> Result<String> {
    inline(file, code, &mut vec![fs_err::canonicalize(file)?])
}

/// `done` are the files that are certain to have been included by now.
fn inline(file: &Path, code: &str, done: &mut Vec<PathBuf>) -> Result<String> {
    let (mut text, mut is_in_comment, is_header) = (String::new(), false, done.len() > 1);
    // For each open `#if`, how many files were done before it. An include guard does not count.
    let (mut conditions, mut is_first) = (Vec::new(), true);
    for line in code.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').filter(|_| !is_in_comment);
        let directive = directive.map_or("", str::trim);
        is_in_comment = ends_in_comment(line, is_in_comment);
        let quoted =
            regex!(r#"^include\s*"([^"]*)"(.*)"#).captures(directive).map(|it| it.extract().1);
        let header = quoted.map(|[name, rest]| (file.with_file_name("").join(name), rest));
        if directive.starts_with("if") {
            let is_guard = is_header && is_first && directive.starts_with("ifndef");
            conditions.push(if is_guard { usize::MAX } else { done.len() });
        } else if directive.starts_with("el") || directive.starts_with("endif") {
            done.truncate(conditions.last().copied().unwrap_or(usize::MAX));
            conditions.pop_if(|_| directive.starts_with("endif"));
        }
        let is_once = directive.split_whitespace().take(2).eq(["pragma", "once"]);
        is_first &= directive.is_empty() || is_once;
        let Some((header, rest)) = header.filter(|(header, _)| header.is_file()) else {
            text += if is_once && is_header { "" } else { line };
            continue;
        };
        let path = fs_err::canonicalize(&header)?;
        if !done.contains(&path) {
            done.push(path);
            text.extend([inline(&header, &source_text(&header)?, done)?.trim_end(), "\n"]);
        }
        text.extend([rest.trim(), "\n"].into_iter().filter(|_| !rest.is_empty()));
    }
    Ok(text)
}

fn ends_in_comment(line: &str, is_in_comment: bool) -> bool {
    let line = if is_in_comment { format!("/*{line}") } else { line.into() };
    let pieces = regex!(r#"//.*|"(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?|/\*.*?\*/|(?<open>/\*.*)"#);
    pieces.captures_iter(&line).any(|piece| piece.name("open").is_some())
}
