//! A format as plain data: blocks, lines, names, bounds and rules.

use std::fmt;

use crate::expr::{Comparison, Expr, Interval, NameId, Relation, Value};
use crate::pattern::Pattern;

/// The most bytes in an input.
pub const SIZE_LIMIT: usize = 64 << 20;

// Indexes into the lists of a `Format`.
pub type PlaceId = usize;
pub type LoopId = usize;
pub type RuleId = usize;
/// The loop whose body a rule stands in, or `None` for the whole input.
pub type Scope = Option<LoopId>;

#[derive(Default)]
pub struct Format {
    pub names: Vec<Name>,
    /// In the order of the picture.
    pub places: Vec<Place>,
    pub loops: Vec<Loop>,
    pub body: Vec<Item>,
    pub rules: Vec<Rule>,
    pub calls: Vec<Call>,
    /// The loop that is all of the input, if its rounds have nothing to do with each other.
    pub test_cases: Option<LoopId>,
    pub(crate) lines: Vec<String>,
}

/// Anything that a rule can compare. A word stands for its length.
#[derive(Default)]
pub struct Name {
    pub text: String,
    pub kind: Kind,
    pub at: Position,
    /// Numbers are kept as whole multiples of their last decimal.
    pub decimals: u32,
    /// As tight as all the rules together make them.
    pub bounds: Interval,
    /// Its bounds in terms of names that are read outside its loop.
    pub limits: [Expr; 2],
    /// Whether it sets how long an input is, or how many vertices there are.
    pub is_size: bool,
    /// Those to look at again when its interval narrows.
    pub(crate) rules: Vec<RuleId>,
    /// Values that the samples repeat, such as the 0 that stands for a query.
    pub(crate) favourites: Vec<Value>,
}

#[derive(Default)]
pub enum Kind {
    #[default]
    Number,
    Word(Pattern),
    /// The `i` of `repeat N as i`.
    Index,
    /// How often a loop with `until` goes round. It is not written in the input.
    Rounds,
    Total(Total, Scope),
}

/// A figure of all the values in a scope.
#[derive(PartialEq)]
pub enum Total {
    Sum(Expr),
    Count(NameId, Vec<Value>),
    First(NameId),
    Last(NameId),
}

/// A spot in the picture where a name gets a value.
#[derive(Default)]
pub struct Place {
    pub name: NameId,
    /// The loops around it, outermost first.
    pub path: Vec<LoopId>,
    pub line: usize,
    /// Which of the line's kinds it is in, if there are several.
    pub choice: Option<usize>,
    /// The loop over the rows, if it is a grid.
    pub rows: Option<LoopId>,
    /// The rules that are complete once it has its value.
    pub checks: Vec<Check>,
    /// Those that still wait for a later value.
    pub pending: Vec<RuleId>,
    /// The names that they wait for.
    pub awaited: Vec<NameId>,
    /// The sums and counts that its value adds to.
    pub totals: Vec<NameId>,
    /// The calls that name it.
    pub calls: Vec<usize>,
}

pub struct Check {
    pub rule: RuleId,
    /// Names of the rule whose loop has ended, so that they have many values.
    pub lists: Vec<NameId>,
    /// Where those were read.
    pub scope: Scope,
    /// Whether they are as long as the loop in hand, and so go with it value by value.
    pub is_side_by_side: bool,
}

/// A `repeat`, or a list on one line.
#[derive(Default)]
pub struct Loop {
    pub count: Expr,
    pub at: Position,
    pub index: Option<PlaceId>,
    pub until: Option<Until>,
    /// Empty for a list.
    pub body: Vec<Item>,
    /// All that are inside it, at any depth.
    pub places: std::ops::Range<PlaceId>,
    pub parent: Scope,
    /// Whether it has no loop inside, and is the scope of no rule.
    pub is_plain: bool,
}

pub struct Until {
    pub rounds: PlaceId,
    /// For a list, its last token. `None` for the end of the input.
    pub last_line: Option<String>,
    /// If the format states it.
    pub most: Option<Value>,
}

