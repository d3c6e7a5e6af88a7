//! The values of an input so far, and whether the next one keeps the rules.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::expr::NameId;
use crate::format::Format;
use crate::grid::{Cell, Forced, Sides, forced};
use crate::interval::{Interval, Value};
use crate::model::*;
use crate::pattern::Pattern;
use crate::position::Checked;

/// For each name, the least and the greatest value that it had.
pub type Reach = Vec<Interval>;

/// An input that is being read or drawn.
pub struct State<'a> {
    pub format: &'a Format,
    /// By name: a point if it has its value.
    pub now: Vec<Interval>,
    /// By name: all of its values. A word has its length here, and a total its running figure.
    pub columns: Vec<Vec<Value>>,
    /// By name: all of its words.
    pub words: Vec<Vec<Vec<char>>>,
    /// By loop.
    pub progress: Vec<Progress>,
    /// By loop, unless it is plain: how long each column was when the round in hand began.
    marks: Vec<Vec<usize>>,
    /// By name.
    extents: Vec<Extent>,
    /// The reach of the totals, and of the values that are in no column.
    unkept: Reach,
    /// By call.
    members: Vec<Members>,
}

/// How far a loop has got.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The round in hand, from 0.
    pub round: usize,
    pub count: usize,
}

/// A value as it is compared with others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key<'a> {
    Number(Value),
    Word(&'a [char]),
}

/// The values that the `q` of `q in name` may take.
pub struct Candidates {
    pub name: NameId,
    pub indexes: Range<usize>,
}

/// The range of the values in the stretch of a column that was last measured.
#[derive(Clone)]
struct Extent {
    stretch: Range<usize>,
    values: Interval,
}

/// A stretch of the column of the name in `q in name`, as a set.
#[derive(Clone, Default)]
struct Members {
    stretch: Range<usize>,
    numbers: FxHashSet<Value>,
    words: FxHashSet<Vec<char>>,
}

impl<'a> State<'a> {
    /// The state before the first value, with an interval for each name.
    pub fn new(format: &'a Format, now: Vec<Interval>) -> Self {
        let names = format.names.len();
        let loops = format.loops.len();
        Self {
            format,
            now,
            columns: vec![Vec::new(); names],
            words: vec![Vec::new(); names],
            progress: vec![Progress::default(); loops],
            marks: vec![vec![0; names]; loops],
            extents: vec![Extent { stretch: 0..0, values: Interval::EMPTY }; names],
            unkept: vec![Interval::EMPTY; names],
            members: vec![Members::default(); format.calls.len()],
        }
    }

    /// Takes note that a loop begins a round, and gives its index a value.
    #[inline]
    pub fn begin_round(&mut self, id: LoopId, progress: Progress) {
        self.progress[id] = progress;
        let repeat = &self.format.loops[id];
        if !repeat.is_plain {
            for (mark, column) in self.marks[id].iter_mut().zip(&self.columns) {
                *mark = column.len();
            }
        }
        if let Some(index) = repeat.index {
            self.record(&self.format.places[index], progress.round as Value + 1);
        }
    }

    /// Where a name's values in a scope begin.
    pub fn start(&self, name: NameId, scope: Scope) -> usize {
        scope.map_or(0, |id| self.marks[id][name])
    }

    /// A name's values so far in a scope.
    pub fn values(&self, name: NameId, scope: Scope) -> &[Value] {
        &self.columns[name][self.start(name, scope)..]
    }

