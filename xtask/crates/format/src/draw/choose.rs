//! One number: the range that the rules leave it, and a value there that they admit.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::plan::ValueDistribution::*;
use super::style::within;
use super::{Guard, Sampler};
use crate::{
    Check, Expr, Format, Interval, Kind, NameId, Place, PlaceId, Property, Relation, Rule, Scope,
    Total, Value, Violation, shave,
};

/// Of a long list that no rule looks back at, only so many values are kept for later ones to echo.
const MOST_REMEMBERED: usize = 1 << 15;

impl<'a> Guard<'a> {
    pub(super) fn of(format: &'a Format, place: &'a Place) -> Self {
        let plain = place.path.last().copied().filter(|&id| format.loops[id].is_plain);
        let is_steady = |rule: &&Rule| {
            let [comparison] = &rule.any_of[..] else { return false };
            let is_outside = |other: &Expr| {
                format.places_in(plain).iter().all(|inner| !other.mentions(inner.name))
            };
            plain.is_some()
                && comparison.relation != Relation::Unequal
                && comparison.facing(place.name).is_some_and(|(other, _)| is_outside(other))
        };
        let (steady, checks): (Vec<&Check>, Vec<_>) = place
            .checks
            .iter()
            .partition(|check| check.lists.is_empty() && is_steady(&&format.rules[check.rule]));
        // Anywhere else, propagation looks ahead, and knows that a loop may not go round.
        let waiting = place.pending.iter().filter(|_| plain.is_some());
        let (more, pending): (Vec<_>, Vec<_>) =
            waiting.map(|&rule| &format.rules[rule]).partition(is_steady);
        let steady = steady.iter().map(|check| &format.rules[check.rule]).chain(more).collect();
        let makes_holes = |rule: &Rule| rule.any_of[0].relation == Relation::Unequal;
        let only_holes = checks
            .iter()
            .map(|check| &format.rules[check.rule])
            .chain(pending.iter().copied())
            .all(makes_holes);
        Self {
            is_bare: plain.is_some()
                && only_holes
                && !format.is_looked_back_at(place)
                && place.totals.is_empty()
                && place.calls.is_empty(),
            is_plain: plain.is_some(),
            steady,
            range: Interval::EMPTY,
            has_room_ahead: false,
            checks,
            pending,
            is_paired: false,
        }
    }
}

