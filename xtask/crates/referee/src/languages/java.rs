//! Java, in a file of any name, package and class.

use anyhow::Result;

use super::build::{Recipe, Source};
use super::words;
use crate::settings::Site;

/// BOJ's, and then two for output in UTF-8 and for leaving no files behind.
const FLAGS: [&str; 7] = [
    "-Xms1024m",
    "-Xmx1920m",
    "-Xss512m",
    "-Dfile.encoding=UTF-8",
    "-XX:+UseSerialGC",
    "-Dstdout.encoding=UTF-8",
    "-XX:-UsePerfData",
];

pub fn recipe(mut source: Source) -> Result<Recipe> {
    // Eclipse saves in the system's code page. That must not stop a file whose comments use it.
    let code = String::from_utf8_lossy(&source.code).into_owned();
    let Outline { public_class, main_class } = Outline::of(&code);
    source.name = format!("{}.java", public_class.unwrap_or("Main")).into();
    let main_class = main_class.unwrap_or("Main".into());
    source.code = code.into();
    let compile = words(&["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", "."]);
    let defines: &[&str] = match source.target.site {
        Some(Site::Boj) => &["-DONLINE_JUDGE=1", "-DBOJ=1"],
        _ => &[],
    };
    Ok(Recipe {
        compile: [compile, vec![source.argument()]].concat(),
        source,
        runner: words(&[&["java"], &FLAGS[..], defines, &["-cp"]].concat()),
        product: ".".into(),
        arguments: vec![main_class.into()],
    })
}

#[derive(Debug, Default, PartialEq)]
struct Outline<'a> {
    /// The file must be named after it.
    public_class: Option<&'a str>,
    /// With its package.
    main_class: Option<String>,
}

impl<'a> Outline<'a> {
    fn of(code: &'a str) -> Self {
        let tokens = tokens(code);
        let (mut public_class, mut package, mut is_public) = (None, String::new(), false);
        // The class that each open brace belongs to, if it is the body of one.
        let (mut blocks, mut declared, mut mains) = (Vec::new(), None, Vec::new());
        for (at, &token) in tokens.iter().enumerate() {
            match (token, &tokens[at + 1..]) {
                ("package", rest) => {
                    package =
                        rest.iter().copied().take_while(|&part| part != ";").collect::<String>()
                            + ".";
                }
                ("public", _) => is_public = blocks.is_empty(),
                ("class" | "interface" | "enum" | "record", [name, ..])
                    if name.starts_with(is_in_name) =>
                {
                    declared = Some(*name);
                    if std::mem::take(&mut is_public) {
                        public_class = declared;
                    }
                }
                ("{", _) => blocks.push(declared.take()),
                ("}", _) => drop(blocks.pop()),
                ("void", ["main", "(", ..]) => {
                    mains.push(blocks.iter().flatten().copied().collect::<Vec<_>>())
                }
                _ => {}
            }
        }
        // A pasted helper class may have a `main` of its own.
        mains.sort_by_key(|path| {
            (path.len(), *path != ["Main"], path.first() != public_class.as_ref())
        });
        let main = mains.first().filter(|path| !path.is_empty());
        Self { public_class, main_class: main.map(|path| package + &path.join("$")) }
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Names and single marks, without comments and literals.
fn tokens(mut code: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| code.starts_with(open)) {
            let mut rest = code[open.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(close) {
                if rest.next() == Some('\\') && open == close {
                    rest.next();
                }
            }
            code = rest.as_str().strip_prefix(close).unwrap_or_default();
        } else {
            let name_length = code.find(|c| !is_in_name(c)).unwrap_or(code.len());
            let (token, rest) = code.split_at(name_length.max(first.len_utf8()));
            tokens.extend((!first.is_whitespace()).then_some(token));
            code = rest;
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_class_is_found_past_comments_literals_and_helpers() {
        let main = "public static void main(String[] a) { char c = '{', d = '\\''; }";
        for (code, public_class, main_class) in [
            (format!("class Main {{ {main} }}"), None, "Main"),
            (
                format!("// public class No\\\npackage 백준.a1; class P {{ {main} }} public final class 숨바꼭질 {{ {main} }}"),
                Some("숨바꼭질"),
                "백준.a1.숨바꼭질",
            ),
            (
                format!("public class A {{ Object o = A.class; String s = \"}} class X {{\"; static class B {{ {main} }} }}"),
                Some("A"),
                "A$B",
            ),
            (format!("/* package x; */ class A {{ public class In {{}} {main} }}"), None, "A"),
        ] {
            let main_class = Some(main_class.into());
            assert_eq!(Outline::of(&code), Outline { public_class, main_class });
        }
    }
}
