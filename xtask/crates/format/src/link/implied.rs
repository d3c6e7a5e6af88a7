//! What follows from the rules, said as more comparisons: a tree has N - 1 edges. With those, a
//! count is drawn from a range that leaves room for what comes after it.

use crate::comparison::Comparison;
use crate::comparison::Relation::{AtMost, Equal, Less, Unequal};
use crate::expr::Operator::{Max, Min, Power};
use crate::expr::{Expr, Limits, NameId};
use crate::format::Format;
use crate::interval::{Value, is_endless};
use crate::model::*;
use crate::pattern::Pattern;

/// The sides of a grid, as formulas.
struct Shape {
    height: Expr,
    width: Expr,
}

/// Adds all the rules that follow from the counts, the names and the calls.
pub fn add_implied_rules(format: &mut Format) {
    // All are worked out before any is added, so that none rests on another.
    let mut found = Vec::new();
    for repeat in &format.loops {
        if !matches!(repeat.count, Expr::Constant(0..)) {
            found.push((vec![AtMost.of(0, repeat.count.clone())], repeat.at));
        }
    }
    for (id, name) in format.names.iter().enumerate() {
        found.push((implied_by_name(format, id), name.at));
    }
    for call in &format.calls {
        found.push((implied_by_call(format, call), call.at));
    }
    for (comparisons, at) in found {
        for comparison in comparisons {
            format.imply(vec![comparison], at);
        }
    }

    for Call { property, names, at, scope } in format.calls.clone() {
        let shape = format.places_of(names[0]).next().and_then(|place| shape_of(format, place));
        if matches!(property, Property::Tree | Property::Simple | Property::Acyclic) {
            format.imply(vec![Unequal.of(Expr::Name(names[0]), Expr::Name(names[1]))], at);
        } else if property == Property::Symmetric
            && let Some(Shape { height, width }) = shape
        {
            // Nothing else checks this one.
            format.add_rule(vec![Equal.of(height, width)], at, scope);
        }
    }
    for id in 0..format.loops.len() {
        if let Some(any_of) = unlike_last_line(format, &format.loops[id]) {
            format.imply(any_of, format.loops[id].at);
        }
    }
}

fn between(name: NameId, limits: Limits) -> Vec<Comparison> {
    vec![AtMost.of(limits.least, Expr::Name(name)), AtMost.of(Expr::Name(name), limits.most)]
}

/// How many values a name has in a scope, if that is settled before the first of them.
fn value_count(format: &Format, name: NameId, scope: Scope) -> Option<Expr> {
    let mut counts = Vec::new();
    for place in format.places_in(scope).iter().filter(|place| place.name == name) {
        let loops = place.loops_within(scope);
        let factors = loops.iter().map(|&id| format.loops[id].count.clone());
        let count = factors.reduce(|a, b| a * b).unwrap_or(1.into());
        let varies = loops.first().is_some_and(|&id| format.varies_in(&count, id));
        if varies || place.choice.is_some() {
            return None;
        }
        counts.push(count);
    }
    counts.into_iter().reduce(|a, b| a + b)
}

/// A name's limits, if they are the same for all of its values in a scope.
fn steady_limits(format: &Format, name: NameId, scope: Scope) -> Option<Limits> {
    let limits = &format.names[name].limits;
    let path = format.path_to(scope);
    let is_deep = |other| format.places_of(other).any(|place| !path.starts_with(&place.path));
    let is_open = |limit: &Expr| matches!(*limit, Expr::Constant(value) if is_endless(value));
    if limits.names().into_iter().any(is_deep) || is_open(&limits.least) || is_open(&limits.most) {
        return None;
    }
    Some(limits.clone())
}

fn shape_of(format: &Format, grid: &Place) -> Option<Shape> {
    let height = format.loops[grid.rows?].count.clone();
    let width = match format.names[grid.name].pattern() {
        Some(pattern) => pattern.lengths().least,
        None => format.loops[grid.own_loop()?].count.clone(),
    };
    Some(Shape { height, width })
}

