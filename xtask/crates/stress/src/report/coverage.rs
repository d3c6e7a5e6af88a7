//! How far the inputs reached into the bounds of the format.

use format::{Expr, Format, Interval, Kind, Name, Total};

/// A name of the format, and the least and the greatest value that it had.
pub struct Reached<'a> {
    format: &'a Format,
    pub name: &'a Name,
    pub values: Interval,
}

/// The names that are worth showing, with what they reached.
pub fn reached<'a>(format: Option<&'a Format>, reach: &[Interval]) -> Vec<Reached<'a>> {
    let Some(format) = format else { return Vec::new() };
    let names = format.names.iter().zip(reach).filter(|(name, _)| is_worth_showing(name));
    names.map(|(name, &values)| Reached { format, name, values }).collect()
}

fn is_worth_showing(name: &Name) -> bool {
    match name.kind {
        Kind::Number | Kind::Rounds => true,
        Kind::Word(_) => name.is_size,
        Kind::Total(Total::Sum(_) | Total::Count(..), _) => {
            name.bounds.value().is_none() && name.bounds.most < i128::MAX
        }
        Kind::Total(..) | Kind::Index => false,
    }
}

impl Reached<'_> {
    /// Such as `N 1..50 of 1..100`.
    pub fn beside_bounds(&self) -> String {
        let Name { text, bounds, .. } = self.name;
        let values = self.range(self.values);
        if self.format.has_our_cap(self.name) {
            return format!(
                "{text} {values} ({} is our own cap: say `at most N` for more)",
                bounds.most
            );
        }
        format!("{} {values} of {}", self.name.as_number(), self.range(*bounds))
    }

    /// Whether a bound was never reached. One that depends on another name is that name's to reach.
    pub fn misses_a_bound(&self) -> bool {
        let Name { bounds, limits, is_size, .. } = self.name;
        if self.name.pattern().is_some_and(|pattern| !pattern.has_every_length()) {
            return self.values.most < bounds.most / 2;
        }
        let is_own = |limit: &Expr, bound| *is_size || *limit == Expr::Constant(bound);
        let misses_least = is_own(&limits.least, bounds.least) && self.values.least > bounds.least;
        let misses_most = is_own(&limits.most, bounds.most) && self.values.most < bounds.most;
        misses_least || misses_most
    }

    fn range(&self, range: Interval) -> String {
        if range.is_empty() {
            return "none".into();
        }
        let least =
            if range.least == i128::MIN { String::new() } else { self.name.show(range.least) };
        format!("{least}..{}", self.name.show(range.most))
    }
}
