//! The rules on many values together: calls such as `distinct(A)`, and totals such as `sum(N)`.

use itertools::Itertools;

use super::source::source;
use crate::expr::NameId;
use crate::format::Format;
use crate::model::{Call, Item, PlaceId, Property, Scope};
use crate::position::{Parsed, Position};

/// Tells each place of its calls, and has each call checked at the end of its scope.
pub fn link_calls(format: &mut Format) -> Parsed<()> {
    for (id, call) in format.calls.clone().iter().enumerate() {
        for &name in &call.names {
            require_in_scope(format, &[name], call.scope, call.at)?;
        }
        // Only the first name of `q in name` has a rule to keep.
        let names = if call.property == Property::Member { &call.names[..1] } else { &call.names };
        check_arguments(format, call, names)?;
        for place in format.place_ids(call.scope) {
            if names.contains(&format.places[place].name) {
                format.places[place].calls.push(id);
            }
        }
        format.body_mut(call.scope).push(Item::Call(id));
    }
    Ok(())
}

fn check_arguments(format: &Format, call: &Call, names: &[NameId]) -> Parsed<()> {
    let at = call.at;
    if call.property == Property::DistinctLetters {
        require!(format.names[names[0]].is_word(), at, "expected a word: a name that has an `is`");
    }
    let spots =
        |&name| format.places_of(name).map(|place| (&place.path, place.choice)).collect_vec();
    let are_together = names.iter().all_unique() && names.iter().map(spots).all_equal();
    require!(
        are_together,
        at,
        "expected different names that are read together, in the same repeat"
    );
    if call.property.is_of_a_graph() {
        let mut ends = names.iter().map(|&name| &format.names[name]);
        let are_whole = ends.all(|end| end.is_number() && end.decimals == 0);
        require!(are_whole, at, "expected the two ends of an edge, as whole numbers of the input");
    }
    if call.property.is_of_a_grid() {
        require!(
            format.places_of(names[0]).all(|place| place.rows.is_some()),
            at,
            "expected a grid: a list or a word that is alone in a repeat, with one length throughout"
        );
    }
    Ok(())
}

/// Tells each place of the totals that it adds to, and has each total settled after the last of them.
pub fn link_totals(format: &mut Format) -> Parsed<()> {
    for total in 0..format.names.len() {
        let Some((kind, scope)) = format.names[total].total() else { continue };
        let names = kind.names();
        let at = format.names[total].at;
        require_in_scope(format, &names, scope, at)?;
        let mut last_feeder = None;
        for id in format.place_ids(scope) {
            let has_all = names.iter().all(|&name| source(format, name, id).is_some());
            if names.contains(&format.places[id].name) && has_all {
                format.places[id].totals.push(total);
                last_feeder = Some(id);
            }
        }
        let last_feeder = last_feeder.ok_or(at.error("expected names that are read together"))?;
        insert_after(format, scope, last_feeder, Item::Settle(total));
    }
    Ok(())
}

/// Puts an item into a scope's body, right after the line or the loop that holds a place.
fn insert_after(format: &mut Format, scope: Scope, place: PlaceId, item: Item) {
    let line = format.places[place].line;
    let outer_loop = format.places[place].loops_within(scope).first().copied();
    let body = format.body_mut(scope);
    let holder = body.iter().position(|item| match item {
        Item::Repeat(id) => Some(*id) == outer_loop,
        Item::Line(own) => own.at.line == line,
        _ => false,
    });
    body.insert(holder.map_or(0, |at| at + 1), item);
}

fn require_in_scope(format: &Format, names: &[NameId], scope: Scope, at: Position) -> Parsed<()> {
    let is_read = format.places_in(scope).iter().any(|place| names.contains(&place.name));
    require!(is_read, at, "expected a name that is read in the block where this rule stands");
    Ok(())
}
