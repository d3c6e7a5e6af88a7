//! A validator's reads, as pieces of the picture.

use super::draft::{self, Range};
use super::meaning::Meaning::{self, *};
use super::meaning::bare;
use super::node::Node;
use super::walker::{Outcome, Walker};
use super::word;

const SPACE: i128 = b' ' as i128;
const LINE_BREAK: i128 = b'\n' as i128;
/// For a real number whose call states none.
const USUAL_DECIMALS: i128 = 6;

/// A call such as `inf.readInts(n, 1, 9, "a")`, in its parts.
struct Call<'a> {
    /// Such as `Int`, `Token` or `Line`.
    kind: &'a str,
    /// For a list.
    count: Option<String>,
    /// Those after the count.
    arguments: &'a [Option<Meaning>],
    /// What to call it in a reason for giving up.
    subject: &'a str,
}

/// Carries out `inf.readInt(...)` or its like. `variable` is where the value goes.
pub fn read(walker: &mut Walker, call: &Node, variable: &str) -> Outcome<Option<Meaning>> {
    let method = &call.head[".read".len()..];
    let arguments = &walker.variables.operands(call)[1..];
    match (method, arguments) {
        ("Space", _) | ("Char", [Some(Constant(SPACE))]) => walker.needs_space = false,
        ("Eoln", _) | ("Char", [Some(Constant(LINE_BREAK))]) => walker.end_line(),
        ("Eof", _) => {}
        _ => return value(walker, Call::new(method, arguments, variable)?, variable).map(Some),
    }
    Ok(None)
}

fn value(walker: &mut Walker, call: Call, variable: &str) -> Outcome<Meaning> {
    let label = call.arguments.iter().skip(1).flatten().find_map(Meaning::text).unwrap_or_default();
    let name = walker.draft.name(if variable.is_empty() { label } else { variable });
    let meaning = if call.is_line() || matches!(call.kind, "Token" | "Word" | "Char") {
        walker.draft.words.push(word::Word::new(name.clone(), call.pattern()?));
        if call.kind == "Char" { Letter(name.clone()) } else { Word(name.clone()) }
    } else {
        let range = call.range().ok_or(call.is_computed("a bound"))?;
        walker.draft.numbers.push(draft::Number { name: name.clone(), range });
        Number(name.clone())
    };
    match &call.count {
        Some(count) if call.is_line() => walker.draft.add_line(format!("repeat {count}: {name}")),
        Some(count) => walker.add_piece(format!("{name}[{count}]"))?,
        None => {
            walker.add_piece(name)?;
            if call.is_line() {
                walker.end_line();
            }
        }
    }
    Ok(meaning)
}

impl<'a> Call<'a> {
    fn new(method: &'a str, arguments: &'a [Option<Meaning>], variable: &'a str) -> Outcome<Self> {
        let subject = if variable.is_empty() { method } else { variable };
        let mut call = Self { kind: method, count: None, arguments, subject };
        if let (Some(kind), [count, rest @ ..]) = (method.strip_suffix('s'), arguments) {
            let count = count.as_ref().and_then(Meaning::number);
            call.count = Some(count.ok_or(call.is_computed("the length"))?);
            call.kind = kind;
            call.arguments = rest;
        }
        Ok(call)
    }

    fn is_computed(&self, what: &str) -> String {
        format!("{what} of `{}` is computed", self.subject)
    }

    fn is_line(&self) -> bool {
        matches!(self.kind, "Line" | "String")
    }

    fn pattern(&self) -> Outcome<&str> {
        match self.arguments.first() {
            Some(Some(Text(pattern))) => Ok(pattern),
            Some(_) => Err(self.is_computed("the pattern")),
            None if self.is_line() => Ok(r"[\ -~]*"),
            None if self.kind == "Char" => Ok("[!-~]"),
            None => Ok("[!-~]+"),
        }
    }

    fn range(&self) -> Option<Range> {
        let widest: i128 =
            if self.kind.contains("Long") { i64::MAX.into() } else { i32::MAX.into() };
        let (least, most) = match self.arguments {
            [least, most, ..] => (least.clone()?, most.clone()?),
            _ => (Constant(-widest - 1), Constant(widest)),
        };
        let mut range = Range { least: bare(&least.number()?), most: bare(&most.number()?) };
        if self.kind.contains("Double") || self.kind.contains("Real") {
            // A format takes the number of decimals from a bound.
            let decimals = match self.arguments.get(3) {
                Some(&Some(Constant(most))) => most,
                _ => USUAL_DECIMALS,
            };
            range.least =
                format!("{:.1$}", range.least.parse::<f64>().ok()?, decimals.clamp(0, 15) as usize);
        }
        Some(range)
    }
}
