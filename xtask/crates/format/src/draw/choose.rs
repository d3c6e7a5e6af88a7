//! One number: the range that the rules leave it, and a value there that they admit.

use super::chance::{any, within};
use super::lists::next_wish;
use super::room::{Room, leaving_room};
use super::sampler::Sampler;
use crate::expr::NameId;
use crate::interval::{Interval, Value};
use crate::model::{PlaceId, Rule};
use crate::position::{Checked, Position};
use crate::solve::{assuming, fixing, propagate};
use crate::state::Key;

/// Of a long list that no rule looks back at, only so many values are kept for later ones to echo.
const MOST_REMEMBERED: usize = 1 << 15;
/// In place of a wish that is refused, so many values are tried at random, and so many in order.
const MOST_GUESSES: Value = 100;

/// Which rules narrow a range.
#[derive(Clone, Copy, PartialEq)]
enum Narrowing {
    /// The rules that only make holes in it are left to `admits`.
    ByBounds,
    ByAllRules,
}

/// Draws and records the number of a place.
#[inline(always)]
pub fn number(sampler: &mut Sampler, id: PlaceId) -> Checked<Value> {
    let place = &sampler.format.places[id];
    let is_bare = sampler.guards[id].is_bare;
    let wish = next_wish(sampler, id);
    let value = match sampler.state.forced_number(place) {
        Some(forced) => forced.value,
        None if is_bare => choose_bare(sampler, id, wish)?,
        None => choose(sampler, id, wish)?,
    };
    sampler.used.insert(&sampler.state, place, Key::Number(value));
    if is_bare
        && let Some(own_loop) = place.own_loop()
        && sampler.state.progress[own_loop].round >= MOST_REMEMBERED
    {
        sampler.state.pass(place, value);
    } else {
        sampler.state.record(place, value);
    }
    Ok(value)
}

/// The short way, for a place whose range stays the same throughout its loop.
#[inline(always)]
fn choose_bare(sampler: &mut Sampler, id: PlaceId, wish: Option<Value>) -> Checked<Value> {
    let guard = &sampler.guards[id];
    let range = guard.range;
    let has_no_holes =
        guard.checks.is_empty() && (guard.pending.is_empty() || guard.has_room_ahead);
    let value = match wish {
        Some(wish) if range.contains(wish) => wish,
        _ if range.is_empty() => return choose(sampler, id, None),
        _ => styled(sampler, sampler.format.places[id].name, range),
    };
    if has_no_holes || admits(sampler, id, value) {
        return Ok(value);
    }
    choose(sampler, id, Some(value))
}

/// A value that the rules allow a place, which is `wish` if it may be. For a word, that is its length.
pub fn choose(sampler: &mut Sampler, id: PlaceId, wish: Option<Value>) -> Checked<Value> {
    let place = &sampler.format.places[id];
    let base = sampler.base_range(id);
    let range = narrowed(sampler, id, base, Narrowing::ByBounds);
    let mut room = Room { allowed: range, fair: range };
    if !range.is_empty() && (!place.totals.is_empty() || !place.calls.is_empty()) {
        room = leaving_room(sampler, id, range)?;
    }
    if room.allowed.is_empty() {
        return Err(violation_by(sampler, id, base.least));
    }
    let value = match wish {
        Some(wish) if room.fair.contains(wish) => wish,
        _ if sampler.format.name_at(id).is_size => {
            let case = match sampler.format.test_cases {
                Some(cases) if place.path.contains(&cases) => sampler.state.progress[cases].round,
                _ => 0,
            };
            sampler.plan.size_of(place, room.fair, case, &mut sampler.rng)
        }
        _ => styled(sampler, place.name, room.fair),
    };
    if admits(sampler, id, value) {
        return Ok(value);
    }
    second_best(sampler, id, value, room.allowed)
}

/// A value near one that the rules have refused.
#[cold]
fn second_best(sampler: &mut Sampler, id: PlaceId, wish: Value, range: Interval) -> Checked<Value> {
    let name = sampler.format.places[id].name;
    let range = narrowed(sampler, id, range, Narrowing::ByAllRules);
    if range.is_empty() {
        return Err(violation_by(sampler, id, wish));
    }
    let wish = range.nearest(wish);
    for attempt in 0..MOST_GUESSES + range.width().min(MOST_GUESSES) {
        // Ever further from the wish, and at last every value of a narrow range in turn.
        let span = 1 << (attempt / 2);
        let mut guess = within(&mut sampler.rng, range.meet(Interval::near(wish, span)));
        if attempt >= MOST_GUESSES {
            guess = range.nearest(range.least + attempt - MOST_GUESSES);
        }
        let value = nearest_possible(sampler, id, guess, range);
        if range.contains(value) && admits(sampler, id, value) {
            return Ok(value);
        }
        // Outside a plain loop it may be a later name that stands in the way, which the solver sees.
        if attempt == 0 && !sampler.guards[id].is_plain {
            sampler.state.now[name] = range;
            if let Some(now) = fixing(sampler.format, &sampler.state.now, name, wish)
                && let Some(value) = now[name].value()
                && admits(sampler, id, value)
            {
                return Ok(value);
            }
        }
    }
    sampler.searches_in_vain += 1;
    Err(violation_by(sampler, id, wish))
}

