//! The walk through a validator: its assignments, its loops and its branches.

use super::cpp::{Node, is_name};
use super::draft::{Block, mentions};
use super::meaning::Meaning::{self, *};
use super::meaning::{bare, combined};
use super::walker::{Outcome, Walker};

const LINE_ENDS: [&str; 5] =
    [".readEoln", ".readLine", ".readString", ".readLines", ".readStrings"];

/// How a statement ends.
pub enum Flow {
    Next,
    Leave,
    Return(Option<Meaning>),
}

impl Walker {
    pub(super) fn statements(&mut self, all: &[Node]) -> Outcome<Flow> {
        let depth = self.conditions.len();
        let mut flow = Flow::Next;
        for (at, statement) in all.iter().enumerate() {
            if let Some((name, values)) = self.selector(statement) {
                self.kinds(&all[at..], &name, values)?;
                break;
            }
            flow = self.statement(statement)?;
            if !matches!(flow, Flow::Next) || self.is_dead_end {
                break;
            }
        }
        self.conditions.truncate(depth);
        Ok(flow)
    }

    fn statement(&mut self, node: &Node) -> Outcome<Flow> {
        self.fuel = self.fuel.checked_sub(1).ok_or("it is too long")?;
        match node.view() {
            ("{", all) => return self.statements(all),
            ("if", [condition, yes, no]) => return self.branch(condition, [yes, no]),
            ("for", [start, condition, step, body]) => {
                self.repeat([start, condition, step], body)?
            }
            ("each", [variable, list, body]) => {
                let item = match self.variables.meaning(list) {
                    Some(Word(name))
                        if !self.variables.meanings.contains_key(&format!("{}[]", list.head)) =>
                    {
                        Some(Letter(name))
                    }
                    other => other,
                };
                self.set(&variable.head, item);
                self.look_through(body, !self.reads(body, &[]))?;
            }
            ("break" | "continue", _) => return Ok(Flow::Leave),
            ("return", value) => {
                return Ok(Flow::Return(
                    value.first().map(|value| self.evaluate(value, "")).transpose()?.flatten(),
                ));
            }
            ("?", [Node { head, .. }, ..]) if self.reads(node, &[]) => {
                return Err(format!(
                    "we do not understand the statement that starts with `{head}`"
                ));
            }
            ("?", tokens) if tokens.iter().any(|token| token.head.starts_with("ensure")) => {
                self.draft.untranslated.push("a check in code that we do not understand".into())
            }
            _ => drop(self.evaluate(node, "")?),
        }
        Ok(Flow::Next)
    }

    fn set(&mut self, variable: &str, meaning: Option<Meaning>) {
        match meaning {
            Some(meaning) => self.variables.meanings.insert(variable.into(), meaning),
            None => self.variables.meanings.remove(variable),
        };
    }

    /// Carries out the reads, assignments and calls in an expression. `variable` is where its value goes.
    fn evaluate(&mut self, node: &Node, variable: &str) -> Outcome<Option<Meaning>> {
        let base = |mut node: &Node| {
            while let Some(inner) = node.parts.first() {
                node = inner;
            }
            node.head.clone()
        };
        match node.view() {
            ("=" | "let", [name, value]) if value.head == "fn" => {
                drop(self.functions.insert(format!("{}()", name.head), value.clone()))
            }
            (head @ ("=" | "let" | ".push_back" | ".emplace_back"), [target, value]) => {
                let (name, is_item) =
                    (base(target), !target.parts.is_empty() || head.starts_with('.'));
                let meaning = self.evaluate(value, &name)?;
                if head == "let" {
                    self.variables.depths.insert(name.clone(), self.draft.blocks.len() - 1);
                }
                let is_list_of_words =
                    matches!(meaning, Some(Word(_))) && (is_item || value.head.ends_with('s'));
                self.set(&format!("{name}[]"), is_list_of_words.then_some(Constant(0)));
                let is_certain = head == "let"
                    || self.conditions.is_empty()
                        && !target.head.starts_with('.')
                        && !(is_item && matches!(meaning, Some(Constant(_))));
                self.set(&name, meaning.clone().filter(|_| is_certain));
                return Ok(meaning);
            }
            (head @ ("++" | "--" | "+=" | "-=" | "*=" | "/=" | "|="), [target, rest @ ..]) => {
                let amount = rest
                    .first()
                    .map_or(Ok(Some(Constant(1))), |amount| self.evaluate(amount, ""))?;
                let total = self.total(&target.head, amount).filter(|_| head.starts_with('+'));
                self.set(&base(target), total);
            }
            ("ensure", [condition, text]) => {
                self.reads(condition, &[]).then(|| self.evaluate(condition, "")).transpose()?;
                self.ensure(condition, &text.head)
            }
            ("quitf()" | "quit()" | ".quitf" | ".quit", _) => self.ensure(
                &Node { head: "false".into(), parts: Vec::new() },
                "a check that calls quitf",
            ),
            (method, [_, arguments @ ..]) if method.starts_with(".read") => {
                return self.read(&method[".read".len()..], arguments, variable);
            }
            (name, arguments) if self.functions.contains_key(name) => {
                // It is taken out meanwhile, so a call of itself is not followed.
                let function = self.functions.remove(name).unwrap_or_default();
                let (Some((body, parameters)), outside) =
                    (function.parts.split_last(), self.variables.clone())
                else {
                    return Ok(None);
                };
                let values = arguments
                    .iter()
                    .map(|argument| self.evaluate(argument, ""))
                    .collect::<Outcome<Vec<_>>>()?;
                parameters
                    .iter()
                    .zip(values)
                    .for_each(|(parameter, value)| self.set(&parameter.head, value));
                let flow = self.statement(body)?;
                self.variables = outside;
                self.functions.insert(name.into(), function);
                return Ok(if let Flow::Return(meaning) = flow { meaning } else { None });
            }
            (_, parts) if self.reads(node, &[]) || node.has(&|inner| inner.head == "++") => {
                parts.iter().try_for_each(|part| self.evaluate(part, variable).map(drop))?
            }
            _ => return Ok(self.variables.meaning(node)),
        }
        Ok(None)
    }

