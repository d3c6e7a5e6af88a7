//! Tying the rules to the picture: where each is checked.

use super::{
    Check, Comparison, Expr, Format, Item, Kind, Line, LoopId, NameId, Parsed, Piece, Place,
    PlaceId, Position, Property, Rule, RuleId, Scope,
};

impl Format {
    pub(super) fn linked(mut self) -> Parsed<Self> {
        self.mark_loops();
        self.check_counts()?;
        self.link_calls()?;
        self.find_limits();
        self.add_implied_rules();
        self.link_totals()?;
        (0..self.rules.len()).try_for_each(|rule| self.link_rule(rule))?;
        self.find_bounds()?;
        self.find_sizes();
        Ok(self)
    }

    pub(super) fn add_rule(
        &mut self,
        any_of: Vec<Comparison>,
        at: Position,
        scope: Scope,
        is_implied: bool,
    ) {
        let mut names: Vec<_> = any_of
            .iter()
            .flat_map(|each| [each.left.names(), each.right.names()].concat())
            .collect();
        names.sort_unstable();
        names.dedup();
        self.rules.push(Rule { any_of, at, scope, is_implied, names, conditions: Vec::new() });
    }

    pub(super) fn path_to(&self, scope: Scope) -> Vec<LoopId> {
        let mut path: Vec<_> = std::iter::successors(scope, |&id| self.loops[id].parent).collect();
        path.reverse();
        path
    }

    /// The loops that must go round for a name to get a value. `None` if even then it may not.
    pub(super) fn certain_path(&self, name: NameId) -> Option<Vec<LoopId>> {
        match self.names[name].kind {
            Kind::Total(_, scope) => Some(self.path_to(scope)),
            _ => self
                .places_of(name)
                .find(|place| place.choice.is_none())
                .map(|place| place.path.clone()),
        }
    }

    fn body_mut(&mut self, scope: Scope) -> &mut Vec<Item> {
        match scope {
            Some(id) => &mut self.loops[id].body,
            None => &mut self.body,
        }
    }

