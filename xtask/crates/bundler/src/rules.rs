//! When to keep what can be used without a path: methods, impls, traits, and items that just act.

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

#[derive(Clone)]
pub enum Condition {
    Is(Fact),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

use Condition::{All, Any, Is};

const ALWAYS: Condition = All(Vec::new());
const NEVER: Condition = Any(Vec::new());

pub struct Rule {
    pub when: Condition,
    pub keep: Vec<NodeId>,
}

pub struct Rules<'a> {
    pub tree: &'a Tree,
    pub resolver: &'a Resolver<'a>,
}

impl Rules<'_> {
    /// When a node is needed even though no path names it.
    pub fn for_node(&self, id: NodeId) -> Condition {
        let node = &self.tree[id];
        let with_parent = node.parent.map_or(NEVER, |parent| Is(Fact::Kept(parent)));
        let with_module = Is(Fact::Kept(self.tree.scope(id)));
        match node.kind {
            Kind::Member { is_required } => Any(vec![
                All(vec![with_parent, if is_required { ALWAYS } else { self.is_called(id) }]),
                self.for_inner_effects(id),
            ]),
            Kind::Impl { is_inherent } => self.for_impl(id, is_inherent),
            Kind::MacroCall => self.for_macro_call(id, with_module),
            Kind::Anonymous => Any(vec![with_module, self.for_inner_effects(id)]),
            Kind::Value | Kind::Type | Kind::Alias => self.for_inner_effects(id),
            _ => NEVER,
        }
    }

    /// A member with no name is a macro call, which could define any.
    fn is_called(&self, member: NodeId) -> Condition {
        match &self.tree[member] {
            node if node.kind == Kind::Disabled => NEVER,
            node if node.name.is_empty() => ALWAYS,
            node => Is(Fact::Called(node.krate, node.name.clone())),
        }
    }

    fn for_impl(&self, id: NodeId, is_inherent: bool) -> Condition {
        let header =
            impl_header(self.tree.source(id), self.tree.keyword(id, "impl").unwrap_or_default());
        let mut needs = self.header_needs(id, self.tree[id].krate, &header);
        if is_inherent {
            needs.push(Any(self.tree[id]
                .children
                .iter()
                .map(|&member| self.is_called(member))
                .collect()));
        }
        All(needs)
    }

    /// An impl counts everywhere, even from inside a function that nobody calls.
    fn for_inner_effects(&self, id: NodeId) -> Condition {
        let expansion = self.resolver.expander.expand(id);
        if self.acts(id, &expansion) {
            return ALWAYS;
        }
        let is_of_inner_item = |header: &ImplHeader| {
            header
                .of_trait
                .iter()
                .chain(&header.of_type)
                .any(|path| expansion.declares(&path.segments[0]))
        };
        self.for_impls(id, &expansion, |header| !is_of_inner_item(header), NEVER)
    }

    /// A call that defines items is kept by their names. This keeps one for the sake of its impls.
    fn for_macro_call(&self, call: NodeId, with_module: Condition) -> Condition {
        let expansion = self.resolver.expander.expand(call);
        let has_impls = expansion.parts().any(|part| !part.impls.is_empty());
        match has_impls {
            _ if self.acts(call, &expansion) => ALWAYS,
            true => self.for_impls(call, &expansion, |_| true, with_module),
            false if expansion.has_named_items() => NEVER,
            false => with_module,
        }
    }

    fn acts(&self, id: NodeId, expansion: &Expansion) -> bool {
        ACTING_ATTRIBUTES.iter().any(|word| self.tree.in_attributes(id, word).is_some())
            || expansion.parts().any(|part| part.has_acting_attribute)
    }

    /// `otherwise` is for an impl of which nothing can be told.
    fn for_impls(
        &self,
        id: NodeId,
        expansion: &Expansion,
        counts: impl Fn(&ImplHeader) -> bool,
        otherwise: Condition,
    ) -> Condition {
        let headers = expansion
            .parts()
            .flat_map(|part| part.impls.iter().map(|header| (part.author, header)));
        let needs = headers
            .filter(|(_, header)| counts(header))
            .map(|(author, header)| self.header_needs(id, author, header));
        let (untold, told): (Vec<_>, Vec<_>) = needs.partition(Vec::is_empty);
        let mut ways: Vec<_> = told.into_iter().map(All).collect();
        if !untold.is_empty() {
            // The types of such a header come from the arguments.
            let arguments = self.needs(id, self.tree[id].krate, &self.tree.mentions(id).paths);
            ways.push(if arguments.is_empty() { otherwise } else { Any(arguments) });
        }
        Any(ways)
    }

    /// An impl is of use once its trait and its type are kept. The arguments of a trait of our own
    /// do not count, as they can be inferred without being named.
    fn header_needs(&self, place: NodeId, author: CrateId, header: &ImplHeader) -> Vec<Condition> {
        let needs = |paths| self.needs(place, author, paths);
        let own_trait = needs(header.of_trait.get(..1).unwrap_or_default());
        let of_trait = if own_trait.is_empty() { needs(&header.of_trait) } else { own_trait };
        [of_trait, needs(&header.of_type)].concat()
    }

    /// For each of `paths` that names a type or a trait of the bundle, that it is kept.
    fn needs(&self, place: NodeId, author: CrateId, paths: &[Path]) -> Vec<Condition> {
        self.needs_through(&[], place, author, paths)
    }

    /// `aliases` are those on the way here. A parameter that is named like one can seem to close a loop.
    fn needs_through(
        &self,
        aliases: &[NodeId],
        place: NodeId,
        author: CrateId,
        paths: &[Path],
    ) -> Vec<Condition> {
        let is_present = |id: NodeId, path: &Path| match self.tree[id].kind {
            Kind::Type | Kind::Trait => Some(Is(Fact::Kept(id))),
            Kind::MacroCall => self
                .resolver
                .expander
                .expand(id)
                .declares(path.segments.last()?)
                .then_some(Is(Fact::Kept(id))),
            Kind::Alias if !aliases.contains(&id) => {
                let meaning = self.tree.keyword(id, "=")?..self.tree[id].tokens.end;
                let paths = scan(self.tree.source(id), Some(meaning)).paths;
                let parts =
                    self.needs_through(&[aliases, &[id]].concat(), id, self.tree[id].krate, &paths);
                (!parts.is_empty()).then_some(All(parts))
            }
            _ => None,
        };
        let of_path = |path: &Path| {
            let targets = self.resolver.resolve(place, author, &path.segments).targets;
            let ways: Vec<_> = targets.into_iter().filter_map(|id| is_present(id, path)).collect();
            (!ways.is_empty()).then_some(Any(ways))
        };
        paths.iter().filter_map(of_path).collect()
    }

    /// For a module that has kept code: each trait in its sight, once one of its methods is called.
    pub fn for_traits_in_view(&self, module: NodeId) -> Vec<Rule> {
        let (tree, user) = (self.tree, self.tree[module].krate);
        let view = self.resolver.view(module, user, |_| false);
        let mut rules = Vec::new();
        for &holder in &view.modules {
            let visible = self.resolver.contents(holder).filter(|&id| tree.is_visible(id, user));
            let traits: Vec<_> =
                visible.filter_map(|id| Some((id, self.is_used_as_trait(id, user)?))).collect();
            let globs = view.globs_towards(traits.first().map(|_| holder).into_iter().collect());
            rules.extend(
                traits
                    .into_iter()
                    .map(|(id, when)| Rule { when, keep: [&globs[..], &[id]].concat() }),
            );
        }
        rules
    }

    fn is_used_as_trait(&self, id: NodeId, user: CrateId) -> Option<Condition> {
        let targets = self.resolver.follow(id).targets;
        if targets.is_empty() {
            // The standard library is a closed book: anything but a lower-case name may be a trait.
            return (!self.tree[id].name.starts_with(char::is_lowercase)).then_some(ALWAYS);
        }
        let is_called = |&member: &NodeId| match self.is_called(member) {
            Is(Fact::Called(_, name)) => Is(Fact::Called(user, name)),
            other => other,
        };
        let use_of = |target: NodeId| match self.tree[target].kind {
            Kind::Trait => Some(Any(self.tree[target].children.iter().map(is_called).collect())),
            Kind::MacroCall => self
                .resolver
                .expander
                .expand(target)
                .parts()
                .any(|part| part.has_trait)
                .then_some(ALWAYS),
            _ => None,
        };
        let uses: Vec<_> = targets.into_iter().filter_map(use_of).collect();
        (!uses.is_empty()).then_some(Any(uses))
    }
}
