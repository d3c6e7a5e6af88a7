//! A word that a validator reads, and its pattern.

use super::meaning::Letters;
use crate::format::Format;

/// A word of the draft.
pub struct Word {
    pub name: String,
    /// Either these and a count such as `{1,10}` in `rest`, or else a whole pattern in `rest`.
    pub letters: Option<Letters>,
    pub rest: String,
    /// The first and the last letter, where they differ from `letters`.
    first: Option<Letters>,
    last: Option<Letters>,
}

/// Which letters of a word a check looks at.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub has_first: bool,
    pub has_middle: bool,
    pub has_last: bool,
}

impl Span {
    pub const ALL: Self = Self { has_first: true, has_middle: true, has_last: true };
    pub const FIRST: Self = Self { has_first: true, has_middle: false, has_last: false };
}

impl Word {
    /// `pattern` is as testlib writes it.
    pub fn new(name: String, pattern: &str) -> Self {
        let pattern = from_testlib(pattern);
        let mut word = Self { name, letters: None, rest: pattern.clone(), first: None, last: None };
        if let Some(end) = pattern.rfind(']') {
            let (class, count) = pattern.split_at(end + 1);
            if is_count(count)
                && let Some(letters) = letters_of(class)
            {
                word.letters = Some(letters);
                word.rest = count.into();
            }
        }
        word
    }

    /// Makes it a whole pattern.
    pub fn set_pattern(&mut self, pattern: String) {
        self.letters = None;
        self.rest = pattern;
    }

    /// Takes letters away from a span. `None` if the word is no class with a count.
    pub fn refuse(&mut self, refused: &Letters, span: Span) -> Option<()> {
        let letters = self.letters.as_mut()?;
        let is_one_letter = self.rest.is_empty() || self.rest == "{1}";
        if is_one_letter {
            letters.retain(|letter| !span.has_first || !refused.contains(letter));
            return Some(());
        }
        for (end, is_in_span) in
            [(&mut self.first, span.has_first), (&mut self.last, span.has_last)]
        {
            if is_in_span != span.has_middle && end.is_none() {
                *end = Some(letters.clone());
            }
            if let Some(own) = end.as_mut().filter(|_| is_in_span) {
                own.retain(|letter| !refused.contains(letter));
            }
        }
        if span.has_middle {
            letters.retain(|letter| !refused.contains(letter));
        }
        Some(())
    }

    /// Its pattern, as a format writes it.
    pub fn pattern(&self) -> String {
        let Some(letters) = &self.letters else { return self.rest.clone() };
        let differs = |end: &&Letters| *end != letters;
        let first = self.first.as_ref().filter(differs);
        let last = self.last.as_ref().filter(differs);
        let ends = usize::from(first.is_some()) + usize::from(last.is_some());
        let count = if ends == 0 { self.rest.clone() } else { shortened(&self.rest, ends) };
        let [first, last] = [first, last].map(|end| end.map_or(String::new(), class));
        format!("{first}{}{count}{last}", class(letters))
    }
}

/// In testlib's patterns a space and a dot are not what they are in ours.
fn from_testlib(pattern: &str) -> String {
    let pattern = pattern.replace("[^]", r"[\ -~]");
    let mut plain = String::new();
    let mut is_in_class = false;
    let mut is_in_count = false;
    let mut letters = pattern.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => plain.extend(letters.next().map(escaped)),
            // `[^ ]` is meant to refuse spaces, though testlib drops the space there too.
            ' ' if !plain.ends_with("[^") => {}
            '\t' | '\r' | '\n' => plain.extend(letter.escape_default()),
            '[' | '&' | '~' | '/' if is_in_class => plain += &escaped(letter),
            '.' | '$' | '^' if !is_in_class && !is_in_count => plain += &escaped(letter),
            _ => {
                match letter {
                    '[' | ']' => is_in_class = letter == '[',
                    '{' | '}' if !is_in_class => is_in_count = letter == '{',
                    _ => {}
                }
                plain.push(letter);
            }
        }
    }
    plain
}

fn is_count(text: &str) -> bool {
    let is_in_braces = text.starts_with('{') && text.find('}') == Some(text.len() - 1);
    is_in_braces || matches!(text, "" | "+" | "*")
}

/// The letters of a pattern that matches exactly one.
fn letters_of(pattern: &str) -> Option<Letters> {
    let format = Format::parse(&format!("x\nx is {pattern}")).ok()??;
    let word = &format.names[0];
    let letters = word.pattern()?.alphabet.iter().copied().collect();
    (word.bounds.value() == Some(1)).then_some(letters)
}

/// A count for so many letters fewer.
fn shortened(count: &str, by: usize) -> String {
    let Some(bounds) = count.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return "*".into();
    };
    let lowered = bounds.split(',').map(|bound| match bound.parse::<usize>() {
        Ok(number) => number.saturating_sub(by).to_string(),
        Err(_) if bound.is_empty() => String::new(),
        Err(_) => format!("{bound} - {by}"),
    });
    format!("{{{}}}", lowered.collect::<Vec<_>>().join(","))
}

/// Such as `[0-9ab]`.
pub fn class(letters: &Letters) -> String {
    let letters: Vec<char> = letters.iter().copied().collect();
    let mut text = String::new();
    for run in letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32) {
        match run {
            [first, _, _, .., last] => text += &format!("{}-{}", escaped(*first), escaped(*last)),
            _ => text.extend(run.iter().copied().map(escaped)),
        }
    }
    format!("[{text}]")
}

fn escaped(letter: char) -> String {
    regex_syntax::escape(&letter.to_string())
}
