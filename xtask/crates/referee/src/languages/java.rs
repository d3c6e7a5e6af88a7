//! Java, in a file of any name, package and class.

use anyhow::Result;
use itertools::Itertools;

use super::build::Builder;
use super::language::Site;
use super::recipe::{Recipe, Source, version_of, words};

/// BOJ's, and then two for output in UTF-8 and for leaving no files behind.
const JAVA: &str = "java -Xms1024m -Xmx1920m -Xss512m -Dfile.encoding=UTF-8 -XX:+UseSerialGC \
                    -Dstdout.encoding=UTF-8 -XX:-UsePerfData";
const JAVAC: &str = "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d .";

/// A comment or a literal, or else a token, which is captured.
const PIECE: &str = r#"(?s)//[^\n]*|/\*.*?\*/|"""(?:\\.|.)*?"""|"(?:\\.|.)*?"|'(?:\\.|.)*?'|((?:[\w$]|[^\x00-\xa0])+|\S)"#;
const KINDS: [&str; 4] = ["class", "interface", "enum", "record"];

/// One for each version on BOJ's menu, oldest first.
pub fn recipes(mut source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
    // Eclipse saves in the system's code page. That must not stop a file whose comments use it.
    let code = String::from_utf8_lossy(&source.code).into_owned();
    let Outline { public_class, main_class } = Outline::of(&code);
    source.name = format!("{}.java", public_class.unwrap_or("Main")).into();
    let main_class = main_class.unwrap_or("Main".into());
    source.code = code.into();
    let version = version_of("javac".as_ref())?.replace(" 1.", " ");
    let installed = version.split([' ', '.', '-']).find_map(|part| part.parse().ok()).unwrap_or(8);
    let has_menu = builder.site == Site::Boj && !builder.is_for_helper;
    let releases = if has_menu { vec![8, 11, 15] } else { vec![installed] };
    let recipe = |release: u32| {
        let older = if release < installed { format!("--release {release}") } else { "".into() };
        Recipe {
            compile: [words(JAVAC), words(&older), vec![source.argument()]].concat(),
            dialect: format!("Java {release}"),
            source: source.clone(),
            precompile: None,
            runner: words(&format!("{JAVA} {} -cp", builder.site.defines())),
            product: ".".into(),
            arguments: words(&main_class),
        }
    };
    Ok(releases.into_iter().filter(|&release| release <= installed).map(recipe).collect())
}

/// With no package, and with `main` in the class `Main`. Strings and comments stay as they are.
pub fn as_main(code: &str) -> String {
    let (tokens, Some(main_class)) = (tokens(code), Outline::of(code).main_class) else {
        return code.into();
    };
    let path = main_class.rsplit('.').next().unwrap_or_default();
    // A nested class cannot become the outer one, so a new `Main` calls it.
    let old = Some(path).filter(|path| !path.contains('$'));
    let package =
        tokens.split(|&token| token == ";").next().and_then(|it| it.strip_prefix(&["package"]));
    let package = package.unwrap_or_default();
    let start = |token: &str| token.as_ptr() as usize - code.as_ptr() as usize;
    let (mut text, mut copied, mut depth, mut at) = (String::new(), 0, 0, 0);
    while let Some(&token) = tokens.get(at) {
        let (before, rest) = (tokens[..at].last().copied().unwrap_or(";"), &tokens[at..]);
        depth += i32::from(token == "{") - i32::from(token == "}");
        let is_qualifier =
            !package.is_empty() && before != "." && rest.starts_with(&[package, &["."]].concat());
        let is_member = before == "." && copied != start(token);
        let after_call = rest.iter().skip_while(|&&token| token != ")").nth(1);
        let is_constructor = ["{", "}", ";", "public", "private", "protected"].contains(&before)
            && matches!(after_call, Some(&("{" | "throws")));
        let is_method = rest.get(1) == Some(&"(") && before != "new" && before != ".";
        let is_class = !is_member && (!is_method || is_constructor);
        let declared = || rest.iter().skip_while(|token| !KINDS.contains(token)).nth(1).copied();
        // How many tokens go, or what takes the place of this one.
        let (dropped, new) = match token {
            "package" if at == 0 => (package.len() + 2, ""),
            _ if is_qualifier => (package.len() + 1, ""),
            "public" if depth == 0 && declared() != old => (1, ""),
            _ if is_class && Some(token) == old => (0, "Main"),
            "Main" if is_class => (0, "Main_"),
            _ => (0, token),
        };
        if new != token {
            text.extend([&code[copied..start(token)], new]);
            let last = tokens[(at + dropped.max(1) - 1).min(tokens.len() - 1)];
            let after = &code[start(last) + last.len()..];
            copied = code.len() - if dropped > 0 { after.trim_start() } else { after }.len();
        }
        at += dropped.max(1);
    }
    text += &code[copied..];
    if old.is_none() {
        let class = regex!(r"^Main\$").replace(path, "Main_.").replace('$', ".");
        let main = "public static void main(String[] args) throws Throwable";
        text += &format!("\nclass Main {{ {main} {{ {class}.main(args); }} }}\n");
    }
    text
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
                    package = rest.iter().take_while(|&&it| it != ";").join("") + "."
                }
                ("public", _) => is_public = blocks.is_empty(),
                (kind, [name, ..]) if KINDS.contains(&kind) && name.starts_with(is_in_name) => {
                    declared = Some(*name);
                    public_class =
                        declared.filter(|_| std::mem::take(&mut is_public)).or(public_class);
                }
                ("{", _) => blocks.push(declared.take()),
                ("}", _) => drop(blocks.pop()),
                ("void", ["main", "(", ..]) => {
                    mains.push(blocks.iter().flatten().copied().collect_vec())
                }
                _ => {}
            }
        }
        // A pasted helper class may have a `main` of its own.
        mains.sort_by_key(|it| (it.len(), *it != ["Main"], it.first() != public_class.as_ref()));
        let main = mains.first().filter(|path| !path.is_empty());
        Self { public_class, main_class: main.map(|path| package + &path.join("$")) }
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// Names and single marks, without comments and literals.
fn tokens(code: &str) -> Vec<&str> {
    regex!(PIECE).captures_iter(code).filter_map(|piece| Some(piece.get(1)?.as_str())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_uses_of_the_class_are_renamed() {
        let code = "package a.b;\n\n// sort\npublic class sort { sort() {} void sort(int n) { Arrays.sort(x); sort(1); }
            static void main() { a.b.sort s = new a.b.sort(); print(\"sort\"); sort.f(new Main()); } } class Main {}";
        let expected = "// sort\npublic class Main { Main() {} void sort(int n) { Arrays.sort(x); sort(1); }
            static void main() { Main s = new Main(); print(\"sort\"); Main.f(new Main_()); } } class Main_ {}";
        assert_eq!(as_main(code), expected);
        assert_eq!(as_main(expected), expected);
        let nested = "public class A { static class B { void main() {} } }";
        assert!(as_main(nested).starts_with("class A"));
    }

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
            let (code, main_class) = (code.replace('@', main), Some(main_class.into()));
            assert_eq!(Outline::of(&code), Outline { public_class, main_class });
        }
    }
}
