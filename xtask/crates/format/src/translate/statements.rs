//! The walk through a validator: its assignments, its calls, its loops and its branches.

use super::checks::{add_rule, ensure, total};
use super::draft::Ending;
use super::inline::inlined;
use super::kinds::Selector;
use super::lexer::is_name;
use super::loops::{END_TESTS, Header, NO_END, OpenLoop, last_line};
use super::meaning::Meaning::{self, *};
use super::node::Node;
use super::reads::read;
use super::variables::Condition;
use super::walker::{Fork, Outcome, Walker};
use super::word::Span;

/// The heads of the expressions that are worth remembering as a test.
const TESTS: [&str; 11] = ["&&", "||", "!", "==", "!=", "<", "<=", ">", ">=", ".second", ".count"];
/// Calls can nest without end, and the walk is a recursion.
const MOST_NESTED_CALLS: usize = 20;

/// How a statement ends.
pub enum Flow {
    Next,
    /// By `break` or `continue`.
    Leave,
    Return(Option<Meaning>),
}

/// Walks statements one after another.
pub fn block(walker: &mut Walker, all: &[Node]) -> Outcome<Flow> {
    let conditions_before = walker.conditions.len();
    let mut flow = Flow::Next;
    for (at, next) in all.iter().enumerate() {
        if let Some(selector) = Selector::of(walker, next) {
            kinds_of_line(walker, &selector, &all[at..])?;
            break;
        }
        let conditions = walker.conditions.len();
        flow = statement(walker, next)?;
        if !matches!(flow, Flow::Next) || walker.fork.as_ref().is_some_and(|fork| fork.is_refused) {
            break;
        }
        let has_left_a_condition = walker.conditions.len() > conditions;
        if next.may_return() && !has_left_a_condition && walker.fork.is_none() {
            walker.may_have_left = true;
        }
    }
    walker.conditions.truncate(conditions_before);
    Ok(flow)
}

fn statement(walker: &mut Walker, node: &Node) -> Outcome<Flow> {
    walker.spend_fuel()?;
    match node.view() {
        ("{", all) => return block(walker, all),
        ("if", [test, yes, no]) => return branch(walker, &inlined(walker, test), yes, no),
        ("break" | "continue", _) => return Ok(Flow::Leave),
        ("return", [value, ..]) => return Ok(Flow::Return(evaluate(walker, value, "")?)),
        ("return", []) => return Ok(Flow::Return(None)),
        ("for", [start, test, step, body]) => {
            statement(walker, start)?;
            repeat(walker, &Header::new(test, step, &walker.variables), body)?;
        }
        ("each", [variable, list, body]) => {
            let item = walker.variables.item(list);
            walker.variables.set(&variable.head, item);
            look_through(walker, body, (!walker.reads(body)).then_some(Span::ALL))?;
        }
        ("?", [first, ..]) if walker.reads(node) => {
            return Err(format!(
                "we do not understand the statement that starts with `{}`",
                first.head
            ));
        }
        ("?", tokens) => {
            if tokens.iter().any(|token| token.head.starts_with("ensure")) {
                walker.draft.untranslated.push("a check in code that we do not understand".into());
            }
        }
        _ => {
            evaluate(walker, node, "")?;
        }
    }
    Ok(Flow::Next)
}

/// Carries out the reads, assignments and calls in an expression. `variable` is where its value goes.
fn evaluate(walker: &mut Walker, node: &Node, variable: &str) -> Outcome<Option<Meaning>> {
    match node.view() {
        ("=" | "let", [name, value]) if value.head == "fn" => {
            walker.functions.insert(format!("{}()", name.head), value.clone());
        }
        ("=" | "let" | ".push_back" | ".emplace_back", [_, _]) => return assign(walker, node),
        (operator @ ("++" | "--" | "+=" | "-=" | "*=" | "/=" | "|="), [target, rest @ ..]) => {
            let amount = match rest.first() {
                Some(amount) => evaluate(walker, amount, "")?,
                None => Some(Constant(1)),
            };
            let added = amount.filter(|_| operator.starts_with('+'));
            let meaning = added.and_then(|amount| total(walker, &target.head, amount));
            walker.variables.set(target.variable(), meaning);
        }
        (".clear", [target]) => start_afresh(walker, target.variable()),
        ("ensure", [test, source]) => {
            if walker.reads(test) {
                evaluate(walker, test, "")?;
            }
            ensure(walker, &inlined(walker, test), &source.head);
        }
        ("quitf()" | "quit()" | ".quitf" | ".quit", _) => {
            ensure(walker, &Node::leaf("false"), "a check that calls quitf");
        }
        (method, [_, ..]) if method.starts_with(".read") => return read(walker, node, variable),
        (name, arguments) if walker.functions.contains_key(name) => {
            return call(walker, name, arguments);
        }
        (_, parts) if walker.reads(node) || node.has_any(&["++"]) => {
            for part in parts {
                evaluate(walker, part, variable)?;
            }
        }
        _ => return Ok(walker.variables.meaning(node)),
    }
    Ok(None)
}

