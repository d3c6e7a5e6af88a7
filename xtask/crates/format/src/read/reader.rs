//! The walk through a format's picture that reads a text.

use super::cursor::Cursor;
use super::result::{Mode, Reading, Refusal};
use crate::conclude::{Culprit, Violation, conclude};
use crate::expr::NameId;
use crate::format::Format;
use crate::interval::{Interval, Value};
use crate::model::*;
use crate::parts::Part;
use crate::pattern::Pattern;
use crate::position::Position;
use crate::state::{Candidates, Key, Progress, State};

type Read<T = ()> = Result<T, Refusal>;

/// The most rounds that read nothing, such as empty lines that an editor has trimmed off the end.
const MOST_IDLE_ROUNDS: usize = 1 << 20;

/// One reading of one text.
pub struct Reader<'a> {
    format: &'a Format,
    state: State<'a>,
    cursor: Cursor<'a>,
    /// By name: the line of each of its values.
    origins: Vec<Vec<u32>>,
    idle_rounds: usize,
    mode: Mode,
}

/// All that it takes to try a line again as another kind.
struct Checkpoint {
    now: Vec<Interval>,
    column_lengths: Vec<usize>,
    part_count: usize,
}

/// The start of a token, in quotes.
fn short(token: &str) -> String {
    let dots = if token.chars().nth(40).is_some() { "..." } else { "" };
    format!("{:?}", format!("{token:.40}{dots}"))
}

impl<'a> Reader<'a> {
    pub fn new(format: &'a Format, text: &'a str, mode: Mode) -> Self {
        let names = format.names.len();
        Self {
            format,
            state: State::new(format, vec![Interval::ANY; names]),
            cursor: Cursor::new(text),
            origins: vec![Vec::new(); names],
            idle_rounds: 0,
            mode,
        }
    }

    /// Reads the whole text.
    pub fn read(mut self) -> Read<Reading> {
        let parts = self.items(&self.format.body)?;
        while !self.cursor.is_at_end() {
            let extra = self.cursor.whole_line().unwrap_or_default();
            if !extra.trim().is_empty() {
                let found =
                    format!("found {}, but the input should have ended after", short(extra));
                let line = self.format.places.last().map_or(1, |last| last.line);
                return Err(self.refusal(&found, Position { line, column: 1 }));
            }
            self.cursor.line += 1;
        }
        Ok(Reading { parts, reach: self.state.reach(), omits_last_line: self.cursor.is_past_end() })
    }

    fn refusal(&self, found: &str, rule: Position) -> Refusal {
        Refusal {
            line: self.cursor.line + 1,
            found: found.into(),
            rule,
            rule_text: self.format.quote(rule).into(),
            unread: self.cursor.rest.len(),
        }
    }

    fn breach(&self, name: NameId, shown: &str, rule: Position) -> Refusal {
        self.refusal(&format!("{} = {shown} breaks", self.format.names[name].text), rule)
    }

    /// The refusal for a rule that is checked after its last line has been read.
    fn blame(&self, Violation { rule, culprit }: Violation) -> Refusal {
        let mut line = self.cursor.line;
        let refusal = match culprit {
            Culprit::AllTogether => self.refusal("the lines up to here break", rule),
            Culprit::Total(total) => self.breach(total, &self.show_total(total), rule),
            Culprit::Value { name, index } => {
                if let Some(&origin) = self.origins[name].get(index) {
                    line = origin as usize;
                }
                let shown = match self.state.key(name, index) {
                    Key::Word(word) => short(&String::from_iter(word)),
                    Key::Number(value) => self.format.names[name].show(value),
                };
                self.breach(name, &shown, rule)
            }
        };
        Refusal { line, ..refusal }
    }

    fn show_total(&self, total: NameId) -> String {
        let value = self.state.now[total].least;
        match u32::try_from(value).ok().and_then(char::from_u32) {
            Some(letter) if self.format.is_letter(total) => format!("\"{letter}\""),
            _ => self.format.names[total].show(value),
        }
    }

    fn items(&mut self, items: &'a [Item]) -> Read<Vec<Part>> {
        let mut parts = Vec::new();
        for item in items {
            match item {
                Item::Line(line) => self.line(line, &mut parts)?,
                Item::Repeat(id) => self.repeat(*id, &mut parts)?,
                _ => conclude(&mut self.state, item).map_err(|violation| self.blame(violation))?,
            }
        }
        Ok(parts)
    }

