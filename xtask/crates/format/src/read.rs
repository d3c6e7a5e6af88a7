//! Reading a text by a format: its parts, or the rule that it breaks.

use std::fmt;

use crate::model::*;
use crate::parts::parse_number;
use crate::{Interval, NameId, Part, Reach, State, Value, Violation};

type Read<T = ()> = Result<T, Refusal>;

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
pub enum Mode {
    /// Keeps no parts, which would take far more memory than the text.
    Check,
    Read,
    /// A number that is out of its bounds is moved to the nearest.
    Mend,
}

/// The start of a token, in quotes.
fn short(token: &str) -> String {
    let dots = if token.chars().nth(40).is_some() { "..." } else { "" };
    format!("{:?}", format!("{token:.40}{dots}"))
}

impl Format {
    /// Whether a text is legal, and what it reaches.
    pub fn check(&self, text: &str) -> Result<Reading, Refusal> {
        self.read_with(text, Mode::Check)
    }

    pub(crate) fn read(&self, text: &str) -> Result<Reading, Refusal> {
        self.read_with(text, Mode::Read)
    }

    pub(crate) fn read_with(&self, text: &str, mode: Mode) -> Read<Reading> {
        let (lines, names) = (Vec::from_iter(text.lines()), self.names.len());
        let is_filled = |line: &&str| !line.trim().is_empty();
        let length = lines.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let (state, origins) = (State::new(self, vec![Interval::ANY; names]), vec![vec![]; names]);
        let mut reader =
            Reader { state, lines, length, line: 0, rest: "", origins, idle_rounds: 0, mode };
        let parts = reader.items(&self.body)?;
        if let Some(extra) = (reader.line..length).find(|&line| is_filled(&reader.lines[line])) {
            reader.line = extra;
            let (found, line) =
                (short(reader.lines[extra]), self.places.last().map_or(1, |it| it.line));
            let found = format!("found {found}, but the input should have ended after");
            return reader.refuse(&found, Position { line, column: 1 });
        }
        let omits_last_line = reader.line > reader.lines.len();
        Ok(Reading { parts, reach: reader.state.reach(), omits_last_line })
    }

    /// Whether a line ends a `repeat until`. One that starts with a space is text of its own.
    pub(crate) fn is_last_line(line: &str, last: &str) -> bool {
        (last.is_empty() || !line.starts_with(' '))
            && line.split_ascii_whitespace().eq(last.split_ascii_whitespace())
    }
}

impl<'a> Reader<'a> {
    fn refuse<T>(&self, found: &str, rule: Position) -> Read<T> {
        let (found, rule_text) = (found.into(), self.state.format.quote(rule).into());
        Err(Refusal { line: self.line + 1, found, rule, rule_text, unread: self.rest.len() })
    }

    fn items(&mut self, items: &'a [Item]) -> Read<Vec<Part>> {
        let mut parts = Vec::new();
        for item in items {
            match item {
                Item::Line(kinds) => self.line(kinds, &mut parts)?,
                Item::Repeat(id) => self.repeat(*id, &mut parts)?,
                _ => self.state.conclude(item).or_else(|violation| self.blame(violation))?,
            }
        }
        Ok(parts)
    }

    fn blame(&self, Violation { rule, value }: Violation) -> Read {
        let State { format, now, columns, words, .. } = &self.state;
        let refuse =
            |line, found: &str| self.refuse(found, rule).map_err(|it| Refusal { line, ..it });
        let Some((id, at)) = value else { return refuse(self.line, "the lines up to here break") };
        let (name, total) = (&format.names[id], now[id].least);
        let letter = u32::try_from(total).ok().and_then(char::from_u32);
        let shown = match (name.total(), words[id].get(at), letter) {
            (Some(_), _, Some(letter)) if format.is_letter(id) => format!("\"{letter}\""),
            (Some(_), ..) => name.show(total),
            (_, Some(word), _) => short(&String::from_iter(word)),
            _ => name.show(columns[id][at]),
        };
        let line = self.origins[id].get(at).map_or(self.line, |&line| line as usize);
        refuse(line, &format!("{} = {shown} breaks", name.text))
    }

