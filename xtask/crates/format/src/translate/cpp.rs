//! Enough of C++ to read a validator. What is not understood becomes `?` over its tokens.

/// An operator or a kind of statement, and its operands. A name or a literal has none.
/// `a.f(b)` is `.f` over `a` and `b`, and `f(a)` is `f()` over `a`.
#[derive(Clone, Default)]
pub struct Node {
    pub head: String,
    pub parts: Vec<Node>,
}

/// From the loosest to the tightest.
const OPERATORS: [&str; 8] = ["||", "&&", "| ^ &", "== !=", "< <= > >=", "<<", "+ -", "* / %"];
/// A comment, a directive, a literal, a name or an operator.
const TOKEN: &str = r#"(?s)//[^\n]*|/\*.*?\*/|#[^\n]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\d[\w.']*|[\w가-힣]+|&&|\|\||<<|\+\+|--|::|->|[-+*/|=!<>]=|\S"#;
const MOST_DEPTH: usize = 60;

impl Node {
    pub fn new(head: &str, parts: impl Into<Vec<Self>>) -> Self {
        Self { head: head.into(), parts: parts.into() }
    }

    pub fn view(&self) -> (&str, &[Self]) {
        (&self.head, &self.parts)
    }

    /// Whether it is one of these, or holds one.
    pub fn has_any(&self, heads: &[&str]) -> bool {
        self.has(&|node| heads.contains(&&*node.head))
    }

    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.has(test))
    }
}

/// The statements of a file. A function is `name = fn(parameters..., body)`, as a lambda is.
pub fn parse(code: &str) -> Vec<Node> {
    let code = regex!(r"(?m)^[ \t]*#define +(\w+)[ \t](.*\S)").replace_all(code, "auto $1 = $2\n;");
    let is_idle = |token: &str| {
        regex!(r"^(//|/\*|#|std$|::$|const$)").is_match(token) || token.trim().is_empty()
    };
    let tokens = regex!(TOKEN).find_iter(&code).map(|it| it.as_str()).filter(|it| !is_idle(it));
    let mut parser = Parser { tokens: tokens.collect(), at: 0, depth: 0 };
    std::iter::from_fn(|| (parser.at < parser.tokens.len()).then(|| parser.statement())).collect()
}

fn is_type(token: &str) -> bool {
    regex!("^(int|long|unsigned|size_t|ll|char|double|string|(int64|__int128)(_t)?)$")
        .is_match(token)
}

