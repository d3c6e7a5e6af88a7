//! What follows from the rules, said as more comparisons: a tree has N - 1 edges. With those, a
//! count is drawn from a range that leaves room for what comes after it.

use super::Operator::{Add, Divide, Max, Min, Multiply, Subtract};
use super::Relation::{AtMost, Equal, Less, Unequal};
use super::parts::parse_number;
use super::{
    Call, Comparison, Expr, Format, Item, Kind, NameId, Piece, Position, Property, Scope, Total,
    Value,
};

impl Format {
    pub(super) fn imply(&mut self, any_of: impl Into<Vec<Comparison>>, at: Position) {
        self.add_rule(any_of.into(), at, None, true);
    }

    pub(super) fn find_limits(&mut self) {
        for name in 0..self.names.len() {
            self.names[name].limits = [false, true].map(|is_upper| {
                let endless = if is_upper { Value::MAX } else { Value::MIN };
                self.limit(name, is_upper, &mut vec![name]).unwrap_or(endless.into())
            });
        }
    }

    /// A bound by a name of the same loop is followed to that name's own.
    fn limit(&self, name: NameId, is_upper: bool, followed: &mut Vec<NameId>) -> Option<Expr> {
        let depth = |name| self.places_of(name).map(|place| place.path.len()).min();
        let (mut bounds, own_depth) = (Vec::new(), depth(followed[0])?);
        for rule in self.rules.iter().filter(|rule| rule.any_of.len() == 1) {
            let comparison @ Comparison { relation, .. } = &rule.any_of[0];
            let Some((other, is_right)) = comparison.facing(name) else { continue };
            if *relation == Unequal || *relation != Equal && is_right != is_upper {
                continue;
            }
            let is_outside = |&other: &NameId| {
                other < followed[0] && depth(other).is_some_and(|depth| depth < own_depth.max(1))
            };
            if other.names().iter().all(is_outside) {
                bounds.push(if *relation == Less {
                    other.clone().apply(Add, if is_upper { -1 } else { 1 })
                } else {
                    other.clone()
                });
            } else if let Some(&other) = other
                .names()
                .first()
                .filter(|&&only| *other == Expr::Name(only) && !followed.contains(&only))
            {
                followed.push(other);
                bounds.extend(self.limit(other, is_upper, followed));
            }
        }
        bounds.dedup();
        bounds.into_iter().take(4).reduce(|a, b| a.apply(if is_upper { Min } else { Max }, b))
    }

    /// How many values a name has in a scope, if that is settled before the first of them.
    fn value_count(&self, name: NameId, scope: Scope) -> Option<Expr> {
        let mut total: Option<Expr> = None;
        for place in self.places_in(scope).iter().filter(|place| place.name == name) {
            let loops = self.loops_within(place, scope);
            let count = loops
                .iter()
                .map(|&id| self.loops[id].count.clone())
                .reduce(|a, b| a.apply(Multiply, b))
                .unwrap_or(1.into());
            let varies = loops.first().is_some_and(|&id| {
                self.places_in(Some(id)).iter().any(|inner| count.mentions(inner.name))
            });
            if varies || place.choice.is_some() {
                return None;
            }
            total = Some(total.map_or(count.clone(), |total| total.apply(Add, count)));
        }
        total
    }

    /// Its limits, if they are the same for all of its values in a scope.
    fn steady_limits(&self, name: NameId, scope: Scope) -> Option<[Expr; 2]> {
        let limits = &self.names[name].limits;
        let is_deep = |other: NameId| {
            self.places_of(other).any(|place| !self.path_to(scope).starts_with(&place.path))
        };
        let is_steady = |limit: &Expr| {
            !matches!(*limit, Expr::Constant(Value::MIN | Value::MAX))
                && !limit.names().into_iter().any(is_deep)
        };
        limits.iter().all(is_steady).then(|| limits.clone())
    }

