//! What follows from the rules, said as more comparisons: a tree has N - 1 edges. With those, a
//! count is drawn from a range that leaves room for what comes after it.

use itertools::Itertools;

use crate::Operator::{Max, Min, Power};
use crate::Relation::{AtMost, Equal, Less, Unequal};
use crate::model::*;
use crate::parts::parse_number;
use crate::{Comparison, Expr, NameId, Value};

fn between(name: NameId, [least, most]: [Expr; 2]) -> Vec<Comparison> {
    vec![least.is(AtMost, Expr::Name(name)), Expr::Name(name).is(AtMost, most)]
}

impl Format {
    pub(super) fn imply(&mut self, any_of: impl Into<Vec<Comparison>>, at: Position) {
        self.add_rule(any_of.into(), at, None);
        self.rules.last_mut().expect("it was just added").is_implied = true;
    }

    pub(super) fn find_limits(&mut self) {
        for name in 0..self.names.len() {
            let limit = |(is_upper, endless): (_, Value)| {
                self.limit(name, is_upper, &mut vec![name]).unwrap_or(endless.into())
            };
            self.names[name].limits = [(false, Value::MIN), (true, Value::MAX)].map(limit);
        }
    }

    /// A bound by a name of the same loop is followed to that name's own.
    fn limit(&self, name: NameId, is_upper: bool, followed: &mut Vec<NameId>) -> Option<Expr> {
        let depth = |name| self.places_of(name).map(|place| place.path.len()).min();
        let (first, mut bounds) = (followed[0], Vec::new());
        let own_depth = depth(first)?.max(1);
        let is_outside = |&it: &NameId| it < first && depth(it).is_some_and(|it| it < own_depth);
        for bound in self.rules.iter().filter_map(Rule::bound) {
            let is_wanted = |&(_, is_right): &_| is_right == is_upper || bound.relation == Equal;
            let Some((other, _)) = bound.facing(name).filter(is_wanted) else { continue };
            match *other {
                _ if other.names().iter().all(is_outside) => bounds.push(match bound.relation {
                    Less => other.clone() + if is_upper { -1 } else { 1 },
                    _ => other.clone(),
                }),
                Expr::Name(other) if !followed.contains(&other) => {
                    followed.push(other);
                    bounds.extend(self.limit(other, is_upper, followed));
                }
                _ => {}
            }
        }
        let tightest = if is_upper { Min } else { Max };
        bounds.into_iter().dedup().take(4).reduce(|a, b| a.apply(tightest, b))
    }

    /// How many values a name has in a scope, if that is settled before the first of them.
    fn value_count(&self, name: NameId, scope: Scope) -> Option<Expr> {
        let of_place = |place: &Place| {
            let loops = self.loops_within(place, scope);
            let counts = loops.iter().map(|&id| self.loops[id].count.clone());
            let count = counts.reduce(|a, b| a * b).unwrap_or(1.into());
            let varies = loops.first().is_some_and(|&id| self.varies_in(&count, id));
            (!varies && place.choice.is_none()).then_some(count)
        };
        let places = self.places_in(scope).iter().filter(|place| place.name == name);
        places.map(of_place).reduce(|a, b| Some(a? + b?))?
    }

    /// Its limits, if they are the same for all of its values in a scope.
    fn steady_limits(&self, name: NameId, scope: Scope) -> Option<[Expr; 2]> {
        let (limits, path) = (&self.names[name].limits, self.path_to(scope));
        let is_deep = |other| self.places_of(other).any(|place| !path.starts_with(&place.path));
        let is_open = |limit: &Expr| matches!(*limit, Expr::Constant(Value::MIN | Value::MAX));
        let varies = limits.iter().flat_map(Expr::names).any(is_deep);
        (!varies && !limits.iter().any(is_open)).then(|| limits.clone())
    }

