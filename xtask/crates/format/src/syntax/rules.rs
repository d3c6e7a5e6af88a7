//! Chains of comparisons, and calls.

use itertools::iproduct;

use super::arithmetic::Scaled;
use super::parser::Parser;
use super::tokens::{CALLS, COMPARISONS, Token, Tokens};
use crate::{Call, Comparison, Expr, Kind, NameId, Parsed, Property, Relation, Value};

/// An `or` of chains multiplies out.
const MOST_CLAUSES: usize = 64;

/// Each clause holds, by at least one of its comparisons.
type Clauses = Vec<Vec<Comparison>>;

impl Parser {
    pub(super) fn rule_line(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let at = tokens.at();
        if let Some(source) = tokens.membership_source().and_then(|name| self.find(name)) {
            return self.membership(tokens, source);
        }
        for any_of in self.list_of_rules(tokens)? {
            self.format.add_rule(any_of, at, self.scope);
        }
        tokens.finish("a comparison, a comma or ")
    }

    /// `q in name`, or `a, b in name`.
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
            let (names, scope) = (vec![member, source], self.scope);
            self.format.calls.push(Call { property: Property::Member, names, at, scope });
            if !tokens.take(",") {
                return tokens.require("in");
            }
        }
    }

    fn list_of_rules(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        let mut clauses = Vec::new();
        loop {
            clauses.extend(self.alternatives(tokens)?);
            let is_joined = [",", "and", "."].map(|mark| tokens.take(mark)).contains(&true);
            let goes_on = is_joined || tokens.opens_a_rule();
            if !goes_on || tokens.ahead(0).is(")") || *tokens.ahead(0) == Token::End {
                return Ok(clauses);
            }
        }
    }

    fn alternatives(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        let (at, calls) = (tokens.at(), self.format.calls.len());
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
            return self.call(tokens).map(|()| Vec::new());
        } else if !tokens.opens_a_rule() {
            return self.chain(tokens);
        }
        tokens.advance();
        let clauses = self.nested(tokens.at(), |parser| parser.list_of_rules(tokens))?;
        tokens.require(")").map(|()| clauses)
    }

    fn chain(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        let (mut groups, mut marks) = (vec![self.group(tokens, Some(&COMPARISONS))?], Vec::new());
        while let Some(mark) = COMPARISONS.into_iter().find(|mark| tokens.take(mark)) {
            let may_list = marks.is_empty() && mark.starts_with('<');
            groups.push(self.group(tokens, may_list.then_some(&["<", "<="]))?);
            marks.push(mark);
        }
        if marks.is_empty() {
            return Err(tokens.expected("a comparison such as ≤"));
        }
        let last = marks.len();
        let mut links = Vec::from_iter((0..last).map(|at| (at, marks[at], at + 1)));
        // In `1 ≤ l ≤ r ≤ N` both ends bound each name, even on a line that has only one of them.
        for mark in
            ["<=", ">="].into_iter().filter(|mark| marks.iter().all(|it| it[..1] == mark[..1]))
        {
            links.extend((2..last).flat_map(|at| [(0, mark, at), (at - 1, mark, last)]));
        }
        let mut clauses = Vec::new();
        for (from, mark, to) in links {
            for (left, right) in iproduct!(&groups[from], &groups[to]) {
                if to == from + 1 {
                    self.learn_from_constant(left, right);
                    self.learn_from_constant(right, left);
                }
                clauses.push(vec![self.compare(left, mark, right)?]);
            }
        }
        Ok(clauses)
    }

    /// One side, or a list of names. A list goes on to one of `marks`, or to the end of the rule.
    fn group(&mut self, tokens: &mut Tokens, marks: Option<&[&str]>) -> Parsed<Vec<Scaled>> {
        let (mut ahead, first, mut list) = (tokens.clone(), self.sum(tokens)?, Vec::new());
        let Some(marks) = marks else { return Ok(vec![first]) };
        while matches!(ahead.ahead(0), Token::Word(_) | Token::Mark("|")) && !ahead.is_call(0) {
            let is_bars = ahead.ahead(0).is("|");
            let side = self.sum(&mut ahead)?;
            if !is_bars && !matches!(side.expr, Expr::Name(_)) {
                break;
            }
            list.push(side);
            let next = ahead.ahead(0);
            if *next == Token::End || marks.iter().chain(&[")", "."]).any(|mark| next.is(mark)) {
                *tokens = ahead;
                return Ok(list);
            } else if !ahead.take(",") {
                break;
            }
        }
        Ok(vec![first])
    }

    fn learn_from_constant(&mut self, constant: &Scaled, beside: &Scaled) {
        let names = beside.expr.names();
        let (Expr::Constant(_), Some(&id)) = (&constant.expr, names.first()) else { return };
        // `|x|` is the greater of x and -x.
        let has_bars = names == [id, id] && self.format.lines[beside.at.line - 1].contains('|');
        let (name, is_alone) = (&self.format.names[id], beside.expr == Expr::Name(id) || has_bars);
        if is_alone && matches!(name.kind, Kind::Number) {
            let decimals = self.decimals.entry(name.text.clone()).or_default();
            *decimals = constant.decimals.max(*decimals);
        }
    }

    fn compare(&self, left: &Scaled, mark: &str, right: &Scaled) -> Parsed<Comparison> {
        let decimals = left.decimals.max(right.decimals);
        let side = |own: &Scaled, other: &Scaled| {
            let wants_letter =
                matches!(other.expr, Expr::Name(name) if self.format.is_letter(name));
            let fits = wants_letter || !own.is_letter;
            require!(
                fits,
                own.at,
                "expected a number; a letter is compared with first() or last() of a word"
            );
            match own.expr {
                Expr::Constant(digit @ 0..=9) if wants_letter => Ok((digit + '0' as Value).into()),
                _ => own.in_units_of(decimals),
            }
        };
        let (left, right) = (side(left, right)?, side(right, left)?);
        Ok(match mark {
            "<" => left.is(Relation::Less, right),
            "<=" => left.is(Relation::AtMost, right),
            ">" => right.is(Relation::Less, left),
            ">=" => right.is(Relation::AtMost, left),
            "=" => left.is(Relation::Equal, right),
            _ => left.is(Relation::Unequal, right),
        })
    }

    fn call(&mut self, tokens: &mut Tokens) -> Parsed<()> {
        let (call, at) = tokens.word()?;
        tokens.require("(")?;
        let mut names = vec![self.name(tokens)?];
        let mut property = CALLS.iter().find(|(name, _)| *name == call).expect("it is a call").1;
        if let Property::Rim(value) | Property::Diagonal(value) = &mut property {
            tokens.require(",")?;
            let (at, symbols) = (tokens.at(), self.symbols(names[0], tokens)?);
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