    /// The value of a name that has `index` others before it.
    pub fn key(&self, name: NameId, index: usize) -> Key<'_> {
        match self.words[name].get(index) {
            Some(word) => Key::Word(word),
            None => Key::Number(self.columns[name][index]),
        }
    }

    /// A sum or a count, so far.
    pub fn running(&self, total: NameId, scope: Scope) -> Value {
        self.values(total, scope).last().copied().unwrap_or(0)
    }

    /// The vertices of a graph: all that lie within the bounds of either end of an edge.
    pub fn vertices(&self, ends: &[NameId]) -> Interval {
        let ranges = ends.iter().map(|&end| self.format.names[end].limits.over(&self.now));
        ranges.fold(Interval::EMPTY, Interval::join)
    }

    /// Gives a place its value.
    #[inline]
    pub fn record(&mut self, place: &Place, value: Value) {
        self.now[place.name] = Interval::point(value);
        self.columns[place.name].push(value);
        if !place.totals.is_empty() {
            self.add_to_totals(place, value);
        }
    }

    /// Gives a place a value that nothing will look back at, and so need not be kept.
    #[inline]
    pub fn pass(&mut self, place: &Place, value: Value) {
        self.now[place.name] = Interval::point(value);
        self.unkept[place.name] = self.unkept[place.name].join(self.now[place.name]);
    }

    /// Gives a place its word.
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
            if call.names.last() == Some(&name) && members.stretch.end > length {
                *members = Members::default();
            }
        }
    }

    fn add_to_totals(&mut self, place: &Place, value: Value) {
        for &total in &place.totals {
            let Some((kind, scope)) = self.format.names[total].total() else { continue };
            let more = match (kind, self.words[place.name].last()) {
                (Total::Sum(term), _) => term.over(&self.now).value().unwrap_or(0),
                (Total::Count(_, wanted), Some(word)) => {
                    let is_wanted = |letter: &&char| wanted.contains(&(**letter as Value));
                    word.iter().filter(is_wanted).count() as Value
                }
                (Total::Count(_, wanted), None) => wanted.contains(&value).into(),
                (Total::First(_) | Total::Last(_), _) => continue,
            };
            let sum = self.running(total, scope).saturating_add(more);
            // Only a line of several kinds may have to be taken back.
            if place.choice.is_none() && !self.values(total, scope).is_empty() {
                self.columns[total].pop();
            }
            self.columns[total].push(sum);
        }
    }

    /// Gives a total its value, once all that it covers has been read.
    pub fn settle(&mut self, total: NameId) {
        let Some(value) = self.value_of_total(total) else {
            self.now[total] = Interval::ANY;
            return;
        };
        self.now[total] = Interval::point(value);
        self.unkept[total] = self.unkept[total].join(self.now[total]);
    }

    /// `None` for the first or the last of no values.
    fn value_of_total(&self, total: NameId) -> Option<Value> {
        let (kind, scope) = self.format.names[total].total()?;
        let letters = |name: NameId| {
            let words = &self.words[name][self.start(name, scope)..];
            words.iter().flatten().map(|&letter| letter as Value)
        };
        match *kind {
            Total::Sum(_) | Total::Count(..) => Some(self.running(total, scope)),
            Total::First(name) if self.format.names[name].is_word() => letters(name).next(),
            Total::Last(name) if self.format.names[name].is_word() => letters(name).next_back(),
            Total::First(name) => self.values(name, scope).first().copied(),
            Total::Last(name) => self.values(name, scope).last().copied(),
        }
    }

    /// What the values so far have reached. It takes a pass over all of them.
    pub fn reach(&self) -> Reach {
        let mut reach = self.unkept.clone();
        for (name, column) in self.columns.iter().enumerate() {
            if !self.format.names[name].is_total() {
                reach[name] = reach[name].join(Interval::around(column.iter().copied()));
            }
        }
        reach
    }

    /// The values that `q in name` allows a place. `None` with no such rule.
    pub fn candidates(&self, place: &Place) -> Option<Candidates> {
        let call = &self.format.calls[self.format.membership(place)?];
        let name = call.names[1];
        Some(Candidates { name, indexes: self.start(name, call.scope)..self.columns[name].len() })
    }

    fn check_member(&mut self, place: &Place, key: Key) -> Checked {
        let Some(id) = self.format.membership(place) else { return Ok(()) };
        let Candidates { name, indexes } = self.candidates(place).expect("it has that rule");
        let members = &mut self.members[id];
        if members.stretch.start != indexes.start {
            *members = Members { stretch: indexes.start..indexes.start, ..Members::default() };
        }
        for index in members.stretch.end..indexes.end {
            match self.words[name].get(index) {
                Some(word) => members.words.insert(word.clone()),
                None => members.numbers.insert(self.columns[name][index]),
            };
        }
        members.stretch = indexes;
        self.format.calls[id].at.demands(match key {
            Key::Number(value) => members.numbers.contains(&value),
            Key::Word(word) => members.words.contains(word),
        })
    }

    /// Whether `test` passes with each set of values that the finished lists of a check stand for.
    /// `place` is the one that is about to get its value.
    #[inline]
    pub fn all_bindings(
        &mut self,
        check: &Check,
        place: Option<&Place>,
        mut test: impl FnMut(&mut [Interval]) -> bool,
    ) -> bool {
        if check.lists.is_empty() {
            return test(&mut self.now);
        }
        let lengths = check.lists.iter().map(|&name| self.values(name, check.scope).len());
        let mut turns = 0..lengths.min().unwrap_or(0);
        let mut now = self.now.clone();
        if let Some(place) = place
            && check.is_side_by_side
        {
            let turn = self.values(place.name, check.scope).len();
            turns = turn..turns.end.min(turn + 1);
        } else if let [name] = check.lists[..]
            && let Some(bound) = self.format.rules[check.rule].bound()
            && bound.facing(name).is_some()
            && !turns.is_empty()
        {
            // A plain bound holds for all the values if it does for the least and the greatest.
            let extent = self.extent(name, check.scope);
            return [extent.least, extent.most].into_iter().all(|value| {
                now[name] = Interval::point(value);
                test(&mut now)
            });
        }
        turns.all(|turn| {
            for &name in &check.lists {
                now[name] = Interval::point(self.values(name, check.scope)[turn]);
            }
            test(&mut now)
        })
    }

    fn extent(&mut self, name: NameId, scope: Scope) -> Interval {
        let stretch = self.start(name, scope)..self.columns[name].len();
        if self.extents[name].stretch != stretch {
            let values = Interval::around(self.values(name, scope).iter().copied());
            self.extents[name] = Extent { stretch, values };
        }
        self.extents[name].values
    }

    /// Checks one rule. The value of `place` is in `now`, and not yet recorded.
    #[inline]
    pub fn check(&mut self, check: &Check, place: Option<&Place>) -> Checked {
        let rule = &self.format.rules[check.rule];
        rule.at.demands(self.all_bindings(check, place, |now| rule.may_hold(now)))
    }

    /// Checks a number, or the length of a word, against the comparisons of its place.
    pub fn check_value(&mut self, place: &Place, value: Value) -> Checked {
        self.now[place.name] = Interval::point(value);
        for check in &place.checks {
            self.check(check, Some(place))?;
        }
        Ok(())
    }

    /// Checks a number against all that can be told by now.
    pub fn check_number(&mut self, place: &Place, value: Value) -> Checked {
        self.check_member(place, Key::Number(value))?;
        match self.forced_number(place) {
            Some(forced) => forced.rule.demands(forced.value == value),
            None => self.check_value(place, value),
        }
    }

    /// Checks a word against all that can be told by now.
    pub fn check_word(&mut self, place: &Place, pattern: &Pattern, word: &[char]) -> Checked {
        self.check_member(place, Key::Word(word))?;
        for call in self.format.calls_at(place) {
            if call.property == Property::DistinctLetters {
                call.at.demands(word.iter().all_unique())?;
            }
        }
        // A dictated letter need not be one of the pattern's.
        let mut free = Cow::Borrowed(word);
        if !place.calls.is_empty() {
            for (column, &letter) in word.iter().enumerate() {
                if let Some(forced) = self.forced_letter(place, column, word.len()) {
                    forced.rule.demands(forced.value == letter as Value)?;
                    free.to_mut()[column] = Pattern::WILDCARD;
                }
            }
        }
        self.format.names[place.name].at.demands(pattern.matches(&free, &self.now))?;
        self.check_value(place, word.len() as Value)
    }

    /// What the rules of a grid dictate to its next number.
    #[inline]
    pub fn forced_number(&self, place: &Place) -> Option<Forced> {
        if place.calls.is_empty() {
            return None;
        }
        let Progress { round: row, count: height } = self.progress[place.rows?];
        let Progress { round: column, count: width } = self.progress[place.own_loop()?];
        let mut mirrored = None;
        if let Some(back) = (row.saturating_sub(column) * (width - 1)).checked_sub(1) {
            mirrored = self.columns[place.name].iter().nth_back(back).copied();
        }
        forced(self.format, place, Cell { row, column, sides: Sides { height, width } }, mirrored)
    }

    /// What the rules of a grid dictate to a letter of its next row.
    pub fn forced_letter(&self, place: &Place, column: usize, width: usize) -> Option<Forced> {
        let Progress { round: row, count: height } = self.progress[place.rows?];
        let mut mirrored = None;
        if column < row
            && let Some(earlier) = self.words[place.name].iter().nth_back(row - column - 1)
        {
            mirrored = earlier.get(row).map(|&letter| letter as Value);
        }
        forced(self.format, place, Cell { row, column, sides: Sides { height, width } }, mirrored)
    }
}
