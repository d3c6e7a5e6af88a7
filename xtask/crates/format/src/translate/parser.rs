//! Enough of C++'s grammar to read a validator. Each method gives `None` where it meets anything else.

use super::lexer::{is_in_name, is_name};
use super::node::Node;

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 8] = [
    &["||"],
    &["&&"],
    &["|", "^", "&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<"],
    &["+", "-"],
    &["*", "/", "%"],
];
const TYPES: [&str; 12] = [
    "int",
    "long",
    "unsigned",
    "size_t",
    "ll",
    "char",
    "double",
    "string",
    "int64",
    "int64_t",
    "__int128",
    "__int128_t",
];
/// The names in an expression that may be followed by `<..>`.
const TEMPLATES: [&str; 6] = ["static_cast", "vector", "pair", "set", "min", "max"];
const ASSERTIONS: [&str; 3] = ["ensure", "ensuref", "assert"];

/// The tree is walked by recursion, so it must stay shallow.
const MOST_DEPTH: usize = 60;
const MOST_NODES_IN_A_CHAIN: usize = 500;

/// The statements of a file. A function is `name = fn(parameters..., body)`, as a lambda is.
pub fn parse(tokens: Vec<&str>) -> Vec<Node> {
    let mut parser = Parser { tokens, at: 0, depth: 0 };
    let mut statements = Vec::new();
    while !parser.is_at_end() {
        statements.push(parser.statement());
    }
    statements
}

