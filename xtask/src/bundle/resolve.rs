//! Finding the items that a path may name. It knows no namespaces or shadowing, so it may find
//! more.

use std::cell::RefCell;
use std::collections::HashMap;

use super::expansion::Expansion;
use super::tree::{CrateId, Kind, NodeId, Tree};

#[derive(Default)]
pub struct Found {
    /// What the path ends on. Empty for local names and for the standard library.
    pub targets: Vec<NodeId>,
    /// All that must exist for the path to resolve: the targets, and modules and imports on the
    /// way.
    pub trail: Vec<NodeId>,
}

impl Found {
    fn just(id: NodeId) -> Self {
        Self { targets: vec![id], trail: vec![id] }
    }

    fn merge(&mut self, other: Self) {
        self.targets.extend(other.targets);
        self.trail.extend(other.trail);
    }
}

pub struct Resolver<'a> {
    tree: &'a Tree,
    pub expansions: HashMap<NodeId, Expansion>,
    /// Each module's items and imports by name, with its globs under `*`.
    names: HashMap<NodeId, HashMap<String, Vec<NodeId>>>,
    /// `macro_rules!` is scoped by position. We let the whole crate see it.
    macros: HashMap<(CrateId, &'a str), Vec<NodeId>>,
    /// Lookups under way, since imports can go round in circles.
    pending: RefCell<Vec<(NodeId, String)>>,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut resolver = Self {
            tree,
            expansions: HashMap::new(),
            names: HashMap::new(),
            macros: HashMap::new(),
            pending: RefCell::default(),
        };
        for (id, node) in tree.nodes.iter().enumerate() {
            let Some(module) = node.parent.map(|parent| tree.scope(parent)) else {
                continue;
            };
            match node.kind {
                Kind::Macro { is_exported } => {
                    resolver.macros.entry((node.krate, &node.name)).or_default().push(id);
                    if is_exported {
                        resolver.declare(tree.crates[node.krate].root, &node.name, id);
                    }
                }
                Kind::MacroCall => {
                    let expansion = Expansion::of(tree, id);
                    expansion.names.iter().for_each(|name| resolver.declare(module, name, id));
                    resolver.expansions.insert(id, expansion);
                }
                Kind::Member { .. } | Kind::ExternCrate | Kind::Disabled => {}
                _ if node.name.is_empty() => {}
                _ => resolver.declare(module, &node.name, id),
            }
        }
        resolver
    }

    fn declare(&mut self, module: NodeId, name: &str, id: NodeId) {
        self.names.entry(module).or_default().entry(name.into()).or_default().push(id);
    }

    fn named(&self, module: NodeId, name: &str) -> &[NodeId] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// All of a module's items and imports that have names.
    pub fn contents(&self, module: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.names.get(&module).into_iter().flat_map(|names| names.values().flatten().copied())
    }

    /// Resolves a path as seen from the module `scope`, in text written in the crate `author`.
    pub fn resolve(&self, scope: NodeId, author: CrateId, path: &[String]) -> Found {
        self.walk(scope, author, path, false)
    }

    /// What an import or a glob leads to. Any other node leads to itself.
    pub fn follow(&self, id: NodeId) -> Found {
        let node = &self.tree[id];
        let Kind::Import { path } = &node.kind else {
            return Found::just(id);
        };
        let mut found = self.walk(self.tree.scope(id), node.krate, path, node.name == "*");
        found.trail.push(id);
        found
    }

    /// The crate that `name` means at the start of a path.
    pub fn extern_crate(&self, scope: NodeId, author: CrateId, name: &str) -> Option<CrateId> {
        let krate = self.tree.crates[author].externs.get(name)?;
        (!self.declares_type_or_module(scope, name)).then_some(*krate)
    }

    /// The crate whose exported macro a bare `name!` calls in `author`, with no import.
    pub fn macro_owner(&self, author: CrateId, name: &str) -> Option<CrateId> {
        let is_exported = |&id: &NodeId| self.tree[id].kind == Kind::Macro { is_exported: true };
        let mut crates = [&author].into_iter().chain(&self.tree.crates[author].macro_uses);
        let (krate, macros) =
            crates.find_map(|&krate| Some((krate, self.macros.get(&(krate, name))?)))?;
        macros.iter().any(is_exported).then_some(krate)
    }

    fn declares_type_or_module(&self, module: NodeId, name: &str) -> bool {
        let mut kinds = self.named(module, name).iter().map(|&id| &self.tree[id].kind);
        kinds.any(|kind| matches!(kind, Kind::Module { .. } | Kind::Type))
    }

    /// `goes_on` tells that more follows the path, which must then end on a module or a type.
    fn walk(&self, scope: NodeId, author: CrateId, path: &[String], goes_on: bool) -> Found {
        let Some((first, rest)) = path.split_first() else {
            return Found::default();
        };
        let mut found = self.start(scope, author, first, goes_on || !rest.is_empty());
        for (index, name) in rest.iter().enumerate() {
            let mut targets = std::mem::take(&mut found.targets);
            // Past a type the path names a member, and members are kept by name.
            if !targets.iter().any(|&id| self.tree.is_module(id)) {
                return Found { targets, ..found };
            }
            targets.retain(|&id| self.tree.is_module(id));
            for module in targets {
                found.merge(self.look_up(module, name, goes_on || index + 1 < rest.len(), author));
            }
        }
        found
    }

    fn start(&self, scope: NodeId, author: CrateId, name: &str, goes_on: bool) -> Found {
        let root = |krate: CrateId| self.tree.crates[krate].root;
        match name {
            "crate" | "$crate" => return Found::just(root(author)),
            "self" => return Found::just(scope),
            "std" | "core" => return Found::default(),
            _ => {}
        }
        let mut found = match self.extern_crate(scope, author, name) {
            Some(krate) if goes_on => return Found::just(root(krate)),
            krate => krate.map(root).map(Found::just).unwrap_or_default(),
        };
        found.merge(self.look_up(scope, name, goes_on, self.tree[scope].krate));
        if !goes_on {
            self.macros
                .get(&(author, name))
                .into_iter()
                .flatten()
                .for_each(|&id| found.merge(Found::just(id)));
            for &krate in &self.tree.crates[author].macro_uses {
                found.merge(self.look_up(root(krate), name, false, author));
            }
        }
        found
    }

    fn look_up(&self, module: NodeId, name: &str, goes_on: bool, viewer: CrateId) -> Found {
        if name == "super" {
            return self.tree[module].parent.map(Found::just).unwrap_or_default();
        }
        let key = (module, name.to_owned());
        if name == "_" || self.pending.borrow().contains(&key) {
            return Found::default();
        }
        self.pending.borrow_mut().push(key);
        let mut found = Found::default();
        let is_settled = goes_on && self.declares_type_or_module(module, name);
        let visible =
            |name| self.named(module, name).iter().filter(|&&id| self.tree.is_visible(id, viewer));
        visible(name).for_each(|&id| found.merge(self.follow(id)));
        if !is_settled {
            visible("*")
                .for_each(|&glob| found.merge(self.through_glob(glob, name, goes_on, viewer)));
        }
        self.pending.borrow_mut().pop();
        found
    }

    fn through_glob(&self, glob: NodeId, name: &str, goes_on: bool, viewer: CrateId) -> Found {
        let key = (glob, String::new());
        if self.pending.borrow().contains(&key) {
            return Found::default();
        }
        self.pending.borrow_mut().push(key);
        let Found { targets: sources, trail } = self.follow(glob);
        self.pending.borrow_mut().pop();
        let mut found = Found::default();
        for &source in &sources {
            let has_variant = || {
                self.tree[source].tokens.clone().any(|at| self.tree.source(source).at(at) == name)
            };
            if self.tree.is_module(source) {
                found.merge(self.look_up(source, name, goes_on, viewer));
            } else if has_variant() {
                found.merge(Found::just(source));
            }
        }
        // A glob of the standard library could hold anything.
        if sources.is_empty() || !found.trail.is_empty() {
            found.trail.extend(trail);
        }
        found
    }
}
