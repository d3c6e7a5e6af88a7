//! A validator's checks and counters, as rules.

use regex_syntax::escape;

use super::draft::{Line, Range, mentions};
use super::meaning::Meaning::{self, *};
use super::meaning::bare;
use super::node::Node;
use super::variables::{Condition, Selection, Variables};
use super::walker::Walker;
use super::word::Span;

/// A line of the format, and the depth of the block that it must stand in.
struct Rule {
    text: String,
    depth: usize,
}

/// Carries out `ensuref(test)`, under the conditions of the `if`s around it. `source` is its text.
pub fn ensure(walker: &mut Walker, test: &Node, source: &str) {
    if let ("&&", [a, b]) = test.view() {
        note_range(walker, a, b);
        ensure(walker, a, source);
        ensure(walker, b, source);
        return;
    }
    let truth = walker.variables.truth(test, None);
    if truth == Some(true) {
        return;
    }
    if let Some(fork) = &mut walker.fork
        && truth == Some(false)
        && walker.conditions.is_empty()
    {
        fork.is_refused = true;
        return;
    }
    if walker.may_have_left {
        walker.draft.untranslated.push(source.into());
        return;
    }
    if narrow(walker, test).is_some() {
        return;
    }
    match distinct_rule(walker, test).or_else(|| comparison_rule(walker, test)) {
        Some(Rule { text, depth }) => add_rule(walker, text, depth, source),
        None => walker.draft.untranslated.push(source.into()),
    }
}

/// Adds a rule that the format can do without.
pub fn add_rule(walker: &mut Walker, text: String, depth: usize, source: &str) {
    // On one kind of line, a rule on the other names would hold for every kind.
    let first_own = walker.fork.as_ref().map_or(0, |fork| fork.names_before);
    let is_own = walker.draft.names[first_own..].iter().any(|name| mentions(&text, name));
    match walker.draft.blocks.get_mut(depth) {
        Some(block) if is_own => block.rules.push(Line { text, check: Some(source.into()) }),
        _ => walker.draft.untranslated.push(source.into()),
    }
}

/// Keeps `1 <= x && x <= n` as a hint, where we cannot tell what `x` is.
fn note_range(walker: &mut Walker, lower: &Node, upper: &Node) {
    let (("<=", [least, value]) | (">=", [value, least])) = lower.view() else { return };
    let ("<=", [same_value, most]) = upper.view() else { return };
    let variables = &walker.variables;
    let is_unknown_variable = value.parts.is_empty() && variables.meaning(value).is_none();
    if is_unknown_variable
        && same_value.head == value.head
        && !least.head.starts_with('\'')
        && let (Some(least), Some(most)) = (variables.number(least), variables.number(most))
    {
        let range = Range { least: bare(&least), most: bare(&most) };
        if !walker.draft.hints.ranges.contains(&range) {
            walker.draft.hints.ranges.push(range);
        }
    }
}

/// For a test that a value is not yet in a set.
fn distinct_rule(walker: &Walker, test: &Node) -> Option<Rule> {
    let (call, others) = test.parts.split_first()?;
    let is_insertion =
        test.head == ".second" && matches!(call.head.as_str(), ".insert" | ".emplace");
    let is_lookup = matches!(test.head.as_str(), "!" | "==")
        && matches!(call.head.as_str(), ".count" | ".find" | ".contains")
        && others.iter().all(|other| other.head == "0" || other.head == ".end");
    if !(is_insertion || is_lookup) || !walker.conditions.is_empty() {
        return None;
    }
    let (set, values) = call.parts.split_first()?;
    let mut names = Vec::new();
    for value in values {
        match walker.variables.meaning(value)? {
            Tuple(members) => names.extend(members),
            Word(name) | Number(name) => names.push(name),
            _ => return None,
        }
    }
    let depth = *walker.variables.depths.get(&set.head)?;
    Some(Rule { text: format!("distinct({})", names.join(", ")), depth })
}