/// A sum or a set that is emptied in a loop holds for each round of that loop.
fn start_afresh(walker: &mut Walker, variable: &str) {
    walker.variables.depths.insert(variable.into(), walker.draft.depth());
}

/// A declaration, an assignment, or adding to a list.
fn assign(walker: &mut Walker, node: &Node) -> Outcome<Option<Meaning>> {
    let (head, [target, value]) = node.view() else { return Ok(None) };
    let variable = target.variable();
    let is_item = !target.parts.is_empty() || head.starts_with('.');
    let meaning = evaluate(walker, value, variable)?;
    if !is_item {
        start_afresh(walker, variable);
    }
    if let Some(Texts(texts)) = &meaning {
        walker.draft.hints.groups.push(texts.clone());
    }
    // As with `readTokens`.
    let is_list = is_item || value.head.ends_with('s');
    if is_list && matches!(meaning, Some(Word(_))) {
        walker.variables.word_lists.insert(variable.into());
    } else {
        walker.variables.word_lists.remove(variable);
    }
    // One field or one constant item says nothing of the whole.
    let is_part = target.head.starts_with('.') || is_item && matches!(meaning, Some(Constant(_)));
    let is_certain = head == "let" || walker.conditions.is_empty() && !is_part;
    let test = inlined(walker, value);
    walker.variables.set(variable, if is_certain { meaning.clone() } else { None });
    if head == "let" && TESTS.contains(&test.head.as_str()) && !walker.reads(value) {
        walker.variables.tests.insert(variable.into(), test);
    }
    Ok(meaning)
}

fn call(walker: &mut Walker, name: &str, arguments: &[Node]) -> Outcome<Option<Meaning>> {
    if walker.nested_calls >= MOST_NESTED_CALLS {
        return Err("its calls are nested too deeply".into());
    }
    // It is taken out meanwhile, so a call of itself is not followed.
    let function = walker.functions.remove(name).unwrap_or_default();
    let Some((body, parameters)) = function.parts.split_last() else { return Ok(None) };
    let outside = walker.variables.clone();
    let may_have_left = walker.may_have_left;
    let mut values = Vec::new();
    for argument in arguments {
        values.push(evaluate(walker, argument, "")?);
    }
    for (parameter, value) in parameters.iter().zip(values) {
        walker.variables.set(&parameter.head, value);
    }
    walker.nested_calls += 1;
    let flow = statement(walker, body)?;
    walker.nested_calls -= 1;
    walker.variables = outside;
    walker.may_have_left = may_have_left;
    walker.functions.insert(name.into(), function);
    Ok(if let Flow::Return(meaning) = flow { meaning } else { None })
}

fn branch(walker: &mut Walker, test: &Node, yes: &Node, no: &Node) -> Outcome<Flow> {
    if walker.fork.is_some()
        && let Some(holds) = walker.variables.truth(test, None)
    {
        return statement(walker, if holds { yes } else { no });
    }
    let lacks_ending =
        walker.conditions.is_empty() && walker.draft.block().ending == Ending::Unknown;
    if lacks_ending && yes.has_any(&["break"]) {
        end_of_loop(walker, test, yes)?;
        return statement(walker, no);
    }
    let reads = walker.reads(yes) || walker.reads(no);
    if reads && walker.only_separates(yes) && walker.only_separates(no) {
        // Between the values of a list, or after them. The loop sees to the latter.
        if walker.calls(yes, &[".readSpace"]) || walker.calls(no, &[".readSpace"]) {
            walker.needs_space = false;
        } else if !walker.draft.line.is_empty() {
            walker.end_line();
        }
        return Ok(Flow::Next);
    }
    // A test for an empty list only guards what the picture says anyway.
    if let (mark @ (">" | "!=" | "=="), [_, zero]) = test.view() {
        let (filled, empty) = if mark == "==" { (no, yes) } else { (yes, no) };
        if zero.head == "0" && walker.reads(filled) && walker.only_separates(empty) {
            return statement(walker, filled);
        }
    }
    both_sides(walker, test, yes, no)
}

