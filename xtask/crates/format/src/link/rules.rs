//! Where each comparison is checked, and when it binds its names.

use itertools::Itertools;

use super::source::{shared_loops, source};
use crate::expr::NameId;
use crate::format::Format;
use crate::model::{Check, Item, LoopId, Place, PlaceId, Rule, RuleId};
use crate::position::Parsed;

/// Ties one rule to the places and the names that it bears on.
pub fn link_rule(format: &mut Format, id: RuleId) -> Parsed<()> {
    let Rule { at, is_implied, .. } = format.rules[id];
    let names = format.rules[id].names.clone();
    if names.is_empty() && !format.rules[id].may_hold(&[]) {
        return Err(format.impossible(at));
    }
    // A total has no place in the picture.
    let mut placed = names.clone();
    placed.retain(|&name| !format.names[name].is_total());

    let mut is_checked = false;
    for here in 0..format.places.len() {
        if !placed.contains(&format.places[here].name) {
            continue;
        }
        let sources = placed.iter().filter_map(|&name| source(format, name, here)).collect_vec();
        if sources.len() == names.len() && !is_implied {
            let check = check_of(format, id, &sources, &format.places[here].path);
            format.places[here].checks.push(check);
            is_checked = true;
        } else if let Some(awaited) = awaited_at(format, &placed, here) {
            format.places[here].pending.push(id);
            format.places[here].awaited.extend(awaited);
        }
    }
    if placed.len() < names.len() && !is_implied {
        check_at_end_of_scope(format, id, &placed)?;
        is_checked = true;
    }
    require!(
        is_checked || is_implied || names.is_empty(),
        at,
        "expected names that are read together, and not on different kinds of one line"
    );

    format.rules[id].conditions =
        names.iter().map(|&name| conditions(format, &names, name)).collect();
    for name in watched_names(format, &format.rules[id]) {
        if format.names[name].rules.last() != Some(&id) {
            format.names[name].rules.push(id);
        }
    }
    Ok(())
}

/// The names that have no value yet at a place. `None` if one of them will never get one.
fn awaited_at(format: &Format, names: &[NameId], here: PlaceId) -> Option<Vec<NameId>> {
    let mut awaited = names.to_vec();
    awaited.retain(|&name| source(format, name, here).is_none());
    let is_to_come = |&name: &NameId| format.places[here..].iter().any(|later| later.name == name);
    awaited.iter().all(is_to_come).then_some(awaited)
}

/// A rule on a total waits until its scope has been read.
fn check_at_end_of_scope(format: &mut Format, id: RuleId, placed: &[NameId]) -> Parsed<()> {
    let Rule { at, scope, .. } = format.rules[id];
    let read = &format.places[..format.place_ids(scope).end];
    let mut sources = Vec::new();
    for &name in placed {
        let latest = read.iter().rfind(|place| place.name == name);
        let why = "expected names that are read by the end of this block";
        sources.push(latest.ok_or(at.error(why))?);
    }
    let check = check_of(format, id, &sources, &format.path_to(scope));
    format.body_mut(scope).push(Item::Check(Check { is_side_by_side: false, ..check }));
    Ok(())
}

/// The check of a rule inside the loops of `path`, with its values from `sources`.
fn check_of(format: &Format, rule: RuleId, sources: &[&Place], path: &[LoopId]) -> Check {
    let mut ended = sources.to_vec();
    ended.retain(|source| !path.starts_with(&source.path));
    let depth = ended.iter().map(|source| shared_loops(&source.path, path)).max().unwrap_or(0);
    let inner_counts =
        |path: &[LoopId]| path.iter().skip(depth).map(|&id| &format.loops[id].count).collect_vec();
    Check {
        rule,
        lists: ended.iter().map(|source| source.name).collect(),
        scope: path[..depth].last().copied(),
        is_side_by_side: ended.iter().all(|list| inner_counts(&list.path) == inner_counts(path)),
    }
}

/// The loops that must go round for a rule on `names` to bind one of them. A rule on `u` says nothing
/// of `N` if there may be no edges.
fn conditions(format: &Format, names: &[NameId], name: NameId) -> Option<Vec<LoopId>> {
    let own_loops = match format.places_of(name).next() {
        Some(place) => place.path.clone(),
        None => format.certain_path(name).unwrap_or_default(),
    };
    let mut loops = Vec::new();
    for &other in names.iter().filter(|&&other| other != name) {
        match format.certain_path(other) {
            Some(path) => loops.extend(path.into_iter().filter(|id| !own_loops.contains(id))),
            None if is_always_beside(format, name, other) => {}
            None => return None,
        }
    }
    Some(loops)
}

/// Whether `name` is read, and only on lines that have `other` too.
fn is_always_beside(format: &Format, name: NameId, other: NameId) -> bool {
    let has_other = |place: &Place| format.places_of(other).any(|own| own.is_beside(place));
    format.places_of(name).next().is_some() && format.places_of(name).all(has_other)
}

/// The names whose narrowing may let a rule say more: its own, and the counts of the loops it needs.
fn watched_names(format: &Format, rule: &Rule) -> Vec<NameId> {
    let mut loops: Vec<LoopId> = rule.conditions.iter().flatten().flatten().copied().collect();
    for &name in &rule.names {
        loops.extend(format.certain_path(name).unwrap_or_default());
    }
    let mut names = rule.names.clone();
    for id in loops {
        names.extend(format.loops[id].count.names());
    }
    names
}
