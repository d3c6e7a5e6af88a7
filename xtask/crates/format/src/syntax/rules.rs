//! Chains of comparisons, and calls.

use itertools::iproduct;

use super::arithmetic::Scaled;
use super::parser::Parser;
use super::token::{CALLS, COMPARISONS, Token};
use super::tokens::{Tokens, Word};
use crate::comparison::Comparison;
use crate::comparison::Relation::{AtMost, Equal, Less, Unequal};
use crate::expr::{Expr, NameId};
use crate::interval::Value;
use crate::model::{Call, Kind, Property};
use crate::position::Parsed;

/// An `or` of chains multiplies out.
const MOST_CLAUSES: usize = 64;

/// Each clause holds, by at least one of its comparisons.
type Clauses = Vec<Vec<Comparison>>;

impl Parser {
    /// Adds the rules of one line to the format.
    pub(super) fn rule_line(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let at = tokens.at();
        if let Some(source) = tokens.membership_source().and_then(|name| self.find(name)) {
            return self.membership(tokens, source);
        }
        for any_of in self.list_of_rules(tokens)? {
            self.format.add_rule(any_of, at, self.scope);
        }
        tokens.finish("a comparison, a comma or the end of the line")
    }

    /// Takes `q in name`, or `a, b in name`.
    fn membership(&mut self, tokens: &mut Tokens, source: NameId) -> Parsed<()> {
        let at = tokens.at();
        loop {
            let member = self.name(tokens)?;
            let names = &mut self.format.names;
            match (names[source].pattern().cloned(), &names[member].kind) {
                (Some(pattern), Kind::Number) => names[member].kind = Kind::Word(pattern),
                (Some(_), Kind::Word(_)) | (None, Kind::Number) if member != source => {}
                _ => {
                    return Err(
                        at.error("expected two different names, both words or both numbers")
                    );
                }
            }
            let names = vec![member, source];
            self.format.calls.push(Call {
                property: Property::Member,
                names,
                at,
                scope: self.scope,
            });
            if !tokens.take(",") {
                return tokens.require("in");
            }
        }
    }

    fn list_of_rules(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        let mut clauses = Vec::new();
        loop {
            clauses.extend(self.alternatives(tokens)?);
            let mut is_joined = false;
            for mark in [",", "and", "."] {
                is_joined |= tokens.take(mark);
            }
            let goes_on = is_joined || tokens.opens_a_rule();
            if !goes_on || tokens.ahead(0).is(")") || tokens.is_at_end() {
                return Ok(clauses);
            }
        }
    }

    fn alternatives(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        let at = tokens.at();
        let calls = self.format.calls.len();
        let mut clauses = self.rule(tokens)?;
        while tokens.take("or") {
            let others = self.rule(tokens)?;
            let fits =
                self.format.calls.len() == calls && clauses.len() * others.len() <= MOST_CLAUSES;
            require!(fits, at, "expected just a few comparisons on each side of `or`");
            clauses = iproduct!(&clauses, &others).map(|(a, b)| [&a[..], b].concat()).collect();
        }
        Ok(clauses)
    }

    fn rule(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        if tokens.is_call(0) {
            self.call(tokens)?;
            return Ok(Vec::new());
        }
        if !tokens.opens_a_rule() {
            return self.chain(tokens);
        }
        tokens.advance();
        let clauses = self.nested(tokens.at(), |parser| parser.list_of_rules(tokens))?;
        tokens.require(")")?;
        Ok(clauses)
    }

    /// Takes a chain such as `1 ≤ u, v ≤ N`.
    fn chain(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        let mut groups = vec![self.group(tokens, &COMPARISONS)?];
        let mut marks = Vec::new();
        while let Some(mark) = COMPARISONS.into_iter().find(|mark| tokens.take(mark)) {
            if marks.is_empty() && mark.starts_with('<') {
                groups.push(self.group(tokens, &["<", "<="])?);
            } else {
                groups.push(vec![self.sum(tokens)?]);
            }
            marks.push(mark);
        }
        if marks.is_empty() {
            return Err(tokens.expected("a comparison such as ≤"));
        }
        let mut clauses = Vec::new();
        for (at, mark) in marks.iter().enumerate() {
            for (left, right) in iproduct!(&groups[at], &groups[at + 1]) {
                self.learn_from_constant(left, right);
                self.learn_from_constant(right, left);
            }
            clauses.extend(self.compare_groups(&groups[at], mark, &groups[at + 1])?);
        }
        // In `1 ≤ l ≤ r ≤ N` both ends bound each name, even on a line that has only one of them.
        let last = marks.len();
        for (direction, mark) in [('<', "<="), ('>', ">=")] {
            if marks.iter().all(|own| own.starts_with(direction)) {
                for at in 2..last {
                    clauses.extend(self.compare_groups(&groups[0], mark, &groups[at])?);
                    clauses.extend(self.compare_groups(&groups[at - 1], mark, &groups[last])?);
                }
            }
        }
        Ok(clauses)
    }

