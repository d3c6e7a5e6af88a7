//! The edits that make a crate's kept code work as a module of the bundle.

use std::ops::Range;

use super::cfg::{self, Attribute};
use super::resolve::Resolver;
use super::scan::{scan, UseTree};
use super::source::{Class, Source};
use super::tree::{CrateId, Kind, NodeId, Tree, SOLUTION};

/// The module that holds a module for each crate.
pub const HOME: &str = "bundled";

/// They mean something only in a crate of its own, or they could make the judge's compiler
/// complain.
const DROPPED_ATTRIBUTES: [&str; 10] = [
    "no_std",
    "crate_name",
    "crate_type",
    "recursion_limit",
    "path",
    "warn",
    "deny",
    "forbid",
    "must_use",
    "deprecated",
];

pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

/// `#[macro_export]` puts every crate's macros in the root of the bundle, so each needs a name
/// apart.
pub fn exported_name(tree: &Tree, id: NodeId) -> String {
    format!("{}_{}", tree.crates[tree[id].krate].name, tree[id].name)
}

/// The edits to each source.
pub fn rewrite(tree: &Tree, resolver: &Resolver, kept: &[bool]) -> Vec<Vec<Edit>> {
    let mut edits: Vec<Vec<Edit>> = tree.sources.iter().map(|_| Vec::new()).collect();
    for (id, node) in tree.nodes.iter().enumerate().filter(|&(id, _)| kept[id]) {
        let source = tree.source(id);
        move_paths(tree, resolver, id, &mut edits[node.source]);
        if node.krate == SOLUTION {
            continue;
        }
        if node.kind == (Kind::Macro { is_exported: true }) {
            let name = tree.keyword(id, "macro_rules").unwrap_or_default() + 2;
            edits[node.source]
                .push(Edit { bytes: source.bytes(name..name + 1), text: exported_name(tree, id) });
        }
        if let Kind::Module { file: Some(file) } = node.kind {
            settle_attributes(
                &tree.sources[file],
                &tree.crates[node.krate].features,
                &mut edits[file],
            );
        }
    }
    edits
}

/// Points the first segment of each path at the place where its crate now is.
fn move_paths(tree: &Tree, resolver: &Resolver, id: NodeId, edits: &mut Vec<Edit>) {
    let (source, author) = (tree.source(id), tree[id].krate);
    let mentions = match tree[id].kind {
        Kind::Use => scan(source, Some(tree[id].tokens.clone())),
        Kind::UseGroup | Kind::Import { .. } | Kind::ExternCrate => return,
        _ => tree.mentions(id),
    };
    let module = |krate: CrateId| match krate {
        SOLUTION => "crate".to_owned(),
        _ => format!("crate::{HOME}::{}", tree.crates[krate].name),
    };
    let as_crate = |name: &str| match name {
        "crate" | "$crate" if author != SOLUTION => Some(name.replace("crate", &module(author))),
        "alloc" if author != SOLUTION && tree.crates[author].names_alloc => Some("std".into()),
        _ => resolver.extern_crate(tree.scope(id), author, name).map(module),
    };
    let as_macro = |name: &str| {
        let owner = resolver.macro_owner(author, name).filter(|&owner| owner != SOLUTION)?;
        Some(format!("{}::{name}", module(owner)))
    };
    let paths =
        mentions.paths.iter().filter_map(|path| Some((path.head?, path.is_macro_call, false)));
    let imports = mentions.imports.iter().flat_map(UseTree::all);
    for (head, may_be_macro, is_import) in
        paths.chain(imports.filter_map(|import| Some((import.head?, true, true))))
    {
        let (name, goes_on) = (source.at(head), source.at(head + 1) == "::");
        let krate = (goes_on || is_import).then(|| as_crate(name)).flatten();
        if let Some(text) =
            krate.or_else(|| (may_be_macro && !goes_on).then(|| as_macro(name)).flatten())
        {
            let start = head - usize::from(source.before(head) == "::");
            let bytes = source.bytes(start..head + 1);
            // Dropping a leading `::` must not join the path to the word or the colon before it.
            let is_joined = start < head
                && source.text[..bytes.start].ends_with(|c: char| c.is_alphabetic() || c == ':');
            let text = if is_joined { format!(" {text}") } else { text };
            edits.push(Edit { bytes, text });
        }
    }
}

/// Drops the attributes that must go, and writes the value of each feature into its conditions.
fn settle_attributes(source: &Source, features: &[String], edits: &mut Vec<Edit>) {
    for index in 0..source.tokens.len() {
        if let Some(Attribute { tokens, name, is_inner }) = Attribute::at(source, index) {
            let is_dropped = match source.at(name) {
                _ if tokens.clone().any(|at| source.is(at, Class::Variable)) => false,
                "cfg" => cfg::evaluate(source, name + 2, features) == Some(true),
                "cfg_attr" => is_inner || cfg::evaluate(source, name + 2, features) == Some(false),
                name => DROPPED_ATTRIBUTES.contains(&name),
            };
            if is_dropped {
                edits.push(erase(source, source.bytes(tokens)));
            }
        }
        // This also finds a condition that is passed to a macro.
        if matches!(source.at(index), "cfg" | "cfg_attr") && source.before(index) != "." {
            let open = index + 1 + usize::from(source.at(index + 1) == "!");
            let condition = source.arguments(open).into_iter().next().unwrap_or_default();
            for (tokens, value) in condition.filter_map(|at| cfg::atom(source, at, features)) {
                edits.push(Edit {
                    bytes: source.bytes(tokens),
                    text: if value { "all()" } else { "any()" }.into(),
                });
            }
        }
    }
}

/// Removes some bytes and the white space after them.
pub fn erase(source: &Source, bytes: Range<usize>) -> Edit {
    let end = source.text.len() - source.text[bytes.end..].trim_start().len();
    Edit { bytes: bytes.start..end, text: String::new() }
}