    fn repeat(&mut self, id: LoopId, parts: &mut Vec<Part>) -> Read {
        let repeat = &self.format.loops[id];
        let count = self.count(repeat)?;
        let before = self.state.now.clone();
        let mut rounds: Vec<Vec<Part>> = Vec::new();
        let mut round = 0;
        while round < count && !(round > 0 && self.is_at_end_of(repeat)) {
            if is_full(repeat, round) {
                return Err(self.refusal("one more round breaks", repeat.at));
            }
            let previous = rounds.last().map(Vec::as_slice);
            let was_empty = matches!(previous, Some([Part::Rounds(_, inner)]) if inner.is_empty());
            if self.cursor.is_at_end() || was_empty {
                self.idle_rounds += 1;
            }
            let lacks_last_line = repeat.last_line().is_some() && self.cursor.is_at_end();
            if self.idle_rounds > MOST_IDLE_ROUNDS || lacks_last_line {
                return Err(
                    self.refusal("found the end of the input, expected more for", repeat.at)
                );
            }
            self.state.now.copy_from_slice(&before);
            self.state.begin_round(id, Progress { round, count });
            let own_parts = self.items(&repeat.body)?;
            self.keep(&mut rounds, own_parts);
            round += 1;
        }
        self.state.now = before;
        self.record_rounds(repeat, round);
        parts.push(Part::Rounds(id, rounds));
        if let Some(last) = repeat.last_line() {
            parts.extend([Part::Text(last.into()), Part::LineEnd]);
            self.cursor.line += 1;
        }
        Ok(())
    }

    /// Whether what ends a `repeat until` comes next.
    fn is_at_end_of(&self, repeat: &Loop) -> bool {
        match repeat.last_line() {
            Some(last) => self.cursor.whole_line().is_some_and(|line| is_last_line(line, last)),
            None => repeat.until.is_some() && self.cursor.is_at_end(),
        }
    }

    fn keep(&self, rounds: &mut Vec<Vec<Part>>, round: Vec<Part>) {
        if self.mode == Mode::Check {
            rounds.clear();
        }
        rounds.push(round);
    }

    /// The number of rounds of an `until` is known only at its end.
    fn record_rounds(&mut self, repeat: &Loop, rounds: usize) {
        if let Some(until) = &repeat.until {
            self.state.columns[self.format.places[until.rounds].name].push(rounds as Value);
        }
    }

    fn count(&self, repeat: &Loop) -> Read<usize> {
        if repeat.until.is_some() {
            return Ok(usize::MAX);
        }
        let Some(count) = repeat.count.over(&self.state.now).value() else {
            return Err(self.refusal("a count of no value breaks", repeat.at));
        };
        count.try_into().map_err(|_| self.refusal(&format!("a count of {count} breaks"), repeat.at))
    }

    /// Reads a line as the first kind whose text and rules it fits.
    fn line(&mut self, line: &'a Line, parts: &mut Vec<Part>) -> Read {
        let checkpoint = (line.kinds.len() > 1).then(|| self.checkpoint(parts));
        let mut nearest: Option<Refusal> = None;
        for pieces in &line.kinds {
            self.cursor.begin_line();
            let Err(refusal) = self.pieces(pieces, line.at, parts) else {
                parts.push(Part::LineEnd);
                self.cursor.line += 1;
                return Ok(());
            };
            if nearest.as_ref().is_none_or(|nearest| refusal.unread < nearest.unread) {
                nearest = Some(refusal);
            }
            if let Some(checkpoint) = &checkpoint {
                self.go_back_to(checkpoint, parts);
            }
        }
        Err(nearest.expect("a line has a kind"))
    }

    fn checkpoint(&self, parts: &[Part]) -> Checkpoint {
        Checkpoint {
            now: self.state.now.clone(),
            column_lengths: self.state.columns.iter().map(Vec::len).collect(),
            part_count: parts.len(),
        }
    }

    fn go_back_to(&mut self, checkpoint: &Checkpoint, parts: &mut Vec<Part>) {
        self.state.now.copy_from_slice(&checkpoint.now);
        parts.truncate(checkpoint.part_count);
        for (name, &length) in checkpoint.column_lengths.iter().enumerate() {
            self.state.truncate(name, length);
            self.origins[name].truncate(length);
        }
    }

    /// Reads a whole line as one kind. `at` is that line of the picture.
    fn pieces(&mut self, pieces: &'a [Piece], at: Position, parts: &mut Vec<Part>) -> Read {
        for piece in pieces {
            match piece {
                Piece::Text(text) if text.is_empty() => {}
                Piece::Text(text) => {
                    for word in text.split_ascii_whitespace() {
                        self.fixed_word(word, at)?;
                    }
                    parts.push(Part::Text(text.as_str().into()));
                }
                Piece::Value(place) => parts.push(self.value(*place, at)?),
                Piece::List(id) => self.list(*id, at, parts)?,
            }
        }
        let (token, rest) = self.cursor.peek();
        if !token.is_empty() {
            return Err(self.unexpected(token, "the end of the line", at));
        }
        self.cursor.rest = rest;
        Ok(())
    }

    fn fixed_word(&mut self, word: &str, at: Position) -> Read {
        let (token, rest) = self.cursor.peek();
        if token != word {
            return Err(self.unexpected(token, &format!("\"{word}\""), at));
        }
        self.cursor.rest = rest;
        Ok(())
    }