    pub(super) fn add_implied_rules(&mut self) {
        let mut implied = Vec::new();
        for repeat in
            self.loops.iter().filter(|repeat| !matches!(repeat.count, Expr::Constant(0..)))
        {
            implied.push((Expr::Constant(0).is(AtMost, repeat.count.clone()), repeat.at));
        }
        for (id, name) in self.names.iter().enumerate() {
            let own = Expr::Name(id);
            let [least, most] = match &name.kind {
                Kind::Word(pattern) => pattern.tree.lengths(),
                Kind::Index => {
                    let counts = self.loops.iter().filter(|repeat| {
                        repeat.index.is_some_and(|index| self.places[index].name == id)
                    });
                    let counts = counts.map(|repeat| repeat.count.clone());
                    [1.into(), counts.fold(Expr::Constant(1), |most, count| most.apply(Max, count))]
                }
                Kind::Total(total, scope) => {
                    let rules = self.implied_by_total(id, total, *scope).unwrap_or_default();
                    implied.extend(rules.into_iter().map(|rule| (rule, name.at)));
                    continue;
                }
                Kind::Number | Kind::Rounds => continue,
            };
            implied.extend(
                [least.is(AtMost, own.clone()), own.is(AtMost, most)].map(|rule| (rule, name.at)),
            );
        }
        for call in &self.calls {
            let own = Expr::Name(call.names[0]);
            match (call.property, self.names[call.names[0]].pattern()) {
                (Property::Member, _) => {
                    let [least, most] = self.names[call.names[1]].limits.clone();
                    implied.extend(
                        [least.is(AtMost, own.clone()), own.is(AtMost, most)]
                            .map(|rule| (rule, call.at)),
                    );
                }
                (Property::DistinctLetters, Some(pattern)) => {
                    implied.push((own.is(AtMost, pattern.alphabet.len() as Value), call.at))
                }
                _ => {}
            }
            implied.extend(
                self.implied_by_call(call.property, &call.names, call.scope)
                    .map(|rule| (rule, call.at)),
            );
        }
        implied.into_iter().for_each(|(rule, at)| self.imply([rule], at));

        for id in 0..self.calls.len() {
            let Call { property, names, at, scope } = self.calls[id].clone();
            let sides = self.places_of(names[0]).next().and_then(|place| self.sides(place));
            if matches!(property, Property::Tree | Property::Simple | Property::Acyclic) {
                self.imply([Expr::Name(names[0]).is(Unequal, Expr::Name(names[1]))], at);
            } else if let (Property::Symmetric, Some([height, width])) = (property, sides) {
                // Nothing else checks this one.
                self.add_rule(vec![height.is(Equal, width)], at, scope, false);
            }
        }
        for id in 0..self.loops.len() {
            if let Some(any_of) = self.unlike_last_line(id) {
                self.imply(any_of, self.loops[id].at);
            }
        }
    }

    /// A round of `repeat until "0 0"` cannot begin with `0 0`.
    fn unlike_last_line(&self, id: usize) -> Option<Vec<Comparison>> {
        let last: Vec<_> =
            self.loops[id].until.as_ref()?.last_line.as_ref()?.split_ascii_whitespace().collect();
        let of_list = [Piece::Value(self.loops[id].values().start)];
        let pieces = match self.loops[id].body.first() {
            None => &of_list[..],
            Some(Item::Line(line)) if line.kinds.len() == 1 => &line.kinds[0],
            Some(_) => return None,
        };
        let differs = |(piece, token): (&Piece, &&str)| {
            let &Piece::Value(place) = piece else { return None };
            let (id, name) = (self.places[place].name, &self.names[self.places[place].name]);
            Some(Expr::Name(id).is(
                Unequal,
                parse_number(token, name.decimals).filter(|_| name.pattern().is_none())?,
            ))
        };
        let can_be_empty = |piece: &Piece| matches!(piece, Piece::List(list) if !self.loops[*list].count.names().is_empty());
        pieces
            .get(last.len()..)?
            .iter()
            .all(can_be_empty)
            .then(|| pieces.iter().zip(&last).map(differs).collect())?
    }

    fn implied_by_total(&self, id: NameId, total: &Total, scope: Scope) -> Option<Vec<Comparison>> {
        let own = Expr::Name(id);
        match total {
            &Total::Sum(Expr::Name(name)) => {
                let (count, [least, most]) = (
                    self.value_count(name, scope)?,
                    self.steady_limits(name, scope).or_else(|| {
                        let [least, most] = self.names[name].pattern()?.tree.lengths();
                        (least.names().is_empty() && most.names().is_empty())
                            .then_some([least, most])
                    })?,
                );
                Some(vec![
                    count.clone().apply(Multiply, least).is(AtMost, own.clone()),
                    own.is(AtMost, count.apply(Multiply, most)),
                ])
            }
            Total::Sum(_) => None,
            Total::Count(name, symbols) => {
                let mut rules = vec![Expr::Constant(0).is(AtMost, own.clone())];
                // This count, and the earlier ones that cannot share a cell with it or each other.
                let (mut sum, mut taken) = (own, symbols.clone());
                for (other, symbols) in
                    self.counts_of(*name, scope).filter(|(other, _)| *other < id)
                {
                    if !symbols.iter().any(|symbol| taken.contains(symbol)) {
                        sum = sum.apply(Add, Expr::Name(other));
                        taken.extend(symbols);
                    }
                }
                rules.extend(
                    self.cell_count(*name, scope, &taken).map(|cells| sum.is(AtMost, cells)),
                );
                Some(rules)
            }
            &(Total::First(name) | Total::Last(name))
                if self.names[name].pattern().is_none()
                    && !self.calls.iter().any(|call| call.property.is_of_a_grid()) =>
            {
                let [least, most] = self.steady_limits(name, scope)?;
                Some(vec![least.is(AtMost, own.clone()), own.is(AtMost, most)])
            }
            Total::First(_) | Total::Last(_) => None,
        }
    }

