//! Which loops are plain, which are grids, and whether their counts are known in time.

use itertools::Itertools;

use crate::expr::NameId;
use crate::format::Format;
use crate::model::{Item, Line, LoopId, Piece, PlaceId};
use crate::position::{Parsed, Position};

/// Finds the loops that are not plain, and the grids.
pub fn mark_loops(format: &mut Format) {
    let mut scopes = Vec::new();
    scopes.extend(format.names.iter().filter_map(|name| name.total()).map(|(_, scope)| scope));
    scopes.extend(format.loops.iter().map(|repeat| repeat.parent));
    scopes.extend(format.calls.iter().map(|call| call.scope));
    for id in scopes.into_iter().flatten() {
        format.loops[id].is_plain = false;
    }
    for id in 0..format.loops.len() {
        if let Some(place) = grid_in(format, id) {
            format.places[place].rows = Some(id);
        }
    }
}

/// The list or the word that is alone in a loop, with one length throughout.
fn grid_in(format: &Format, id: LoopId) -> Option<PlaceId> {
    let [Item::Line(Line { kinds, .. })] = &format.loops[id].body[..] else { return None };
    let place;
    let width;
    match *kinds.iter().flatten().exactly_one().ok()? {
        Piece::List(list) => {
            place = format.loops[list].places.clone().exactly_one().ok()?;
            if format.name_at(place).is_word() {
                return None;
            }
            width = format.loops[list].count.clone();
        }
        Piece::Value(word) => {
            let pattern = format.name_at(word).pattern()?;
            let lengths = pattern.lengths();
            if pattern.is_a_choice || lengths.least != lengths.most {
                return None;
            }
            place = word;
            width = lengths.least;
        }
        Piece::Text(_) => return None,
    }
    let is_regular = !format.varies_in(&width, id) && format.loops[id].until.is_none();
    is_regular.then_some(place)
}

/// Sees that each name in the count of a loop or a pattern has one value by then.
pub fn check_counts(format: &Format) -> Parsed<()> {
    for repeat in &format.loops {
        let path = format.path_to(repeat.parent);
        require_known(format, &repeat.count.names(), repeat.places.start, &path, repeat.at)?;
    }
    for (id, place) in format.places.iter().enumerate() {
        let name = &format.names[place.name];
        if let Some(pattern) = name.pattern() {
            require_known(format, &pattern.names(), id, &place.path, name.at)?;
        }
    }
    Ok(())
}

fn require_known(
    format: &Format,
    names: &[NameId],
    before: PlaceId,
    path: &[LoopId],
    at: Position,
) -> Parsed<()> {
    for &name in names {
        let mut earlier = format.places[..before].iter();
        let is_known = earlier.any(|place| place.name == name && path.starts_with(&place.path));
        require!(
            is_known,
            at,
            "expected a count from names that are read before it, outside any repeat that has \
             ended; `{}` is not",
            format.names[name].text
        );
    }
    Ok(())
}
