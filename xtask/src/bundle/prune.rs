//! Choosing the nodes that a solution needs.
//!
//! Whatever kept code names is kept. Methods, impls and traits can be used without a path, so each
//! has a rule of its own, and the rules are applied until nothing changes.

use std::collections::HashSet;

use super::resolve::{Found, Resolver};
use super::scan::{impl_header, scan, ImplHeader, Path, UseTree};
use super::tree::{CrateId, Kind, NodeId, Tree, SOLUTION};

/// For each node, whether it is kept.
pub fn prune(tree: &Tree, resolver: &Resolver) -> Vec<bool> {
    let mut pruner = Pruner {
        tree,
        resolver,
        kept: vec![false; tree.nodes.len()],
        read: HashSet::new(),
        members: vec![HashSet::new(); tree.crates.len()],
        uses_crate: HashSet::new(),
    };
    for (id, node) in tree.nodes.iter().enumerate() {
        if node.krate == SOLUTION && node.kind != Kind::Disabled {
            pruner.keep(id);
        }
    }
    loop {
        let before = pruner.progress();
        (0..tree.nodes.len()).for_each(|id| pruner.apply_rule(id));
        if pruner.progress() == before {
            return pruner.kept;
        }
    }
}

struct Pruner<'a> {
    tree: &'a Tree,
    resolver: &'a Resolver<'a>,
    kept: Vec<bool>,
    /// Nodes whose mentions are followed, and from which module. A macro is read at each call.
    read: HashSet<(NodeId, NodeId)>,
    /// The member names that each crate's kept code mentions.
    members: Vec<HashSet<String>>,
    uses_crate: HashSet<(CrateId, CrateId)>,
}

