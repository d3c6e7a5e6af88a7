//! Wishes for two or more names together: the edges of a graph, or distinct pairs.
//!
//! A graph is a shape on the vertices 0, 1, 2, ..., then their labels, and then an order of edges.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Sampler;
use super::lists::distinct;
use super::style::within;
use crate::Property::*;
use crate::{Expr, Interval, Kind, LoopId, NameId, PlaceId, Property, Relation, Size, Value};

type Edge = (u32, u32);

/// The edges that join the vertices up.
#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Path,
    Star,
    Binary,
    /// A path, and then a star at its far end.
    Broom,
    /// A long path with a leaf here and there. On a bare path, a wrong climb can end in the right place.
    Caterpillar,
    Deep,
    Bushy,
    /// None at all, if the graph need not hang together.
    Loose,
}

/// The edges beyond those.
#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Random,
    /// Between vertices that are at most so far apart, so that a path stays long.
    Near(usize),
    /// Every pair of the first few vertices.
    Dense,
    /// Many edges into one vertex, and many out of it.
    Hub,
}

#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    InOrder,
    Reversed,
    Shuffled,
}

/// For each round of a loop, a wish for each of the names.
pub struct Pairs {
    pub names: Vec<NameId>,
    pub values: Box<dyn Iterator<Item = Value>>,
}

// What the rules leave open goes by turns.
const RANGES_AS_EDGES: [bool; 5] = [false, false, false, true, true];
const SIMPLE_ANYWAY: [bool; 10] = [false, true, true, true, false, true, false, true, false, false];

/// What one graph is to be.
struct Needs {
    /// Whether it is strongly connected, which a ring through all the vertices makes it.
    has_ring: bool,
    is_connected: bool,
    is_simple: bool,
    is_acyclic: bool,
    has_no_loops: bool,
    /// Pairs that follow a graph ask about it, and would ask little if they repeated its edges.
    is_of_queries: bool,
}

