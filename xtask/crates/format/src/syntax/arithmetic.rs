//! The sides of a comparison, and counts.

use super::parser::Parser;
use super::token::{FUNCTIONS, Token};
use super::tokens::Tokens;
use crate::expr::Operator::{self, *};
use crate::expr::{Expr, NameId};
use crate::interval::Value;
use crate::model::{Kind, Name, Total};
use crate::position::{Parsed, Position};

/// An expression that counts in units of its last decimal.
#[derive(Clone)]
pub struct Scaled {
    pub expr: Expr,
    pub decimals: u32,
    pub at: Position,
    /// Whether it was a letter in quotes.
    pub is_letter: bool,
}

impl Scaled {
    fn new(expr: impl Into<Expr>, decimals: u32, at: Position) -> Self {
        Self { expr: expr.into(), decimals, at, is_letter: false }
    }

    /// The same amount, counted in units of at least as many decimals.
    pub fn in_units_of(&self, decimals: u32) -> Parsed<Expr> {
        if decimals <= self.decimals {
            return Ok(self.expr.clone());
        }
        let scale =
            checked(10.into(), Power, Value::from(decimals - self.decimals).into(), self.at)?;
        checked(self.expr.clone(), Multiply, scale, self.at)
    }

    fn combine(self, operator: Operator, other: Self) -> Parsed<Self> {
        let at = self.at;
        let common = self.decimals.max(other.decimals);
        if operator == Power {
            require!(common == 0, at, "expected whole numbers in a power");
            if let (Expr::Constant(10), &Expr::Constant(power @ -30..0)) = (&self.expr, &other.expr)
            {
                return Ok(Self::new(1, -power as u32, at));
            }
        }
        if operator == Multiply {
            let product = checked(self.expr, Multiply, other.expr, at)?;
            return Ok(Self::new(product, self.decimals + other.decimals, at));
        }
        let expr = if operator == Divide {
            checked(self.in_units_of(common + other.decimals)?, Divide, other.expr, at)?
        } else {
            checked(self.in_units_of(common)?, operator, other.in_units_of(common)?, at)?
        };
        Ok(Self::new(expr, common, at))
    }

    fn negated(self, at: Position) -> Parsed<Self> {
        Self::new(0, 0, at).combine(Subtract, self)
    }
}

/// The two readings of a number such as `105`, which is what copied text makes of 10^5.
pub struct FlattenedPower {
    /// Such as `10^5`.
    pub power: String,
    /// A way to write the number itself, such as `100 + 5`.
    pub sum: String,
}

/// The readings of a number that may be a power.
pub fn flattened_power(value: Value) -> Option<FlattenedPower> {
    let base = match value {
        102..=109 | 1010..=1018 | 10100 | 101000 => "10",
        215 | 216 | 220 | 230..=232 | 260 | 262..=264 => "2",
        _ => return None,
    };
    let digits = value.to_string();
    let exponent = &digits[base.len()..];
    let zeros = "0".repeat(exponent.len());
    Some(FlattenedPower {
        power: format!("{base}^{exponent}"),
        sum: format!("{base}{zeros} + {exponent}"),
    })
}

fn checked(left: Expr, operator: Operator, right: Expr, at: Position) -> Parsed<Expr> {
    let divides_by_zero = right == 0.into() && matches!(operator, Divide | Remainder);
    require!(!divides_by_zero, at, "expected no division by zero");
    let (&Expr::Constant(a), &Expr::Constant(b)) = (&left, &right) else {
        return Ok(left.apply(operator, right));
    };
    let what = "expected a whole number that fits in 128 bits; give a longer one as a word";
    operator.exact(a, b).map(Expr::Constant).ok_or(at.error(what))
}

impl Parser {
    /// Takes a count. It can name only what has been read.
    pub(super) fn whole_number(&mut self, tokens: &mut Tokens) -> Parsed<Expr> {
        let Scaled { expr, decimals, at, is_letter } = self.sum(tokens)?;
        let has_total = expr.names().iter().any(|&name| self.format.names[name].is_total());
        let is_plain = decimals == 0 && !is_letter && !has_total;
        require!(is_plain, at, "expected a count made of whole numbers and names");
        Ok(expr)
    }

    /// Takes any arithmetic.
    pub(super) fn sum(&mut self, tokens: &mut Tokens) -> Parsed<Scaled> {
        let mut sum = self.product(tokens)?;
        while let Some(operator) = tokens.choose(&[("+", Add), ("-", Subtract)]) {
            sum = sum.combine(operator, self.product(tokens)?)?;
        }
        Ok(sum)
    }

    fn product(&mut self, tokens: &mut Tokens) -> Parsed<Scaled> {
        let mut product = self.power(tokens)?;
        loop {
            // As in `2N` and `N(N-1)`. A bracket that holds a comparison begins another rule.
            let is_implicit = match tokens.ahead(0) {
                Token::Word(word) if ["or", "and", "as"].contains(&&**word) => false,
                Token::Word(_) => matches!(product.expr, Expr::Constant(_)),
                token => token.is("(") && !tokens.opens_a_rule(),
            };
            let operator = match tokens.choose(&[("*", Multiply), ("/", Divide), ("%", Remainder)])
            {
                Some(written) => written,
                None if is_implicit => Multiply,
                None => return Ok(product),
            };
            product = product.combine(operator, self.power(tokens)?)?;
        }
    }

    fn power(&mut self, tokens: &mut Tokens) -> Parsed<Scaled> {
        let at = tokens.at();
        self.nested(at, |parser| {
            if tokens.take("-") {
                return parser.power(tokens)?.negated(at);
            }
            tokens.take("+");
            let base = parser.atom(tokens)?;
            if tokens.take("^") { base.combine(Power, parser.power(tokens)?) } else { Ok(base) }
        })
    }

