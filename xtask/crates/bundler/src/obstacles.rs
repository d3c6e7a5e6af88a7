//! Naming what the kept code needs that one file cannot hold, or that comes out differently there.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::prune::Kept;
use crate::resolve::Resolver;
use crate::scan::Path;
use crate::tree::{Kind, NodeId, SOLUTION, Tree};

const NEED_OTHER_FILES_OR_CARGO: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

/// Fails if the kept code cannot be bundled, and otherwise gives the warnings on it.
pub fn check(resolver: &Resolver, kept: &Kept) -> Result<Vec<String>> {
    let tree = resolver.tree;
    if let Some(id) = kept.nodes(tree).find(|&id| tree[id].kind == Kind::ProcMacro) {
        let why = "it is a procedural macro, which only cargo can build";
        bail!("cannot bundle `{}` from {}: {why}", tree[id].name, tree.krate(id).name);
    }
    let mut warnings = BTreeSet::new();
    for id in kept.nodes(tree) {
        let krate = tree.krate(id);
        if let Some(why) = &krate.obstacle {
            bail!("cannot bundle {}: {why}", krate.name);
        }
        if declares_file_in_macro(tree, id) {
            let why = "a macro call in it declares a module that lies in another file";
            bail!("cannot bundle {}: {why}", krate.name);
        }
        for path in &tree.mentions(id).paths {
            let name = path.last_name();
            if reads_outside(tree, id, path) && is_of_std(resolver, id, path) {
                let place = place_of(tree, id);
                bail!("cannot bundle `{name}!`{place}: what it reads is not on the judge");
            }
            if krate.is_users() && tells_its_place(tree, id, path) && is_of_std(resolver, id, path)
            {
                let warning =
                    format!("`{name}` gives another result in the bundle than under cargo");
                warnings.insert(warning);
            }
        }
    }
    Ok(warnings.into_iter().collect())
}

/// Whether a path in a node leads to no item of that name in the bundle.
fn is_of_std(resolver: &Resolver, id: NodeId, path: &Path) -> bool {
    let tree = resolver.tree;
    let targets = resolver.resolve(id, tree[id].krate, &path.segments).targets;
    targets.iter().all(|&target| tree[target].name != path.last_name() || tree.is_module(target))
}

/// Such as " in `read` of proconio", as far as those have names.
fn place_of(tree: &Tree, id: NodeId) -> String {
    let mut place = String::new();
    let owner = if tree[id].name.is_empty() { tree.scope(id) } else { id };
    if !tree[owner].name.is_empty() {
        place += &format!(" in `{}`", tree[owner].name);
    }
    if !tree.krate(id).name.is_empty() {
        place += &format!(" of {}", tree.krate(id).name);
    }
    place
}

fn reads_outside(tree: &Tree, id: NodeId, path: &Path) -> bool {
    let name = path.last_name();
    let asks_cargo = name == "option_env" && after(tree, id, path, 2).starts_with("\"CARGO");
    path.is_macro_call && (NEED_OTHER_FILES_OR_CARGO.contains(&name) || asks_cargo)
}

/// The token that comes after a path and so many others.
fn after<'a>(tree: &'a Tree, id: NodeId, path: &Path, steps: usize) -> &'a str {
    let Some(head) = path.head else { return "" };
    let names_and_colons = 2 * path.segments.len() - 1;
    tree.source(id).at(head + names_and_colons + steps)
}

/// The solution keeps its lines, and a macro's `line!` is that of its call.
fn tells_its_place(tree: &Tree, id: NodeId, path: &Path) -> bool {
    match path.last_name() {
        "module_path" | "file" => path.is_macro_call,
        "line" | "column" => path.is_macro_call && tree[id].krate != SOLUTION && !tree.is_macro(id),
        "type_name" | "type_name_of_val" => matches!(after(tree, id, path, 0), "::" | "("),
        _ => false,
    }
}

fn declares_file_in_macro(tree: &Tree, id: NodeId) -> bool {
    let source = tree.source(id);
    let mut modules = source.find(tree[id].tokens.clone(), "mod");
    tree[id].kind == Kind::MacroCall && modules.any(|at| source.at(at + 2) == ";")
}
