//! When to keep what can be used without a path: methods, impls, traits, and items that just act.

use self::Condition::{All, Any, Is};
use crate::expansion::{ACTING_ATTRIBUTES, Expansion};
use crate::resolve::Resolver;
use crate::scan::{ImplHeader, Path, impl_header, scan};
use crate::tree::{CrateId, Kind, NodeId, Tree};

/// Something that pruning may find out. It never becomes untrue again.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    Kept(NodeId),
    /// Kept code that can see the crate may use a member of this name.
    Called(CrateId, String),
}

/// A formula in facts.
#[derive(Clone)]
pub enum Condition {
    Is(Fact),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

const ALWAYS: Condition = All(Vec::new());
const NEVER: Condition = Any(Vec::new());

/// Some nodes, and when to keep them.
pub struct Rule {
    pub when: Condition,
    pub keep: Vec<NodeId>,
}

/// The maker of the rules of a tree.
pub struct Rules<'a> {
    tree: &'a Tree,
    resolver: &'a Resolver<'a>,
}

impl Condition {
    /// That a node is kept.
    pub fn kept(id: NodeId) -> Self {
        Is(Fact::Kept(id))
    }
}

impl<'a> Rules<'a> {
    pub fn new(resolver: &'a Resolver<'a>) -> Self {
        Self { tree: resolver.tree, resolver }
    }

    fn expand(&self, id: NodeId) -> Expansion {
        self.resolver.expander.expand(id)
    }

    /// When a node is needed even though no path names it.
    pub fn need_of(&self, id: NodeId) -> Condition {
        let node = &self.tree[id];
        let with_module = Condition::kept(self.tree.scope(id));
        let with_parent = node.parent.map_or(NEVER, Condition::kept);
        let own = match node.kind {
            Kind::RequiredMember => with_parent,
            Kind::Member => All(vec![with_parent, self.is_called(id, node.krate)]),
            Kind::InherentImpl | Kind::TraitImpl => return self.for_impl(id),
            Kind::MacroCall => return self.for_macro_call(id, with_module),
            Kind::Anonymous => with_module,
            Kind::Value | Kind::Type | Kind::Alias => NEVER,
            _ => return NEVER,
        };
        Any(vec![own, self.for_inner_effects(id)])
    }

    fn is_called(&self, member: NodeId, by: CrateId) -> Condition {
        let node = &self.tree[member];
        if node.kind == Kind::Disabled {
            NEVER
        } else if node.name.is_empty() {
            // It is a macro call, which could define any member.
            ALWAYS
        } else {
            Is(Fact::Called(by, node.name.clone()))
        }
    }

    fn has_called_member(&self, id: NodeId, by: CrateId) -> Condition {
        Any(self.tree[id].children.iter().map(|&member| self.is_called(member, by)).collect())
    }

    fn for_impl(&self, id: NodeId) -> Condition {
        let node = &self.tree[id];
        let keyword = self.tree.keyword(id, "impl").unwrap_or_default();
        let header = impl_header(self.tree.source(id), keyword);
        let mut needs = self.header_needs(id, node.krate, &header);
        if node.kind == Kind::InherentImpl {
            needs.push(self.has_called_member(id, node.krate));
        }
        All(needs)
    }

    /// An impl counts everywhere, even from inside a function that nobody calls.
    fn for_inner_effects(&self, id: NodeId) -> Condition {
        let expansion = self.expand(id);
        if self.acts(id, &expansion) {
            return ALWAYS;
        }
        let is_local = |path: &Path| expansion.declares(&path.segments[0]);
        let counts =
            |header: &ImplHeader| !header.of_trait.iter().chain(&header.of_type).any(is_local);
        self.for_impls(id, &expansion, counts, NEVER)
    }

    /// A call that defines items is kept by their names. This keeps one for the sake of its impls.
    fn for_macro_call(&self, call: NodeId, with_module: Condition) -> Condition {
        let expansion = self.expand(call);
        if self.acts(call, &expansion) {
            ALWAYS
        } else if expansion.parts.iter().any(|part| !part.impls.is_empty()) {
            self.for_impls(call, &expansion, |_| true, with_module)
        } else if expansion.has_named_items() {
            NEVER
        } else {
            with_module
        }
    }

    fn acts(&self, id: NodeId, expansion: &Expansion) -> bool {
        ACTING_ATTRIBUTES.iter().any(|word| self.tree.in_attributes(id, word).is_some())
            || expansion.parts.iter().any(|part| part.has_acting_attribute)
    }

