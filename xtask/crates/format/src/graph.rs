//! The algorithms behind `tree`, `connected`, `strongly_connected` and `acyclic`.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::interval::{Interval, Value};

/// The two ends of an edge. An arrow goes from the first to the second.
pub type Edge = (Value, Value);

/// What comes of joining the ends of each edge in turn.
pub struct Joined {
    /// The first edge that joins nothing new.
    pub spare_edge: Option<usize>,
    pub is_connected: bool,
}

/// Joins the vertices by union-find.
pub fn join_all(edges: &[Edge], vertices: Interval) -> Joined {
    if vertices.width() > edges.len() as Value + 1 {
        return Joined { spare_edge: None, is_connected: false };
    }
    let mut leaders = Vec::from_iter(0..vertices.width() as usize);
    let mut groups = leaders.len();
    let mut spare_edge = None;
    let index_of = |vertex| (vertices.nearest(vertex) - vertices.least) as usize;
    for (turn, &(a, b)) in edges.iter().enumerate() {
        let a = leader_of(&mut leaders, index_of(a));
        let b = leader_of(&mut leaders, index_of(b));
        if a == b {
            spare_edge.get_or_insert(turn);
        } else {
            leaders[a] = b;
            groups -= 1;
        }
    }
    Joined { spare_edge, is_connected: groups <= 1 }
}

fn leader_of(leaders: &mut [usize], mut at: usize) -> usize {
    while at < leaders.len() && leaders[at] != at {
        leaders[at] = leaders[leaders[at]];
        at = leaders[at];
    }
    at
}

/// Whether the arrows lead from every vertex to every other.
pub fn is_strongly_connected(arrows: &[Edge], vertices: Interval) -> bool {
    let backwards = arrows.iter().map(|&(from, to)| (to, from));
    reaches_all(arrows.iter().copied(), vertices) && reaches_all(backwards, vertices)
}

/// Whether the arrows lead from the first vertex to every other.
fn reaches_all(arrows: impl Iterator<Item = Edge>, vertices: Interval) -> bool {
    let mut targets = arrows.into_group_map_with_hasher(FxBuildHasher);
    let mut seen = FxHashSet::default();
    let mut waiting = vec![vertices.least];
    while let Some(vertex) = waiting.pop() {
        seen.insert(vertex);
        waiting.extend(targets.remove(&vertex).unwrap_or_default());
    }
    seen.len() as Value >= vertices.width()
}

/// The index of an arrow that lies on a cycle, if there is one.
pub fn edge_on_a_cycle(arrows: &[Edge]) -> Option<usize> {
    let mut numbers = FxHashMap::default();
    let mut number = |vertex| {
        let next = numbers.len();
        *numbers.entry(vertex).or_insert(next)
    };
    let arrows = arrows.iter().map(|&(from, to)| (number(from), number(to))).collect_vec();
    let mut targets = vec![Vec::new(); numbers.len()];
    let mut arrivals = vec![0; numbers.len()];
    for &(from, to) in &arrows {
        targets[from].push(to);
        arrivals[to] += 1;
    }

    // Peel off the vertices that nothing points to.
    let mut free = arrivals.iter().positions(|&count| count == 0).collect_vec();
    while let Some(from) = free.pop() {
        for &to in &targets[from] {
            arrivals[to] -= 1;
            if arrivals[to] == 0 {
                free.push(to);
            }
        }
    }

    // Each vertex that is left has a way in. Walking back for long enough ends on a cycle.
    let mut way_in = FxHashMap::default();
    for (index, &(from, to)) in arrows.iter().enumerate() {
        if arrivals[from] > 0 {
            way_in.insert(to, index);
        }
    }
    let mut index = *way_in.values().min()?;
    for _ in 0..way_in.len() {
        let (from, _) = arrows[index];
        index = way_in[&from];
    }
    Some(index)
}
