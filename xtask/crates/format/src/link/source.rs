//! Which value of a name a rule means, where the picture has that name more than once.

use crate::expr::NameId;
use crate::format::Format;
use crate::model::{LoopId, Place, PlaceId};

/// How near one place is to another. The earlier fields matter more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    is_same: bool,
    is_on_its_line: bool,
    shared_loops: usize,
    is_before: bool,
    place: PlaceId,
}

/// The place whose value a name has at another. `None` if a nearer one is still to come.
pub fn source(format: &Format, name: NameId, at: PlaceId) -> Option<&Place> {
    let here = &format.places[at];
    let mut all = Vec::new();
    for (id, other) in format.places.iter().enumerate() {
        let is_on_its_line = other.line == here.line;
        let is_in_other_kind =
            is_on_its_line && other.choice.is_some() && other.choice != here.choice;
        if other.name == name && !is_in_other_kind {
            all.push(Nearness {
                is_same: id == at,
                is_on_its_line,
                shared_loops: shared_loops(&other.path, &here.path),
                is_before: id < at,
                place: id,
            });
        }
    }
    let nearest = all.into_iter().max()?.place;
    (nearest <= at).then(|| &format.places[nearest])
}

/// How many outer loops two paths have in common.
pub fn shared_loops(a: &[LoopId], b: &[LoopId]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