    /// Takes one side, or a list of names. A list goes on to one of `marks`, or to the end of the rule.
    fn group(&mut self, tokens: &mut Tokens, marks: &[&str]) -> Parsed<Vec<Scaled>> {
        let mut ahead = tokens.clone();
        let first = self.sum(tokens)?;
        let mut list = Vec::new();
        while matches!(ahead.ahead(0), Token::Word(_) | Token::Mark("|")) && !ahead.is_call(0) {
            let has_bars = ahead.ahead(0).is("|");
            let side = self.sum(&mut ahead)?;
            if !has_bars && side.expr.as_name().is_none() {
                break;
            }
            list.push(side);
            let mut endings = marks.iter().chain(&[")", "."]);
            if ahead.is_at_end() || endings.any(|mark| ahead.ahead(0).is(mark)) {
                *tokens = ahead;
                return Ok(list);
            }
            if !ahead.take(",") {
                break;
            }
        }
        Ok(vec![first])
    }

    /// A name has as many decimals as a constant right beside it.
    fn learn_from_constant(&mut self, constant: &Scaled, beside: &Scaled) {
        let names = beside.expr.names();
        let (Expr::Constant(_), Some(&id)) = (&constant.expr, names.first()) else { return };
        // `|x|` is the greater of x and -x.
        let has_bars = names == [id, id] && self.format.lines[beside.at.line - 1].contains('|');
        let is_alone = beside.expr == Expr::Name(id) || has_bars;
        let name = &self.format.names[id];
        if is_alone && name.is_number() {
            let decimals = self.decimals.entry(name.text.clone()).or_default();
            *decimals = constant.decimals.max(*decimals);
        }
    }

    fn compare_groups(&self, lefts: &[Scaled], mark: &str, rights: &[Scaled]) -> Parsed<Clauses> {
        let mut clauses = Vec::new();
        for (left, right) in iproduct!(lefts, rights) {
            let a = self.side(left, right)?;
            let b = self.side(right, left)?;
            clauses.push(vec![match mark {
                "<" => Less.of(a, b),
                "<=" => AtMost.of(a, b),
                ">" => Less.of(b, a),
                ">=" => AtMost.of(b, a),
                "=" => Equal.of(a, b),
                _ => Unequal.of(a, b),
            }]);
        }
        Ok(clauses)
    }

    /// One side of a comparison, in units that suit the other.
    fn side(&self, own: &Scaled, other: &Scaled) -> Parsed<Expr> {
        let wants_letter = other.expr.as_name().is_some_and(|name| self.format.is_letter(name));
        require!(
            wants_letter || !own.is_letter,
            own.at,
            "expected a number; a letter is compared with first() or last() of a word"
        );
        match own.expr {
            Expr::Constant(digit @ 0..=9) if wants_letter => Ok((digit + '0' as Value).into()),
            _ => own.in_units_of(other.decimals),
        }
    }

    fn call(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let Word { text: call, at } = tokens.word()?;
        tokens.require("(")?;
        let mut names = vec![self.name(tokens)?];
        let (_, mut property) =
            *CALLS.iter().find(|(name, _)| *name == call).expect("it is a call");
        if let Property::Rim(value) | Property::Diagonal(value) = &mut property {
            tokens.require(",")?;
            let at = tokens.at();
            let symbols = self.symbols(names[0], tokens)?;
            require!(symbols.len() == 1, at, "expected one letter");
            *value = symbols[0];
        } else if property.is_of_a_graph() {
            tokens.require(",")?;
            names.push(self.name(tokens)?);
        }
        while property == Property::Distinct && tokens.take(",") {
            names.push(self.name(tokens)?);
        }
        self.format.calls.push(Call { property, names, at, scope: self.scope });
        tokens.require(")")
    }
}