fn tidy(tokens: &[&str]) -> String {
    let gaps = [" [", "[ ", " ]", " (", "( ", " )", " .", ". ", "! ", " ,"];
    gaps.iter().fold(tokens.join(" "), |text, gap| text.replace(gap, gap.trim()))
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

struct Parser<'a> {
    tokens: Vec<&'a str>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self, steps: usize) -> &'a str {
        self.tokens.get(self.at + steps).copied().unwrap_or_default()
    }

    fn next(&mut self) -> &'a str {
        self.at += 1;
        self.tokens.get(self.at - 1).copied().unwrap_or_default()
    }

    fn take(&mut self, token: &str) -> Option<()> {
        (self.peek(0) == token).then(|| self.at += 1)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Option<Node>) -> Option<Node> {
        self.depth += 1;
        let node = (self.depth < MOST_DEPTH).then(|| parse(self)).flatten();
        self.depth -= 1;
        node
    }

    fn statement(&mut self) -> Node {
        let start = self.at;
        self.nested(Self::known_statement).unwrap_or_else(|| {
            let mut open = 0;
            let is_end = |&token: &&str| {
                open += i32::from("{(".contains(token)) - i32::from("})".contains(token));
                open <= 0 && [";", "}"].contains(&token)
            };
            let length = self.tokens[start..].iter().position(is_end);
            self.at = length.map_or(self.tokens.len(), |length| start + length + 1);
            let tokens = self.tokens[start..self.at].iter();
            Node::new("?", Vec::from_iter(tokens.map(|token| Node::new(token, []))))
        })
    }

    fn known_statement(&mut self) -> Option<Node> {
        let (keyword, mut parts) = (self.next(), Vec::new());
        match keyword {
            ";" => return Some(Node::new("{", [])),
            "{" => {
                while self.at < self.tokens.len() && self.take("}").is_none() {
                    parts.push(self.statement());
                }
            }
            "if" => {
                parts.extend([self.last_between("(", ")")?, self.statement()]);
                parts.push(self.take("else").map_or(Node::new("{", []), |()| self.statement()));
            }
            "while" => {
                let (condition, none) = (self.last_between("(", ")")?, Node::default());
                return Some(Node::new("for", [none.clone(), condition, none, self.statement()]));
            }
            "for" => {
                let start = self.take("(").map(|()| self.at)?;
                if self.skip_type().is_some() && self.peek(1) == ":" {
                    let (variable, list) =
                        (Node::new(self.next(), []), self.last_between(":", ")")?);
                    return Some(Node::new("each", [variable, list, self.statement()]));
                }
                self.at = start;
                parts.push(self.known_statement()?);
                parts.push(self.list(";")?.pop().unwrap_or(Node::new("true", [])));
                parts.extend([Node::new("{", self.list(")")?), self.statement()]);
            }
            "break" | "continue" | "return" => parts = self.list(";")?,
            "struct" | "class" | "using" | "typedef" | "do" | "switch" => return None,
            _ => {
                self.at -= 1;
                return match self.skip_type() {
                    Some(()) => self.declarations(),
                    None => Some(Node::new("{", self.list(";")?)),
                };
            }
        }
        Some(Node::new(keyword, parts))
    }

    /// Goes to the name that is declared, if one is.
    fn skip_type(&mut self) -> Option<()> {
        let start = self.at;
        let goes_on = |next| is_name(next) || ["<", "&", "*"].contains(&next);
        while is_name(self.peek(0)) && (self.at == start || goes_on(self.peek(1))) {
            self.at += 1;
            self.skip_template();
            self.take("&").or_else(|| self.take("*"));
        }
        self.at = if is_name(self.peek(0)) { self.at } else { start };
        (self.at > start).then_some(())
    }

    fn skip_template(&mut self) {
        let mut open = 0;
        let inside = self.tokens[self.at..].iter().take_while(|token| {
            token.starts_with(char::is_alphanumeric) || is_name(token) || "<,>".contains(**token)
        });
        let end = inside.into_iter().position(|&token| {
            open += i32::from(token == "<") - i32::from(token == ">");
            open == 0
        });
        self.at += end.filter(|&end| end > 0).map_or(0, |end| end + 1);
    }

    fn declarations(&mut self) -> Option<Node> {
        let mut all = Vec::new();
        loop {
            let name = Node::new(self.next(), []);
            if let Some(function) = self.function() {
                return Some(Node::new("=", [name, function]));
            }
            let mut value = Node::new("new", []);
            while let Some(close) =
                ["[]", "()", "{}"].iter().find_map(|it| self.take(&it[..1]).map(|()| &it[1..]))
            {
                value.parts.extend(self.list(close)?);
            }
            let value = self.take("=").map_or(Some(value), |()| self.expression())?;
            all.push(Node::new("let", [name, value]));
            if self.take(",").is_none() {
                return self.take(";").map(|()| Node::new("{", all));
            }
        }
    }

    /// Parameters and a body, if those come next.
    fn function(&mut self) -> Option<Node> {
        let rest = self.tokens[self.at.min(self.tokens.len())..].strip_prefix(&["("])?;
        let close = rest.iter().position(|&token| token == ")")?;
        let next = (close..rest.len()).find(|&at| ["{", ";", ",", "("].contains(&rest[at]));
        self.at += next.filter(|&at| rest[at] == "{")? + 1;
        let last =
            rest[..=close].windows(2).filter(|it| [",", ")"].contains(&it[1])).map(|it| it[0]);
        let names = last.filter(|name| is_name(name) && !is_type(name));
        let mut parts = Vec::from_iter(names.map(|name| Node::new(name, [])));
        parts.push(self.statement());
        Some(Node::new("fn", parts))
    }

    fn last_between(&mut self, open: &str, close: &str) -> Option<Node> {
        self.take(open).and_then(|()| self.list(close))?.pop()
    }

    fn list(&mut self, close: &str) -> Option<Vec<Node>> {
        let mut items = Vec::new();
        while self.take(close).is_none() {
            items.push(self.expression()?);
            self.take(",").or((self.peek(0) == close).then_some(()))?;
        }
        Some(items)
    }

    fn expression(&mut self) -> Option<Node> {
        let left = self.nested(|parser| parser.binary(0))?;
        Some(match self.peek(0) {
            "=" | "+=" | "-=" | "*=" | "/=" | "|=" => {
                Node::new(self.next(), [left, self.nested(Self::expression)?])
            }
            "?" => {
                let mut after = |mark| self.take(mark).and_then(|()| self.nested(Self::expression));
                Node::new("if", [left, after("?")?, after(":")?])
            }
            _ => left,
        })
    }

    fn binary(&mut self, level: usize) -> Option<Node> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while operators.split(' ').any(|operator| operator == self.peek(0)) {
            left = Node::new(self.next(), [left, self.binary(level + 1)?]);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Node> {
        let (start, token) = (self.at, self.next());
        let mut node = match token {
            "!" | "-" | "+" | "++" | "--" | "&" | "*" | "~" => {
                return Some(Node::new(token, [self.nested(Self::unary)?]));
            }
            "(" if is_type(self.peek(0)) && self.peek(1) != "(" => {
                while ![")", ""].contains(&self.next()) {}
                return self.nested(Self::unary);
            }
            "(" => self.list(")")?.pop()?,
            "{" => Node::new("make_pair()", self.list("}")?),
            "[" => {
                while !["]", ""].contains(&self.next()) {}
                self.function()?
            }
            _ if regex!(r#"^[\w가-힣"']"#).is_match(token) => Node::new(token, []),
            _ => return None,
        };
        if ["static_cast", "vector", "pair", "set", "min", "max"].contains(&token) {
            self.skip_template();
        }
        loop {
            node = match self.next() {
                "(" if is_type(&node.head) || node.head == "static_cast" => {
                    self.list(")")?.pop()?
                }
                "(" if node.head.starts_with('.') => {
                    Node::new(&node.head, [node.parts, self.list(")")?].concat())
                }
                "(" if ["ensure", "ensuref", "assert"].contains(&token) => {
                    let condition = self.expression()?;
                    let text = Node::new(&tidy(&self.tokens[start + 2..self.at]), []);
                    self.take(",");
                    self.list(")").map(|_| Node::new("ensure", [condition, text]))?
                }
                "(" => Node::new(&format!("{}()", node.head), self.list(")")?),
                "[" => Node::new("[", [node, self.list("]")?.pop()?]),
                "." | "->" => Node::new(&format!(".{}", self.next()), [node]),
                step @ ("++" | "--") => Node::new(step, [node]),
                _ => {
                    self.at -= 1;
                    return Some(node);
                }
            };
        }
    }
}