impl Pruner<'_> {
    fn progress(&self) -> (usize, usize) {
        (self.read.len(), self.uses_crate.len())
    }

    fn keep(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.kept[id], true) {
            if let Some(parent) = self.tree[id].parent {
                self.keep(parent);
            }
            self.follow_mentions(id, self.tree.scope(id));
        }
    }

    fn keep_all(&mut self, trail: &[NodeId], scope: NodeId) {
        for &id in trail {
            self.uses_crate.insert((self.tree[scope].krate, self.tree[id].krate));
            self.keep(id);
        }
    }

    fn follow_mentions(&mut self, id: NodeId, scope: NodeId) {
        let (tree, resolver) = (self.tree, self.resolver);
        let node = &tree[id];
        if !self.read.insert((id, scope)) {
            return;
        }
        match node.kind {
            Kind::Import { .. } => return self.keep_all(&resolver.follow(id).trail, scope),
            Kind::Use | Kind::UseGroup | Kind::ExternCrate | Kind::ProcMacro => return,
            _ => {}
        }
        let mentions = tree.mentions(id);
        self.members[tree[scope].krate].extend(mentions.members);
        for import in mentions.imports.iter().flat_map(UseTree::all) {
            self.keep_all(&resolver.resolve(scope, node.krate, &import.segments).trail, scope);
        }
        let resolve = |path: &Path| resolver.resolve(scope, node.krate, &path.segments);
        let found: Vec<_> = mentions.paths.iter().map(resolve).collect();
        let is_macro = |&target: &NodeId| matches!(tree[target].kind, Kind::Macro { .. });
        let macros: Vec<_> =
            found.iter().flat_map(|found| found.targets.clone()).filter(is_macro).collect();
        // A macro that builds paths from its arguments can turn any name here into a member or a
        // module.
        let is_spliced = !is_macro(&id) && self.splices_names(macros.clone());
        for (path, Found { targets, trail }) in mentions.paths.iter().zip(found) {
            self.keep_all(&trail, scope);
            if is_spliced {
                self.members[tree[scope].krate].insert(path.segments[0].clone());
            }
            if path.is_open_ended || is_spliced {
                let contents: Vec<_> =
                    targets.iter().flat_map(|&module| resolver.contents(module)).collect();
                self.keep_all(&contents, scope);
            }
        }
        macros.into_iter().for_each(|called| self.follow_mentions(called, scope));
    }

    /// Whether any of these macros, or one that they call, builds a path from its arguments.
    fn splices_names(&self, mut macros: Vec<NodeId>) -> bool {
        let mut seen = HashSet::new();
        while let Some(id) = macros.pop() {
            if matches!(self.tree[id].kind, Kind::Macro { .. }) && seen.insert(id) {
                let mentions = self.tree.mentions(id);
                if mentions.splices_names {
                    return true;
                }
                let calls = mentions.paths.iter().filter(|path| path.is_macro_call);
                macros.extend(calls.flat_map(|path| self.targets(id, self.tree[id].krate, path)));
            }
        }
        false
    }

    fn apply_rule(&mut self, id: NodeId) {
        let (tree, node) = (self.tree, &self.tree[id]);
        let is_parent_kept = node.parent.is_some_and(|parent| self.kept[parent]);
        let is_needed = match node.kind {
            Kind::Module { .. } if self.has_code(id) => {
                return self.keep_traits_in_view(id, id, &mut Vec::new(), &[])
            }
            _ if self.kept[id] => return,
            Kind::Member { is_required } => {
                is_parent_kept && (is_required || self.is_mentioned(id))
            }
            Kind::Impl { is_inherent } => {
                let is_used = |&member: &NodeId| {
                    tree[member].name.is_empty() && tree[member].kind != Kind::Disabled
                        || self.is_mentioned(member)
                };
                let header =
                    || impl_header(tree.source(id), tree.keyword(id, "impl").unwrap_or_default());
                (!is_inherent || node.children.iter().any(is_used))
                    && !self.header_presence(id, node.krate, &header()).contains(&false)
            }
            Kind::MacroCall => self.is_call_needed(id, is_parent_kept),
            Kind::Anonymous => is_parent_kept,
            _ => false,
        };
        if is_needed {
            self.keep(id);
        }
    }

    /// A call that defines items is kept by their names. This keeps one for the sake of its impls.
    fn is_call_needed(&self, call: NodeId, is_module_kept: bool) -> bool {
        let expansion = &self.resolver.expansions[&call];
        if expansion.impls.is_empty() {
            return expansion.names.is_empty() && is_module_kept;
        }
        let arguments = self.presence(call, self.tree[call].krate, &self.tree.mentions(call).paths);
        expansion.impls.iter().any(|(author, header)| {
            match self.header_presence(call, *author, header).as_slice() {
                // The header's types come from the arguments.
                [] if arguments.is_empty() => is_module_kept,
                [] => arguments.contains(&true),
                types => !types.contains(&false),
            }
        })
    }

    /// An impl is of use once its trait and its type are kept. The arguments of a trait of our own
    /// do not count, as they can be inferred without being named.
    fn header_presence(&self, place: NodeId, author: CrateId, header: &ImplHeader) -> Vec<bool> {
        let presence = |paths| self.presence(place, author, paths);
        let own_trait = presence(header.of_trait.get(..1).unwrap_or_default());
        let of_trait = if own_trait.is_empty() { presence(&header.of_trait) } else { own_trait };
        [of_trait, presence(&header.of_type)].concat()
    }

    fn targets(&self, place: NodeId, author: CrateId, path: &Path) -> Vec<NodeId> {
        self.resolver.resolve(self.tree.scope(place), author, &path.segments).targets
    }

    /// For each of `paths` that names a type or a trait of the bundle, whether that is kept.
    fn presence(&self, place: NodeId, author: CrateId, paths: &[Path]) -> Vec<bool> {
        let is_present = |id: NodeId| match self.tree[id].kind {
            Kind::Type | Kind::Trait | Kind::MacroCall => Some(self.kept[id]),
            Kind::Alias => {
                let meaning = self.tree.keyword(id, "=")?..self.tree[id].tokens.end;
                let mut paths = scan(self.tree.source(id), Some(meaning)).paths;
                paths.retain(|path| !self.targets(id, self.tree[id].krate, path).contains(&id));
                let parts = self.presence(id, self.tree[id].krate, &paths);
                (!parts.is_empty()).then(|| !parts.contains(&false))
            }
            _ => None,
        };
        let of_path =
            |path| self.targets(place, author, path).into_iter().filter_map(is_present).max();
        paths.iter().filter_map(of_path).collect()
    }

    /// Whether code that can get hold of a member's owner mentions the member's name.
    fn is_mentioned(&self, member: NodeId) -> bool {
        let mut users = vec![self.tree[member].krate];
        let mut next = 0;
        while let Some(&used) = users.get(next) {
            let more =
                (0..self.members.len()).filter(|&user| self.uses_crate.contains(&(user, used)));
            users.extend(more.filter(|user| !users.contains(user)).collect::<Vec<_>>());
            next += 1;
        }
        users.iter().any(|&user| self.members[user].contains(&self.tree[member].name))
    }

    fn has_code(&self, module: NodeId) -> bool {
        let is_code = |id: NodeId| {
            !matches!(self.tree[id].kind, Kind::Module { .. } | Kind::Use | Kind::Import { .. })
        };
        self.tree[module].children.iter().any(|&id| self.kept[id] && is_code(id))
    }

    /// Keeps the traits that `user` sees in `module`, through the globs in `way`, and may be using.
    fn keep_traits_in_view(
        &mut self,
        user: NodeId,
        module: NodeId,
        route: &mut Vec<NodeId>,
        way: &[NodeId],
    ) {
        if route.contains(&module) {
            return;
        }
        route.push(module);
        let (tree, resolver) = (self.tree, self.resolver);
        for id in resolver.contents(module).filter(|&id| tree.is_visible(id, tree[user].krate)) {
            let Found { targets, trail } = self.resolver.follow(id);
            let (name, trail) = (&self.tree[id].name, [way, &trail].concat());
            // The standard library is a closed book: anything but a lower-case name may be a trait.
            let may_be_std_trait = targets.is_empty() && !name.starts_with(char::is_lowercase);
            if may_be_std_trait || targets.iter().any(|&target| self.is_called_trait(user, target))
            {
                self.keep_all(&trail, user);
            }
            if name == "*" {
                targets
                    .iter()
                    .for_each(|&source| self.keep_traits_in_view(user, source, route, &trail));
            }
        }
        route.pop();
    }

    fn is_called_trait(&self, user: NodeId, id: NodeId) -> bool {
        let members = &self.members[self.tree[user].krate];
        let is_called = |&member: &NodeId| {
            self.tree[member].name.is_empty() || members.contains(&self.tree[member].name)
        };
        match self.tree[id].kind {
            Kind::Trait => self.tree[id].children.iter().any(is_called),
            Kind::MacroCall => self.resolver.expansions[&id].defines_trait,
            _ => false,
        }
    }
}
