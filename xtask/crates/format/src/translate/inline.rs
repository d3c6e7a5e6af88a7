//! A test with its helpers written out: `isPush(cmd)`, `ok` and `commands.count(cmd)` become the
//! comparisons that they stand for.

use super::meaning::Meaning::Texts;
use super::node::Node;
use super::walker::Walker;

/// A test that would grow beyond this is left as it is.
const MOST_NODES: usize = 500;
/// A helper may call itself.
const MOST_NESTED_CALLS: usize = 3;

/// The test, as plain as we can make it.
pub fn inlined(walker: &Walker, test: &Node) -> Node {
    let mut plain = test.clone();
    for _ in 0..MOST_NESTED_CALLS {
        let next = one_level(walker, &plain);
        if next.size() > MOST_NODES {
            break;
        }
        plain = next;
    }
    plain
}

fn one_level(walker: &Walker, test: &Node) -> Node {
    let replacement = match test.view() {
        (head @ ("!" | "&&" | "||"), parts) => {
            Some(Node::new(head, Vec::from_iter(parts.iter().map(|part| one_level(walker, part)))))
        }
        (".count" | ".contains", [set, value]) => one_of(walker, set, value),
        (mark @ ("!=" | "=="), [found, end]) if end.head == ".end" => match found.view() {
            (".find", [set, value]) if mark == "!=" => one_of(walker, set, value),
            (".find", [set, value]) => {
                one_of(walker, set, value).map(|test| Node::new("!", [test]))
            }
            _ => None,
        },
        (name, arguments) if name.ends_with("()") => returned(walker, name, arguments),
        (name, []) => walker.variables.tests.get(name).cloned(),
        _ => None,
    };
    replacement.unwrap_or_else(|| test.clone())
}

/// `value == "a" || value == "b"`, for a set of texts.
fn one_of(walker: &Walker, set: &Node, value: &Node) -> Option<Node> {
    let Texts(texts) = walker.variables.meaning(set)? else { return None };
    if texts.len() > MOST_NODES {
        return None;
    }
    let tests =
        texts.iter().map(|text| Node::new("==", [value.clone(), Node::leaf(&format!("{text:?}"))]));
    tests.reduce(|a, b| Node::new("||", [a, b]))
}

/// What a function that is a single `return` gives for these arguments.
fn returned(walker: &Walker, name: &str, arguments: &[Node]) -> Option<Node> {
    let (body, parameters) = walker.functions.get(name)?.parts.split_last()?;
    let [statement] = &body.parts[..] else { return None };
    let ("return", [value]) = statement.view() else { return None };
    let reads = walker.reads(value) || arguments.iter().any(|argument| walker.reads(argument));
    if reads || parameters.len() != arguments.len() {
        return None;
    }
    Some(substituted(value, parameters, arguments))
}

fn substituted(node: &Node, parameters: &[Node], arguments: &[Node]) -> Node {
    if let Some(at) = parameters.iter().position(|parameter| parameter.head == node.head) {
        return arguments[at].clone();
    }
    let parts = node.parts.iter().map(|part| substituted(part, parameters, arguments));
    Node::new(&node.head, Vec::from_iter(parts))
}
