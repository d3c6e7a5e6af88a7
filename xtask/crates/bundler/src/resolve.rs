//! Finding the items that a name may mean. It knows no types, so it may find too many.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::expansion::Expander;
use crate::macros::TextualScopes;
use crate::scan::GLOBAL;
use crate::tree::{CrateId, Kind, NodeId, Tree};

/// What came of resolving a path.
#[derive(Clone, Default, PartialEq)]
pub struct Found {
    /// What the path ends on. Empty for local names and for the standard library.
    pub targets: Vec<NodeId>,
    /// What must exist for the path to resolve. An import there needs its own trail in turn.
    pub trail: Vec<NodeId>,
}

/// What a name has to be where it stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wanted {
    Anything,
    /// More follows it, so it is a module or a type.
    Namespace,
}

/// The modules that a module sees into through globs, itself first.
pub struct View {
    pub modules: Vec<NodeId>,
    globs: Vec<Glob>,
}

/// A `use source::*` in the module `holder`.
struct Glob {
    import: NodeId,
    holder: NodeId,
    source: NodeId,
}

/// The arguments of [`Resolver::look_up`].
#[derive(PartialEq, Eq, Hash)]
struct Lookup {
    module: NodeId,
    name: String,
    wanted: Wanted,
    viewer: CrateId,
}

/// The names of a tree, with all its imports followed.
pub struct Resolver<'a> {
    pub tree: &'a Tree,
    pub expander: Expander<'a>,
    pub scopes: TextualScopes,
    /// Each module's items and imports by name, with its globs under `*`.
    names: HashMap<NodeId, HashMap<String, Vec<NodeId>>>,
    imports: HashMap<NodeId, Found>,
    lookups: RefCell<HashMap<Lookup, Found>>,
}

impl Found {
    fn of(ids: impl IntoIterator<Item = NodeId>) -> Self {
        let targets = Vec::from_iter(ids);
        Self { trail: targets.clone(), targets }
    }

    fn merge(&mut self, other: Self) {
        add_all(&mut self.targets, other.targets);
        add_all(&mut self.trail, other.trail);
    }
}

