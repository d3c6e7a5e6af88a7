//! Loading the crates that a solution names, and those that they name.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::load::load_crate;
use crate::packages::Package;
use crate::scan::name;
use crate::source::Class;
use crate::tree::{Crate, CrateId, Kind, Node, SOLUTION, Tree};

/// Parsing more would take long, and such a crate is bindings to a system, which cannot be bundled.
const MOST_SOURCE_BYTES: u64 = 3 << 20;

/// The solution is a binary of the first package.
pub fn link(packages: &[Package], solution: &Path) -> Result<Tree> {
    let mut linker = Linker { packages, tree: Tree::default(), loaded: HashMap::new() };
    let conditions = packages[0].conditions.clone();
    linker.tree.crates.push(Crate { conditions, ..Crate::default() });
    load_crate(&mut linker.tree, SOLUTION, solution)?;
    let own_library = packages[0].library.iter().map(|(name, _)| (name.clone(), 0));
    let dependencies = [packages[0].dependencies.clone(), own_library.collect()].concat();
    linker.add_named(SOLUTION, 0, &dependencies);
    Ok(linker.tree)
}

struct Linker<'a> {
    packages: &'a [Package],
    tree: Tree,
    loaded: HashMap<usize, CrateId>,
}

impl Linker<'_> {
    fn add(&mut self, place: usize) -> Option<CrateId> {
        if let Some(&id) = self.loaded.get(&place) {
            return Some(id);
        }
        let package = &self.packages[place];
        let (id, first_source) = (self.tree.crates.len(), self.tree.sources.len());
        let (mut name, file) = package.library.clone()?;
        self.loaded.insert(place, id);
        if self.tree.crates.iter().any(|other| other.name == name) {
            name += &format!("_{id}");
        }
        self.tree.crates.push(Crate {
            name,
            root: self.tree.nodes.len(),
            package: place,
            conditions: package.conditions.clone(),
            is_edition_2015: package.is_edition_2015,
            notice: package.notice.clone(),
            ..Crate::default()
        });
        let size = package.notice.as_ref().map_or(0, |_| source_bytes(&file.with_file_name("")));
        let loaded = match size <= MOST_SOURCE_BYTES {
            true => load_crate(&mut self.tree, id, &file),
            false => {
                Err(anyhow!("it has {} MB of source, far more than a judge takes", size >> 20))
            }
        };
        if let Err(error) = loaded {
            // Whatever was loaded gives way to an empty root, which any path into it still reaches.
            self.tree.nodes.truncate(self.tree.crates[id].root);
            self.tree.nodes.push(Node::root(id));
            self.tree.crates[id].obstacle = Some(format!("{error:#}"));
        } else if !package.is_proc_macro {
            self.add_named(id, first_source, &package.dependencies);
        }
        Some(id)
    }

    /// Parsing is slow, so a dependency that the crate never names is left out.
    fn add_named(&mut self, id: CrateId, first_source: usize, dependencies: &[(String, usize)]) {
        let mut words = HashSet::new();
        for source in &self.tree.sources[first_source..] {
            let names = source.all().filter(|&at| source.is(at, Class::Name));
            words.extend(names.map(|at| source.at(at)));
        }
        for (name, place) in Vec::from_iter(dependencies.iter().filter(|it| words.contains(&*it.0)))
        {
            let other = self.add(*place);
            self.tree.crates[id].externs.extend(other.map(|other| (name.clone(), other)));
        }
        apply_extern_crate_items(&mut self.tree, id);
    }
}

fn source_bytes(folder: &Path) -> u64 {
    let size = |entry: fs_err::DirEntry| match entry.path() {
        path if path.is_dir() => source_bytes(&path),
        path if path.extension() == Some("rs".as_ref()) => {
            entry.metadata().map_or(0, |it| it.len())
        }
        _ => 0,
    };
    fs_err::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}

/// In a crate's root, `extern crate` gives names and macros to every module.
fn apply_extern_crate_items(tree: &mut Tree, id: CrateId) {
    for item in tree[tree.crates[id].root].children.clone() {
        let Kind::ExternCrate(krate) = &tree[item].kind else { continue };
        let (source, binding) = (tree.source(item), tree[item].name.clone());
        let listed =
            |at: usize| source.arguments(at + 1).into_iter().map(|it| name(source, it.start));
        let macros = tree.in_attributes(item, "macro_use").map(|at| listed(at).collect());
        let other = tree.crates[id].externs.get(krate).copied().or((krate == "self").then_some(id));
        let krate = &mut tree.crates[id];
        match other {
            Some(other) => {
                krate.macro_uses.extend(macros.map(|macros| (other, macros)));
                krate.externs.insert(binding, other);
            }
            None => krate.names_of_std.push(binding),
        }
    }
}
