//! A Rust source file and the code that it reaches in other crates, as one file.
//!
//! `packages` asks cargo what there is. `link` and `load` parse it into a `tree` of items. `prune`
//! picks from that by the `rules`, with names looked up by `resolve` and `macros`. `rewrite` and
//! `attributes` make a `plan` of edits, and `print` applies that to the original text.

mod attributes;
mod cfg;
mod edition;
mod expansion;
mod link;
mod load;
mod macros;
mod minify;
mod obstacles;
mod packages;
mod plan;
mod print;
mod prune;
mod resolve;
mod respell;
mod rewrite;
mod rules;
mod scan;
mod shadowing;
mod source;
#[cfg(test)]
mod tests;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::Result;

use packages::Package;
use prune::Keep;
use tree::Tree;

/// One file, in two parts so that a remark can go between them.
pub struct Bundle {
    /// The source as written, line for line, with its paths pointed at the second part.
    pub source: String,
    pub crates: String,
    /// What will print differently than under cargo.
    pub warnings: Vec<String>,
}

/// A source file, parsed along with every crate that it names.
pub struct Linked {
    tree: Tree,
    packages: Vec<Package>,
    is_for_2024: bool,
}

impl Linked {
    /// Parses `file`, which sees what a binary of the package in `root` would. With no package, it
    /// sees only its own modules. `edition` is the judge's.
    pub fn new(root: Option<&Path>, file: &Path, edition: &str) -> Result<Self> {
        let packages = match root {
            Some(root) => packages::of_plain_build(root)?,
            None => vec![Package::default()],
        };
        Ok(Self { tree: link::link(&packages, file)?, packages, is_for_2024: edition == "2024" })
    }

    /// Whether the file needs any other, of a crate or of a module.
    pub fn has_other_files(&self) -> bool {
        self.tree.files.len() > 1 || self.tree.crates.len() > 1
    }

    /// The files that are not of other people's crates.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let own = self.tree.files.iter().filter(|file| self.tree.crates[file.krate].is_users());
        own.map(|file| file.path.clone()).collect()
    }

    /// The file with only what it reaches. Other people's crates are always minified, and the user's
    /// too if the whole is over `readable_bytes`.
    pub fn bundle(&self, readable_bytes: usize) -> Result<Bundle> {
        self.bundle_keeping(Keep::WhatIsReached, readable_bytes)
    }

    /// The same with all of each crate that is reached.
    pub fn bundle_unpruned(&self, readable_bytes: usize) -> Result<Bundle> {
        self.bundle_keeping(Keep::WholeCrates, readable_bytes)
    }

    fn bundle_keeping(&self, keep: Keep, readable_bytes: usize) -> Result<Bundle> {
        let tree = &self.tree;
        let resolver = resolve::Resolver::new(tree);
        let kept = prune::prune(&resolver, keep);
        let warnings = obstacles::check(&resolver, &kept)?;
        let mut plan = rewrite::rewrite(&resolver, &kept)?;
        for krate in (0..tree.crates.len()).filter(|&krate| kept.has(tree.crates[krate].root)) {
            let mut conditions = tree.crates[krate].conditions.clone();
            // Running a build script is slow, so that is done only if the kept code asks.
            let package = &self.packages[tree.crates[krate].package];
            if package.has_build_script && attributes::has_custom_condition(tree, &kept, krate) {
                for flag in self.packages[0].flags_from_build_script(package)? {
                    conditions.flags.insert(flag, true);
                }
            }
            attributes::settle(tree, &kept, krate, &conditions, &mut plan)?;
        }
        let mut printer = print::Printer { tree, kept: &kept, plan, is_for_2024: self.is_for_2024 };
        let source = printer.solution();
        let crates = printer.crates(readable_bytes.saturating_sub(source.len()))?;
        Ok(Bundle { source, crates, warnings })
    }
}
