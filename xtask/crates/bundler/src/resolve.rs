//! Finding the items that a name may mean. It knows no types, so it may find too many.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::expansion::Expander;
use crate::macros::TextualScopes;
use crate::scan::GLOBAL;
use crate::tree::{CrateId, Kind, NodeId, Tree};

#[derive(Clone, Default, PartialEq)]
pub struct Found {
    /// What the path ends on. Empty for local names and for the standard library.
    pub targets: Vec<NodeId>,
    /// What must exist for the path to resolve. An import there needs its own trail in turn.
    pub trail: Vec<NodeId>,
}

impl Found {
    fn of(ids: impl IntoIterator<Item = NodeId>) -> Self {
        let targets = Vec::from_iter(ids);
        Self { trail: targets.clone(), targets }
    }

    fn merge(&mut self, other: Self) {
        for (ours, theirs) in [(&mut self.targets, other.targets), (&mut self.trail, other.trail)] {
            ours.extend(theirs);
            ours.sort_unstable();
            ours.dedup();
        }
    }
}

/// The modules that a module sees into through globs, itself first.
pub struct View {
    pub modules: Vec<NodeId>,
    /// Each glob, with the module that holds it and one that it reads.
    globs: Vec<(NodeId, NodeId, NodeId)>,
}

type Lookup = (NodeId, String, bool, CrateId);

