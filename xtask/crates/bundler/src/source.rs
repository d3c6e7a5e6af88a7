//! A source file as text and a flat list of tokens that point into it.

use std::ops::Range;

use proc_macro2::{Group, Span, TokenStream, TokenTree};

/// A range of indices into `Source::tokens`.
pub type Tokens = Range<usize>;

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
    Open {
        close: usize,
    },
    Close,
}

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
const PLAIN_MACROS: [&str; 18] = [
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
const BEFORE_A_NEGATION: [&str; 6] = ["if", "while", "return", "match", "in", "break"];

pub struct Source {
    pub text: String,
    /// Everything but comments, and docs outside macros.
    pub tokens: Vec<Token>,
    /// The bytes of each doc comment and `#[doc]` attribute.
    pub docs: Vec<Range<usize>>,
}

impl Source {
    /// Also returns the tokens as a stream for parsing, which is much faster without the docs.
    pub fn lex(text: String) -> syn::Result<(Self, TokenStream)> {
        let is_shebang =
            text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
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

    pub fn before(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, class: Class) -> bool {
        self.tokens.get(index).is_some_and(|token| token.class == class)
    }

    /// The index after a token, or after the whole group that it opens.
    pub fn skip(&self, index: usize) -> usize {
        match self.tokens.get(index).map(|token| token.class) {
            Some(Class::Open { close }) => close + 1,
            _ => index + 1,
        }
    }

    /// The innermost group around a token, or the whole file.
    pub fn group_around(&self, index: usize) -> Tokens {
        self.tokens[index].within.group.map_or(0..self.tokens.len(), |open| open..self.skip(open))
    }

    /// The tokens that open the groups around a token, innermost first.
    fn openings_around(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.tokens[index].within.group, |&at| self.tokens[at].within.group)
    }

    /// The name of each macro that has a token among its arguments.
    pub fn macros_around(&self, index: usize) -> impl Iterator<Item = &str> {
        let calls = self.openings_around(index).filter(|&open| self.before(open) == "!");
        calls.map(|open| self.before(open - 1))
    }

    /// Whether a token lies on the left of a rule of `macro_rules!`.
    pub fn is_in_matcher(&self, index: usize) -> bool {
        self.openings_around(index).any(|open| {
            self.at(self.skip(open)) == "=>"
                && self.at(self.group_around(open).start.wrapping_sub(3)) == "macro_rules"
        })
    }

    /// The comma-separated parts of the group that opens at `open`, without their commas.
    pub fn arguments(&self, open: usize) -> Vec<Tokens> {
        let close = self.skip(open) - 1;
        let mut parts = Vec::new();
        let mut start = open + 1;
        while start < close {
            let mut end = start;
            while end < close && self.at(end) != "," {
                end = self.skip(end);
            }
            parts.push(start..end);
            start = end + 1;
        }
        parts
    }

    pub fn tokens_in(&self, span: Span) -> Tokens {
        let bytes = span.byte_range();
        self.first_from(bytes.start)..self.first_from(bytes.end)
    }

    /// The first token that starts at or after a byte.
    fn first_from(&self, byte: usize) -> usize {
        self.tokens.partition_point(|token| token.bytes.start < byte)
    }

    pub fn bytes(&self, tokens: Tokens) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    fn flatten(&mut self, stream: TokenStream, within: Within) -> TokenStream {
        let mut trees = Vec::from_iter(stream).into_iter();
        let mut kept = Vec::new();
        loop {
            let doc_length = doc_length(trees.as_slice());
            let Some(mut tree) = trees.next() else {
                return kept.into_iter().collect();
            };
            let bytes = tree.span().byte_range();
            let is_comment = self.text[bytes.start..].starts_with('/');
            let doc_length = doc_length.filter(|_| is_comment || !within.is_macro);
            if let Some(last) = doc_length.and_then(|length| trees.nth(length - 2)) {
                let bytes = bytes.start..last.span().byte_range().end;
                if within.is_macro {
                    self.push(Class::Doc, bytes, within)
                } else {
                    self.docs.push(bytes)
                }
                continue;
            }
            match &mut tree {
                TokenTree::Group(group) => {
                    let (open, span) = (self.tokens.len(), group.span());
                    self.push(Class::Close, bytes.start..bytes.start + 1, within);
                    *group = Group::new(
                        group.delimiter(),
                        self.flatten(group.stream(), self.inside(open)),
                    );
                    group.set_span(span);
                    self.tokens[open].class = Class::Open { close: self.tokens.len() };
                    self.push(Class::Close, bytes.end - 1..bytes.end, within);
                }
                TokenTree::Ident(_) => self.push(Class::Name, bytes, within),
                TokenTree::Literal(_) => self.push(Class::Literal, bytes, within),
                TokenTree::Punct(_) => self.push(Class::Punctuation, bytes, within),
            }
            kept.push(tree);
        }
    }

    fn inside(&self, open: usize) -> Within {
        let (outside, caller) = (self.tokens[open].within, self.at(open.wrapping_sub(2)));
        let is_named = [Class::Name, Class::Variable]
            .into_iter()
            .any(|class| self.is(open.wrapping_sub(2), class));
        let is_call = self.before(open) == "!" && is_named && !BEFORE_A_NEGATION.contains(&caller);
        let is_argument = outside.is_argument || is_call && !PLAIN_MACROS.contains(&caller);
        let is_definition = self.at(open.wrapping_sub(3)) == "macro_rules";
        Within {
            group: Some(open),
            is_macro: outside.is_macro || is_argument || is_definition,
            is_argument,
        }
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
    let is = |index: usize, mark| matches!(trees.get(index), Some(TokenTree::Punct(punct)) if punct.as_char() == mark);
    let length = is(0, '#').then(|| 2 + usize::from(is(1, '!')))?;
    let TokenTree::Group(group) = trees.get(length - 1)? else {
        return None;
    };
    matches!(group.stream().into_iter().next()?, TokenTree::Ident(name) if name == "doc")
        .then_some(length)
}
