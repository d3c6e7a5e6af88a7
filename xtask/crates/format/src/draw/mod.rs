//! Making a legal input of a format, as a problem setter would.
//!
//! A `plan` settles the sizes, and `style` the look of each name. The sampler then walks the picture.
//! `lists`, `grids`, `totals`, `graphs` and `words` give it wishes: whole shapes that keep the rules
//! which chance would not. `choose` takes each wish, or the nearest value that the rules allow. If that
//! runs into a dead end, the input is begun again.

mod choose;
mod graphs;
mod grids;
mod kinds;
mod lists;
mod plan;
mod style;
mod totals;
mod words;

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::model::*;
use crate::{Checked, Interval, Reach, Round, Size, State, Value};
use graphs::Pairs;
use plan::Plan;
use style::Style;

/// An input is begun again at most this often, or until this much has been drawn in vain.
const MOST_TRIES: u32 = 200;
const MOST_WASTED_BYTES: usize = 16 << 20;
/// Looking for a value that is not there takes about as long as drawing so much.
const SEARCH_IN_BYTES: usize = 400_000;

pub struct Input {
    pub text: String,
    pub size: Size,
    /// Empty if no format has read it.
    pub reach: Reach,
    /// False if its numbers were kept near zero, where a brute force can cope with them.
    pub has_large_values: bool,
    /// If it has as many test cases of full size as fit, their number.
    pub full_cases: Option<usize>,
}

impl Input {
    /// One that was not drawn.
    pub fn plain(text: String) -> Self {
        let size = Size::of_text(&text);
        Self { text, size, has_large_values: true, reach: Reach::new(), full_cases: None }
    }
}

/// Shows `refused` the rule that ended each try. `None` if all of them did.
pub fn draw(format: &Format, round: Round, mut refused: impl FnMut(Position)) -> Option<Input> {
    let (mut rng, mut wasted) = (Rng::with_seed(round.seed), 0);
    for setbacks in 0..MOST_TRIES {
        // The next turn may suit the rules better.
        let round = Round { turn: round.turn.wrapping_add(setbacks as usize / 2), ..round };
        let plan = Plan::new(format, round, setbacks, &mut rng);
        let mut sampler = Sampler::new(format, plan, rng.fork());
        match sampler.items(&format.body) {
            Ok(()) => {
                let (reach, Sampler { text, plan, .. }) = (sampler.state.reach(), sampler);
                let (has_large_values, full_cases) = (plan.has_large_values(), plan.full_cases);
                return Some(Input { text, size: round.size, reach, has_large_values, full_cases });
            }
            Err(rule) => refused(rule),
        }
        wasted += sampler.text.len() + sampler.searches_in_vain * SEARCH_IN_BYTES;
        if wasted > MOST_WASTED_BYTES && setbacks > 0 {
            break;
        }
    }
    None
}

struct Sampler<'a> {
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
#[derive(Default)]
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

impl<'a> Sampler<'a> {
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

    fn items(&mut self, items: &'a [Item]) -> Checked {
        for item in items {
            match *item {
                Item::Line(ref line) => self.line(line)?,
                Item::Repeat(id) => self.repeat(id)?,
                _ => self.state.conclude(item).map_err(|violation| violation.rule)?,
            }
            if let Item::Settle(total) = *item {
                self.format.propagate(&mut self.state.now, total..total + 1)?;
            }
        }
        Ok(())
    }

    /// A `repeat`, or a list on one line.
    fn repeat(&mut self, id: LoopId) -> Checked {
        let Loop { until, body, count, at, .. } = &self.format.loops[id];
        until.iter().try_for_each(|until| self.number(until.rounds).map(drop))?;
        match count.over(&self.state.now).value().ok_or(*at)? {
            0 => {}
            count if (1..=SIZE_LIMIT as Value).contains(&count) => {
                self.rounds(id, count as usize)?
            }
            _ => return Err(*at),
        }
        match until.as_ref().and_then(|until| until.last_line.as_deref()) {
            Some(last) if body.is_empty() => self.token().push_str(last),
            Some(last) => self.text.extend([last, "\n"]),
            None => {}
        }
        Ok(())
    }