    /// Finds the loops that are not plain, and the grids.
    fn mark_loops(&mut self) {
        let totals = self.names.iter().filter_map(|name| name.total()?.1);
        let scopes = self
            .loops
            .iter()
            .map(|repeat| repeat.parent)
            .chain(self.calls.iter().map(|call| call.scope));
        for id in Vec::from_iter(scopes.flatten().chain(totals)) {
            self.loops[id].is_plain = false;
        }
        for (id, rows) in self.loops.iter().enumerate() {
            let [Item::Line(Line { kinds, .. })] = &rows.body[..] else { continue };
            let (place, width) = match kinds[..].iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
                [&[Piece::List(list)]] if self.loops[list].places.len() == 1 => {
                    (self.loops[list].places.start, self.loops[list].count.clone())
                }
                [&[Piece::Value(place)]] => match self.names[self.places[place].name]
                    .pattern()
                    .map(|pattern| (pattern.tree.lengths(), pattern.is_a_choice()))
                {
                    Some(([least, most], false)) if least == most => (place, most),
                    _ => continue,
                },
                _ => continue,
            };
            let is_list_of_words = self.places[place].path.last() != Some(&id)
                && self.names[self.places[place].name].pattern().is_some();
            let varies =
                self.places[rows.places.clone()].iter().any(|inner| width.mentions(inner.name));
            self.places[place].rows =
                Some(id).filter(|_| !varies && !is_list_of_words && rows.until.is_none());
        }
    }

    /// The number of a grid's rows and of its columns.
    pub fn sides(&self, place: &Place) -> Option<[Expr; 2]> {
        let width = match self.names[place.name].pattern() {
            Some(pattern) => pattern.tree.lengths()[0].clone(),
            None => self.loops[*place.path.last()?].count.clone(),
        };
        Some([self.loops[place.rows?].count.clone(), width])
    }

    /// A count needs the one value of each of its names.
    fn check_counts(&self) -> Parsed<()> {
        let of_loops = self.loops.iter().map(|repeat| {
            (repeat.count.names(), repeat.places.start, self.path_to(repeat.parent), repeat.at)
        });
        let of_words = self.places.iter().enumerate().filter_map(|(id, place)| {
            let name = &self.names[place.name];
            Some((name.pattern()?.names(), id, place.path.clone(), name.at))
        });
        for (names, before, path, at) in of_loops.chain(of_words) {
            let is_known = |name: &&NameId| {
                self.places[..before]
                    .iter()
                    .any(|place| place.name == **name && path.starts_with(&place.path))
            };
            if let Some(&name) = names.iter().find(|name| !is_known(name)) {
                return Err(at.error(format!("expected a count from names that are read before it, outside any repeat that has ended; `{}` is not", self.names[name].text)));
            }
        }
        Ok(())
    }

    fn require_in_scope(&self, names: &[NameId], scope: Scope, at: Position) -> Parsed<()> {
        match names.iter().any(|&name| self.places_in(scope).iter().any(|place| place.name == name))
        {
            true => Ok(()),
            false => {
                Err(at.error("expected a name that is read in the block where this rule stands"))
            }
        }
    }

    fn link_calls(&mut self) -> Parsed<()> {
        for id in 0..self.calls.len() {
            let call = &self.calls[id];
            let (names, at, scope) = (call.names.clone(), call.at, call.scope);
            names.iter().try_for_each(|&name| self.require_in_scope(&[name], scope, at))?;
            let spots = |name| {
                self.places_of(name).map(|place| (&place.path, place.choice)).collect::<Vec<_>>()
            };
            let is_number = |&name: &NameId| {
                matches!(self.names[name].kind, Kind::Number) && self.names[name].decimals == 0
            };
            // Only the first name of `q in name` has a rule to keep.
            let names =
                if call.property == Property::Member { names[..1].to_vec() } else { names.clone() };
            if call.property == Property::DistinctLetters
                && self.names[names[0]].pattern().is_none()
            {
                return Err(at.error("expected a word: a name that has an `is`"));
            } else if names
                .iter()
                .enumerate()
                .any(|(at, &name)| spots(name) != spots(names[0]) || names[..at].contains(&name))
            {
                return Err(
                    at.error("expected different names that are read together, in the same repeat")
                );
            } else if call.property.is_of_a_graph() && !names.iter().all(is_number) {
                return Err(
                    at.error("expected the two ends of an edge, as whole numbers of the input")
                );
            } else if call.property.is_of_a_grid()
                && self.places_of(names[0]).any(|place| place.rows.is_none())
            {
                return Err(at.error("expected a grid: a list or a word that is alone in a repeat, with one length throughout"));
            }
            let inside = self.place_ids(scope);
            self.places[inside]
                .iter_mut()
                .filter(|place| names.contains(&place.name))
                .for_each(|place| place.calls.push(id));
            self.body_mut(scope).push(Item::Call(id));
        }
        Ok(())
    }

    fn link_totals(&mut self) -> Parsed<()> {
        for total in 0..self.names.len() {
            let Kind::Total(ref kind, scope) = self.names[total].kind else { continue };
            let (names, at) = (kind.names(), self.names[total].at);
            self.require_in_scope(&names, scope, at)?;
            let inside = self.place_ids(scope);
            let is_last = |&id: &PlaceId| {
                names.contains(&self.places[id].name)
                    && names.iter().all(|&name| self.source(name, id).is_some())
            };
            let feeders: Vec<_> = inside.filter(is_last).collect();
            let last = *feeders.last().ok_or(at.error("expected names that are read together"))?;
            feeders.into_iter().for_each(|id| self.places[id].totals.push(total));
            let line = self.places[last].line;
            let outer = self.loops_within(&self.places[last], scope).first().copied();
            let body = self.body_mut(scope);
            let holds_it = |item: &Item| {
                matches!(item, Item::Repeat(id) if Some(*id) == outer)
                    || matches!(item, Item::Line(own) if own.at.line == line)
            };
            let after = body.iter().position(holds_it).map_or(0, |at| at + 1);
            body.insert(after, Item::Settle(total));
        }
        Ok(())
    }

    /// The place whose value a name has at another. `None` if a nearer one is still to come.
    fn source(&self, name: NameId, at: PlaceId) -> Option<&Place> {
        let here = &self.places[at];
        let is_other_kind = |place: &Place| {
            place.line == here.line && place.choice.is_some() && place.choice != here.choice
        };
        let others = self
            .places
            .iter()
            .enumerate()
            .filter(|(_, place)| place.name == name && !is_other_kind(place));
        let nearness = |(id, place): &(PlaceId, &Place)| {
            (*id == at, place.line == here.line, shared(&place.path, &here.path), *id < at, *id)
        };
        others.max_by_key(nearness).filter(|(id, _)| *id <= at).map(|(_, place)| place)
    }

    fn link_rule(&mut self, id: RuleId) -> Parsed<()> {
        let Rule { ref names, at, scope, is_implied, .. } = self.rules[id];
        let names = names.clone();
        let (totals, plain): (Vec<_>, Vec<_>) =
            names.iter().partition(|&&name| self.names[name].total().is_some());
        if names.is_empty() && !self.rules[id].may_hold(&[]) {
            return Err(self.impossible(at));
        }
        let mut is_checked = is_implied || names.is_empty();
        for here in (0..self.places.len())
            .filter(|&here| plain.contains(&self.places[here].name))
            .collect::<Vec<_>>()
        {
            let sources: Vec<_> =
                plain.iter().filter_map(|&name| self.source(name, here)).collect();
            if sources.len() == names.len() && !is_implied {
                let check = self.check_of(id, &sources, &self.places[here].path);
                self.places[here].checks.push(check);
                is_checked = true;
            } else {
                let comes_later = |&&name: &&NameId| {
                    self.source(name, here).is_none()
                        && self.places[here..].iter().any(|place| place.name == name)
                };
                let awaited: Vec<_> = plain.iter().filter(comes_later).copied().collect();
                if sources.len() + awaited.len() == plain.len() {
                    self.places[here].pending.push(id);
                    self.places[here].awaited.extend(awaited);
                }
            }
        }
        if !totals.is_empty() && !is_implied {
            let end = self.place_ids(scope).end;
            let sources: Option<Vec<_>> = plain
                .iter()
                .map(|&name| self.places[..end].iter().rfind(|place| place.name == name))
                .collect();
            let sources =
                sources.ok_or(at.error("expected names that are read by the end of this block"))?;
            let check = self.check_of(id, &sources, &self.path_to(scope));
            self.body_mut(scope).push(Item::Check(Check { is_side_by_side: false, ..check }));
        } else if !is_checked {
            return Err(at.error(
                "expected names that are read together, and not on different kinds of one line",
            ));
        }

        let conditions: Vec<_> = names.iter().map(|&name| self.conditions(&names, name)).collect();
        let paths = names.iter().filter_map(|&name| self.certain_path(name));
        let loops = conditions.iter().flatten().cloned().chain(paths).flatten();
        let counts: Vec<_> = loops.flat_map(|id| self.loops[id].count.names()).collect();
        for name in names.into_iter().chain(counts) {
            if self.names[name].rules.last() != Some(&id) {
                self.names[name].rules.push(id);
            }
        }
        self.rules[id].conditions = conditions;
        Ok(())
    }

    fn check_of(&self, rule: RuleId, sources: &[&Place], path: &[LoopId]) -> Check {
        let ended: Vec<_> =
            sources.iter().filter(|source| !path.starts_with(&source.path)).collect();
        let depth = ended.iter().map(|source| shared(&source.path, path)).max().unwrap_or(0);
        let counts = |path: &[LoopId]| {
            path.iter().skip(depth).map(|&id| &self.loops[id].count).collect::<Vec<_>>()
        };
        let is_side_by_side = ended.iter().all(|source| counts(&source.path) == counts(path));
        let lists = ended.iter().map(|source| source.name).collect();
        Check { rule, lists, scope: path[..depth].last().copied(), is_side_by_side }
    }

    /// A rule on `u` says nothing of `N` if there may be no edges.
    fn conditions(&self, names: &[NameId], name: NameId) -> Option<Vec<LoopId>> {
        let own = self.places_of(name).next().map(|place| place.path.clone());
        let own = own.or(self.certain_path(name)).unwrap_or_default();
        let mut loops = Vec::new();
        for &other in names.iter().filter(|&&other| other != name) {
            let is_beside = |place: &Place| {
                self.places_of(other)
                    .any(|other| (other.line, other.choice) == (place.line, place.choice))
            };
            let is_read = self.places_of(name).next().is_some();
            if !(is_read
                && self.places_of(name).all(is_beside)
                && self.certain_path(other).is_none())
            {
                loops.extend(self.certain_path(other)?.into_iter().filter(|id| !own.contains(id)));
            }
        }
        Some(loops)
    }
}

fn shared(a: &[LoopId], b: &[LoopId]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
