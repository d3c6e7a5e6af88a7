//! Tying the rules to the picture: where each is checked.

use itertools::Itertools;

use crate::model::*;
use crate::{Comparison, NameId};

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

    pub(super) fn add_rule(&mut self, any_of: Vec<Comparison>, at: Position, scope: Scope) {
        let sides = any_of.iter().flat_map(|each| [&each.left, &each.right]);
        let names = sides.flat_map(|side| side.names()).sorted().dedup().collect();
        self.rules.push(Rule { any_of, at, scope, is_implied: false, names, conditions: vec![] });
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
            _ => Some(self.places_of(name).find(|place| place.choice.is_none())?.path.clone()),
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
        let parents = self.loops.iter().filter_map(|repeat| repeat.parent);
        let calls = self.calls.iter().filter_map(|call| call.scope);
        for id in totals.chain(parents).chain(calls).collect_vec() {
            self.loops[id].is_plain = false;
        }
        for id in 0..self.loops.len() {
            self.grid_in(id).into_iter().for_each(|place| self.places[place].rows = Some(id));
        }
    }

    /// The list or the word that is alone in a loop, with one length throughout.
    fn grid_in(&self, id: LoopId) -> Option<PlaceId> {
        let [Item::Line(Line { kinds, .. })] = &self.loops[id].body[..] else { return None };
        let (place, width) = match *kinds.iter().flatten().exactly_one().ok()? {
            Piece::List(list) => {
                let place = self.loops[list].places.clone().exactly_one().ok()?;
                let has_numbers = self.name_at(place).pattern().is_none();
                has_numbers.then_some((place, self.loops[list].count.clone()))?
            }
            Piece::Value(place) => {
                let pattern = self.name_at(place).pattern().filter(|it| !it.is_a_choice)?;
                (place, pattern.tree.lengths().into_iter().all_equal_value().ok()?)
            }
            Piece::Text(_) => return None,
        };
        (!self.varies_in(&width, id) && self.loops[id].until.is_none()).then_some(place)
    }

    /// A count needs the one value of each of its names.
    fn check_counts(&self) -> Parsed<()> {
        let check = |names: Vec<NameId>, before: PlaceId, path: &[LoopId], at: Position| {
            let known = self.places[..before].iter().filter(|it| path.starts_with(&it.path));
            for name in names {
                let is_known = known.clone().any(|place| place.name == name);
                require!(
                    is_known,
                    at,
                    "expected a count from names that are read before it, outside any repeat that has ended; `{}` is not",
                    self.names[name].text
                );
            }
            Ok(())
        };
        for Loop { count, places, parent, at, .. } in &self.loops {
            check(count.names(), places.start, &self.path_to(*parent), *at)?;
        }
        for (id, Place { name, path, .. }) in self.places.iter().enumerate() {
            let Some(pattern) = self.names[*name].pattern() else { continue };
            check(pattern.names(), id, path, self.names[*name].at)?;
        }
        Ok(())
    }

    fn require_in_scope(&self, names: &[NameId], scope: Scope, at: Position) -> Parsed<()> {
        let is_read = self.places_in(scope).iter().any(|place| names.contains(&place.name));
        require!(is_read, at, "expected a name that is read in the block where this rule stands");
        Ok(())
    }

    fn link_calls(&mut self) -> Parsed<()> {
        for (id, Call { property, names, at, scope }) in self.calls.clone().into_iter().enumerate()
        {
            names.iter().try_for_each(|&name| self.require_in_scope(&[name], scope, at))?;
            // Only the first name of `q in name` has a rule to keep.
            let names = if property == Property::Member { &names[..1] } else { &names };
            let fits =
                property != Property::DistinctLetters || self.names[names[0]].pattern().is_some();
            require!(fits, at, "expected a word: a name that has an `is`");
            let spots = |&name| self.places_of(name).map(|it| (&it.path, it.choice)).collect_vec();
            let fits = names.iter().all_unique() && names.iter().map(spots).all_equal();
            require!(
                fits,
                at,
                "expected different names that are read together, in the same repeat"
            );
            let is_whole = |&it: &NameId| {
                matches!(self.names[it], Name { kind: Kind::Number, decimals: 0, .. })
            };
            let fits = !property.is_of_a_graph() || names.iter().all(is_whole);
            require!(fits, at, "expected the two ends of an edge, as whole numbers of the input");
            let fits =
                !property.is_of_a_grid() || self.places_of(names[0]).all(|it| it.rows.is_some());
            require!(
                fits,
                at,
                "expected a grid: a list or a word that is alone in a repeat, with one length throughout"
            );
            let inside = self.place_ids(scope);
            for place in self.places[inside].iter_mut().filter(|it| names.contains(&it.name)) {
                place.calls.push(id);
            }
            self.body_mut(scope).push(Item::Call(id));
        }
        Ok(())
    }

    fn link_totals(&mut self) -> Parsed<()> {
        for total in 0..self.names.len() {
            let Kind::Total(ref kind, scope) = self.names[total].kind else { continue };
            let (names, at) = (kind.names(), self.names[total].at);
            self.require_in_scope(&names, scope, at)?;
            let own = self.place_ids(scope).filter(|&id| names.contains(&self.places[id].name));
            let has_all = |&id: &PlaceId| names.iter().all(|&name| self.source(name, id).is_some());
            let feeders = own.filter(has_all).collect_vec();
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
        let is_rival =
            |it: &Place| it.line == here.line && it.choice.is_some() && it.choice != here.choice;
        let nearness = |&id: &PlaceId| {
            let Place { line, path, .. } = &self.places[id];
            (id == at, *line == here.line, shared(path, &here.path), id < at, id)
        };
        let others = self.places.iter().positions(|place| place.name == name && !is_rival(place));
        others.max_by_key(nearness).filter(|&id| id <= at).map(|id| &self.places[id])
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
        for here in self.places.iter().positions(|it| plain.contains(&it.name)).collect_vec() {
            let sources = plain.iter().filter_map(|&name| self.source(name, here)).collect_vec();
            if sources.len() == names.len() && !is_implied {
                let check = self.check_of(id, &sources, &self.places[here].path);
                self.places[here].checks.push(check);
                is_checked = true;
            } else {
                let is_later =
                    |&name: &NameId| self.places[here..].iter().any(|it| it.name == name);
                let unread =
                    plain.iter().copied().filter(|&name| self.source(name, here).is_none());
                let awaited = unread.filter(is_later).collect_vec();
                if sources.len() + awaited.len() == plain.len() {
                    self.places[here].pending.push(id);
                    self.places[here].awaited.extend(awaited);
                }
            }
        }
        if !totals.is_empty() && !is_implied {
            let read = &self.places[..self.place_ids(scope).end];
            let sources = plain.iter().flat_map(|&name| read.iter().rfind(|it| it.name == name));
            let sources = sources.collect_vec();
            let has_all = sources.len() == plain.len();
            require!(has_all, at, "expected names that are read by the end of this block");
            let check = self.check_of(id, &sources, &self.path_to(scope));
            self.body_mut(scope).push(Item::Check(Check { is_side_by_side: false, ..check }));
            is_checked = true;
        }
        require!(
            is_checked,
            at,
            "expected names that are read together, and not on different kinds of one line"
        );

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
        let ended = sources.iter().filter(|source| !path.starts_with(&source.path));
        let depth = ended.clone().map(|source| shared(&source.path, path)).max().unwrap_or(0);
        let counts = |path: &[LoopId]| {
            path.iter().skip(depth).map(|&id| &self.loops[id].count).collect_vec()
        };
        let is_side_by_side = ended.clone().all(|source| counts(&source.path) == counts(path));
        let lists = ended.map(|source| source.name).collect();
        Check { rule, lists, scope: path[..depth].last().copied(), is_side_by_side }
    }

    /// A rule on `u` says nothing of `N` if there may be no edges.
    fn conditions(&self, names: &[NameId], name: NameId) -> Option<Vec<LoopId>> {
        let own = self.places_of(name).next().map(|place| place.path.clone());
        let own = own.or(self.certain_path(name)).unwrap_or_default();
        let mut loops = Vec::new();
        for &other in names.iter().filter(|&&other| other != name) {
            let spots = |name| self.places_of(name).map(|place| (place.line, place.choice));
            let is_beside =
                spots(name).count() > 0 && spots(name).all(|it| spots(other).contains(&it));
            if !is_beside || self.certain_path(other).is_some() {
                loops.extend(self.certain_path(other)?.into_iter().filter(|id| !own.contains(id)));
            }
        }
        Some(loops)
    }
}

fn shared(a: &[LoopId], b: &[LoopId]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