/// The `if` whose `break` ends a loop with no count.
fn end_of_loop(walker: &mut Walker, test: &Node, exit: &Node) -> Outcome<()> {
    let last = if test.has_any(&END_TESTS) {
        "end".into()
    } else {
        last_line(walker, test, exit).ok_or(NO_END)?
    };
    walker.draft.block().ending = Ending::Until(last);
    if let Some(rule) = walker.variables.rule(test, false) {
        add_rule(walker, rule, 0, "the end of a loop");
    }
    Ok(())
}

/// Walks each side under its condition. If one side leaves, the rest of the block is under the other's.
fn both_sides(walker: &mut Walker, test: &Node, yes: &Node, no: &Node) -> Outcome<Flow> {
    let mut for_the_rest = Vec::new();
    for (side, holds) in [(yes, true), (no, false)] {
        walker.conditions.push(Condition { test: test.clone(), holds });
        if !matches!(block(walker, std::slice::from_ref(side))?, Flow::Next) {
            for_the_rest.push(Condition { test: test.clone(), holds: !holds });
        }
        walker.conditions.pop();
    }
    walker.conditions.extend(for_the_rest);
    Ok(Flow::Next)
}

fn repeat(walker: &mut Walker, header: &Header, body: &Node) -> Outcome<()> {
    if !walker.reads(body) {
        let span = header.span(&walker.variables);
        walker.variables.set(header.variable, Some(Index(None)));
        return look_through(walker, body, span);
    }
    let index = walker.draft.name(if is_name(header.variable) { header.variable } else { "i" });
    walker.variables.set(header.variable, Some(Index(header.value_by(&index))));
    let open = OpenLoop::open(walker, index, header.ending()?);
    block(walker, std::slice::from_ref(body))?;
    open.close(walker, body)
}

/// Walks a loop that reads nothing. With no `span`, or if the loop may end early, its checks need
/// not hold for every item.
fn look_through(walker: &mut Walker, body: &Node, span: Option<Span>) -> Outcome<()> {
    let conditions_before = walker.conditions.len();
    let span_before = walker.span;
    match span {
        Some(span) if !body.has_any(&["break"]) && !body.may_return() => walker.span = span,
        // It stands for a condition that we know nothing of.
        _ => walker.conditions.push(Condition { test: Node::default(), holds: true }),
    }
    block(walker, std::slice::from_ref(body))?;
    walker.conditions.truncate(conditions_before);
    walker.span = span_before;
    Ok(())
}

/// Follows the rest of a block once for each value of the selector, and makes a line of several kinds.
fn kinds_of_line(walker: &mut Walker, selector: &Selector, rest: &[Node]) -> Outcome<()> {
    let variables = walker.variables.clone();
    let line = walker.draft.line.clone();
    let needs_space = walker.needs_space;
    let mut kinds = Vec::new();
    for value in &selector.values {
        walker.variables = variables.clone();
        walker.draft.line = line.clone();
        walker.needs_space = needs_space;
        let names_before = walker.draft.names.len();
        walker.fork = Some(Fork { names_before, has_line_ended: false, is_refused: false });
        selector.assume(value, walker);
        block(walker, rest)?;
        match walker.fork.take().expect("forks do not nest") {
            Fork { is_refused: true, .. } => {}
            Fork { has_line_ended: true, .. } => kinds.push(walker.draft.line.join(" ")),
            Fork { .. } => return Err("it reads under a condition".into()),
        }
    }
    // What the branches counted is no longer known.
    let known = &mut walker.variables.meanings;
    known.retain(|name, now| variables.meanings.get(name) == Some(now) && *now != Constant(0));
    walker.draft.line = vec![kinds.join(" | ")];
    walker.end_line();
    Ok(())
}
