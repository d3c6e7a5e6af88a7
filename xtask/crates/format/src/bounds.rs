//! What a whole format comes to: each name's bounds, which names are sizes, and how long an input is.

use super::{
    Expr, Format, FormatError, Interval, Item, Kind, Line, LoopId, Name, NameId, Parsed, Place,
    Position, SIZE_LIMIT, Total, Value, shave,
};

impl Format {
    pub(super) fn impossible(&self, at: Position) -> FormatError {
        at.error(format!("no input can keep `{}` together with the other rules", self.quote(at)))
    }

    pub(super) fn find_bounds(&mut self) -> Parsed<()> {
        let all = 0..self.names.len();
        let mut bounds = vec![Interval::ANY; all.len()];
        self.propagate(&mut bounds, all.clone())
            .map_err(|rule| self.impossible(self.rules[rule].at))?;
        // A name on one kind of line gets no help from the propagation if it has no value at all.
        let is_read = |name: &Name| matches!(name.kind, Kind::Number | Kind::Word(_));
        for (id, name) in self.names.iter().enumerate().filter(|(_, name)| is_read(name)) {
            let text = name.as_number();
            let mut own =
                name.rules.iter().map(|&rule| &self.rules[rule]).filter(|rule| rule.names == [id]);
            if let Some(rule) = own.find(|rule| rule.narrow(id, &mut bounds).is_empty()) {
                return Err(self.impossible(rule.at));
            }
            let missing = match (bounds[id].least == Value::MIN, bounds[id].most == Value::MAX) {
                (true, true) => "no bounds",
                (true, false) => "no lower bound",
                (false, true) => "no upper bound",
                (false, false) => continue,
            };
            return Err(name.at.error(format!(
                "{text} has {missing}; expected a rule such as `1 ≤ {text} ≤ 100`"
            )));
        }
        // With `u ≠ v` there cannot be just one vertex, which only trying that shows.
        for name in
            all.filter(|&name| matches!(self.names[name].kind, Kind::Number | Kind::Word(_)))
        {
            let tight = shave(bounds[name], |part| self.assuming(&bounds, name, part).is_some());
            let Name { rules, at, .. } = &self.names[name];
            let culprit = || rules.last().map_or(*at, |&rule| self.rules[rule].at);
            bounds =
                self.assuming(&bounds, name, tight).ok_or_else(|| self.impossible(culprit()))?;
        }
        self.names.iter_mut().zip(&bounds).for_each(|(name, bounds)| name.bounds = *bounds);
        let least: Vec<_> = bounds.iter().map(|bounds| Interval::point(bounds.least)).collect();
        if self.bytes_at(&least) > SIZE_LIMIT as f64 {
            let at = self
                .loops
                .iter()
                .max_by_key(|repeat| repeat.count.over(&least).least)
                .map_or(self.names[0].at, |repeat| repeat.at);
            return Err(at.error(format!(
                "even the smallest input is huge; expected at most {} MiB",
                SIZE_LIMIT >> 20
            )));
        }
        Ok(())
    }

    /// About how long an input is whose names are at the tops of these intervals.
    pub fn bytes_at(&self, names: &[Interval]) -> f64 {
        let rounds = |path: &[LoopId]| {
            path.iter()
                .map(|&id| self.loops[id].count.over(names).most.max(0) as f64)
                .product::<f64>()
        };
        let of_place = |place: &Place| {
            let (name, range) = (&self.names[place.name], names[place.name]);
            let marks = |value: Value| u32::from(value < 0) + name.decimals.min(1) * 2;
            let digits =
                |value: Value| (value.unsigned_abs().max(1).ilog10() + 1 + marks(value)) as f64;
            let length = match name.kind {
                Kind::Word(_) => range.most as f64,
                Kind::Number => digits(range.least).max(digits(range.most)),
                _ => return 0.0,
            };
            let on_line = self.places.iter().filter(|other| other.line == place.line);
            let kinds = on_line.filter_map(|other| other.choice).max();
            (length + 1.0) * rounds(&place.path) / kinds.map_or(1.0, |last| last as f64 + 1.0)
        };
        let of_loops = (0..self.loops.len())
            .filter(|&id| self.loops[id].places.is_empty())
            .map(|id| 4.0 * rounds(&self.path_to(Some(id))));
        self.places.iter().map(of_place).chain(of_loops).sum()
    }

    pub(super) fn find_sizes(&mut self) {
        let mut sizes: Vec<_> = self.loops.iter().flat_map(|repeat| repeat.count.names()).collect();
        for place in &self.places {
            let name = &self.names[place.name];
            if let Some(pattern) = name.pattern() {
                let [least, most] = pattern.tree.lengths();
                sizes.extend(pattern.names());
                sizes.extend((least != most && !pattern.is_a_choice()).then_some(place.name));
            } else if !place.path.is_empty() {
                // As the number of vertices bounds the ends of edges.
                let is_outside = |&other: &NameId| {
                    self.places_of(other).all(|other| other.path.len() < place.path.len())
                };
                sizes.extend(name.limits[1].names().into_iter().filter(is_outside));
            }
        }
        for name in sizes {
            self.names[name].is_size =
                !matches!(self.names[name].kind, Kind::Index | Kind::Total(..));
        }
        self.test_cases = self.find_test_cases();
    }

    fn find_test_cases(&self) -> Option<LoopId> {
        let shown = self.body.iter().filter(|item| matches!(item, Item::Line(_) | Item::Repeat(_)));
        let id = match shown.collect::<Vec<_>>()[..] {
            [&Item::Repeat(id)] if self.loops[id].until.is_some() => id,
            [Item::Line(Line { kinds, .. }), &Item::Repeat(id)]
                if kinds.iter().flatten().count() == 1 =>
            {
                id
            }
            _ => return None,
        };
        let count = self.places.first()?.name;
        let is_shared = self.rules.iter().any(|rule| !rule.is_implied && rule.names.len() > 1 && rule.names.contains(&count))
            || self.loops.iter().filter(|repeat| repeat.count.mentions(count)).count() > 1
            || self.names.iter().any(|name| name.pattern().is_some_and(|pattern| pattern.names().contains(&count)))
            || self.names.iter().any(|name| matches!(name.kind, Kind::Total(ref total, None) if !matches!(total, Total::Sum(_))))
            || self.calls.iter().any(|call| call.scope.is_none() && call.property.spans_values());
        (self.loops[id].count == Expr::Name(count) && self.loops[id].index.is_none() && !is_shared)
            .then_some(id)
    }
}
