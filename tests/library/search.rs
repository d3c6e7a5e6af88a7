use std::sync::atomic::{AtomicUsize, Ordering};

use boj::bitmask::BitSet;
use boj::grid::Grid;
use boj::search::{hashed, search, weighted, Next, States, Subsets, Ways};
use fastrand::Rng;
use itertools::{iproduct, Itertools};

use crate::seeds;

/// Loops, doubled moves, repeated starts and starts that are goals all occur.
#[derive(Clone)]
struct Graph {
    moves: Vec<Vec<usize>>,
    starts: Vec<usize>,
    goals: Vec<usize>,
}

impl Graph {
    /// Many small ones, and a few that make the queue grow and drop finished states.
    fn all() -> impl Iterator<Item = Self> {
        let small = seeds().map(|mut rng| Self::random(rng.usize(1..12), rng));
        small.chain(seeds().take(12).map(|rng| Self::random(2000, rng)))
    }

    fn random(size: usize, mut rng: Rng) -> Self {
        let mut some_states = || (0..rng.usize(..4)).map(|_| rng.usize(..size)).collect_vec();
        Self {
            moves: (0..size).map(|_| some_states()).collect(),
            starts: some_states(),
            goals: some_states(),
        }
    }

    /// Counts the walks of each length in turn. The first that end on a state are its ways.
    fn naive_ways(&self) -> Vec<Option<Ways>> {
        let states = 0..self.moves.len();
        let mut ways = vec![None; states.len()];
        let mut walks =
            states.clone().map(|at| u128::from(self.starts.contains(&at))).collect_vec();
        for distance in 0.. {
            let fresh = states.clone().filter(|&at| walks[at] > 0 && ways[at].is_none());
            let fresh = fresh.collect_vec();
            if fresh.is_empty() {
                break;
            }
            for at in fresh {
                ways[at] = Some(Ways { distance, count: walks[at].try_into().ok() });
            }
            let mut longer = vec![0; walks.len()];
            for state in states.clone() {
                self.moves[state].iter().for_each(|&next| longer[next] += walks[state]);
            }
            walks = longer;
        }
        ways
    }

    fn naive_ways_to_goals(&self) -> Option<Ways> {
        let ways = self.naive_ways();
        let goals = self.goals.iter().unique().filter_map(|&goal| ways[goal]);
        let nearest = goals.min_set_by_key(|ways| ways.distance);
        let count = nearest.iter().map(|ways| ways.count).sum();
        Some(Ways { count, ..*nearest.first()? })
    }

    /// The cost of a route, given that of a move. It must be a real one from a start to a goal.
    fn cost_of(&self, route: &[usize], cost: impl Fn(usize, usize) -> u32) -> u32 {
        assert!(self.starts.contains(&route[0]) && self.goals.contains(&route[route.len() - 1]));
        assert!(route.iter().tuple_windows().all(|(&a, b)| self.moves[a].contains(b)));
        route.iter().tuple_windows().map(|(&a, &b)| cost(a, b)).sum()
    }

    /// Relaxes every move until nothing changes.
    fn naive_distances(&self, cost: impl Fn(usize, usize) -> u32) -> Vec<Option<u32>> {
        let states = 0..self.moves.len();
        let mut best =
            states.clone().map(|at| self.starts.contains(&at).then_some(0)).collect_vec();
        loop {
            let before = best.clone();
            for from in states.clone() {
                for &to in &self.moves[from] {
                    let through = best[from].map(|distance| distance + cost(from, to));
                    best[to] = best[to].into_iter().chain(through).min();
                }
            }
            if best == before {
                return best;
            }
        }
    }
}

/// Asks each question of a search over `$states`, in which moves cost 0 or 1.
macro_rules! assert_answers {
    ($graph:expr, $states:expr, $cost:expr) => {{
        let (graph, cost) = (&$graph, $cost);
        let new = || {
            search($states, graph.starts.clone(), |from: usize, next| {
                for &to in &graph.moves[from] {
                    if cost(from, to) == 0 {
                        next.push_free(to)
                    } else {
                        next.push(to)
                    }
                }
            })
        };
        let is_goal = |state| graph.goals.contains(&state);
        let naive = graph.naive_distances(cost);
        let nearest = graph.goals.iter().filter_map(|&goal| naive[goal]).min();
        assert_eq!(new().nearest(is_goal), nearest);
        assert_eq!(new().route(is_goal).map(|route| graph.cost_of(&route, cost)), nearest);
        let distances = new().distances();
        assert!((0..naive.len()).all(|state| distances[state] == naive[state]));
        assert_eq!(distances[naive.len()], None);
        let reached = new().reachable().collect_vec();
        assert!(reached.iter().tuple_windows().all(|(a, b)| a.1 <= b.1));
        let expected = naive.iter().enumerate().filter_map(|(at, &far)| Some((at, far?)));
        assert!(distances.iter().eq(reached.iter().copied()));
        assert!(reached.into_iter().sorted().eq(expected));
        if graph.moves.iter().enumerate().all(|(a, all)| all.iter().all(|&b| cost(a, b) == 1)) {
            assert_eq!(new().ways(is_goal), graph.naive_ways_to_goals());
        }
    }};
}