    pub(super) fn add_implied_rules(&mut self) {
        let of_loops = self.loops.iter().filter(|it| !matches!(it.count, Expr::Constant(0..)));
        let of_loops =
            of_loops.map(|it| (vec![Expr::Constant(0).is(AtMost, it.count.clone())], it.at));
        let names = self.names.iter().zip(0..);
        let of_names =
            names.map(|(name, id)| (self.implied_by_name(id).unwrap_or_default(), name.at));
        let of_calls = self.calls.iter().map(|call| (self.implied_by_call(call), call.at));
        for (rules, at) in of_loops.chain(of_names).chain(of_calls).collect_vec() {
            rules.into_iter().for_each(|rule| self.imply([rule], at));
        }
        for Call { property, names, at, scope } in self.calls.clone() {
            let sides = self.places_of(names[0]).next().and_then(|place| self.sides(place));
            if matches!(property, Property::Tree | Property::Simple | Property::Acyclic) {
                self.imply([Expr::Name(names[0]).is(Unequal, Expr::Name(names[1]))], at);
            } else if let (Property::Symmetric, Some([height, width])) = (property, sides) {
                // Nothing else checks this one.
                self.add_rule(vec![height.is(Equal, width)], at, scope);
            }
        }
        for id in 0..self.loops.len() {
            if let Some(any_of) = self.unlike_last_line(&self.loops[id]) {
                self.imply(any_of, self.loops[id].at);
            }
        }
    }

    /// The number of a grid's rows and of its columns.
    fn sides(&self, place: &Place) -> Option<[Expr; 2]> {
        let width = match self.names[place.name].pattern() {
            Some(pattern) => pattern.tree.lengths()[0].clone(),
            None => self.loops[*place.path.last()?].count.clone(),
        };
        Some([self.loops[place.rows?].count.clone(), width])
    }

    /// A round of `repeat until "0 0"` cannot begin with `0 0`.
    fn unlike_last_line(&self, repeat: &Loop) -> Option<Vec<Comparison>> {
        let last = repeat.until.as_ref()?.last_line.as_ref()?.split_ascii_whitespace();
        let pieces = match repeat.body.first() {
            None => &vec![Piece::Value(repeat.values().start)],
            Some(Item::Line(line)) if line.kinds.len() == 1 => &line.kinds[0],
            Some(_) => return None,
        };
        let differs = |(piece, token): (&Piece, &str)| {
            let &Piece::Value(place) = piece else { return None };
            let name = Some(self.name_at(place)).filter(|name| name.pattern().is_none())?;
            let value = parse_number(token, name.decimals)?;
            Some(Expr::Name(self.places[place].name).is(Unequal, value))
        };
        let can_be_empty = |piece: &Piece| matches!(piece, Piece::List(list) if !self.loops[*list].count.names().is_empty());
        let can_end = pieces.get(last.clone().count()..)?.iter().all(can_be_empty);
        can_end.then(|| pieces.iter().zip(last).map(differs).collect())?
    }

    fn implied_by_name(&self, id: NameId) -> Option<Vec<Comparison>> {
        let limits = match self.names[id].kind {
            Kind::Word(ref pattern) => pattern.tree.lengths(),
            Kind::Index => {
                let is_own = |place: PlaceId| self.places[place].name == id;
                let loops = self.loops.iter().filter(|repeat| repeat.index.is_some_and(is_own));
                [1.into(), loops.fold(Expr::from(1), |most, it| most.apply(Max, it.count.clone()))]
            }
            Kind::Total(Total::Sum(Expr::Name(name)), scope) => {
                let lengths = self.names[name].pattern().map(|pattern| pattern.tree.lengths());
                let fixed = lengths.filter(|both| both.iter().all(|it| it.names().is_empty()));
                let count = self.value_count(name, scope)?;
                self.steady_limits(name, scope).or(fixed)?.map(|each| count.clone() * each)
            }
            Kind::Total(Total::Count(name, ref symbols), scope) => {
                // This count, and the earlier ones that cannot share a cell with it or each other.
                let (mut sum, mut taken) = (Expr::Name(id), symbols.clone());
                for (other, total) in self.names[..id].iter().enumerate() {
                    let Kind::Total(Total::Count(of, symbols), own) = &total.kind else { continue };
                    if (*of, *own) == (name, scope) && !symbols.iter().any(|it| taken.contains(it))
                    {
                        sum = sum + Expr::Name(other);
                        taken.extend(symbols);
                    }
                }
                let room = self.cell_count(name, scope, &taken).map(|cells| sum.is(AtMost, cells));
                let floor = Expr::Constant(0).is(AtMost, Expr::Name(id));
                return Some([floor].into_iter().chain(room).collect());
            }
            Kind::Total(Total::First(name) | Total::Last(name), scope) => {
                let has_grid_rule = self.calls.iter().any(|call| call.property.is_of_a_grid());
                let is_free = self.names[name].pattern().is_none() && !has_grid_rule;
                self.steady_limits(name, scope).filter(|_| is_free)?
            }
            _ => return None,
        };
        Some(between(id, limits))
    }

