//! Java, in a file of any name, package and class.

mod outline;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use super::language::{Extra, Facts, Language, SlowIo};
use crate::build::{Builder, Recipe, Source, first_line_of, idle_bytes, words};
use crate::files::{shown, source_text};
use crate::process::{MB, Program};
use crate::site::Site;
pub use outline::Outline;

pub struct Java;

/// BOJ's flags, and then two for output in UTF-8 and for leaving no files behind.
const JAVA: &str = "java -Xms1024m -Xmx1920m -Xss512m -Dfile.encoding=UTF-8 -XX:+UseSerialGC \
                    -Dstdout.encoding=UTF-8 -XX:-UsePerfData";
const JAVAC: &str = "javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d .";
const BOJ_RELEASES: [u32; 3] = [8, 11, 15];
/// What the JVM takes to load the classes that read and print, on top of its idle size.
const USUAL_CLASSES_BYTES: u64 = 12 * MB;

/// Code with one of these reaches past `System.in` and `System.out`, or outlives `main`.
const NOT_FOR_WARM_RUNS: [&str; 3] = ["FileDescriptor", "/dev/", "ShutdownHook"];

/// The command that starts the JVM as a judge does.
pub fn jvm(site: Site) -> Vec<OsString> {
    let mut command = words(JAVA);
    command.extend(site.defines().iter().map(OsString::from));
    command
}

/// The memory of a JVM whose program does next to nothing.
pub fn jvm_bytes() -> Result<u64> {
    Ok(idle_bytes(words(&format!("{JAVA} -version")))? + USUAL_CLASSES_BYTES)
}

/// Such as 8 for `javac 1.8.0`, and 17 for `javac 17.0.2`.
fn release_in(version: &str) -> u32 {
    let version = version.replace(" 1.", " ");
    version.split([' ', '.', '-']).find_map(|part| part.parse().ok()).unwrap_or(8)
}

/// One of our classes, which is given the folder and the main class of `plain`.
fn runner(name: &str, code: &str, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
    let built =
        Java.build_source(Source::new(name.as_ref(), code.into()), &builder.for_helper())?;
    let Some(runner) = built.ready() else { return Ok(None) };
    let mut program = runner.clone().args(&plain.words[plain.words.len() - 2..]);
    program.source = plain.source.clone();
    program.dialect = plain.dialect.clone();
    Ok(Some(program))
}

