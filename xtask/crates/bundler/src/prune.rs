//! Choosing the nodes that a solution needs: whatever kept code names, and whatever a rule asks for.
//! Each node is read once, and a rule is tried again only when one of its facts comes true.

use std::collections::{HashMap, HashSet};

use crate::resolve::{Found, Resolver};
use crate::rules::{Condition, Fact, Rule};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Site, Tree};

#[derive(Default)]
pub struct Kept {
    facts: HashSet<Fact>,
    /// For each macro, the places outside any macro where it ends up expanded.
    pub origins: HashMap<NodeId, Vec<Site>>,
}

impl Kept {
    pub fn has(&self, id: NodeId) -> bool {
        self.facts.contains(&Fact::Kept(id))
    }

    pub fn nodes(&self, tree: &Tree) -> impl Iterator<Item = NodeId> {
        tree.ids().filter(|&id| self.has(id))
    }

    fn meets(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Is(fact) => self.facts.contains(fact),
            Condition::All(parts) => parts.iter().all(|part| self.meets(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.meets(part)),
        }
    }
}

pub fn prune(resolver: &Resolver, whole_crates: bool) -> Kept {
    let tree = resolver.tree;
    let sights = (0..tree.crates.len()).map(|krate| crates_in_sight(tree, krate)).collect();
    let (kept, news, rules, watchers, modules_with_code, expanded) = Default::default();
    let mut pruner =
        Pruner { resolver, kept, news, rules, watchers, modules_with_code, expanded, sights };
    for id in tree.ids().filter(|&id| tree[id].kind != Kind::Disabled) {
        match tree[id].krate {
            SOLUTION => pruner.learn(Fact::Kept(id)),
            _ => pruner.add_rule(Rule { when: resolver.need_of(id), keep: vec![id] }),
        }
        if whole_crates && tree[id].kind != Kind::ProcMacro {
            pruner.add_rule(Rule { when: Condition::kept(tree.root(id)), keep: vec![id] });
        }
    }
    while let Some(fact) = pruner.news.pop() {
        for rule in pruner.watchers.remove(&fact).unwrap_or_default() {
            pruner.try_rule(rule);
        }
        if let Fact::Kept(id) = fact {
            pruner.keep_what_it_needs(id);
        }
    }
    pruner.kept
}

/// A crate and all that it depends on, whose values it may come to hold.
fn crates_in_sight(tree: &Tree, krate: CrateId) -> Vec<CrateId> {
    let (mut seen, mut waiting) = (HashSet::from([krate]), vec![krate]);
    while let Some(user) = waiting.pop() {
        waiting.extend(tree.crates[user].externs.values().filter(|&&used| seen.insert(used)));
    }
    seen.into_iter().collect()
}

struct Pruner<'a> {
    resolver: &'a Resolver<'a>,
    kept: Kept,
    /// Facts whose consequences are still to be drawn.
    news: Vec<Fact>,
    rules: Vec<Rule>,
    watchers: HashMap<Fact, Vec<usize>>,
    modules_with_code: HashSet<NodeId>,
    /// Each macro, with each node that it has been read in.
    expanded: HashSet<(NodeId, NodeId)>,
    sights: Vec<Vec<CrateId>>,
}

impl Pruner<'_> {
    fn learn(&mut self, fact: Fact) {
        if self.kept.facts.insert(fact.clone()) {
            self.news.push(fact);
        }
    }

    fn keep_all(&mut self, nodes: impl IntoIterator<Item = NodeId>) {
        nodes.into_iter().for_each(|id| self.learn(Fact::Kept(id)));
    }

    fn add_rule(&mut self, rule: Rule) {
        let (id, mut parts) = (self.rules.len(), vec![&rule.when]);
        while let Some(part) = parts.pop() {
            match part {
                Condition::Is(fact) => self.watchers.entry(fact.clone()).or_default().push(id),
                Condition::All(more) | Condition::Any(more) => parts.extend(more),
            }
        }
        self.rules.push(rule);
        self.try_rule(id);
    }

    fn try_rule(&mut self, rule: usize) {
        if !self.rules[rule].keep.is_empty() && self.kept.meets(&self.rules[rule].when) {
            let keep = std::mem::take(&mut self.rules[rule].keep);
            self.keep_all(keep);
        }
    }

    fn keep_what_it_needs(&mut self, id: NodeId) {
        let (tree, resolver) = (self.resolver.tree, self.resolver);
        self.keep_all(tree[id].parent);
        match tree[id].kind {
            Kind::Import(_) | Kind::ExternCrate(_) => self.keep_all(resolver.follow(id).trail),
            Kind::Module(_) | Kind::Use | Kind::UseGroup | Kind::ProcMacro => {}
            _ => {
                if self.modules_with_code.insert(tree.scope(id)) {
                    let rules = resolver.rules_for_traits(tree.scope(id));
                    rules.into_iter().for_each(|rule| self.add_rule(rule));
                }
                self.read_with_its_macros(id);
            }
        }
    }

    /// The names in a macro mean what they do where it is called, so it is read at each call.
    fn read_with_its_macros(&mut self, user: NodeId) {
        let mut calls = self.read(user, user);
        while let Some((called, token)) = calls.pop() {
            if !self.resolver.tree.is_macro(user) && self.expanded.insert((called, user)) {
                self.kept.origins.entry(called).or_default().push(Site { node: user, token });
                calls.extend(self.read(called, user).into_iter().map(|(inner, _)| (inner, token)));
            }
        }
    }

    /// Keeps what the text of `id` names when it stands in `user`. Gives the macros among that, each
    /// with the token that names it.
    fn read(&mut self, id: NodeId, user: NodeId) -> Vec<(NodeId, usize)> {
        let (tree, resolver) = (self.resolver.tree, self.resolver);
        let (mentions, author) = (tree.mentions(id), tree[id].krate);
        for krate in self.sights[tree[user].krate].clone() {
            mentions.members.iter().for_each(|it| self.learn(Fact::Called(krate, it.clone())));
        }
        for import in mentions.all_imports() {
            self.keep_all(resolver.resolve_import(user, author, &import.segments, false).trail);
        }
        let mut macros = Vec::new();
        for path in &mentions.paths {
            let Found { targets, trail } =
                match path.bare_macro().filter(|_| tree.calls_own_crate(id)) {
                    Some(name) => resolver.look_up(tree.root(id), name, false, author),
                    None => resolver.resolve(user, author, &path.segments),
                };
            self.keep_all(trail);
            if path.is_open_ended {
                self.keep_all(targets.iter().flat_map(|&module| resolver.contents(module)));
            }
            let called = targets.into_iter().filter(|&target| tree.is_macro(target));
            macros.extend(called.filter_map(|called| Some((called, path.head?))));
        }
        macros
    }
}
