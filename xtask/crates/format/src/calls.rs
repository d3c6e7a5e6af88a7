//! Checking `distinct`, `sorted`, and the rules about graphs.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Property::*;
use super::{Call, Interval, NameId, State, Value, Violation};

type Edge = (Value, Value);

impl State<'_> {
    pub(super) fn check_call(&self, call: &Call) -> Result<(), Violation> {
        let &Call { property, ref names, at: rule, scope } = call;
        let count = names.iter().map(|&name| self.values(name, scope).len()).min().unwrap_or(0);
        // A word is in `words`, and a number in `columns`.
        let key = |name: NameId, turn: usize| {
            let at = self.start(name, scope) + turn;
            (self.words[name].get(at), self.columns[name][at])
        };
        let keys = |turn| names.iter().map(|&name| key(name, turn)).collect_vec();
        let edges = || (0..count).map(|turn| (key(names[0], turn).1, key(names[1], turn).1));
        let of_all = |holds| rule.demands(holds).map_err(|rule| Violation { rule, value: None });
        let culprit = match property {
            Distinct if names.len() == 1 => {
                first_repeat((0..count).map(|turn| key(names[0], turn)))
            }
            Distinct => first_repeat((0..count).map(keys)),
            Sorted => (1..count).find(|&turn| key(names[0], turn) < key(names[0], turn - 1)),
            Simple => {
                let first_loop = edges().position(|(a, b)| a == b);
                first_loop.or(first_repeat(edges().map(|(a, b)| (a.min(b), a.max(b)))))
            }
            StronglyConnected => {
                let (all, backwards) = (self.vertices(names), edges().map(|(a, b)| (b, a)));
                return of_all(reaches_all(edges(), all) && reaches_all(backwards, all));
            }
            Acyclic => edge_on_a_cycle(&edges().collect_vec()),
            Tree | Connected => match join_all(&edges().collect_vec(), self.vertices(names)) {
                (Some(spare), _) if property == Tree => Some(spare),
                (_, is_connected) => return of_all(is_connected),
            },
            _checked_value_by_value => None,
        };
        let value = culprit.map(|turn| (names[0], self.start(names[0], scope) + turn));
        value.map_or(Ok(()), |_| Err(Violation { rule, value }))
    }

    /// All that lie within the bounds of either end of an edge.
    pub fn vertices(&self, ends: &[NameId]) -> Interval {
        let range = |&name: &NameId| {
            let [least, most] = &self.format.names[name].limits;
            Interval::new(least.over(&self.now).least, most.over(&self.now).most)
        };
        ends.iter().map(range).fold(Interval::EMPTY, Interval::join)
    }
}

fn first_repeat<T: Eq + std::hash::Hash>(mut keys: impl Iterator<Item = T>) -> Option<usize> {
    let mut seen = FxHashSet::with_capacity_and_hasher(keys.size_hint().0, Default::default());
    keys.position(|key| !seen.insert(key))
}

/// The first edge that joins nothing new, and whether all the vertices end up joined.
fn join_all(edges: &[Edge], vertices: Interval) -> (Option<usize>, bool) {
    if vertices.width() > edges.len() as Value + 1 {
        return (None, false);
    }
    let mut leaders = Vec::from_iter(0..vertices.width() as usize);
    let (mut groups, mut spare) = (leaders.len(), None);
    for (turn, &(a, b)) in edges.iter().enumerate() {
        let [a, b] = [a, b].map(|end| {
            let mut at = (vertices.nearest(end) - vertices.least) as usize;
            while leaders.get(at).is_some_and(|&leader| leader != at) {
                leaders[at] = leaders[leaders[at]];
                at = leaders[at];
            }
            at
        });
        if a == b {
            spare = spare.or(Some(turn));
        } else {
            (leaders[a], groups) = (b, groups - 1);
        }
    }
    (spare, groups <= 1)
}

/// Whether the arrows lead from the first vertex to every other.
fn reaches_all(arrows: impl Iterator<Item = Edge>, vertices: Interval) -> bool {
    let mut targets = arrows.into_group_map_with_hasher(FxBuildHasher);
    let (mut seen, mut waiting) = (FxHashSet::default(), vec![vertices.least]);
    while let Some(vertex) = waiting.pop() {
        seen.insert(vertex);
        waiting.extend(targets.remove(&vertex).unwrap_or_default());
    }
    seen.len() as Value >= vertices.width()
}

/// Peels off the vertices that nothing points to. Walking back from one that is left finds a cycle.
fn edge_on_a_cycle(edges: &[Edge]) -> Option<usize> {
    let mut numbers = FxHashMap::default();
    let mut number = |end| {
        let next = numbers.len();
        *numbers.entry(end).or_insert(next)
    };
    let edges = edges.iter().map(|&(a, b)| (number(a), number(b))).collect_vec();
    let (mut targets, mut arrivals) = (vec![Vec::new(); numbers.len()], vec![0; numbers.len()]);
    for &(from, to) in &edges {
        targets[from].push(to);
        arrivals[to] += 1;
    }
    let mut free = arrivals.iter().positions(|&count| count == 0).collect_vec();
    while let Some(from) = free.pop() {
        for &to in &targets[from] {
            arrivals[to] -= 1;
            free.extend((arrivals[to] == 0).then_some(to));
        }
    }
    let left = edges.iter().positions(|&(from, _)| arrivals[from] > 0);
    let way_in: FxHashMap<_, _> = left.map(|turn| (edges[turn].1, turn)).collect();
    let first = *way_in.values().min()?;
    Some((0..way_in.len()).fold(first, |turn, _| way_in[&edges[turn].0]))
}