    fn branch(&mut self, condition: &Node, [yes, no]: [&Node; 2]) -> Outcome<Flow> {
        let (reads, breaks) =
            ([yes, no].map(|side| self.reads(side, &[])), yes.has(&|node| node.head == "break"));
        let is_at_end = condition.has(&|node| [".eof", ".seekEof"].contains(&&*node.head));
        if let Some(truth) = self.variables.truth(condition, None).filter(|_| self.fork.is_some()) {
            return self.statement(if truth { yes } else { no });
        } else if breaks
            && self.conditions.is_empty()
            && self.draft.block().last_line.as_deref() == Some("")
        {
            self.draft.block().last_line =
                Some(if is_at_end { "end".into() } else { self.last_line(condition, yes)? });
            self.variables
                .rule(condition, false)
                .into_iter()
                .for_each(|rule| self.add_rule(rule, 0, "the end of a loop"));
            return self.statement(no);
        } else if reads.contains(&true) && self.only_separates(yes) && self.only_separates(no) {
            // Between the values of a list, or after them. The loop sees to the latter.
            if [yes, no].iter().any(|side| self.reads(side, &[".readSpace"])) {
                self.needs_space = false;
            } else if !self.draft.line.is_empty() {
                self.end_line();
            }
            return Ok(Flow::Next);
        }
        // A test for an empty list, or for the end, only guards what the picture says anyway.
        match (condition.view(), reads) {
            ((">" | "!=", [_, zero]), [true, _]) if zero.head == "0" && self.only_separates(no) => {
                return self.statement(yes);
            }
            (("==", [_, zero]), [_, true]) if zero.head == "0" && self.only_separates(yes) => {
                return self.statement(no);
            }
            _ => {}
        }
        let mut leaves = Vec::new();
        for (side, truth) in [(yes, true), (no, false)] {
            self.conditions.push((condition.clone(), truth));
            leaves.extend(
                (!matches!(self.statement(side)?, Flow::Next)).then(|| (condition.clone(), !truth)),
            );
            self.conditions.pop();
        }
        self.conditions.extend(leaves);
        Ok(Flow::Next)
    }

    /// What has been read of a round when `condition` ends the loop, in quotes.
    fn last_line(&mut self, condition: &Node, body: &Node) -> Outcome<String> {
        let lines = self.draft.block().lines.iter().map(|line| line.text.clone());
        let begun = Vec::from_iter(lines)
            .into_iter()
            .chain(self.draft.line.clone())
            .collect::<Vec<_>>()
            .join(" ");
        let value_of = |name: &str| {
            let found = std::cell::RefCell::new(None);
            let is_equation = |node: &Node| {
                let sides =
                    Vec::from_iter(node.parts.iter().map(|side| self.variables.meaning(side)));
                let value = match (&*node.head, &sides[..]) {
                    ("==", [Some(Number(own)), Some(Constant(value))]) if own == name => {
                        value.to_string()
                    }
                    ("==", [Some(Word(own)), Some(Text(text))]) if own == name => text.clone(),
                    _ => return false,
                };
                found.replace(Some(value)).is_none()
            };
            (condition.has(&is_equation) || body.has(&is_equation)).then(|| found.take())?
        };
        let values = begun
            .split(' ')
            .map(value_of)
            .collect::<Option<Vec<_>>>()
            .filter(|_| self.only_separates(body));
        Ok(format!("\"{}\"", values.ok_or("we cannot tell what ends one of its loops")?.join(" ")))
    }

