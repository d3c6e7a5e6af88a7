//! The values of an input so far, and whether the next one keeps the rules.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::model::*;
use crate::{Interval, NameId, Pattern, Value};

/// For each name, the least and the greatest value that it had.
pub type Reach = Vec<Interval>;

/// The error is where the broken rule stands.
pub type Checked<T = ()> = Result<T, Position>;

/// The value that a rule of a grid dictates, and that rule.
type Forced = Option<(Value, Position)>;

/// A rule on many values that is broken.
pub struct Violation {
    pub rule: Position,
    /// The name to blame, and which of its values.
    pub value: Option<(NameId, usize)>,
}

pub struct State<'a> {
    pub format: &'a Format,
    /// A point for each name that has its value.
    pub now: Vec<Interval>,
    /// All of each name's values. A word has its length here, and a total its running figure.
    pub columns: Vec<Vec<Value>>,
    pub words: Vec<Vec<Vec<char>>>,
    /// For each loop, the round in hand from 0, and how many there are.
    pub rounds: Vec<(usize, usize)>,
    /// For each loop that is not plain, how long the columns were when that round began.
    marks: Vec<Vec<usize>>,
    /// For each name, the stretch of its column that was last measured, and the result.
    extents: Vec<((usize, usize), Interval)>,
    /// Of the totals, and of the values that are in no column.
    unkept: Reach,
    /// For each `q in name`, the stretch of the name's column that has been put in a set, and the set.
    members: Vec<((usize, usize), FxHashSet<Member>)>,
}

/// A word and its length, or no word and a number.
type Member = (Option<Vec<char>>, Value);

impl<'a> State<'a> {
    pub fn new(format: &'a Format, now: Vec<Interval>) -> Self {
        let (names, loops) = (format.names.len(), format.loops.len());
        Self {
            format,
            now,
            columns: vec![Vec::new(); names],
            words: vec![Vec::new(); names],
            rounds: vec![(0, 0); loops],
            marks: vec![vec![0; names]; loops],
            extents: vec![((0, 0), Interval::EMPTY); names],
            unkept: vec![Interval::EMPTY; names],
            members: vec![Default::default(); format.calls.len()],
        }
    }

    #[inline]
    pub fn begin_round(&mut self, id: LoopId, round: usize, count: usize) {
        self.rounds[id] = (round, count);
        let repeat = &self.format.loops[id];
        if !repeat.is_plain {
            self.marks[id].splice(.., self.columns.iter().map(Vec::len));
        }
        if let Some(index) = repeat.index {
            self.record(&self.format.places[index], round as Value + 1);
        }
    }

    /// Where a name's values in a scope begin.
    pub fn start(&self, name: NameId, scope: Scope) -> usize {
        scope.map_or(0, |id| self.marks[id][name])
    }

    pub fn values(&self, name: NameId, scope: Scope) -> &[Value] {
        &self.columns[name][self.start(name, scope)..]
    }

    /// A sum or a count, so far.
    pub fn running(&self, total: NameId, scope: Scope) -> Value {
        self.values(total, scope).last().copied().unwrap_or(0)
    }

    #[inline]
    pub fn record(&mut self, place: &Place, value: Value) {
        self.now[place.name] = Interval::point(value);
        self.columns[place.name].push(value);
        if !place.totals.is_empty() {
            self.add_to_totals(place, value);
        }
    }

    /// The same for a value that need not be kept.
    #[inline]
    pub fn pass(&mut self, place: &Place, value: Value) {
        self.now[place.name] = Interval::point(value);
        self.unkept[place.name] = self.unkept[place.name].join(self.now[place.name]);
    }

    pub fn record_word(&mut self, place: &Place, word: Vec<char>) {
        let length = word.len() as Value;
        self.words[place.name].push(word);
        self.record(place, length);
    }

    /// Takes back a name's values after the first `length`.
    pub fn truncate(&mut self, name: NameId, length: usize) {
        self.columns[name].truncate(length);
        self.words[name].truncate(length);
        for (call, members) in self.format.calls.iter().zip(&mut self.members) {
            if call.names.last() == Some(&name) && members.0.1 > length {
                *members = Default::default();
            }
        }
    }

