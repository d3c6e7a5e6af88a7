//! The library against naive versions, on seeded random input.

use std::collections::BTreeSet;

use boj::bfs::{Bfs, Ways};
use boj::bitmask::{BitSet, SetFamily};
use boj::grid::Grid;
use fastrand::Rng;
use itertools::{iproduct, Itertools};

fn seeds() -> impl Iterator<Item = Rng> {
    (0..1000).map(Rng::with_seed)
}

/// Loops, doubled moves, repeated starts and starts that are goals all occur.
struct Graph {
    moves: Vec<Vec<usize>>,
    starts: Vec<usize>,
    goals: Vec<usize>,
}

impl Graph {
    fn random(mut rng: Rng) -> Self {
        let size = rng.usize(1..12);
        let mut some_states = || (0..rng.usize(..4)).map(|_| rng.usize(..size)).collect_vec();
        Self {
            moves: (0..size).map(|_| some_states()).collect(),
            starts: some_states(),
            goals: some_states(),
        }
    }

    fn search(&self) -> Bfs<impl FnMut(usize) -> Vec<usize> + '_> {
        Bfs::new(self.moves.len(), self.starts.clone(), |state| self.moves[state].clone())
    }

    /// Counts the walks of each length in turn, until some end on one of `goals`.
    fn naive_ways(&self, goals: &[usize]) -> Option<Ways> {
        let states = 0..self.moves.len();
        let mut walks =
            states.clone().map(|state| u64::from(self.starts.contains(&state))).collect_vec();
        for distance in 0..self.moves.len() as u32 {
            let count = goals.iter().unique().map(|&goal| walks[goal]).sum();
            if count > 0 {
                return Some(Ways { distance, count: Some(count) });
            }
            let mut longer = vec![0; walks.len()];
            for state in states.clone() {
                self.moves[state].iter().for_each(|&next| longer[next] += walks[state]);
            }
            walks = longer;
        }
        None
    }
}

#[test]
fn bfs_finds_the_nearest_goals() {
    for graph in seeds().map(Graph::random) {
        let is_goal = |state| graph.goals.contains(&state);
        let ways = graph.naive_ways(&graph.goals);
        let distance = ways.map(|ways| ways.distance);
        assert_eq!(graph.search().ways(is_goal), ways);
        assert_eq!(graph.search().nearest(is_goal), distance);
        let mut seen = BTreeSet::new();
        assert_eq!(graph.search().nearest_with(|_, state| seen.insert(state), is_goal), distance);

        let route = graph.search().route(is_goal);
        assert_eq!(route.as_ref().map(|route| route.len() as u32 - 1), distance);
        if let Some(route) = route {
            assert!(graph.starts.contains(&route[0]) && is_goal(route[route.len() - 1]));
            assert!(route.iter().tuple_windows().all(|(&a, b)| graph.moves[a].contains(b)));
        }
    }
}

#[test]
fn bfs_measures_every_state() {
    for graph in seeds().map(Graph::random) {
        let ways = (0..graph.moves.len()).map(|state| graph.naive_ways(&[state])).collect_vec();
        let distances = ways.iter().map(|ways| ways.map(|ways| ways.distance)).collect_vec();
        assert_eq!(graph.search().distances(), distances);

        let reached = graph.search().reachable();
        assert_eq!(reached.len(), ways.iter().flatten().count());
        assert!(reached.iter().all(|&(state, found)| ways[state] == Some(found)));
        assert!(reached.iter().tuple_windows().all(|(a, b)| a.1.distance <= b.1.distance));
    }
}

#[test]
fn a_count_that_overflows_is_none() {
    let count = |goal| Bfs::new(80, [0], |x| [x + 1, x + 1]).ways(|x| x == goal).unwrap().count;
    assert_eq!([count(63), count(64), count(70)], [Some(1 << 63), None, None]);
}

#[test]
fn bit_set_agrees_with_btree_set() {
    for mut rng in seeds() {
        let count = rng.usize(..=64);
        let (mut set, mut naive) = (BitSet::below(count), BTreeSet::from_iter(0..count));
        for _ in 0..20 {
            let member = rng.usize(..64);
            assert_eq!(set.contains(member), naive.contains(&member));
            if rng.bool() {
                set = set.with(member);
                naive.insert(member);
            } else {
                set = set.without(member);
                naive.remove(&member);
            }
            assert!(set.members().eq(naive.iter().copied()));
            assert_eq!((set.len(), set.is_empty()), (naive.len(), naive.is_empty()));
        }
    }
}

#[test]
#[should_panic(expected = "below 64")]
fn bit_set_does_not_wrap_a_large_member() {
    let _ = BitSet::EMPTY.with(64);
}

#[test]
fn subsets_are_the_combinations() {
    for mut rng in seeds() {
        let set = (0..rng.usize(..9)).map(|_| rng.usize(..64)).fold(BitSet::EMPTY, BitSet::with);
        let size = rng.usize(..=set.len() + 1);
        let naive = set
            .members()
            .combinations(size)
            .map(|members| members.iter().map(|m| 1u64 << m).sum::<u64>());
        assert_eq!(set.subsets(size).map(BitSet::bits).collect_vec(), naive.sorted().collect_vec());
    }
    let sizes = [0, 1, 2, 63, 64].map(|size| BitSet::below(64).subsets(size).count());
    assert_eq!(sizes, [1, 64, 2016, 64, 1]);
}

#[test]
fn set_family_agrees_with_a_set_of_sets() {
    let listed = |family: SetFamily| family.sets().map(BitSet::bits).collect::<BTreeSet<_>>();
    for mut rng in seeds() {
        let (mut family, mut naive) = (SetFamily::NONE, BTreeSet::new());
        for _ in 0..rng.usize(..40) {
            let bits = rng.u64(..64);
            assert_eq!(family.absorb(SetFamily::only(BitSet::from_bits(bits))), naive.insert(bits));
        }
        let other = SetFamily::only(BitSet::from_bits(rng.u64(..64))).with_or_without(0);
        assert_eq!(family.includes(other), listed(other).is_subset(&naive));
        for member in 0..6 {
            let containing = naive.iter().copied().filter(|bits| bits >> member & 1 == 1);
            assert_eq!(listed(family.containing(member)), containing.collect());
            let either_way = naive.iter().flat_map(|&bits| [bits, bits | 1 << member]);
            assert_eq!(listed(family.with_or_without(member)), either_way.collect());
        }
    }
}

#[test]
fn grid_cells_touch_as_their_positions_do() {
    for (height, width) in iproduct!(0..6, 0..6) {
        let mut grid = Grid::new(height, width, None);
        let positions = iproduct!(0..height, 0..width).collect_vec();
        for &(row, column) in &positions {
            grid.row_mut(row)[column] = Some((row, column));
        }
        assert_eq!(grid.cells().map(|cell| grid.position(cell)).collect_vec(), positions);
        assert_eq!(grid.find_all(None), []);
        for &(row, column) in &positions {
            assert_eq!(grid.find_all(Some((row, column))), [grid.cell(row, column)]);
            let inside = grid.neighbours(grid.cell(row, column)).filter_map(|next| grid[next]);
            let naive = positions.iter().filter(|(r, c)| r.abs_diff(row) + c.abs_diff(column) == 1);
            assert!(inside.eq(naive.copied()));
        }
    }
}