struct Parser<'a> {
    tokens: Vec<&'a str>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn is_at_end(&self) -> bool {
        self.at >= self.tokens.len()
    }

    /// Past the end, a token is empty.
    fn peek(&self, steps: usize) -> &'a str {
        self.tokens.get(self.at + steps).copied().unwrap_or_default()
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek(0);
        self.at += 1;
        token
    }

    /// Takes the next token if it is this one.
    fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek(0) == token;
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.take(token).then_some(())
    }

    fn skip_past(&mut self, token: &str) {
        while !self.is_at_end() && self.next() != token {}
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Option<Node>) -> Option<Node> {
        if self.depth + 1 >= MOST_DEPTH {
            return None;
        }
        self.depth += 1;
        let node = parse(self);
        self.depth -= 1;
        node
    }

    fn statement(&mut self) -> Node {
        let start = self.at;
        self.nested(Self::known_statement).unwrap_or_else(|| self.unknown_statement(start))
    }

    /// The tokens from `start` to the end of their statement.
    fn unknown_statement(&mut self, start: usize) -> Node {
        self.at = start;
        let mut tokens = Vec::new();
        let mut open = 0;
        while !self.is_at_end() {
            let token = self.next();
            tokens.push(Node::leaf(token));
            match token {
                "{" | "(" => open += 1,
                "}" | ")" => open -= 1,
                _ => {}
            }
            if open <= 0 && matches!(token, ";" | "}") {
                break;
            }
        }
        Node::new("?", tokens)
    }

    fn known_statement(&mut self) -> Option<Node> {
        match self.next() {
            ";" => Some(Node::new("{", [])),
            "{" => {
                let mut statements = Vec::new();
                while !self.is_at_end() && !self.take("}") {
                    statements.push(self.statement());
                }
                Some(Node::new("{", statements))
            }
            "if" => {
                let condition = self.last_between("(", ")")?;
                let yes = self.statement();
                let no = if self.take("else") { self.statement() } else { Node::new("{", []) };
                Some(Node::new("if", [condition, yes, no]))
            }
            "while" => {
                let condition = self.last_between("(", ")")?;
                Some(Node::new(
                    "for",
                    [Node::default(), condition, Node::default(), self.statement()],
                ))
            }
            "for" => self.for_loop(),
            keyword @ ("break" | "continue" | "return") => {
                Some(Node::new(keyword, self.list(";")?))
            }
            "struct" | "class" | "using" | "typedef" | "do" | "switch" => None,
            _ => {
                self.at -= 1;
                if self.skip_type() {
                    self.declarations()
                } else {
                    Some(Node::new("{", self.list(";")?))
                }
            }
        }
    }

    fn for_loop(&mut self) -> Option<Node> {
        self.expect("(")?;
        let inside = self.at;
        if self.skip_type() && self.peek(1) == ":" {
            let variable = Node::leaf(self.next());
            let list = self.last_between(":", ")")?;
            return Some(Node::new("each", [variable, list, self.statement()]));
        }
        self.at = inside;
        let start = self.nested(Self::known_statement)?;
        let test = self.list(";")?.pop().unwrap_or(Node::leaf("true"));
        let step = Node::new("{", self.list(")")?);
        Some(Node::new("for", [start, test, step, self.statement()]))
    }

    /// Goes to the name that is declared, and tells whether one is.
    fn skip_type(&mut self) -> bool {
        let start = self.at;
        let goes_on = |next: &str| is_name(next) || matches!(next, "<" | "&" | "*");
        while is_name(self.peek(0)) && (self.at == start || goes_on(self.peek(1))) {
            self.at += 1;
            self.skip_template();
            if !self.take("&") {
                self.take("*");
            }
        }
        if !is_name(self.peek(0)) {
            self.at = start;
        }
        self.at > start
    }

    /// Skips `<..>`, if that comes next and holds only what a type does.
    fn skip_template(&mut self) {
        let mut open = 0;
        for steps in 0.. {
            match self.peek(steps) {
                "<" => open += 1,
                _ if open == 0 => return,
                ">" => open -= 1,
                token if token == "," || token.starts_with(is_in_name) => {}
                _ => return,
            }
            if open == 0 {
                self.at += steps + 1;
                return;
            }
        }
    }

    fn declarations(&mut self) -> Option<Node> {
        let mut all = Vec::new();
        loop {
            let name = Node::leaf(self.next());
            if let Some(function) = self.function() {
                return Some(Node::new("=", [name, function]));
            }
            let mut value = Node::leaf("new");
            while let Some(close) = self.take_opening_bracket() {
                value.parts.extend(self.list(close)?);
            }
            if self.take("=") {
                value = self.expression()?;
            }
            all.push(Node::new("let", [name, value]));
            if !self.take(",") {
                self.expect(";")?;
                return Some(Node::new("{", all));
            }
        }
    }

    /// Gives the bracket that will close it.
    fn take_opening_bracket(&mut self) -> Option<&'static str> {
        let pairs = [("[", "]"), ("(", ")"), ("{", "}")];
        pairs.into_iter().find(|(open, _)| self.take(open)).map(|(_, close)| close)
    }

    /// Parameters and a body, if those come next.
    fn function(&mut self) -> Option<Node> {
        let rest = self.tokens.get(self.at..)?.strip_prefix(&["("])?;
        let close = rest.iter().position(|&token| token == ")")?;
        let body = (close..rest.len()).find(|&at| matches!(rest[at], "{" | ";" | "," | "("))?;
        if rest[body] != "{" {
            return None;
        }
        let mut parts = Vec::new();
        for parameter in rest[..close].split(|&token| token == ",") {
            if let Some(name) =
                parameter.last().filter(|name| is_name(name) && !TYPES.contains(name))
            {
                parts.push(Node::leaf(name));
            }
        }
        self.at += body + 1;
        parts.push(self.statement());
        Some(Node::new("fn", parts))
    }

    fn last_between(&mut self, open: &str, close: &str) -> Option<Node> {
        self.expect(open)?;
        self.list(close)?.pop()
    }

    /// Expressions with commas between them, up to and with `close`.
    fn list(&mut self, close: &str) -> Option<Vec<Node>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(self.expression()?);
            if !self.take(",") && self.peek(0) != close {
                return None;
            }
        }
        Some(items)
    }

    fn expression(&mut self) -> Option<Node> {
        let left = self.nested(|parser| parser.binary(0))?;
        if matches!(self.peek(0), "=" | "+=" | "-=" | "*=" | "/=" | "|=") {
            return Some(Node::new(self.next(), [left, self.nested(Self::expression)?]));
        }
        if !self.take("?") {
            return Some(left);
        }
        let yes = self.nested(Self::expression)?;
        self.expect(":")?;
        Some(Node::new("if", [left, yes, self.nested(Self::expression)?]))
    }

    fn binary(&mut self, level: usize) -> Option<Node> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while operators.contains(&self.peek(0)) {
            if left.size() > MOST_NODES_IN_A_CHAIN {
                return None;
            }
            left = Node::new(self.next(), [left, self.binary(level + 1)?]);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Node> {
        let token = self.next();
        let operand = match token {
            "!" | "-" | "+" | "++" | "--" | "&" | "*" | "~" => {
                return Some(Node::new(token, [self.nested(Self::unary)?]));
            }
            // A cast changes nothing.
            "(" if TYPES.contains(&self.peek(0)) && self.peek(1) != "(" => {
                self.skip_past(")");
                return self.nested(Self::unary);
            }
            "(" => self.list(")")?.pop()?,
            "{" => Node::new("make_pair()", self.list("}")?),
            "[" => {
                self.skip_past("]");
                self.function()?
            }
            // The lexer has dropped the `::`.
            "string" if self.peek(0) == "npos" => Node::leaf(self.next()),
            _ if ASSERTIONS.contains(&token) && self.take("(") => return self.assertion(),
            _ if token.starts_with(|c| is_in_name(c) || c == '"' || c == '\'') => Node::leaf(token),
            _ => return None,
        };
        if TEMPLATES.contains(&token) {
            self.skip_template();
        }
        self.with_suffixes(operand)
    }

    /// The arguments of an assertion, after its opening bracket.
    fn assertion(&mut self) -> Option<Node> {
        let start = self.at;
        let condition = self.expression()?;
        let text = Node::leaf(&as_written(&self.tokens[start..self.at]));
        self.take(",");
        self.list(")")?;
        Some(Node::new("ensure", [condition, text]))
    }

    /// An operand with the calls, indexes and members that follow it.
    fn with_suffixes(&mut self, mut node: Node) -> Option<Node> {
        while matches!(self.peek(0), "(" | "[" | "." | "->" | "++" | "--") {
            if node.size() > MOST_NODES_IN_A_CHAIN {
                return None;
            }
            let is_cast = TYPES.contains(&node.head.as_str()) || node.head == "static_cast";
            node = match self.next() {
                "(" if is_cast => self.list(")")?.pop()?,
                "(" if node.head.starts_with('.') => {
                    Node::new(&node.head, [node.parts, self.list(")")?].concat())
                }
                "(" => Node::new(&format!("{}()", node.head), self.list(")")?),
                "[" => Node::new("[", [node, self.list("]")?.pop()?]),
                "." | "->" => Node::new(&format!(".{}", self.next()), [node]),
                step => Node::new(step, [node]),
            };
        }
        Some(node)
    }
}

/// Tokens with spaces where a person would put them.
fn as_written(tokens: &[&str]) -> String {
    let mut text = tokens.join(" ");
    for gap in [" [", "[ ", " ]", " (", "( ", " )", " .", ". ", "! ", " ,"] {
        text = text.replace(gap, gap.trim());
    }
    text
}
