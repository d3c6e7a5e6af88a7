//! All that is known while one input is drawn.

use std::collections::VecDeque;

use fastrand::Rng;

use super::guard::Guard;
use super::plan::Plan;
use super::style::Style;
use super::used::Used;
use crate::expr::NameId;
use crate::format::Format;
use crate::interval::{Interval, Value};
use crate::model::{Kind, Place, PlaceId, Scope, Total};
use crate::parts::Writer;
use crate::state::{Progress, State};

/// One try at one input.
pub struct Sampler<'a> {
    pub format: &'a Format,
    pub state: State<'a>,
    pub rng: Rng,
    pub plan: Plan,
    pub writer: Writer,
    pub searches_in_vain: usize,
    /// By name.
    pub styles: Vec<Style>,
    /// By name: what its next values should be. For a grid of words, their letters.
    pub wishes: Vec<VecDeque<Value>>,
    /// By name: its next words, if they must be sorted.
    pub sorted_words: Vec<VecDeque<Vec<char>>>,
    /// By name: what a count, a first or a last is to come to.
    pub targets: Vec<Value>,
    pub used: Used,
    /// By place.
    pub guards: Vec<Guard<'a>>,
}

/// A `count`, a `first` or a `last`: a total that is met by placing certain symbols.
#[derive(Clone, Copy)]
pub struct SymbolTotal<'a> {
    pub id: NameId,
    pub scope: Scope,
    /// What it counts. A first or a last has none.
    pub counted: &'a [Value],
}

impl<'a> Sampler<'a> {
    pub fn new(format: &'a Format, plan: Plan, mut rng: Rng) -> Self {
        let names = format.names.len();
        Self {
            format,
            state: State::new(format, plan.ranges.clone()),
            styles: (0..names).map(|name| Style::new(format, name, &plan, &mut rng)).collect(),
            rng,
            plan,
            writer: Writer::default(),
            searches_in_vain: 0,
            wishes: vec![VecDeque::new(); names],
            sorted_words: vec![VecDeque::new(); names],
            targets: vec![0; names],
            used: Used::new(format),
            guards: format.places.iter().map(|place| Guard::of(format, place)).collect(),
        }
    }

    /// What is left to a place before the rules that differ from value to value.
    #[inline]
    pub fn base_range(&self, id: PlaceId) -> Interval {
        let guard = &self.guards[id];
        if guard.is_plain { guard.range } else { self.state.now[self.format.places[id].name] }
    }

    /// How many values a place is likely to get in a scope, from the one in hand on.
    pub fn remaining(&self, place: &Place, scope: Scope) -> usize {
        let mut later: usize = 0;
        for &id in place.loops_within(scope) {
            let Progress { round, count } = self.state.progress[id];
            later = later.saturating_mul(count).saturating_add(count - 1 - round);
        }
        later.saturating_add(1)
    }

    /// Whether a name has had no value yet in a scope.
    pub fn is_first_in(&self, name: NameId, scope: Scope) -> bool {
        self.state.values(name, scope).is_empty()
    }

    /// The scope whose values are wished for together: that of a rule, or else one list or grid.
    pub fn run_of(&self, place: &Place) -> Scope {
        let calls = self.format.calls_at(place).filter(|call| call.property.spans_values());
        let of_calls = calls.map(|call| call.scope);
        let of_totals = self.symbol_totals(place).map(|total| total.scope);
        match of_calls.chain(of_totals).max() {
            Some(innermost) => innermost,
            None => self.format.loops[place.rows.or(place.own_loop())?].parent,
        }
    }

    /// The counts, firsts and lasts of a place.
    pub fn symbol_totals(&self, place: &Place) -> impl Iterator<Item = SymbolTotal<'a>> {
        let names = &self.format.names;
        place.totals.iter().filter_map(|&id| match names[id].kind {
            Kind::Total(Total::Count(_, ref counted), scope) => {
                Some(SymbolTotal { id, scope, counted })
            }
            Kind::Total(Total::First(_) | Total::Last(_), scope) => {
                Some(SymbolTotal { id, scope, counted: &[] })
            }
            _ => None,
        })
    }

    pub fn has_symbol_totals(&self, place: &Place) -> bool {
        self.symbol_totals(place).next().is_some()
    }
}
