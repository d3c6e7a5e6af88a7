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

pub enum Kind {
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
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.at.line, self.at.column, self.what)
    }
}

impl Property {
    pub fn is_of_a_graph(self) -> bool {
        matches!(
            self,
            Self::Tree | Self::Connected | Self::Simple | Self::Acyclic | Self::StronglyConnected
        )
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
        Position {
            line: line + 1,
            column: self.lines[line].chars().take_while(|c| c.is_whitespace()).count() + 1,
        }
    }

    /// Whether a name is the first or the last letter of a word.
    pub fn is_letter(&self, name: NameId) -> bool {
        matches!(self.names[name].kind, Kind::Total(Total::First(of) | Total::Last(of), _) if self.names[of].pattern().is_some())
    }

    /// Whether a name counts the rounds of an `until` for which the format states no most.
    pub fn has_our_cap(&self, name: &Name) -> bool {
        let mut open = self.loops.iter().flat_map(|repeat| &repeat.until);
        open.any(|until| {
            until.most.is_none() && self.names[self.places[until.rounds].name].text == name.text
        })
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

    /// The loops around a place that lie inside a scope.
    pub fn loops_within<'a>(&self, place: &'a Place, scope: Scope) -> &'a [LoopId] {
        let outside = place.path.iter().position(|&id| Some(id) == scope);
        &place.path[outside.map_or(0, |at| at + 1)..]
    }

    /// Whether a check may need the values of a place after their loop has gone on.
    pub fn is_looked_back_at(&self, place: &Place) -> bool {
        let is_total = |&name: &NameId| self.names[name].total().is_some();
        let mut checks = self.places.iter().flat_map(|other| &other.checks);
        let looks_back = |check: &Check| {
            !check.lists.is_empty() && self.rules[check.rule].names.contains(&place.name)
        };
        let is_source =
            |call: &Call| call.property == Property::Member && call.names[1] == place.name;
        checks.any(looks_back)
            || self.calls.iter().any(is_source)
            || place.pending.iter().any(|&rule| self.rules[rule].names.iter().any(is_total))
    }

    /// Whether a name is at most a size, as the end of an edge is at most the number of vertices.
    pub fn is_label(&self, name: NameId, size: NameId) -> bool {
        let alone = self.rules.iter().filter(|rule| rule.any_of.len() == 1 && !rule.is_implied);
        let mut bounds = alone
            .filter(|rule| rule.any_of[0].relation <= Relation::AtMost)
            .filter_map(|rule| rule.any_of[0].facing(name));
        !self.names[name].is_size
            && bounds.any(|(bound, is_upper)| is_upper && bound.names() == [size])
    }

    /// How a rule orders two names, if one does: the relation, and whether they are swapped in it.
    pub fn relation(&self, a: NameId, b: NameId) -> Option<(Relation, bool)> {
        let alone = self.rules.iter().filter(|rule| rule.any_of.len() == 1);
        let found = alone.filter_map(|rule| match rule.any_of[0] {
            Comparison { left: Expr::Name(left), relation, right: Expr::Name(right) } => {
                ([left, right] == [a, b] || [left, right] == [b, a])
                    .then_some((relation, left == b))
            }
            _ => None,
        });
        found.min()
    }
}
