//! `S is [a-z]{1,N}`. `regex-syntax` parses it, once each count is swapped for a stand-in.

use regex_syntax::hir::{Class, Hir, HirKind};

use super::parser::{MOST_DEPTH, Parser};
use super::tokens::Tokens;
use crate::{Expr, Kind, Node, Parsed, Pattern, Position, Value};

/// The stand-in of the first count. No count is left as it was, so any number above 1 would do.
const FIRST_STAND_IN: u32 = 1000;

impl Parser {
    pub(super) fn words(&mut self, mut names: Tokens, pattern: &str, at: Position) -> Parsed<()> {
        let mut ids = vec![self.name(&mut names)?];
        while names.take(",") {
            ids.push(self.name(&mut names)?);
        }
        names.finish("a comma or `is` before ")?;
        let (plain, columns, counts) = self.swap_counts(pattern, at)?;
        let parsed =
            regex_syntax::ParserBuilder::new().nest_limit(MOST_DEPTH as u32).build().parse(&plain);
        let tree = parsed.map_err(|error| {
            let (offset, why) = match &error {
                regex_syntax::Error::Parse(error) => {
                    (error.span().start.offset, error.kind().to_string())
                }
                regex_syntax::Error::Translate(error) => {
                    (error.span().start.offset, error.kind().to_string())
                }
                other => (0, other.to_string()),
            };
            let column =
                at.column + columns.get(offset).copied().unwrap_or(pattern.chars().count());
            Position { column, ..at }.error(format!("expected a regular expression: {why}"))
        })?;
        for id in ids {
            let name = &mut self.format.names[id];
            if !matches!(name.kind, Kind::Number) {
                return Err(at.error(format!(
                    "expected one pattern for `{}`, and none for an index",
                    name.text
                )));
            }
            let pattern = Pattern::new(node(&tree, &counts).map_err(|why| at.error(why))?);
            if pattern.alphabet.is_empty() {
                return Err(at.error("expected a regular expression, such as [a-z]{1,10}"));
            }
            (name.kind, name.at) = (Kind::Word(pattern), at);
        }
        Ok(())
    }

    /// The pattern with stand-ins, the column that each of its bytes came from, and the counts.
    #[allow(clippy::type_complexity)]
    fn swap_counts(
        &mut self,
        pattern: &str,
        at: Position,
    ) -> Parsed<(String, Vec<usize>, Vec<[Expr; 2]>)> {
        let (mut plain, mut columns, mut counts) = (String::new(), Vec::new(), Vec::new());
        let (mut letters, mut open_classes) = (pattern.chars().enumerate(), 0);
        while let Some((column, letter)) = letters.next() {
            let is_part_of_escape =
                ["\\p", "\\P", "\\x", "\\u", "\\U"].iter().any(|escape| plain.ends_with(escape));
            let is_first_of_class = plain.ends_with('[') || plain.ends_with("[^");
            plain.push(letter);
            match letter {
                '\\' => plain.extend(letters.next().map(|(_, escaped)| escaped)),
                '[' => open_classes += 1,
                ']' if open_classes > 0 && (!is_first_of_class || plain.ends_with("\\[]")) => {
                    open_classes -= 1
                }
                '{' if open_classes == 0 && !is_part_of_escape => {
                    let mut depth = 1;
                    let text: String = letters
                        .by_ref()
                        .map(|(_, letter)| letter)
                        .take_while(|&letter| {
                            depth += i32::from(letter == '{') - i32::from(letter == '}');
                            depth > 0
                        })
                        .collect();
                    let start = Position { column: at.column + column + 1, ..at };
                    let mut tokens =
                        Tokens::new(&(text + if depth == 0 { "}" } else { "" }), start, true)?;
                    let least = self.whole_number(&mut tokens)?;
                    let most = match (tokens.take(","), tokens.ahead(0).is("}")) {
                        (false, _) => least.clone(),
                        (true, true) => Value::MAX.into(),
                        (true, false) => self.whole_number(&mut tokens)?,
                    };
                    tokens.require("}")?;
                    if matches!((&least, &most), (Expr::Constant(least), Expr::Constant(most)) if least > most)
                    {
                        return Err(start.error(
                            "expected the lesser count first; a comma always separates here",
                        ));
                    }
                    plain += &format!("{}}}", FIRST_STAND_IN + counts.len() as u32);
                    counts.push([least, most]);
                }
                _ => {}
            }
            columns.resize(plain.len(), column);
        }
        Ok((plain, columns, counts))
    }
}

fn node(tree: &Hir, counts: &[[Expr; 2]]) -> Result<Node, &'static str> {
    let all = |trees: &[Hir]| trees.iter().map(|tree| node(tree, counts)).collect::<Result<_, _>>();
    Ok(match tree.kind() {
        // The whole word must match, so ^ and $ add nothing.
        HirKind::Empty | HirKind::Look(_) => Node::Sequence(Vec::new()),
        HirKind::Literal(bytes) => {
            let text = String::from_utf8_lossy(&bytes.0);
            Node::Sequence(
                text.chars().map(|letter| one_of(vec![letter])).collect::<Result<_, _>>()?,
            )
        }
        HirKind::Class(Class::Bytes(class)) => one_of(
            class.iter().flat_map(|range| range.start()..=range.end()).map(char::from).collect(),
        )?,
        HirKind::Class(Class::Unicode(class)) => {
            // `.`, `[^x]`, `\w` and their like reach far into Unicode, and are meant as ASCII.
            let is_open = class.iter().any(|range| {
                range.end() > '\u{ffff}'
                    || matches!(range.start(), '\u{3000}' | '\u{17f}' | '\u{212a}')
            });
            let last = if is_open { '~' } else { char::MAX };
            one_of(class.iter().flat_map(|range| range.start()..=range.end().min(last)).collect())?
        }
        HirKind::Repetition(repeat) => {
            let stated = repeat
                .min
                .checked_sub(FIRST_STAND_IN)
                .and_then(|at| counts.get(at as usize))
                .cloned();
            let plain =
                [Value::from(repeat.min).into(), repeat.max.map_or(Value::MAX, Value::from).into()];
            let inner = match node(&repeat.sub, counts)? {
                Node::Sequence(mut nodes) if nodes.len() == 1 => nodes.remove(0),
                inner => inner,
            };
            Node::Repeat(inner.into(), stated.unwrap_or(plain))
        }
        HirKind::Capture(group) => node(&group.sub, counts)?,
        HirKind::Concat(trees) => Node::Sequence(all(trees)?),
        HirKind::Alternation(trees) => Node::Either(all(trees)?),
    })
}

fn one_of(mut letters: Vec<char>) -> Result<Node, &'static str> {
    letters.retain(|letter| !letter.is_control());
    (!letters.is_empty())
        .then_some(Node::Letter(letters))
        .ok_or("expected letters that can be printed")
}