fn add_all(set: &mut Vec<NodeId>, more: Vec<NodeId>) {
    set.extend(more);
    set.sort_unstable();
    set.dedup();
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let expander = Expander::new(tree);
        let mut resolver = Self {
            tree,
            scopes: TextualScopes::new(tree, &expander),
            expander,
            names: HashMap::new(),
            imports: HashMap::new(),
            lookups: RefCell::default(),
        };
        for id in tree.ids() {
            resolver.declare(id);
        }
        resolver.resolve_imports();
        resolver
    }

    fn declare(&mut self, id: NodeId) {
        let node = &self.tree[id];
        let Some(parent) = node.parent else { return };
        let names = match node.kind {
            Kind::MacroCall => self.expander.names(id),
            Kind::Macro | Kind::Member | Kind::RequiredMember | Kind::Disabled => return,
            _ if node.name.is_empty() => return,
            _ => vec![node.name.clone()],
        };
        let is_exported = node.kind == Kind::ExportedMacro;
        let module = if is_exported { self.tree.root(id) } else { self.tree.scope(parent) };
        for name in names {
            self.names.entry(module).or_default().entry(name).or_default().push(id);
        }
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
        let wanted = if node.name == "*" { Wanted::Namespace } else { Wanted::Anything };
        match &node.kind {
            Kind::Import(path) => self.resolve_import(id, node.krate, path, wanted),
            Kind::ExternCrate(name) if name == "self" => Found::of([self.tree.root(id)]),
            Kind::ExternCrate(name) => self.external_root(id, node.krate, name),
            _ => Found::default(),
        }
    }

    fn named(&self, module: NodeId, name: &str) -> &[NodeId] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Whether a module has an item or an import of this name.
    pub fn declares(&self, module: NodeId, name: &str) -> bool {
        !self.named(module, name).is_empty()
    }

    /// All of a module's items and imports that have names.
    pub fn contents(&self, module: NodeId) -> impl Iterator<Item = NodeId> {
        self.names.get(&module).into_iter().flat_map(|names| names.values().flatten().copied())
    }

    /// What an import leads to, and the way there. Any other node leads to itself.
    pub fn follow(&self, id: NodeId) -> Found {
        if !self.tree.is_import(id) {
            return Found::of([id]);
        }
        self.imports.get(&id).cloned().unwrap_or_default()
    }

    /// Resolves a path as seen from the node `user`, in text written in the crate `author`.
    pub fn resolve(&self, user: NodeId, author: CrateId, path: &[String]) -> Found {
        self.walk(user, author, path, Wanted::Anything)
    }

    /// The same for the path of a `use`, which in edition 2015 starts from the crate's root.
    pub fn resolve_import(
        &self,
        user: NodeId,
        author: CrateId,
        path: &[String],
        wanted: Wanted,
    ) -> Found {
        let mut found = self.walk(user, author, path, wanted);
        if self.tree.crates[author].is_edition_2015 {
            found.merge(self.walk(self.tree.crates[author].root, author, path, wanted));
        }
        found
    }

    /// `at_end` is what the last name of the path has to be.
    fn walk(&self, user: NodeId, author: CrateId, path: &[String], at_end: Wanted) -> Found {
        let wanted_before =
            |rest: &[String]| if rest.is_empty() { at_end } else { Wanted::Namespace };
        let (mut found, rest) = match path {
            [mark, first, rest @ ..] if mark == GLOBAL => {
                (self.start_globally(user, author, first), rest)
            }
            [first, rest @ ..] => (self.start(user, author, first, wanted_before(rest)), rest),
            [] => return Found::default(),
        };
        for (index, name) in rest.iter().enumerate() {
            let mut modules = found.targets.clone();
            modules.retain(|&id| self.tree.is_module(id));
            // Past a type the path names a member, and members are kept by name.
            if modules.is_empty() {
                break;
            }
            found.targets.clear();
            for module in modules {
                found.merge(self.look_up(module, name, wanted_before(&rest[index + 1..]), author));
            }
        }
        found
    }

    /// The crate of a name. A macro's text sees the crates of its caller, and those of its author.
    pub fn external(&self, user: NodeId, author: CrateId, name: &str) -> Option<CrateId> {
        let crates = [self.tree.krate(user), &self.tree.crates[author]];
        crates.iter().find_map(|krate| krate.externs.get(name).copied())
    }

    fn external_root(&self, user: NodeId, author: CrateId, name: &str) -> Found {
        Found::of(self.external(user, author, name).map(|krate| self.tree.crates[krate].root))
    }

    fn start_globally(&self, user: NodeId, author: CrateId, name: &str) -> Found {
        let mut found = self.external_root(user, author, name);
        let krate = &self.tree.crates[author];
        if krate.is_edition_2015 {
            found.merge(self.look_up(krate.root, name, Wanted::Anything, author));
        }
        found
    }

    fn start(&self, user: NodeId, author: CrateId, name: &str, wanted: Wanted) -> Found {
        let tree = self.tree;
        let scope = tree.scope(user);
        match name {
            "crate" => return Found::of([tree.root(user)]),
            "$crate" => return Found::of([tree.crates[author].root]),
            "self" => return Found::of([scope]),
            _ => {}
        }
        let mut found = self.look_up(scope, name, wanted, tree[scope].krate);
        if matches!(name, "std" | "core") && found.targets.is_empty() {
            return Found::default();
        }
        if !self.declares_type_or_module(scope, name) {
            found.merge(self.external_root(user, author, name));
        }
        if wanted == Wanted::Anything {
            found.merge(Found::of(self.scopes.seen_from(tree, user, name)));
            found.merge(Found::of(self.through_macro_use(tree[user].krate, name)));
        }
        found
    }

    /// The macros of a name that `#[macro_use] extern crate` gives to a crate.
    pub fn through_macro_use(&self, user: CrateId, name: &str) -> Vec<NodeId> {
        let tree = self.tree;
        let mut macros = Vec::new();
        for used in &tree.crates[user].macro_uses {
            if used.listed.is_empty() || used.listed.iter().any(|listed| listed == name) {
                let root = tree.crates[used.krate].root;
                macros.extend(self.look_up(root, name, Wanted::Anything, user).targets);
            }
        }
        macros.retain(|&id| tree.is_macro(id) || tree[id].kind == Kind::ProcMacro);
        macros
    }

    fn declares_type_or_module(&self, module: NodeId, name: &str) -> bool {
        let mut kinds = self.named(module, name).iter().map(|&id| &self.tree[id].kind);
        kinds.any(|kind| matches!(kind, Kind::Module(_) | Kind::Type))
    }

    /// A module's own items and imports of a name, as far as another crate can see them.
    pub fn visible(
        &self,
        module: NodeId,
        name: &str,
        viewer: CrateId,
    ) -> impl Iterator<Item = NodeId> {
        self.named(module, name).iter().copied().filter(move |&id| self.tree.is_visible(id, viewer))
    }

    /// All that a module sees through globs. Those of a module that `is_closed` are not followed.
    pub fn view(
        &self,
        module: NodeId,
        viewer: CrateId,
        is_closed: impl Fn(NodeId) -> bool,
    ) -> View {
        let mut view = View { modules: vec![module], globs: Vec::new() };
        let mut seen = HashSet::from([module]);
        let mut next = 0;
        while let Some(&holder) = view.modules.get(next) {
            next += 1;
            if is_closed(holder) {
                continue;
            }
            for import in self.visible(holder, "*", viewer) {
                let mut sources = self.follow(import).targets;
                sources.retain(|&source| self.tree.is_module(source));
                for source in sources {
                    view.globs.push(Glob { import, holder, source });
                    if seen.insert(source) {
                        view.modules.push(source);
                    }
                }
            }
        }
        view
    }

    /// What one name means in a module, to the crate `viewer`.
    pub fn look_up(&self, module: NodeId, name: &str, wanted: Wanted, viewer: CrateId) -> Found {
        match name {
            "super" => return Found::of(self.tree[module].parent.map(|id| self.tree.scope(id))),
            "_" => return Found::default(),
            _ => {}
        }
        let key = Lookup { module, name: name.into(), wanted, viewer };
        if let Some(found) = self.lookups.borrow().get(&key) {
            return found.clone();
        }
        // A module's own item shadows what its globs bring.
        let is_settled =
            |module| wanted == Wanted::Namespace && self.declares_type_or_module(module, name);
        let view = self.view(module, viewer, is_settled);
        let mut found = Found::default();
        let mut fruitful = Vec::new();
        for &module in &view.modules {
            let mut here = Found::default();
            for id in self.visible(module, name, viewer) {
                here.merge(Found { targets: self.follow(id).targets, trail: vec![id] });
            }
            if !is_settled(module) {
                for glob in self.visible(module, "*", viewer) {
                    here.merge(self.outside_modules(glob, name));
                }
            }
            if !here.trail.is_empty() {
                fruitful.push(module);
            }
            found.merge(here);
        }
        found.trail.extend(view.globs_towards(fruitful));
        self.lookups.borrow_mut().insert(key, found.clone());
        found
    }

    /// What a glob of an enum or of the standard library may bring in under `name`.
    fn outside_modules(&self, glob: NodeId, name: &str) -> Found {
        let tree = self.tree;
        let mut targets = self.follow(glob).targets;
        let is_of_std = targets.is_empty();
        targets.retain(|&id| {
            !tree.is_module(id) && tree.source(id).has(tree[id].tokens.clone(), name)
        });
        if !is_of_std && targets.is_empty() {
            return Found::default();
        }
        Found { targets, trail: vec![glob] }
    }
}

impl View {
    /// The globs on any way to one of `modules`.
    pub fn globs_towards(&self, mut modules: Vec<NodeId>) -> Vec<NodeId> {
        if modules.is_empty() {
            return Vec::new();
        }
        let mut by_source = self.globs.iter().into_group_map_by(|glob| glob.source);
        // No way needs to come back to where it began.
        by_source.remove(&self.modules[0]);
        let mut globs = Vec::new();
        while let Some(module) = modules.pop() {
            for glob in by_source.remove(&module).unwrap_or_default() {
                globs.push(glob.import);
                modules.push(glob.holder);
            }
        }
        globs
    }
}
