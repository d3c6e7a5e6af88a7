//! Finding how a count or a bound depends on what was read before it.

use crate::format::Operator::{self, *};
use crate::format::{Expr, Interval, Value};

/// What was known, and what a figure then was.
pub struct Observation<'a> {
    pub known: &'a [Interval],
    pub value: Value,
    /// A loop may have been left early, by a crash or by the very mistake that is sought.
    pub may_be_short: bool,
}

/// The formulas that statements use, plainest first, and of those the latest name first.
pub fn candidates(observations: &[Observation]) -> Vec<Expr> {
    let is_known = |name: &usize| {
        observations.iter().all(|each| {
            each.may_be_short || each.known.get(*name).is_some_and(|known| known.value().is_some())
        })
    };
    let count = observations.iter().map(|each| each.known.len()).min().unwrap_or(0);
    let names: Vec<_> = (0..count).rev().filter(is_known).take(12).map(Expr::Name).collect();
    let with =
        |left: &Expr, operator: Operator, right: &Expr| left.clone().apply(operator, right.clone());
    let plus = |left: &Expr, more: Value| {
        left.clone().apply(if more < 0 { Subtract } else { Add }, more.abs())
    };
    let pairs = || names.iter().flat_map(|a| names.iter().map(move |b| (a, b)));
    let mut all = names.clone();
    all.extend(
        [-1, 1, -2, 2].into_iter().flat_map(|more| names.iter().map(move |name| plus(name, more))),
    );
    for factor in [2, 3, 4, 10, -1].map(Expr::Constant) {
        all.extend(
            names
                .iter()
                .flat_map(|name| [name.clone(), plus(name, -1)])
                .map(|name| with(&factor, Multiply, &name)),
        );
    }
    all.extend(
        [Multiply, Add, Subtract, Min, Max]
            .into_iter()
            .flat_map(|operator| pairs().map(move |(a, b)| with(b, operator, a))),
    );
    for name in &names {
        let [below, above] = [-1, 1].map(|more| with(name, Multiply, &plus(name, more)));
        all.extend(
            [&below, &above, name]
                .map(|whole| with(whole, Divide, &2.into()))
                .into_iter()
                .chain([below, with(&2.into(), Power, name)]),
        );
    }
    all.extend(
        [-1, 1]
            .into_iter()
            .flat_map(|more| all.iter().map(move |formula| plus(formula, more)))
            .collect::<Vec<_>>(),
    );
    all.extend(
        pairs()
            .flat_map(|(a, b)| names.iter().map(move |c| with(&with(c, Multiply, b), Multiply, a))),
    );
    all
}

/// How many observations a formula gets right, unless it contradicts one.
pub fn score(formula: &Expr, observations: &[Observation]) -> Option<usize> {
    observations.iter().try_fold(0, |hits, each| {
        let value = formula.over(each.known);
        let is_hit = value.value().is_some_and(|value| {
            value.max(each.value.min(0)) == each.value
                && (value >= 0 || value == each.value || each.may_be_short)
        });
        (is_hit || each.may_be_short && value.most > each.value)
            .then_some(hits + usize::from(is_hit))
    })
}

/// The formula that gets most right, if it gets at least half.
pub fn fit(observations: &[Observation]) -> Option<Expr> {
    let constant = observations.iter().map(|each| each.value).max()?;
    let all = [constant.into()].into_iter().chain(candidates(observations));
    let scored = all.filter_map(|formula| Some((score(&formula, observations)?, formula)));
    let (hits, best) = scored.reduce(|best, other| if other.0 > best.0 { other } else { best })?;
    (2 * hits >= observations.len()).then_some(best)
}

/// Formulas that together make a bound. At worst that is just the loosest value seen.
pub fn fit_bound(observations: &[Observation], is_upper: bool) -> Vec<Expr> {
    let values = Interval::around(observations.iter().map(|each| each.value));
    let (loosest, operator) = if is_upper { (values.most, Min) } else { (values.least, Max) };
    let capped = || {
        candidates(observations).into_iter().find(|formula| {
            score(&formula.clone().apply(operator, loosest), observations).is_some()
        })
    };
    fit(observations).map_or_else(
        || capped().into_iter().chain([loosest.into()]).collect(),
        |formula| vec![formula],
    )
}

pub fn show(formula: &Expr, name: &dyn Fn(usize) -> String) -> String {
    let Expr::Apply(operator, operands) = formula else {
        return match *formula {
            Expr::Name(site) => name(site),
            _ => formula.over(&[]).least.to_string(),
        };
    };
    let [a, b] = operands.each_ref().map(|operand| match operand {
        Expr::Apply(..) => format!("({})", show(operand, name)),
        _ => show(operand, name),
    });
    match operator {
        Min => format!("min({a}, {b})"),
        Max => format!("max({a}, {b})"),
        _ => format!("{a} {} {b}", ["+", "-", "*", "/", "%", "^"][*operator as usize]),
    }
}
