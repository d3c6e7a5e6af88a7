//! Each name's bounds as formulas, in names that are read outside its loop.

use itertools::Itertools;

use crate::comparison::Relation;
use crate::expr::{Expr, Limits, NameId, Operator};
use crate::format::Format;
use crate::interval::{End, Value};
use crate::model::Rule;

/// Of many bounds on one end, only so many go into its formula.
const MOST_BOUNDS: usize = 4;

/// Fills in the `limits` of every name.
pub fn find_limits(format: &mut Format) {
    for name in 0..format.names.len() {
        let least = limit(format, name, End::Lower, &mut vec![name]);
        let most = limit(format, name, End::Upper, &mut vec![name]);
        format.names[name].limits =
            Limits::new(least.unwrap_or(Value::MIN.into()), most.unwrap_or(Value::MAX.into()));
    }
}

/// One end of a name's range. A bound by a name of the same loop is followed to that name's own.
/// `followed` starts with the name that all this is for.
fn limit(format: &Format, name: NameId, end: End, followed: &mut Vec<NameId>) -> Option<Expr> {
    let depth = |name| format.places_of(name).map(|place| place.path.len()).min();
    let subject = followed[0];
    let own_depth = depth(subject)?.max(1);
    let is_outside =
        |&other: &NameId| other < subject && depth(other).is_some_and(|depth| depth < own_depth);

    let mut bounds = Vec::new();
    for bound in format.rules.iter().filter_map(Rule::bound) {
        let Some(facing) = bound.facing(name) else { continue };
        if facing.end != end && bound.relation != Relation::Equal {
            continue;
        }
        if facing.other.names().iter().all(is_outside) {
            let other = facing.other.clone();
            let inwards = if end == End::Upper { -1 } else { 1 };
            bounds.push(if bound.relation == Relation::Less { other + inwards } else { other });
        } else if let Some(other) = facing.other.as_name()
            && !followed.contains(&other)
        {
            followed.push(other);
            bounds.extend(limit(format, other, end, followed));
        }
    }
    let tightest = if end == End::Upper { Operator::Min } else { Operator::Max };
    bounds.into_iter().dedup().take(MOST_BOUNDS).reduce(|a, b| a.apply(tightest, b))
}