/// A round of `repeat until "0 0"` cannot begin with `0 0`, so one of these holds.
fn unlike_last_line(format: &Format, repeat: &Loop) -> Option<Vec<Comparison>> {
    let last: Vec<&str> = repeat.last_line()?.split_ascii_whitespace().collect();
    let pieces = match repeat.body.first() {
        None => &vec![Piece::Value(repeat.values().start)],
        Some(Item::Line(line)) if line.kinds.len() == 1 => &line.kinds[0],
        Some(_) => return None,
    };
    // A line that must go on after those tokens cannot be taken for the last.
    for piece in pieces.get(last.len()..)? {
        let Piece::List(list) = *piece else { return None };
        if format.loops[list].count.names().is_empty() {
            return None;
        }
    }
    let mut any_of = Vec::new();
    for (piece, token) in pieces.iter().zip(last) {
        let Piece::Value(place) = *piece else { return None };
        let name = format.name_at(place);
        if name.is_word() {
            return None;
        }
        any_of.push(Unequal.of(Expr::Name(format.places[place].name), name.parse(token)?));
    }
    Some(any_of)
}

fn implied_by_name(format: &Format, id: NameId) -> Vec<Comparison> {
    let limits = match format.names[id].kind {
        Kind::Word(ref pattern) => {
            // A count such as `{N-5}` could come to less than nothing.
            return [vec![AtMost.of(0, Expr::Name(id))], between(id, pattern.lengths())].concat();
        }
        Kind::Index => Some(limits_of_index(format, id)),
        Kind::Total(Total::Sum(Expr::Name(name)), scope) => limits_of_sum(format, name, scope),
        Kind::Total(Total::Count(name, ref symbols), scope) => {
            return implied_by_count(format, id, name, symbols, scope);
        }
        Kind::Total(Total::First(name) | Total::Last(name), scope) => {
            // The cells that such a rule dictates need not keep the name's bounds.
            let has_grid_rule = format.calls.iter().any(|call| call.property.is_of_a_grid());
            if format.names[name].is_word() || has_grid_rule {
                return Vec::new();
            }
            steady_limits(format, name, scope)
        }
        _ => None,
    };
    limits.map_or(Vec::new(), |limits| between(id, limits))
}

fn limits_of_index(format: &Format, index: NameId) -> Limits {
    let mut most = Expr::from(1);
    for repeat in &format.loops {
        if repeat.index.is_some_and(|place| format.places[place].name == index) {
            most = most.apply(Max, repeat.count.clone());
        }
    }
    Limits::new(1, most)
}

fn limits_of_sum(format: &Format, name: NameId, scope: Scope) -> Option<Limits> {
    let count = value_count(format, name, scope)?;
    let lengths = format.names[name].pattern().map(Pattern::lengths);
    let fixed_lengths = lengths.filter(|lengths| lengths.names().is_empty());
    let each = steady_limits(format, name, scope).or(fixed_lengths)?;
    Some(Limits::new(count.clone() * each.least, count * each.most))
}

/// The count `id`, and the earlier ones that cannot share a cell with it, must fit in the cells.
fn implied_by_count(
    format: &Format,
    id: NameId,
    name: NameId,
    symbols: &[Value],
    scope: Scope,
) -> Vec<Comparison> {
    let mut sum = Expr::Name(id);
    let mut taken = symbols.to_vec();
    for (other, total) in format.names[..id].iter().enumerate() {
        if let Kind::Total(Total::Count(other_name, symbols), other_scope) = &total.kind
            && *other_name == name
            && *other_scope == scope
            && !symbols.iter().any(|symbol| taken.contains(symbol))
        {
            sum = sum + Expr::Name(other);
            taken.extend(symbols);
        }
    }
    let mut implied = vec![AtMost.of(0, Expr::Name(id))];
    if let Some(cells) = cell_count(format, name, scope, &taken) {
        implied.push(AtMost.of(sum, cells));
    }
    implied
}

