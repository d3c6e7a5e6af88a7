//! From the text of a format to its picture and its rules.

mod arithmetic;
mod lexer;
mod parser;
mod picture;
mod rows;
mod rules;
mod token;
mod tokens;
mod words;

use std::collections::HashMap;

use crate::format::Format;
use crate::model::Property;
use crate::position::Parsed;
pub use arithmetic::flattened_power;
use parser::Parser;
pub use token::is_built_in;

/// The format as it is written, before its rules are tied to its picture.
pub fn parse(text: &str) -> Parsed<Option<Format>> {
    let lines: Vec<String> = text.lines().map(|line| rows::without_comment(line).into()).collect();
    if lines.iter().all(|line| line.trim().is_empty()) {
        return Ok(None);
    }
    // A name's decimals are told by one rule and needed by all, hence the second pass.
    let decimals = pass(&lines, HashMap::new())?.decimals;
    Ok(Some(pass(&lines, decimals)?.format))
}

fn pass(lines: &[String], decimals: HashMap<String, u32>) -> Parsed<Parser> {
    let rows = rows::rows(lines)?;
    let start = rows[0].tokens.at();
    let format = Format { lines: lines.into(), ..Format::default() };
    let mut parser = Parser { format, decimals, ..Parser::default() };
    parser.picture(rows)?;
    require!(
        !parser.format.body.is_empty(),
        start,
        "expected a picture of the input's lines, such as `N M`, besides the rules"
    );
    for rule in std::mem::take(&mut parser.word_rules) {
        parser.words(rule)?;
    }
    // `q in name` may make a word of q, which the other rules must know.
    parser.rules.sort_by_key(|rule| rule.tokens.membership_source().is_none());
    for mut rule in std::mem::take(&mut parser.rules) {
        parser.scope = rule.scope;
        parser.rule_line(&mut rule.tokens)?;
    }
    for call in parser.format.calls.iter().filter(|call| call.property == Property::Member) {
        let member = &parser.format.names[call.names[0]].text;
        let source = &parser.format.names[call.names[1]].text;
        let inherited = parser.decimals.get(source).copied().unwrap_or(0);
        parser.decimals.insert(member.clone(), inherited);
    }
    Ok(parser)
}