    /// The most numbers or letters that can be among `symbols`.
    fn cell_count(&self, name: NameId, scope: Scope, symbols: &[Value]) -> Option<Expr> {
        let (values, place) = (self.value_count(name, scope)?, self.places_of(name).next()?);
        let is_other = |it| matches!(it, Property::Rim(rim) if !symbols.contains(&rim));
        let has_other_rim = self.calls.iter().any(|it| it.names == [name] && is_other(it.property));
        let is_one_grid = place.rows.is_some_and(|rows| self.loops[rows].parent == scope);
        Some(match (self.sides(place), self.names[name].pattern()) {
            (Some([height, width]), _) if has_other_rim && is_one_grid => {
                (height - 2).apply(Max, 0) * (width - 2).apply(Max, 0)
            }
            (_, Some(_)) if values == 1.into() => Expr::Name(name),
            (_, Some(pattern)) => values * pattern.tree.lengths()[1].clone(),
            (_, None) => values,
        })
    }

    fn implied_by_call(&self, call: &Call) -> Vec<Comparison> {
        let own = call.names[0];
        match (call.property, self.names[own].pattern()) {
            (Property::Member, _) => between(own, self.names[call.names[1]].limits.clone()),
            (Property::DistinctLetters, Some(pattern)) => {
                vec![Expr::Name(own).is(AtMost, pattern.alphabet.len() as Value)]
            }
            _ => self.bound_on_count(call).into_iter().collect(),
        }
    }

    /// What a call says of how many values its names have.
    fn bound_on_count(&self, call: &Call) -> Option<Comparison> {
        use Property::*;
        let &Call { property, ref names, scope, .. } = call;
        let (count, first) = (self.value_count(names[0], scope)?, &self.names[names[0]]);
        if let (Distinct, 1, Some(pattern)) = (property, names.len(), first.pattern()) {
            // Of each length there are at most so many words, and fewer of all the shorter ones.
            let [shortest, longest] = pattern.tree.lengths();
            let longest = longest.apply(Min, first.limits[1].clone());
            let most =
                Expr::Constant(pattern.alphabet.len() as Value).apply(Power, longest.clone());
            let most = if shortest == longest { most } else { most * 2 + longest };
            return Some(count.is(AtMost, most));
        }
        let limits = names.iter().map(|&name| self.steady_limits(name, scope));
        let limits: Vec<_> = limits.collect::<Option<_>>()?;
        let width = |[least, most]: [Expr; 2]| most - least + 1;
        let either = |[a, b]: [Expr; 2], [c, d]: [Expr; 2]| {
            [if a == c { a } else { a.apply(Min, c) }, if b == d { b } else { b.apply(Max, d) }]
        };
        let vertices = width(limits.iter().cloned().reduce(either)?);
        let others = vertices.clone() - 1;
        let arrows = vertices.clone() * others.clone();
        let is_distinct = |call: &Call| call.property == Distinct && call.names == *names;
        let are_alike = names.len() == 2 && limits[0] == limits[1];
        let relation = are_alike.then(|| self.relation(names[0], names[1])).flatten();
        Some(match (property, relation) {
            (Tree, _) => count.is(Equal, others),
            (Connected, _) => others.is(AtMost, count),
            (StronglyConnected, _) => vertices.apply(Min, others * 2).is(AtMost, count),
            (Simple, _) | (Distinct, Some((Less, _))) => count.is(AtMost, arrows / 2),
            (Acyclic, _) if self.calls.iter().any(is_distinct) => count.is(AtMost, arrows / 2),
            (Distinct, Some((AtMost, _))) => count.is(AtMost, arrows / 2 + vertices),
            (Distinct, Some((Unequal, _))) => count.is(AtMost, arrows),
            (Distinct, _) => count.is(AtMost, limits.into_iter().map(width).reduce(|a, b| a * b)?),
            _ => return None,
        })
    }
}
