//! What the first name of a path means at one place. The bundle respells crates and exported
//! macros, so this must be exact where `resolve` may guess.

use crate::resolve::{Resolver, Wanted};
use crate::scan::UseTree;
use crate::tree::{CrateId, Kind, NodeId, Site, Tree};

/// What `name!` calls.
#[derive(Clone, Copy, PartialEq)]
pub enum Callee {
    /// One that the bundle still finds by its place in the text.
    Textual,
    /// An exported one that is found by its place or by `#[macro_use]`, which the bundle loses.
    Exported(NodeId),
    /// One that is found through the items and imports of the module.
    Imported(NodeId),
    /// One of the standard library, if any.
    Unknown,
}

/// The macro that a bare name calls at a site.
pub fn callee(resolver: &Resolver, site: Site, name: &str) -> Callee {
    let tree = resolver.tree;
    if has_local_macro(tree, site, name) {
        return Callee::Textual;
    }
    if let Some(&latest) = resolver.scopes.seen_from(tree, site.node, name).last() {
        let is_exported = tree[latest].kind == Kind::ExportedMacro;
        return if is_exported { Callee::Exported(latest) } else { Callee::Textual };
    }
    let krate = tree[site.node].krate;
    let in_module = resolver.look_up(tree.scope(site.node), name, Wanted::Anything, krate).targets;
    let imported = in_module.into_iter().find(|&id| tree.is_macro(id));
    let of_macro_use =
        resolver.through_macro_use(krate, name).into_iter().rfind(|&id| tree.is_macro(id));
    match (imported, of_macro_use) {
        // The import may be local to another function.
        (Some(id), Some(same)) if id == same => Callee::Exported(id),
        (Some(id), _) => Callee::Imported(id),
        (None, Some(id)) => Callee::Exported(id),
        (None, None) => Callee::Unknown,
    }
}

/// Whether a block around a site has defined a macro of this name by then.
pub fn has_local_macro(tree: &Tree, site: Site, name: &str) -> bool {
    let source = tree.source(site.node);
    declarations(tree, site, name).any(|at| source.before(at) == "!" && at < site.token)
}

/// Whether `name` at the start of a path is left to mean a crate.
pub fn may_be_crate(resolver: &Resolver, site: Site, name: &str) -> bool {
    let tree = resolver.tree;
    !is_shadowed_in_block(resolver, site, name)
        && !is_shadowed_in(resolver, tree.scope(site.node), tree[site.node].krate, name)
}

/// Whether a block around a site gives `name` a meaning of its own as the start of a path.
pub fn is_shadowed_in_block(resolver: &Resolver, site: Site, name: &str) -> bool {
    let tree = resolver.tree;
    let source = tree.source(site.node);
    if declarations(tree, site, name).any(|at| source.before(at) != "!") {
        return true;
    }
    let imports = tree.mentions(site.node).imports.iter();
    let around = imports.filter(|import| is_around(tree, import.tokens.start - 1, site));
    around.flat_map(UseTree::all).any(|import| import_shadows(resolver, site.node, import, name))
}

fn import_shadows(resolver: &Resolver, node: NodeId, import: &UseTree, name: &str) -> bool {
    let krate = resolver.tree[node].krate;
    let path = &import.segments;
    let targets = |wanted| resolver.resolve_import(node, krate, path, wanted).targets;
    match import.binding.as_deref() {
        Some("*") if path.first().is_some_and(|first| first != name) => {
            let modules = targets(Wanted::Namespace);
            modules.iter().any(|&module| is_shadowed_in(resolver, module, krate, name))
        }
        Some(binding) if binding == name => {
            imports_namespace(resolver.tree, path, &targets(Wanted::Anything), name)
        }
        _ => false,
    }
}

fn is_shadowed_in(resolver: &Resolver, module: NodeId, viewer: CrateId, name: &str) -> bool {
    let tree = resolver.tree;
    let shadows = |id: NodeId| match &tree[id].kind {
        Kind::Import(_) if tree[id].tokens.is_empty() => false,
        Kind::Import(path) => imports_namespace(tree, path, &resolver.follow(id).targets, name),
        Kind::MacroCall => resolver.expander.expand(id).declares(name),
        _ => is_namespace(tree, id),
    };
    for holder in resolver.view(module, viewer, |_| false).modules {
        for id in resolver.visible(holder, name, viewer) {
            let is_open = tree.is_within(module, holder) || tree.pub_keyword(id).is_some();
            if is_open && shadows(id) {
                return true;
            }
        }
    }
    false
}

/// The tokens that declare `name` in the blocks around a site. That of a macro follows a `!`.
fn declarations(tree: &Tree, site: Site, name: &str) -> impl Iterator<Item = usize> {
    let source = tree.source(site.node);
    let all = tree.mentions(site.node).declared.iter().copied();
    all.filter(move |&at| source.name(at) == name && is_around(tree, at, site))
}

/// Whether a token of a node lies in a block of it that is around a site.
fn is_around(tree: &Tree, at: usize, site: Site) -> bool {
    let group = tree.source(site.node).group_around(at);
    group.start > tree[site.node].tokens.start && group.contains(&site.token)
}

/// Whether an import brings in something that can start a path under `name`.
fn imports_namespace(tree: &Tree, path: &[String], targets: &[NodeId], name: &str) -> bool {
    // `use lazy_static::lazy_static` must not hide the crate from itself.
    let is_of_namesake = path.first().is_some_and(|first| first == name);
    !is_of_namesake && (targets.is_empty() || targets.iter().any(|&id| is_namespace(tree, id)))
}

fn is_namespace(tree: &Tree, id: NodeId) -> bool {
    use Kind::*;
    matches!(tree[id].kind, Module(_) | Type | Alias | Trait | ExternCrate(_))
}