    /// The counts on a name in a scope, each with its symbols.
    pub fn counts_of(
        &self,
        name: NameId,
        scope: Scope,
    ) -> impl Iterator<Item = (NameId, &[Value])> {
        self.names.iter().enumerate().filter_map(move |(id, total)| match &total.kind {
            Kind::Total(Total::Count(of, symbols), own) if (*of, *own) == (name, scope) => {
                Some((id, &symbols[..]))
            }
            _ => None,
        })
    }

    /// The most numbers or letters that can be among `symbols`.
    fn cell_count(&self, name: NameId, scope: Scope, symbols: &[Value]) -> Option<Expr> {
        let (values, place) = (self.value_count(name, scope)?, self.places_of(name).next()?);
        let cells = match self.names[name].pattern() {
            Some(_) if values == 1.into() => Expr::Name(name),
            Some(pattern) => values.apply(Multiply, pattern.tree.lengths()[1].clone()),
            None => values,
        };
        let has_other_rim = self.calls.iter().any(|call| {
            call.names == [name]
                && matches!(call.property, Property::Rim(rim) if !symbols.contains(&rim))
        });
        Some(
            match self
                .sides(place)
                .filter(|_| has_other_rim && self.loops[place.rows.unwrap_or(0)].parent == scope)
            {
                Some([height, width]) => height
                    .apply(Subtract, 2)
                    .apply(Max, 0)
                    .apply(Multiply, width.apply(Subtract, 2).apply(Max, 0)),
                None => cells,
            },
        )
    }

    fn implied_by_call(
        &self,
        property: Property,
        names: &[NameId],
        scope: Scope,
    ) -> Option<Comparison> {
        let count = self.value_count(names[0], scope)?;
        if let (Property::Distinct, &[name], Some(pattern)) =
            (property, names, self.names[names[0]].pattern())
        {
            // Of each length there are at most so many words, and fewer of all the shorter ones.
            let longest =
                pattern.tree.lengths()[1].clone().apply(Min, self.names[name].limits[1].clone());
            let letters = pattern.alphabet.len() as Value;
            let most = Expr::Constant(letters).apply(super::Operator::Power, longest.clone());
            let has_one_length = pattern.tree.lengths()[0] == longest;
            let most =
                if has_one_length { most } else { most.apply(Multiply, 2).apply(Add, longest) };
            return Some(count.is(AtMost, most));
        }
        let limits: Vec<_> =
            names.iter().map(|&name| self.steady_limits(name, scope)).collect::<Option<_>>()?;
        let width = |[least, most]: [Expr; 2]| most.apply(Subtract, least).apply(Add, 1);
        let either = |[a, b]: [Expr; 2], [c, d]: [Expr; 2]| {
            [if a == c { a } else { a.apply(Min, c) }, if b == d { b } else { b.apply(Max, d) }]
        };
        let vertices = width(limits.iter().cloned().reduce(either)?);
        let others = vertices.clone().apply(Subtract, 1);
        let is_distinct = |call: &Call| call.property == Property::Distinct && call.names == names;
        let arrows = vertices.clone().apply(Multiply, others.clone());
        let relation = (names.len() == 2 && limits[0] == limits[1])
            .then(|| self.relation(names[0], names[1]))
            .flatten();
        Some(match (property, relation.map(|(relation, _)| relation)) {
            (Property::Tree, _) => count.is(Equal, others),
            (Property::Connected, _) => others.is(AtMost, count),
            (Property::StronglyConnected, _) => {
                vertices.apply(Min, others.apply(Multiply, 2)).is(AtMost, count)
            }
            (Property::Simple, _) | (Property::Distinct, Some(Less)) => {
                count.is(AtMost, arrows.apply(Divide, 2))
            }
            (Property::Acyclic, _) if self.calls.iter().any(is_distinct) => {
                count.is(AtMost, arrows.apply(Divide, 2))
            }
            (Property::Distinct, Some(AtMost)) => {
                count.is(AtMost, arrows.apply(Divide, 2).apply(Add, vertices))
            }
            (Property::Distinct, Some(Unequal)) => count.is(AtMost, arrows),
            (Property::Distinct, _) => {
                count.is(AtMost, limits.into_iter().map(width).reduce(|a, b| a.apply(Multiply, b))?)
            }
            _ => return None,
        })
    }
}