impl Sampler<'_> {
    pub(super) fn settle_range(&mut self, id: PlaceId) {
        let (name, now) = (self.format.places[id].name, &self.state.now);
        let bounds =
            self.guards[id].steady.iter().filter_map(|rule| rule.any_of[0].bound_on(name, now));
        self.guards[id].range = bounds.fold(now[name], Interval::meet);
        let awaited = &self.format.places[id].awaited;
        self.guards[id].has_room_ahead =
            !awaited.is_empty() && awaited.iter().all(|&name| now[name].width() > 1);
    }

    #[inline(always)]
    pub(super) fn number(&mut self, id: PlaceId) -> Result<Value, Violation> {
        let place = &self.format.places[id];
        let wish = self.next_wish(id);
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
        match place.path.last().filter(|_| self.guards[id].is_bare) {
            Some(&id) if self.state.rounds[id].0 >= MOST_REMEMBERED => {
                self.state.pass(place, value)
            }
            _ => self.state.record(place, value),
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
        if self.guards[id].is_plain {
            self.guards[id].range
        } else {
            self.state.now[self.format.places[id].name]
        }
    }

    /// For a word, this chooses its length.
    pub(super) fn choose(&mut self, id: PlaceId, wish: Option<Value>) -> Result<Value, Violation> {
        let (place, base) = (&self.format.places[id], self.base_range(id));
        let name = &self.format.names[place.name];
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
            None if name.is_size => {
                let case = self
                    .format
                    .test_cases
                    .filter(|id| place.path.contains(id))
                    .map_or(0, |id| self.state.rounds[id].0);
                self.plan.size_of(place.name, fair, !place.path.is_empty(), case, &mut self.rng)
            }
            None => self.styled(place.name, fair),
        };
        if self.admits(id, wish) { Ok(wish) } else { self.second_best(id, wish, range) }
    }

    #[cold]
    fn second_best(
        &mut self,
        id: PlaceId,
        wish: Value,
        range: Interval,
    ) -> Result<Value, Violation> {
        let (name, range) = (self.format.places[id].name, self.narrowed(id, range, true));
        if range.is_empty() {
            return Err(self.violation_by(id, wish));
        }
        let wish = range.nearest(wish);
        for attempt in 0..100 + range.width().min(100) {
            // Ever further from the wish, and at last every value of a narrow range in turn.
            let span = 1 << (attempt / 2).min(100);
            let near = within(
                &mut self.rng,
                range.meet(Interval::new(wish.saturating_sub(span), wish.saturating_add(span))),
            );
            let near =
                if attempt < 100 { near } else { range.nearest(range.least + attempt - 100) };
            let above = self.narrowed(id, Interval::new(near, range.most), true);
            let value = if above.is_empty() {
                self.narrowed(id, Interval::new(range.least, near), true).most
            } else {
                above.least
            };
            if range.contains(value) && self.admits(id, value) {
                return Ok(value);
            } else if attempt == 0 && !self.guards[id].is_plain {
                self.state.now[name] = range;
                let fixed = self
                    .format
                    .fixing(&self.state.now, name, wish)
                    .and_then(|now| now[name].value());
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
    fn violation_by(&mut self, id: PlaceId, value: Value) -> Violation {
        let place = &self.format.places[id];
        self.state.now[place.name] = Interval::point(value);
        let checked =
            place.checks.iter().try_for_each(|check| self.state.check(check, Some(place)));
        let ahead = self
            .format
            .propagate(&mut self.state.now, [place.name])
            .err()
            .map(|rule| self.format.rules[rule].at);
        let call = place.calls.first().map(|&call| self.format.calls[call].at);
        checked
            .err()
            .unwrap_or(Violation::of(ahead.or(call).unwrap_or(self.format.names[place.name].at)))
    }

    /// Unless it is `thorough`, it leaves to `admits` the rules that only make holes in a range.
    #[inline]
    fn narrowed(&mut self, id: PlaceId, mut range: Interval, is_thorough: bool) -> Interval {
        let (place, guard) = (&self.format.places[id], &self.guards[id]);
        let is_due = |rule: &Rule| {
            is_thorough || rule.any_of.len() == 1 && rule.any_of[0].relation != Relation::Unequal
        };
        let mut narrow = |rule: &Rule, now: &mut [Interval]| {
            now[place.name] = range;
            range = rule.narrow(place.name, now);
            true
        };
        for check in guard.checks.iter().filter(|check| is_due(&self.format.rules[check.rule])) {
            self.state.for_each_binding(check, Some(place), |now| {
                narrow(&self.format.rules[check.rule], now)
            });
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
        let is_legal =
            guard.checks.iter().all(|check| self.state.check(check, Some(place)).is_ok())
                && guard.pending.iter().all(|rule| rule.may_hold(&self.state.now))
                && (place.calls.is_empty()
                    || self.format.names[place.name].pattern().is_some()
                    || !self.is_used(place, (None, value)));
        if !is_legal || guard.is_plain {
            return is_legal;
        }
        self.format
            .assuming(&self.state.now, place.name, Interval::ANY)
            .map(|now| self.state.now = now)
            .is_some()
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
        let echo =
            (style.echo > 0 && self.rng.u8(..10) < style.echo).then(|| self.echo(name)).flatten();
        echo.filter(|&value| range.contains(value))
            .unwrap_or_else(|| style.window.draw(&mut self.rng, range))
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
        let column =
            &columns[sources.into_iter().flatten().max_by_key(|&name| columns[name].len())?];
        let mut earlier = || {
            column[column.len()
                - 1
                - self.rng.usize(..column.len()).min(self.rng.usize(..column.len()))]
        };
        let (value, other) = (earlier(), earlier());
        Some(value.saturating_add([0, 0, 0, 0, 0, 1, -1, other][self.rng.usize(..8)]))
    }

    /// How many values a place is likely to get in a scope, from the one in hand on.
    pub(super) fn remaining(&self, place: &Place, scope: Scope) -> usize {
        let rounds = self.format.loops_within(place, scope).iter().map(|&id| self.state.rounds[id]);
        rounds
            .fold(0usize, |later, (round, count)| {
                later.saturating_mul(count).saturating_add(count - 1 - round)
            })
            .saturating_add(1)
    }

    /// The range in which a sum or an order can still be kept, and the part of it that does not
    /// take more than its share.
    fn leaving_room(
        &mut self,
        id: PlaceId,
        mut range: Interval,
    ) -> Result<(Interval, Interval), Violation> {
        let place = &self.format.places[id];
        let (name, mut fair) = (place.name, Interval::ANY);
        let calls = self.format.calls_at(place);
        for call in calls.clone().filter(|call| {
            call.property == Property::Sorted && self.format.names[name].pattern().is_none()
        }) {
            range.least = range
                .least
                .max(self.state.values(name, call.scope).last().copied().unwrap_or(Value::MIN));
            if calls.clone().any(|call| call.property == Property::Distinct && call.names == [name])
            {
                range.most -= self.remaining(place, call.scope) as Value - 1;
            }
        }
        for (total, own) in self.format.names.iter().enumerate() {
            let Kind::Total(Total::Sum(term), scope) = &own.kind else { continue };
            if !term.mentions(name) || scope.is_some_and(|id| !place.path.contains(&id)) {
                continue;
            }
            let each = if *term == Expr::Name(name) && self.guards[id].is_plain {
                self.guards[id].range
            } else {
                term.over(&self.plan.ranges)
            };
            let (later, so_far) =
                (self.remaining(place, *scope) as Value - 1, self.state.running(total, *scope));
            let Interval { least, most } = self.state.now[total];
            let left = |bound: Value, each: Value| {
                bound.saturating_sub(so_far).saturating_sub(each.saturating_mul(later))
            };
            let allowed = Interval::new(left(least, each.most), left(most, each.least));
            let greed = if self.format.names[name].is_size || self.plan.distribution == High {
                1
            } else {
                1 + Value::from(self.plan.seed % 3)
            };
            let share =
                Interval::new(Value::MIN, (left(most, 0) / (later + 1)).saturating_mul(greed));
            let mut keeping = |wanted: Interval| match term {
                Expr::Name(_) => range.meet(wanted),
                _ => shave(range, |part| {
                    self.state.now[name] = part;
                    !term.over(&self.state.now).meet(wanted).is_empty()
                }),
            };
            (fair, range) = (fair.meet(keeping(share)), keeping(allowed));
            if range.is_empty() {
                return Err(Violation::of(own.at));
            }
        }
        Ok((range, Some(fair.meet(range)).filter(|fair| !fair.is_empty()).unwrap_or(range)))
    }

    /// For each `distinct` that ends at a place, the hash of its values with this last one.
    fn hashes<'a>(
        &'a self,
        place: &'a Place,
        last: (Option<&'a [char]>, Value),
    ) -> impl Iterator<Item = (usize, u64)> + 'a {
        place.calls.iter().filter_map(move |&id| {
            let call = &self.format.calls[id];
            (call.property == Property::Distinct && call.names.iter().max() == Some(&place.name))
                .then_some(())?;
            let others = call.names.iter().filter(|&&name| name != place.name);
            let others = others
                .map(|&name| (self.state.words[name].last(), self.state.columns[name].last()));
            // With its scope's start, so that one set serves them all.
            let own = FxBuildHasher.hash_one((last, self.state.start(place.name, call.scope)));
            Some((id, others.fold(own, |hash, other| FxBuildHasher.hash_one((hash, other)))))
        })
    }

    pub(super) fn is_used(&self, place: &Place, last: (Option<&[char]>, Value)) -> bool {
        self.hashes(place, last).any(|(call, hash)| self.used[call].contains(&hash))
    }

    #[inline(always)]
    pub(super) fn mark_used(&mut self, place: &Place, last: (Option<&[char]>, Value)) {
        if !place.calls.is_empty() {
            for (call, hash) in Vec::from_iter(self.hashes(place, last)) {
                self.used[call].insert(hash);
            }
        }
    }
}
