//! When to keep what can be used without a path: methods, impls, traits, and items that just act.

use crate::expansion::{ACTING_ATTRIBUTES, Expansion};
use crate::resolve::Resolver;
use crate::scan::{ImplHeader, Path, impl_header, scan};
use crate::tree::{CrateId, Kind, NodeId};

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

impl Condition {
    pub fn kept(id: NodeId) -> Self {
        Is(Fact::Kept(id))
    }
}

/// `None` if there are no conditions to join.
fn joined(join: fn(Vec<Condition>) -> Condition, all: Vec<Condition>) -> Option<Condition> {
    (!all.is_empty()).then(|| join(all))
}

impl Resolver<'_> {
    /// When a node is needed even though no path names it.
    pub fn need_of(&self, id: NodeId) -> Condition {
        let (node, with_module) = (&self.tree[id], Condition::kept(self.tree.scope(id)));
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

    /// A member with no name is a macro call, which could define any.
    fn is_called(&self, member: NodeId, by: CrateId) -> Condition {
        match &self.tree[member] {
            node if node.kind == Kind::Disabled => NEVER,
            node if node.name.is_empty() => ALWAYS,
            node => Is(Fact::Called(by, node.name.clone())),
        }
    }

    fn has_called_member(&self, id: NodeId, by: CrateId) -> Condition {
        Any(self.tree[id].children.iter().map(|&member| self.is_called(member, by)).collect())
    }

    fn for_impl(&self, id: NodeId) -> Condition {
        let (node, keyword) = (&self.tree[id], self.tree.keyword(id, "impl").unwrap_or_default());
        let mut needs =
            self.header_needs(id, node.krate, &impl_header(self.tree.source(id), keyword));
        if node.kind == Kind::InherentImpl {
            needs.push(self.has_called_member(id, node.krate));
        }
        All(needs)
    }

    /// An impl counts everywhere, even from inside a function that nobody calls.
    fn for_inner_effects(&self, id: NodeId) -> Condition {
        let expansion = self.expander.expand(id);
        let is_inner = |path: &Path| expansion.declares(&path.segments[0]);
        let counts =
            |header: &ImplHeader| !header.of_trait.iter().chain(&header.of_type).any(is_inner);
        if self.acts(id, &expansion) {
            ALWAYS
        } else {
            self.for_impls(id, &expansion, counts, NEVER)
        }
    }

    /// A call that defines items is kept by their names. This keeps one for the sake of its impls.
    fn for_macro_call(&self, call: NodeId, with_module: Condition) -> Condition {
        let expansion = self.expander.expand(call);
        match expansion.0.iter().any(|part| !part.impls.is_empty()) {
            _ if self.acts(call, &expansion) => ALWAYS,
            true => self.for_impls(call, &expansion, |_| true, with_module),
            false if expansion.has_named_items() => NEVER,
            false => with_module,
        }
    }

    fn acts(&self, id: NodeId, expansion: &Expansion) -> bool {
        ACTING_ATTRIBUTES.split(' ').any(|word| self.tree.in_attributes(id, word).is_some())
            || expansion.0.iter().any(|part| part.has_acting_attribute)
    }

    /// `otherwise` is for an impl of which nothing can be told.
    fn for_impls(
        &self,
        id: NodeId,
        expansion: &Expansion,
        counts: impl Fn(&ImplHeader) -> bool,
        otherwise: Condition,
    ) -> Condition {
        let headers =
            expansion.0.iter().flat_map(|part| part.impls.iter().map(|it| (part.author, it)));
        let needs = headers.filter(|it| counts(it.1)).map(|(by, it)| self.header_needs(id, by, it));
        let (untold, told): (Vec<_>, Vec<_>) = needs.partition(Vec::is_empty);
        let mut ways: Vec<_> = told.into_iter().map(All).collect();
        if !untold.is_empty() {
            // The types of such a header come from the arguments.
            let arguments = self.needs(&[id], self.tree[id].krate, &self.tree.mentions(id).paths);
            ways.push(if arguments.is_empty() { otherwise } else { Any(arguments) });
        }
        Any(ways)
    }

    /// An impl is of use once its trait and its type are kept. The arguments of a trait of our own
    /// do not count, as they can be inferred without being named.
    fn header_needs(&self, place: NodeId, author: CrateId, header: &ImplHeader) -> Vec<Condition> {
        let needs = |paths| self.needs(&[place], author, paths);
        let own_trait = needs(header.of_trait.get(..1).unwrap_or_default());
        let of_trait = if own_trait.is_empty() { needs(&header.of_trait) } else { own_trait };
        [of_trait, needs(&header.of_type)].concat()
    }

    /// For each of `paths` that names a type or a trait of the bundle, that it is kept. They stand in
    /// the last node of the `way`, which leads there through aliases.
    fn needs(&self, way: &[NodeId], author: CrateId, paths: &[Path]) -> Vec<Condition> {
        let is_present = |id: NodeId, name: &String| match self.tree[id].kind {
            Kind::Type | Kind::Trait => Some(Condition::kept(id)),
            Kind::MacroCall => self.expander.expand(id).declares(name).then(|| Condition::kept(id)),
            // A parameter that is named like an alias can seem to close a loop.
            Kind::Alias if !way[1..].contains(&id) => {
                let meaning = self.tree.keyword(id, "=")?..self.tree[id].tokens.end;
                let paths = scan(self.tree.source(id), Some(meaning)).paths;
                joined(All, self.needs(&[way, &[id]].concat(), self.tree[id].krate, &paths))
            }
            _ => None,
        };
        let of_path = |path: &Path| {
            let targets = self.resolve(*way.last()?, author, &path.segments).targets;
            let name = path.segments.last()?;
            joined(Any, targets.into_iter().filter_map(|id| is_present(id, name)).collect())
        };
        paths.iter().filter_map(of_path).collect()
    }

    /// For a module that has kept code: each trait in its sight, once one of its methods is called.
    pub fn rules_for_traits(&self, module: NodeId) -> Vec<Rule> {
        let (tree, user) = (self.tree, self.tree[module].krate);
        let view = self.view(module, user, |_| false);
        let mut rules = Vec::new();
        for &holder in &view.modules {
            let visible = self.contents(holder).filter(|&id| tree.is_visible(id, user));
            let traits = visible.filter_map(|id| Some((id, self.is_used_as_trait(id, user)?)));
            let traits = Vec::from_iter(traits);
            let globs = view.globs_towards(traits.first().map(|_| holder).into_iter().collect());
            let rule = |(id, when)| Rule { when, keep: [&globs[..], &[id]].concat() };
            rules.extend(traits.into_iter().map(rule));
        }
        rules
    }

    fn is_used_as_trait(&self, id: NodeId, user: CrateId) -> Option<Condition> {
        let targets = self.follow(id).targets;
        if targets.is_empty() {
            // The standard library is a closed book: anything but a lower-case name may be a trait.
            return (!self.tree[id].name.starts_with(char::is_lowercase)).then_some(ALWAYS);
        }
        let use_of = |id: NodeId| match self.tree[id].kind {
            Kind::Trait => Some(self.has_called_member(id, user)),
            Kind::MacroCall => {
                self.expander.expand(id).0.iter().any(|it| it.has_trait).then_some(ALWAYS)
            }
            _ => None,
        };
        joined(Any, targets.into_iter().filter_map(use_of).collect())
    }
}