pub enum Item {
    Line(Line),
    Repeat(LoopId),
    /// The last value of a total has been read.
    Settle(NameId),
    /// A rule on totals, at the end of its scope.
    Check(Check),
    Call(usize),
}

pub struct Line {
    /// It is one of these.
    pub kinds: Vec<Vec<Piece>>,
    pub at: Position,
}

pub enum Piece {
    Text(String),
    Value(PlaceId),
    List(LoopId),
}

/// At least one of the comparisons holds.
pub struct Rule {
    pub any_of: Vec<Comparison>,
    pub at: Position,
    pub scope: Scope,
    /// It follows from the rest, and only guides the sampler.
    pub is_implied: bool,
    pub names: Vec<NameId>,
    /// For each of `names`, the loops that must go round for the rule to bind it. `None` if
    /// nothing makes that certain.
    pub(crate) conditions: Vec<Option<Vec<LoopId>>>,
}

#[derive(Clone)]
pub struct Call {
    pub property: Property,
    pub names: Vec<NameId>,
    pub at: Position,
    pub scope: Scope,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    Distinct,
    Sorted,
    Tree,
    Connected,
    Simple,
    Acyclic,
    StronglyConnected,
    DistinctLetters,
    /// `q in name`.
    Member,
    Rim(Value),
    Diagonal(Value),
    Symmetric,
}

/// Both count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

pub type Parsed<T> = Result<T, FormatError>;

/// What is wrong with a format.
#[derive(Clone, Debug)]
pub struct FormatError {
    pub at: Position,
    pub what: String,
}

impl Position {
    pub fn error(self, what: impl Into<String>) -> FormatError {
        FormatError { at: self, what: what.into() }
    }

    /// For the rule that stands here.
    pub(crate) fn demands(self, holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.at.line, self.at.column, self.what)
    }
}

impl Property {
    pub fn is_of_a_graph(self) -> bool {
        use Property::*;
        matches!(self, Tree | Connected | Simple | Acyclic | StronglyConnected)
    }

    /// Whether it compares a name's values with each other, outside a grid.
    pub fn spans_values(self) -> bool {
        !self.is_of_a_grid() && self != Self::DistinctLetters
    }

    pub fn is_of_a_grid(self) -> bool {
        matches!(self, Self::Rim(_) | Self::Diagonal(_) | Self::Symmetric)
    }
}

impl Loop {
    /// The places of a list that are written in the input.
    pub fn values(&self) -> std::ops::Range<PlaceId> {
        self.places.start + usize::from(self.index.is_some())..self.places.end
    }
}

impl Rule {
    /// Its comparison, unless it has `or`.
    pub fn only(&self) -> Option<&Comparison> {
        self.any_of.first().filter(|_| self.any_of.len() == 1)
    }

    /// The same, unless that only makes a hole in a range.
    pub fn bound(&self) -> Option<&Comparison> {
        self.only().filter(|only| only.relation != Relation::Unequal)
    }
}

impl Total {
    pub fn names(&self) -> Vec<NameId> {
        match self {
            Self::Sum(term) => term.names(),
            Self::Count(name, _) | Self::First(name) | Self::Last(name) => vec![*name],
        }
    }
}

impl Name {
    pub fn total(&self) -> Option<(&Total, Scope)> {
        match &self.kind {
            Kind::Total(total, scope) => Some((total, *scope)),
            _ => None,
        }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.kind {
            Kind::Word(pattern) => Some(pattern),
            _ => None,
        }
    }

    /// Whether its values stand in the input.
    pub fn is_written(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Word(_))
    }

    /// How a rule writes what it stands for.
    pub fn as_number(&self) -> String {
        self.pattern().map_or(self.text.clone(), |_| format!("len({})", self.text))
    }

    /// The value that shrinking moves towards.
    pub fn simplest(&self) -> Value {
        self.bounds.nearest(0)
    }
}

impl Format {
    /// The text of a line of the format, to name a rule by.
    pub fn quote(&self, at: Position) -> &str {
        self.lines.get(at.line.wrapping_sub(1)).map_or("", |line| line.trim())
    }

