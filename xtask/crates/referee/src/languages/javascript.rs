//! JavaScript, as node runs it.

use anyhow::Result;

use super::language::{Extra, Facts, Language};
use crate::build::{Builder, Purpose, Recipe, Source, idle_bytes, version_of, words};

pub struct JavaScript;

impl Language for JavaScript {
    fn facts(&self) -> &'static Facts {
        &Facts {
            name: "JavaScript",
            key: "javascript",
            extensions: &["js"],
            programs: &["node", "nodejs"],
            page_names: &["node.js"],
            extra_time: Extra { times: 3.0, plus: 2.0 },
            extra_memory: Extra { times: 2.0, plus: 0.0 },
            template: include_str!("../../templates/solution.js"),
            comment_mark: "//",
            slow_io: &[],
        }
    }

    fn recipes(&self, mut source: Source, builder: &Builder) -> Result<Vec<Recipe>> {
        // With `.js`, a package.json in some folder above could take `require` away.
        source.name.set_extension("cjs");
        let mut recipe = Recipe {
            dialect: "node.js".into(),
            version: version_of("node".as_ref())?,
            compile: [words("node --check"), vec![source.argument()]].concat(),
            runner: words("node"),
            product: source.name.clone(),
            ..Recipe::default()
        };
        match builder.purpose {
            Purpose::HelperInPlace => recipe.product = std::path::absolute(&source.original)?,
            Purpose::HandIn => recipe.runner.push("--no-global-search-paths".into()),
            Purpose::Attempt | Purpose::Helper => {}
        }
        Ok(vec![Recipe { source, ..recipe }])
    }

    fn runtime_bytes(&self) -> Result<u64> {
        idle_bytes(words("node -e console.log(0)"))
    }
}
