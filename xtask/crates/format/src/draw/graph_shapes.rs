//! The shapes of graphs, on the vertices 0, 1, 2, ...

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The two ends of an edge. They are narrow, as there may be millions.
pub type Edge = (u32, u32);

/// The edges that join the vertices up.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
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

/// The edges beyond the frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Random,
    /// Between vertices that are at most so far apart, so that a path stays long.
    Near(usize),
    /// Every pair of the first few vertices.
    Dense,
    /// Many edges into one vertex, and many out of it.
    Hub,
    /// From every vertex of a layer to every vertex of the next, which makes very many shortest paths.
    Layers,
}

/// What one graph is to be.
pub struct Needs {
    /// Whether it is strongly connected, which a ring through all the vertices makes it.
    pub has_ring: bool,
    pub is_connected: bool,
    pub is_simple: bool,
    pub is_acyclic: bool,
    pub has_no_loops: bool,
    /// Pairs that follow a graph ask about it, and would ask little if they repeated its edges.
    pub is_of_queries: bool,
}

/// A graph that is being built.
struct Builder<'a> {
    vertices: usize,
    wanted_edges: usize,
    needs: &'a Needs,
    edges: Vec<Edge>,
    /// It is kept only for a simple graph.
    seen: FxHashSet<Edge>,
}

/// `count` edges. Without a ring, none goes from a higher vertex to a lower.
pub fn shape(
    rng: &mut Rng,
    vertices: usize,
    count: usize,
    frame: Frame,
    fill: Fill,
    needs: &Needs,
) -> Vec<Edge> {
    let edges = Vec::with_capacity(count);
    let mut graph =
        Builder { vertices, wanted_edges: count, needs, edges, seen: FxHashSet::default() };
    if needs.is_simple {
        graph.seen.reserve(count);
    }
    if needs.has_ring {
        graph.add_ring();
    } else if frame != Frame::Loose {
        graph.add_tree(rng, frame, fill);
    }
    match fill {
        Fill::Dense => graph.add_clique(),
        Fill::Layers => graph.add_layers(),
        Fill::Near(_) if needs.is_simple => {}
        _ => graph.add_at_random(rng, fill),
    }
    graph.add_nearest_pairs();
    if needs.has_ring {
        // The ring is enough, so the other arrows may point either way.
        for (from, to) in graph.edges.iter_mut().skip(vertices) {
            if rng.bool() {
                std::mem::swap(from, to);
            }
        }
    }
    graph.edges
}

impl Builder<'_> {
    fn is_full(&self) -> bool {
        self.edges.len() >= self.wanted_edges
    }

    /// Adds an edge, unless there are enough or it would break a rule.
    #[inline]
    fn add(&mut self, a: usize, b: usize) {
        if self.is_full() || a == b && self.needs.has_no_loops {
            return;
        }
        let edge = (a.min(b) as u32, a.max(b) as u32);
        if !self.needs.is_simple || self.seen.insert(edge) {
            self.edges.push(edge);
        }
    }

    fn add_ring(&mut self) {
        for from in 0..self.vertices {
            self.add(from, (from + 1) % self.vertices);
        }
        if let Some((from, to)) = self.edges.last_mut() {
            std::mem::swap(from, to);
        }
    }

    fn add_tree(&mut self, rng: &mut Rng, frame: Frame, fill: Fill) {
        for child in 1..self.vertices {
            let mut parent = match frame {
                Frame::Star => 0,
                Frame::Binary => (child - 1) / 2,
                Frame::Broom => (child - 1).min(self.vertices / 2),
                Frame::Caterpillar if child % 8 == 0 => child - 2,
                Frame::Deep => child - 1 - rng.usize(..child.min(3)),
                Frame::Bushy => rng.usize(..child),
                Frame::Path | Frame::Caterpillar | Frame::Loose => child - 1,
            };
            if fill == Fill::Hub && child > 1 && self.wanted_edges >= self.vertices {
                parent = 1;
            }
            self.add(parent, child);
        }
    }

    fn add_clique(&mut self) {
        let missing = self.wanted_edges - self.edges.len();
        let members = ((2 * missing).isqrt() + 2).min(self.vertices);
        for [a, b] in (0..members).array_combinations() {
            self.add(a, b);
        }
    }

    /// The layers are just wide enough to use up the edges.
    fn add_layers(&mut self) {
        let width = (self.wanted_edges / self.vertices + 1).max(2);
        for from in 0..self.vertices {
            let next_layer = (from / width + 1) * width;
            for to in next_layer..self.vertices.min(next_layer + width) {
                self.add(from, to);
            }
        }
    }

    fn add_at_random(&mut self, rng: &mut Rng, fill: Fill) {
        for _ in 0..4 * self.wanted_edges {
            if self.is_full() {
                break;
            }
            let a = rng.usize(..self.vertices);
            match fill {
                Fill::Near(gap) => self.add(a, (a + rng.usize(..=gap)).min(self.vertices - 1)),
                Fill::Hub if !self.needs.is_simple => {
                    // The hub is vertex 1. The first half of these edges lead into it.
                    let is_early = 2 * self.edges.len() < self.wanted_edges + self.vertices;
                    self.add(1, if is_early { 0 } else { a });
                }
                _ => self.add(a, rng.usize(..self.vertices)),
            }
        }
    }

    /// Makes up the number with neighbours, then with pairs that are two apart, and so on.
    fn add_nearest_pairs(&mut self) {
        let vertices = self.vertices;
        let pairs = (1..vertices).flat_map(|gap| (gap..vertices).map(move |b| (b - gap, b)));
        for (a, b) in pairs.cycle().take(2 * self.wanted_edges + vertices) {
            if self.is_full() {
                break;
            }
            self.add(a, b);
        }
    }
}
