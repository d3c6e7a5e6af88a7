//! Kotlin, on the JVM.

use std::path::Path;

use anyhow::Result;

use super::java::{self, Outline};
use super::language::{Extra, Facts, Language};
use crate::build::{Builder, Recipe, Source, words};
use crate::files::source_text;

pub struct Kotlin;

const KOTLINC: &str = if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" };

impl Language for Kotlin {
    fn facts(&self) -> &'static Facts {
        &Facts {
            name: "Kotlin",
            key: "kotlin",
            extensions: &["kt"],
            programs: &["kotlin"],
            page_names: &["Kotlin (JVM)"],
            extra_time: Extra { times: 2.0, plus: 1.0 },
            extra_memory: Extra { times: 2.0, plus: 16.0 },
            template: include_str!("../../templates/solution.kt"),
            comment_mark: "//",
            slow_io: &[],
        }
    }

    /// The compiler's version is not asked for: that takes seconds, and the jar needs nothing of it.
    fn recipes(&self, mut source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        source.name = "Main.kt".into();
        Ok(vec![Recipe {
            source,
            dialect: "Kotlin (JVM)".into(),
            compile: words(&format!("{KOTLINC} -J-Xmx1g Main.kt -include-runtime -d main.jar")),
            runner: [java::jvm(builder.site), words("-jar")].concat(),
            product: "main.jar".into(),
            ..Recipe::default()
        }])
    }

    fn runtime_bytes(&self) -> Result<u64> {
        java::jvm_bytes()
    }

    /// The judge looks for `main` outside any package.
    fn hand_in(&self, file: &Path, _: &Builder) -> Result<String> {
        let mut code = source_text(file)?;
        if let Some(package) = Outline::of(&code).package {
            code.replace_range(package.statement, "");
        }
        Ok(code)
    }
}
