//! Loading the crates that a solution names, and those that they name.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::load::load_crate;
use crate::packages::{Dependency, Library, Package};
use crate::source::Class;
use crate::tree::{Crate, CrateId, Kind, MacroUse, Node, SOLUTION, Tree};

/// Parsing more would take long, and such a crate is bindings to a system, which cannot be bundled.
const MOST_SOURCE_BYTES: u64 = 3 << 20;

/// The tree of a solution, which is taken for a binary of the first package.
pub fn link(packages: &[Package], solution: &Path) -> Result<Tree> {
    let own = &packages[0];
    let mut linker = Linker { packages, tree: Tree::default(), loaded: HashMap::new() };
    linker.tree.crates.push(Crate { conditions: own.conditions.clone(), ..Crate::default() });
    load_crate(&mut linker.tree, SOLUTION, solution)?;
    let mut dependencies = own.dependencies.clone();
    if let Some(library) = &own.library {
        dependencies.push(Dependency { name: library.name.clone(), package: 0 });
    }
    linker.add_named(SOLUTION, 0, &dependencies);
    Ok(linker.tree)
}

struct Linker<'a> {
    packages: &'a [Package],
    tree: Tree,
    /// By package.
    loaded: HashMap<usize, CrateId>,
}

impl Linker<'_> {
    /// Loads the library of a package, once. `None` if it has none.
    fn add(&mut self, index: usize) -> Option<CrateId> {
        if let Some(&id) = self.loaded.get(&index) {
            return Some(id);
        }
        let package = &self.packages[index];
        let library = package.library.as_ref()?;
        let id = self.tree.crates.len();
        let first_source = self.tree.sources.len();
        self.loaded.insert(index, id);
        let mut name = library.name.clone();
        if self.tree.crates.iter().any(|other| other.name == name) {
            name += &format!("_{id}");
        }
        self.tree.crates.push(Crate {
            name,
            root: self.tree.nodes.len(),
            package: index,
            conditions: package.conditions.clone(),
            is_edition_2015: package.is_edition_2015,
            notice: package.notice.clone(),
            ..Crate::default()
        });
        if let Err(error) = self.load(id, library) {
            // Whatever was loaded gives way to an empty root, which any path into it still reaches.
            self.tree.nodes.truncate(self.tree.crates[id].root);
            self.tree.nodes.push(Node::root(id));
            self.tree.crates[id].obstacle = Some(format!("{error:#}"));
        } else if !package.is_proc_macro {
            self.add_named(id, first_source, &package.dependencies);
        }
        Some(id)
    }

    fn load(&mut self, id: CrateId, library: &Library) -> Result<()> {
        if !self.tree.crates[id].is_users() {
            let bytes = source_bytes(&library.root.with_file_name(""));
            let why = "far more than a judge takes";
            ensure!(bytes <= MOST_SOURCE_BYTES, "it has {} MB of source, {why}", bytes >> 20);
        }
        load_crate(&mut self.tree, id, &library.root)
    }

    /// Parsing is slow, so a dependency that the crate never names is left out.
    fn add_named(&mut self, id: CrateId, first_source: usize, dependencies: &[Dependency]) {
        let mut words = HashSet::new();
        for source in &self.tree.sources[first_source..] {
            let names = source.all().filter(|&at| source.is(at, Class::Name));
            words.extend(names.map(|at| source.at(at)));
        }
        let mut named = dependencies.to_vec();
        named.retain(|dependency| words.contains(dependency.name.as_str()));
        for Dependency { name, package } in named {
            if let Some(other) = self.add(package) {
                self.tree.crates[id].externs.insert(name, other);
            }
        }
        apply_extern_crate_items(&mut self.tree, id);
    }
}

fn source_bytes(folder: &Path) -> u64 {
    let Ok(entries) = fs_err::read_dir(folder) else { return 0 };
    let mut bytes = 0;
    for entry in entries.flatten() {
        let path = entry.path();
        if path.is_dir() {
            bytes += source_bytes(&path);
        } else if path.extension() == Some("rs".as_ref()) {
            bytes += entry.metadata().map_or(0, |metadata| metadata.len());
        }
    }
    bytes
}

/// In a crate's root, `extern crate` gives names and macros to every module.
fn apply_extern_crate_items(tree: &mut Tree, id: CrateId) {
    for item in tree[tree.crates[id].root].children.clone() {
        let Kind::ExternCrate(name) = &tree[item].kind else { continue };
        let binding = tree[item].name.clone();
        let other = match tree.crates[id].externs.get(name) {
            Some(&other) => other,
            None if name == "self" => id,
            None => {
                tree.crates[id].names_of_std.push(binding);
                continue;
            }
        };
        if let Some(at) = tree.in_attributes(item, "macro_use") {
            let source = tree.source(item);
            let listed =
                source.arguments(at + 1).iter().map(|name| source.name(name.start)).collect();
            tree.crates[id].macro_uses.push(MacroUse { krate: other, listed });
        }
        tree.crates[id].externs.insert(binding, other);
    }
}
