//! A source file as text and a flat list of tokens that point into it.

use std::ops::Range;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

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
    Open {
        close: usize,
    },
    Close,
}

pub struct Token {
    pub class: Class,
    pub bytes: Range<usize>,
}

pub struct Source {
    pub text: String,
    /// Everything but comments and docs.
    pub tokens: Vec<Token>,
    /// The bytes of each doc comment and `#[doc]` attribute.
    pub docs: Vec<Range<usize>>,
}

impl Source {
    /// `stream` must be what `text` lexes to.
    pub fn new(text: String, stream: TokenStream) -> Self {
        let mut source = Self {
            text,
            tokens: Vec::new(),
            docs: Vec::new(),
        };
        source.flatten(stream);
        source
    }

    /// The text of a token, or "" outside the file.
    pub fn at(&self, index: usize) -> &str {
        self.tokens
            .get(index)
            .map_or("", |token| &self.text[token.bytes.clone()])
    }

    pub fn before(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, class: Class) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|token| token.class == class)
    }

    /// The index after a token, or after the whole group that it opens.
    pub fn skip(&self, index: usize) -> usize {
        match self.tokens.get(index).map(|token| token.class) {
            Some(Class::Open { close }) => close + 1,
            _ => index + 1,
        }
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
    pub fn first_from(&self, byte: usize) -> usize {
        self.tokens
            .partition_point(|token| token.bytes.start < byte)
    }

    pub fn bytes(&self, tokens: Tokens) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    fn flatten(&mut self, stream: TokenStream) {
        for tree in stream {
            let bytes = tree.span().byte_range();
            match tree {
                TokenTree::Group(group) if self.take_doc(&group) => {}
                TokenTree::Group(group) => {
                    let open = self.tokens.len();
                    self.push(Class::Close, bytes.start..bytes.start + 1);
                    self.flatten(group.stream());
                    self.tokens[open].class = Class::Open {
                        close: self.tokens.len(),
                    };
                    self.push(Class::Close, bytes.end - 1..bytes.end);
                }
                TokenTree::Ident(_) => self.push(Class::Name, bytes),
                TokenTree::Literal(_) => self.push(Class::Literal, bytes),
                TokenTree::Punct(_) => self.push(Class::Punctuation, bytes),
            }
        }
    }

    /// Joins the few pairs that would mislead if they were read apart.
    fn push(&mut self, class: Class, bytes: Range<usize>) {
        if let Some(last) = self
            .tokens
            .last_mut()
            .filter(|last| last.bytes.end == bytes.start)
        {
            let joined = match (&self.text[last.bytes.clone()], &self.text[bytes.clone()]) {
                ("$", "crate") => Some(Class::Name),
                ("$", _) if class == Class::Name => Some(Class::Variable),
                ("'", _) => Some(Class::Lifetime),
                (":", ":") | (".", ".") | ("-" | "=", ">") | ("!", "=") => Some(class),
                _ => None,
            };
            if let Some(class) = joined {
                *last = Token {
                    class,
                    bytes: last.bytes.start..bytes.end,
                };
                return;
            }
        }
        self.tokens.push(Token { class, bytes });
    }

    /// If `group` ends a doc attribute, moves that attribute from the tokens to the docs.
    fn take_doc(&mut self, group: &proc_macro2::Group) -> bool {
        let is_doc = |first| matches!(first, TokenTree::Ident(name) if name == "doc");
        if group.delimiter() != Delimiter::Bracket
            || !group.stream().into_iter().next().is_some_and(is_doc)
        {
            return false;
        }
        // The lexer gives each token of a doc comment the bytes of the whole comment.
        let bytes = group.span().byte_range();
        let mut start = self.first_from(bytes.start);
        if start == self.tokens.len() {
            start = start.wrapping_sub(1 + usize::from(self.before(start) == "!"));
            if self.at(start) != "#" || self.text[bytes.clone()].contains('$') {
                return false;
            }
        }
        self.docs.push(self.tokens[start].bytes.start..bytes.end);
        self.tokens.truncate(start);
        true
    }
}
