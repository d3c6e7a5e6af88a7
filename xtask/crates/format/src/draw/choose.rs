//! One number: the range that the rules leave it, and a value there that they admit.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::plan::ValueDistribution::*;
use super::style::within;
use super::{Guard, Sampler};
use crate::model::*;
use crate::{Checked, Expr, Interval, NameId, Relation, Value, shave};

/// A word, or else a number.
type Key<'a> = (Option<&'a [char]>, Value);

/// Of a long list that no rule looks back at, only so many values are kept for later ones to echo.
const MOST_REMEMBERED: usize = 1 << 15;

impl<'a> Guard<'a> {
    pub(super) fn of(format: &'a Format, place: &'a Place) -> Self {
        let plain = place.path.last().copied().filter(|&id| format.loops[id].is_plain);
        let is_steady = |rule: &Rule| {
            let other = rule.bound().and_then(|bound| bound.facing(place.name));
            other.zip(plain).is_some_and(|((other, _), id)| !format.varies_in(other, id))
        };
        let mut guard = Self { is_plain: plain.is_some(), ..Self::default() };
        let has_others = !place.totals.is_empty() || !place.calls.is_empty();
        guard.is_bare = guard.is_plain && !has_others && !format.is_looked_back_at(place);
        // Anywhere else, propagation looks ahead, and knows that a loop may not go round.
        let waiting = place.pending.iter().filter(|_| plain.is_some()).map(|&rule| (rule, None));
        for (rule, check) in place.checks.iter().map(|it| (it.rule, Some(it))).chain(waiting) {
            let rule = &format.rules[rule];
            if is_steady(rule) && check.is_none_or(|check| check.lists.is_empty()) {
                guard.steady.push(rule);
                continue;
            }
            guard.is_bare &= rule.any_of[0].relation == Relation::Unequal;
            match check {
                Some(check) => guard.checks.push(check),
                None => guard.pending.push(rule),
            }
        }
        guard
    }
}

