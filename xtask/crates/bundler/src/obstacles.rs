//! Naming what the kept code needs that one file cannot hold, or that comes out differently there.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::prune::Kept;
use crate::resolve::Resolver;
use crate::scan::Path;
use crate::tree::{Kind, NodeId, SOLUTION, Tree};

const NEED_OTHER_FILES_OR_CARGO: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

const FILE_IN_MACRO: &str = "a macro call in it declares a module that lies in another file";

/// Gives the warnings, if there is no error.
pub fn check(resolver: &Resolver, kept: &Kept) -> Result<Vec<String>> {
    let tree = resolver.tree;
    if let Some(id) = kept.nodes(tree).find(|&id| tree[id].kind == Kind::ProcMacro) {
        let why = "it is a procedural macro, which only cargo can build";
        bail!("cannot bundle `{}` from {}: {why}", tree[id].name, tree.krate(id).name);
    }
    let mut warnings = BTreeSet::new();
    for id in kept.nodes(tree) {
        let krate = tree.krate(id);
        let in_macro = declares_file_in_macro(tree, id).then_some(FILE_IN_MACRO);
        if let Some(why) = krate.obstacle.as_deref().or(in_macro) {
            bail!("cannot bundle {}: {why}", krate.name);
        }
        for path in &tree.mentions(id).paths {
            let name = path.segments.last().map_or("", String::as_str);
            let targets = || resolver.resolve(id, tree[id].krate, &path.segments).targets;
            let is_of_std =
                || targets().iter().all(|&it| tree[it].name != name || tree.is_module(it));
            if reads_outside(tree, id, path, name) && is_of_std() {
                let mut owners =
                    [id, tree.scope(id)].into_iter().filter(|&it| !tree[it].name.is_empty());
                let mut place =
                    owners.next().map_or(String::new(), |it| format!(" in `{}`", tree[it].name));
                place.extend((!krate.name.is_empty()).then(|| format!(" of {}", krate.name)));
                bail!("cannot bundle `{name}!`{place}: what it reads is not on the judge");
            } else if krate.notice.is_none() && tells_its_place(tree, id, path, name) && is_of_std()
            {
                warnings.insert(format!(
                    "`{name}` gives another result in the bundle than under cargo"
                ));
            }
        }
    }
    Ok(warnings.into_iter().collect())
}

fn reads_outside(tree: &Tree, id: NodeId, path: &Path, name: &str) -> bool {
    let asks_cargo = name == "option_env" && after(tree, id, path, 2).starts_with("\"CARGO");
    path.is_macro_call && (NEED_OTHER_FILES_OR_CARGO.contains(&name) || asks_cargo)
}

/// A token that follows a path, from 0.
fn after<'a>(tree: &'a Tree, id: NodeId, path: &Path, steps: usize) -> &'a str {
    path.head.map_or("", |head| tree.source(id).at(head + 2 * path.segments.len() - 1 + steps))
}

/// The solution keeps its lines, and a macro's `line!` is that of its call.
fn tells_its_place(tree: &Tree, id: NodeId, path: &Path, name: &str) -> bool {
    match name {
        "module_path" | "file" => path.is_macro_call,
        "line" | "column" => path.is_macro_call && tree[id].krate != SOLUTION && !tree.is_macro(id),
        "type_name" | "type_name_of_val" => matches!(after(tree, id, path, 0), "::" | "("),
        _ => false,
    }
}

fn declares_file_in_macro(tree: &Tree, id: NodeId) -> bool {
    let (source, node) = (tree.source(id), &tree[id]);
    let mut modules = source.find(node.tokens.clone(), "mod");
    node.kind == Kind::MacroCall && modules.any(|at| source.at(at + 2) == ";")
}