    /// A loop that reads nothing. Unless it `sees_all` items, its checks are not translated.
    fn look_through(&mut self, body: &Node, sees_all: bool) -> Outcome<()> {
        let depth = self.conditions.len();
        self.conditions.extend((!sees_all).then(|| (Node::default(), true)));
        self.statements(std::slice::from_ref(body))?;
        self.conditions.truncate(depth);
        Ok(())
    }

    fn repeat(&mut self, [start, condition, step]: [&Node; 3], body: &Node) -> Outcome<()> {
        self.statement(start)?;
        let (variable, first) = condition
            .parts
            .first()
            .map_or(("", None), |index| (&*index.head, self.variables.meaning(index)));
        let count = match (condition.view(), step.parts.first().map(Node::view), first.clone()) {
            (("--", [_]), None, count) => count,
            ((operator @ ("<" | "<="), [_, end]), Some(("++", _)), Some(Constant(first))) => self
                .variables
                .meaning(end)
                .and_then(|end| combined("-", end, Constant(first - i128::from(operator == "<=")))),
            _ => None,
        };
        if !self.reads(body, &[]) {
            self.set(variable, Some(Index(None)));
            return self.look_through(
                body,
                count.is_some() && (first == Some(Constant(0)) || condition.head == "<="),
            );
        }
        let index = self.draft.name(if is_name(variable) { variable } else { "i" });
        let value = first.and_then(|first| {
            combined("-", Number(index.clone()), combined("-", Constant(1), first)?)?.number()
        });
        self.set(variable, Some(Index(value)));
        let last_line = match (&count, &*condition.head) {
            (Some(_), _) => None,
            (_, "true" | "1") => Some(String::new()),
            _ if condition.has(&|node| [".eof", ".seekEof"].contains(&&*node.head)) => {
                Some("end".into())
            }
            _ => return Err("the count of a loop is computed".into()),
        };

        let (before, needed_space) =
            (std::mem::take(&mut self.draft.line), std::mem::take(&mut self.needs_space));
        self.draft.blocks.push(Block { last_line, ..Block::default() });
        self.statements(std::slice::from_ref(body))?;
        let (block, pieces) = (
            self.draft.blocks.pop().unwrap_or_default(),
            std::mem::replace(&mut self.draft.line, before),
        );
        let blocks = self.draft.blocks.iter().chain([&block]);
        let rules =
            blocks.flat_map(|block| block.rules.iter().chain(&block.lines)).map(|line| &line.text);
        let has_index = rules
            .chain(self.draft.bounds.iter().map(|(_, rule)| rule))
            .chain(self.draft.words.iter().map(|word| &word.rest))
            .any(|text| mentions(text, &index));
        let head = match (count.as_ref().and_then(Meaning::number), block.last_line.as_deref()) {
            (Some(count), _) => bare(count),
            (_, Some(last)) if !last.is_empty() => format!(
                "until {last}{}",
                block.most.map_or(String::new(), |most| format!(", at most {most}"))
            ),
            _ => return Err("we cannot tell what ends one of its loops".into()),
        } + &if has_index { format!(" as {index}") } else { String::new() };
        if pieces.is_empty() && self.draft.line.is_empty() && self.fork.is_none() {
            self.draft.add_repeat(&head, block);
            return Ok(());
        } else if !block.lines.is_empty()
            || pieces.is_empty()
            || pieces.iter().any(|piece| piece.contains('['))
        {
            return Err("one of its loops does not read whole lines, nor a list on one line".into());
        }
        let has_spaces = self.reads(body, &[".readSpace"]);
        self.needs_space = needed_space && !has_spaces;
        let letters = self
            .draft
            .words
            .iter_mut()
            .find(|word| pieces == [&*word.name] && word.rest.is_empty() && !has_spaces);
        let piece = match (letters, &pieces[..]) {
            (Some(word), _) => {
                word.rest = format!("{{{head}}}");
                word.name.clone()
            }
            (None, [name]) => format!("{name}[{head}]"),
            (None, names) => format!("({})[{head}]", names.join(" ")),
        };
        self.add_piece(piece)?;
        if self.reads(body, &LINE_ENDS) && block.last_line.is_none() {
            self.end_line();
        }
        Ok(())
    }
}
