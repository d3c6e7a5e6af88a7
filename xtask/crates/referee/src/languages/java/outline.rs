//! The little that we must know of a Java file: its package, its classes, and where `main` is.

use std::ops::Range;

const KINDS_OF_CLASS: [&str; 4] = ["class", "interface", "enum", "record"];

/// The parts of a file that decide how it is compiled and started. Places are byte offsets.
#[derive(Default)]
pub struct Outline<'a> {
    pub package: Option<Package>,
    /// Those at the top level, in order.
    pub classes: Vec<Class<'a>>,
    /// The class that has `main`, after the classes that it is nested in.
    pub main_path: Vec<&'a str>,
    pub import_from_own_package: Option<usize>,
}

/// A `package` statement.
pub struct Package {
    name: String,
    pub statement: Range<usize>,
}

/// A class at the top level.
pub struct Class<'a> {
    pub name: &'a str,
    /// The word `public` before it, with the space after that.
    pub public: Option<Range<usize>>,
    /// Just after its opening brace.
    pub body_start: usize,
}

/// A name, or a single mark.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Outline<'a> {
    /// Reads a file, which need not compile.
    pub fn of(code: &'a str) -> Self {
        let tokens = tokens(code);
        let mut outline = Self { package: package(&tokens), ..Self::default() };
        // For each open brace, the class whose body it is.
        let mut blocks: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut public = None;
        let mut mains: Vec<Vec<&str>> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let next = |steps: usize| tokens.get(at + steps).map_or("", |token| token.text);
            match token.text {
                "import" if outline.is_from_own_package(&tokens[at + 1..]) => {
                    outline.import_from_own_package.get_or_insert(token.start);
                }
                "public" if blocks.is_empty() => {
                    let has_space = code[token.end()..].starts_with(' ');
                    public = Some(token.start..token.end() + usize::from(has_space));
                }
                // `A.class` is followed by no name.
                kind if KINDS_OF_CLASS.contains(&kind) && next(1).starts_with(is_in_name) => {
                    declared = Some(next(1));
                }
                "{" => {
                    if let Some(name) = declared.filter(|_| blocks.is_empty()) {
                        let class = Class { name, public: public.take(), body_start: token.end() };
                        outline.classes.push(class);
                    }
                    blocks.push(declared.take());
                }
                "}" => {
                    blocks.pop();
                }
                "void" if next(1) == "main" && next(2) == "(" => {
                    mains.push(blocks.iter().flatten().copied().collect());
                }
                _ => {}
            }
        }
        // A pasted helper class may have a `main` of its own.
        let public_class = outline.public_class();
        let rank = |path: &Vec<&str>| {
            (path.len(), path[..] != ["Main"], path.first().copied() != public_class)
        };
        outline.main_path = mains.into_iter().min_by_key(rank).unwrap_or_default();
        outline
    }

    /// The class that the file must be named after.
    pub fn public_class(&self) -> Option<&'a str> {
        self.classes.iter().find(|class| class.public.is_some()).map(|class| class.name)
    }

    /// The name to give to `java`.
    pub fn main_class(&self) -> String {
        let class =
            if self.main_path.is_empty() { "Main".into() } else { self.main_path.join("$") };
        match &self.package {
            Some(package) => format!("{}.{class}", package.name),
            None => class,
        }
    }

    fn is_from_own_package(&self, after_import: &[Token]) -> bool {
        let Some(package) = &self.package else { return false };
        let words = after_import.iter().map(|token| token.text).filter(|&word| word != "static");
        let name: String = words.take_while(|&word| word != ";").collect();
        name.starts_with(&format!("{}.", package.name))
    }
}

impl Token<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The statement that a file may start with. Kotlin's needs no semicolon.
fn package(tokens: &[Token]) -> Option<Package> {
    let [keyword, first, rest @ ..] = tokens else { return None };
    if keyword.text != "package" {
        return None;
    }
    let mut name = first.text.to_owned();
    let mut end = first.end();
    let mut rest = rest;
    while let [Token { text: ".", .. }, part, more @ ..] = rest {
        name += &format!(".{}", part.text);
        end = part.end();
        rest = more;
    }
    if let Some(semicolon) = rest.first().filter(|token| token.text == ";") {
        end = semicolon.end();
    }
    Some(Package { name, statement: keyword.start..end })
}

/// The backtick is for Kotlin, where it quotes a name.
fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '`') || !c.is_ascii() && !c.is_whitespace()
}

/// Names and single marks, without comments and literals.
fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = code[start..].chars().next() {
        let rest = &code[start..];
        if let Some(length) = comment_or_literal(rest) {
            start += length;
            continue;
        }
        let mut length = first.len_utf8();
        if is_in_name(first) {
            length = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
        }
        if !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    tokens
}

/// The length of the comment or the literal that a text starts with.
fn comment_or_literal(text: &str) -> Option<usize> {
    let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (open, close) = pairs.into_iter().find(|(open, _)| text.starts_with(open))?;
    let has_escapes = !open.starts_with('/');
    let bytes = text.as_bytes();
    let mut at = open.len();
    while at < bytes.len() && !bytes[at..].starts_with(close.as_bytes()) {
        at += if has_escapes && bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(text.len().min(at + close.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_class_is_found_past_comments_literals_and_helpers() {
        let main = "public static void main(String[] a) { char c = '{', d = '\\''; }";
        let korean = "// public class No\\\npackage 백준.a1; class P { @ } public final class 숨바꼭질 { @ }";
        let nested = "public class A { Object o = A.class; String s = \"} class X {\"; static class B { @ } }";
        for (code, public_class, main_class) in [
            ("class Main { @ }", None, "Main"),
            (korean, Some("숨바꼭질"), "백준.a1.숨바꼭질"),
            (nested, Some("A"), "A$B"),
            ("/* package x; */ class A { public class In {} @ }", None, "A"),
        ] {
            let code = code.replace('@', main);
            let outline = Outline::of(&code);
            assert_eq!(
                (outline.public_class(), &*outline.main_class()),
                (public_class, main_class)
            );
        }
    }
}