/// The first value from `guess` upwards that no rule excludes, or else the first downwards.
fn nearest_possible(sampler: &mut Sampler, id: PlaceId, guess: Value, range: Interval) -> Value {
    let above = narrowed(sampler, id, Interval::new(guess, range.most), Narrowing::ByAllRules);
    if !above.is_empty() {
        return above.least;
    }
    narrowed(sampler, id, Interval::new(range.least, guess), Narrowing::ByAllRules).most
}

/// The rule that a value breaks.
#[cold]
fn violation_by(sampler: &mut Sampler, id: PlaceId, value: Value) -> Position {
    let format = sampler.format;
    let place = &format.places[id];
    let here = sampler.state.check_value(place, value);
    let ahead = propagate(format, &mut sampler.state.now, place.name..place.name + 1);
    if let Err(rule) = here.and(ahead) {
        return rule;
    }
    format.calls_at(place).next().map_or(format.names[place.name].at, |call| call.at)
}

/// What the rules that differ from value to value leave of a range.
#[inline]
fn narrowed(sampler: &mut Sampler, id: PlaceId, mut range: Interval, how: Narrowing) -> Interval {
    let place = &sampler.format.places[id];
    let guard = &sampler.guards[id];
    let is_due = |rule: &Rule| how == Narrowing::ByAllRules || rule.bound().is_some();
    for check in &guard.checks {
        let rule = &sampler.format.rules[check.rule];
        if is_due(rule) {
            sampler.state.all_bindings(check, Some(place), |now| {
                now[place.name] = range;
                range = rule.narrow(place.name, now);
                true
            });
        }
    }
    for rule in guard.pending.iter().filter(|rule| is_due(rule)) {
        sampler.state.now[place.name] = range;
        range = rule.narrow(place.name, &mut sampler.state.now);
    }
    range
}

/// Whether the rules allow a value. If they do, the intervals of the later names take it into account.
pub fn admits(sampler: &mut Sampler, id: PlaceId, value: Value) -> bool {
    let place = &sampler.format.places[id];
    let guard = &sampler.guards[id];
    let state = &mut sampler.state;
    state.now[place.name] = Interval::point(value);
    let keeps_rules = guard.checks.iter().all(|check| state.check(check, Some(place)).is_ok())
        && guard.pending.iter().all(|rule| rule.may_hold(&state.now));
    if !keeps_rules {
        return false;
    }
    // The value of a word is only its length.
    if !sampler.format.name_at(id).is_word()
        && sampler.used.contains(state, place, Key::Number(value))
    {
        return false;
    }
    if !guard.is_plain {
        match assuming(sampler.format, &state.now, place.name, Interval::ANY) {
            Some(now) => state.now = now,
            None => return false,
        }
    }
    true
}

/// A value of a range, in the style of its name.
#[inline]
fn styled(sampler: &mut Sampler, name: NameId, range: Interval) -> Value {
    let style = sampler.styles[name];
    if style.sprinkle > 0 && sampler.rng.u8(..10) < style.sprinkle {
        // Zero is one more favourite.
        let favourites = &sampler.format.names[name].favourites;
        let value = favourites.get(sampler.rng.usize(..=favourites.len())).copied().unwrap_or(0);
        if range.contains(value) {
            return value;
        }
    }
    if style.echo > 0
        && sampler.rng.u8(..10) < style.echo
        && let Some(value) = echo(sampler, name)
        && range.contains(value)
    {
        return value;
    }
    style.window.draw(&mut sampler.rng, range)
}

/// An earlier value, one beside it, or the sum of two, so that a query hits or just misses.
fn echo(sampler: &mut Sampler, own: NameId) -> Option<Value> {
    let names = &sampler.format.names;
    let columns = &sampler.state.columns;
    let rng = &mut sampler.rng;
    let is_source = |&name: &NameId| {
        names[name].is_number()
            && names[name].decimals == names[own].decimals
            && !columns[name].is_empty()
    };
    // Of two names, the one with more values.
    let start = rng.usize(..names.len());
    let rival = rng.usize(..names.len());
    let mut source = (start..names.len()).chain(0..start).find(is_source)?;
    if is_source(&rival) && columns[rival].len() >= columns[source].len() {
        source = rival;
    }
    let column = &columns[source];
    let mut recent_value = || {
        let back = rng.usize(..column.len()).min(rng.usize(..column.len()));
        column[column.len() - 1 - back]
    };
    let value = recent_value();
    let other = recent_value();
    Some(value.saturating_add(any(rng, &[0, 0, 0, 0, 0, 1, -1, other])))
}
