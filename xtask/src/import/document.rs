//! HTML as the text that a browser shows, and the elements that hold each part of it.

use std::collections::BTreeMap;
use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// They show nothing, or a formula that is there as TeX too.
const UNSEEN: [&str; 4] = ["script", "style", "mjx-math", "mjx-assistive-mml"];
const START_A_LINE: [&str; 7] = ["br", "p", "li", "div", "tr", "td", "pre"];

/// A page, or a part of one.
#[derive(Default)]
pub struct Document {
    /// With `^` and `_` before what is raised or lowered.
    text: String,
    /// In the order in which they begin.
    pub elements: Vec<Element>,
    /// While it is read: the elements that have not ended, outermost first.
    open: Vec<usize>,
}

/// One element of a document.
pub struct Element {
    pub tag: String,
    attributes: BTreeMap<String, String>,
    /// Its part of the document's text.
    bytes: Range<usize>,
}

impl Element {
    /// The value of an attribute. That of a missing one is empty.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.attribute("class").split_whitespace().any(|own| own == class)
    }
}

impl Document {
    /// Reads any text. One that is no HTML has no elements.
    pub fn parse(html: &str) -> Self {
        let mut document = Self::default();
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut follows_pre = false;
        for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
            match &token {
                Token::StartTag(tag) => document.begin(tag),
                Token::EndTag(tag) => document.end(&string(&tag.name)),
                Token::String(text) => document.add_text(&string(text), follows_pre),
                _ => {}
            }
            follows_pre = matches!(&token, Token::StartTag(tag) if string(&tag.name) == "pre");
        }
        document.close_from(0);
        document
    }

    /// The place among the elements of the one with this id.
    pub fn position_of(&self, id: &str) -> Option<usize> {
        self.elements.iter().position(|element| element.attribute("id") == id)
    }

    pub fn text_of(&self, element: &Element) -> &str {
        &self.text[element.bytes.clone()]
    }

    /// The text of the element with this id, if there is one.
    pub fn text_by_id(&self, id: &str) -> Option<&str> {
        Some(self.text_of(&self.elements[self.position_of(id)?]))
    }

    fn begin(&mut self, start: &StartTag<()>) {
        let tag = string(&start.name);
        if START_A_LINE.contains(&tag.as_str()) {
            self.text.push('\n');
        }
        let attributes =
            start.attributes.iter().map(|(name, value)| (string(name), string(value))).collect();
        self.open.push(self.elements.len());
        self.elements.push(Element { tag, attributes, bytes: self.text.len()..self.text.len() });
    }

    /// Ends an element, and those within it that need no end tag.
    fn end(&mut self, tag: &str) {
        let Some(depth) = self.open.iter().rposition(|&at| self.elements[at].tag == tag) else {
            return;
        };
        match tag {
            "sup" => self.mark(self.open[depth], '^'),
            "sub" => self.mark(self.open[depth], '_'),
            _ => {}
        }
        self.close_from(depth);
    }

    fn close_from(&mut self, depth: usize) {
        for at in self.open.drain(depth..) {
            self.elements[at].bytes.end = self.text.len();
        }
    }

    /// Writes the text of the latest open element as TeX would: `^5`, or `_{i+1}`.
    fn mark(&mut self, at: usize, mark: char) {
        let inner = self.text.split_off(self.elements[at].bytes.start);
        self.text.push(mark);
        if inner.trim_start_matches(['-', '−']).chars().all(char::is_alphanumeric) {
            self.text += &inner;
        } else {
            self.text += &format!("{{{inner}}}");
        }
        // The text of the elements within it has moved.
        for within in &mut self.elements[at + 1..] {
            within.bytes = self.text.len()..self.text.len();
        }
    }

    fn add_text(&mut self, mut text: &str, follows_pre: bool) {
        if self.open.iter().any(|&at| UNSEEN.contains(&self.elements[at].tag.as_str())) {
            return;
        }
        // HTML drops a line break that comes right after `<pre>`.
        if follows_pre {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        self.text += &text.replace(['\u{a0}', '\u{202f}'], " ");
    }
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
