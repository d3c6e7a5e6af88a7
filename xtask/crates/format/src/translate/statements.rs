//! The walk through a validator: its assignments, its loops and its branches.

use std::mem::{replace, take};

use itertools::Itertools;

use super::cpp::{Node, is_name};
use super::draft::{Block, mentions};
use super::meaning::Meaning::{self, *};
use super::meaning::{bare, combined};
use super::walker::{Outcome, Walker};

const LINE_ENDS: [&str; 5] =
    [".readEoln", ".readLine", ".readString", ".readLines", ".readStrings"];

const END_TESTS: [&str; 2] = [".eof", ".seekEof"];
const NO_END: &str = "we cannot tell what ends one of its loops";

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
            ("for", [start, test, step, body]) => self.repeat([start, test, step], body)?,
            ("each", [variable, list, body]) => {
                self.set(&variable.head, self.variables.item(list));
                self.look_through(body, !self.reads(body))?;
            }
            ("break" | "continue", _) => return Ok(Flow::Leave),
            ("return", [value, ..]) => return self.evaluate(value, "").map(Flow::Return),
            ("return", []) => return Ok(Flow::Return(None)),
            ("?", [Node { head, .. }, ..]) if self.reads(node) => {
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
        let base = |node| {
            let innermost =
                std::iter::successors(Some(node), |node: &&Node| node.parts.first()).last();
            innermost.unwrap_or(node).head.clone()
        };
        match node.view() {
            ("=" | "let", [name, value]) if value.head == "fn" => {
                drop(self.functions.insert(format!("{}()", name.head), value.clone()))
            }
            (head @ ("=" | "let" | ".push_back" | ".emplace_back"), [target, value]) => {
                let is_item = !target.parts.is_empty() || head.starts_with('.');
                let name = base(target);
                let meaning = self.evaluate(value, &name)?;
                if head == "let" {
                    self.variables.depths.insert(name.clone(), self.draft.blocks.len() - 1);
                }
                self.variables.word_lists.remove(&name);
                if matches!(meaning, Some(Word(_))) && (is_item || value.head.ends_with('s')) {
                    self.variables.word_lists.insert(name.clone());
                }
                let is_part =
                    target.head.starts_with('.') || is_item && matches!(meaning, Some(Constant(_)));
                let is_certain = head == "let" || self.conditions.is_empty() && !is_part;
                self.set(&name, meaning.clone().filter(|_| is_certain));
                return Ok(meaning);
            }
            (head @ ("++" | "--" | "+=" | "-=" | "*=" | "/=" | "|="), [target, rest @ ..]) => {
                let amount =
                    rest.first().map_or(Ok(Some(Constant(1))), |it| self.evaluate(it, ""))?;
                let total = self.total(&target.head, amount).filter(|_| head.starts_with('+'));
                self.set(&base(target), total);
            }
            ("ensure", [condition, text]) => {
                self.reads(condition).then(|| self.evaluate(condition, "")).transpose()?;
                self.ensure(condition, &text.head)
            }
            ("quitf()" | "quit()" | ".quitf" | ".quit", _) => {
                self.ensure(&Node::new("false", []), "a check that calls quitf")
            }
            (method, [_, ..]) if method.starts_with(".read") => return self.read(node, variable),
            (name, arguments) if self.functions.contains_key(name) => {
                // It is taken out meanwhile, so a call of itself is not followed.
                let function = self.functions.remove(name).unwrap_or_default();
                let Some((body, parameters)) = function.parts.split_last() else { return Ok(None) };
                let outside = self.variables.clone();
                let values: Vec<_> =
                    arguments.iter().map(|it| self.evaluate(it, "")).try_collect()?;
                parameters.iter().zip(values).for_each(|(name, value)| self.set(&name.head, value));
                let flow = self.statement(body)?;
                self.variables = outside;
                self.functions.insert(name.into(), function);
                return Ok(if let Flow::Return(meaning) = flow { meaning } else { None });
            }
            (_, parts) if self.reads(node) || node.has_any(&["++"]) => {
                parts.iter().try_for_each(|part| self.evaluate(part, variable).map(drop))?
            }
            _ => return Ok(self.variables.meaning(node)),
        }
        Ok(None)
    }

    fn branch(&mut self, condition: &Node, [yes, no]: [&Node; 2]) -> Outcome<Flow> {
        let reads = [yes, no].map(|side| self.reads(side));
        let needs_end =
            self.conditions.is_empty() && self.draft.block().last_line.as_deref() == Some("");
        if let Some(truth) = self.variables.truth(condition, None).filter(|_| self.fork.is_some()) {
            return self.statement(if truth { yes } else { no });
        } else if needs_end && yes.has_any(&["break"]) {
            let is_at_end = condition.has_any(&END_TESTS);
            let last = if is_at_end {
                "end".into()
            } else {
                self.last_line(condition, yes).ok_or(NO_END)?
            };
            self.draft.block().last_line = Some(last);
            if let Some(rule) = self.variables.rule(condition, false) {
                self.add_rule(rule, 0, "the end of a loop");
            }
            return self.statement(no);
        } else if reads.contains(&true) && self.only_separates(yes) && self.only_separates(no) {
            // Between the values of a list, or after them. The loop sees to the latter.
            if [yes, no].iter().any(|side| self.calls(side, &[".readSpace"])) {
                self.needs_space = false;
            } else if !self.draft.line.is_empty() {
                self.end_line();
            }
            return Ok(Flow::Next);
        }
        // A test for an empty list, or for the end, only guards what the picture says anyway.
        if let (mark @ (">" | "!=" | "=="), [_, zero]) = condition.view() {
            let (filled, empty) = if mark == "==" { (no, yes) } else { (yes, no) };
            if zero.head == "0" && self.reads(filled) && self.only_separates(empty) {
                return self.statement(filled);
            }
        }
        let mut leaves = Vec::new();
        for (side, truth) in [(yes, true), (no, false)] {
            self.conditions.push((condition.clone(), truth));
            let goes_on = matches!(self.statement(side)?, Flow::Next);
            leaves.extend((!goes_on).then(|| (condition.clone(), !truth)));
            self.conditions.pop();
        }
        self.conditions.extend(leaves);
        Ok(Flow::Next)
    }

    /// What has been read of a round when `condition` ends the loop, in quotes.
    fn last_line(&self, condition: &Node, body: &Node) -> Option<String> {
        let lines = self.draft.blocks.last()?.lines.iter().map(|line| &line.text);
        let begun = lines.chain(&self.draft.line).join(" ");
        let value_of = |name| [condition, body].iter().find_map(|node| self.equated(node, name));
        let values: Vec<_> = begun.split(' ').map(value_of).collect::<Option<_>>()?;
        self.only_separates(body).then(|| format!("\"{}\"", values.join(" ")))
    }

    /// The first value that a node compares a name with.
    fn equated(&self, node: &Node, name: &str) -> Option<String> {
        match (&*node.head, &self.variables.operands(node)[..]) {
            ("==", [Some(Number(own)), Some(Constant(it))]) if own == name => Some(it.to_string()),
            ("==", [Some(Word(own)), Some(Text(text))]) if own == name => Some(text.clone()),
            _ => node.parts.iter().find_map(|part| self.equated(part, name)),
        }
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
        let variable = condition.parts.first().map_or("", |index| &index.head);
        let first = condition.parts.first().and_then(|index| self.variables.meaning(index));
        let count = match (condition.view(), step.parts.first().map(Node::view), first.clone()) {
            (("--", [_]), None, count) => count,
            ((mark @ ("<" | "<="), [_, end]), Some(("++", _)), Some(Constant(first))) => {
                let before = Constant(first - i128::from(mark == "<="));
                self.variables.meaning(end).and_then(|end| combined("-", end, before))
            }
            _ => None,
        };
        if !self.reads(body) {
            self.set(variable, Some(Index(None)));
            let is_whole = first == Some(Constant(0)) || condition.head == "<=";
            return self.look_through(body, count.is_some() && is_whole);
        }
        let index = self.draft.name(if is_name(variable) { variable } else { "i" });
        let lag = first.and_then(|first| combined("-", Constant(1), first));
        let value = lag.and_then(|lag| combined("-", Number(index.clone()), lag)?.number());
        self.set(variable, Some(Index(value)));
        let last_line = match (&count, &*condition.head) {
            (Some(_), _) => None,
            (_, "true" | "1") => Some(String::new()),
            _ if condition.has_any(&END_TESTS) => Some("end".into()),
            _ => return Err("the count of a loop is computed".into()),
        };

        let (before, needed_space) = (take(&mut self.draft.line), take(&mut self.needs_space));
        self.draft.blocks.push(Block { last_line, ..Block::default() });
        self.statements(std::slice::from_ref(body))?;
        let block = self.draft.blocks.pop().unwrap_or_default();
        let pieces = replace(&mut self.draft.line, before);
        let blocks = self.draft.blocks.iter().chain([&block]);
        let lines = blocks.flat_map(|it| it.rules.iter().chain(&it.lines)).map(|line| &line.text);
        let bounds = self.draft.bounds.iter().map(|(_, rule)| rule);
        let counts = self.draft.words.iter().map(|word| &word.rest);
        let has_index = lines.chain(bounds).chain(counts).any(|text| mentions(text, &index));
        let count = count.as_ref().and_then(Meaning::number);
        let mut head = match (count, block.last_line.as_deref(), block.most) {
            (Some(count), ..) => bare(count),
            (_, None | Some(""), _) => return Err(NO_END.into()),
            (_, Some(last), Some(most)) => format!("until {last}, at most {most}"),
            (_, Some(last), None) => format!("until {last}"),
        };
        head.extend(has_index.then(|| format!(" as {index}")));
        if pieces.is_empty() && self.draft.line.is_empty() && self.fork.is_none() {
            self.draft.add_repeat(&head, block);
            return Ok(());
        } else if !block.lines.is_empty() || pieces.is_empty() || pieces.concat().contains('[') {
            return Err("one of its loops does not read whole lines, nor a list on one line".into());
        }
        let has_spaces = self.calls(body, &[".readSpace"]);
        self.needs_space = needed_space && !has_spaces;
        let letters =
            self.draft.word(&pieces.join(" ")).filter(|it| it.rest.is_empty() && !has_spaces);
        let piece = match (letters, &pieces[..]) {
            (Some(word), _) => {
                word.rest = format!("{{{head}}}");
                word.name.clone()
            }
            (None, [name]) => format!("{name}[{head}]"),
            (None, names) => format!("({})[{head}]", names.join(" ")),
        };
        self.add_piece(piece)?;
        if self.calls(body, &LINE_ENDS) && block.last_line.is_none() {
            self.end_line();
        }
        Ok(())
    }
}
