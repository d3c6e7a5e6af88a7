//! Words: a wish in some style, spelled as nearly as the pattern allows.

use fastrand::Rng;
use itertools::Itertools;

use super::Sampler;
use super::plan::ValueDistribution::*;
use super::style::Order;
use crate::{Checked, Format, Interval, Node, Pattern, Place, PlaceId, Property, Until, Value};
use Shape::*;

const MOST_TRIES: usize = 60;
const SHAPES: [Shape; 12] = [
    Random, Random, Random, Nested, Random, Runs, Periodic, Palindrome, Random, OddEnd, Periodic,
    Nested,
];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Random,
    OneLetter,
    /// One letter but for the last, which a naive search finds out latest.
    OddEnd,
    Periodic,
    Palindrome,
    Runs,
    /// Each opening of a bracket is closed.
    Nested,
}

impl Sampler<'_> {
    pub(super) fn word(&mut self, id: PlaceId, pattern: &Pattern) -> Checked {
        let place = &self.format.places[id];
        let word = match self.has_property(place, Property::Sorted) {
            true => self.next_in_order(id, pattern)?,
            false => self.fresh_word(id, pattern)?,
        };
        if !word.is_empty() {
            self.token().extend(&word);
        }
        self.state.record_word(place, word);
        Ok(())
    }

    /// All the words of the scope are drawn with the first, and wait as wishes, each after its length.
    fn next_in_order(&mut self, id: PlaceId, pattern: &Pattern) -> Checked<Vec<char>> {
        let place = &self.format.places[id];
        let (name, scope) = (place.name, self.run_of(place));
        if self.state.values(name, scope).is_empty() || self.wishes[name].is_empty() {
            let (now, mut words) = (self.state.now.clone(), Vec::new());
            for _ in 0..self.remaining(place, scope) {
                self.state.now.copy_from_slice(&now);
                words.push(values(&self.fresh_word(id, pattern)?));
            }
            let after_length = |word: Vec<Value>| [word.len() as Value].into_iter().chain(word);
            self.wishes[name] = words.into_iter().sorted().flat_map(after_length).collect();
        }
        let length = self.wishes[name].pop_front().unwrap_or(0);
        let word = letters(self.wishes[name].drain(..length as usize));
        self.state.check_word(place, pattern, &word).map(|()| word)
    }

    fn fresh_word(&mut self, id: PlaceId, pattern: &Pattern) -> Checked<Vec<char>> {
        let (place, before) = (&self.format.places[id], self.state.now.clone());
        let mut violation = self.format.names[place.name].at;
        for attempt in 0..MOST_TRIES {
            self.state.now.copy_from_slice(&before);
            let mut word = self.spelling(id, pattern, attempt)?;
            for column in (0..word.len()).take_while(|_| !place.calls.is_empty()) {
                let forced = self.state.forced_letter(place, column, word.len());
                word[column] =
                    forced.and_then(|it| char::from_u32(it.0 as u32)).unwrap_or(word[column]);
            }
            if self.has_property(place, Property::DistinctLetters) {
                replace_repeats(&mut word, &pattern.alphabet, &mut self.rng);
            }
            // A reader could not tell these from their neighbours, or from the end.
            let ends = |until: &Until| match (&until.last_line, String::from_iter(&word)) {
                (Some(last), text) => Format::is_last_line(&text, last),
                (None, text) => text.trim().is_empty(),
            };
            let until = place.path.last().and_then(|&id| self.format.loops[id].until.as_ref());
            let is_lost = word.is_empty() && !self.is_last_on_line(id) || until.is_some_and(ends);
            match self.state.check_word(place, pattern, &word) {
                Err(broken) => violation = broken,
                Ok(()) if is_lost || self.is_used(place, (Some(&word), 0)) => {}
                Ok(()) if self.admits(id, word.len() as Value) => {
                    self.mark_used(place, (Some(&word), 0));
                    return Ok(word);
                }
                Ok(()) => {}
            }
        }
        Err(self.format.calls_at(place).next().map_or(violation, |call| call.at))
    }

    fn is_last_on_line(&self, id: PlaceId) -> bool {
        let place = &self.format.places[id];
        let is_in_list = place.path.last().is_some_and(|&id| self.format.loops[id].body.is_empty());
        let is_beside = |next: &Place| (next.line, next.choice) == (place.line, place.choice);
        !is_in_list && !self.format.places.get(id + 1).is_some_and(is_beside)
    }

    /// Later attempts give up on style, and then on length.
    fn spelling(&mut self, id: PlaceId, pattern: &Pattern, attempt: usize) -> Checked<Vec<char>> {
        let place = &self.format.places[id];
        let has_totals = self.symbol_totals(place).next().is_some();
        let has = |property| self.has_property(place, property);
        let is_grid = place.rows.is_some() && !has(Property::Distinct) && !has(Property::Sorted);
        let relative = (attempt < 2 && !is_grid).then(|| self.relative(place)).flatten();
        if pattern.is_a_choice && !has_totals {
            let word = self.spelled(pattern, None, &[]);
            return Ok(relative.filter(|it| pattern.matches(it, &self.state.now)).unwrap_or(word));
        }
        let Interval { least, most } = self.base_range(id);
        let keeps_length =
            !self.plan.is_large() || !place.path.is_empty() && self.plan.turn % 2 == 1;
        let wished_length = match attempt >= 6 && least <= most {
            true => Some(self.rng.i128(least..=most).max(self.rng.i128(least..=most))),
            false => relative.as_ref().filter(|_| keeps_length).map(|word| word.len() as Value),
        };
        let length = self.choose(id, wished_length)? as usize;

        let mut wish = match relative.filter(|word| !word.is_empty()) {
            _ if is_grid && attempt == 0 => self.next_row(place, &pattern.alphabet, length),
            Some(word) => word.into_iter().cycle().take(length).collect(),
            None => self.styled_word(place, &pattern.alphabet, length, attempt),
        };
        if has_totals && !is_grid {
            let mut cells = values(&wish);
            let all = self.remaining(place, self.run_of(place)).saturating_mul(length);
            self.fit_totals(place, &mut cells, &values(&pattern.alphabet), None, all);
            wish = letters(cells);
        }
        let fits = pattern.matches(&wish, &self.state.now);
        Ok(if fits { wish } else { self.spelled(pattern, Some(length), &wish) })
    }

    fn spelled(&mut self, pattern: &Pattern, length: Option<usize>, wish: &[char]) -> Vec<char> {
        let mut speller =
            Speller { wish, word: Vec::new(), rng: &mut self.rng, names: &self.state.now };
        speller.spell(&pattern.tree, length);
        speller.word
    }

    fn next_row(&mut self, place: &Place, alphabet: &[char], width: usize) -> Vec<char> {
        let (name, scope) = (place.name, self.run_of(place));
        if self.state.values(name, scope).is_empty() || self.wishes[name].len() < width {
            let sides = [place.rows.map_or(1, |rows| self.state.rounds[rows].1), width];
            let count = self.remaining(place, scope).saturating_mul(width);
            let (count, symbols) = (count.min(crate::SIZE_LIMIT).max(width), values(alphabet));
            let mut cells = self.grid(place, &symbols, sides, count);
            if self.symbol_totals(place).next().is_some() {
                self.fit_totals(place, &mut cells, &symbols, Some(sides), count);
            }
            self.wishes[name] = cells.into();
        }
        letters(self.wishes[name].drain(..width))
    }

    /// A word made of earlier ones: a copy, a piece, a near miss, or two together.
    fn relative(&mut self, place: &Place) -> Option<Vec<char>> {
        let echoes = self.plan.has_echoes() && self.rng.u8(..10) < self.styles[place.name].echo + 2;
        let alphabet = &self.format.names[place.name].pattern().filter(|_| echoes)?.alphabet;
        let first_letter = |words: &[Vec<char>]| words.last()?.first().copied();
        let is_kin = |words: &&Vec<_>| first_letter(words).is_some_and(|c| alphabet.contains(&c));
        let earlier = self.rng.choice(self.state.words.iter().filter(is_kin).collect_vec())?;
        let (mut word, other) = (self.rng.choice(earlier)?.clone(), self.rng.choice(earlier)?);
        let (a, b) = (self.rng.usize(..=word.len()), self.rng.usize(..=word.len()));
        match self.rng.u8(..10) {
            0 => word.truncate(a.max(1)),
            1 => drop(word.drain(..a.saturating_sub(1))),
            2 | 7 => word = word[a.min(b)..a.max(b)].into(),
            3 => word.extend(other),
            4 => drop(word.splice(a..a, other.iter().copied())),
            5 => _ = word.splice(a..word.len().min(a + b % 2), self.rng.choice(alphabet).copied()),
            6 if self.rng.bool() => word.reverse(),
            6 => self.rng.shuffle(&mut word),
            _ => {}
        }
        Some(word)
    }

    /// The words of an input share a few letters, so that they have something in common.
    fn styled_word(
        &mut self,
        place: &Place,
        alphabet: &[char],
        length: usize,
        attempt: usize,
    ) -> Vec<char> {
        let style = self.styles[place.name];
        let (mut shared, mut own) = (Rng::with_seed(self.plan.seed), Rng::with_seed(style.seed));
        let kinds = [2, 2, 2, 3, 3, 4, 6, usize::MAX, usize::MAX][shared.usize(..9)];
        let takes_all = attempt > 3 || self.plan.distribution == Uniform;
        let kinds = if takes_all { alphabet.len() } else { kinds.min(alphabet.len()) };
        let few: Vec<_> = match (self.plan.distribution, shared.u8(..4)) {
            (High | NearHigh, _) | (_, 0) => alphabet.iter().rev().take(kinds).copied().collect(),
            (Low, _) | (_, 1) => alphabet[..kinds].into(),
            _ => {
                let mut all = alphabet[..alphabet.len().min(500)].to_vec();
                shared.shuffle(&mut all);
                all.into_iter().take(kinds).collect()
            }
        };
        let shape = match self.plan.distribution {
            _ if attempt > 1 => Random,
            High | Low => OneLetter,
            NearHigh if self.state.words.iter().all(Vec::is_empty) => OneLetter,
            NearHigh => OddEnd,
            Uniform => Random,
            _ if style.order == Order::Constant => OneLetter,
            _ => self.plan.pick(&mut own, &SHAPES),
        };
        let rng = &mut self.rng;
        let mut word: Vec<_> = (0..length).map(|_| few[rng.usize(..few.len())]).collect();
        match shape {
            Random => {}
            OneLetter => word.fill(few[0]),
            OddEnd => (0..length)
                .for_each(|at| word[at] = few[if at + 1 < length { 0 } else { few.len() - 1 }]),
            Periodic => {
                let places = 0..shared.usize(2..6);
                let period =
                    places.map(|at| if at < 2 { at } else { shared.usize(..) }).collect_vec();
                (0..length).for_each(|at| word[at] = few[period[at % period.len()] % few.len()]);
            }
            Palindrome => (0..length / 2).for_each(|at| word[length - 1 - at] = word[at]),
            Runs => word.sort_unstable(),
            Nested => nest(&mut word, alphabet, rng),
        }
        word
    }
}