    /// Which values of the second name of `q in name` a place may take. `None` with no such rule.
    pub fn candidates(&self, place: &Place) -> Option<(NameId, Range<usize>)> {
        let call = &self.format.calls[self.format.membership(place)?];
        let source = call.names[1];
        Some((source, self.start(source, call.scope)..self.columns[source].len()))
    }

    fn check_member(&mut self, place: &Place, word: Option<&[char]>, value: Value) -> Checked {
        let Some(id) = self.format.membership(place) else { return Ok(()) };
        let (source, all) = self.candidates(place).expect("it has that rule");
        let (stretch, set) = &mut self.members[id];
        if stretch.0 != all.start {
            (*stretch, *set) = ((all.start, all.start), FxHashSet::default());
        }
        let new = std::mem::replace(&mut stretch.1, all.end)..all.end;
        set.extend(new.map(|at| (self.words[source].get(at).cloned(), self.columns[source][at])));
        self.format.calls[id].at.demands(set.contains(&(word.map(Vec::from), value)))
    }

    fn add_to_totals(&mut self, place: &Place, value: Value) {
        for &total in &place.totals {
            let Kind::Total(kind, scope) = &self.format.names[total].kind else { continue };
            let more = match (kind, self.words[place.name].last()) {
                (Total::Sum(term), _) => term.over(&self.now).value().unwrap_or(0),
                (Total::Count(_, wanted), Some(word)) => {
                    word.iter().map(|&it| Value::from(wanted.contains(&(it as Value)))).sum()
                }
                (Total::Count(_, wanted), None) => wanted.contains(&value).into(),
                (Total::First(_) | Total::Last(_), _) => continue,
            };
            let sum = self.running(total, *scope).saturating_add(more);
            // Only a line of several kinds may have to be taken back.
            if place.choice.is_none() && !self.values(total, *scope).is_empty() {
                self.columns[total].pop();
            }
            self.columns[total].push(sum);
        }
    }

    /// Carries out an item that is no part of the text.
    pub fn conclude(&mut self, item: &Item) -> Result<(), Violation> {
        match *item {
            Item::Settle(total) => {
                let value = self.total(total).map(Interval::point);
                self.now[total] = value.unwrap_or(Interval::ANY);
                self.unkept[total] = self.unkept[total].join(value.unwrap_or(Interval::EMPTY));
                Ok(())
            }
            Item::Check(ref check) => self.check(check, None).map_err(|rule| {
                let mut names = self.format.rules[check.rule].names.iter();
                let total = names.find(|&&name| self.format.names[name].total().is_some());
                Violation { rule, value: total.map(|&total| (total, 0)) }
            }),
            Item::Call(call) => self.check_call(&self.format.calls[call]),
            Item::Line(_) | Item::Repeat(_) => Ok(()),
        }
    }

    fn total(&self, total: NameId) -> Option<Value> {
        let (name, scope, is_first) = match self.format.names[total].total()? {
            (&Total::First(name), scope) => (name, scope, true),
            (&Total::Last(name), scope) => (name, scope, false),
            (_, scope) => return Some(self.running(total, scope)),
        };
        if self.format.names[name].pattern().is_none() {
            let values = self.values(name, scope);
            return if is_first { values.first() } else { values.last() }.copied();
        }
        let mut letters = self.words[name][self.start(name, scope)..].iter().flatten();
        if is_first { letters.next() } else { letters.next_back() }.map(|&letter| letter as Value)
    }

    /// Calls `test` with each set of values that the finished lists of a check stand for, until it
    /// returns false. Tells whether it never did.
    #[inline]
    pub fn for_each_binding(
        &mut self,
        check: &Check,
        place: Option<&Place>,
        mut test: impl FnMut(&mut [Interval]) -> bool,
    ) -> bool {
        if check.lists.is_empty() {
            return test(&mut self.now);
        }
        let before = self.now.clone();
        let lengths = check.lists.iter().map(|&name| self.values(name, check.scope).len());
        let (length, bound) = (lengths.min().unwrap_or(0), self.format.rules[check.rule].bound());
        let holds = match (&check.lists[..], place.filter(|_| check.is_side_by_side)) {
            (&[name], None) if length > 0 && bound.is_some_and(|it| it.facing(name).is_some()) => {
                let Interval { least, most } = self.extent(name, check.scope);
                [least, most].into_iter().all(|value| {
                    self.now[name] = Interval::point(value);
                    test(&mut self.now)
                })
            }
            (_, beside) => {
                let turn = beside.map(|place| self.values(place.name, check.scope).len());
                turn.map_or(0..length, |turn| turn..length.min(turn + 1)).all(|turn| {
                    for &name in &check.lists {
                        self.now[name] = Interval::point(self.values(name, check.scope)[turn]);
                    }
                    test(&mut self.now)
                })
            }
        };
        self.now = before;
        holds
    }

