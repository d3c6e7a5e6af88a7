//! The rules of one place, sorted by how often they must be looked at.

use crate::comparison::Relation;
use crate::format::Format;
use crate::interval::Interval;
use crate::model::{Check, Place, Property, Rule};

/// What a place's values must pass.
#[derive(Default)]
pub struct Guard<'a> {
    /// Whether its loop is plain. If so, the `steady` bounds are worked out once, as `range`.
    pub is_plain: bool,
    steady: Vec<&'a Rule>,
    pub range: Interval,
    /// Whether no rule narrows that range further, and none looks back at its values. Most values of
    /// a large input go this short way.
    pub is_bare: bool,
    /// Whether the later names have a choice, and so can avoid any value of this one.
    pub has_room_ahead: bool,
    /// The other rules: those that are complete here, and those that wait for a later value.
    pub checks: Vec<&'a Check>,
    pub pending: Vec<&'a Rule>,
    /// Whether its wishes come together with another place's.
    pub is_paired: bool,
}

impl<'a> Guard<'a> {
    pub fn of(format: &'a Format, place: &'a Place) -> Self {
        let plain_loop = place.own_loop().filter(|&id| format.loops[id].is_plain);
        let Some(id) = plain_loop else {
            // Here propagation looks ahead to the pending rules, and knows that a loop may not go round.
            return Self { checks: place.checks.iter().collect(), ..Self::default() };
        };
        let is_steady = |rule: &Rule| {
            let facing = rule.bound().and_then(|bound| bound.facing(place.name));
            facing.is_some_and(|facing| !format.varies_in(facing.other, id))
        };
        let mut guard = Self { is_plain: true, ..Self::default() };
        let mut varying = Vec::new();
        for check in &place.checks {
            let rule = &format.rules[check.rule];
            if is_steady(rule) && check.lists.is_empty() {
                guard.steady.push(rule);
            } else {
                guard.checks.push(check);
                varying.push(rule);
            }
        }
        for &rule in &place.pending {
            let rule = &format.rules[rule];
            if is_steady(rule) {
                guard.steady.push(rule);
            } else {
                guard.pending.push(rule);
                varying.push(rule);
            }
        }
        guard.is_bare = place.totals.is_empty()
            && place.calls.is_empty()
            && !is_looked_back_at(format, place)
            && varying.iter().all(|rule| rule.any_of[0].relation == Relation::Unequal);
        guard
    }

    /// Works out what holds for all the rounds of a plain loop that is about to begin.
    pub fn settle(&mut self, place: &Place, now: &[Interval]) {
        self.range = now[place.name];
        for rule in &self.steady {
            if let Some(bound) = rule.any_of[0].bound_on(place.name, now) {
                self.range = self.range.meet(bound);
            }
        }
        self.has_room_ahead =
            !place.awaited.is_empty() && place.awaited.iter().all(|&later| now[later].width() > 1);
    }
}

/// Whether a check may need the values of a place after their loop has gone on.
fn is_looked_back_at(format: &Format, place: &Place) -> bool {
    let checks = format.places.iter().flat_map(|other| &other.checks);
    let mut on_lists = checks.filter(|check| !check.lists.is_empty());
    let mut members = format.calls.iter().filter(|call| call.property == Property::Member);
    let mut awaited = place.pending.iter().flat_map(|&rule| &format.rules[rule].names);
    on_lists.any(|check| format.rules[check.rule].names.contains(&place.name))
        || members.any(|call| call.names[1] == place.name)
        || awaited.any(|&name| format.names[name].is_total())
}