/// The most numbers or letters that can be among `symbols`.
fn cell_count(format: &Format, name: NameId, scope: Scope, symbols: &[Value]) -> Option<Expr> {
    let values = value_count(format, name, scope)?;
    let place = format.places_of(name).next()?;
    let has_other_rim = format.calls.iter().any(|call| match call.property {
        Property::Rim(rim) => call.names == [name] && !symbols.contains(&rim),
        _ => false,
    });
    let is_one_grid = place.rows.is_some_and(|rows| format.loops[rows].parent == scope);
    if has_other_rim
        && is_one_grid
        && let Some(Shape { height, width }) = shape_of(format, place)
    {
        return Some((height - 2).apply(Max, 0) * (width - 2).apply(Max, 0));
    }
    Some(match format.names[name].pattern() {
        Some(_) if values == 1.into() => Expr::Name(name),
        Some(pattern) => values * pattern.lengths().most,
        None => values,
    })
}

fn implied_by_call(format: &Format, call: &Call) -> Vec<Comparison> {
    let own = call.names[0];
    match (call.property, format.names[own].pattern()) {
        (Property::Member, _) => between(own, format.names[call.names[1]].limits.clone()),
        (Property::DistinctLetters, Some(pattern)) => {
            vec![AtMost.of(Expr::Name(own), pattern.alphabet.len() as Value)]
        }
        _ => Vec::from_iter(bound_on_count(format, call)),
    }
}

/// What a call says of how many values its names have.
fn bound_on_count(format: &Format, call: &Call) -> Option<Comparison> {
    let names = &call.names;
    let count = value_count(format, names[0], call.scope)?;
    let first = &format.names[names[0]];
    if call.property == Property::Distinct
        && names.len() == 1
        && let Some(pattern) = first.pattern()
    {
        return Some(AtMost.of(count, most_words(first, pattern)));
    }
    let mut limits = Vec::new();
    for &name in names {
        limits.push(steady_limits(format, name, call.scope)?);
    }
    let vertices = width(limits.iter().cloned().reduce(union)?);
    let others = vertices.clone() - 1;
    let arrows = vertices.clone() * others.clone();
    let are_distinct = format
        .calls
        .iter()
        .any(|other| other.property == Property::Distinct && other.names == *names);
    let mut relation = None;
    if names.len() == 2 && limits[0] == limits[1] {
        relation = format.relation(names[0], names[1]).map(|related| related.relation);
    }
    Some(match call.property {
        Property::Tree => Equal.of(count, others),
        Property::Connected => AtMost.of(others, count),
        Property::StronglyConnected => AtMost.of(vertices.apply(Min, others * 2), count),
        Property::Simple => AtMost.of(count, arrows / 2),
        Property::Acyclic if are_distinct => AtMost.of(count, arrows / 2),
        Property::Distinct => match relation {
            Some(Less) => AtMost.of(count, arrows / 2),
            Some(AtMost) => AtMost.of(count, arrows / 2 + vertices),
            Some(Unequal) => AtMost.of(count, arrows),
            _ => AtMost.of(count, limits.into_iter().map(width).reduce(|a, b| a * b)?),
        },
        _ => return None,
    })
}

/// A bound on how many different words a name can be.
fn most_words(name: &Name, pattern: &Pattern) -> Expr {
    let lengths = pattern.lengths();
    let longest = lengths.most.apply(Min, name.limits.most.clone());
    let of_longest = Expr::Constant(pattern.alphabet.len() as Value).apply(Power, longest.clone());
    if lengths.least == longest {
        return of_longest;
    }
    // All the shorter ones together are fewer than that, unless there is just one letter.
    of_longest * 2 + longest
}

fn width(limits: Limits) -> Expr {
    limits.most - limits.least + 1
}

fn union(a: Limits, b: Limits) -> Limits {
    Limits {
        least: if a.least == b.least { a.least } else { a.least.apply(Min, b.least) },
        most: if a.most == b.most { a.most } else { a.most.apply(Max, b.most) },
    }
}
