//! Arithmetic on intervals. A known value is an interval of one point, so one evaluation serves
//! both to check a rule and to tell whether it can still be kept.

use crate::interval::{Interval, Value, is_endless};

/// An index into the names of a format.
pub type NameId = usize;

/// A formula in the names of a format.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Value),
    Name(NameId),
    Apply(Operator, Box<[Expr; 2]>),
}

/// An operation on two numbers. Division rounds down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// A range whose ends are formulas, such as from 1 to `N - 1`.
#[derive(Clone, Default, PartialEq)]
pub struct Limits {
    pub least: Expr,
    pub most: Expr,
}

impl Operator {
    /// The result for two values. `None` if there is none that fits.
    pub fn exact(self, a: Value, b: Value) -> Option<Value> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide if b < 0 => a.checked_neg()?.checked_div_euclid(b.checked_neg()?),
            Self::Divide => a.checked_div_euclid(b),
            Self::Remainder => a.checked_rem_euclid(b),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// The same, but a result that does not fit is "no bound", with the sign of a product.
    fn capped(self, a: Value, b: Value) -> Value {
        match self.exact(a, b) {
            Some(exact) if !is_endless(a) || exact == 0 => exact,
            _ if (a < 0) == (b < 0) => Value::MAX,
            _ => Value::MIN,
        }
    }

    /// An interval that holds all the results for a value from each.
    fn over(self, a: Interval, b: Interval) -> Interval {
        if let (Some(a), Some(b)) = (a.value(), b.value())
            && !is_endless(a)
            && !is_endless(b)
            && let Some(value) = self.exact(a, b)
        {
            return Interval::point(value);
        }
        match self {
            Self::Add => a.plus(b),
            Self::Subtract => a.plus(b.negated()),
            Self::Multiply => a.corners(b, |a, b| self.capped(a, b)),
            Self::Divide if !b.contains(0) => a.corners(b, |a, b| self.capped(a, b)),
            Self::Remainder if b.least > 0 => match b.value() {
                Some(by) if a.least.div_euclid(by) == a.most.div_euclid(by) => {
                    a.corners(b, Value::rem_euclid)
                }
                _ => Interval::new(0, b.most - 1),
            },
            Self::Power if a.least >= 0 && b.least >= 0 => {
                a.corners(b, |a, b| if a <= 1 && b > 0 { a } else { self.capped(a, b) })
            }
            Self::Power if b.value() == Some(2) => Interval::new(0, Self::Multiply.over(a, a).most),
            Self::Min => Interval::new(a.least.min(b.least), a.most.min(b.most)),
            Self::Max => Interval::new(a.least.max(b.least), a.most.max(b.most)),
            Self::Divide | Self::Remainder | Self::Power => Interval::ANY,
        }
    }
}

impl Expr {
    /// A formula of two others. Constants are worked out at once.
    pub fn apply(self, operator: Operator, other: impl Into<Self>) -> Self {
        let applied = Self::Apply(operator, Box::new([self, other.into()]));
        if applied.names().is_empty()
            && let Some(value) = applied.over(&[]).value()
        {
            return Self::Constant(value);
        }
        applied
    }

    /// All that it can come to, given an interval for each name.
    #[inline]
    pub fn over(&self, names: &[Interval]) -> Interval {
        match self {
            Self::Constant(value) => Interval::point(*value),
            Self::Name(name) => names[*name],
            Self::Apply(operator, operands) => Self::applied(*operator, operands, names),
        }
    }

    /// The recursion of `over`, which is apart so that the rest can be inlined.
    fn applied(operator: Operator, [a, b]: &[Self; 2], names: &[Interval]) -> Interval {
        operator.over(a.over(names), b.over(names))
    }

    /// The name, if it is just one.
    pub fn as_name(&self) -> Option<NameId> {
        match *self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// Its names from left to right, each as often as it comes.
    pub fn names(&self) -> Vec<NameId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Name(name) => vec![*name],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::names).collect(),
        }
    }

    pub fn mentions(&self, name: NameId) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Name(other) => *other == name,
            Self::Apply(_, operands) => operands.iter().any(|operand| operand.mentions(name)),
        }
    }
}

impl Limits {
    pub fn new(least: impl Into<Expr>, most: impl Into<Expr>) -> Self {
        Self { least: least.into(), most: most.into() }
    }

    /// The widest that the range can be, given an interval for each name.
    pub fn over(&self, names: &[Interval]) -> Interval {
        Interval::new(self.least.over(names).least, self.most.over(names).most)
    }

    /// The names in both ends.
    pub fn names(&self) -> Vec<NameId> {
        [self.least.names(), self.most.names()].concat()
    }
}

impl Default for Expr {
    fn default() -> Self {
        Self::Constant(0)
    }
}

impl From<Value> for Expr {
    fn from(value: Value) -> Self {
        Self::Constant(value)
    }
}

impl<T: Into<Expr>> std::ops::Add<T> for Expr {
    type Output = Self;

    fn add(self, other: T) -> Self {
        self.apply(Operator::Add, other)
    }
}

impl<T: Into<Expr>> std::ops::Sub<T> for Expr {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.apply(Operator::Subtract, other)
    }
}

impl<T: Into<Expr>> std::ops::Mul<T> for Expr {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        self.apply(Operator::Multiply, other)
    }
}

impl<T: Into<Expr>> std::ops::Div<T> for Expr {
    type Output = Self;

    fn div(self, other: T) -> Self {
        self.apply(Operator::Divide, other)
    }
}
