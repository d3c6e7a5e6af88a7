//! Reading a text by a format: its parts, or the rule that it breaks.

use std::fmt;

use super::parts::parse_number;
use super::{
    Format, Interval, Item, Kind, Line, LoopId, NameId, Part, Piece, Place, Position, Reach, State,
    Value, Violation,
};

/// Rounds that read nothing, such as empty lines that an editor has trimmed off the end.
const MOST_IDLE_ROUNDS: usize = 1 << 20;

pub struct Reading {
    pub(crate) parts: Vec<Part>,
    pub reach: Reach,
    /// Whether the text ends where the format has an empty line.
    pub omits_last_line: bool,
}

/// Why a text is no input.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// Of the text.
    pub line: usize,
    pub found: String,
    pub rule: Position,
    rule_text: String,
    /// How many bytes of its line were left, to tell which kind of line came nearest.
    unread: usize,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, found, rule, rule_text, .. } = self;
        write!(f, "line {line}: {found} `{rule_text}` (line {} of the format)", rule.line)
    }
}

struct Reader<'a> {
    state: State<'a>,
    lines: Vec<&'a str>,
    /// How many there are before the blank ones at the end.
    length: usize,
    line: usize,
    rest: &'a str,
    /// For each value of each name, its line.
    origins: Vec<Vec<u32>>,
    idle_rounds: usize,
    mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Keeps no parts, which would take far more memory than the text.
    Check,
    Read,
    Mend,
}

/// The start of a token, in quotes.
fn short(token: &str) -> String {
    format!(
        "{:?}",
        format!("{token:.40}{}", if token.chars().nth(40).is_some() { "..." } else { "" })
    )
}

impl Format {
    /// Whether a text is legal, and what it reaches.
    pub fn check(&self, text: &str) -> Result<Reading, Refusal> {
        self.read_with(text, Mode::Check)
    }

    pub(crate) fn read(&self, text: &str) -> Result<Reading, Refusal> {
        self.read_with(text, Mode::Read)
    }

    /// The same, but a number that is out of its bounds is moved to the nearest.
    pub(crate) fn read_mending(&self, text: &str) -> Result<Reading, Refusal> {
        self.read_with(text, Mode::Mend)
    }

    fn read_with(&self, text: &str, mode: Mode) -> Result<Reading, Refusal> {
        let lines: Vec<_> = text.lines().collect();
        let length =
            lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
        let (state, origins) = (
            State::new(self, vec![Interval::ANY; self.names.len()]),
            vec![Vec::new(); self.names.len()],
        );
        let mut reader =
            Reader { state, lines, length, line: 0, rest: "", origins, idle_rounds: 0, mode };
        let parts = reader.items(&self.body)?;
        if let Some(extra) =
            (reader.line..length).find(|&line| !reader.lines[line].trim().is_empty())
        {
            reader.line = extra;
            let found = format!(
                "found {}, but the input should have ended after",
                short(reader.lines[extra])
            );
            return Err(reader.refuse(found, reader.picture_line(self.places.last())));
        }
        Ok(Reading {
            parts,
            reach: reader.state.reach(),
            omits_last_line: reader.line > reader.lines.len(),
        })
    }
}

impl<'a> Reader<'a> {
    fn refuse(&self, found: String, rule: Position) -> Refusal {
        let rule_text = self.state.format.quote(rule).into();
        Refusal { line: self.line + 1, found, rule, rule_text, unread: self.rest.len() }
    }

    fn picture_line(&self, place: Option<&Place>) -> Position {
        Position { line: place.map_or(1, |place| place.line), column: 1 }
    }

    fn items(&mut self, items: &'a [Item]) -> Result<Vec<Part>, Refusal> {
        let mut parts = Vec::new();
        for item in items {
            match item {
                Item::Line(kinds) => self.line(kinds, &mut parts)?,
                Item::Repeat(id) => self.repeat(*id, &mut parts)?,
                _ => self.state.conclude(item).map_err(|violation| self.blame(violation))?,
            }
        }
        Ok(parts)
    }

    fn blame(&self, Violation { rule, value }: Violation) -> Refusal {
        let Some((id, at)) = value else {
            return Refusal {
                line: self.line,
                ..self.refuse("the lines up to here break".into(), rule)
            };
        };
        let name = &self.state.format.names[id];
        let (line, shown) = match (&name.kind, self.state.words[id].get(at)) {
            (Kind::Total(..), _) => {
                (self.line, self.state.format.show_total(id, self.state.now[id].least))
            }
            (_, Some(word)) => (self.origins[id][at] as usize, short(&String::from_iter(word))),
            (_, None) => (self.origins[id][at] as usize, name.show(self.state.columns[id][at])),
        };
        Refusal { line, ..self.refuse(format!("{} = {shown} breaks", name.text), rule) }
    }

