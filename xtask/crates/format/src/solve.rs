//! Narrowing the intervals of names to what the rules leave them.

use std::collections::VecDeque;
use std::ops::Range;

use crate::expr::NameId;
use crate::format::Format;
use crate::interval::{Interval, Value, shave};
use crate::model::LoopId;
use crate::position::Checked;

/// An interval for each name.
pub type Ranges = Vec<Interval>;

/// `a < b < a` would narrow by one for ever.
const MOST_STEPS: usize = 600;

/// Passes on what has been learned of the `changed` names, or gives the rule that leaves a name no
/// value.
pub fn propagate(format: &Format, names: &mut [Interval], changed: Range<NameId>) -> Checked {
    let mut waiting = VecDeque::from_iter(changed);
    for _ in 0..MOST_STEPS + waiting.len() {
        let Some(source) = waiting.pop_front() else { break };
        for &rule in &format.names[source].rules {
            let rule = &format.rules[rule];
            for (&name, conditions) in rule.names.iter().zip(&rule.conditions) {
                if !are_entered(format, conditions.as_deref(), names) {
                    continue;
                }
                let narrowed = rule.narrow(name, names);
                if narrowed.is_empty() {
                    // A name that need not be read may well have no value.
                    if are_entered(format, format.certain_path(name).as_deref(), names) {
                        return Err(rule.at);
                    }
                } else if narrowed != names[name] {
                    names[name] = narrowed;
                    if !waiting.contains(&name) {
                        waiting.push_back(name);
                    }
                }
            }
        }
    }
    Ok(())
}

/// Whether there are such loops, and all of them go round for certain.
fn are_entered(format: &Format, loops: Option<&[LoopId]>, names: &[Interval]) -> bool {
    let Some(loops) = loops else { return false };
    loops.iter().all(|&id| format.loops[id].count.over(names).least > 0)
}

/// The intervals after one name is kept within `part`, if the rules allow that.
pub fn assuming(
    format: &Format,
    names: &[Interval],
    name: NameId,
    part: Interval,
) -> Option<Ranges> {
    let mut names = names.to_vec();
    names[name] = names[name].meet(part);
    if names[name].is_empty() {
        return None;
    }
    propagate(format, &mut names, name..name + 1).ok()?;
    Some(names)
}

/// The part of a name's `range` that the rules do not exclude.
pub fn possible(format: &Format, names: &[Interval], name: NameId, range: Interval) -> Interval {
    shave(range, |part| assuming(format, names, name, part).is_some())
}

/// The intervals after a name gets `wish`, or else the nearest value that the rules allow.
pub fn fixing(format: &Format, names: &[Interval], name: NameId, wish: Value) -> Option<Ranges> {
    let range = names[name];
    let wish = range.nearest(wish);
    let at = |value| assuming(format, names, name, Interval::point(value));
    let below = || at(possible(format, names, name, Interval::new(range.least, wish)).most);
    let above = || at(possible(format, names, name, Interval::new(wish, range.most)).least);
    at(wish).or_else(below).or_else(above)
}
