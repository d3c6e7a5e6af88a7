//! Checking `distinct`, `sorted`, and the rules about graphs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Call, Interval, NameId, Property, State, Value, Violation};

impl State<'_> {
    pub(super) fn check_call(&self, call: &Call) -> Result<(), Violation> {
        let (name, scope) = (call.names[0], call.scope);
        let count =
            call.names.iter().map(|&name| self.values(name, scope).len()).min().unwrap_or(0);
        // A word is in `words`, and a number in `columns`.
        let key = |name: NameId, turn: usize| {
            let at = self.start(name, scope) + turn;
            (self.words[name].get(at), self.columns[name][at])
        };
        let culprit = match call.property {
            Property::Distinct if call.names.len() == 1 => {
                first_repeat((0..count).map(|turn| key(name, turn)))
            }
            Property::Distinct => first_repeat(
                (0..count)
                    .map(|turn| Vec::from_iter(call.names.iter().map(|&name| key(name, turn)))),
            ),
            Property::Sorted => (1..count).find(|&turn| key(name, turn) < key(name, turn - 1)),
            property if property.is_of_a_graph() => {
                let ends = |side: usize| self.values(call.names[side], scope).iter().copied();
                let edges: Vec<_> = ends(0).zip(ends(1)).collect();
                match property {
                    Property::Simple => {
                        let first_loop = edges.iter().position(|(a, b)| a == b);
                        first_loop
                            .or(first_repeat(edges.iter().map(|&(a, b)| (a.min(b), a.max(b)))))
                    }
                    Property::StronglyConnected => {
                        let vertices = self.vertices(&call.names);
                        let backwards = Vec::from_iter(edges.iter().map(|&(a, b)| (b, a)));
                        let holds =
                            reaches_all(&edges, vertices) && reaches_all(&backwards, vertices);
                        return holds.then_some(()).ok_or(Violation::of(call.at));
                    }
                    Property::Acyclic => edge_on_a_cycle(&edges),
                    _ => match join_all(&edges, self.vertices(&call.names)) {
                        (Some(spare), _) if property == Property::Tree => Some(spare),
                        (_, true) => None,
                        (_, false) => return Err(Violation::of(call.at)),
                    },
                }
            }
            _checked_value_by_value => None,
        };
        culprit.map_or(Ok(()), |turn| {
            Err(Violation { rule: call.at, value: Some((name, self.start(name, scope) + turn)) })
        })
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

fn first_repeat<T: Eq + std::hash::Hash>(
    mut keys: impl ExactSizeIterator<Item = T>,
) -> Option<usize> {
    let mut seen = FxHashSet::with_capacity_and_hasher(keys.len(), Default::default());
    keys.position(|key| !seen.insert(key))
}

/// The first edge that joins nothing new, and whether all the vertices end up joined.
fn join_all(edges: &[(Value, Value)], vertices: Interval) -> (Option<usize>, bool) {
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
fn reaches_all(arrows: &[(Value, Value)], vertices: Interval) -> bool {
    let mut targets: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
    arrows.iter().for_each(|&(from, to)| targets.entry(from).or_default().push(to));
    let (mut seen, mut waiting) = (FxHashSet::default(), vec![vertices.least]);
    while let Some(vertex) = waiting.pop() {
        seen.insert(vertex);
        waiting.extend(targets.remove(&vertex).unwrap_or_default());
    }
    seen.len() as Value >= vertices.width()
}

/// Peels off the vertices that nothing points to. Walking back from one that is left finds a cycle.
fn edge_on_a_cycle(edges: &[(Value, Value)]) -> Option<usize> {
    let mut numbers = FxHashMap::default();
    let mut number = |end| {
        let next = numbers.len();
        *numbers.entry(end).or_insert(next)
    };
    let edges: Vec<_> = edges.iter().map(|&(a, b)| (number(a), number(b))).collect();
    let (mut targets, mut arrivals) = (vec![Vec::new(); numbers.len()], vec![0; numbers.len()]);
    for &(from, to) in &edges {
        targets[from].push(to);
        arrivals[to] += 1;
    }
    let mut free = Vec::from_iter((0..arrivals.len()).filter(|&at| arrivals[at] == 0));
    while let Some(from) = free.pop() {
        for &to in &targets[from] {
            arrivals[to] -= 1;
            free.extend((arrivals[to] == 0).then_some(to));
        }
    }
    let left = (0..edges.len()).filter(|&turn| arrivals[edges[turn].0] > 0);
    let way_in: FxHashMap<_, _> = left.map(|turn| (edges[turn].1, turn)).collect();
    let first = *way_in.values().min()?;
    Some((0..way_in.len()).fold(first, |turn, _| way_in[&edges[turn].0]))
}
