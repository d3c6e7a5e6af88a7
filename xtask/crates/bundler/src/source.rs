//! A source file as text and a flat list of tokens that point into it.

use std::ops::Range;

use proc_macro2::{Group, Span, TokenStream, TokenTree};

/// A range of indices into `Source::tokens`.
pub type Tokens = Range<usize>;

/// The kind of a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// An identifier, a keyword or `$crate`.
    Name,
    /// A macro's `$variable`.
    Variable,
    Lifetime,
    Literal,
    Punctuation,
    /// A doc comment inside a macro, which a pattern may require.
    Doc,
    /// With the token that closes it.
    Open(usize),
    Close,
}

/// A token, and where it stands in the text.
pub struct Token {
    pub class: Class,
    pub bytes: Range<usize>,
    pub within: Within,
}

/// What stands around a token.
#[derive(Clone, Copy, Default)]
pub struct Within {
    /// The token that opens the nearest group.
    pub group: Option<usize>,
    pub is_macro: bool,
    /// The arguments of a macro that could do anything with them.
    pub is_argument: bool,
}

/// Their arguments are plain expressions, patterns or items.
const PLAIN_MACROS: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "matches",
    "panic",
    "print",
    "println",
    "vec",
    "write",
    "writeln",
    "cfg_if",
    "cfg_select",
];
/// After one of these, `!(` is no macro call.
const BEFORE_A_NEGATION: [&str; 6] = ["if", "while", "return", "match", "in", "break"];

/// The text of a file, and its tokens.
pub struct Source {
    pub text: String,
    /// Everything but comments, and docs outside macros.
    pub tokens: Vec<Token>,
    /// The bytes of each doc comment and `#[doc]` attribute.
    pub docs: Vec<Range<usize>>,
}

impl Source {
    /// Splits a text into tokens. It also gives them as a stream for parsing, which is much faster
    /// without the docs.
    pub fn lex(text: String) -> syn::Result<(Self, TokenStream)> {
        let is_shebang = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
        let shebang = if is_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
        let stream = (" ".repeat(shebang) + &text[shebang..]).parse()?;
        let mut source = Self { text, tokens: Vec::new(), docs: Vec::new() };
        let stream = source.flatten(stream, Within::default());
        Ok((source, stream))
    }

