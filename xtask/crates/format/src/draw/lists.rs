//! Wishes for all the values of a list at once: in an order, distinct, or with so many of a symbol.

use fastrand::Rng;

use super::chance::{distinct, within};
use super::grids::{grid, wound};
use super::sampler::Sampler;
use super::style::{Order, Window};
use super::totals::{Stretch, fit_totals};
use crate::grid::Sides;
use crate::interval::{Interval, Value};
use crate::model::{Place, PlaceId, Property};

/// With more values than this, the cells of a grid are quantities and not symbols.
const MOST_SYMBOLS: Value = 10;
/// Among quantities, so many different ones fill the cells that a count does not want.
const FILLERS: usize = 30;
/// A guess at how many values are to come may be far too high.
const MOST_WISHES: usize = 1 << 25;

/// What the next number of a place should be, if its list has a shape.
#[inline]
pub fn next_wish(sampler: &mut Sampler, id: PlaceId) -> Option<Value> {
    let place = &sampler.format.places[id];
    if !sampler.guards[id].is_paired {
        let has_rules = place.rows.is_some() || !place.calls.is_empty() || !place.totals.is_empty();
        let is_free = sampler.styles[place.name].order == Order::Random && !has_rules;
        let is_alone = place.path.is_empty() && place.totals.is_empty();
        if is_free || is_alone {
            return None;
        }
        let scope = sampler.run_of(place);
        if sampler.is_first_in(place.name, scope) {
            let count = sampler.remaining(place, scope).min(MOST_WISHES);
            sampler.wishes[place.name] = list(sampler, id, count).into();
        }
    }
    sampler.wishes[place.name].pop_front()
}

/// `count` wishes, or none if the values may as well be drawn one by one.
fn list(sampler: &mut Sampler, id: PlaceId, count: usize) -> Vec<Value> {
    let format = sampler.format;
    let place = &format.places[id];
    let range = sampler.base_range(id);
    let style = sampler.styles[place.name];
    let sides = sides_of(sampler, place);
    let is_distinct = format.has_property(place, Property::Distinct);
    let is_sorted = format.has_property(place, Property::Sorted);
    let has_totals = sampler.has_symbol_totals(place);
    let is_narrow = range.width() <= MOST_SYMBOLS;
    let is_map = sides.is_some() && is_narrow && !is_distinct && !is_sorted;
    let needs_shape = is_distinct || is_sorted || is_map || has_totals;
    let wants_shape = style.order != Order::Random && count != 1 && !format.name_at(id).is_size;
    if range.is_empty() || !(needs_shape || wants_shape) {
        return Vec::new();
    }

    let mut symbols = if is_narrow { Vec::from_iter(range.least..=range.most) } else { Vec::new() };
    let mut values;
    if is_map && let Some(sides) = sides {
        values = grid(sampler, place, &symbols, sides, count);
    } else {
        let rng = &mut sampler.rng;
        values = if is_distinct || matches!(style.order, Order::Distinct | Order::Winding) {
            different_values(rng, style.window, range, count)
        } else if style.order == Order::Constant {
            vec![style.window.draw(rng, range); count]
        } else {
            (0..count).map(|_| style.window.draw(rng, range)).collect()
        };
        values = in_order(rng, values, if is_sorted { Order::Rising } else { style.order }, sides);
    }
    if has_totals {
        if !is_narrow {
            let part = style.window.part_of(range, FILLERS as Value);
            symbols = distinct(&mut sampler.rng, part, FILLERS);
        }
        let stretch =
            Stretch { cells: &mut values, cells_in_scope: count, sides, symbols: &symbols };
        fit_totals(sampler, place, stretch);
    }
    values
}

fn sides_of(sampler: &Sampler, place: &Place) -> Option<Sides> {
    let progress = &sampler.state.progress;
    Some(Sides { height: progress[place.rows?].count, width: progress[place.own_loop()?].count })
}

fn different_values(rng: &mut Rng, window: Window, range: Interval, count: usize) -> Vec<Value> {
    let mut values = distinct(rng, window.part_of(range, count as Value), count);
    // The range may be too short for that.
    while values.len() < count {
        values.push(within(rng, range));
    }
    values
}

fn in_order(
    rng: &mut Rng,
    mut values: Vec<Value>,
    order: Order,
    sides: Option<Sides>,
) -> Vec<Value> {
    match order {
        Order::Random | Order::Constant | Order::Distinct => return values,
        Order::Rising | Order::Falling | Order::Winding => values.sort_unstable(),
    }
    if order == Order::Falling {
        values.reverse();
    }
    if order != Order::Winding {
        return values;
    }
    if let Some(sides) = sides {
        return wound(rng, values, sides);
    }
    let up = values.iter().step_by(2);
    let down = values.iter().skip(1).step_by(2).rev();
    if rng.bool() { up.chain(down).copied().collect() } else { down.chain(up).copied().collect() }
}
