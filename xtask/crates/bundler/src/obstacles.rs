//! Naming what the kept code needs that one file cannot hold, or that comes out differently there.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::prune::Kept;
use crate::resolve::Resolver;
use crate::scan::Path;
use crate::tree::{Kind, NodeId, SOLUTION, Tree};

const NEED_OTHER_FILES_OR_CARGO: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

/// Gives the warnings, if there is no error.
pub fn check(resolver: &Resolver, kept: &Kept) -> Result<Vec<String>> {
    let tree = resolver.tree;
    if let Some(id) = kept.nodes(tree).find(|&id| tree[id].kind == Kind::ProcMacro) {
        let krate = &tree.crates[tree[id].krate].name;
        bail!(
            "cannot bundle `{}` from {krate}: it is a procedural macro, which only cargo can build",
            tree[id].name
        );
    }
    let mut warnings = BTreeSet::new();
    for id in kept.nodes(tree) {
        let krate = &tree.crates[tree[id].krate];
        if let Some(obstacle) = &krate.obstacle {
            bail!("cannot bundle {}: {obstacle}", krate.name);
        }
        if declares_file_in_macro(tree, id) {
            bail!(
                "cannot bundle {}: a macro call in it declares a module that lies in another file",
                krate.name
            );
        }
        for path in &tree.mentions(id).paths {
            let name = path.segments.last().map_or("", String::as_str);
            let is_of_std = || {
                !resolver
                    .resolve(id, tree[id].krate, &path.segments)
                    .targets
                    .iter()
                    .any(|&target| tree[target].name == name && !tree.is_module(target))
            };
            if reads_outside(tree, id, path, name) && is_of_std() {
                let owner = [&tree[id].name, &tree[tree.scope(id)].name]
                    .into_iter()
                    .find(|name| !name.is_empty());
                let place = owner.map_or(String::new(), |name| format!(" in `{name}`"));
                let of_crate = if krate.name.is_empty() {
                    String::new()
                } else {
                    format!(" of {}", krate.name)
                };
                bail!(
                    "cannot bundle `{name}!`{place}{of_crate}: what it reads is not on the judge"
                );
            }
            if krate.notice.is_none() && tells_its_place(tree, id, path, name) && is_of_std() {
                warnings.insert(format!(
                    "`{name}` gives another result in the bundle than under cargo"
                ));
            }
        }
    }
    Ok(warnings.into_iter().collect())
}

fn reads_outside(tree: &Tree, id: NodeId, path: &Path, name: &str) -> bool {
    let argument =
        || path.head.map_or("", |head| tree.source(id).at(head + 2 * path.segments.len() + 1));
    path.is_macro_call
        && (NEED_OTHER_FILES_OR_CARGO.contains(&name)
            || name == "option_env" && argument().starts_with("\"CARGO"))
}

/// The solution keeps its lines, and a macro's `line!` is that of its call.
fn tells_its_place(tree: &Tree, id: NodeId, path: &Path, name: &str) -> bool {
    match name {
        "module_path" | "file" => path.is_macro_call,
        "line" | "column" => path.is_macro_call && tree[id].krate != SOLUTION && !tree.is_macro(id),
        "type_name" | "type_name_of_val" => path.head.is_some_and(|head| {
            matches!(tree.source(id).at(head + 2 * path.segments.len() - 1), "::" | "(")
        }),
        _ => false,
    }
}

fn declares_file_in_macro(tree: &Tree, id: NodeId) -> bool {
    let source = tree.source(id);
    tree[id].kind == Kind::MacroCall
        && tree[id].tokens.clone().any(|at| source.at(at) == "mod" && source.at(at + 2) == ";")
}