pub struct Resolver<'a> {
    pub tree: &'a Tree,
    pub expander: Expander<'a>,
    pub scopes: TextualScopes,
    /// Each module's items and imports by name, with its globs under `*`.
    names: HashMap<NodeId, HashMap<String, Vec<NodeId>>>,
    imports: HashMap<NodeId, Found>,
    lookups: RefCell<HashMap<Lookup, Found>>,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let expander = Expander::new(tree);
        let scopes = TextualScopes::new(tree, &expander);
        let (names, imports, lookups) = Default::default();
        let mut resolver = Self { tree, expander, scopes, names, imports, lookups };
        for (id, node) in tree.nodes.iter().enumerate() {
            let Some(module) = node.parent.map(|parent| tree.scope(parent)) else { continue };
            let (module, names) = match node.kind {
                Kind::ExportedMacro => (tree.root(id), vec![node.name.clone()]),
                Kind::MacroCall => (module, resolver.expander.names(id)),
                Kind::Macro | Kind::Member | Kind::RequiredMember | Kind::Disabled => continue,
                _ if node.name.is_empty() => continue,
                _ => (module, vec![node.name.clone()]),
            };
            for name in names {
                resolver.names.entry(module).or_default().entry(name).or_default().push(id);
            }
        }
        resolver.resolve_imports();
        resolver
    }

    /// Imports lean on each other, even in circles, so this repeats until none learns more.
    fn resolve_imports(&mut self) {
        let mut imports = Vec::from_iter(self.tree.ids().filter(|&id| self.tree.is_import(id)));
        loop {
            let mut has_grown = false;
            for &id in &imports {
                self.lookups.get_mut().clear();
                let mut found = self.walk_import(id);
                let known = self.imports.remove(&id).unwrap_or_default().targets;
                found.merge(Found { targets: known.clone(), trail: Vec::new() });
                has_grown |= found.targets != known;
                self.imports.insert(id, found);
            }
            if !has_grown {
                return;
            }
            // A chain of imports is then settled in two passes, whichever way it runs.
            imports.reverse();
        }
    }

    fn walk_import(&self, id: NodeId) -> Found {
        let node = &self.tree[id];
        match &node.kind {
            Kind::Import(path) => self.resolve_import(id, node.krate, path, node.name == "*"),
            Kind::ExternCrate(name) if name == "self" => Found::of([self.tree.root(id)]),
            Kind::ExternCrate(name) => self.external_root(id, node.krate, name),
            _ => Found::default(),
        }
    }

    fn named(&self, module: NodeId, name: &str) -> &[NodeId] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    pub fn declares(&self, module: NodeId, name: &str) -> bool {
        !self.named(module, name).is_empty()
    }

    /// All of a module's items and imports that have names.
    pub fn contents(&self, module: NodeId) -> impl Iterator<Item = NodeId> {
        self.names.get(&module).into_iter().flat_map(|names| names.values().flatten().copied())
    }

    /// What an import leads to, and the way there. Any other node leads to itself.
    pub fn follow(&self, id: NodeId) -> Found {
        let known = || self.imports.get(&id).cloned().unwrap_or_default();
        if self.tree.is_import(id) { known() } else { Found::of([id]) }
    }

    /// Resolves a path as seen from the node `user`, in text written in the crate `author`.
    pub fn resolve(&self, user: NodeId, author: CrateId, path: &[String]) -> Found {
        self.walk(user, author, path, false)
    }

    pub fn resolve_import(
        &self,
        user: NodeId,
        author: CrateId,
        path: &[String],
        is_glob: bool,
    ) -> Found {
        let mut found = self.walk(user, author, path, is_glob);
        if self.tree.crates[author].is_edition_2015 {
            found.merge(self.walk(self.tree.crates[author].root, author, path, is_glob));
        }
        found
    }

    /// `goes_on` tells that more follows the path, which must then end on a module or a type.
    fn walk(&self, user: NodeId, author: CrateId, path: &[String], goes_on: bool) -> Found {
        let (mut found, rest) = match path {
            [mark, first, rest @ ..] if mark == GLOBAL => {
                (self.start_globally(user, author, first), rest)
            }
            [first, rest @ ..] => {
                (self.start(user, author, first, goes_on || path.len() > 1), rest)
            }
            [] => return Found::default(),
        };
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

    /// A macro's text sees the crates of its caller, and may name those of its author.
    pub fn external(&self, user: NodeId, author: CrateId, name: &str) -> Option<CrateId> {
        let crates = [self.tree.krate(user), &self.tree.crates[author]];
        crates.iter().find_map(|krate| krate.externs.get(name).copied())
    }

    fn external_root(&self, user: NodeId, author: CrateId, name: &str) -> Found {
        Found::of(self.external(user, author, name).map(|krate| self.tree.crates[krate].root))
    }

    fn start_globally(&self, user: NodeId, author: CrateId, name: &str) -> Found {
        let mut found = self.external_root(user, author, name);
        if self.tree.crates[author].is_edition_2015 {
            found.merge(self.look_up(self.tree.crates[author].root, name, false, author));
        }
        found
    }

    fn start(&self, user: NodeId, author: CrateId, name: &str, goes_on: bool) -> Found {
        let (tree, scope) = (self.tree, self.tree.scope(user));
        match name {
            "crate" => return Found::of([tree.root(user)]),
            "$crate" => return Found::of([tree.crates[author].root]),
            "self" => return Found::of([scope]),
            _ => {}
        }
        let mut found = self.look_up(scope, name, goes_on, tree[scope].krate);
        if matches!(name, "std" | "core") && found.targets.is_empty() {
            return Found::default();
        }
        if !self.declares_type_or_module(scope, name) {
            found.merge(self.external_root(user, author, name));
        }
        if !goes_on {
            found.merge(Found::of(self.scopes.seen_from(tree, user, name)));
            found.merge(Found::of(self.through_macro_use(tree[user].krate, name)));
        }
        found
    }

    pub fn through_macro_use(&self, user: CrateId, name: &str) -> Vec<NodeId> {
        let (tree, uses) = (self.tree, self.tree.crates[user].macro_uses.iter());
        let crates =
            uses.filter(|(_, listed)| listed.is_empty() || listed.iter().any(|it| it == name));
        let found =
            crates.flat_map(|it| self.look_up(tree.crates[it.0].root, name, false, user).targets);
        found.filter(|&id| tree.is_macro(id) || tree[id].kind == Kind::ProcMacro).collect()
    }

    fn declares_type_or_module(&self, module: NodeId, name: &str) -> bool {
        let mut kinds = self.named(module, name).iter().map(|&id| &self.tree[id].kind);
        kinds.any(|kind| matches!(kind, Kind::Module(_) | Kind::Type))
    }

    pub fn visible(
        &self,
        module: NodeId,
        name: &str,
        viewer: CrateId,
    ) -> impl Iterator<Item = NodeId> {
        self.named(module, name).iter().copied().filter(move |&id| self.tree.is_visible(id, viewer))
    }

    /// It does not look through the globs of a module that `is_closed`.
    pub fn view(
        &self,
        module: NodeId,
        viewer: CrateId,
        is_closed: impl Fn(NodeId) -> bool,
    ) -> View {
        let mut view = View { modules: vec![module], globs: Vec::new() };
        let (mut seen, mut next) = (HashSet::from([module]), 0);
        while let Some(&holder) = view.modules.get(next) {
            for glob in self.visible(holder, "*", viewer).filter(|_| !is_closed(holder)) {
                for source in
                    self.follow(glob).targets.into_iter().filter(|&it| self.tree.is_module(it))
                {
                    view.globs.push((glob, holder, source));
                    view.modules.extend(seen.insert(source).then_some(source));
                }
            }
            next += 1;
        }
        view
    }

    pub fn look_up(&self, module: NodeId, name: &str, goes_on: bool, viewer: CrateId) -> Found {
        match name {
            "super" => return Found::of(self.tree[module].parent.map(|it| self.tree.scope(it))),
            "_" => return Found::default(),
            _ => {}
        }
        let key = (module, name.to_owned(), goes_on, viewer);
        if let Some(found) = self.lookups.borrow().get(&key) {
            return found.clone();
        }
        let is_settled = |module| goes_on && self.declares_type_or_module(module, name);
        let view = self.view(module, viewer, is_settled);
        let (mut found, mut fruitful) = (Found::default(), Vec::new());
        for &module in &view.modules {
            let mut here = Found::default();
            for id in self.visible(module, name, viewer) {
                here.merge(Found { targets: self.follow(id).targets, trail: vec![id] });
            }
            for glob in self.visible(module, "*", viewer).filter(|_| !is_settled(module)) {
                here.merge(self.outside_modules(glob, name));
            }
            fruitful.extend((!here.trail.is_empty()).then_some(module));
            found.merge(here);
        }
        found.trail.extend(view.globs_towards(fruitful));
        self.lookups.borrow_mut().insert(key, found.clone());
        found
    }

    /// What a glob of an enum or of the standard library may bring in under `name`.
    fn outside_modules(&self, glob: NodeId, name: &str) -> Found {
        let (tree, mut targets) = (self.tree, self.follow(glob).targets);
        let is_of_std = targets.is_empty();
        targets.retain(|&it| {
            !tree.is_module(it) && tree.source(it).has(tree[it].tokens.clone(), name)
        });
        Found { trail: if is_of_std || !targets.is_empty() { vec![glob] } else { vec![] }, targets }
    }
}

impl View {
    /// The globs on any way to one of `modules`.
    pub fn globs_towards(&self, mut modules: Vec<NodeId>) -> Vec<NodeId> {
        let globs = self.globs.iter().filter(|_| !modules.is_empty());
        let mut readers =
            globs.map(|&(glob, holder, source)| (source, (glob, holder))).into_group_map();
        // No way needs to come back to where it began.
        readers.remove(&self.modules[0]);
        let mut globs = Vec::new();
        while let Some(module) = modules.pop() {
            for (glob, holder) in readers.remove(&module).unwrap_or_default() {
                globs.push(glob);
                modules.push(holder);
            }
        }
        globs
    }
}