    fn rounds(&mut self, id: LoopId, count: usize) -> Checked {
        let (repeat, before) = (&self.format.loops[id], self.state.now.clone());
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
                for (&name, value) in names.iter().zip(values) {
                    self.wishes[name].push_back(value);
                }
            }
            let start = self.text.len();
            match &repeat.body[..] {
                [] => repeat.values().try_for_each(|place| self.value(place))?,
                body => self.items(body)?,
            }
            let ends_it = repeat.is_ended_by(&self.text[start..]);
            repeat.at.demands(!ends_it && self.text.len() <= SIZE_LIMIT)?;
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
            let again = own.iter().flat_map(|it| it.awaited.iter().copied().chain([it.name]));
            let unread = later.iter().map(|place| place.name).filter(|&name| !was_read(name));
            for name in again.chain(unread) {
                self.state.now[name] = self.plan.ranges[name];
            }
            // A dead end shows when the value is chosen.
            let _ = self.format.propagate(&mut self.state.now, 0..self.format.names.len());
        }
    }

    fn line(&mut self, line: &'a Line) -> Checked {
        let kind = if line.kinds.len() == 1 { 0 } else { self.kind_of(line) };
        for piece in &line.kinds[kind] {
            match *piece {
                Piece::Text(ref text) if text.is_empty() => {}
                Piece::Text(ref text) => self.token().push_str(text),
                Piece::Value(place) => self.value(place)?,
                Piece::List(id) => self.repeat(id)?,
            }
        }
        self.text.push('\n');
        self.is_line_begun = false;
        Ok(())
    }

    #[inline]
    fn token(&mut self) -> &mut String {
        if std::mem::replace(&mut self.is_line_begun, true) {
            self.text.push(' ');
        }
        &mut self.text
    }

    #[inline]
    fn value(&mut self, place: PlaceId) -> Checked {
        let name = self.format.name_at(place);
        if !self.guards[place].is_plain {
            self.forget(place..place + 1);
        }
        match (self.format.membership(&self.format.places[place]), name.pattern()) {
            (Some(call), _) => self.member(place).ok_or(self.format.calls[call].at),
            (_, Some(pattern)) => self.word(place, pattern),
            _ => self.number(place).map(|value| name.write(self.token(), value)),
        }
    }

    /// For `q in name`: one of the values that came before.
    fn member(&mut self, id: PlaceId) -> Option<()> {
        let place = &self.format.places[id];
        let (name, (source, all)) = (&self.format.names[place.name], self.state.candidates(place)?);
        for _ in 0..100 {
            let at = self.rng.choice(all.clone())?;
            let word = self.state.words[source].get(at).cloned();
            let value = self.state.columns[source][at];
            let key = (word.as_deref(), if word.is_some() { 0 } else { value });
            let checked = match name.pattern().zip(word.as_ref()) {
                Some((pattern, word)) => self.state.check_word(place, pattern, word),
                None => self.state.check_number(place, value),
            };
            if checked.is_ok() && !self.is_used(place, key) {
                self.mark_used(place, key);
                match &word {
                    Some(word) => self.token().extend(word),
                    None => name.write(self.token(), value),
                }
                self.state.words[place.name].extend(word);
                self.state.record(place, value);
                return Some(());
            }
        }
        None
    }
}

impl Loop {
    /// Whether a reader would take a round for the end.
    fn is_ended_by(&self, round: &str) -> bool {
        let Some(Until { last_line, .. }) = &self.until else { return false };
        match last_line.as_deref() {
            last if self.body.is_empty() => round.split_ascii_whitespace().next() == last,
            Some(last) => round.lines().next().is_none_or(|line| Format::is_last_line(line, last)),
            None => round.trim().is_empty(),
        }
    }
}

#[cfg(test)]
mod tests;
