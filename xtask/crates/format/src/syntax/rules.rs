//! Chains of comparisons, and calls.

use super::arithmetic::Scaled;
use super::parser::Parser;
use super::tokens::{COMPARISONS, Token, Tokens};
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
            self.format.add_rule(any_of, at, self.scope, false);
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
            let goes_on = [",", "and", "."].map(|mark| tokens.take(mark)).contains(&true)
                || tokens.opens_a_rule();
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
            if self.format.calls.len() > calls || clauses.len() * others.len() > MOST_CLAUSES {
                return Err(at.error("expected just a few comparisons on each side of `or`"));
            }
            clauses = clauses
                .iter()
                .flat_map(|a| others.iter().map(move |b| [&a[..], b].concat()))
                .collect();
        }
        Ok(clauses)
    }

    fn rule(&mut self, tokens: &mut Tokens) -> Parsed<Clauses> {
        if tokens.is_call(0) {
            return self.call(tokens).map(|()| Vec::new());
        } else if !tokens.opens_a_rule() {
            return Ok(self
                .chain(tokens)?
                .into_iter()
                .map(|comparison| vec![comparison])
                .collect());
        }
        tokens.advance();
        let clauses = self.nested(tokens.at(), |parser| parser.list_of_rules(tokens))?;
        tokens.require(")").map(|()| clauses)
    }

    fn chain(&mut self, tokens: &mut Tokens) -> Parsed<Vec<Comparison>> {
        let (mut groups, mut marks) = (vec![self.group(tokens, Some(&COMPARISONS))?], Vec::new());
        while let Some(mark) = COMPARISONS.into_iter().find(|mark| tokens.take(mark)) {
            let may_list = marks.is_empty() && mark.starts_with('<');
            groups.push(self.group(tokens, may_list.then_some(&["<", "<="]))?);
            marks.push(mark);
        }
        if marks.is_empty() {
            return Err(tokens.expected("a comparison such as ≤"));
        }
        let mut links: Vec<_> =
            marks.iter().enumerate().map(|(at, mark)| (at, *mark, at + 1)).collect();
        // In `1 ≤ l ≤ r ≤ N` both ends bound each name, even on a line that has only one of them.
        let last = marks.len();
        if let Some(mark) =
            ["<=", ">="].into_iter().find(|mark| marks.iter().all(|other| other[..1] == mark[..1]))
        {
            links.extend((2..last).flat_map(|at| [(0, mark, at), (at - 1, mark, last)]));
        }
        let mut comparisons = Vec::new();
        for (from, mark, to) in links {
            for (left, right) in groups[from]
                .iter()
                .flat_map(|left| groups[to].iter().map(move |right| (left, right)))
            {
                if to == from + 1 {
                    self.learn_from_constant(left, right);
                    self.learn_from_constant(right, left);
                }
                comparisons.push(self.compare(left, mark, right)?);
            }
        }
        Ok(comparisons)
    }

    /// One side, or a list of names. A list goes on to one of `marks`, or to the end of the rule.
    fn group(&mut self, tokens: &mut Tokens, marks: Option<&[&str]>) -> Parsed<Vec<Scaled>> {
        let is_name = |tokens: &Tokens| {
            matches!(tokens.ahead(0), Token::Word(_) | Token::Mark("|")) && !tokens.is_call(0)
        };
        let mut ahead = tokens.clone();
        let first = self.sum(tokens)?;
        let mut list = Vec::new();
        while marks.is_some() && is_name(&ahead) {
            let is_bars = ahead.ahead(0).is("|");
            let side = self.sum(&mut ahead)?;
            if !is_bars && !matches!(side.expr, Expr::Name(_)) {
                break;
            }
            list.push(side);
            let next = ahead.ahead(0);
            if marks.is_some_and(|marks| marks.iter().any(|mark| next.is(mark)))
                || *next == Token::End
                || next.is(")")
                || next.is(".")
            {
                *tokens = ahead;
                return Ok(list);
            } else if !ahead.take(",") {
                break;
            }
        }
        Ok(vec![first])
    }

    fn learn_from_constant(&mut self, constant: &Scaled, beside: &Scaled) {
        let (Expr::Constant(_), [name, ..]) = (&constant.expr, &beside.expr.names()[..]) else {
            return;
        };
        let (id, name) = (*name, &self.format.names[*name]);
        // `|x|` is the greater of x and -x.
        let is_alone = beside.expr == Expr::Name(id)
            || beside.expr.names() == [id, id]
                && self.format.lines[beside.at.line - 1].contains('|');
        if is_alone && matches!(name.kind, Kind::Number) {
            let decimals = self.decimals.entry(name.text.clone()).or_default();
            *decimals = constant.decimals.max(*decimals);
        }
    }

    fn compare(&self, left: &Scaled, mark: &str, right: &Scaled) -> Parsed<Comparison> {
        let decimals = left.decimals.max(right.decimals);
        let side = |own: &Scaled, other: &Scaled| match (
            &own.expr,
            matches!(other.expr, Expr::Name(name) if self.format.is_letter(name)),
        ) {
            (&Expr::Constant(digit @ 0..=9), true) => Ok((digit + '0' as Value).into()),
            (_, false) if own.is_letter => Err(own
                .at
                .error("expected a number; a letter is compared with first() or last() of a word")),
            _ => own.in_units_of(decimals),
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
        let mut value = |parser: &mut Self| {
            tokens.require(",")?;
            let at = tokens.at();
            let [value] = parser.symbols(names[0], tokens)?[..] else {
                return Err(at.error("expected one letter"));
            };
            Ok(value)
        };
        let property = match &*call {
            "distinct" => Property::Distinct,
            "distinct_letters" => Property::DistinctLetters,
            "strongly_connected" => Property::StronglyConnected,
            "sorted" => Property::Sorted,
            "tree" => Property::Tree,
            "connected" => Property::Connected,
            "simple" => Property::Simple,
            "acyclic" => Property::Acyclic,
            "rim" => Property::Rim(value(self)?),
            "diagonal" => Property::Diagonal(value(self)?),
            _ => Property::Symmetric,
        };
        if property.is_of_a_graph() {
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
