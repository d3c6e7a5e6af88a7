//! Choosing the nodes that a solution needs: whatever kept code names, and whatever a rule asks for.
//! Each node is read once, and a rule is tried again only when one of its facts comes true.

use std::collections::{HashMap, HashSet};

use crate::resolve::{Found, Resolver, Wanted};
use crate::rules::{Condition, Fact, Rule, Rules};
use crate::tree::{CrateId, Kind, NodeId, SOLUTION, Site, Tree};

/// How much of a crate goes into a bundle.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    WhatIsReached,
    /// All of each crate that is reached at all.
    WholeCrates,
}

/// What came of pruning.
#[derive(Default)]
pub struct Kept {
    facts: HashSet<Fact>,
    /// By macro.
    origins: HashMap<NodeId, Vec<Site>>,
}

/// A call of a macro.
struct Call {
    called: NodeId,
    /// The token that names it.
    token: usize,
}

impl Kept {
    pub fn has(&self, id: NodeId) -> bool {
        self.facts.contains(&Fact::Kept(id))
    }

    /// The kept nodes, in the order of the text.
    pub fn nodes(&self, tree: &Tree) -> impl Iterator<Item = NodeId> {
        tree.ids().filter(|&id| self.has(id))
    }

    /// The places outside any macro where a macro ends up expanded. Any other node has none.
    pub fn origins_of(&self, id: NodeId) -> &[Site] {
        self.origins.get(&id).map_or(&[], Vec::as_slice)
    }

    fn meets(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Is(fact) => self.facts.contains(fact),
            Condition::All(parts) => parts.iter().all(|part| self.meets(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.meets(part)),
        }
    }
}

/// Works out which nodes go into the bundle.
pub fn prune(resolver: &Resolver, keep: Keep) -> Kept {
    let tree = resolver.tree;
    let mut pruner = Pruner {
        resolver,
        kept: Kept::default(),
        news: Vec::new(),
        rules: Vec::new(),
        watchers: HashMap::new(),
        modules_with_code: HashSet::new(),
        expanded: HashSet::new(),
        sights: (0..tree.crates.len()).map(|krate| crates_in_sight(tree, krate)).collect(),
    };
    for id in tree.ids().filter(|&id| tree[id].kind != Kind::Disabled) {
        match tree[id].krate {
            SOLUTION => pruner.learn(Fact::Kept(id)),
            _ => pruner.add_rule(Rule { when: Rules::new(resolver).need_of(id), keep: vec![id] }),
        }
        if keep == Keep::WholeCrates && tree[id].kind != Kind::ProcMacro {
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
    let mut seen = HashSet::from([krate]);
    let mut waiting = vec![krate];
    while let Some(user) = waiting.pop() {
        for &used in tree.crates[user].externs.values() {
            if seen.insert(used) {
                waiting.push(used);
            }
        }
    }
    seen.into_iter().collect()
}

struct Pruner<'a> {
    resolver: &'a Resolver<'a>,
    kept: Kept,
    /// Facts whose consequences are still to be drawn.
    news: Vec<Fact>,
    rules: Vec<Rule>,
    /// The rules that each fact bears on.
    watchers: HashMap<Fact, Vec<usize>>,
    modules_with_code: HashSet<NodeId>,
    /// Each macro, with each node that it has been read in.
    expanded: HashSet<(NodeId, NodeId)>,
    /// By crate.
    sights: Vec<Vec<CrateId>>,
}

impl Pruner<'_> {
    fn learn(&mut self, fact: Fact) {
        if self.kept.facts.insert(fact.clone()) {
            self.news.push(fact);
        }
    }

    fn keep_all(&mut self, nodes: impl IntoIterator<Item = NodeId>) {
        for id in nodes {
            self.learn(Fact::Kept(id));
        }
    }

    fn add_rule(&mut self, rule: Rule) {
        let id = self.rules.len();
        let mut parts = vec![&rule.when];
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
        let resolver = self.resolver;
        let tree = resolver.tree;
        self.keep_all(tree[id].parent);
        match tree[id].kind {
            Kind::Import(_) | Kind::ExternCrate(_) => self.keep_all(resolver.follow(id).trail),
            Kind::Module(_) | Kind::Use | Kind::UseGroup | Kind::ProcMacro => {}
            _ => {
                if self.modules_with_code.insert(tree.scope(id)) {
                    for rule in Rules::new(resolver).for_traits(tree.scope(id)) {
                        self.add_rule(rule);
                    }
                }
                self.read_with_its_macros(id);
            }
        }
    }

    /// The names in a macro mean what they do where it is called, so it is read at each call.
    fn read_with_its_macros(&mut self, user: NodeId) {
        let mut calls = self.read(user, user);
        if self.resolver.tree.is_macro(user) {
            return;
        }
        while let Some(Call { called, token }) = calls.pop() {
            if self.expanded.insert((called, user)) {
                self.kept.origins.entry(called).or_default().push(Site { node: user, token });
                for inner in self.read(called, user) {
                    calls.push(Call { called: inner.called, token });
                }
            }
        }
    }

    /// Keeps what the text of `id` names when it stands in `user`, and gives the macros among that.
    fn read(&mut self, id: NodeId, user: NodeId) -> Vec<Call> {
        let resolver = self.resolver;
        let tree = resolver.tree;
        let mentions = tree.mentions(id);
        let author = tree[id].krate;
        for krate in self.sights[tree[user].krate].clone() {
            for member in &mentions.members {
                self.learn(Fact::Called(krate, member.clone()));
            }
        }
        for import in mentions.all_imports() {
            let found = resolver.resolve_import(user, author, &import.segments, Wanted::Anything);
            self.keep_all(found.trail);
        }
        let mut calls = Vec::new();
        for path in &mentions.paths {
            let Found { targets, trail } = match path.bare_macro() {
                Some(name) if tree.calls_own_crate(id) => {
                    resolver.look_up(tree.root(id), name, Wanted::Anything, author)
                }
                _ => resolver.resolve(user, author, &path.segments),
            };
            self.keep_all(trail);
            for target in targets {
                if path.is_open_ended {
                    self.keep_all(resolver.contents(target));
                }
                if let Some(token) = path.head
                    && tree.is_macro(target)
                {
                    calls.push(Call { called: target, token });
                }
            }
        }
        calls
    }
}