fn letters(values: impl IntoIterator<Item = Value>) -> Vec<char> {
    values.into_iter().filter_map(|value| char::from_u32(value as u32)).collect()
}

fn values(letters: &[char]) -> Vec<Value> {
    letters.iter().map(|&letter| letter as Value).collect()
}

fn replace_repeats(word: &mut [char], alphabet: &[char], rng: &mut Rng) {
    let mut unused = alphabet.iter().copied().filter(|it| !word.contains(it)).collect_vec();
    rng.shuffle(&mut unused);
    for at in 1..word.len() {
        if word[..at].contains(&word[at]) {
            word[at] = unused.pop().unwrap_or(word[at]);
        }
    }
}

/// Random brackets are hardly ever balanced.
fn nest(word: &mut [char], alphabet: &[char], rng: &mut Rng) {
    let mut pairs = vec![['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];
    pairs.retain(|pair| pair.iter().all(|letter| alphabet.contains(letter)));
    let (mut open, length, is_deep) = (Vec::new(), word.len(), rng.u8(..4) == 0);
    for (at, letter) in word.iter_mut().enumerate() {
        let Some([opening, closing]) = rng.choice(&pairs).copied() else { return };
        if open.is_empty() || open.len() + 1 < length - at && (is_deep || rng.bool()) {
            open.push(closing);
            *letter = opening;
        } else {
            *letter = open.pop().unwrap_or(closing);
        }
    }
}

/// Spells a word that matches, with each letter the wished one where it may be.
struct Speller<'a> {
    wish: &'a [char],
    word: Vec<char>,
    rng: &'a mut Rng,
    names: &'a [Interval],
}

impl Speller<'_> {
    /// Adds about `length` letters.
    fn spell(&mut self, node: &Node, length: Option<usize>) {
        let (start, names) = (self.word.len(), self.names);
        let left = |word: &[char]| length.map(|length| (start + length).saturating_sub(word.len()));
        match node {
            Node::Letter(all) => {
                let wished =
                    self.wish.get(start).filter(|letter| all.binary_search(letter).is_ok());
                self.word.extend(wished.or_else(|| self.rng.choice(all)));
            }
            Node::Sequence(nodes) => {
                for (at, node) in nodes.iter().enumerate() {
                    let spans = nodes[at + 1..].iter().map(|node| node.span(names));
                    let rest = || spans.fold([0, 0], |[a, b], [c, d]| [a + c, b + d]);
                    let length =
                        left(&self.word).map(|it| self.share(it, node.span(names), rest()));
                    self.spell(node, length);
                }
            }
            Node::Either(nodes) => {
                let holds = |[least, most]: [usize; 2], length| (least..=most).contains(&length);
                let fits =
                    |node: &&Node| length.is_none_or(|length| holds(node.span(names), length));
                let node = self.rng.choice(nodes.iter().filter(fits).collect_vec());
                let node = node.or_else(|| self.rng.choice(nodes));
                node.into_iter().for_each(|node| self.spell(node, length));
            }
            Node::Repeat(node, times) => {
                let ([least, most], each) = (Node::times(times, names), node.span(names));
                for round in 0..most.min(least.max(length.unwrap_or(0))) {
                    let left = left(&self.word).unwrap_or(0);
                    if round >= least && left < each[0].max(1) {
                        break;
                    }
                    let rest =
                        [least.saturating_sub(round + 1) * each[0], (most - round - 1) * each[1]];
                    let length = self.share(left, each, rest);
                    self.spell(node, Some(length));
                }
            }
        }
    }

    /// A length for one part that leaves the `rest` of the parts theirs.
    fn share(&mut self, left: usize, [least, most]: [usize; 2], rest: [usize; 2]) -> usize {
        let most = most.min(left.saturating_sub(rest[0])).max(least);
        self.rng.usize(least.max(left.saturating_sub(rest[1])).min(most)..=most)
    }
}
