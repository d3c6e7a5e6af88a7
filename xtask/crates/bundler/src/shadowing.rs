//! What the first name of a path means at one place. The bundle respells crates and exported
//! macros, so this must be exact where `resolve` may guess.

use crate::resolve::Resolver;
use crate::scan::{UseTree, name};
use crate::tree::{CrateId, Kind, NodeId, Site};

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

impl Resolver<'_> {
    /// Whether a token of a node lies in a block of it that is around a site.
    fn is_around(&self, at: usize, Site { node, token }: Site) -> bool {
        let group = self.tree.source(node).group_around(at);
        group.start > self.tree[node].tokens.start && group.contains(&token)
    }

    /// The declarations of `wanted` in the blocks around a site, each with whether it is a macro.
    fn declared(&self, site: Site, wanted: &str) -> impl Iterator<Item = (usize, bool)> {
        let (source, all) = (self.tree.source(site.node), &self.tree.mentions(site.node).declared);
        let own =
            all.iter().filter(move |&&at| name(source, at) == wanted && self.is_around(at, site));
        own.map(|&at| (at, source.before(at) == "!"))
    }

    /// Whether an import brings in something that can start a path under `name`.
    fn imports_namespace(&self, path: &[String], targets: &[NodeId], name: &str) -> bool {
        // `use lazy_static::lazy_static` must not hide the crate from itself.
        let is_of_namesake = path.first().is_some_and(|first| first == name);
        !is_of_namesake && (targets.is_empty() || targets.iter().any(|&id| self.is_namespace(id)))
    }

    fn is_namespace(&self, id: NodeId) -> bool {
        use Kind::*;
        matches!(self.tree[id].kind, Module(_) | Type | Alias | Trait | ExternCrate(_))
    }

    /// Whether a block around a site gives `name` a meaning of its own as the start of a path.
    pub fn is_shadowed_in_block(&self, site @ Site { node, .. }: Site, name: &str) -> bool {
        let (krate, imports) = (self.tree[node].krate, self.tree.mentions(node).imports.iter());
        let shadows = |UseTree { segments: path, binding, .. }: &UseTree| {
            let targets = |is_glob| self.resolve_import(node, krate, path, is_glob).targets;
            match binding.as_deref() {
                Some("*") if path.first().is_some_and(|first| first != name) => {
                    targets(true).iter().any(|&module| self.is_shadowed_in(module, krate, name))
                }
                own => own == Some(name) && self.imports_namespace(path, &targets(false), name),
            }
        };
        let around = imports.filter(|import| self.is_around(import.tokens.start - 1, site));
        self.declared(site, name).any(|(_, is_macro)| !is_macro)
            || around.flat_map(UseTree::all).any(shadows)
    }

    fn is_shadowed_in(&self, module: NodeId, viewer: CrateId, name: &str) -> bool {
        let shadows = |id: NodeId| match &self.tree[id].kind {
            Kind::Import(_) if self.tree[id].tokens.is_empty() => false,
            Kind::Import(path) => self.imports_namespace(path, &self.follow(id).targets, name),
            Kind::MacroCall => self.expander.expand(id).declares(&name.into()),
            _ => self.is_namespace(id),
        };
        self.view(module, viewer, |_| false).modules.iter().any(|&holder| {
            let is_open =
                |id| self.tree.is_within(module, holder) || self.tree.pub_keyword(id).is_some();
            self.visible(holder, name, viewer).any(|id| shadows(id) && is_open(id))
        })
    }

    /// Whether `name` at the start of a path is left to mean a crate.
    pub fn may_be_crate(&self, site: Site, name: &str) -> bool {
        !self.is_shadowed_in_block(site, name)
            && !self.is_shadowed_in(self.tree.scope(site.node), self.tree[site.node].krate, name)
    }

    pub fn has_local_macro(&self, site: Site, name: &str) -> bool {
        self.declared(site, name).any(|(at, is_macro)| is_macro && at < site.token)
    }

    pub fn callee(&self, site: Site, name: &str) -> Callee {
        let (tree, krate) = (self.tree, self.tree[site.node].krate);
        if self.has_local_macro(site, name) {
            return Callee::Textual;
        }
        if let Some(&latest) = self.scopes.seen_from(tree, site.node, name).last() {
            let is_exported = tree[latest].kind == Kind::ExportedMacro;
            return if is_exported { Callee::Exported(latest) } else { Callee::Textual };
        }
        let in_module = self.look_up(tree.scope(site.node), name, false, krate).targets;
        let imported = in_module.into_iter().find(|&id| tree.is_macro(id));
        let prelude = self.through_macro_use(krate, name);
        match (imported, prelude.into_iter().rfind(|&id| tree.is_macro(id))) {
            // The import may be local to another function.
            (Some(id), Some(same)) if id == same => Callee::Exported(id),
            (Some(id), _) => Callee::Imported(id),
            (None, prelude) => prelude.map_or(Callee::Unknown, Callee::Exported),
        }
    }
}