/// The rule that the test holds, unless an `if` around it goes the other way.
fn comparison_rule(walker: &Walker, test: &Node) -> Option<Rule> {
    let variables = &walker.variables;
    let mut ways = Vec::new();
    for condition in &walker.conditions {
        ways.push(variables.rule(&condition.test, !condition.holds)?);
    }
    if variables.truth(test, None) != Some(false) {
        ways.push(variables.rule(test, true)?);
    }
    let depth_of_total = variables.all_in(test).into_iter().find_map(|meaning| match meaning {
        Total(_, depth) => Some(depth),
        _ => None,
    });
    Some(Rule { text: ways.join(" or "), depth: depth_of_total.unwrap_or(0) })
}

/// Makes a check part of a pattern, or of an `until`. `None` if it is no such check.
fn narrow(walker: &mut Walker, test: &Node) -> Option<()> {
    let mut failing = walker.conditions.clone();
    failing.push(Condition { test: test.clone(), holds: false });
    if let Some(Selection { place, letters }) = walker.variables.selection(&failing) {
        return match place {
            Letter(name) => walker.draft.word(&name)?.refuse(&letters, walker.span),
            FirstLetter(name) => walker.draft.word(&name)?.refuse(&letters, Span::FIRST),
            _ => None,
        };
    }
    if !walker.conditions.is_empty() {
        return None;
    }
    match (test.head.as_str(), &walker.variables.operands(test)[..]) {
        ("<" | "<=", [Some(Rounds(depth)), Some(Constant(most))]) => {
            walker.draft.blocks.get_mut(*depth)?.most = Some(*most);
        }
        // Every `until` goes round at least once.
        (_, [Some(Rounds(_)), Some(Constant(0 | 1))]) => {}
        ("==", [Some(Number(length)), Some(count)]) if length.starts_with("len(") => {
            let word = walker.draft.word(length["len(".len()..].strip_suffix(')')?)?;
            word.letters.as_ref()?;
            word.rest = format!("{{{}}}", count.number()?);
        }
        _ => {
            let (name, pattern) = choices(&walker.variables, test)?;
            walker.draft.word(&name)?.set_pattern(pattern);
        }
    }
    Some(())
}

/// `s == "a" || s == "b"`, as a name and a pattern.
fn choices(variables: &Variables, test: &Node) -> Option<(String, String)> {
    if let ("||", [a, b]) = test.view() {
        let (name, first) = choices(variables, a)?;
        let (other_name, second) = choices(variables, b)?;
        return (name == other_name).then(|| (name, format!("{first}|{second}")));
    }
    match (test.head.as_str(), &variables.operands(test)[..]) {
        ("==", [Some(Word(name)), Some(Text(text))]) => Some((name.clone(), escape(text))),
        _ => None,
    }
}

/// What a variable means after `variable += amount`, if it has only counted one thing from zero.
pub fn total(walker: &Walker, variable: &str, amount: Meaning) -> Option<Meaning> {
    let variables = &walker.variables;
    let depth = *variables.depths.get(variable)?;
    let is_from_zero = variables.meanings.get(variable) == Some(&Constant(0));
    if !is_from_zero || walker.fork.is_some() || walker.may_have_left || walker.span != Span::ALL {
        return None;
    }
    let text = match (amount, &walker.conditions[..]) {
        (Constant(1), []) => return Some(Rounds(depth + 1)),
        (Number(term), []) => format!("sum({term})"),
        (Constant(1), [.., last]) if last.holds => count(variables, &walker.conditions)?,
        _ => return None,
    };
    Some(Total(text, depth))
}

/// The `count(..)` of the letters or numbers for which the conditions hold.
fn count(variables: &Variables, conditions: &[Condition]) -> Option<String> {
    if let Some(Selection { place: Letter(word), letters }) = variables.selection(conditions) {
        return Some(format!("count({word}, \"{}\")", String::from_iter(letters)));
    }
    let (last, before) = conditions.split_last()?;
    let ("==", [name, value]) = last.test.view() else { return None };
    // As in a chain of `else if`.
    if !before.iter().all(|other| !other.holds && other.test.head == "==") {
        return None;
    }
    Some(format!("count({}, {})", variables.number(name)?, variables.number(value)?))
}
