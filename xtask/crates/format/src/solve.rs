//! Narrowing the intervals of names to what the rules leave them.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Checked, Format, Interval, NameId, Rule, Value};

/// An interval for each name.
type Ranges = Vec<Interval>;

/// `a < b < a` would narrow by one for ever.
const MOST_STEPS: usize = 600;

/// Cuts off both ends of `range` that `is_possible` rules out. It may leave nothing.
pub fn shave(mut range: Interval, mut is_possible: impl FnMut(Interval) -> bool) -> Interval {
    for is_lower in [true, false] {
        // Intervals overestimate, so one cut may not get as far as a possible value.
        for _ in 0..4 {
            let Interval { least, most } = range;
            let (end, mut far) = if is_lower { (least, most) } else { (most, least) };
            if range.is_empty() || is_possible(Interval::point(end)) {
                break;
            } else if !is_possible(range) {
                return Interval::EMPTY;
            }
            let mut near = end;
            while near.abs_diff(far) > 1 {
                let middle = Value::midpoint(near, far);
                let is_enough = is_possible(Interval::around([end, middle]));
                (near, far) = if is_enough { (near, middle) } else { (middle, far) };
            }
            *(if is_lower { &mut range.least } else { &mut range.most }) = far;
        }
    }
    range
}

impl Rule {
    #[inline]
    pub fn may_hold(&self, names: &[Interval]) -> bool {
        self.any_of.iter().any(|comparison| comparison.may_hold(names))
    }

    /// What it leaves of a name's interval.
    pub fn narrow(&self, name: NameId, names: &mut [Interval]) -> Interval {
        let before = names[name];
        if let Some(bound) = self.only().and_then(|only| only.bound_on(name, names)) {
            return before.meet(bound);
        }
        let after = shave(before, |part| {
            names[name] = part;
            self.may_hold(names)
        });
        names[name] = before;
        after
    }
}

impl Format {
    /// Passes on what has been learned of the `changed` names, or gives the rule that leaves a name
    /// no value.
    pub fn propagate(&self, names: &mut [Interval], changed: Range<NameId>) -> Checked {
        let go_round = |loops: &[usize], names: &[Interval]| {
            loops.iter().all(|&id| self.loops[id].count.over(names).least > 0)
        };
        let mut waiting = VecDeque::from_iter(changed);
        for _ in 0..MOST_STEPS + waiting.len() {
            let Some(source) = waiting.pop_front() else { break };
            for rule in self.names[source].rules.iter().map(|&id| &self.rules[id]) {
                for (&name, conditions) in rule.names.iter().zip(&rule.conditions) {
                    if !conditions.as_ref().is_some_and(|loops| go_round(loops, names)) {
                        continue;
                    }
                    let narrowed = rule.narrow(name, names);
                    if narrowed.is_empty() {
                        // A name that need not be read may well have no value.
                        let loops = self.certain_path(name);
                        rule.at.demands(loops.is_none_or(|loops| !go_round(&loops, names)))?;
                    } else if narrowed != names[name] {
                        names[name] = narrowed;
                        waiting.extend((!waiting.contains(&name)).then_some(name));
                    }
                }
            }
        }
        Ok(())
    }

    /// The intervals after one name is kept within `part`, if the rules allow that.
    pub fn assuming(&self, names: &[Interval], name: NameId, part: Interval) -> Option<Ranges> {
        let mut names = names.to_vec();
        names[name] = names[name].meet(part);
        let is_possible =
            !names[name].is_empty() && self.propagate(&mut names, name..name + 1).is_ok();
        is_possible.then_some(names)
    }

    /// The part of a name's `range` that the rules do not exclude.
    pub(crate) fn possible(&self, names: &[Interval], name: NameId, range: Interval) -> Interval {
        shave(range, |part| self.assuming(names, name, part).is_some())
    }

    /// The value nearest to `wish` that the rules allow a name, and the intervals that follow.
    pub fn fixing(&self, names: &[Interval], name: NameId, wish: Value) -> Option<Ranges> {
        let (range, wish) = (names[name], names[name].nearest(wish));
        let at = |value| self.assuming(names, name, Interval::point(value));
        let below = || at(self.possible(names, name, Interval { most: wish, ..range }).most);
        let above = || at(self.possible(names, name, Interval { least: wish, ..range }).least);
        at(wish).or_else(below).or_else(above)
    }
}
