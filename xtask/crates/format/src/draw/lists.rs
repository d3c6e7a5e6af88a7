//! Wishes for all the values of a list at once: in an order, distinct, or with so many of a symbol.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Sampler;
use super::plan::ValueDistribution::*;
use super::style::{Order, Window, within};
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
    std::iter::repeat_with(|| within(rng, range))
        .filter(|&value| seen.insert(value))
        .take(count)
        .collect()
}

impl Sampler<'_> {
    #[inline]
    pub(super) fn next_wish(&mut self, id: PlaceId) -> Option<Value> {
        let place = &self.format.places[id];
        let is_free = self.styles[place.name].order == Order::Random
            && place.rows.is_none()
            && place.calls.is_empty()
            && place.totals.is_empty();
        if !self.guards[id].is_paired {
            if is_free || place.path.is_empty() && place.totals.is_empty() {
                return None;
            }
            let scope = self.run_of(place);
            if self.state.values(place.name, scope).is_empty() {
                self.wishes[place.name] =
                    self.list(id, self.remaining(place, scope).min(MOST_WISHES)).into();
            }
        }
        self.wishes[place.name].pop_front()
    }

    /// The scope whose values are wished for together: that of a rule, or else one list or grid.
    pub(super) fn run_of(&self, place: &Place) -> Scope {
        let calls = self.format.calls_at(place).filter(|call| call.property.spans_values());
        let scopes = calls
            .map(|call| call.scope)
            .chain(self.symbol_totals(place).map(|(_, _, scope)| scope));
        scopes.max().unwrap_or_else(|| {
            place.rows.or(place.path.last().copied()).and_then(|id| self.format.loops[id].parent)
        })
    }

    /// The counts, firsts and lasts of a place.
    pub(super) fn symbol_totals<'a>(
        &'a self,
        place: &'a Place,
    ) -> impl Iterator<Item = (NameId, &'a Total, Scope)> + 'a {
        place.totals.iter().filter_map(|&total| match &self.format.names[total].kind {
            Kind::Total(Total::Sum(_), _) => None,
            Kind::Total(kind, scope) => Some((total, kind, *scope)),
            _ => None,
        })
    }

    pub(super) fn has_property(&self, place: &Place, property: Property) -> bool {
        self.format.calls_at(place).any(|call| call.property == property && call.names.len() == 1)
    }

    fn list(&mut self, id: PlaceId, count: usize) -> Vec<Value> {
        let (place, range) = (&self.format.places[id], self.base_range(id));
        let style = self.styles[place.name];
        let (is_distinct, is_sorted) = (
            self.has_property(place, Property::Distinct),
            self.has_property(place, Property::Sorted),
        );
        let sides = place
            .rows
            .zip(place.path.last())
            .map(|(rows, &columns)| [rows, columns].map(|id| self.state.rounds[id].1));
        let has_symbols =
            sides.is_some() && range.width() <= MOST_SYMBOLS && !is_distinct && !is_sorted;
        let has_totals = self.symbol_totals(place).next().is_some();
        let is_plain = !(is_distinct || is_sorted || has_symbols || has_totals);
        let is_size = self.format.names[place.name].is_size;
        if range.is_empty() || is_plain && (style.order == Order::Random || count == 1 || is_size) {
            return Vec::new();
        }
        let symbols = Vec::from_iter(
            (range.least..=range.most).take_while(|_| range.width() <= MOST_SYMBOLS),
        );
        let mut values = match (sides, style.order) {
            (Some(sides), _) if has_symbols => self.grid(place, &symbols, sides, count),
            (_, order) if is_distinct || matches!(order, Order::Distinct | Order::Winding) => {
                // Where the range is too short for that, the rest are drawn one by one.
                let mut values =
                    distinct(&mut self.rng, style.window.part_of(range, count as Value), count);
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
            let others = if symbols.is_empty() {
                distinct(&mut self.rng, style.window.part_of(range, 30), 30)
            } else {
                symbols
            };
            self.fit_totals(place, &mut values, &others, sides, count);
        }
        values
    }

    /// Gives `cells` their first, their last and their share of each count. They are the next ones
    /// of about `all`, and any of `symbols` may fill a cell.
    pub(super) fn fit_totals(
        &mut self,
        place: &Place,
        cells: &mut [Value],
        symbols: &[Value],
        sides: Option<[usize; 2]>,
        all: usize,
    ) {
        let format = self.format;
        let mut totals: Vec<_> =
            self.symbol_totals(place).map(|(total, _, scope)| (total, scope)).collect();
        let counted = |total: NameId| match &format.names[total].kind {
            Kind::Total(Total::Count(_, wanted), _) => &wanted[..],
            _ => &[],
        };
        totals.sort_by_key(|&(total, _)| counted(total).len());
        let is_fixed = self.fix_cells(place, cells, sides);
        // Something has to fill the rest, so if every symbol is counted, the loosest count is not aimed at.
        let is_counted = |totals: &[(NameId, Scope)], symbol: &Value| {
            totals.iter().any(|&(total, _)| counted(total).contains(symbol))
        };
        if symbols.iter().all(|symbol| is_counted(&totals, symbol)) {
            let loosest = (0..totals.len())
                .filter(|&at| !counted(totals[at].0).is_empty())
                .max_by_key(|&at| self.state.now[totals[at].0].width());
            loosest.map(|at| totals.remove(at));
        }
        let fillers: Vec<_> =
            symbols.iter().copied().filter(|symbol| !is_counted(&totals, symbol)).collect();
        self.pick_targets(place, &totals, symbols, all);
        for cell in (0..cells.len())
            .filter(|&at| !is_fixed[at] && is_counted(&totals, &cells[at]))
            .collect::<Vec<_>>()
        {
            cells[cell] = self.rng.choice(&fillers).copied().unwrap_or(cells[cell]);
        }

        let (mut free, mut taken) = (self.free_cells(cells, &is_fixed), Vec::<Value>::new());
        for (total, scope) in totals {
            let target = self.targets[total];
            if let Some(at) = self.fit_end(place, (total, scope), cells, all) {
                free.retain(|&other| other != at);
            }
            let wanted = counted(total);
            let is_number = format.names[place.name].pattern().is_none();
            let mut fresh = wanted.to_vec();
            fresh.retain(|symbol| {
                !taken.contains(symbol) && (is_number || symbols.contains(symbol))
            });
            let present = cells.iter().filter(|cell| wanted.contains(cell)).count() as Value;
            let missing = (target - self.state.running(total, scope) - present).max(0) as usize;
            let share =
                (missing.saturating_mul(cells.len()) + self.rng.usize(..all.max(1))) / all.max(1);
            for _ in 0..share
                .max(missing.saturating_sub(all.saturating_sub(cells.len())))
                .min(free.len())
            {
                let Some(&symbol) = self.rng.choice(&fresh) else { break };
                cells[free.pop().expect("there are enough")] = symbol;
            }
            taken.extend(wanted);
        }
    }

    /// Writes the cells that `rim` and `diagonal` dictate, and tells which those are.
    fn fix_cells(
        &self,
        place: &Place,
        cells: &mut [Value],
        sides: Option<[usize; 2]>,
    ) -> Vec<bool> {
        let Some([height, width]) = sides.filter(|_| !place.calls.is_empty()) else {
            return vec![false; cells.len()];
        };
        let fix = |(at, cell): (usize, &mut Value)| {
            let (row, column) = ((at / width % height, height), (at % width, width));
            let forced = self.state.forced(place, row, column, || None);
            forced.map(|(forced, _)| *cell = forced).is_some()
        };
        cells.iter_mut().enumerate().map(fix).collect()
    }

    /// If `total` is a `first` or a `last` among `cells`, writes it and tells where.
    fn fit_end(
        &self,
        place: &Place,
        (total, scope): (NameId, Scope),
        cells: &mut [Value],
        all: usize,
    ) -> Option<usize> {
        let (last, target) = (cells.len().checked_sub(1)?, self.targets[total]);
        let at = match self.format.names[total].kind {
            Kind::Total(Total::First(_), _) if self.state.values(place.name, scope).is_empty() => 0,
            Kind::Total(Total::Last(_), _) if all <= cells.len() => last,
            _ => return None,
        };
        // A swap keeps distinct values so.
        let twin = cells.iter().position(|&cell| cell == target);
        cells.swap(at, twin.filter(|_| self.has_property(place, Property::Distinct)).unwrap_or(at));
        cells[at] = target;
        Some(at)
    }

    /// The last is used first. Often that is one end and then the other, for the longest way.
    fn free_cells(&mut self, cells: &[Value], is_fixed: &[bool]) -> Vec<usize> {
        let mut free = Vec::from_iter((0..cells.len()).filter(|&at| !is_fixed[at]));
        let ends = [free.last().copied(), free.first().copied()];
        self.rng.shuffle(&mut free);
        let likes_ends = [true, true, true, false, true, false, false, false];
        if !self.plan.is_uniform() && self.plan.pick(&mut self.rng, &likes_ends) {
            for end in ends.into_iter().flatten() {
                free.retain(|&at| at != end);
                free.push(end);
            }
        }
        free
    }

    /// At the start of their scopes, settles what the totals are to come to.
    fn pick_targets(
        &mut self,
        place: &Place,
        totals: &[(NameId, Scope)],
        symbols: &[Value],
        cells: usize,
    ) {
        let mut now = self.state.now.clone();
        for &(total, _) in
            totals.iter().filter(|(_, scope)| self.state.values(place.name, *scope).is_empty())
        {
            let is_count =
                matches!(self.format.names[total].kind, Kind::Total(Total::Count(..), _));
            let range = if is_count {
                now[total].meet(Interval::new(0, cells as Value))
            } else {
                now[total]
            };
            let mut wishes = symbols.to_vec();
            self.rng.shuffle(&mut wishes);
            if is_count && !range.is_empty() {
                // A count with no upper bound would leave no room for anything else.
                let is_open = range.most == cells as Value && self.plan.distribution != NearHigh;
                let window = if is_open && self.rng.u8(..4) > 0 {
                    Window::Bottom(self.rng.i128(0..3))
                } else {
                    self.styles[total].window
                };
                wishes = vec![window.draw(&mut self.rng, range)];
            }
            let allowed = wishes
                .iter()
                .find_map(|&wish| self.format.assuming(&now, total, Interval::point(wish)));
            now = allowed
                .or_else(|| self.format.fixing(&now, total, *wishes.first()?))
                .unwrap_or(now);
            self.targets[total] = now[total].least;
        }
    }
}