    fn repeat(&mut self, id: LoopId, parts: &mut Vec<Part>) -> Result<(), Refusal> {
        let format = self.state.format;
        let (repeat, mut rounds) = (&format.loops[id], Vec::new());
        let (at, before) = (repeat.at, self.state.now.clone());
        let count = if repeat.until.is_some() { usize::MAX } else { self.count(id)? };
        let mut done = 0;
        while done < count {
            if let Some(until) = repeat.until.as_ref().filter(|_| done > 0) {
                let is_last = |last: &String| {
                    self.lines.get(self.line).is_some_and(|line| Format::is_last_line(line, last))
                };
                if until.last_line.as_ref().map_or(self.line >= self.length, is_last) {
                    break;
                } else if until.most.is_some_and(|most| done as Value >= most) {
                    return Err(self.refuse("one more round breaks".into(), at));
                }
            }
            self.idle_rounds += usize::from(self.line >= self.length || rounds.last().is_some_and(|last| matches!(Vec::as_slice(last), [Part::Rounds(_, inner)] if inner.is_empty())));
            if self.idle_rounds > MOST_IDLE_ROUNDS
                || repeat.until.as_ref().is_some_and(|until| until.last_line.is_some())
                    && self.line >= self.length
            {
                return Err(self.refuse("found the end of the input, expected more for".into(), at));
            }
            self.state.now.copy_from_slice(&before);
            self.state.begin_round(id, done, count);
            let round = self.items(&repeat.body)?;
            self.keep(&mut rounds, round);
            done += 1;
        }
        self.state.now = before;
        parts.push(Part::Rounds(id, rounds));
        if let Some(until) = &repeat.until {
            self.state.columns[format.places[until.rounds].name].push(done as Value);
            if let Some(last) = &until.last_line {
                parts.extend([Part::Text(last.as_str().into()), Part::LineEnd]);
                self.line += 1;
            }
        }
        Ok(())
    }

    fn keep(&self, rounds: &mut Vec<Vec<Part>>, round: Vec<Part>) {
        if self.mode == Mode::Check {
            rounds.clear();
        }
        rounds.push(round);
    }

    fn count(&self, id: LoopId) -> Result<usize, Refusal> {
        let repeat = &self.state.format.loops[id];
        let count = repeat.count.over(&self.state.now).value();
        count.and_then(|count| count.try_into().ok()).ok_or_else(|| {
            let count = count.map_or("no value".into(), |count| count.to_string());
            self.refuse(format!("a count of {count} breaks"), repeat.at)
        })
    }

    /// As the first kind whose text and rules it fits.
    fn line(&mut self, Line { kinds, at }: &'a Line, parts: &mut Vec<Part>) -> Result<(), Refusal> {
        let mut nearest: Option<Refusal> = None;
        for pieces in kinds {
            let lengths = || self.state.columns.iter().map(Vec::len).collect::<Vec<_>>();
            let before =
                (kinds.len() > 1).then(|| (self.state.now.clone(), lengths(), parts.len()));
            self.rest = self.lines.get(self.line).copied().unwrap_or_default();
            let Err(refusal) = self.pieces(pieces, *at, parts) else {
                parts.push(Part::LineEnd);
                self.line += 1;
                return Ok(());
            };
            nearest = nearest.filter(|nearest| nearest.unread <= refusal.unread).or(Some(refusal));
            if let Some((now, lengths, part_count)) = before {
                self.state.now = now;
                parts.truncate(part_count);
                for (name, length) in lengths.into_iter().enumerate() {
                    self.state.truncate(name, length);
                    self.origins[name].truncate(length);
                }
            }
        }
        Err(nearest.expect("a line has a kind"))
    }

    fn pieces(
        &mut self,
        pieces: &'a [Piece],
        at: Position,
        parts: &mut Vec<Part>,
    ) -> Result<(), Refusal> {
        let format = self.state.format;
        for piece in pieces {
            match piece {
                Piece::Text(text) => {
                    for word in text.split_ascii_whitespace() {
                        self.token(
                            |token| (token == word).then_some(()),
                            || format!("\"{word}\""),
                            at,
                        )?;
                    }
                    parts.extend((!text.is_empty()).then(|| Part::Text(text.as_str().into())));
                }
                Piece::Value(place) => parts.push(self.value(&format.places[*place], at)?),
                Piece::List(id) => self.list(*id, at, parts)?,
            }
        }
        self.token(|token| token.is_empty().then_some(()), || "the end of the line".into(), at)
    }

    fn list(&mut self, id: LoopId, at: Position, parts: &mut Vec<Part>) -> Result<(), Refusal> {
        let format = self.state.format;
        let (list, mut rounds, mut done) = (&format.loops[id], Vec::new(), 0);
        let last = list.until.as_ref().and_then(|until| until.last_line.as_deref());
        let count = if last.is_some() { usize::MAX } else { self.count(id)? };
        while done < count && (last.is_none() || self.rest.split_ascii_whitespace().next() != last)
        {
            if done > self.lines.get(self.line).map_or(0, |line| line.len()) {
                return Err(self.refuse("the line ends too early for".into(), at));
            } else if list.until.as_ref().is_some_and(|until| until.most == Some(done as Value)) {
                return Err(self.refuse("one more value breaks".into(), at));
            }
            self.state.begin_round(id, done, count);
            let values = format.places[list.values()].iter().map(|place| self.value(place, at));
            let round = values.collect::<Result<_, _>>()?;
            self.keep(&mut rounds, round);
            done += 1;
        }
        parts.push(Part::Rounds(id, rounds));
        if let Some((until, last)) = list.until.as_ref().zip(last) {
            self.state.columns[format.places[until.rounds].name].push(done as Value);
            parts.push(self.token(|_| Some(Part::Text(last.into())), String::new, at)?);
        }
        Ok(())
    }