    /// The text of a token, or "" outside the file.
    pub fn at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.bytes.clone()])
    }

    /// The name that a token spells, without any `r#`.
    pub fn name(&self, index: usize) -> String {
        self.at(index).trim_start_matches("r#").to_owned()
    }

    /// The index after an optional word: the next one if that word is here, and else this one.
    pub fn past(&self, index: usize, word: &str) -> usize {
        if self.at(index) == word { index + 1 } else { index }
    }

    /// The text of the token before another.
    pub fn before(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, class: Class) -> bool {
        self.tokens.get(index).is_some_and(|token| token.class == class)
    }

    pub fn all(&self) -> Tokens {
        0..self.tokens.len()
    }

    /// Those of `tokens` that are this word.
    pub fn find(&self, tokens: Tokens, word: &str) -> impl Iterator<Item = usize> {
        tokens.filter(move |&at| self.at(at) == word)
    }

    pub fn has(&self, tokens: Tokens, word: &str) -> bool {
        self.find(tokens, word).next().is_some()
    }

    /// The tokens from `start` to the end of its group, less those inside other groups.
    pub fn siblings(&self, start: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(start), |&at| Some(self.skip(at)));
        all.take_while(|&at| at < self.tokens.len() && !self.is(at, Class::Close))
    }

    /// The first sibling that is one of `words`, or else the end of the group.
    pub fn next_of(&self, start: usize, words: &[&str]) -> usize {
        let before = self.siblings(start).take_while(|&at| !words.contains(&self.at(at)));
        before.last().map_or(start, |last| self.skip(last))
    }

    /// The index after a token, or after the whole group that it opens.
    pub fn skip(&self, index: usize) -> usize {
        match self.tokens.get(index).map(|token| token.class) {
            Some(Class::Open(close)) => close + 1,
            _ => index + 1,
        }
    }

    /// The innermost group around a token, or the whole file.
    pub fn group_around(&self, index: usize) -> Tokens {
        self.tokens[index].within.group.map_or(self.all(), |open| open..self.skip(open))
    }

    /// The tokens that open the groups around a token, innermost first.
    fn openings_around(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.tokens[index].within.group, |&at| self.tokens[at].within.group)
    }

    /// The name of each macro that has a token among its arguments.
    pub fn macros_around(&self, index: usize) -> impl Iterator<Item = &str> {
        let calls = self.openings_around(index).filter(|&open| self.before(open) == "!");
        calls.map(|open| self.before(open - 1))
    }

    /// Whether a token lies on the left of a rule of `macro_rules!`.
    pub fn is_in_matcher(&self, index: usize) -> bool {
        let is_rule =
            |open| self.at(self.group_around(open).start.wrapping_sub(3)) == "macro_rules";
        self.openings_around(index).any(|open| self.at(self.skip(open)) == "=>" && is_rule(open))
    }

    /// The comma-separated parts of the group that opens at `open`, without their commas.
    pub fn arguments(&self, open: usize) -> Vec<Tokens> {
        let close = self.skip(open) - 1;
        let mut parts = Vec::new();
        let mut start = open + 1;
        while start < close {
            let end = self.next_of(start, &[","]);
            parts.push(start..end);
            start = end + 1;
        }
        parts
    }

    /// The tokens of a piece of syntax.
    pub fn tokens_in(&self, span: Span) -> Tokens {
        let first_from = |byte| self.tokens.partition_point(|token| token.bytes.start < byte);
        let bytes = span.byte_range();
        first_from(bytes.start)..first_from(bytes.end)
    }

    /// The bytes from the first of some tokens to the last.
    pub fn bytes(&self, tokens: Tokens) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    /// Adds the tokens of a stream to the list, and gives the stream back without its docs.
    fn flatten(&mut self, stream: TokenStream, within: Within) -> TokenStream {
        let trees = Vec::from_iter(stream);
        let mut kept = Vec::new();
        let mut rest = &trees[..];
        while let Some(tree) = rest.first() {
            let bytes = tree.span().byte_range();
            let is_comment = self.text[bytes.start..].starts_with('/');
            if let Some(length) = doc_length(rest)
                && (is_comment || !within.is_macro)
            {
                let bytes = bytes.start..rest[length - 1].span().byte_range().end;
                if within.is_macro {
                    self.push(Class::Doc, bytes, within);
                } else {
                    self.docs.push(bytes);
                }
                rest = &rest[length..];
                continue;
            }
            let mut tree = tree.clone();
            match &mut tree {
                TokenTree::Group(group) => *group = self.flatten_group(group, within),
                TokenTree::Ident(_) => self.push(Class::Name, bytes, within),
                TokenTree::Literal(_) => self.push(Class::Literal, bytes, within),
                TokenTree::Punct(_) => self.push(Class::Punctuation, bytes, within),
            }
            kept.push(tree);
            rest = &rest[1..];
        }
        kept.into_iter().collect()
    }

    fn flatten_group(&mut self, group: &Group, within: Within) -> Group {
        let bytes = group.span().byte_range();
        let open = self.tokens.len();
        // It gets its class once we know where it closes.
        self.push(Class::Close, bytes.start..bytes.start + 1, within);
        let inner = self.flatten(group.stream(), self.inside(open));
        self.tokens[open].class = Class::Open(self.tokens.len());
        self.push(Class::Close, bytes.end - 1..bytes.end, within);
        let mut flattened = Group::new(group.delimiter(), inner);
        flattened.set_span(group.span());
        flattened
    }

    /// What stands around the tokens of the group that has just been opened.
    fn inside(&self, open: usize) -> Within {
        let outside = self.tokens[open].within;
        let caller = open.wrapping_sub(2);
        let name = self.at(caller);
        let is_named = self.is(caller, Class::Name) || self.is(caller, Class::Variable);
        let is_call = self.before(open) == "!" && is_named && !BEFORE_A_NEGATION.contains(&name);
        let is_argument = outside.is_argument || is_call && !PLAIN_MACROS.contains(&name);
        let is_macro = outside.is_macro || is_argument || self.before(caller) == "macro_rules";
        Within { group: Some(open), is_macro, is_argument }
    }

    /// Joins the few pairs that would mislead if they were read apart.
    fn push(&mut self, class: Class, bytes: Range<usize>, within: Within) {
        if let Some(last) = self.tokens.last_mut().filter(|last| last.bytes.end == bytes.start) {
            let joined = match (&self.text[last.bytes.clone()], &self.text[bytes.clone()]) {
                ("$", "crate") => Some(Class::Name),
                ("$", _) if class == Class::Name => Some(Class::Variable),
                ("'", _) => Some(Class::Lifetime),
                (":", ":") | (".", ".") | ("-" | "=", ">") | ("!", "=") => Some(class),
                _ => None,
            };
            if let Some(class) = joined {
                *last = Token { class, bytes: last.bytes.start..bytes.end, within };
                return;
            }
        }
        self.tokens.push(Token { class, bytes, within });
    }
}

/// How many of these trees make up a doc attribute, if they start with one.
fn doc_length(trees: &[TokenTree]) -> Option<usize> {
    let is_mark = |index: usize, mark: char| match trees.get(index) {
        Some(TokenTree::Punct(punct)) => punct.as_char() == mark,
        _ => false,
    };
    if !is_mark(0, '#') {
        return None;
    }
    let length = if is_mark(1, '!') { 3 } else { 2 };
    let TokenTree::Group(group) = trees.get(length - 1)? else { return None };
    let first = group.stream().into_iter().next()?;
    matches!(first, TokenTree::Ident(name) if name == "doc").then_some(length)
}