    /// When one of the impls that count is of use. `otherwise` is for one of which nothing can be told.
    fn for_impls(
        &self,
        id: NodeId,
        expansion: &Expansion,
        counts: impl Fn(&ImplHeader) -> bool,
        otherwise: Condition,
    ) -> Condition {
        let mut ways = Vec::new();
        let mut has_untold = false;
        for part in &expansion.parts {
            for header in part.impls.iter().filter(|header| counts(header)) {
                let needs = self.header_needs(id, part.author, header);
                if needs.is_empty() {
                    has_untold = true;
                } else {
                    ways.push(All(needs));
                }
            }
        }
        if has_untold {
            // The types of such a header come from the arguments.
            let arguments = self.needs(&[id], self.tree[id].krate, &self.tree.mentions(id).paths);
            ways.push(if arguments.is_empty() { otherwise } else { Any(arguments) });
        }
        Any(ways)
    }

    /// An impl is of use once its trait and its type are kept. The arguments of a trait of our own
    /// do not count, as they can be inferred without being named.
    fn header_needs(&self, place: NodeId, author: CrateId, header: &ImplHeader) -> Vec<Condition> {
        let only_trait = header.of_trait.get(..1).unwrap_or_default();
        let mut needs = self.needs(&[place], author, only_trait);
        if needs.is_empty() {
            needs = self.needs(&[place], author, &header.of_trait);
        }
        needs.extend(self.needs(&[place], author, &header.of_type));
        needs
    }

    /// For each of `paths` that names a type or a trait of the bundle, that it is kept. They stand in
    /// the last node of the `way`, which leads there through aliases.
    fn needs(&self, way: &[NodeId], author: CrateId, paths: &[Path]) -> Vec<Condition> {
        let place = way[way.len() - 1];
        let mut needs = Vec::new();
        for path in paths {
            let mut meanings = Vec::new();
            for target in self.resolver.resolve(place, author, &path.segments).targets {
                meanings.extend(self.is_present(target, path.last_name(), way));
            }
            if !meanings.is_empty() {
                needs.push(Any(meanings));
            }
        }
        needs
    }

    /// That the type or the trait `name` is kept. `None` if the node is no such thing.
    fn is_present(&self, id: NodeId, name: &str, way: &[NodeId]) -> Option<Condition> {
        match self.tree[id].kind {
            Kind::Type | Kind::Trait => Some(Condition::kept(id)),
            Kind::MacroCall if self.expand(id).declares(name) => Some(Condition::kept(id)),
            // A parameter that is named like an alias can seem to close a loop.
            Kind::Alias if !way[1..].contains(&id) => {
                let meaning = self.tree.keyword(id, "=")?..self.tree[id].tokens.end;
                let paths = scan(self.tree.source(id), [meaning]).paths;
                let needs = self.needs(&[way, &[id]].concat(), self.tree[id].krate, &paths);
                if needs.is_empty() { None } else { Some(All(needs)) }
            }
            _ => None,
        }
    }

    /// For a module that has kept code: each trait in its sight, once one of its methods is called.
    pub fn for_traits(&self, module: NodeId) -> Vec<Rule> {
        let user = self.tree[module].krate;
        let view = self.resolver.view(module, user, |_| false);
        let mut rules = Vec::new();
        for &holder in &view.modules {
            for id in self.resolver.contents(holder) {
                if self.tree.is_visible(id, user)
                    && let Some(when) = self.is_used_as_trait(id, user)
                {
                    let mut keep = view.globs_towards(vec![holder]);
                    keep.push(id);
                    rules.push(Rule { when, keep });
                }
            }
        }
        rules
    }

    /// `None` if the item or the import is no trait.
    fn is_used_as_trait(&self, id: NodeId, user: CrateId) -> Option<Condition> {
        let targets = self.resolver.follow(id).targets;
        if targets.is_empty() {
            // The standard library is a closed book: anything but a lower-case name may be a trait.
            return (!self.tree[id].name.starts_with(char::is_lowercase)).then_some(ALWAYS);
        }
        let mut uses = Vec::new();
        for target in targets {
            match self.tree[target].kind {
                Kind::Trait => uses.push(self.has_called_member(target, user)),
                Kind::MacroCall if self.expand(target).parts.iter().any(|part| part.has_trait) => {
                    uses.push(ALWAYS);
                }
                _ => {}
            }
        }
        if uses.is_empty() { None } else { Some(Any(uses)) }
    }
}
