//! Each name's bounds as numbers, and the errors for a format that no input can keep.

use crate::expr::NameId;
use crate::format::Format;
use crate::interval::{Interval, Value};
use crate::position::Parsed;
use crate::size::SIZE_LIMIT;
use crate::solve::{assuming, possible, propagate};

/// Fills in the `bounds` of every name.
pub fn find_bounds(format: &mut Format) -> Parsed<()> {
    let all = 0..format.names.len();
    let mut bounds = vec![Interval::ANY; all.len()];
    propagate(format, &mut bounds, all.clone()).map_err(|at| format.impossible(at))?;
    let written: Vec<NameId> = all.filter(|&id| format.names[id].is_written()).collect();
    for &id in &written {
        require_bounded(format, id, &mut bounds)?;
    }
    // With `u ≠ v` there cannot be just one vertex, which only trying that shows.
    for id in written {
        let name = &format.names[id];
        let culprit = name.rules.last().map_or(name.at, |&rule| format.rules[rule].at);
        let tight = possible(format, &bounds, id, bounds[id]);
        bounds = assuming(format, &bounds, id, tight).ok_or(format.impossible(culprit))?;
    }
    for (name, bounds) in format.names.iter_mut().zip(bounds) {
        name.bounds = bounds;
    }
    require_small_input(format)
}

fn require_bounded(format: &Format, id: NameId, bounds: &mut [Interval]) -> Parsed<()> {
    let name = &format.names[id];
    // A name on one kind of line gets no help from the propagation if it has no value at all.
    for &rule in &name.rules {
        let rule = &format.rules[rule];
        if rule.names == [id] && rule.narrow(id, bounds).is_empty() {
            return Err(format.impossible(rule.at));
        }
    }
    let missing = match (bounds[id].least, bounds[id].most) {
        (Value::MIN, Value::MAX) => "no bounds",
        (Value::MIN, _) => "no lower bound",
        (_, Value::MAX) => "no upper bound",
        _ => return Ok(()),
    };
    let text = name.as_number();
    Err(name.at.error(format!("{text} has {missing}; expected a rule such as `1 ≤ {text} ≤ 100`")))
}

fn require_small_input(format: &Format) -> Parsed<()> {
    let least: Vec<_> =
        format.names.iter().map(|name| Interval::point(name.bounds.least)).collect();
    if format.bytes_at(&least) > SIZE_LIMIT as f64 {
        let longest = format.loops.iter().max_by_key(|repeat| repeat.count.over(&least).least);
        let at = longest.map_or_else(|| format.names[0].at, |repeat| repeat.at);
        let most = SIZE_LIMIT >> 20;
        return Err(
            at.error(format!("even the smallest input is huge; expected at most {most} MiB"))
        );
    }
    Ok(())
}
