//! Edits that make numbers and letters simpler, and leave the sizes alone.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::edit::{Edit, MOST_SINGLES, blocks};
use crate::expr::NameId;
use crate::format::Format;
use crate::interval::Value;
use crate::parts::Part;

/// With more kinds of value than this, none is replaced everywhere.
const MOST_KINDS: usize = 32;

/// A number of an input that is no size.
#[derive(Clone, Copy)]
struct Number {
    /// How many such numbers come before it.
    index: usize,
    name: NameId,
    value: Value,
}

/// The values of an input, and the edits that have been found for them.
struct Editor<'a> {
    format: &'a Format,
    numbers: Vec<Number>,
    /// The different numbers, in order.
    kinds: Vec<Value>,
    letters: BTreeSet<char>,
    letter_count: usize,
    edits: Vec<Edit<'a>>,
}

/// How simple a letter is: the lower, the simpler. Floor and plain letters are easier on the eye.
pub fn rank(letter: char) -> u128 {
    match letter {
        '.' => 0,
        '0'..='9' | 'a'..='z' | 'A'..='Z' => letter as u128,
        _ => 128 + letter as u128,
    }
}

/// The edits for an input, boldest first.
pub fn edits<'a>(format: &'a Format, parts: &[Part]) -> Vec<Edit<'a>> {
    let mut editor = Editor::new(format, parts);
    editor.scale_down(None);
    let names: BTreeSet<NameId> = editor.numbers.iter().map(|number| number.name).collect();
    if names.len() > 1 {
        for name in names {
            editor.scale_down(Some(name));
        }
    }
    editor.replace_each_kind();
    editor.simplify_blocks();
    editor.simplify_letters();
    editor.shift_towards_zero();
    editor.lower_each_number();
    editor.edits
}

impl<'a> Editor<'a> {
    fn new(format: &'a Format, parts: &[Part]) -> Self {
        let mut numbers = Vec::new();
        let mut letters = BTreeSet::new();
        let mut letter_count = 0;
        Part::visit(parts, &mut |part| match *part {
            Part::Number(name, value) if !format.names[name].is_size => {
                numbers.push(Number { index: numbers.len(), name, value });
            }
            Part::Word(_, ref word) => {
                letters.extend(word);
                letter_count += word.len();
            }
            _ => {}
        });
        let kinds = numbers.iter().map(|number| number.value).sorted_unstable().dedup().collect();
        Self { format, numbers, kinds, letters, letter_count, edits: Vec::new() }
    }

    fn largest(&self) -> Value {
        self.kinds.iter().map(|value| value.saturating_abs()).max().unwrap_or(0)
    }

    /// Moves all numbers at once, or all of one name, in ways that keep their order.
    fn scale_down(&mut self, only: Option<NameId>) {
        let is_moved = move |number: Number| only.is_none_or(|only| only == number.name);
        // Each becomes its rank among the others, counted from zero.
        let kinds = self.kinds.clone();
        let mut zero = kinds.partition_point(|&value| value < 0) as Value;
        if !kinds.contains(&0) {
            zero -= 1;
        }
        self.on_numbers(is_moved, move |number| {
            kinds.partition_point(|&other| other < number.value) as Value - zero
        });
        for divisor in halvings(self.largest()).filter(|&by| by > 2).step_by(4).chain([2]) {
            self.on_numbers(is_moved, move |number| number.value / divisor);
        }
    }

    fn replace_each_kind(&mut self) {
        if self.kinds.len() > MOST_KINDS {
            return;
        }
        for old in self.kinds.clone() {
            for new in [0, old / 2, old - old.signum()] {
                self.on_numbers(move |number| number.value == old, move |_| new);
            }
        }
    }

    fn simplify_blocks(&mut self) {
        let names = &self.format.names;
        for block in blocks(self.numbers.len()) {
            let is_in_block = move |number: Number| block.contains(&number.index);
            self.on_numbers(is_in_block, |number| names[number.name].simplest());
        }
    }

    fn simplify_letters(&mut self) {
        let patterns = self.format.names.iter().filter_map(|name| name.pattern());
        let all = patterns.flat_map(|pattern| pattern.alphabet.iter().copied());
        let alphabet = all.sorted_by_key(|&letter| rank(letter)).dedup().collect_vec();
        let simplest = &alphabet[..alphabet.len().min(2)];
        let unused = alphabet.iter().find(|letter| !self.letters.contains(letter));
        for old in self.letters.iter().copied().take(MOST_KINDS).collect_vec() {
            for &new in simplest.iter().chain(unused) {
                if rank(new) < rank(old) {
                    self.on_letters(move |_, letter| letter == old, new);
                }
            }
        }
        for block in blocks(self.letter_count) {
            for &new in simplest {
                let block = block.clone();
                self.on_letters(move |index, _| block.contains(&index), new);
            }
        }
    }

    /// Moves all numbers by one step, which keeps their differences.
    fn shift_towards_zero(&mut self) {
        for step in halvings(self.largest()) {
            let nearer =
                move |Number { value, .. }| (value.saturating_abs() - step).max(0) * value.signum();
            self.on_numbers(|_| true, nearer);
        }
    }

    fn lower_each_number(&mut self) {
        for own in self.numbers.iter().copied().take(MOST_SINGLES).collect_vec() {
            let simplest = self.format.names[own.name].simplest();
            let offset = own.value.saturating_sub(simplest);
            let far = offset.saturating_abs();
            for distance in (0..far.min(4)).chain(halvings(far).map(|step| far - step)) {
                let new = simplest + offset.signum() * distance;
                self.on_numbers(move |number| number.index == own.index, move |_| new);
            }
        }
    }

    /// Adds the edit that gives some numbers new values.
    fn on_numbers(
        &mut self,
        is_changed: impl Fn(Number) -> bool + Sync + 'a,
        new_value: impl Fn(Number) -> Value + Sync + 'a,
    ) {
        let format = self.format;
        self.edits.push(Box::new(move |parts| {
            let mut index = 0;
            Part::change(parts, &mut |part| {
                if let Part::Number(name, value) = part
                    && !format.names[*name].is_size
                {
                    let number = Number { index, name: *name, value: *value };
                    if is_changed(number) {
                        *value = new_value(number);
                    }
                    index += 1;
                }
            });
        }));
    }

    /// Adds the edit that replaces some letters. `is_changed` is told how many letters come before.
    fn on_letters(&mut self, is_changed: impl Fn(usize, char) -> bool + Sync + 'a, new: char) {
        self.edits.push(Box::new(move |parts| {
            let mut index = 0;
            Part::change(parts, &mut |part| {
                let Part::Word(_, word) = part else { return };
                for letter in word {
                    if is_changed(index, *letter) {
                        *letter = new;
                    }
                    index += 1;
                }
            });
        }));
    }
}

/// The powers of two up to `most`, largest first.
fn halvings(most: Value) -> impl Iterator<Item = Value> {
    (0..Value::BITS - most.leading_zeros()).rev().map(|shift| 1 << shift)
}
