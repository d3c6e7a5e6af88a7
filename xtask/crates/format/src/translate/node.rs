//! The tree of a validator's code.

/// An operator or a kind of statement, and its operands. A name or a literal has none.
///
/// | Code | `head` | `parts` |
/// | --- | --- | --- |
/// | `a + b`, `!a`, `a = b`, `a[b]` | `+`, `!`, `=`, `[` | The operands |
/// | `f(a)`, `a.f(b)` | `f()`, `.f` | `a`; `a` and `b` |
/// | `int a = b;` | `let` | `a` and `b`, which is `new` over any arguments if there is no `=` |
/// | A function or a lambda | `fn` | Its parameters, and then its body |
/// | `ensuref(a, ..)` | `ensure` | `a`, and its text |
/// | A block, `if`, `return` | `{`, `if`, `return` | Statements; condition, yes and no; any value |
/// | `for` and `while`; `for (a : b)` | `for`; `each` | Start, test, step and body; `a`, `b` and body |
/// | What is not understood | `?` | Its tokens |
#[derive(Clone, Default)]
pub struct Node {
    pub head: String,
    pub parts: Vec<Node>,
}

impl Node {
    pub fn new(head: &str, parts: impl Into<Vec<Self>>) -> Self {
        Self { head: head.into(), parts: parts.into() }
    }

    /// A name or a literal.
    pub fn leaf(token: &str) -> Self {
        Self::new(token, [])
    }

    /// The head and the parts, to match on.
    pub fn view(&self) -> (&str, &[Self]) {
        (&self.head, &self.parts)
    }

    /// Whether it has one of these heads, or holds a node that has.
    pub fn has_any(&self, heads: &[&str]) -> bool {
        self.has(&|node| heads.contains(&node.head.as_str()))
    }

    /// Whether it passes a test, or holds a node that does.
    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.has(test))
    }

    /// Whether a statement may leave the function that it is in. The `return` of a lambda or of a
    /// local class's method does not.
    pub fn may_return(&self) -> bool {
        match self.view() {
            ("return", _) => true,
            ("fn", _) => false,
            ("?", [first, ..]) if first.head == "struct" || first.head == "class" => false,
            (_, parts) => parts.iter().any(Self::may_return),
        }
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        1 + self.parts.iter().map(Self::size).sum::<usize>()
    }

    /// The variable at the bottom of a target such as `a[i].first`.
    pub fn variable(&self) -> &str {
        self.parts.first().map_or(&self.head, Self::variable)
    }
}
