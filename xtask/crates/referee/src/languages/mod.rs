//! The languages, and how a judge builds and runs each.

mod build;
mod gcc;
mod header;
mod includes;
mod java;
mod language;
mod python;
mod recipe;
mod rust;
mod stamp;

use std::path::Path;

use anyhow::{Context, Result};

use crate::files::{extension, file_name, source_bytes, source_text};
use crate::notes::waiting_for;
pub use build::{Builder, Built, Profile};
pub use gcc::includes_testlib;
pub use language::{Language, Site};
pub use python::python_in_place;
use recipe::Source;
pub use recipe::version_of;
pub use rust::rustc_stack_flag;

impl Builder {
    pub fn file(&self, file: &Path) -> Result<Built> {
        match &self.with_crates {
            Some(build) if Language::of(file) == Some(Language::Rust) => build(file, self),
            _ => self.code(file, source_bytes(file)?),
        }
    }

    /// Compiles `code` as if it were all of `file`, in the oldest dialect that takes it.
    pub fn code(&self, file: &Path, code: Vec<u8>) -> Result<Built> {
        let source = Source::new(&file.with_extension(extension(file).to_lowercase()), code);
        let cure = "give the command that runs it after `--`";
        let unknown =
            format!("{} is not a .rs, .c, .cpp, .java or .py file; {cure}", file.display());
        let mut recipes = match Language::of(file).context(unknown)? {
            Language::Rust => vec![rust::recipe(source, self)],
            Language::Java => java::recipes(source, self)?,
            Language::Python => vec![python::recipe(source, self.site)?],
            language => gcc::recipes(source, language, self)?,
        };
        recipes.retain(|recipe| self.dialect.iter().all(|dialect| recipe.dialect == *dialect));
        let mut refusals = Vec::new();
        for recipe in recipes {
            let checks = if self.profile >= Profile::Checked { " with checks on" } else { "" };
            let what = format!("compiling {}{checks}", file_name(file));
            match waiting_for(&what, || self.follow(recipe))? {
                Built::Refused(message) => refusals.push(message),
                ready => return Ok(ready),
            }
        }
        // In a dialect that is too old, the real error hides among others.
        let fewest_errors = refusals.into_iter().min_by_key(|it| it.matches("error").count());
        Ok(Built::Refused(fewest_errors.unwrap_or_default()))
    }
}

/// A file that is not Rust, as a judge must get it.
pub fn single_file(file: &Path) -> Result<String> {
    let code = source_text(file)?;
    match Language::of(file) {
        Some(Language::Java) => Ok(java::as_main(&code)),
        Some(Language::Python) => python::refuse_neighbours(file, &code).map(|()| code),
        _ => includes::inlined(file, &code),
    }
}