#[test]
fn some_graphs_are_large() {
    assert!(
        Graph::all().filter(|graph| graph.naive_ways().iter().flatten().count() > 800).count() >= 3
    );
}

#[test]
fn every_question_has_the_naive_answer_with_and_without_free_moves() {
    for (graph, period) in Graph::all().flat_map(|graph| [(graph.clone(), 0), (graph, 3)]) {
        let cost =
            |from: usize, to: usize| u32::from((from + 2 * to).checked_rem(period) != Some(1));
        assert_answers!(graph, 0..graph.moves.len(), cost);
        assert_answers!(graph, hashed(), cost);
    }
}

/// A generic function can name the trait.
fn assert_cheapest<S: States<State = usize> + Clone>(graph: &Graph, states: S) {
    let cost = |from: usize, to: usize| (from as u32 * 7 + to as u32 * 3) % 10;
    let new = || {
        weighted(states.clone(), graph.starts.clone(), |from, next| {
            graph.moves[from].iter().for_each(|&to| next.push(to, cost(from, to).into()))
        })
    };
    let (naive, is_goal) = (graph.naive_distances(cost), |state| graph.goals.contains(&state));
    let cheapest = graph.goals.iter().filter_map(|&goal| naive[goal]).min().map(u64::from);
    assert_eq!(new().cheapest(is_goal), cheapest);
    assert_eq!(
        new().route(is_goal).map(|(route, total)| (graph.cost_of(&route, cost).into(), total)),
        cheapest.zip(cheapest)
    );
    let costs = new().costs();
    assert!((0..naive.len()).all(|state| costs[state] == naive[state].map(u64::from)));
    assert_eq!(costs.iter().count(), naive.iter().flatten().count());
    assert!(costs.into_iter().tuple_windows().all(|(a, b)| a.1 <= b.1));
}

#[test]
fn a_weighted_search_has_the_naive_answers() {
    for graph in Graph::all() {
        assert_cheapest(&graph, 0..graph.moves.len());
        assert_cheapest(&graph, hashed());
    }
}

#[test]
fn the_moves_can_ask_how_far_they_are() {
    let mut asked = Vec::new();
    let moves = |x: usize, next: &mut Next<_>| {
        asked.push((x, next.distance()));
        if x == 1 {
            next.push_free(2)
        } else {
            next.push((x + 1) % 4)
        }
    };
    assert_eq!(format!("{:?}", search(0..4, [0], moves).distances()), "{0: 0, 1: 1, 2: 1, 3: 2}");
    assert_eq!(asked, [(0, 0), (1, 1), (2, 1), (3, 2)]);
}

#[test]
fn a_panic_names_its_usual_cause() {
    let message = |work: fn() -> Option<u32>| {
        *std::panic::catch_unwind(work).unwrap_err().downcast::<String>().unwrap()
    };
    let too_many: [fn() -> _; 4] = [
        || search(0..=u64::MAX, [0], |_, _| {}).nearest(|_| true),
        || search(0..1u64 << 60, [0], |_, _| {}).nearest(|_| true),
        || search((0..u64::MAX, Subsets(40)), [], |_, _| {}).nearest(|_| true),
        || weighted(0..1u64 << 60, [0], |_, _| {}).cheapest(|_| true).and(None),
    ];
    assert!(too_many
        .map(message)
        .iter()
        .all(|message| message.starts_with("Too many states: use `hashed()`")));
    // The way round through the border is a short cut that never gets to a corner.
    let onto_the_border = || {
        let mut maze = Grid::new(9, 1, b'.');
        (maze[(3, 0)], maze[(5, 0)]) = (b'#', b'#');
        let walk = search(0..maze.cell_limit(), [maze.cell(4, 0)], |cell, next| {
            next.extend(maze.neighbours(cell).filter(|&cell| maze[cell] == b'.'))
        });
        walk.nearest(|cell| cell == maze.cell(6, 0))
    };
    assert!(message(onto_the_border).contains("border"));
}