    fn atom(&mut self, tokens: &mut Tokens) -> Parsed<Scaled> {
        let at = tokens.at();
        match tokens.ahead(0).clone() {
            Token::Number(digits, decimals) => {
                self.refuse_flattened_power(digits, at)?;
                tokens.advance();
                Ok(Scaled::new(digits, decimals, at))
            }
            Token::Text(text) if text.chars().count() == 1 => {
                tokens.advance();
                let letter: Value = text.chars().map(|letter| letter as Value).sum();
                Ok(Scaled { is_letter: true, ..Scaled::new(letter, 0, at) })
            }
            Token::Mark(open @ ("(" | "{")) => {
                tokens.advance();
                let inner = self.sum(tokens)?;
                tokens.require(if open == "(" { ")" } else { "}" })?;
                Ok(inner)
            }
            Token::Mark("|") => {
                tokens.advance();
                let inner = self.length(tokens).or_else(|_| self.absolute_value(tokens, at))?;
                tokens.require("|")?;
                Ok(inner)
            }
            Token::Word(function) if FUNCTIONS.contains(&&*function) && tokens.ahead(1).is("(") => {
                tokens.advance();
                tokens.require("(")?;
                let value = self.function(&function, tokens, at)?;
                tokens.require(")")?;
                Ok(value)
            }
            Token::Word(_) => {
                let id = self.name(tokens)?;
                let name = &self.format.names[id];
                let text = &name.text;
                require!(
                    !name.is_word(),
                    at,
                    "`{text}` is a word, expected a number such as len({text})"
                );
                Ok(Scaled::new(Expr::Name(id), name.decimals, at))
            }
            _ => Err(tokens.expected("a number or a name")),
        }
    }

    fn absolute_value(&mut self, tokens: &mut Tokens, at: Position) -> Parsed<Scaled> {
        let inner = self.sum(tokens)?;
        inner.clone().combine(Max, inner.negated(at)?)
    }

    fn refuse_flattened_power(&self, value: Value, at: Position) -> Parsed<()> {
        let written: String = self.format.lines[at.line - 1].chars().skip(at.column - 1).collect();
        let Some(FlattenedPower { power, sum }) = flattened_power(value) else { return Ok(()) };
        // The counts of the picture are never pasted, and `1,012` is no power.
        let is_clear = self.format.body.is_empty() || !written.starts_with(&value.to_string());
        require!(
            is_clear,
            at,
            "{value} may be {power}, as copied text loses powers. Write `{power}`, or `{sum}` if you do mean {value}"
        );
        Ok(())
    }

    /// Takes a word, which stands for its length. It takes nothing unless a word is next.
    fn length(&mut self, tokens: &mut Tokens) -> Parsed<Scaled> {
        let at = tokens.at();
        let mut after = tokens.clone();
        let name = self.name(&mut after)?;
        // In the picture, patterns are still to come.
        let is_early = !self.word_rules.is_empty() || self.format.body.is_empty();
        let is_word = is_early || self.format.names[name].is_word();
        require!(is_word, at, "expected a word: a name that has an `is`");
        *tokens = after;
        Ok(Scaled::new(Expr::Name(name), 0, at))
    }

    fn function(&mut self, function: &str, tokens: &mut Tokens, at: Position) -> Parsed<Scaled> {
        let (total, decimals) = match function {
            "len" => return self.length(tokens),
            "min" | "max" => {
                let first = self.sum(tokens)?;
                tokens.require(",")?;
                return first.combine(if function == "min" { Min } else { Max }, self.sum(tokens)?);
            }
            "sum" => {
                let term = self.sum(tokens)?;
                (Total::Sum(term.expr), term.decimals)
            }
            "count" => {
                let name = self.name(tokens)?;
                tokens.require(",")?;
                (Total::Count(name, self.symbols(name, tokens)?), 0)
            }
            _ => {
                let name = self.name(tokens)?;
                let end = if function == "first" { Total::First } else { Total::Last };
                (end(name), self.format.names[name].decimals)
            }
        };
        let is_same = |name: &Name| name.total() == Some((&total, self.scope));
        let id = match self.format.names.iter().position(is_same) {
            Some(id) => id,
            None => {
                let line = &self.format.lines[at.line - 1];
                let text = line.chars().take(tokens.at().column).skip(at.column - 1).collect();
                self.add_name(text, Kind::Total(total, self.scope), at)?
            }
        };
        self.format.names[id].decimals = decimals;
        Ok(Scaled::new(Expr::Name(id), decimals, at))
    }

    /// Takes letters of a word, or one value of a number.
    pub(super) fn symbols(&mut self, name: NameId, tokens: &mut Tokens) -> Parsed<Vec<Value>> {
        let name = &self.format.names[name];
        let is_word = name.is_word();
        let decimals = name.decimals;
        let expected = tokens.expected(if is_word { "letters in quotes" } else { "a number" });
        if let Some(text) = tokens.text() {
            let letters = text.chars().map(|letter| letter as Value).collect();
            return if is_word && !text.is_empty() { Ok(letters) } else { Err(expected) };
        }
        // A symbol is no bound, so 105 is meant as it stands.
        let symbol = match *tokens.ahead(0) {
            Token::Number(digits, own) if tokens.ahead(1).is(")") => {
                tokens.advance();
                Scaled::new(digits, own, expected.at)
            }
            _ => self.sum(tokens)?,
        };
        match symbol.in_units_of(decimals)? {
            Expr::Constant(digit @ 0..=9) if is_word => Ok(vec![digit + '0' as Value]),
            Expr::Constant(value) if !is_word => Ok(vec![value]),
            _ => Err(expected),
        }
    }
}