impl Sampler<'_> {
    /// At the start of a plain loop.
    pub(super) fn wish_for_pairs(&mut self, id: LoopId, count: usize) -> Option<Pairs> {
        let format = self.format;
        let places =
            format.loops[id].places.clone().filter(|&at| format.places[at].choice.is_none());
        let places =
            places.filter(|&at| matches!(format.name_at(at).kind, Kind::Number)).collect_vec();
        places.iter().for_each(|&place| self.guards[place].is_paired = false);
        let name = |place: PlaceId| format.places[place].name;
        let calls = || places.iter().flat_map(|&place| format.calls_at(&format.places[place]));
        let place_of = |&own: &NameId| places.iter().copied().find(|&place| name(place) == own);
        let find = |call: &crate::Call| call.names.iter().map(place_of).collect::<Option<Vec<_>>>();
        let stated = calls().find(|call| call.property.is_of_a_graph()).and_then(find);
        let tuple = calls().find(|it| it.property == Distinct && it.names.len() > 1).and_then(find);
        let is_free = |&at: &PlaceId| {
            let has = |property| self.has_property(&format.places[at], property);
            format.places[at].totals.is_empty() && !has(Distinct) && !has(Sorted)
        };
        // Two names with the same bounds, which depend on a size, may well be the ends of an edge.
        let likely = places.windows(2).find(|pair| {
            let [a, b] = [0, 1].map(|side| &format.name_at(pair[side]).limits);
            let are_alike =
                a == b && !matches!(a[1], Expr::Constant(_)) && name(pair[0]) != name(pair[1]);
            are_alike && pair.iter().all(is_free) && tuple.as_ref().is_none_or(|it| it == pair)
        });
        let of_graph = calls().map(|call| call.property).filter(|it| it.is_of_a_graph());
        let rules = of_graph.chain(tuple.as_ref().map(|_| Distinct)).collect_vec();
        let ends = stated.as_deref().or(likely).map(|ends| [ends[0], ends[1]]);
        ends.and_then(|ends| self.wish_for_edges(ends, count, &rules)).or_else(|| {
            let tuples = self.tuples(tuple.as_ref()?, count);
            Some(self.paired(&tuple?, Box::new(tuples.into_iter().flatten())))
        })
    }

    /// Where the rules ask for no graph, some inputs go without one.
    fn wish_for_edges(
        &mut self,
        ends: [PlaceId; 2],
        count: usize,
        rules: &[Property],
    ) -> Option<Pairs> {
        let [u, v] = ends.map(|place| self.format.places[place].name);
        let (vertices, relation) = (self.state.vertices(&[u, v]), self.format.relation(u, v));
        let (has, is_graph) =
            (|rule| rules.contains(&rule), rules.iter().any(|it| it.is_of_a_graph()));
        // With `l ≤ r`, whether `l` is the second.
        let swaps =
            relation.filter(|it| it.0 <= Relation::AtMost).map(|(_, is_swapped)| is_swapped);
        let has_room = vertices.width().saturating_mul(vertices.width() - 1) / 2 >= count as Value;
        let pairs_as_edges: [bool; 12] = std::array::from_fn(|turn| turn < 9);
        let turns = if swaps.is_some() { &RANGES_AS_EDGES[..] } else { &pairs_as_edges };
        let is_wanted = self.plan.pick(&mut self.rng, turns) && (has_room || !has(Distinct));
        if vertices.width() <= 1 || !(is_graph || is_wanted) {
            return None;
        }
        let must_be_simple = has(Simple) || has(Distinct);
        let is_simple =
            has_room && (must_be_simple || self.plan.pick(&mut self.rng, &SIMPLE_ANYWAY));
        let follows_pairs =
            self.guards[..ends[0]].windows(2).any(|it| it[0].is_paired && it[1].is_paired);
        let needs = Needs {
            has_ring: has(StronglyConnected),
            is_connected: has(Tree) || has(Connected),
            is_simple,
            is_acyclic: has(Acyclic),
            has_no_loops: is_simple || has(Acyclic) || relation.is_some() || self.rng.bool(),
            is_of_queries: !is_graph && follows_pairs,
        };
        let in_order =
            move |[a, b]: [Value; 2]| if swaps == Some(a <= b) { [b, a] } else { [a, b] };
        let edges = self.graph(u, vertices, count, &needs);
        Some(self.paired(&ends, Box::new(edges.flat_map(in_order))))
    }

    fn paired(&mut self, places: &[PlaceId], values: Box<dyn Iterator<Item = Value>>) -> Pairs {
        let names = places.iter().map(|&place| self.format.places[place].name).collect_vec();
        for (&place, &name) in places.iter().zip(&names) {
            self.guards[place].is_paired = true;
            self.wishes[name].clear();
        }
        Pairs { names, values }
    }

    fn graph(
        &mut self,
        end: NameId,
        vertices: Interval,
        count: usize,
        needs: &Needs,
    ) -> impl Iterator<Item = [Value; 2]> + use<> {
        use {Fill::*, Frame::*, Sequence::*};
        #[rustfmt::skip]
        let telling = [
            (Path, Near(1), Shuffled, Shuffled), (Bushy, Random, Shuffled, Shuffled), (Star, Random, InOrder, InOrder),
            (Path, Dense, InOrder, InOrder), (Caterpillar, Near(3), InOrder, InOrder), (Broom, Dense, InOrder, InOrder),
            (Star, Hub, InOrder, InOrder), (Path, Near(3), Reversed, Reversed), (Path, Near(1), InOrder, Reversed),
            (Binary, Random, InOrder, InOrder),
        ];
        let rng = &mut self.rng;
        let mut sequence = || [InOrder, Reversed, Shuffled, Shuffled][rng.usize(..4)];
        let (labels, order) = (sequence(), sequence());
        let trees = [Path, Star, Binary, Broom, Caterpillar, Deep, Deep, Bushy, Bushy];
        let at = rng.usize(..trees.len() + if needs.is_connected { 0 } else { 3 });
        let frame = trees.get(at).copied().unwrap_or(Loose);
        let fill = [Random, Random, Random, Near(1), Near(3), Dense, Hub][rng.usize(..7)];
        let any = (frame, fill, labels, order);
        let is_in_turn = self.plan.size == Size::Largest && self.plan.turn % 20 < telling.len();
        let (frame, fill, labels, order) = match is_in_turn {
            true if needs.is_of_queries => (Loose, Random, Shuffled, Shuffled),
            true => telling[self.plan.turn % 20],
            false => any,
        };

        // With far more vertices than edges, most have none.
        let size = vertices.width().min(2 * count as Value + 2) as usize;
        let mut edges = shape(rng, size, count, (frame, fill), needs);
        if needs.has_ring {
            let chords = edges.iter_mut().skip(size).filter(|_| rng.bool());
            chords.for_each(|(a, b)| std::mem::swap(a, b));
        }
        let mut label = match labels {
            InOrder => Vec::from_iter((vertices.least..).take(size)),
            Reversed => Vec::from_iter((0..size).map(|at| vertices.most - at as Value)),
            Shuffled => distinct(rng, vertices, size),
        };
        if is_in_turn || rng.bool() {
            // A start that has been read, or else the first vertex, lies at the near end.
            let names = &self.format.names;
            let alike = (0..end).filter(|&name| names[name].limits[1] == names[end].limits[1]);
            let mut read = alike.filter_map(|name| self.state.now[name].value());
            let start = read.next().filter(|&start| vertices.contains(start));
            let root =
                start.unwrap_or(if labels == Reversed { vertices.most } else { vertices.least });
            let far = if root == vertices.most { vertices.least } else { vertices.most };
            for (at, wanted) in [(0, root), (size - 1, far)] {
                let holder = label.iter().position(|&label| label == wanted).unwrap_or(at);
                label.swap(at, holder);
                label[at] = wanted;
            }
            let lone = if start.is_some() || needs.is_acyclic { far } else { root };
            self.wish_for_route(end, [root, far], lone);
        }
        let rng = &mut self.rng;
        match order {
            InOrder => {}
            Reversed => edges.reverse(),
            Shuffled => rng.shuffle(&mut edges),
        }
        // Arrows that all point away from the start let a search get far. A tree has none.
        let is_directed = match needs.is_connected {
            _ if needs.is_acyclic || needs.has_ring => true,
            true => order != Shuffled,
            false => is_in_turn && fill != Random || rng.bool(),
        };
        let points_back = !is_in_turn && rng.u8(..4) == 0;
        let mut rng = rng.fork();
        edges.into_iter().map(move |(a, b)| {
            let (a, b) = (label[a as usize], label[b as usize]);
            if points_back != (!is_directed && rng.bool()) { [b, a] } else { [a, b] }
        })
    }

    /// Vertices that are read after the edges are likely a start and a goal, or one of those alone.
    fn wish_for_route(&mut self, end: NameId, route: [Value; 2], lone: Value) {
        let format = self.format;
        let around = format.places_of(end).next().and_then(|edge| edge.path.split_last());
        let later = format.places.iter().positions(|place| {
            let name = &format.names[place.name];
            let is_vertex = name.limits[1] == format.names[end].limits[1] && !name.is_size;
            is_vertex && place.name > end && around.is_some_and(|(_, path)| place.path == path)
        });
        let later = later.collect_vec();
        for (&place, vertex) in later.iter().zip(if later.len() == 1 { [lone; 2] } else { route }) {
            self.guards[place].is_paired = true;
            self.wishes[format.places[place].name] = [vertex].into();
        }
    }

    /// `count` different tuples that keep the rules among their names, or as many as were found.
    fn tuples(&mut self, places: &[PlaceId], count: usize) -> Vec<Vec<Value>> {
        let names: Vec<_> = places.iter().map(|&place| self.format.places[place].name).collect();
        let checks = places.iter().flat_map(|&place| &self.guards[place].checks);
        let rules = checks.map(|check| &self.format.rules[check.rule]).collect_vec();
        let (mut seen, mut tuples) = (FxHashSet::default(), Vec::new());
        let mut now = self.state.now.clone();
        let side = (count as f64).powf(1.0 / names.len() as f64) as Value + 1;
        // First from the windows of their styles, and then from wider ones.
        for room in [side, 4 * side, count as Value, Value::MAX] {
            let window = |place: PlaceId| self.styles[self.format.places[place].name].window;
            let range = |&place: &PlaceId| window(place).part_of(self.guards[place].range, room);
            let ranges = Vec::from_iter(places.iter().map(range));
            let all = ranges.iter().fold(1, |all: Value, range| all.saturating_mul(range.width()));
            let is_crowded = all <= 8 * count as Value;
            let mut numbers = match is_crowded {
                true => distinct(&mut self.rng, Interval::new(0, all - 1), all as usize),
                false => vec![0; 8 * count],
            };
            while let Some(mut number) = numbers.pop().filter(|_| tuples.len() < count) {
                let mut tuple = Vec::new();
                for (&name, &range) in names.iter().zip(&ranges) {
                    let digit = range.least + number % range.width();
                    let value = if is_crowded { digit } else { within(&mut self.rng, range) };
                    (now[name], number) = (Interval::point(value), number / range.width());
                    tuple.push(value);
                }
                if rules.iter().all(|rule| rule.may_hold(&now)) && seen.insert(tuple.clone()) {
                    tuples.push(tuple);
                }
            }
            if tuples.len() == count {
                break;
            }
        }
        if self.rng.u8(..4) == 0 {
            tuples.sort_unstable();
        }
        tuples
    }
}

