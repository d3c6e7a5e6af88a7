//! Wishes for two or more names together: the edges of a graph, or distinct tuples.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::chance::{distinct, one_in, within};
use super::graph_shapes::Needs;
use super::graphs::graph;
use super::sampler::Sampler;
use crate::expr::{Expr, NameId};
use crate::format::Format;
use crate::interval::{Interval, Value};
use crate::model::Property::{self, *};
use crate::model::{Call, LoopId, PlaceId};

// Where the rules ask for no graph, or for no simple one, these say by turns whether one is made.
const RANGES_AS_EDGES: [bool; 5] = [false, false, false, true, true];
const PAIRS_AS_EDGES: [bool; 12] =
    [true, true, true, true, true, true, true, true, true, false, false, false];
const SIMPLE_ANYWAY: [bool; 10] = [false, true, true, true, false, true, false, true, false, false];

/// For each round of a loop, a wish for each of the names.
pub struct Pairs {
    pub names: Vec<NameId>,
    pub values: Box<dyn Iterator<Item = Value>>,
}

/// The wishes for a plain loop of `count` rounds that is about to begin, if it has names that go
/// together.
pub fn wish_for_pairs(sampler: &mut Sampler, id: LoopId, count: usize) -> Option<Pairs> {
    let format = sampler.format;
    let mut places = Vec::new();
    let mut calls = Vec::new();
    for at in format.loops[id].places.clone() {
        if format.places[at].choice.is_none() && format.name_at(at).is_number() {
            sampler.guards[at].is_paired = false;
            places.push(at);
            calls.extend(format.calls_at(&format.places[at]));
        }
    }
    let places_of = |call: &&Call| -> Option<Vec<PlaceId>> {
        let place_of = |&name| places.iter().copied().find(|&at| format.places[at].name == name);
        call.names.iter().map(place_of).collect()
    };
    let stated = calls.iter().find(|call| call.property.is_of_a_graph()).and_then(places_of);
    let on_tuples = calls.iter().find(|call| call.property == Distinct && call.names.len() > 1);
    let tuple = on_tuples.and_then(places_of);
    let likely = places.windows(2).find(|pair| {
        may_be_an_edge(format, pair[0], pair[1]) && tuple.as_ref().is_none_or(|tuple| tuple == pair)
    });

    if let Some(ends) = stated.as_deref().or(likely) {
        let mut rules = calls.iter().map(|call| call.property).collect_vec();
        rules.retain(|rule| rule.is_of_a_graph());
        if tuple.is_some() {
            rules.push(Distinct);
        }
        if let Some(edges) = wish_for_edges(sampler, ends, count, &rules) {
            return Some(edges);
        }
    }
    let tuple = tuple?;
    let tuples = tuples(sampler, &tuple, count);
    Some(paired(sampler, &tuple, Box::new(tuples.into_iter().flatten())))
}

/// Two names with the same bounds, which depend on a size, may well be the ends of an edge.
fn may_be_an_edge(format: &Format, first: PlaceId, second: PlaceId) -> bool {
    let is_free = |id: PlaceId| {
        let place = &format.places[id];
        place.totals.is_empty()
            && !format.has_property(place, Distinct)
            && !format.has_property(place, Sorted)
    };
    let limits = &format.name_at(first).limits;
    *limits == format.name_at(second).limits
        && !matches!(limits.most, Expr::Constant(_))
        && format.places[first].name != format.places[second].name
        && is_free(first)
        && is_free(second)
}

