//! Two formulas, and how they must compare.

use crate::expr::{Expr, NameId};
use crate::interval::{End, Interval, Value};

/// Such as `u ≤ N`. A `>` or a `≥` is kept with its sides swapped.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
}

/// How the left side stands to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// What a name is compared with.
pub struct Facing<'a> {
    pub other: &'a Expr,
    /// The end of the name's range that a `<` or a `≤` sets.
    pub end: End,
}

impl Relation {
    /// The comparison of two formulas by this relation.
    pub fn of(self, left: impl Into<Expr>, right: impl Into<Expr>) -> Comparison {
        Comparison { left: left.into(), relation: self, right: right.into() }
    }

    /// Whether it is `<` or `≤`.
    pub fn is_an_order(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }
}

impl Comparison {
    /// Whether some values within these intervals may keep it. For points, that is exact.
    #[inline]
    pub fn may_hold(&self, names: &[Interval]) -> bool {
        let left = self.left.over(names);
        let right = self.right.over(names);
        match self.relation {
            Relation::Less => left.least < right.most,
            Relation::AtMost => left.least <= right.most,
            Relation::Equal => !left.meet(right).is_empty(),
            Relation::Unequal => left.value().is_none() || left != right,
        }
    }

    /// The other side, if `name` stands alone on one side and only there.
    pub fn facing(&self, name: NameId) -> Option<Facing<'_>> {
        if self.left.as_name() == Some(name) && !self.right.mentions(name) {
            Some(Facing { other: &self.right, end: End::Upper })
        } else if self.right.as_name() == Some(name) && !self.left.mentions(name) {
            Some(Facing { other: &self.left, end: End::Lower })
        } else {
            None
        }
    }

    /// The interval that it leaves a name, where that can be read off.
    pub fn bound_on(&self, name: NameId, names: &[Interval]) -> Option<Interval> {
        let facing = self.facing(name)?;
        let other = facing.other.over(names);
        let gap = if self.relation == Relation::Less { 1 } else { 0 };
        match (self.relation, facing.end) {
            (Relation::Unequal, _) => None,
            (Relation::Equal, _) => Some(other),
            (_, End::Upper) => Some(other.plus(Interval::new(Value::MIN, -gap))),
            (_, End::Lower) => Some(other.plus(Interval::new(gap, Value::MAX))),
        }
    }
}
