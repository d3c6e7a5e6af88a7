//! Arithmetic on intervals. A known value is an interval of one point, so one evaluation serves
//! both to check a rule and to tell whether it can still be kept.

/// An index into the names of a format.
pub type NameId = usize;
pub type Value = i128;

/// The least and the greatest `Value` stand for no bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub least: Value,
    pub most: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Constant(Value),
    Name(NameId),
    Apply(Operator, Box<[Expr; 2]>),
}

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

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Interval {
    pub const ANY: Self = Self::new(Value::MIN, Value::MAX);
    pub const EMPTY: Self = Self::new(Value::MAX, Value::MIN);

    pub const fn new(least: Value, most: Value) -> Self {
        Self { least, most }
    }

    pub fn point(value: Value) -> Self {
        Self::new(value, value)
    }

    /// The values that are at most `span` away from `centre`.
    pub fn near(centre: Value, span: Value) -> Self {
        Self::new(centre.saturating_sub(span), centre.saturating_add(span))
    }

    pub fn value(self) -> Option<Value> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn contains(self, value: Value) -> bool {
        self.least <= value && value <= self.most
    }

    /// How many values it holds.
    pub fn width(self) -> Value {
        self.most.saturating_sub(self.least).saturating_add(1).max(0)
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.min(other.most))
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.most.max(other.most))
    }

    pub fn nearest(self, value: Value) -> Value {
        value.min(self.most).max(self.least)
    }

    pub fn around(values: impl IntoIterator<Item = Value>) -> Self {
        values.into_iter().map(Self::point).fold(Self::EMPTY, Self::join)
    }

    fn plus(self, other: Self) -> Self {
        let sum = |a: Value, b: Value, endless| match a == endless || b == endless {
            true => endless,
            false => a.saturating_add(b),
        };
        Self::new(sum(self.least, other.least, Value::MIN), sum(self.most, other.most, Value::MAX))
    }

    fn corners(self, b: Self, apply: impl Fn(Value, Value) -> Value) -> Self {
        let with = |a| [apply(a, b.least), apply(a, b.most)];
        Self::around(with(self.least).into_iter().chain(with(self.most)))
    }
}

fn is_endless(value: Value) -> bool {
    value == Value::MIN || value == Value::MAX
}

fn negated(value: Value) -> Value {
    if is_endless(value) { !value } else { -value }
}

impl Operator {
    /// `None` if there is no result that fits.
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

    fn over(self, a: Interval, b: Interval) -> Interval {
        let points = a.value().zip(b.value()).filter(|&(a, b)| !is_endless(a) && !is_endless(b));
        if let Some(value) = points.and_then(|(a, b)| self.exact(a, b)) {
            return Interval::point(value);
        }
        let endless = |a: Value, b: Value| if (a < 0) == (b < 0) { Value::MAX } else { Value::MIN };
        let capped = |a, b| {
            self.exact(a, b).filter(|&exact| !is_endless(a) || exact == 0).unwrap_or(endless(a, b))
        };
        match self {
            Self::Add => a.plus(b),
            Self::Subtract => a.plus(Interval::new(negated(b.most), negated(b.least))),
            Self::Multiply => a.corners(b, capped),
            Self::Divide if !b.contains(0) => a.corners(b, capped),
            Self::Remainder if b.least > 0 => match b.value() {
                Some(by) if a.least.div_euclid(by) == a.most.div_euclid(by) => {
                    a.corners(b, Value::rem_euclid)
                }
                _ => Interval::new(0, b.most - 1),
            },
            Self::Power if a.least >= 0 && b.least >= 0 => {
                a.corners(b, |a, b| if a <= 1 && b > 0 { a } else { capped(a, b) })
            }
            Self::Power if b.value() == Some(2) => Interval::new(0, Self::Multiply.over(a, a).most),
            Self::Min => Interval::new(a.least.min(b.least), a.most.min(b.most)),
            Self::Max => Interval::new(a.least.max(b.least), a.most.max(b.most)),
            Self::Divide | Self::Remainder | Self::Power => Interval::ANY,
        }
    }
}

impl Expr {
    pub fn apply(self, operator: Operator, other: impl Into<Self>) -> Self {
        let applied = Self::Apply(operator, Box::new([self, other.into()]));
        let is_constant = applied.names().is_empty();
        is_constant.then(|| applied.over(&[]).value()).flatten().map_or(applied, Self::Constant)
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

    pub fn is(&self, relation: Relation, right: impl Into<Self>) -> Comparison {
        Comparison { left: self.clone(), relation, right: right.into() }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operator:ident),*) => {$(
        impl<T: Into<Expr>> std::ops::$trait<T> for Expr {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                self.apply(Operator::$operator, other)
            }
        }
    )*};
}
operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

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

impl Comparison {
    #[inline]
    pub fn may_hold(&self, names: &[Interval]) -> bool {
        let (left, right) = (self.left.over(names), self.right.over(names));
        match self.relation {
            Relation::Less => left.least < right.most,
            Relation::AtMost => left.least <= right.most,
            Relation::Equal => !left.meet(right).is_empty(),
            Relation::Unequal => left.value().is_none() || left != right,
        }
    }

    /// If it has `name` alone on one side: the other side, and whether that is the right one.
    pub fn facing(&self, name: NameId) -> Option<(&Expr, bool)> {
        match (&self.left, &self.right) {
            (&Expr::Name(own), other) if own == name && !other.mentions(name) => {
                Some((other, true))
            }
            (other, &Expr::Name(own)) if own == name && !other.mentions(name) => {
                Some((other, false))
            }
            _ => None,
        }
    }

    /// The interval that it leaves a name, where that can be read off.
    pub fn bound_on(&self, name: NameId, names: &[Interval]) -> Option<Interval> {
        let (other, is_upper) = self.facing(name)?;
        let (other, gap) = (other.over(names), Value::from(self.relation == Relation::Less));
        match self.relation {
            Relation::Unequal => None,
            Relation::Equal => Some(other),
            _ if is_upper => Some(other.plus(Interval::new(Value::MIN, -gap))),
            _ => Some(other.plus(Interval::new(gap, Value::MAX))),
        }
    }
}
