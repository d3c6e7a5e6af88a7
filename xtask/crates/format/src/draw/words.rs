//! Words: a wish in some style, spelled as nearly as the pattern allows.

use fastrand::Rng;

use super::Sampler;
use super::plan::ValueDistribution::*;
use super::style::Order;
use crate::{Format, Interval, Node, Pattern, Place, PlaceId, Property, Value, Violation};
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
    pub(super) fn word(&mut self, id: PlaceId, pattern: &Pattern) -> Result<(), Violation> {
        let place = &self.format.places[id];
        let word = if self.has_property(place, Property::Sorted) {
            self.next_in_order(id, pattern)?
        } else {
            self.fresh_word(id, pattern)?
        };
        if !word.is_empty() {
            self.token().extend(&word);
        }
        self.state.record_word(place, word);
        Ok(())
    }

    /// All the words of the scope are drawn with the first, and wait as wishes, each after its length.
    fn next_in_order(&mut self, id: PlaceId, pattern: &Pattern) -> Result<Vec<char>, Violation> {
        let place = &self.format.places[id];
        if self.state.values(place.name, self.run_of(place)).is_empty()
            || self.wishes[place.name].is_empty()
        {
            let (count, now) = (self.remaining(place, self.run_of(place)), self.state.now.clone());
            let fresh = |_| {
                self.state.now.copy_from_slice(&now);
                self.fresh_word(id, pattern)
            };
            let mut words = (0..count).map(fresh).collect::<Result<Vec<_>, _>>()?;
            words.sort_unstable();
            let wishes = &mut self.wishes[place.name];
            wishes.clear();
            for word in words {
                wishes.push_back(word.len() as Value);
                wishes.extend(word.iter().map(|&letter| letter as Value));
            }
        }
        let length = self.wishes[place.name].pop_front().unwrap_or(0);
        let word = letters(self.wishes[place.name].drain(..length as usize));
        self.state.check_word(place, pattern, &word).map(|()| word)
    }

    fn fresh_word(&mut self, id: PlaceId, pattern: &Pattern) -> Result<Vec<char>, Violation> {
        let (place, before) = (&self.format.places[id], self.state.now.clone());
        let mut violation = Violation::of(self.format.names[place.name].at);
        for attempt in 0..MOST_TRIES {
            self.state.now.copy_from_slice(&before);
            let mut word = self.spelling(id, pattern, attempt)?;
            for column in (0..word.len()).take_while(|_| !place.calls.is_empty()) {
                let forced = self.state.forced_letter(place, column, word.len());
                word[column] = forced
                    .and_then(|(letter, _)| char::from_u32(letter as u32))
                    .unwrap_or(word[column]);
            }
            if self.has_property(place, Property::DistinctLetters) {
                replace_repeats(&mut word, &pattern.alphabet, &mut self.rng);
            }
            // A reader could not tell these from their neighbours, or from the end.
            let last_line = place.path.last().and_then(|&id| self.format.loops[id].until.as_ref());
            let is_lost = word.is_empty() && !self.is_last_on_line(id)
                || last_line.is_some_and(|until| {
                    let text = String::from_iter(&word);
                    until
                        .last_line
                        .as_ref()
                        .map_or(text.trim().is_empty(), |last| Format::is_last_line(&text, last))
                });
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
        Err(place
            .calls
            .first()
            .map_or(violation, |&call| Violation::of(self.format.calls[call].at)))
    }

    fn is_last_on_line(&self, id: PlaceId) -> bool {
        let place = &self.format.places[id];
        let is_in_list = place.path.last().is_some_and(|&id| self.format.loops[id].body.is_empty());
        let is_beside = |next: &Place| (next.line, next.choice) == (place.line, place.choice);
        !is_in_list && !self.format.places.get(id + 1).is_some_and(is_beside)
    }

    /// Later attempts give up on style, and then on length.
    fn spelling(
        &mut self,
        id: PlaceId,
        pattern: &Pattern,
        attempt: usize,
    ) -> Result<Vec<char>, Violation> {
        let place = &self.format.places[id];
        let has_totals = self.symbol_totals(place).next().is_some();
        let is_grid = place.rows.is_some()
            && !self.has_property(place, Property::Distinct)
            && !self.has_property(place, Property::Sorted);
        let relative = (attempt < 2 && !is_grid).then(|| self.relative(place)).flatten();
        let mut word = Vec::new();
        if pattern.is_a_choice() && !has_totals {
            spell(&pattern.tree, None, &[], &mut word, &mut self.rng, &self.state.now);
            return Ok(relative
                .filter(|relative| pattern.matches(relative, &self.state.now))
                .unwrap_or(word));
        }
        let range = self.base_range(id);
        let wished_length = match &relative {
            _ if attempt >= 6 && !range.is_empty() => Some(
                self.rng
                    .i128(range.least..=range.most)
                    .max(self.rng.i128(range.least..=range.most)),
            ),
            Some(word)
                if !self.plan.is_large() || !place.path.is_empty() && self.plan.turn % 2 == 1 =>
            {
                Some(word.len() as Value)
            }
            _ => None,
        };
        let length = self.choose(id, wished_length)? as usize;
        let alphabet = || Vec::from_iter(pattern.alphabet.iter().map(|&letter| letter as Value));
        let mut wish = match relative.filter(|word| !word.is_empty()) {
            _ if is_grid && attempt == 0 => self.next_row(place, alphabet, length),
            Some(word) => word.into_iter().cycle().take(length).collect(),
            None => self.styled_word(place, pattern, length, attempt),
        };
        if has_totals && !is_grid {
            let mut cells = Vec::from_iter(wish.iter().map(|&letter| letter as Value));
            let all = self.remaining(place, self.run_of(place)).saturating_mul(length);
            self.fit_totals(place, &mut cells, &alphabet(), None, all);
            wish = letters(cells);
        }
        if pattern.matches(&wish, &self.state.now) {
            return Ok(wish);
        }
        spell(&pattern.tree, Some(length), &wish, &mut word, &mut self.rng, &self.state.now);
        Ok(word)
    }

    fn next_row(
        &mut self,
        place: &Place,
        alphabet: impl Fn() -> Vec<Value>,
        width: usize,
    ) -> Vec<char> {
        let scope = self.run_of(place);
        if self.state.values(place.name, scope).is_empty() || self.wishes[place.name].len() < width
        {
            let sides = [place.rows.map_or(1, |rows| self.state.rounds[rows].1), width];
            let count = self
                .remaining(place, scope)
                .saturating_mul(width)
                .min(crate::SIZE_LIMIT)
                .max(width);
            let mut cells = self.grid(place, &alphabet(), sides, count);
            if self.symbol_totals(place).next().is_some() {
                self.fit_totals(place, &mut cells, &alphabet(), Some(sides), count);
            }
            self.wishes[place.name] = cells.into();
        }
        letters(self.wishes[place.name].drain(..width))
    }

    /// A word made of earlier ones: a copy, a piece, a near miss, or two together.
    fn relative(&mut self, place: &Place) -> Option<Vec<char>> {
        (self.plan.has_echoes() && self.rng.u8(..10) < self.styles[place.name].echo + 2)
            .then_some(())?;
        let alphabet = &self.format.names[place.name].pattern()?.alphabet;
        let first_letter = |words: &[Vec<char>]| words.last()?.first().copied();
        let is_kin = |words: &&Vec<_>| first_letter(words).is_some_and(|c| alphabet.contains(&c));
        let earlier =
            self.rng.choice(self.state.words.iter().filter(is_kin).collect::<Vec<_>>())?;
        let (mut word, other) = (self.rng.choice(earlier)?.clone(), self.rng.choice(earlier)?);
        let (a, b) = (self.rng.usize(..=word.len()), self.rng.usize(..=word.len()));
        match self.rng.u8(..10) {
            0 => word.truncate(a.max(1)),
            1 => drop(word.drain(..a.saturating_sub(1))),
            2 | 7 => word = word[a.min(b)..a.max(b)].into(),
            3 => word.extend(other),
            4 => drop(word.splice(a..a, other.iter().copied())),
            5 => {
                drop(word.splice(a..word.len().min(a + b % 2), self.rng.choice(alphabet).copied()))
            }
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
        pattern: &Pattern,
        length: usize,
        attempt: usize,
    ) -> Vec<char> {
        let (style, alphabet) = (self.styles[place.name], &pattern.alphabet[..]);
        let (mut shared, mut own) = (Rng::with_seed(self.plan.seed), Rng::with_seed(style.seed));
        let kinds = [2, 2, 2, 3, 3, 4, 6, usize::MAX, usize::MAX][shared.usize(..9)];
        let kinds = if attempt > 3 || self.plan.distribution == Uniform {
            alphabet.len()
        } else {
            kinds.min(alphabet.len())
        };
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
            NearHigh => [OneLetter, OddEnd]
                [usize::from(self.state.words.iter().any(|words| !words.is_empty()))],
            Uniform => Random,
            _ if style.order == Order::Constant => OneLetter,
            _ => self.plan.pick(&mut own, &SHAPES),
        };
        let rng = &mut self.rng;
        let mut word: Vec<_> = (0..length).map(|_| few[rng.usize(..few.len())]).collect();
        match shape {
            Random => {}
            OneLetter | OddEnd => {
                word.fill(few[0]);
                word.last_mut()
                    .filter(|_| shape == OddEnd)
                    .into_iter()
                    .for_each(|last| *last = few[few.len() - 1]);
            }
            Periodic => {
                let period: Vec<_> = (0..shared.usize(2..6))
                    .map(|at| few[if at < 2 { at } else { shared.usize(..) } % few.len()])
                    .collect();
                word.iter_mut()
                    .zip(period.iter().cycle())
                    .for_each(|(letter, next)| *letter = *next);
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

fn replace_repeats(word: &mut [char], alphabet: &[char], rng: &mut Rng) {
    let mut unused =
        Vec::from_iter(alphabet.iter().copied().filter(|letter| !word.contains(letter)));
    rng.shuffle(&mut unused);
    for at in 1..word.len() {
        if word[..at].contains(&word[at]) {
            word[at] = unused.pop().unwrap_or(word[at]);
        }
    }
}

/// Random brackets are hardly ever balanced.
fn nest(word: &mut [char], alphabet: &[char], rng: &mut Rng) {
    let pairs: Vec<_> = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']]
        .into_iter()
        .filter(|pair| pair.iter().all(|letter| alphabet.contains(letter)))
        .collect();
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

/// Adds about `length` letters that match, each the wished one where it may be.
fn spell(
    node: &Node,
    length: Option<usize>,
    wish: &[char],
    word: &mut Vec<char>,
    rng: &mut Rng,
    names: &[Interval],
) {
    let start = word.len();
    let left = |word: &[char]| length.map(|length| (start + length).saturating_sub(word.len()));
    // A length for one part that leaves the rest of the parts theirs.
    let share = |left: usize,
                 [least, most]: [usize; 2],
                 [rest_least, rest_most]: [usize; 2],
                 rng: &mut Rng| {
        let most = most.min(left.saturating_sub(rest_least)).max(least);
        rng.usize(least.max(left.saturating_sub(rest_most)).min(most)..=most)
    };
    match node {
        Node::Letter(letters) => {
            let wished = wish.get(start).filter(|letter| letters.binary_search(letter).is_ok());
            word.extend(wished.or_else(|| rng.choice(letters)));
        }
        Node::Sequence(nodes) => {
            for (at, node) in nodes.iter().enumerate() {
                let rest = nodes[at + 1..]
                    .iter()
                    .map(|node| node.span(names))
                    .fold([0, 0], |[a, b], [c, d]| [a + c, b + d]);
                let length = left(word).map(|left| share(left, node.span(names), rest, rng));
                spell(node, length, wish, word, rng, names);
            }
        }
        Node::Either(nodes) => {
            let fits = |node: &&Node| {
                length.is_none_or(|length| matches!(node.span(names), [least, most] if (least..=most).contains(&length)))
            };
            let node = rng
                .choice(nodes.iter().filter(fits).collect::<Vec<_>>())
                .or_else(|| rng.choice(nodes));
            node.into_iter().for_each(|node| spell(node, length, wish, word, rng, names));
        }
        Node::Repeat(node, times) => {
            let ((least, most), [shortest, longest]) =
                (Node::times(times, names).into_inner(), node.span(names));
            for round in 0..most.min(least.max(length.unwrap_or(0))) {
                let left = left(word).unwrap_or(0);
                if round >= least && left < shortest.max(1) {
                    break;
                }
                let rest = [
                    least.saturating_sub(round + 1).saturating_mul(shortest),
                    (most - round - 1).saturating_mul(longest),
                ];
                let length = share(left, [shortest, longest], rest, rng);
                spell(node, Some(length), wish, word, rng, names);
            }
        }
    }
}
