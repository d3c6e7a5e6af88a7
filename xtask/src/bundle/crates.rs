//! Finding the crates that a solution can see, through `cargo metadata`.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::{
    DependencyKind, Edition, Metadata, MetadataCommand, NodeDep, Package, PackageId, Target,
};

use super::load::load_crate;
use super::tree::{Crate, CrateId, Kind, Tree, SOLUTION};
use crate::project::{read_text, visible_entries};

pub fn load(solution: &Path) -> Result<Tree> {
    let only_this_platform = ["--filter-platform".into(), "host-tuple".into()];
    let metadata = MetadataCommand::new().other_options(only_this_platform).exec()?;
    let manifest = metadata.workspace_root.join("Cargo.toml");
    let package = metadata.packages.iter().find(|package| package.manifest_path == manifest);
    let package = package.context("the workspace has no root package")?;

    let mut finder = Finder { metadata: &metadata, tree: Tree::default(), loaded: HashMap::new() };
    finder.tree.crates.push(Crate::default());
    load_crate(&mut finder.tree, SOLUTION, solution)?;
    finder.link(SOLUTION, package)?;
    Ok(finder.tree)
}

struct Finder<'a> {
    metadata: &'a Metadata,
    tree: Tree,
    loaded: HashMap<&'a PackageId, CrateId>,
}

impl<'a> Finder<'a> {
    fn add(&mut self, package: &'a Package) -> Result<CrateId> {
        if let Some(&id) = self.loaded.get(&package.id) {
            return Ok(id);
        }
        let target =
            library(package).with_context(|| format!("{} has no library", package.name))?;
        let id = self.tree.crates.len();
        self.loaded.insert(&package.id, id);
        let mut name = target.name.replace('-', "_");
        if self.tree.crates.iter().any(|other| other.name == name) {
            name += &format!("_{id}");
        }
        let is_ours = self.metadata.workspace_members.contains(&package.id);
        self.tree.crates.push(Crate {
            name,
            features: self
                .resolved(package)?
                .features
                .iter()
                .map(|name| name.to_string())
                .collect(),
            notice: (!is_ours).then(|| notice(package, target)),
            obstacle: (target.edition == Edition::E2015)
                .then(|| "it is written in edition 2015".into()),
            ..Crate::default()
        });
        if let Err(error) = load_crate(&mut self.tree, id, target.src_path.as_ref()) {
            self.tree.crates[id].obstacle = Some(format!("{error:#}"));
        } else if !target.is_proc_macro() {
            self.link(id, package)?;
        }
        Ok(id)
    }

    /// Adds the crates that a crate may name. Parsing is slow, so one that it never names is left
    /// out.
    fn link(&mut self, id: CrateId, package: &'a Package) -> Result<()> {
        let is_normal = |dependency: &&NodeDep| {
            dependency.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal)
        };
        let dependencies = self.resolved(package)?.deps.iter().filter(is_normal);
        let mut others: Vec<_> =
            dependencies.map(|other| (other.name.clone(), &self.metadata[&other.pkg])).collect();
        if id == SOLUTION {
            others.extend(library(package).map(|target| (target.name.replace('-', "_"), package)));
        }
        for (name, other) in others {
            if self.tree.has_token(id, &name) {
                let other = self.add(other)?;
                self.tree.crates[id].externs.insert(name, other);
            }
        }
        apply_extern_crate_items(&mut self.tree, id);
        Ok(())
    }

    fn resolved(&self, package: &Package) -> Result<&'a cargo_metadata::Node> {
        let resolve = self.metadata.resolve.as_ref().context("cargo resolved no dependencies")?;
        Ok(&resolve[&package.id])
    }
}

/// Notes the other names and the macros that `extern crate` brings in.
fn apply_extern_crate_items(tree: &mut Tree, id: CrateId) {
    for item in 0..tree.nodes.len() {
        if tree[item].krate != id || tree[item].kind != Kind::ExternCrate {
            continue;
        }
        let (source, name) = (tree.source(item), tree[item].name.clone());
        let alias = tree.keyword(item, "as").map(|keyword| source.at(keyword + 1).to_owned());
        let uses_macros = tree[item].tokens.clone().any(|index| source.at(index) == "macro_use");
        let krate = &mut tree.crates[id];
        krate.names_alloc |= name == "alloc";
        if let Some(other) = krate.externs.get(&name).copied().or((name == "self").then_some(id)) {
            krate.macro_uses.extend(uses_macros.then_some(other));
            krate.externs.extend(alias.map(|alias| (alias, other)));
        }
    }
}

fn library(package: &Package) -> Option<&Target> {
    package
        .targets
        .iter()
        .find(|target| target.is_lib() || target.is_rlib() || target.is_proc_macro())
}

/// Name, version, copyright and licence. The copyright is in a source header or a licence file.
fn notice(package: &Package, target: &Target) -> String {
    let mut files =
        visible_entries(package.manifest_path.with_file_name("").as_ref()).unwrap_or_default();
    files.retain(|path| crate::project::stem(path).starts_with("LICEN"));
    files.sort();
    files.insert(0, target.src_path.clone().into());
    let texts: Vec<_> = files.iter().flat_map(|path| read_text(path)).collect();
    let lines = texts.iter().flat_map(|text| text.lines());
    let mut lines = lines.map(|line| line.trim_start_matches(['/', ' ']).trim_end());
    let stated =
        lines.find(|line| line.starts_with("Copyright") && line.contains(char::is_numeric));
    let mut copyright = stated.unwrap_or("Copyright").to_owned();
    if copyright.ends_with(char::is_numeric) || stated.is_none() {
        copyright += &match package.authors.join(", ").as_str() {
            "" => format!(" the authors of {}", package.name),
            authors => format!(" {authors}"),
        };
    }
    let licence = package.license.as_deref().unwrap_or("see its package");
    let home = package.repository.as_ref().map_or(String::new(), |url| format!("\n// {url}"));
    format!(
        "// {} {}, in part. {copyright}. Licence: {licence}.{home}",
        package.name, package.version
    )
}