/// Where the rules ask for no graph, some inputs go without one.
fn wish_for_edges(
    sampler: &mut Sampler,
    ends: &[PlaceId],
    count: usize,
    rules: &[Property],
) -> Option<Pairs> {
    let u = sampler.format.places[ends[0]].name;
    let v = sampler.format.places[ends[1]].name;
    let vertices = sampler.state.vertices(&[u, v]);
    let related = sampler.format.relation(u, v);
    // As in `l ≤ r`.
    let order = related.filter(|related| related.relation.is_an_order());
    let has = |rule| rules.contains(&rule);
    let is_graph = rules.iter().any(|rule| rule.is_of_a_graph());
    let has_room = vertices.width().saturating_mul(vertices.width() - 1) / 2 >= count as Value;
    let turns = if order.is_some() { &RANGES_AS_EDGES[..] } else { &PAIRS_AS_EDGES };
    let is_wanted = sampler.plan.pick(&mut sampler.rng, turns) && (has_room || !has(Distinct));
    if vertices.width() <= 1 || !(is_graph || is_wanted) {
        return None;
    }

    let is_simple = has_room
        && (has(Simple) || has(Distinct) || sampler.plan.pick(&mut sampler.rng, &SIMPLE_ANYWAY));
    let mut earlier = sampler.guards[..ends[0]].iter().tuple_windows();
    let follows_pairs = earlier.any(|(a, b)| a.is_paired && b.is_paired);
    let needs = Needs {
        has_ring: has(StronglyConnected),
        is_connected: has(Tree) || has(Connected),
        is_simple,
        is_acyclic: has(Acyclic),
        has_no_loops: is_simple || has(Acyclic) || related.is_some() || sampler.rng.bool(),
        is_of_queries: !is_graph && follows_pairs,
    };
    let in_order = move |[a, b]: [Value; 2]| match order {
        None => [a, b],
        Some(order) if order.is_swapped => [a.max(b), a.min(b)],
        Some(_) => [a.min(b), a.max(b)],
    };
    let edges = graph(sampler, u, vertices, count, &needs);
    Some(paired(sampler, ends, Box::new(edges.flat_map(in_order))))
}

fn paired(
    sampler: &mut Sampler,
    places: &[PlaceId],
    values: Box<dyn Iterator<Item = Value>>,
) -> Pairs {
    let mut names = Vec::new();
    for &place in places {
        let name = sampler.format.places[place].name;
        sampler.guards[place].is_paired = true;
        sampler.wishes[name].clear();
        names.push(name);
    }
    Pairs { names, values }
}

/// `count` different tuples that keep the rules among their names, or as many as were found.
fn tuples(sampler: &mut Sampler, places: &[PlaceId], count: usize) -> Vec<Vec<Value>> {
    let format = sampler.format;
    let names = places.iter().map(|&place| format.places[place].name).collect_vec();
    let checks = places.iter().flat_map(|&place| &sampler.guards[place].checks);
    let rules = checks.map(|check| &format.rules[check.rule]).collect_vec();
    let mut now = sampler.state.now.clone();
    let mut seen = FxHashSet::default();
    let mut tuples = Vec::new();
    let side = (count as f64).powf(1.0 / names.len() as f64) as Value + 1;
    let most_tries = 8 * count;
    // First from the windows of their styles, and then from wider ones.
    for room in [side, 4 * side, count as Value, Value::MAX] {
        let mut ranges = Vec::new();
        for (&place, &name) in places.iter().zip(&names) {
            ranges.push(sampler.styles[name].window.part_of(sampler.guards[place].range, room));
        }
        // If there are few tuples in all, each is tried once. Chance would repeat too many.
        let all = ranges.iter().fold(1, |all: Value, range| all.saturating_mul(range.width()));
        let mut numbers = None;
        if all <= most_tries as Value {
            numbers = Some(distinct(&mut sampler.rng, Interval::new(0, all - 1), all as usize));
        }
        for _ in 0..most_tries {
            if tuples.len() == count {
                break;
            }
            let tuple = match &mut numbers {
                None => ranges.iter().map(|&range| within(&mut sampler.rng, range)).collect(),
                Some(numbers) => {
                    let Some(number) = numbers.pop() else { break };
                    tuple_number(number, &ranges)
                }
            };
            for (&name, &value) in names.iter().zip(&tuple) {
                now[name] = Interval::point(value);
            }
            if rules.iter().all(|rule| rule.may_hold(&now)) && seen.insert(tuple.clone()) {
                tuples.push(tuple);
            }
        }
        if tuples.len() == count {
            break;
        }
    }
    if one_in(&mut sampler.rng, 4) {
        tuples.sort_unstable();
    }
    tuples
}

/// The tuple whose values are the digits of a number, each in the base of its range.
fn tuple_number(mut number: Value, ranges: &[Interval]) -> Vec<Value> {
    let mut tuple = Vec::new();
    for range in ranges {
        tuple.push(range.least + number % range.width());
        number /= range.width();
    }
    tuple
}
