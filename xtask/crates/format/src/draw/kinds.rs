//! Which kind a line takes, where it has several.

use fastrand::Rng;

use super::sampler::Sampler;
use crate::interval::{Interval, Value};
use crate::model::{Line, Name, Piece};
use crate::state::Progress;

/// How the kinds are mixed in one input.
#[derive(Clone, Copy)]
enum Mix {
    Even,
    /// The first kind, and then the others, such as pushes before pops.
    FirstThenOthers,
    MostlyOne,
}

const MIXES: [Mix; 6] =
    [Mix::Even, Mix::FirstThenOthers, Mix::MostlyOne, Mix::Even, Mix::MostlyOne, Mix::MostlyOne];

/// The kind of the next line.
pub fn kind_of(sampler: &mut Sampler, line: &Line) -> usize {
    let kinds = line.kinds.len();
    let around = sampler.format.loops.iter().rposition(|own| own.at < line.at && !own.is_list());
    let Progress { round, count } = match around {
        Some(id) => sampler.state.progress[id],
        None => Progress { round: 0, count: 1 },
    };
    // This gives the same choices for every line of one input.
    let mut steady = Rng::with_seed(sampler.plan.seed ^ line.at.line as u64);
    let favourite = match sampler.plan.pick(&mut steady, &MIXES) {
        Mix::Even => None,
        Mix::FirstThenOthers if 2 * round < count => Some(0),
        Mix::FirstThenOthers => Some(1 + round % (kinds - 1)),
        Mix::MostlyOne => Some(sampler.plan.turn / 2 % kinds),
    };
    let wish = match favourite {
        Some(kind) if sampler.rng.u8(..8) < steady.u8(4..8) => kind,
        _ => sampler.rng.usize(..kinds),
    };

    // The lines that a count asks for are spread evenly, or else put off until they must come.
    let rooms: Vec<Interval> = line.kinds.iter().map(|pieces| room_for(sampler, pieces)).collect();
    let owed: Value = rooms.iter().map(|room| room.least).sum();
    let lines_left = count.saturating_sub(round) as Value;
    let mut ticket = sampler.rng.i128(0..lines_left.max(1));
    if ticket < owed && (favourite.is_none() || owed >= lines_left) {
        for (kind, room) in rooms.iter().enumerate() {
            if ticket < room.least {
                return kind;
            }
            ticket -= room.least;
        }
    }
    let open = (wish..kinds).chain(0..wish).filter(|&kind| rooms[kind].most > 0);
    let comes_by_ticket = |kind: usize| favourite.is_none() && rooms[kind].least > 0;
    let mut best = open.clone().filter(|&kind| !comes_by_ticket(kind)).chain(open);
    best.next().unwrap_or(wish)
}

/// How many more lines of a kind there must be, and may be.
fn room_for(sampler: &Sampler, pieces: &[Piece]) -> Interval {
    let mut room = Interval::new(0, Value::MAX);
    for piece in pieces {
        let Piece::Value(id) = *piece else { continue };
        let place = &sampler.format.places[id];
        if sampler.state.candidates(place).is_some_and(|all| all.indexes.is_empty()) {
            return Interval::point(0);
        }
        let Some(symbol) = only_symbol(sampler.format.name_at(id)) else { continue };
        for total in sampler.symbol_totals(place).filter(|total| total.counted.contains(&symbol)) {
            let goal = sampler.state.now[total.id];
            let so_far = sampler.state.running(total.id, total.scope);
            let left =
                Interval::new(goal.least.saturating_sub(so_far), goal.most.saturating_sub(so_far));
            room = room.meet(left);
        }
    }
    room
}

/// The number or the letter that a name always is.
fn only_symbol(name: &Name) -> Option<Value> {
    let Some(pattern) = name.pattern() else { return name.bounds.value() };
    match pattern.alphabet[..] {
        [letter] if name.bounds.value() == Some(1) => Some(letter as Value),
        _ => None,
    }
}
