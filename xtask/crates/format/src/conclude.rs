//! The rules that are checked once a block has been read: those on totals, and calls.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::expr::NameId;
use crate::graph::{Edge, edge_on_a_cycle, is_strongly_connected, join_all};
use crate::model::{Call, Check, Item, Property};
use crate::position::Position;
use crate::state::State;

/// A rule on many values that is broken.
pub struct Violation {
    pub rule: Position,
    pub culprit: Culprit,
}

/// What a violation is blamed on.
pub enum Culprit {
    /// The value of a name that has `index` others before it.
    Value {
        name: NameId,
        index: usize,
    },
    Total(NameId),
    AllTogether,
}

/// Carries out an item that is no part of the text.
pub fn conclude(state: &mut State, item: &Item) -> Result<(), Violation> {
    match item {
        Item::Settle(total) => state.settle(*total),
        Item::Check(check) => check_totals(state, check)?,
        Item::Call(call) => {
            let call = &state.format.calls[*call];
            if let Some(culprit) = culprit_of(state, call) {
                return Err(Violation { rule: call.at, culprit });
            }
        }
        Item::Line(_) | Item::Repeat(_) => {}
    }
    Ok(())
}

fn check_totals(state: &mut State, check: &Check) -> Result<(), Violation> {
    let Err(rule) = state.check(check, None) else { return Ok(()) };
    let format = state.format;
    let total = format.rules[check.rule].names.iter().find(|&&name| format.names[name].is_total());
    let culprit = total.map_or(Culprit::AllTogether, |&total| Culprit::Total(total));
    Err(Violation { rule, culprit })
}

/// What breaks a call, if anything does.
fn culprit_of(state: &State, call: &Call) -> Option<Culprit> {
    let Call { names, scope, .. } = call;
    let first = names[0];
    let count = names.iter().map(|&name| state.values(name, *scope).len()).min().unwrap_or(0);
    let key = |name: NameId, turn: usize| state.key(name, state.start(name, *scope) + turn);
    let edges = || -> Vec<Edge> {
        let ends = |name| state.values(name, *scope).iter().copied();
        ends(first).zip(ends(names[1])).collect()
    };
    let turn = match call.property {
        Property::Distinct if names.len() == 1 => {
            first_repeat((0..count).map(|turn| key(first, turn)))
        }
        Property::Distinct => {
            let keys = |turn| names.iter().map(|&name| key(name, turn)).collect_vec();
            first_repeat((0..count).map(keys))
        }
        Property::Sorted => (1..count).find(|&turn| key(first, turn) < key(first, turn - 1)),
        Property::Simple => {
            let edges = edges();
            let first_loop = edges.iter().position(|(a, b)| a == b);
            first_loop.or_else(|| first_repeat(edges.iter().map(|&(a, b)| (a.min(b), a.max(b)))))
        }
        Property::Acyclic => edge_on_a_cycle(&edges()),
        Property::StronglyConnected => {
            let holds = is_strongly_connected(&edges(), state.vertices(names));
            return if holds { None } else { Some(Culprit::AllTogether) };
        }
        Property::Tree | Property::Connected => {
            let joined = join_all(&edges(), state.vertices(names));
            if call.property == Property::Connected || joined.spare_edge.is_none() {
                return if joined.is_connected { None } else { Some(Culprit::AllTogether) };
            }
            joined.spare_edge
        }
        // These are checked value by value.
        Property::DistinctLetters
        | Property::Member
        | Property::Rim(_)
        | Property::Diagonal(_)
        | Property::Symmetric => None,
    };
    Some(Culprit::Value { name: first, index: state.start(first, *scope) + turn? })
}

fn first_repeat<T: Eq + Hash>(mut keys: impl ExactSizeIterator<Item = T>) -> Option<usize> {
    let mut seen = FxHashSet::with_capacity_and_hasher(keys.len(), FxBuildHasher);
    keys.position(|key| !seen.insert(key))
}
