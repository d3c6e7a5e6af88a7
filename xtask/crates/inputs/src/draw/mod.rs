//! Making a legal input of a format, as a problem setter would.
//!
//! A `plan` settles the sizes, and `style` the look of each name. The drawer then walks the picture.
//! `lists`, `grids`, `graphs` and `words` give it wishes: whole shapes that keep the rules which
//! chance would not. `choose` takes each wish, or the nearest value that the rules allow. If that
//! runs into a dead end, the input is begun again.

mod choose;
mod graphs;
mod grids;
mod lists;
mod plan;
mod style;
mod words;

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::format::{
    write_number, Breach, Check, Format, Interval, Item, Line, LoopId, Piece, PlaceId, Position,
    Reach, Rule, State, Value, SIZE_LIMIT,
};
use crate::size::Round;
use graphs::Pairs;
use plan::Plan;
use style::Style;

/// An input is begun again at most this often, or until this much has been drawn in vain.
const MOST_TRIES: u32 = 200;
const MOST_WASTED_BYTES: usize = 16 << 20;
/// Looking for a value that is not there takes about as long as drawing so much.
const SEARCH_IN_BYTES: usize = 400_000;

pub struct Drawn {
    pub text: String,
    pub reach: Reach,
    /// False if its numbers were kept near zero, where a brute force can cope with them.
    pub has_large_values: bool,
}

/// Shows `refused` the rule that ended each try. `None` if all of them did.
pub fn draw(format: &Format, round: Round, mut refused: impl FnMut(Position)) -> Option<Drawn> {
    let (mut rng, mut wasted) = (Rng::with_seed(round.seed), 0);
    for setbacks in 0..MOST_TRIES {
        // The next turn may suit the rules better.
        let round = Round { turn: round.turn.wrapping_add(setbacks as usize / 2), ..round };
        let mut drawer =
            Drawer::new(format, Plan::new(format, round, setbacks, &mut rng), rng.fork());
        match drawer.items(&format.body) {
            Ok(()) => {
                return Some(Drawn {
                    reach: drawer.state.reach(),
                    text: drawer.text,
                    has_large_values: drawer.plan.has_large_values(),
                })
            }
            Err(breach) => refused(breach.rule),
        }
        wasted += drawer.text.len() + drawer.searches_in_vain * SEARCH_IN_BYTES;
        if wasted > MOST_WASTED_BYTES && setbacks > 0 {
            break;
        }
    }
    None
}

struct Drawer<'a> {
    format: &'a Format,
    state: State<'a>,
    rng: Rng,
    plan: Plan,
    text: String,
    is_line_begun: bool,
    searches_in_vain: usize,
    /// By name.
    styles: Vec<Style>,
    /// By name: what its next values should be. For a grid of words, their letters.
    wishes: Vec<VecDeque<Value>>,
    /// By name: what a count, a first or a last is to come to.
    targets: Vec<Value>,
    /// By call: a hash of each value that `distinct` has seen in the scope in hand.
    used: Vec<FxHashSet<u64>>,
    /// By place.
    guards: Vec<Guard<'a>>,
}

/// What a place's values must pass.
struct Guard<'a> {
    /// In a plain loop, the bounds that stay the same throughout are worked out once, as `range`.
    is_plain: bool,
    steady: Vec<&'a Rule>,
    range: Interval,
    /// Whether nothing narrows that range further, and no later rule looks back at its values. Most values of a large input go this short way.
    is_bare: bool,
    /// Whether the later names have a choice, and so can avoid any value of this one.
    has_room_ahead: bool,
    checks: Vec<&'a Check>,
    pending: Vec<&'a Rule>,
    /// Whether its wishes come together with another place's.
    is_paired: bool,
}

impl<'a> Drawer<'a> {
    fn new(format: &'a Format, plan: Plan, mut rng: Rng) -> Self {
        let names = format.names.len();
        Self {
            format,
            state: State::new(format, plan.ranges.clone()),
            styles: (0..names).map(|name| Style::new(format, name, &plan, &mut rng)).collect(),
            rng,
            plan,
            text: String::new(),
            is_line_begun: false,
            searches_in_vain: 0,
            wishes: vec![VecDeque::new(); names],
            targets: vec![0; names],
            used: vec![FxHashSet::default(); format.calls.len()],
            guards: format.places.iter().map(|place| Guard::of(format, place)).collect(),
        }
    }