    /// Takes the next token, if `parse` does. At the end of a line that is empty.
    fn token<T>(
        &mut self,
        parse: impl FnOnce(&'a str) -> Option<T>,
        expected: impl FnOnce() -> String,
        at: Position,
    ) -> Result<T, Refusal> {
        let text = self.rest.trim_ascii_start();
        let (token, rest) = text.split_at(
            text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()),
        );
        let Some(value) = parse(token) else {
            let found = match token {
                "" if self.line >= self.length => "the end of the input".into(),
                "" => "the end of the line".into(),
                _ => short(token),
            };
            return Err(self.refuse(format!("found {found}, expected {} in", expected()), at));
        };
        self.rest = rest;
        Ok(value)
    }

    fn value(&mut self, place: &'a Place, at: Position) -> Result<Part, Refusal> {
        let (id, name) = (place.name, &self.state.format.names[place.name]);
        self.origins[id].push(self.line as u32 + 1);
        let Some(pattern) = name.pattern() else {
            let expected = || match name.decimals {
                0 => format!("a whole number for {}", name.text),
                most => format!("a number of at most {most} decimals for {}", name.text),
            };
            let mut value = self.token(|token| parse_number(token, name.decimals), expected, at)?;
            if self.mode == Mode::Mend && place.choice.is_none() {
                value = self.mended(place, id, value);
            }
            let checked = self.state.check_number(place, value);
            checked.map_err(|violation| {
                self.refuse(format!("{} = {} breaks", name.text, name.show(value)), violation.rule)
            })?;
            self.state.record(place, value);
            return Ok(Part::Number(id, value));
        };
        let is_first = self.lines.get(self.line).is_none_or(|line| line.len() == self.rest.len());
        let text = match pattern.can_hold_a_space() {
            true => {
                std::mem::take(&mut self.rest).get(usize::from(!is_first)..).unwrap_or_default()
            }
            false => self.token(
                |token| (!token.is_empty() || name.bounds.least == 0).then_some(token),
                || name.text.clone(),
                at,
            )?,
        };
        let stand_in = self
            .first_candidate(place)
            .map(|(source, at)| String::from_iter(&self.state.words[source][at]));
        // Spaces at the end of a line may or may not be meant.
        let mut check = |text: &str| {
            let word: Vec<_> = text.chars().collect();
            self.state.check_word(place, pattern, &word).map(|()| word)
        };
        let word = check(text).or_else(|_| check(text.trim_end()));
        let word = word.or_else(|violation| stand_in.map_or(Err(violation), |other| check(&other)));
        let word = word.map_err(|violation| {
            self.refuse(format!("{} = {} breaks", name.text, short(text)), violation.rule)
        })?;
        self.state.record_word(place, word.clone());
        Ok(Part::Word(id, word))
    }

    /// What mending puts in place of a value that breaks `q in name`.
    fn first_candidate(&self, place: &Place) -> Option<(NameId, usize)> {
        let (source, mut all) = self.state.candidates(place).filter(|_| self.mode == Mode::Mend)?;
        Some((source, all.next()?))
    }

    fn mended(&mut self, place: &Place, name: NameId, value: Value) -> Value {
        if let Some((forced, _)) = self.state.forced_number(place) {
            return forced;
        } else if let Some((source, at)) = self.first_candidate(place) {
            let is_member = self.state.check_number(place, value).is_ok();
            return if is_member { value } else { self.state.columns[source][at] };
        }
        let checks = place.checks.iter().filter(|check| check.lists.is_empty());
        let rules = checks
            .map(|check| &self.state.format.rules[check.rule].any_of)
            .filter(|rule| rule.len() == 1);
        rules
            .filter_map(|rule| rule[0].bound_on(name, &self.state.now))
            .fold(value, |value, bound| bound.nearest(value))
    }
}

impl Format {
    /// Whether a line ends a `repeat until`. One that starts with a space is text of its own.
    pub fn is_last_line(line: &str, last: &str) -> bool {
        (last.is_empty() || !line.starts_with(' '))
            && line.split_ascii_whitespace().eq(last.split_ascii_whitespace())
    }

    /// The first or last of a word is a letter.
    fn show_total(&self, total: NameId, value: Value) -> String {
        let letter =
            u32::try_from(value).ok().and_then(char::from_u32).filter(|_| self.is_letter(total));
        letter.map_or_else(|| self.names[total].show(value), |letter| format!("\"{letter}\""))
    }
}