impl Language for Java {
    fn facts(&self) -> &'static Facts {
        &Facts {
            name: "Java",
            key: "java",
            extensions: &["java"],
            programs: &["java"],
            page_names: &["Java 11", "Java 8", "Java 15"],
            extra_time: Extra { times: 2.0, plus: 1.0 },
            extra_memory: Extra { times: 2.0, plus: 16.0 },
            template: include_str!("../../../templates/solution.java"),
            comment_mark: "//",
            slow_io: &[
                SlowIo {
                    mark: ".nextInt()",
                    cured_by: &["BufferedReader"],
                    cure: "read with a `BufferedReader` and a `StringTokenizer`",
                },
                SlowIo {
                    mark: "System.out.print",
                    cured_by: &[],
                    cure: "collect the lines in a `StringBuilder`, and print that once",
                },
            ],
        }
    }

    fn recipes(&self, mut source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        // Eclipse saves in the system's code page. That must not stop a file whose comments use it.
        source.code = source.text.clone().into();
        let outline = Outline::of(&source.text);
        let main_class = outline.main_class();
        source.name = format!("{}.java", outline.public_class().unwrap_or("Main")).into();
        // Java 8 knows only this form of the flag.
        let version = first_line_of("javac".as_ref(), &["-version"])?;
        let installed = release_in(&version);
        let mut releases = vec![installed];
        if builder.site == Site::Boj && !builder.purpose.is_helper() {
            releases = BOJ_RELEASES.into_iter().filter(|&release| release <= installed).collect();
        }
        let mut recipes = Vec::new();
        for release in releases {
            let mut compile = words(JAVAC);
            if release < installed {
                compile.extend(words(&format!("--release {release}")));
            }
            compile.push(source.argument());
            recipes.push(Recipe {
                source: source.clone(),
                dialect: format!("Java {release}"),
                version: version.clone(),
                compile,
                runner: [jvm(builder.site), words("-cp")].concat(),
                product: ".".into(),
                arguments: words(&main_class),
                ..Recipe::default()
            });
        }
        Ok(recipes)
    }

    fn runtime_bytes(&self) -> Result<u64> {
        jvm_bytes()
    }

    fn warm_runner(&self, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
        let Some(source) = &plain.source else { return Ok(None) };
        if NOT_FOR_WARM_RUNS.iter().any(|word| source.contains(word)) {
            return Ok(None);
        }
        runner("Warm.java", include_str!("../../../runners/Warm.java"), plain, builder)
    }

    fn sampler(&self, _: &Path, plain: &Program, builder: &Builder) -> Result<Option<Program>> {
        let code = include_str!("../../../runners/Sampler.java");
        let Some(mut sampler) = runner("Sampler.java", code, plain, builder)? else {
            return Ok(None);
        };
        // A thread can be sampled only at a safepoint, and a compiled loop has none without this.
        sampler.words.insert(1, "-XX:+UseCountedLoopSafepoints".into());
        Ok(Some(sampler))
    }

    fn hand_in(&self, file: &Path, _: &Builder) -> Result<String> {
        let code = source_text(file)?;
        let outline = Outline::of(&code);
        if let Some(start) = outline.import_from_own_package {
            let line = code[..start].matches('\n').count() + 1;
            let why = "imports from the file's own package, and the judge takes no package";
            let cure = "Remove that line, and write a nested class as Outer.Inner";
            bail!("{}:{line} {why}. {cure}", shown(file));
        }
        Ok(with_class_main(&code, &outline))
    }
}

/// The code with no package, and with a class `Main` that runs it. Nothing is renamed.
fn with_class_main(code: &str, outline: &Outline) -> String {
    let mut text = code.to_owned();
    let path = outline.main_path.join(".");
    let needs_caller = !path.is_empty() && path != "Main";
    let caller = format!(
        "public static void main(java.lang.String[] args) throws Throwable {{ {path}.main(args); }}"
    );
    if needs_caller && outline.classes.iter().all(|class| class.name != "Main") {
        text += &format!("\npublic class Main {{\n    {caller}\n}}\n");
    }
    // From the end, so that the places before stay where they are.
    for class in outline.classes.iter().rev() {
        if class.name == "Main" {
            if needs_caller {
                text.insert_str(class.body_start, &format!(" {caller}"));
            }
        } else if let Some(public) = &class.public {
            // Only the class that the file is named after may be public.
            text.replace_range(public.clone(), "");
        }
    }
    if let Some(package) = &outline.package {
        text.replace_range(package.statement.clone(), "");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn handed_in(code: &str) -> String {
        with_class_main(code, &Outline::of(code))
    }

    #[test]
    fn nothing_is_renamed_and_main_calls_the_users_class() {
        let body = "class Box { int Box; static void main() { stack.push(Box); } }\n";
        let text = handed_in(&format!("package stack;\npublic {body}"));
        assert!(text.starts_with(&format!("\n{body}\npublic class Main {{")), "{text}");
        assert!(text.contains("{ Box.main(args); }"), "{text}");
        assert_eq!(handed_in(&text), text);
    }

    #[test]
    fn a_class_main_with_no_main_gets_one() {
        let text = handed_in("class Main { } class A { static class B { static void main() {} } }");
        assert!(text.starts_with("class Main { public static void main("), "{text}");
        assert!(text.contains("{ A.B.main(args); } } class A"), "{text}");
    }
}
