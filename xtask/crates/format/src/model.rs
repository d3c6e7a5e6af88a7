//! The pieces that a format is made of: names, places, loops, lines and rules.

use std::ops::Range;

use crate::comparison::{Comparison, Relation};
use crate::expr::{Expr, Limits, NameId};
use crate::interval::{Interval, Value, shave};
use crate::pattern::Pattern;
use crate::position::Position;

// Indexes into the lists of a `Format`.
pub type PlaceId = usize;
pub type LoopId = usize;
pub type RuleId = usize;
pub type CallId = usize;
/// The loop whose body a rule stands in, or `None` for the whole input.
pub type Scope = Option<LoopId>;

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
    pub limits: Limits,
    /// Whether it sets how long an input is, or how many vertices there are.
    pub is_size: bool,
    /// The rules to look at again when its interval narrows.
    pub(crate) rules: Vec<RuleId>,
    /// Values that the samples repeat, such as the 0 that stands for a query.
    pub(crate) favourites: Vec<Value>,
}

/// What a name stands for.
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
    /// How many of a name's numbers or letters are among these.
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
    /// The rules that still wait for a later value.
    pub pending: Vec<RuleId>,
    /// The names that those wait for.
    pub awaited: Vec<NameId>,
    /// The sums and counts that its value adds to.
    pub totals: Vec<NameId>,
    /// The calls that name it.
    pub calls: Vec<CallId>,
}

/// A rule, and where the values of its names come from at one spot.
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
    pub places: Range<PlaceId>,
    pub parent: Scope,
    /// Whether it has no loop inside, and is the scope of no rule.
    pub is_plain: bool,
}

/// How a loop with no count ends.
pub struct Until {
    /// The place of the number of its rounds.
    pub rounds: PlaceId,
    /// For a list, its last token. `None` for the end of the input.
    pub last_line: Option<String>,
    /// The most rounds, if the format states that.
    pub most: Option<Value>,
}

/// One step through a block of the picture.
pub enum Item {
    Line(Line),
    Repeat(LoopId),
    /// The last value of a total has been read.
    Settle(NameId),
    /// A rule on totals, at the end of its scope.
    Check(Check),
    Call(CallId),
}

/// A line of the picture.
pub struct Line {
    /// A line of the input is one of these.
    pub kinds: Vec<Vec<Piece>>,
    pub at: Position,
}

/// A part of a line.
pub enum Piece {
    Text(String),
    Value(PlaceId),
    List(LoopId),
}

/// Some comparisons, of which at least one holds.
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

/// A rule on many values together, such as `distinct(A)`.
#[derive(Clone)]
pub struct Call {
    pub property: Property,
    pub names: Vec<NameId>,
    pub at: Position,
    pub scope: Scope,
}

/// What a call asks for.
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

impl Name {
    /// What it is a total of, and in which scope.
    pub fn total(&self) -> Option<(&Total, Scope)> {
        match &self.kind {
            Kind::Total(total, scope) => Some((total, *scope)),
            _ => None,
        }
    }

    /// Its pattern, if it is a word.
    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.kind {
            Kind::Word(pattern) => Some(pattern),
            _ => None,
        }
    }

    pub fn is_total(&self) -> bool {
        matches!(self.kind, Kind::Total(..))
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word(_))
    }

    /// Whether it is a number that stands in the input.
    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number)
    }

    /// Whether its values stand in the input.
    pub fn is_written(&self) -> bool {
        self.is_number() || self.is_word()
    }

    /// How a rule writes what it stands for.
    pub fn as_number(&self) -> String {
        if self.is_word() { format!("len({})", self.text) } else { self.text.clone() }
    }

    /// The value that shrinking moves towards.
    pub fn simplest(&self) -> Value {
        self.bounds.nearest(0)
    }

    /// One of its values, with its decimals.
    pub fn show(&self, value: Value) -> String {
        let mut text = String::new();
        self.write(&mut text, value);
        text
    }

    /// Adds one of its values to a text.
    #[inline]
    pub(crate) fn write(&self, text: &mut String, value: Value) {
        if self.decimals == 0
            && let Ok(small) = i64::try_from(value)
        {
            text.push_str(itoa::Buffer::new().format(small));
            return;
        }
        let decimals = self.decimals as usize;
        let digits = format!("{:01$}", value.unsigned_abs(), decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let sign = if value < 0 { "-" } else { "" };
        let point = if decimals > 0 { "." } else { "" };
        text.extend([sign, whole, point, fraction]);
    }

    /// The value of a token. `None` unless that is a plain number with few enough decimals.
    pub(crate) fn parse(&self, token: &str) -> Option<Value> {
        if self.decimals == 0 {
            return token.parse().ok();
        }
        let decimals = self.decimals as usize;
        let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
        let fraction = fraction.trim_end_matches('0');
        let fits = fraction.len() <= decimals && fraction.bytes().all(|byte| byte.is_ascii_digit());
        if !fits || !token.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        format!("{whole}{fraction:0<decimals$}").parse().ok()
    }
}