/// Every edge goes from a lower vertex to a higher or to itself, but for the last of a ring.
fn shape(
    rng: &mut Rng,
    size: usize,
    count: usize,
    look: (Frame, Fill),
    needs: &Needs,
) -> Vec<Edge> {
    let (frame, fill) = look;
    let (mut edges, mut seen) = (Vec::with_capacity(count), FxHashSet::default());
    seen.reserve(if needs.is_simple { count } else { 0 });
    let mut add = |edges: &mut Vec<Edge>, (a, b): (usize, usize)| {
        let (a, b) = (a.min(b) as u32, a.max(b) as u32);
        let is_wanted = edges.len() < count && (a != b || !needs.has_no_loops);
        if is_wanted && (!needs.is_simple || seen.insert((a, b))) {
            edges.push((a, b));
        }
    };
    if needs.has_ring {
        (0..size).for_each(|from| add(&mut edges, (from, (from + 1) % size)));
        edges.last_mut().into_iter().for_each(|(a, b)| std::mem::swap(a, b));
    }
    for child in (1..size).take_while(|_| frame != Frame::Loose && !needs.has_ring) {
        let parent = match frame {
            Frame::Star => 0,
            Frame::Binary => (child - 1) / 2,
            Frame::Broom => (child - 1).min(size / 2),
            Frame::Caterpillar => child - 1 - usize::from(child % 8 == 0),
            Frame::Deep => child - 1 - rng.usize(..child.min(3)),
            Frame::Bushy => rng.usize(..child),
            Frame::Path | Frame::Loose => child - 1,
        };
        let is_of_hub = fill == Fill::Hub && child > 1 && count >= size;
        add(&mut edges, (if is_of_hub { 1 } else { parent }, child));
    }
    let clique = ((2 * (count - edges.len())).isqrt() + 2).min(size);
    match fill {
        Fill::Dense => (0..clique).array_combinations().for_each(|it| add(&mut edges, it.into())),
        Fill::Near(_) if needs.is_simple => {}
        _ => {
            let mut tries = (0..4 * count).take_while(|_| size > 1);
            while edges.len() < count && tries.next().is_some() {
                let (a, is_early) = (rng.usize(..size), 2 * edges.len() < count + size);
                let edge = match fill {
                    Fill::Near(gap) => (a, (a + rng.usize(..=gap)).min(size - 1)),
                    Fill::Hub if !needs.is_simple => (1, if is_early { 0 } else { a }),
                    _ => (a, rng.usize(..size)),
                };
                add(&mut edges, edge);
            }
        }
    }
    // The nearest pairs that are left always make up the number.
    let mut pairs = (1..size).flat_map(|gap| (gap..size).map(move |b| (b - gap, b))).cycle();
    for _ in 0..2 * count + size {
        let Some(edge) = pairs.next().filter(|_| edges.len() < count) else { break };
        add(&mut edges, edge);
    }
    edges
}
