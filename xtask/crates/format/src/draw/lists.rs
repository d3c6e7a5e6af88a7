//! Wishes for all the values of a list at once: in an order, distinct, or with so many of a symbol.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Sampler;
use super::style::{Order, within};
use crate::{Interval, Kind, NameId, Place, PlaceId, Property, Scope, Total, Value};

/// With more values than this, the cells of a grid are quantities and not symbols.
const MOST_SYMBOLS: Value = 10;
/// A guess at how many values are to come may be far too high.
const MOST_WISHES: usize = 1 << 25;

/// `count` different values in no order, or as many as there are.
pub fn distinct(rng: &mut Rng, range: Interval, count: usize) -> Vec<Value> {
    if range.width() <= 3 * count as Value {
        let mut all = Vec::from_iter(range.least..=range.most);
        rng.shuffle(&mut all);
        all.truncate(count);
        return all;
    }
    let mut seen = FxHashSet::default();
    let values = std::iter::repeat_with(|| within(rng, range));
    values.filter(|&value| seen.insert(value)).take(count).collect()
}

impl<'a> Sampler<'a> {
    #[inline]
    pub(super) fn next_wish(&mut self, id: PlaceId) -> Option<Value> {
        let place = &self.format.places[id];
        let has_rules = place.rows.is_some() || !place.calls.is_empty() || !place.totals.is_empty();
        let is_free = self.styles[place.name].order == Order::Random && !has_rules;
        if !self.guards[id].is_paired {
            if is_free || place.path.is_empty() && place.totals.is_empty() {
                return None;
            }
            let scope = self.run_of(place);
            if self.state.values(place.name, scope).is_empty() {
                let count = self.remaining(place, scope).min(MOST_WISHES);
                self.wishes[place.name] = self.list(id, count).into();
            }
        }
        self.wishes[place.name].pop_front()
    }

    /// The scope whose values are wished for together: that of a rule, or else one list or grid.
    pub(super) fn run_of(&self, place: &Place) -> Scope {
        let calls = self.format.calls_at(place).filter(|call| call.property.spans_values());
        let scopes = calls.map(|call| call.scope).chain(self.symbol_totals(place).map(|it| it.1));
        let own_loop = place.rows.or(place.path.last().copied());
        scopes.max().unwrap_or_else(|| self.format.loops[own_loop?].parent)
    }

    /// The counts, firsts and lasts of a place.
    pub(super) fn symbol_totals(&self, place: &Place) -> impl Iterator<Item = (NameId, Scope)> {
        place.totals.iter().filter_map(|&total| match self.format.names[total].total()? {
            (Total::Sum(_), _) => None,
            (_, scope) => Some((total, scope)),
        })
    }

    /// The symbols that a total counts. A first or a last has none.
    pub(super) fn counted(&self, total: NameId) -> &'a [Value] {
        match &self.format.names[total].kind {
            Kind::Total(Total::Count(_, wanted), _) => wanted,
            _ => &[],
        }
    }

    pub(super) fn has_property(&self, place: &Place, property: Property) -> bool {
        self.format.calls_at(place).any(|call| call.property == property && call.names.len() == 1)
    }

    fn list(&mut self, id: PlaceId, count: usize) -> Vec<Value> {
        let (place, range) = (&self.format.places[id], self.base_range(id));
        let style = self.styles[place.name];
        let is_distinct = self.has_property(place, Property::Distinct);
        let is_sorted = self.has_property(place, Property::Sorted);
        let loops = place.rows.zip(place.path.last().copied());
        let sides = loops.map(|(rows, columns)| [rows, columns].map(|id| self.state.rounds[id].1));
        let is_narrow = range.width() <= MOST_SYMBOLS;
        let has_symbols = sides.is_some() && is_narrow && !is_distinct && !is_sorted;
        let has_totals = self.symbol_totals(place).next().is_some();
        let is_plain = !(is_distinct || is_sorted || has_symbols || has_totals);
        let is_size = self.format.names[place.name].is_size;
        if range.is_empty() || is_plain && (style.order == Order::Random || count == 1 || is_size) {
            return Vec::new();
        }
        let symbols = Vec::from_iter((range.least..=range.most).take_while(|_| is_narrow));
        let mut values = match (sides, style.order) {
            (Some(sides), _) if has_symbols => self.grid(place, &symbols, sides, count),
            (_, order) if is_distinct || matches!(order, Order::Distinct | Order::Winding) => {
                // Where the range is too short for that, the rest are drawn one by one.
                let part = style.window.part_of(range, count as Value);
                let mut values = distinct(&mut self.rng, part, count);
                values.extend((values.len()..count).map(|_| within(&mut self.rng, range)));
                values
            }
            (_, Order::Constant) => vec![style.window.draw(&mut self.rng, range); count],
            _ => (0..count).map(|_| style.window.draw(&mut self.rng, range)).collect(),
        };
        let order = if is_sorted { Order::Rising } else { style.order };
        if !has_symbols && matches!(order, Order::Rising | Order::Falling | Order::Winding) {
            values.sort_unstable();
            match (order, sides) {
                (Order::Falling, _) => values.reverse(),
                (Order::Winding, Some(sides)) => values = self.wound(values, sides),
                (Order::Winding, None) => {
                    let down = values.iter().skip(1).step_by(2).rev();
                    values = values.iter().step_by(2).chain(down).copied().collect()
                }
                _ => {}
            }
        }
        if has_totals {
            let part = style.window.part_of(range, 30);
            let others = if is_narrow { symbols } else { distinct(&mut self.rng, part, 30) };
            self.fit_totals(place, &mut values, &others, sides, count);
        }
        values
    }
}
