//! A graph: a shape on the vertices 0, 1, 2, ..., then their labels, and then an order of edges.

use fastrand::Rng;

use super::chance::{any, distinct, one_in};
use super::graph_shapes::Fill::{self, *};
use super::graph_shapes::Frame::{self, *};
use super::graph_shapes::{Needs, shape};
use super::sampler::Sampler;
use crate::expr::NameId;
use crate::interval::{Interval, Value};
use Sequence::*;

/// The order of the labels, or of the edges.
#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    InOrder,
    Reversed,
    Shuffled,
}

/// The choices for one graph.
#[derive(Clone, Copy)]
struct Look {
    frame: Frame,
    fill: Fill,
    labels: Sequence,
    order: Sequence,
}

/// The looks that break the most programs. The first largest inputs take them in turn.
const TELLING: [Look; 11] = [
    Look { frame: Path, fill: Near(1), labels: Shuffled, order: Shuffled },
    Look { frame: Bushy, fill: Random, labels: Shuffled, order: Shuffled },
    Look { frame: Star, fill: Random, labels: InOrder, order: InOrder },
    Look { frame: Path, fill: Dense, labels: InOrder, order: InOrder },
    Look { frame: Caterpillar, fill: Near(3), labels: InOrder, order: InOrder },
    Look { frame: Broom, fill: Dense, labels: InOrder, order: InOrder },
    Look { frame: Star, fill: Hub, labels: InOrder, order: InOrder },
    Look { frame: Path, fill: Near(3), labels: Reversed, order: Reversed },
    Look { frame: Path, fill: Near(1), labels: InOrder, order: Reversed },
    Look { frame: Binary, fill: Random, labels: InOrder, order: InOrder },
    Look { frame: Path, fill: Layers, labels: InOrder, order: InOrder },
];
const OF_QUERIES: Look = Look { frame: Loose, fill: Random, labels: Shuffled, order: Shuffled };

/// The labels of the two vertices that a shape keeps furthest apart.
struct Route {
    root: Value,
    far: Value,
    /// The one to wish for if only one vertex is read after the edges.
    lone: Value,
}

/// `count` edges between `vertices`. `end` is the name of their first end.
pub fn graph(
    sampler: &mut Sampler,
    end: NameId,
    vertices: Interval,
    count: usize,
    needs: &Needs,
) -> impl Iterator<Item = [Value; 2]> + use<> {
    let mut look = any_look(&mut sampler.rng, needs);
    let turn = sampler.plan.turn_among(TELLING.len());
    let is_in_turn = turn.is_some();
    if let Some(turn) = turn {
        look = if needs.is_of_queries { OF_QUERIES } else { TELLING[turn] };
    }

    // With far more vertices than edges, most have none.
    let size = vertices.width().min(2 * count as Value + 2) as usize;
    let mut edges = shape(&mut sampler.rng, size, count, look.frame, look.fill, needs);
    let mut labels = match look.labels {
        InOrder => Vec::from_iter((vertices.least..).take(size)),
        Reversed => Vec::from_iter((0..size).map(|at| vertices.most - at as Value)),
        Shuffled => distinct(&mut sampler.rng, vertices, size),
    };
    if is_in_turn || sampler.rng.bool() {
        let route = route(sampler, end, vertices, look, needs);
        relabel(&mut labels, 0, route.root);
        relabel(&mut labels, size - 1, route.far);
        wish_for_route(sampler, end, &route);
    }

    let rng = &mut sampler.rng;
    match look.order {
        InOrder => {}
        Reversed => edges.reverse(),
        Shuffled => rng.shuffle(&mut edges),
    }
    // Arrows that all point away from the start let a search get far.
    let is_directed = if needs.is_acyclic || needs.has_ring {
        true
    } else if needs.is_connected {
        look.order != Shuffled
    } else {
        is_in_turn && look.fill != Random || rng.bool()
    };
    let points_back = !is_in_turn && one_in(rng, 4);
    let mut rng = rng.fork();
    edges.into_iter().map(move |(from, to)| {
        let mut ends = [labels[from as usize], labels[to as usize]];
        if points_back {
            ends.reverse();
        }
        if !is_directed && rng.bool() {
            ends.reverse();
        }
        ends
    })
}

fn any_look(rng: &mut Rng, needs: &Needs) -> Look {
    let sequences = [InOrder, Reversed, Shuffled, Shuffled];
    let labels = any(rng, &sequences);
    let order = any(rng, &sequences);
    let mut frames = vec![Path, Star, Binary, Broom, Caterpillar, Deep, Deep, Bushy, Bushy];
    if !needs.is_connected {
        frames.extend([Loose; 3]);
    }
    let frame = any(rng, &frames);
    let fill = any(rng, &[Random, Random, Random, Near(1), Near(3), Dense, Hub, Layers]);
    Look { frame, fill, labels, order }
}

/// A start that has been read, or else the first vertex, lies at the root.
fn route(sampler: &Sampler, end: NameId, vertices: Interval, look: Look, needs: &Needs) -> Route {
    let names = &sampler.format.names;
    let alike = (0..end).filter(|&name| names[name].limits.most == names[end].limits.most);
    let first_read = alike.filter_map(|name| sampler.state.now[name].value()).next();
    let start = first_read.filter(|&start| vertices.contains(start));
    let first_label = if look.labels == Reversed { vertices.most } else { vertices.least };
    let root = start.unwrap_or(first_label);
    let far = if root == vertices.most { vertices.least } else { vertices.most };
    let lone = if start.is_some() || needs.is_acyclic { far } else { root };
    Route { root, far, lone }
}

/// Gives a vertex a label, and keeps all the labels different.
fn relabel(labels: &mut [Value], vertex: usize, wanted: Value) {
    if let Some(holder) = labels.iter().position(|&label| label == wanted) {
        labels[holder] = labels[vertex];
    }
    labels[vertex] = wanted;
}

/// Vertices that are read after the edges are likely a start and a goal, or one of those alone.
fn wish_for_route(sampler: &mut Sampler, end: NameId, route: &Route) {
    let format = sampler.format;
    let Some(edge) = format.places_of(end).next() else { return };
    let Some((_, around_edges)) = edge.path.split_last() else { return };
    let mut later = Vec::new();
    for (id, place) in format.places.iter().enumerate() {
        let name = &format.names[place.name];
        let is_vertex = name.limits.most == format.names[end].limits.most && !name.is_size;
        if is_vertex && place.name > end && place.path == around_edges {
            later.push(id);
        }
    }
    let wishes = if later.len() == 1 { vec![route.lone] } else { vec![route.root, route.far] };
    for (place, vertex) in later.into_iter().zip(wishes) {
        sampler.guards[place].is_paired = true;
        sampler.wishes[format.places[place].name] = [vertex].into();
    }
}