    fn repeat(&mut self, id: LoopId, parts: &mut Vec<Part>) -> Read {
        let Loop { until, body, at, .. } = &self.state.format.loops[id];
        let last = until.as_ref().and_then(|until| until.last_line.as_deref());
        let (count, before) = (self.count(id)?, self.state.now.clone());
        let (mut rounds, mut done) = (Vec::<Vec<_>>::new(), 0);
        while done < count {
            let (line, is_at_end) = (self.lines.get(self.line), self.line >= self.length);
            let is_last = |last| line.is_some_and(|line| Format::is_last_line(line, last));
            if done > 0 && until.is_some() && last.map_or(is_at_end, is_last) {
                break;
            } else if until.as_ref().is_some_and(|until| until.most == Some(done as Value)) {
                return self.refuse("one more round breaks", *at);
            }
            let previous = rounds.last().map(Vec::as_slice);
            let was_empty = matches!(previous, Some([Part::Rounds(_, inner)]) if inner.is_empty());
            self.idle_rounds += usize::from(is_at_end || was_empty);
            if self.idle_rounds > MOST_IDLE_ROUNDS || last.is_some() && is_at_end {
                return self.refuse("found the end of the input, expected more for", *at);
            }
            self.state.now.copy_from_slice(&before);
            self.state.begin_round(id, done, count);
            let round = self.items(body)?;
            self.keep(&mut rounds, round);
            done += 1;
        }
        self.state.now = before;
        parts.push(self.ended(id, rounds, done));
        if let Some(last) = last {
            parts.extend([Part::Text(last.into()), Part::LineEnd]);
            self.line += 1;
        }
        Ok(())
    }

    fn keep(&self, rounds: &mut Vec<Vec<Part>>, round: Vec<Part>) {
        if self.mode == Mode::Check {
            rounds.clear();
        }
        rounds.push(round);
    }

    fn ended(&mut self, id: LoopId, rounds: Vec<Vec<Part>>, count: usize) -> Part {
        if let Some(until) = &self.state.format.loops[id].until {
            self.state.columns[self.state.format.places[until.rounds].name].push(count as Value);
        }
        Part::Rounds(id, rounds)
    }

    fn count(&self, id: LoopId) -> Read<usize> {
        let Loop { count, until, at, .. } = &self.state.format.loops[id];
        match count.over(&self.state.now).value() {
            _ if until.is_some() => Ok(usize::MAX),
            Some(count) if usize::try_from(count).is_ok() => Ok(count as usize),
            Some(count) => self.refuse(&format!("a count of {count} breaks"), *at),
            None => self.refuse("a count of no value breaks", *at),
        }
    }