impl Total {
    /// The names that it is a figure of.
    pub fn names(&self) -> Vec<NameId> {
        match self {
            Self::Sum(term) => term.names(),
            Self::Count(name, _) | Self::First(name) | Self::Last(name) => vec![*name],
        }
    }
}

impl Place {
    /// The innermost loop around it.
    pub fn own_loop(&self) -> Option<LoopId> {
        self.path.last().copied()
    }

    /// The loops around it that lie inside a scope.
    pub fn loops_within(&self, scope: Scope) -> &[LoopId] {
        match self.path.iter().position(|&id| Some(id) == scope) {
            Some(at) => &self.path[at + 1..],
            None => &self.path,
        }
    }

    /// Whether both are on one line, and in the same kind of it.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.line == other.line && self.choice == other.choice
    }
}

impl Loop {
    /// Whether it is a list on one line.
    pub fn is_list(&self) -> bool {
        self.body.is_empty()
    }

    /// The places of a list that are written in the input.
    pub fn values(&self) -> Range<PlaceId> {
        let indexes = if self.index.is_some() { 1 } else { 0 };
        self.places.start + indexes..self.places.end
    }

    /// The line that ends it, or the token if it is a list.
    pub fn last_line(&self) -> Option<&str> {
        self.until.as_ref()?.last_line.as_deref()
    }
}

/// Whether a line ends a `repeat until`. One that starts with a space is text of its own.
pub fn is_last_line(line: &str, last: &str) -> bool {
    (last.is_empty() || !line.starts_with(' '))
        && line.split_ascii_whitespace().eq(last.split_ascii_whitespace())
}

impl Rule {
    /// Its comparison, unless it has `or`.
    pub fn only(&self) -> Option<&Comparison> {
        match &self.any_of[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Its comparison, unless it has `or` or only makes a hole in a range.
    pub fn bound(&self) -> Option<&Comparison> {
        self.only().filter(|only| only.relation != Relation::Unequal)
    }

    /// Whether some values within these intervals may keep it.
    #[inline]
    pub fn may_hold(&self, names: &[Interval]) -> bool {
        self.any_of.iter().any(|comparison| comparison.may_hold(names))
    }

    /// What it leaves of a name's interval. `names` ends up as it was.
    pub fn narrow(&self, name: NameId, names: &mut [Interval]) -> Interval {
        let before = names[name];
        if let Some(bound) = self.only().and_then(|only| only.bound_on(name, names)) {
            return before.meet(bound);
        }
        let after = shave(before, |part| {
            names[name] = part;
            self.may_hold(names)
        });
        names[name] = before;
        after
    }
}

impl Property {
    pub fn is_of_a_graph(self) -> bool {
        use Property::*;
        matches!(self, Tree | Connected | Simple | Acyclic | StronglyConnected)
    }

    pub fn is_of_a_grid(self) -> bool {
        matches!(self, Self::Rim(_) | Self::Diagonal(_) | Self::Symmetric)
    }

    /// Whether it compares a name's values with each other, outside a grid.
    pub fn spans_values(self) -> bool {
        !self.is_of_a_grid() && self != Self::DistinctLetters
    }
}
