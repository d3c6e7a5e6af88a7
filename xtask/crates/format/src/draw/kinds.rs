//! Which kind a line takes, where it has several.

use fastrand::Rng;

use super::Sampler;
use crate::{Interval, Line, Piece, Value};

impl Sampler<'_> {
    /// Evenly, or leaning to one kind, or one kind after another, such as pushes before pops.
    pub(super) fn kind_of(&mut self, line: &Line) -> usize {
        let (kinds, loops) = (line.kinds.len(), &self.format.loops);
        let mut own = Rng::with_seed(self.plan.seed ^ line.at.line as u64);
        let around =
            loops.iter().rposition(|repeat| repeat.at < line.at && !repeat.body.is_empty());
        let (round, count) = around.map_or((0, 1), |id| self.state.rounds[id]);
        let favourite = match self.plan.pick(&mut own, &[0, 1, 2, 0, 2, 2]) {
            0 => None,
            1 => Some(if 2 * round < count { 0 } else { 1 + round % (kinds - 1) }),
            _ => Some(self.plan.turn / 2 % kinds),
        };
        let wish = favourite.filter(|_| self.rng.u8(..8) < own.u8(4..8));
        let wish = wish.unwrap_or_else(|| self.rng.usize(..kinds));

        let rooms = Vec::from_iter(line.kinds.iter().map(|pieces| self.room_for(pieces)));
        let owed: Value = rooms.iter().map(|room| room.least).sum();
        let left = count.saturating_sub(round) as Value;
        // The lines that a count asks for are spread evenly, or else put off until they must come.
        let mut ticket = self.rng.i128(0..left.max(1));
        if ticket < owed && (favourite.is_none() || owed >= left) {
            let holds_ticket = |room: &Interval| {
                ticket -= room.least;
                ticket < 0
            };
            return rooms.iter().position(holds_ticket).unwrap_or(wish);
        }
        let open = (wish..kinds).chain(0..wish).filter(|&kind| rooms[kind].most > 0);
        open.min_by_key(|&kind| favourite.is_none() && rooms[kind].least > 0).unwrap_or(wish)
    }

    /// How many more lines of a kind there must be, and may be.
    fn room_for(&self, pieces: &[Piece]) -> Interval {
        let mut room = Interval::new(0, Value::MAX);
        for piece in pieces {
            let Piece::Value(place) = piece else { continue };
            let place = &self.format.places[*place];
            if self.state.candidates(place).is_some_and(|(_, all)| all.is_empty()) {
                return Interval::point(0);
            }
            let name = &self.format.names[place.name];
            let is_one_letter = name.bounds.value() == Some(1);
            let only_value = name.pattern().map_or(name.bounds.value(), |pattern| {
                (is_one_letter && pattern.alphabet.len() == 1).then(|| pattern.alphabet[0] as Value)
            });
            for (total, scope) in self.symbol_totals(place) {
                if only_value.is_some_and(|value| self.counted(total).contains(&value)) {
                    let (goal, so_far) = (self.state.now[total], self.state.running(total, scope));
                    let [least, most] = [goal.least, goal.most].map(|it| it.saturating_sub(so_far));
                    room = room.meet(Interval::new(least, most));
                }
            }
        }
        room
    }
}
