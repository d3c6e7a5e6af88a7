//! Narrowing the intervals of names to what the rules leave them.

use std::collections::VecDeque;

use super::{Format, Interval, NameId, Rule, RuleId, Value};

/// `a < b < a` would narrow by one for ever.
const MOST_STEPS: usize = 600;

/// Cuts off both ends of `range` that `is_possible` rules out. It may leave nothing.
pub fn shave(mut range: Interval, mut is_possible: impl FnMut(Interval) -> bool) -> Interval {
    for is_lower in [true, false] {
        // Intervals overestimate, so one cut may not get as far as a possible value.
        for _ in 0..4 {
            let (end, mut far) =
                if is_lower { (range.least, range.most) } else { (range.most, range.least) };
            if range.is_empty() || is_possible(Interval::point(end)) {
                break;
            } else if !is_possible(range) {
                return Interval::EMPTY;
            }
            let mut near = end;
            while near.abs_diff(far) > 1 {
                let middle = Value::midpoint(near, far);
                *(if is_possible(Interval::around([end, middle])) {
                    &mut far
                } else {
                    &mut near
                }) = middle;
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
        if let Some(bound) = self.any_of[0].bound_on(name, names).filter(|_| self.any_of.len() == 1)
        {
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
    pub fn propagate(
        &self,
        names: &mut [Interval],
        changed: impl IntoIterator<Item = NameId>,
    ) -> Result<(), RuleId> {
        let mut waiting = VecDeque::from_iter(changed);
        for _ in 0..MOST_STEPS + waiting.len() {
            let Some(source) = waiting.pop_front() else { break };
            for &id in &self.names[source].rules {
                let rule = &self.rules[id];
                for (&name, conditions) in rule.names.iter().zip(&rule.conditions) {
                    let go_round = |loops: &[usize], names: &[Interval]| {
                        loops.iter().all(|&id| self.loops[id].count.over(names).least > 0)
                    };
                    if !conditions.as_ref().is_some_and(|loops| go_round(loops, names)) {
                        continue;
                    }
                    let narrowed = rule.narrow(name, names);
                    if narrowed.is_empty() {
                        // A name that need not be read may well have no value.
                        if self.certain_path(name).is_some_and(|loops| go_round(&loops, names)) {
                            return Err(id);
                        }
                    } else if narrowed != std::mem::replace(&mut names[name], narrowed)
                        && !waiting.contains(&name)
                    {
                        waiting.push_back(name);
                    }
                }
            }
        }
        Ok(())
    }

    /// The intervals after one name is kept within `part`, if the rules allow that.
    pub fn assuming(
        &self,
        names: &[Interval],
        name: NameId,
        part: Interval,
    ) -> Option<Vec<Interval>> {
        let mut names = names.to_vec();
        names[name] = names[name].meet(part);
        (!names[name].is_empty() && self.propagate(&mut names, [name]).is_ok()).then_some(names)
    }

    /// The value nearest to `wish` that the rules allow a name, and the intervals that follow.
    pub fn fixing(&self, names: &[Interval], name: NameId, wish: Value) -> Option<Vec<Interval>> {
        let (range, wish) = (names[name], names[name].nearest(wish));
        let at = |value| self.assuming(names, name, Interval::point(value));
        let within = |least, most| {
            shave(Interval::new(least, most), |part| self.assuming(names, name, part).is_some())
        };
        at(wish)
            .or_else(|| at(within(range.least, wish).most))
            .or_else(|| at(within(wish, range.most).least))
    }
}