    fn extent(&mut self, name: NameId, scope: Scope) -> Interval {
        let stretch = (self.start(name, scope), self.columns[name].len());
        if self.extents[name].0 != stretch {
            let values = self.values(name, scope).iter().copied();
            self.extents[name] = (stretch, Interval::around(values));
        }
        self.extents[name].1
    }

    /// A place's value is in `now`, and not yet recorded.
    #[inline]
    pub fn check(&mut self, check: &Check, place: Option<&Place>) -> Checked {
        let rule = &self.format.rules[check.rule];
        rule.at.demands(self.for_each_binding(check, place, |now| rule.may_hold(now)))
    }

    pub fn check_value(&mut self, place: &Place, value: Value) -> Checked {
        self.now[place.name] = Interval::point(value);
        place.checks.iter().try_for_each(|check| self.check(check, Some(place)))
    }

    pub fn check_number(&mut self, place: &Place, value: Value) -> Checked {
        self.check_member(place, None, value)?;
        match self.forced_number(place) {
            Some((forced, rule)) => rule.demands(forced == value),
            None => self.check_value(place, value),
        }
    }

    pub fn check_word(&mut self, place: &Place, pattern: &Pattern, word: &[char]) -> Checked {
        self.check_member(place, Some(word), word.len() as Value)?;
        for call in self.format.calls_at(place) {
            call.at
                .demands(call.property != Property::DistinctLetters || word.iter().all_unique())?;
        }
        let mut free = std::borrow::Cow::Borrowed(word);
        for column in (0..word.len()).take_while(|_| !place.calls.is_empty()) {
            if let Some((forced, rule)) = self.forced_letter(place, column, word.len()) {
                rule.demands(forced == word[column] as Value)?;
                free.to_mut()[column] = Pattern::WILDCARD;
            }
        }
        self.format.names[place.name].at.demands(pattern.matches(&free, &self.now))?;
        self.check_value(place, word.len() as Value)
    }

    #[inline]
    pub fn forced_number(&self, place: &Place) -> Forced {
        let (row, height) = self.rounds[place.rows.filter(|_| !place.calls.is_empty())?];
        let (column, width) = self.rounds[*place.path.last()?];
        let back = (row.saturating_sub(column) * (width - 1)).checked_sub(1);
        let mirrored = back.and_then(|back| self.columns[place.name].iter().nth_back(back));
        self.forced(place, [row, height, column, width], mirrored.copied())
    }

    pub fn forced_letter(&self, place: &Place, column: usize, width: usize) -> Forced {
        let (row, height) = self.rounds[place.rows?];
        let back = row.checked_sub(column + 1);
        let mirrored = back.and_then(|back| self.words[place.name].iter().nth_back(back)?.get(row));
        self.forced(place, [row, height, column, width], mirrored.map(|&letter| letter as Value))
    }

    /// `cell` is its row, the height, its column and the width. `mirrored` lies across the diagonal.
    pub fn forced(&self, place: &Place, cell: [usize; 4], mirrored: Option<Value>) -> Forced {
        let [row, height, column, width] = cell;
        let is_on_rim = row == 0 || column == 0 || row + 1 == height || column + 1 == width;
        self.format.calls_at(place).find_map(|call| match call.property {
            Property::Rim(value) if is_on_rim => Some((value, call.at)),
            Property::Diagonal(value) if row == column => Some((value, call.at)),
            Property::Symmetric if height == width => Some((mirrored?, call.at)),
            _ => None,
        })
    }

    /// A pass over all the values.
    pub fn reach(&self) -> Reach {
        let of = |(name, column): (usize, &Vec<Value>)| match self.format.names[name].kind {
            Kind::Total(..) => self.unkept[name],
            _ => Interval::around(column.iter().copied()).join(self.unkept[name]),
        };
        self.columns.iter().enumerate().map(of).collect()
    }
}