    /// Where a quoted line stands.
    pub fn position_of(&self, quote: &str) -> Position {
        let line = self.lines.iter().position(|line| line.trim() == quote).unwrap_or(0);
        let indent = self.lines[line].chars().take_while(|c| c.is_whitespace()).count();
        Position { line: line + 1, column: indent + 1 }
    }

    pub(crate) fn name_at(&self, place: PlaceId) -> &Name {
        &self.names[self.places[place].name]
    }

    /// Whether a name is the first or the last letter of a word.
    pub fn is_letter(&self, name: NameId) -> bool {
        matches!(self.names[name].kind, Kind::Total(Total::First(of) | Total::Last(of), _) if self.names[of].pattern().is_some())
    }

    /// Whether a name counts the rounds of an `until` for which the format states no most.
    pub fn has_our_cap(&self, name: &Name) -> bool {
        let mut open = self.loops.iter().flat_map(|repeat| &repeat.until);
        open.any(|until| until.most.is_none() && self.name_at(until.rounds).text == name.text)
    }

    /// The rule `q in name` that a place's values must keep, by its index.
    pub fn membership(&self, place: &Place) -> Option<usize> {
        place.calls.iter().copied().find(|&call| self.calls[call].property == Property::Member)
    }

    pub fn calls_at<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Call> + Clone {
        place.calls.iter().map(|&call| &self.calls[call])
    }

    pub fn places_of(&self, name: NameId) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(move |place| place.name == name)
    }

    /// The places of a scope's own lines, and of the loops in it.
    pub(crate) fn place_ids(&self, scope: Scope) -> std::ops::Range<PlaceId> {
        scope.map_or(0..self.places.len(), |id| self.loops[id].places.clone())
    }

    pub fn places_in(&self, scope: Scope) -> &[Place] {
        &self.places[self.place_ids(scope)]
    }

    /// Whether an expression can differ from one round of a loop to the next.
    pub(crate) fn varies_in(&self, expr: &Expr, id: LoopId) -> bool {
        self.places_in(Some(id)).iter().any(|inner| expr.mentions(inner.name))
    }

    /// The loops around a place that lie inside a scope.
    pub fn loops_within<'a>(&self, place: &'a Place, scope: Scope) -> &'a [LoopId] {
        let outside = place.path.iter().position(|&id| Some(id) == scope);
        &place.path[outside.map_or(0, |at| at + 1)..]
    }

    /// Whether a check may need the values of a place after their loop has gone on.
    pub fn is_looked_back_at(&self, place: &Place) -> bool {
        let is_total = |&name: &NameId| self.names[name].total().is_some();
        let checks = self.places.iter().flat_map(|other| &other.checks);
        let mut on_lists = checks.filter(|check| !check.lists.is_empty());
        let mut members = self.calls.iter().filter(|call| call.property == Property::Member);
        on_lists.any(|check| self.rules[check.rule].names.contains(&place.name))
            || members.any(|call| call.names[1] == place.name)
            || place.pending.iter().any(|&rule| self.rules[rule].names.iter().any(is_total))
    }

    /// Whether a name is at most a size, as the end of an edge is at most the number of vertices.
    pub fn is_label(&self, name: NameId, size: NameId) -> bool {
        let stated = self.rules.iter().filter(|rule| !rule.is_implied).filter_map(Rule::only);
        let mut bounds =
            stated.filter(|it| it.relation <= Relation::AtMost).flat_map(|it| it.facing(name));
        !self.names[name].is_size
            && bounds.any(|(most, is_upper)| is_upper && most.names() == [size])
    }

    /// How a rule orders two names, if one does: the relation, and whether they are swapped in it.
    pub fn relation(&self, a: NameId, b: NameId) -> Option<(Relation, bool)> {
        let of = |only: &Comparison| match only.facing(a)? {
            (&Expr::Name(other), is_right) if other == b => Some((only.relation, !is_right)),
            _ => None,
        };
        self.rules.iter().filter_map(Rule::only).filter_map(of).min()
    }
}
