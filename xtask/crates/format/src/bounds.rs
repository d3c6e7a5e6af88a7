//! What a whole format comes to: each name's bounds, which names are sizes, and how long an input is.

use crate::model::*;
use crate::{Expr, Interval, Value};

impl Format {
    pub(super) fn impossible(&self, at: Position) -> FormatError {
        at.error(format!("no input can keep `{}` together with the other rules", self.quote(at)))
    }

    pub(super) fn find_bounds(&mut self) -> Parsed<()> {
        let mut bounds = vec![Interval::ANY; self.names.len()];
        self.propagate(&mut bounds, 0..self.names.len()).map_err(|at| self.impossible(at))?;
        let written = self.names.iter().enumerate().filter(|(_, name)| name.is_written());
        for (id, name) in written.clone() {
            // A name on one kind of line gets no help from the propagation if it has no value at all.
            let mut own =
                name.rules.iter().map(|&at| &self.rules[at]).filter(|it| it.names == [id]);
            if let Some(rule) = own.find(|rule| rule.narrow(id, &mut bounds).is_empty()) {
                return Err(self.impossible(rule.at));
            }
            let missing = match (bounds[id].least == Value::MIN, bounds[id].most == Value::MAX) {
                (true, true) => "no bounds",
                (true, false) => "no lower bound",
                (false, true) => "no upper bound",
                (false, false) => continue,
            };
            let text = name.as_number();
            let what = format!("{text} has {missing}; expected a rule such as `1 ≤ {text} ≤ 100`");
            return Err(name.at.error(what));
        }
        // With `u ≠ v` there cannot be just one vertex, which only trying that shows.
        for (id, name) in written {
            let culprit = name.rules.last().map_or(name.at, |&rule| self.rules[rule].at);
            let tight = self.possible(&bounds, id, bounds[id]);
            bounds = self.assuming(&bounds, id, tight).ok_or(self.impossible(culprit))?;
        }
        self.names.iter_mut().zip(&bounds).for_each(|(name, bounds)| name.bounds = *bounds);
        let least: Vec<_> = bounds.iter().map(|bounds| Interval::point(bounds.least)).collect();
        if self.bytes_at(&least) > SIZE_LIMIT as f64 {
            let longest = self.loops.iter().max_by_key(|repeat| repeat.count.over(&least).least);
            let (at, most) = (longest.map_or(self.names[0].at, |it| it.at), SIZE_LIMIT >> 20);
            return Err(
                at.error(format!("even the smallest input is huge; expected at most {most} MiB"))
            );
        }
        Ok(())
    }

    /// About how long an input is whose names are at the tops of these intervals.
    pub fn bytes_at(&self, names: &[Interval]) -> f64 {
        let count = |&id: &LoopId| self.loops[id].count.over(names).most.max(0) as f64;
        let rounds = |path: &[LoopId]| path.iter().map(count).product::<f64>();
        let of_place = |place: &Place| {
            let (name, range) = (&self.names[place.name], names[place.name]);
            let marks = |value: Value| u32::from(value < 0) + name.decimals.min(1) * 2;
            let digits = |value: Value| value.unsigned_abs().max(1).ilog10() + 1 + marks(value);
            let length = match name.kind {
                Kind::Word(_) => range.most as f64,
                Kind::Number => digits(range.least).max(digits(range.most)) as f64,
                _ => return 0.0,
            };
            let on_line = self.places.iter().filter(|other| other.line == place.line);
            let kinds = on_line.filter_map(|other| other.choice).max();
            (length + 1.0) * rounds(&place.path) / kinds.map_or(1.0, |last| last as f64 + 1.0)
        };
        let of_text = (0..self.loops.len()).filter(|&id| self.loops[id].places.is_empty());
        let of_text = of_text.map(|id| 4.0 * rounds(&self.path_to(Some(id))));
        self.places.iter().map(of_place).chain(of_text).sum()
    }

    pub(super) fn find_sizes(&mut self) {
        let mut sizes: Vec<_> = self.loops.iter().flat_map(|repeat| repeat.count.names()).collect();
        for place in &self.places {
            let name = &self.names[place.name];
            if let Some(pattern) = name.pattern() {
                let [least, most] = pattern.tree.lengths();
                sizes.extend(pattern.names());
                sizes.extend((least != most && !pattern.is_a_choice).then_some(place.name));
            } else if !place.path.is_empty() {
                // As the number of vertices bounds the ends of edges.
                let is_outside = |other: &Place| other.path.len() < place.path.len();
                let limits = name.limits[1].names().into_iter();
                sizes.extend(limits.filter(|&other| self.places_of(other).all(is_outside)));
            }
        }
        for (id, name) in self.names.iter_mut().enumerate() {
            name.is_size =
                sizes.contains(&id) && !matches!(name.kind, Kind::Index | Kind::Total(..));
        }
        self.test_cases = self.find_test_cases();
    }

    fn find_test_cases(&self) -> Option<LoopId> {
        let shown = self.body.iter().filter(|item| matches!(item, Item::Line(_) | Item::Repeat(_)));
        let is_one_value = |line: &Line| line.kinds.iter().flatten().count() == 1;
        let id = match shown.collect::<Vec<_>>()[..] {
            [&Item::Repeat(id)] if self.loops[id].until.is_some() => id,
            [Item::Line(line), &Item::Repeat(id)] if is_one_value(line) => id,
            _ => return None,
        };
        let count = self.places.first()?.name;
        let mut joint = self.rules.iter().filter(|rule| !rule.is_implied && rule.names.len() > 1);
        let is_shared = joint.any(|rule| rule.names.contains(&count))
            || self.loops.iter().filter(|repeat| repeat.count.mentions(count)).count() > 1
            || self.names.iter().flat_map(Name::pattern).any(|it| it.names().contains(&count));
        let mut of_all =
            self.names.iter().flat_map(Name::total).filter(|(_, scope)| scope.is_none());
        let are_tied = of_all.any(|(total, _)| !matches!(total, Total::Sum(_)))
            || self.calls.iter().any(|call| call.scope.is_none() && call.property.spans_values());
        let is_counted =
            self.loops[id].count == Expr::Name(count) && self.loops[id].index.is_none();
        (is_counted && !is_shared && !are_tied).then_some(id)
    }
}