    fn items(&mut self, items: &'a [Item]) -> Result<(), Breach> {
        for item in items {
            match *item {
                Item::Line(ref line) => self.line(line)?,
                Item::Repeat(id) => self.repeat(id)?,
                Item::Settle(total) => {
                    self.state.conclude(item)?;
                    let rules = &self.format.rules;
                    self.format
                        .propagate(&mut self.state.now, [total])
                        .map_err(|rule| Breach::of(rules[rule].at))?;
                }
                Item::Check(_) | Item::Call(_) => self.state.conclude(item)?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, id: LoopId) -> Result<(), Breach> {
        let repeat = &self.format.loops[id];
        let Some(until) = &repeat.until else {
            return self.rounds(id, |drawer| drawer.items(&repeat.body));
        };
        self.number(until.rounds)?;
        self.rounds(id, |drawer| {
            let start = drawer.text.len();
            drawer.items(&repeat.body)?;
            let round = &drawer.text[start..];
            let ends_it = match &until.last_line {
                Some(last) => {
                    round.lines().next().is_none_or(|line| Format::is_last_line(line, last))
                }
                None => round.trim().is_empty(),
            };
            if ends_it {
                Err(Breach::of(repeat.at))
            } else {
                Ok(())
            }
        })?;
        self.text.extend(until.last_line.iter().flat_map(|last| [last, "\n"]));
        Ok(())
    }

    fn rounds(
        &mut self,
        id: LoopId,
        mut round: impl FnMut(&mut Self) -> Result<(), Breach>,
    ) -> Result<(), Breach> {
        let repeat = &self.format.loops[id];
        let count = repeat
            .count
            .over(&self.state.now)
            .value()
            .filter(|count| (0..=SIZE_LIMIT as Value).contains(count));
        let count = count.ok_or(Breach::of(repeat.at))? as usize;
        if count == 0 {
            return Ok(());
        }
        let before = self.state.now.clone();
        self.forget(repeat.places.clone());
        let mut pairs = None;
        if repeat.is_plain {
            repeat.places.clone().for_each(|place| self.settle_range(place));
            pairs = self.wish_for_pairs(id, count);
        }
        let base = self.state.now.clone();
        for turn in 0..count {
            self.state.now.copy_from_slice(&base);
            self.state.begin_round(id, turn, count);
            if let Some(Pairs { names, values }) = &mut pairs {
                names
                    .iter()
                    .zip(values)
                    .for_each(|(&name, value)| self.wishes[name].push_back(value));
            }
            round(self)?;
            if self.text.len() > SIZE_LIMIT {
                return Err(Breach::of(repeat.at));
            }
        }
        self.state.now = before;
        Ok(())
    }

    /// A name that comes twice in the picture starts afresh, and so does all that it had narrowed.
    fn forget(&mut self, places: std::ops::Range<PlaceId>) {
        let (earlier, later) = self.format.places.split_at(places.start);
        let was_read = |name| earlier.iter().any(|place| place.name == name);
        let own = &later[..places.len()];
        if own.iter().any(|place| was_read(place.name)) {
            let again =
                own.iter().flat_map(|place| place.awaited.iter().copied().chain([place.name]));
            for name in
                again.chain(later.iter().map(|place| place.name).filter(|&name| !was_read(name)))
            {
                self.state.now[name] = self.plan.ranges[name];
            }
            // A dead end shows when the value is chosen.
            let _ = self.format.propagate(&mut self.state.now, 0..self.format.names.len());
        }
    }

    fn line(&mut self, line: &'a Line) -> Result<(), Breach> {
        let kind = if line.kinds.len() == 1 { 0 } else { self.kind_of(line) };
        for piece in &line.kinds[kind] {
            match *piece {
                Piece::Text(ref text) if text.is_empty() => {}
                Piece::Text(ref text) => self.token().push_str(text),
                Piece::Value(place) => self.value(place)?,
                Piece::List(id) => self.rounds(id, |drawer| {
                    drawer.format.loops[id].values().try_for_each(|place| drawer.value(place))
                })?,
            }
        }
        self.text.push('\n');
        self.is_line_begun = false;
        Ok(())
    }

    /// Evenly, or leaning to one kind, or one kind after another, such as pushes before pops.
    fn kind_of(&mut self, line: &Line) -> usize {
        let (kinds, mut own) =
            (line.kinds.len(), Rng::with_seed(self.plan.seed ^ line.at.line as u64));
        let around = self
            .format
            .loops
            .iter()
            .rposition(|repeat| repeat.at < line.at && !repeat.body.is_empty());
        let (round, count) = around.map_or((0, 1), |id| self.state.rounds[id]);
        let favourite = match self.plan.pick(&mut own, &[0, 1, 2, 0, 2, 2]) {
            0 => None,
            1 => Some(if 2 * round < count { 0 } else { 1 + round % (kinds - 1) }),
            _ => Some(self.plan.turn / 2 % kinds),
        };
        favourite
            .filter(|_| self.rng.u8(..8) < own.u8(4..8))
            .unwrap_or_else(|| self.rng.usize(..kinds))
    }

    #[inline]
    fn token(&mut self) -> &mut String {
        if std::mem::replace(&mut self.is_line_begun, true) {
            self.text.push(' ');
        }
        &mut self.text
    }

    #[inline]
    fn value(&mut self, place: PlaceId) -> Result<(), Breach> {
        let name = &self.format.names[self.format.places[place].name];
        if !self.guards[place].is_plain {
            self.forget(place..place + 1);
        }
        match name.pattern() {
            Some(pattern) => self.word(place, pattern),
            None => {
                self.number(place).map(|value| write_number(self.token(), value, name.decimals))
            }
        }
    }
}

#[cfg(test)]
mod tests;