impl Sampler<'_> {
    pub(super) fn settle_range(&mut self, id: PlaceId) {
        let Place { name, awaited, .. } = &self.format.places[id];
        let (guard, now) = (&mut self.guards[id], &self.state.now);
        let bounds = guard.steady.iter().filter_map(|rule| rule.any_of[0].bound_on(*name, now));
        guard.range = bounds.fold(now[*name], Interval::meet);
        guard.has_room_ahead = !awaited.is_empty() && awaited.iter().all(|&it| now[it].width() > 1);
    }

    #[inline(always)]
    pub(super) fn number(&mut self, id: PlaceId) -> Checked<Value> {
        let (place, wish) = (&self.format.places[id], self.next_wish(id));
        let value = match self.state.forced_number(place) {
            Some((forced, _)) => forced,
            None if self.guards[id].is_bare => {
                let range = self.guards[id].range;
                let wish = wish.filter(|&wish| range.contains(wish));
                match wish.or_else(|| (!range.is_empty()).then(|| self.styled(place.name, range))) {
                    Some(value) if self.avoids_holes(id, value) => value,
                    wish => self.choose(id, wish)?,
                }
            }
            None => self.choose(id, wish)?,
        };
        self.mark_used(place, (None, value));
        let bare_loop = place.path.last().filter(|_| self.guards[id].is_bare);
        match bare_loop.is_some_and(|&id| self.state.rounds[id].0 >= MOST_REMEMBERED) {
            true => self.state.pass(place, value),
            false => self.state.record(place, value),
        }
        Ok(value)
    }

    /// `admits` for a bare place.
    #[inline]
    fn avoids_holes(&mut self, id: PlaceId, value: Value) -> bool {
        let guard = &self.guards[id];
        guard.checks.is_empty() && (guard.pending.is_empty() || guard.has_room_ahead)
            || self.admits(id, value)
    }

    /// What is left to a place before the rules that differ from value to value.
    #[inline]
    pub(super) fn base_range(&self, id: PlaceId) -> Interval {
        let guard = &self.guards[id];
        if guard.is_plain { guard.range } else { self.state.now[self.format.places[id].name] }
    }

    /// For a word, this chooses its length.
    pub(super) fn choose(&mut self, id: PlaceId, wish: Option<Value>) -> Checked<Value> {
        let (place, base) = (&self.format.places[id], self.base_range(id));
        let mut range = self.narrowed(id, base, false);
        let mut fair = range;
        if !range.is_empty() && (!place.totals.is_empty() || !place.calls.is_empty()) {
            (range, fair) = self.leaving_room(id, range)?;
        }
        if range.is_empty() {
            return Err(self.violation_by(id, base.least));
        }
        let wish = match wish.filter(|&wish| fair.contains(wish)) {
            Some(wish) => wish,
            None if self.format.names[place.name].is_size => {
                let cases = self.format.test_cases.filter(|id| place.path.contains(id));
                let case = cases.map_or(0, |id| self.state.rounds[id].0);
                self.plan.size_of(place, fair, case, &mut self.rng)
            }
            None => self.styled(place.name, fair),
        };
        if self.admits(id, wish) { Ok(wish) } else { self.second_best(id, wish, range) }
    }

    #[cold]
    fn second_best(&mut self, id: PlaceId, wish: Value, range: Interval) -> Checked<Value> {
        let (name, range) = (self.format.places[id].name, self.narrowed(id, range, true));
        if range.is_empty() {
            return Err(self.violation_by(id, wish));
        }
        let wish = range.nearest(wish);
        for attempt in 0..100 + range.width().min(100) {
            // Ever further from the wish, and at last every value of a narrow range in turn.
            let span = 1 << (attempt / 2).min(100);
            let near = within(&mut self.rng, range.meet(Interval::near(wish, span)));
            let near =
                if attempt < 100 { near } else { range.nearest(range.least + attempt - 100) };
            let value = match self.narrowed(id, Interval { least: near, ..range }, true) {
                above if !above.is_empty() => above.least,
                _ => self.narrowed(id, Interval { most: near, ..range }, true).most,
            };
            if range.contains(value) && self.admits(id, value) {
                return Ok(value);
            } else if attempt == 0 && !self.guards[id].is_plain {
                self.state.now[name] = range;
                let fixed = self.format.fixing(&self.state.now, name, wish);
                let fixed = fixed.and_then(|now| now[name].value());
                if let Some(value) = fixed.filter(|&value| self.admits(id, value)) {
                    return Ok(value);
                }
            }
        }
        self.searches_in_vain += 1;
        Err(self.violation_by(id, wish))
    }

    /// The rule that a value breaks.
    #[cold]
    fn violation_by(&mut self, id: PlaceId, value: Value) -> Position {
        let place = &self.format.places[id];
        let checked = self.state.check_value(place, value);
        let ahead = self.format.propagate(&mut self.state.now, place.name..place.name + 1);
        let call = self.format.calls_at(place).next().map(|call| call.at);
        checked.and(ahead).err().or(call).unwrap_or(self.format.names[place.name].at)
    }

    /// Unless it is `thorough`, it leaves to `admits` the rules that only make holes in a range.
    #[inline]
    fn narrowed(&mut self, id: PlaceId, mut range: Interval, is_thorough: bool) -> Interval {
        let (place, guard) = (&self.format.places[id], &self.guards[id]);
        let is_due = |rule: &Rule| is_thorough || rule.bound().is_some();
        let mut narrow = |rule: &Rule, now: &mut [Interval]| {
            now[place.name] = range;
            range = rule.narrow(place.name, now);
            true
        };
        let checks = guard.checks.iter().map(|check| (check, &self.format.rules[check.rule]));
        for (check, rule) in checks.filter(|(_, rule)| is_due(rule)) {
            self.state.for_each_binding(check, Some(place), |now| narrow(rule, now));
        }
        for rule in guard.pending.iter().filter(|rule| is_due(rule)) {
            narrow(rule, &mut self.state.now);
        }
        range
    }

    /// If it does, the intervals of the later names take the value into account.
    pub(super) fn admits(&mut self, id: PlaceId, value: Value) -> bool {
        let (place, guard) = (&self.format.places[id], &self.guards[id]);
        self.state.now[place.name] = Interval::point(value);
        let may_repeat = place.calls.is_empty() || self.format.name_at(id).pattern().is_some();
        let is_legal = guard.checks.iter().all(|it| self.state.check(it, Some(place)).is_ok())
            && guard.pending.iter().all(|rule| rule.may_hold(&self.state.now))
            && (may_repeat || !self.is_used(place, (None, value)));
        if !is_legal || guard.is_plain {
            return is_legal;
        }
        let later = self.format.assuming(&self.state.now, place.name, Interval::ANY);
        later.map(|now| self.state.now = now).is_some()
    }

    #[inline]
    fn styled(&mut self, name: NameId, range: Interval) -> Value {
        let style = self.styles[name];
        if style.sprinkle > 0 && self.rng.u8(..10) < style.sprinkle {
            let favourites = &self.format.names[name].favourites;
            let value = favourites.get(self.rng.usize(..=favourites.len())).copied().unwrap_or(0);
            if range.contains(value) {
                return value;
            }
        }
        let echoes = style.echo > 0 && self.rng.u8(..10) < style.echo;
        let echo = echoes.then(|| self.echo(name)).flatten().filter(|&it| range.contains(it));
        echo.unwrap_or_else(|| style.window.draw(&mut self.rng, range))
    }

    /// An earlier value, one beside it, or the sum of two, so that a query hits or just misses.
    fn echo(&mut self, own: NameId) -> Option<Value> {
        let (names, columns) = (&self.format.names, &self.state.columns);
        let is_source = |&name: &NameId| {
            matches!(names[name].kind, Kind::Number)
                && names[name].decimals == names[own].decimals
                && !columns[name].is_empty()
        };
        let [a, b] = [(); 2].map(|()| self.rng.usize(..names.len()));
        let sources = [(a..names.len()).chain(0..a).find(is_source), Some(b).filter(is_source)];
        let column = sources.iter().flatten().map(|&it| &columns[it]).max_by_key(|it| it.len())?;
        let mut back = || self.rng.usize(..column.len()).min(self.rng.usize(..column.len()));
        let [value, other] = [back(), back()].map(|back| column[column.len() - 1 - back]);
        Some(value.saturating_add([0, 0, 0, 0, 0, 1, -1, other][self.rng.usize(..8)]))
    }

    /// How many values a place is likely to get in a scope, from the one in hand on.
    pub(super) fn remaining(&self, place: &Place, scope: Scope) -> usize {
        let rounds = self.format.loops_within(place, scope).iter().map(|&id| self.state.rounds[id]);
        let step = |later: usize, (round, count): (usize, usize)| {
            later.saturating_mul(count).saturating_add(count - 1 - round)
        };
        rounds.fold(0, step).saturating_add(1)
    }

    /// The range in which a sum or an order can still be kept, and the part of it that does not
    /// take more than its share.
    fn leaving_room(&mut self, id: PlaceId, mut range: Interval) -> Checked<(Interval, Interval)> {
        let (place, own_name) = (&self.format.places[id], self.format.name_at(id));
        let (name, mut fair) = (place.name, Interval::ANY);
        let sorted = self.format.calls_at(place).filter(|call| call.property == Property::Sorted);
        for call in sorted.filter(|_| own_name.pattern().is_none()) {
            range.least =
                range.least.max(*self.state.values(name, call.scope).last().unwrap_or(&Value::MIN));
            if self.has_property(place, Property::Distinct) {
                range.most -= self.remaining(place, call.scope) as Value - 1;
            }
        }
        for (total, own) in self.format.names.iter().enumerate() {
            let Kind::Total(Total::Sum(term), scope) = &own.kind else { continue };
            if !term.mentions(name) || scope.is_some_and(|id| !place.path.contains(&id)) {
                continue;
            }
            let is_alone = *term == Expr::Name(name) && self.guards[id].is_plain;
            let each = if is_alone { self.guards[id].range } else { term.over(&self.plan.ranges) };
            let later = self.remaining(place, *scope) as Value - 1;
            let (so_far, goal) = (self.state.running(total, *scope), self.state.now[total]);
            let left = |bound: Value, each: Value| {
                bound.saturating_sub(so_far).saturating_sub(each.saturating_mul(later))
            };
            let allowed = Interval::new(left(goal.least, each.most), left(goal.most, each.least));
            let is_even = own_name.is_size || self.plan.distribution == High;
            let greed = if is_even { 1 } else { 1 + Value::from(self.plan.seed % 3) };
            let share = (left(goal.most, 0) / (later + 1)).saturating_mul(greed);
            let mut keeping = |wanted: Interval| match term {
                Expr::Name(_) => range.meet(wanted),
                _ => shave(range, |part| {
                    self.state.now[name] = part;
                    !term.over(&self.state.now).meet(wanted).is_empty()
                }),
            };
            (fair, range) =
                (fair.meet(keeping(Interval::new(Value::MIN, share))), keeping(allowed));
            own.at.demands(!range.is_empty())?;
        }
        Ok((range, Some(fair.meet(range)).filter(|fair| !fair.is_empty()).unwrap_or(range)))
    }

    /// For each `distinct` that ends at a place, the hash of its values with this last one.
    fn hashes(&self, place: &Place, last: Key) -> impl Iterator<Item = (usize, u64)> {
        let calls = place.calls.iter().map(|&id| (id, &self.format.calls[id]));
        let calls = calls.filter(|(_, call)| call.property == Property::Distinct);
        let calls = calls.filter(|(_, call)| call.names.iter().max() == Some(&place.name));
        calls.map(move |(id, call)| {
            let latest =
                |name: NameId| (self.state.words[name].last(), self.state.columns[name].last());
            let others = call.names.iter().copied().filter(|&name| name != place.name).map(latest);
            // With its scope's start, so that one set serves them all.
            let own = FxBuildHasher.hash_one((last, self.state.start(place.name, call.scope)));
            (id, others.fold(own, |hash, other| FxBuildHasher.hash_one((hash, other))))
        })
    }

    pub(super) fn is_used(&self, place: &Place, last: Key) -> bool {
        self.hashes(place, last).any(|(call, hash)| self.used[call].contains(&hash))
    }

    #[inline(always)]
    pub(super) fn mark_used(&mut self, place: &Place, last: Key) {
        if !place.calls.is_empty() {
            for (call, hash) in Vec::from_iter(self.hashes(place, last)) {
                self.used[call].insert(hash);
            }
        }
    }
}