    fn unexpected(&self, token: &str, expected: &str, at: Position) -> Refusal {
        let found = match token {
            "" if self.cursor.is_at_end() => "the end of the input".into(),
            "" => "the end of the line".into(),
            _ => short(token),
        };
        self.refusal(&format!("found {found}, expected {expected} in"), at)
    }

    fn list(&mut self, id: LoopId, at: Position, parts: &mut Vec<Part>) -> Read {
        let list = &self.format.loops[id];
        let count = self.count(list)?;
        let line_length = self.cursor.whole_line().map_or(0, str::len);
        let mut rounds = Vec::new();
        let mut round = 0;
        while round < count && list.last_line().is_none_or(|last| self.cursor.peek().0 != last) {
            if round > line_length {
                return Err(self.refusal("the line ends too early for", at));
            }
            if is_full(list, round) {
                return Err(self.refusal("one more value breaks", at));
            }
            self.state.begin_round(id, Progress { round, count });
            let values = list.values().map(|place| self.value(place, at)).collect::<Read<_>>()?;
            self.keep(&mut rounds, values);
            round += 1;
        }
        self.record_rounds(list, round);
        parts.push(Part::Rounds(id, rounds));
        if let Some(last) = list.last_line() {
            self.fixed_word(last, at)?;
            parts.push(Part::Text(last.into()));
        }
        Ok(())
    }

    fn value(&mut self, id: PlaceId, at: Position) -> Read<Part> {
        let place = &self.format.places[id];
        self.origins[place.name].push(self.cursor.line as u32 + 1);
        match self.format.name_at(id).pattern() {
            Some(pattern) => self.word(place, pattern, at),
            None => self.number(place, at),
        }
    }

    fn number(&mut self, place: &Place, at: Position) -> Read<Part> {
        let name = &self.format.names[place.name];
        let (token, rest) = self.cursor.peek();
        let Some(mut value) = name.parse(token) else {
            let expected = match name.decimals {
                0 => format!("a whole number for {}", name.text),
                most => format!("a number of at most {most} decimals for {}", name.text),
            };
            return Err(self.unexpected(token, &expected, at));
        };
        self.cursor.rest = rest;
        if self.mode == Mode::Mend && place.choice.is_none() {
            value = self.mended(place, value);
        }
        if let Err(rule) = self.state.check_number(place, value) {
            return Err(self.breach(place.name, &name.show(value), rule));
        }
        self.state.record(place, value);
        Ok(Part::Number(place.name, value))
    }

    fn word(&mut self, place: &Place, pattern: &Pattern, at: Position) -> Read<Part> {
        let name = &self.format.names[place.name];
        let text = if pattern.can_hold_a_space() {
            self.cursor.take_rest()
        } else {
            let (token, rest) = self.cursor.peek();
            if token.is_empty() && name.bounds.least != 0 {
                return Err(self.unexpected(token, &name.text, at));
            }
            self.cursor.rest = rest;
            token
        };
        let mut word: Vec<char> = text.chars().collect();
        let mut checked = self.state.check_word(place, pattern, &word);
        if checked.is_err() {
            // Spaces at the end of a line may or may not be meant.
            word = text.trim_end().chars().collect();
            checked = self.state.check_word(place, pattern, &word);
        }
        if checked.is_err()
            && let Some(stand_ins) = self.stand_ins(place)
        {
            word = self.state.words[stand_ins.name][stand_ins.indexes.start].clone();
            checked = self.state.check_word(place, pattern, &word);
        }
        checked.map_err(|rule| self.breach(place.name, &short(text), rule))?;
        self.state.record_word(place, word.clone());
        Ok(Part::Word(place.name, word))
    }

    /// The values that mending may put in place of one that breaks `q in name`, if there are any.
    fn stand_ins(&self, place: &Place) -> Option<Candidates> {
        if self.mode != Mode::Mend {
            return None;
        }
        self.state.candidates(place).filter(|candidates| !candidates.indexes.is_empty())
    }

    fn mended(&mut self, place: &Place, mut value: Value) -> Value {
        if let Some(forced) = self.state.forced_number(place) {
            return forced.value;
        }
        if let Some(stand_ins) = self.stand_ins(place) {
            if self.state.check_number(place, value).is_ok() {
                return value;
            }
            return self.state.columns[stand_ins.name][stand_ins.indexes.start];
        }
        for check in place.checks.iter().filter(|check| check.lists.is_empty()) {
            if let Some(only) = self.format.rules[check.rule].only()
                && let Some(bound) = only.bound_on(place.name, &self.state.now)
            {
                value = bound.nearest(value);
            }
        }
        value
    }
}

/// Whether a loop with `until` has had as many rounds as its format allows.
fn is_full(repeat: &Loop, rounds: usize) -> bool {
    repeat.until.as_ref().is_some_and(|until| until.most == Some(rounds as Value))
}