    /// As the first kind whose text and rules it fits.
    fn line(&mut self, Line { kinds, at }: &'a Line, parts: &mut Vec<Part>) -> Read {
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

    fn pieces(&mut self, pieces: &'a [Piece], at: Position, parts: &mut Vec<Part>) -> Read {
        for piece in pieces {
            match *piece {
                Piece::Text(ref text) => {
                    for word in text.split_ascii_whitespace() {
                        self.token(|it| (it == word).then_some(()), || format!("\"{word}\""), at)?;
                    }
                    parts.extend((!text.is_empty()).then(|| Part::Text(text.as_str().into())));
                }
                Piece::Value(place) => parts.push(self.value(place, at)?),
                Piece::List(id) => self.list(id, at, parts)?,
            }
        }
        self.token(|token| token.is_empty().then_some(()), || "the end of the line".into(), at)
    }

    fn list(&mut self, id: LoopId, at: Position, parts: &mut Vec<Part>) -> Read {
        let (list, count) = (&self.state.format.loops[id], self.count(id)?);
        let last = list.until.as_ref().and_then(|until| until.last_line.as_deref());
        let (mut rounds, mut done) = (Vec::new(), 0);
        let ends = |rest: &str| last.is_some() && rest.split_ascii_whitespace().next() == last;
        while done < count && !ends(self.rest) {
            if done > self.lines.get(self.line).map_or(0, |line| line.len()) {
                return self.refuse("the line ends too early for", at);
            } else if list.until.as_ref().is_some_and(|until| until.most == Some(done as Value)) {
                return self.refuse("one more value breaks", at);
            }
            self.state.begin_round(id, done, count);
            let round = list.values().map(|place| self.value(place, at)).collect::<Read<_>>()?;
            self.keep(&mut rounds, round);
            done += 1;
        }
        parts.push(self.ended(id, rounds, done));
        if let Some(last) = last {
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
    ) -> Read<T> {
        let text = self.rest.trim_ascii_start();
        let end = text.bytes().position(|byte| byte.is_ascii_whitespace());
        let (token, rest) = text.split_at(end.unwrap_or(text.len()));
        let Some(value) = parse(token) else {
            let found = match token {
                "" if self.line >= self.length => "the end of the input".into(),
                "" => "the end of the line".into(),
                _ => short(token),
            };
            return self.refuse(&format!("found {found}, expected {} in", expected()), at);
        };
        self.rest = rest;
        Ok(value)
    }

    fn value(&mut self, place: PlaceId, at: Position) -> Read<Part> {
        let (name, place) = (self.state.format.name_at(place), &self.state.format.places[place]);
        self.origins[place.name].push(self.line as u32 + 1);
        let breaks = |shown: String| format!("{} = {shown} breaks", name.text);
        let Some(pattern) = name.pattern() else {
            let expected = || match name.decimals {
                0 => format!("a whole number for {}", name.text),
                most => format!("a number of at most {most} decimals for {}", name.text),
            };
            let mut value = self.token(|token| parse_number(token, name.decimals), expected, at)?;
            if self.mode == Mode::Mend && place.choice.is_none() {
                value = self.mended(place, value);
            }
            let checked = self.state.check_number(place, value);
            checked.or_else(|rule| self.refuse(&breaks(name.show(value)), rule))?;
            self.state.record(place, value);
            return Ok(Part::Number(place.name, value));
        };
        let is_first = self.lines.get(self.line).is_none_or(|line| line.len() == self.rest.len());
        let text = if pattern.can_hold_a_space() {
            std::mem::take(&mut self.rest).get(usize::from(!is_first)..).unwrap_or_default()
        } else {
            let parse =
                |token: &'a str| (!token.is_empty() || name.bounds.least == 0).then_some(token);
            self.token(parse, || name.text.clone(), at)?
        };
        let stand_in =
            self.first_candidate(place).map(|(name, at)| self.state.words[name][at].clone());
        let mut check =
            |word: Vec<char>| self.state.check_word(place, pattern, &word).map(|()| word);
        // Spaces at the end of a line may or may not be meant.
        let word =
            check(text.chars().collect()).or_else(|_| check(text.trim_end().chars().collect()));
        let word = word.or_else(|rule| stand_in.map_or(Err(rule), check));
        let word = word.or_else(|rule| self.refuse(&breaks(short(text)), rule))?;
        self.state.record_word(place, word.clone());
        Ok(Part::Word(place.name, word))
    }

    /// What mending puts in place of a value that breaks `q in name`.
    fn first_candidate(&self, place: &Place) -> Option<(NameId, usize)> {
        let (source, mut all) = self.state.candidates(place).filter(|_| self.mode == Mode::Mend)?;
        Some((source, all.next()?))
    }

    fn mended(&mut self, place: &Place, value: Value) -> Value {
        if let Some((forced, _)) = self.state.forced_number(place) {
            return forced;
        } else if let Some((source, at)) = self.first_candidate(place) {
            let is_member = self.state.check_number(place, value).is_ok();
            return if is_member { value } else { self.state.columns[source][at] };
        }
        let checks = place.checks.iter().filter(|check| check.lists.is_empty());
        let rules = checks.filter_map(|check| self.state.format.rules[check.rule].only());
        let bounds = rules.filter_map(|only| only.bound_on(place.name, &self.state.now));
        bounds.fold(value, |value, bound| bound.nearest(value))
    }
}
