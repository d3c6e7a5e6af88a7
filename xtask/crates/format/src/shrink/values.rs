//! Edits that make numbers and letters simpler, and leave the sizes alone.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Edit, MOST_SINGLES, blocks};
use crate::{Format, NameId, Part, Value};

/// With more kinds of value than this, none is replaced everywhere.
const MOST_KINDS: usize = 32;

/// The lower, the simpler. Floor and plain letters are easier on the eye than other marks.
pub fn rank(letter: char) -> u128 {
    match letter {
        '.' => 0,
        '0'..='9' | 'a'..='z' | 'A'..='Z' => letter as u128,
        _ => 128 + letter as u128,
    }
}

/// Boldest first.
pub fn edits<'a>(format: &'a Format, parts: &[Part]) -> Vec<Edit<'a>> {
    let (mut numbers, mut letters, mut letter_count) = (Vec::new(), BTreeSet::new(), 0);
    Part::visit(parts, &mut |part| match part {
        Part::Number(name, value) if !format.names[*name].is_size => numbers.push((*name, *value)),
        Part::Word(_, word) => {
            letters.extend(word.iter().copied());
            letter_count += word.len();
        }
        _ => {}
    });
    let simplest = |name: NameId| format.names[name].simplest();
    let kinds = numbers.iter().map(|&(_, value)| value).sorted_unstable().dedup().collect_vec();
    let largest = kinds.iter().map(|value| value.saturating_abs()).max().unwrap_or(0);
    let names: BTreeSet<_> = numbers.iter().map(|&(name, _)| Some(name)).collect();
    let mut edits = Vec::new();

    // These move all numbers at once, or all of a name, which keeps their order or their differences.
    let zero =
        kinds.partition_point(|&value| value < 0) as Value - Value::from(!kinds.contains(&0));
    for &only in [&None].into_iter().chain(names.iter().filter(|_| names.len() > 1)) {
        let (is_moved, kinds) = (move |name| only.is_none_or(|only| only == name), kinds.clone());
        let rank = move |value| kinds.partition_point(|&other| other < value) as Value - zero;
        edits.push(on_numbers(format, move |_, name, it| is_moved(name).then(|| rank(it))));
        for by in halvings(largest).filter(|&by| by > 2).step_by(4).chain([2]) {
            edits.push(on_numbers(format, move |_, name, it| is_moved(name).then(|| it / by)));
        }
    }
    for &from in kinds.iter().filter(|_| kinds.len() <= MOST_KINDS) {
        for to in [0, from / 2, from - from.signum()] {
            edits.push(on_numbers(format, move |_, _, value| (value == from).then_some(to)));
        }
    }
    for block in blocks(numbers.len()) {
        edits.push(on_numbers(format, move |at, name, _| {
            block.contains(&at).then(|| simplest(name))
        }));
    }

    let alphabets = format.names.iter().flat_map(|name| name.pattern()).flat_map(|it| &it.alphabet);
    let alphabet = alphabets.copied().sorted_by_key(|&letter| rank(letter)).dedup().collect_vec();
    for &from in letters.iter().take(MOST_KINDS) {
        let unused = alphabet.iter().find(|letter| !letters.contains(letter));
        for &to in alphabet.iter().take(2).chain(unused).filter(|&&to| rank(to) < rank(from)) {
            edits.push(on_letters(move |_, letter| letter == from, to));
        }
    }
    for (block, &to) in iproduct!(blocks(letter_count), alphabet.iter().take(2)) {
        edits.push(on_letters(move |at, _| block.contains(&at), to));
    }

    for step in halvings(largest) {
        let nearer = move |value: Value| (value.saturating_abs() - step).max(0) * value.signum();
        edits.push(on_numbers(format, move |_, _, value| Some(nearer(value))));
    }
    for (place, &(name, value)) in numbers.iter().enumerate().take(MOST_SINGLES) {
        let offset = value.saturating_sub(simplest(name));
        let far = offset.saturating_abs();
        for far in (0..far.min(4)).chain(halvings(far).map(|step| far - step)) {
            let new = simplest(name) + offset.signum() * far;
            edits.push(on_numbers(format, move |at, _, _| (at == place).then_some(new)));
        }
    }
    edits
}

/// `change` is given each number's place among them all, its name and its value. `None` keeps it.
fn on_numbers<'a>(
    format: &'a Format,
    change: impl Fn(usize, NameId, Value) -> Option<Value> + Sync + 'a,
) -> Edit<'a> {
    Box::new(move |parts| {
        let mut places = 0..;
        Part::change(parts, &mut |part| match part {
            Part::Number(name, value) if !format.names[*name].is_size => {
                *value = change(places.next().unwrap_or(0), *name, *value).unwrap_or(*value)
            }
            _ => {}
        });
    })
}

fn on_letters<'a>(is_changed: impl Fn(usize, char) -> bool + Sync + 'a, to: char) -> Edit<'a> {
    Box::new(move |parts| {
        let mut places = 0..;
        Part::change(parts, &mut |part| {
            let Part::Word(_, word) = part else { return };
            for (letter, at) in word.iter_mut().zip(&mut places) {
                *letter = if is_changed(at, *letter) { to } else { *letter };
            }
        });
    })
}

/// The powers of two up to `most`, largest first.
fn halvings(most: Value) -> impl Iterator<Item = Value> {
    (0..Value::BITS - most.leading_zeros()).rev().map(|shift| 1 << shift)
}