#[test]
fn components_are_the_classes_of_joined_states() {
    for graph in Graph::all().filter(|graph| graph.moves.len() < 100) {
        let states = 0..graph.moves.len();
        let are_joined = |a: usize, b: usize| {
            [(a, b), (b, a)].iter().any(|(a, b)| graph.moves[*a].first() == Some(b))
        };
        let around = |a| states.clone().filter(move |&b| are_joined(a, b));
        let mut labels = states.clone().collect_vec();
        for (_, a) in iproduct!(states.clone(), states.clone()) {
            labels[a] = around(a).map(|b| labels[b]).fold(labels[a], usize::min);
        }
        let dense =
            search(states.clone(), states.clone(), |a, next| next.extend(around(a))).components();
        let sparse =
            search(hashed(), states.clone(), |a, next| next.extend(around(a))).components();
        assert_eq!(dense, sparse);
        assert!(dense.concat().into_iter().sorted().eq(states.clone()));
        assert!(dense.iter().all(|group| group.iter().all(|&at| labels[at] == group[0])));
    }
}

#[test]
fn tuples_of_every_kind_are_numbered_apart() {
    let all = iproduct!(-2..=1i8, [false, true], BitSet::below(3).all_subsets(), 5..7u64);
    let all = all.map(|(a, b, c, d)| (a, (b, c), d)).collect_vec();
    let states = (-2..=1, (false..=true, Subsets(3)), 5..7);
    assert_eq!(search(states, all.clone(), |_, _| {}).components().concat(), all);
}

#[test]
#[should_panic(expected = "outside the states")]
fn a_part_outside_its_range_does_not_pass_for_another_state() {
    search((0..3, 0..3), [(0, 0)], |(a, b), next| next.push((a, b + 1))).nearest(|at| at == (1, 0));
}

#[test]
#[should_panic(expected = "free moves")]
fn ways_are_not_counted_over_free_moves() {
    search(0..2, [0], |_, next| next.push_free(1)).ways(|x| x == 1);
}

#[test]
fn counts_are_exact_until_they_overflow() {
    let count = |goal| {
        search(0..80, [0], |x, next| next.extend([x + 1, x + 1])).ways(|x| x == goal).unwrap().count
    };
    assert_eq!([count(63), count(64), count(70)], [Some(1 << 63), None, None]);
    let lattice = search(hashed(), [(0, 0)], |(x, y), next| next.extend([(x + 1, y), (x, y + 1)]));
    let ways = Ways { distance: 60, count: Some(118_264_581_564_861_424) };
    assert_eq!(lattice.ways(|at| at == (30, 30)), Some(ways));
    for moves in 250..260 {
        assert_eq!(
            search(0..2, [0], |_, next| next.extend(vec![1; moves]))
                .ways(|x| x == 1)
                .unwrap()
                .count,
            Some(moves as u64)
        );
    }
}

#[test]
fn hashed_states_are_told_apart_as_the_table_grows_even_if_their_hashes_are_equal() {
    #[derive(Clone, PartialEq, Eq)]
    struct Twin(u32);
    impl std::hash::Hash for Twin {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            hasher.write_u32(self.0 / 50);
        }
    }
    let ring = search(hashed(), [Twin(0)], |Twin(x), next| {
        next.extend([Twin((x + 1) % 5000), Twin(x / 2)]);
    });
    let distances = ring.distances();
    assert!((0..5001).all(|x| distances[Twin(x)] == (x < 5000).then_some(x)));
}

#[test]
fn no_pattern_of_keys_makes_hashed_states_collide() {
    static COMPARISONS: AtomicUsize = AtomicUsize::new(0);
    #[derive(Clone, Eq)]
    struct Key(u64);
    impl PartialEq for Key {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.fetch_add(1, Ordering::Relaxed);
            self.0 == other.0
        }
    }
    impl std::hash::Hash for Key {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            hasher.write_u64(self.0);
        }
    }
    for step in [1, 2_971_215_073, 1 << 20, 1 << 32, 1 << 48] {
        let line = search(hashed(), [Key(0)], |Key(x), next| next.push(Key(x + step)));
        assert_eq!(line.nearest(|Key(x)| x == 20_000 * step), Some(20_000));
        assert!(COMPARISONS.swap(0, Ordering::Relaxed) < 40_000, "{step}");
    }
}

#[test]
fn a_later_component_takes_no_state_of_an_earlier_one() {
    let arrows = [vec![1], vec![2], vec![], vec![2]];
    let groups = search(0..4, [0, 3], |x, next| next.extend(arrows[x].clone())).components();
    assert_eq!(groups, [vec![0, 1, 2], vec![3]]);
}
