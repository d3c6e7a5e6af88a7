//! Placing the symbols that `count`, `first` and `last` ask for.

use itertools::Itertools;

use super::chance::one_in;
use super::plan::Distribution;
use super::sampler::{Sampler, SymbolTotal};
use super::style::Window;
use crate::grid::{Sides, forced};
use crate::interval::{Interval, Value};
use crate::model::{Place, Property, Total};
use crate::solve::{assuming, fixing};

/// By turns: whether the first counted symbols go to the two ends, for the longest way between them.
const LIKES_ENDS: [bool; 8] = [true, true, true, false, true, false, false, false];

/// The next numbers or letters of a place.
pub struct Stretch<'a> {
    pub cells: &'a mut [Value],
    /// About how many are to come in the scope of the totals, with these.
    pub cells_in_scope: usize,
    pub sides: Option<Sides>,
    /// What may fill a cell.
    pub symbols: &'a [Value],
}

/// Gives a stretch its first, its last and its share of each count.
pub fn fit_totals(sampler: &mut Sampler, place: &Place, mut stretch: Stretch) {
    let totals = aimed_totals(sampler, place, stretch.symbols);
    let mut free = fix_cells(sampler, place, &mut stretch);
    pick_targets(sampler, place, &totals, &stretch);

    // Clear the counted symbols away, and then place as many as are wanted.
    let is_counted = |symbol: &Value| totals.iter().any(|total| total.counted.contains(symbol));
    let fillers = stretch.symbols.iter().copied().filter(|it| !is_counted(it)).collect_vec();
    for &at in &free {
        if is_counted(&stretch.cells[at])
            && let Some(&filler) = sampler.rng.choice(&fillers)
        {
            stretch.cells[at] = filler;
        }
    }
    order_free_cells(sampler, &mut free);
    let is_word = sampler.format.names[place.name].is_word();
    let mut taken: Vec<Value> = Vec::new();
    for total in &totals {
        if let Some(end) = fit_end(sampler, place, total, &mut stretch) {
            free.retain(|&at| at != end);
        }
        // A symbol that an earlier count has too would upset that one.
        let mut usable = total.counted.to_vec();
        usable.retain(|symbol| !taken.contains(symbol));
        if is_word {
            usable.retain(|letter| stretch.symbols.contains(letter));
        }
        for _ in 0..share_of(sampler, total, &stretch).min(free.len()) {
            let Some(&symbol) = sampler.rng.choice(&usable) else { break };
            stretch.cells[free.pop().expect("there are enough")] = symbol;
        }
        taken.extend(total.counted);
    }
}

/// The totals to aim at, those that count the fewest symbols first.
fn aimed_totals<'a>(
    sampler: &Sampler<'a>,
    place: &Place,
    symbols: &[Value],
) -> Vec<SymbolTotal<'a>> {
    let mut totals = sampler.symbol_totals(place).collect_vec();
    totals.sort_by_key(|total| total.counted.len());
    // Something has to fill the rest, so if every symbol is counted, the loosest count is left out.
    if symbols.iter().all(|symbol| totals.iter().any(|total| total.counted.contains(symbol))) {
        let counts = totals.iter().positions(|total| !total.counted.is_empty());
        if let Some(loosest) = counts.max_by_key(|&at| sampler.state.now[totals[at].id].width()) {
            totals.remove(loosest);
        }
    }
    totals
}

/// How many more of a count's symbols this stretch should get.
fn share_of(sampler: &mut Sampler, total: &SymbolTotal, stretch: &Stretch) -> usize {
    let present = stretch.cells.iter().filter(|cell| total.counted.contains(cell)).count();
    let so_far = sampler.state.running(total.id, total.scope) + present as Value;
    let missing = (sampler.targets[total.id] - so_far).max(0) as usize;
    let all = stretch.cells_in_scope.max(1);
    // The random part rounds it up as often as its fraction says.
    let share = (missing.saturating_mul(stretch.cells.len()) + sampler.rng.usize(..all)) / all;
    let later_cells = stretch.cells_in_scope.saturating_sub(stretch.cells.len());
    share.max(missing.saturating_sub(later_cells))
}

/// Writes the cells that `rim` and `diagonal` dictate, and gives the others.
fn fix_cells(sampler: &Sampler, place: &Place, stretch: &mut Stretch) -> Vec<usize> {
    let mut free = Vec::new();
    for (at, cell) in stretch.cells.iter_mut().enumerate() {
        if !place.calls.is_empty()
            && let Some(sides) = stretch.sides
            && let Some(forced) = forced(sampler.format, place, sides.cell(at), None)
        {
            *cell = forced.value;
        } else {
            free.push(at);
        }
    }
    free
}

/// If `total` is a `first` or a `last` that lies in this stretch, writes it and tells where.
fn fit_end(
    sampler: &Sampler,
    place: &Place,
    total: &SymbolTotal,
    stretch: &mut Stretch,
) -> Option<usize> {
    let cells = &mut *stretch.cells;
    let last = cells.len().checked_sub(1)?;
    let at = match sampler.format.names[total.id].total()? {
        (Total::First(_), scope) if sampler.is_first_in(place.name, scope) => 0,
        (Total::Last(_), _) if stretch.cells_in_scope <= cells.len() => last,
        _ => return None,
    };
    let target = sampler.targets[total.id];
    if sampler.format.has_property(place, Property::Distinct)
        && let Some(twin) = cells.iter().position(|&cell| cell == target)
    {
        cells.swap(at, twin);
    }
    cells[at] = target;
    Some(at)
}

/// Shuffles the free cells. They are used from the back.
fn order_free_cells(sampler: &mut Sampler, free: &mut Vec<usize>) {
    let ends: Vec<usize> = free.last().into_iter().chain(free.first()).copied().dedup().collect();
    sampler.rng.shuffle(free);
    if !sampler.plan.is_uniform() && sampler.plan.pick(&mut sampler.rng, &LIKES_ENDS) {
        free.retain(|at| !ends.contains(at));
        free.extend(ends);
    }
}

/// At the start of their scopes, settles what the totals are to come to.
fn pick_targets(sampler: &mut Sampler, place: &Place, totals: &[SymbolTotal], stretch: &Stretch) {
    let format = sampler.format;
    let cells = stretch.cells_in_scope as Value;
    let mut now = sampler.state.now.clone();
    for total in totals {
        if !sampler.is_first_in(place.name, total.scope) {
            continue;
        }
        // A first or a last may be any symbol.
        let mut wishes = stretch.symbols.to_vec();
        sampler.rng.shuffle(&mut wishes);
        let range = now[total.id].meet(Interval::new(0, cells));
        if !total.counted.is_empty() && !range.is_empty() {
            let mut window = sampler.styles[total.id].window;
            // A count with no upper bound would leave no room for anything else.
            let is_open =
                range.most == cells && sampler.plan.distribution != Distribution::NearHigh;
            if is_open && !one_in(&mut sampler.rng, 4) {
                window = Window::Bottom(sampler.rng.i128(0..3));
            }
            wishes = vec![window.draw(&mut sampler.rng, range)];
        }
        let granted = |&wish: &Value| assuming(format, &now, total.id, Interval::point(wish));
        let nearest = || fixing(format, &now, total.id, *wishes.first()?);
        if let Some(narrowed) = wishes.iter().find_map(granted).or_else(nearest) {
            now = narrowed;
        }
        sampler.targets[total.id] = now[total.id].least;
    }
}
