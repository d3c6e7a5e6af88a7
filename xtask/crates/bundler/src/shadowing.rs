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

impl<'a> Resolver<'a> {
    /// The declarations and imports inside a node's own text that bind `name` at a site.
    fn local_bindings(
        &self,
        Site { node, token }: Site,
        wanted: &str,
    ) -> (Vec<usize>, Vec<&'a UseTree>) {
        let (source, mentions) = (self.tree.source(node), self.tree.mentions(node));
        let is_around = |at: usize| {
            source.group_around(at).start > self.tree[node].tokens.start
                && source.group_around(at).contains(&token)
        };
        let declared = mentions
            .declared
            .iter()
            .copied()
            .filter(|&at| name(source, at) == wanted && is_around(at));
        let imports = mentions
            .imports
            .iter()
            .filter(|import| is_around(import.tokens.start - 1))
            .flat_map(UseTree::all);
        let binds = |import: &&UseTree| {
            import.binding.as_deref().is_some_and(|binding| binding == wanted || binding == "*")
        };
        (declared.collect(), imports.filter(binds).collect())
    }

    /// Whether an import brings in something that can start a path under `name`.
    fn imports_namespace(&self, path: &[String], targets: &[NodeId], name: &str) -> bool {
        // `use lazy_static::lazy_static` must not hide the crate from itself.
        let is_of_namesake = path.first().is_some_and(|first| first == name);
        !is_of_namesake && (targets.is_empty() || targets.iter().any(|&id| self.is_namespace(id)))
    }

    fn is_namespace(&self, id: NodeId) -> bool {
        matches!(
            self.tree[id].kind,
            Kind::Module { .. } | Kind::Type | Kind::Alias | Kind::Trait | Kind::ExternCrate { .. }
        )
    }

    /// Whether a block around a site gives `name` a meaning of its own as the start of a path.
    pub fn is_shadowed_in_block(&self, site: Site, name: &str) -> bool {
        let (declared, imports) = self.local_bindings(site, name);
        let shadows = |import: &&UseTree| {
            let is_glob = import.binding.as_deref() == Some("*");
            let targets = self
                .resolve_import(site.node, self.tree[site.node].krate, &import.segments, is_glob)
                .targets;
            match is_glob {
                true => {
                    import.segments.first().is_some_and(|first| first != name)
                        && targets.iter().any(|&module| {
                            self.is_shadowed_in(module, self.tree[site.node].krate, name)
                        })
                }
                false => self.imports_namespace(&import.segments, &targets, name),
            }
        };
        declared.iter().any(|&at| self.tree.source(site.node).before(at) != "!")
            || imports.iter().any(shadows)
    }

    fn is_shadowed_in(&self, module: NodeId, viewer: CrateId, name: &str) -> bool {
        let shadows = |id: NodeId| match &self.tree[id].kind {
            Kind::Import { is_local: true, .. } => false,
            Kind::Import { path, .. } => {
                self.imports_namespace(path, &self.follow(id).targets, name)
            }
            Kind::MacroCall => self.expander.expand(id).declares(&name.into()),
            _ => self.is_namespace(id),
        };
        let is_open_to_viewer =
            |holder, id| self.tree.is_within(module, holder) || self.tree.has_pub(id);
        let view = self.view(module, viewer, |_| false);
        view.modules.iter().any(|&holder| {
            self.visible(holder, name, viewer)
                .any(|id| shadows(id) && is_open_to_viewer(holder, id))
        })
    }

    /// Whether `name` at the start of a path is left to mean a crate.
    pub fn may_be_crate(&self, site: Site, name: &str) -> bool {
        !self.is_shadowed_in_block(site, name)
            && !self.is_shadowed_in(self.tree.scope(site.node), self.tree[site.node].krate, name)
    }

    pub fn has_local_macro(&self, site: Site, name: &str) -> bool {
        self.local_bindings(site, name)
            .0
            .iter()
            .any(|&at| at < site.token && self.tree.source(site.node).before(at) == "!")
    }

    pub fn callee(&self, site: Site, name: &str) -> Callee {
        let (tree, krate) = (self.tree, self.tree[site.node].krate);
        if self.has_local_macro(site, name) {
            return Callee::Textual;
        }
        if let Some(&latest) = self.scopes.seen_from(tree, site.node, name).last() {
            let is_exported = tree[latest].kind == Kind::Macro { is_exported: true };
            return if is_exported { Callee::Exported(latest) } else { Callee::Textual };
        }
        let imported = self
            .look_up(tree.scope(site.node), name, false, krate)
            .targets
            .into_iter()
            .find(|&id| tree.is_macro(id));
        let from_prelude =
            || self.through_macro_use(krate, name).into_iter().rfind(|&id| tree.is_macro(id));
        match (imported, from_prelude()) {
            // The import may be local to another function.
            (Some(id), Some(same)) if id == same => Callee::Exported(id),
            (Some(id), _) => Callee::Imported(id),
            (None, prelude) => prelude.map_or(Callee::Unknown, Callee::Exported),
        }
    }
}
