//! Placing the symbols that `count`, `first` and `last` ask for.

use itertools::Itertools;

use super::Sampler;
use super::grids::Sides;
use super::plan::ValueDistribution::NearHigh;
use super::style::Window;
use crate::{Interval, NameId, Place, Property, Scope, Total, Value};

impl Sampler<'_> {
    /// Gives `cells` their first, their last and their share of each count. They are the next ones
    /// of about `all`, and any of `symbols` may fill a cell.
    pub(super) fn fit_totals(
        &mut self,
        place: &Place,
        cells: &mut [Value],
        symbols: &[Value],
        sides: Option<Sides>,
        all: usize,
    ) {
        let mut totals = self.symbol_totals(place).collect_vec();
        totals.sort_by_key(|&(total, _)| self.counted(total).len());
        let mut free = self.fix_cells(place, cells, sides);
        let counted_by = |totals: &[(NameId, Scope)]| {
            totals.iter().flat_map(|it| self.counted(it.0)).collect_vec()
        };
        let mut counted = counted_by(&totals);
        // Something has to fill the rest, so if every symbol is counted, the loosest count is not aimed at.
        if symbols.iter().all(|symbol| counted.contains(&symbol)) {
            let counts = totals.iter().positions(|&(total, _)| !self.counted(total).is_empty());
            let loosest = counts.max_by_key(|&at| self.state.now[totals[at].0].width());
            loosest.map(|at| totals.remove(at));
            counted = counted_by(&totals);
        }
        let fillers = symbols.iter().filter(|symbol| !counted.contains(symbol)).collect_vec();
        self.pick_targets(place, &totals, symbols, all);
        for &at in &free {
            if counted.contains(&&cells[at]) {
                cells[at] = self.rng.choice(&fillers).map_or(cells[at], |&&filler| filler);
            }
        }
        self.order_free_cells(&mut free);
        let (is_number, mut taken) =
            (self.format.names[place.name].pattern().is_none(), Vec::new());
        for (total, scope) in totals {
            if let Some(at) = self.fit_end(place, total, cells, all) {
                free.retain(|&other| other != at);
            }
            let wanted = self.counted(total);
            let is_fresh = |it: &&Value| !taken.contains(it) && (is_number || symbols.contains(it));
            let fresh = wanted.iter().filter(is_fresh).collect_vec();
            let present = cells.iter().filter(|cell| wanted.contains(cell)).count() as Value;
            let missing =
                (self.targets[total] - self.state.running(total, scope) - present).max(0) as usize;
            let share =
                (missing.saturating_mul(cells.len()) + self.rng.usize(..all.max(1))) / all.max(1);
            let urgent = missing.saturating_sub(all.saturating_sub(cells.len()));
            for _ in 0..share.max(urgent).min(free.len()) {
                let Some(&&symbol) = self.rng.choice(&fresh) else { break };
                cells[free.pop().expect("there are enough")] = symbol;
            }
            taken.extend(wanted);
        }
    }

    /// Writes the cells that `rim` and `diagonal` dictate, and gives the others.
    fn fix_cells(&self, place: &Place, cells: &mut [Value], sides: Option<Sides>) -> Vec<usize> {
        let forced = |at: usize| {
            let [height, width] = sides.filter(|_| !place.calls.is_empty())?;
            self.state.forced(place, [at / width % height, height, at % width, width], None)
        };
        let mut free = Vec::new();
        for (at, cell) in cells.iter_mut().enumerate() {
            match forced(at) {
                Some((value, _)) => *cell = value,
                None => free.push(at),
            }
        }
        free
    }

    /// If `total` is a `first` or a `last` among `cells`, writes it and tells where.
    fn fit_end(
        &self,
        place: &Place,
        total: NameId,
        cells: &mut [Value],
        all: usize,
    ) -> Option<usize> {
        let (last, target) = (cells.len().checked_sub(1)?, self.targets[total]);
        let at = match self.format.names[total].total()? {
            (Total::First(_), scope) if self.state.values(place.name, scope).is_empty() => 0,
            (Total::Last(_), _) if all <= cells.len() => last,
            _ => return None,
        };
        // A swap keeps distinct values so.
        let twin = cells.iter().position(|&cell| cell == target);
        cells.swap(at, twin.filter(|_| self.has_property(place, Property::Distinct)).unwrap_or(at));
        cells[at] = target;
        Some(at)
    }

    /// The last is used first. Often that is one end and then the other, for the longest way.
    fn order_free_cells(&mut self, free: &mut Vec<usize>) {
        let ends = [free.last().copied(), free.first().copied()];
        self.rng.shuffle(free);
        let likes_ends = [true, true, true, false, true, false, false, false];
        if !self.plan.is_uniform() && self.plan.pick(&mut self.rng, &likes_ends) {
            free.retain(|&at| !ends.contains(&Some(at)));
            free.extend(ends.into_iter().flatten().dedup());
        }
    }

    /// At the start of their scopes, settles what the totals are to come to.
    fn pick_targets(
        &mut self,
        place: &Place,
        totals: &[(NameId, Scope)],
        symbols: &[Value],
        cells: usize,
    ) {
        let (format, mut now) = (self.format, self.state.now.clone());
        for &(total, _) in totals.iter().filter(|it| self.state.values(place.name, it.1).is_empty())
        {
            let mut wishes = symbols.to_vec();
            self.rng.shuffle(&mut wishes);
            let range = now[total].meet(Interval::new(0, cells as Value));
            if !self.counted(total).is_empty() && !range.is_empty() {
                // A count with no upper bound would leave no room for anything else.
                let is_open = range.most == cells as Value && self.plan.distribution != NearHigh;
                let low =
                    (is_open && self.rng.u8(..4) > 0).then(|| Window::Bottom(self.rng.i128(0..3)));
                wishes = vec![low.unwrap_or(self.styles[total].window).draw(&mut self.rng, range)];
            }
            let allowed =
                wishes.iter().find_map(|&it| format.assuming(&now, total, Interval::point(it)));
            now = allowed.or_else(|| format.fixing(&now, total, *wishes.first()?)).unwrap_or(now);
            self.targets[total] = now[total].least;
        }
    }
}
