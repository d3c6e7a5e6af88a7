//! Leaving room for the values that are still to come, where a sum or an order binds them together.

use super::plan::Distribution;
use super::sampler::Sampler;
use crate::expr::{Expr, NameId};
use crate::interval::{Interval, Value, shave};
use crate::model::{Kind, PlaceId, Property, Scope, Total};
use crate::position::Checked;

/// What a place may take.
pub struct Room {
    /// The range in which the rules can still be kept.
    pub allowed: Interval,
    /// The part of that which does not take more than its share.
    pub fair: Interval,
}

/// What the sums and the orders of a place leave of a range.
pub fn leaving_room(sampler: &mut Sampler, id: PlaceId, range: Interval) -> Checked<Room> {
    let format = sampler.format;
    let place = &format.places[id];
    let mut allowed = keeping_order(sampler, id, range);
    let mut fair = Interval::ANY;
    for (total, name) in format.names.iter().enumerate() {
        let Kind::Total(Total::Sum(term), scope) = &name.kind else { continue };
        if !term.mentions(place.name) || scope.is_some_and(|id| !place.path.contains(&id)) {
            continue;
        }
        let of_term = room_of_term(sampler, id, total, term, *scope);
        fair = fair.meet(giving(sampler, place.name, allowed, term, of_term.fair));
        allowed = giving(sampler, place.name, allowed, term, of_term.allowed);
        name.at.demands(!allowed.is_empty())?;
    }
    fair = fair.meet(allowed);
    Ok(Room { allowed, fair: if fair.is_empty() { allowed } else { fair } })
}

fn keeping_order(sampler: &Sampler, id: PlaceId, mut range: Interval) -> Interval {
    let format = sampler.format;
    let place = &format.places[id];
    if format.name_at(id).is_word() {
        return range;
    }
    for call in format.calls_at(place).filter(|call| call.property == Property::Sorted) {
        if let Some(&previous) = sampler.state.values(place.name, call.scope).last() {
            range.least = range.least.max(previous);
        }
        if format.has_property(place, Property::Distinct) {
            range.most -= sampler.remaining(place, call.scope) as Value - 1;
        }
    }
    range
}

/// What the next term of a sum may come to.
fn room_of_term(sampler: &Sampler, id: PlaceId, total: NameId, term: &Expr, scope: Scope) -> Room {
    let place = &sampler.format.places[id];
    let guard = &sampler.guards[id];
    let is_own_value = term.as_name() == Some(place.name) && guard.is_plain;
    let each = if is_own_value { guard.range } else { term.over(&sampler.plan.ranges) };
    let later_terms = sampler.remaining(place, scope) as Value - 1;
    let so_far = sampler.state.running(total, scope);
    let goal = sampler.state.now[total];
    let left_of = |bound: Value, each: Value| {
        bound.saturating_sub(so_far).saturating_sub(each.saturating_mul(later_terms))
    };

    let is_even =
        sampler.format.name_at(id).is_size || sampler.plan.distribution == Distribution::High;
    let greed = if is_even { 1 } else { 1 + Value::from(sampler.plan.seed % 3) };
    let share = (left_of(goal.most, 0) / (later_terms + 1)).saturating_mul(greed);
    Room {
        allowed: Interval::new(left_of(goal.least, each.most), left_of(goal.most, each.least)),
        fair: Interval::new(Value::MIN, share),
    }
}

/// The part of a name's range in which a term can be within `wanted`.
fn giving(
    sampler: &mut Sampler,
    name: NameId,
    range: Interval,
    term: &Expr,
    wanted: Interval,
) -> Interval {
    if term.as_name().is_some() {
        return range.meet(wanted);
    }
    shave(range, |part| {
        sampler.state.now[name] = part;
        !term.over(&sampler.state.now).meet(wanted).is_empty()
    })
}
