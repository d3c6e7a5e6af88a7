//! Edits that make numbers and letters simpler, and leave the sizes alone.

use std::collections::BTreeSet;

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
    let kinds = Vec::from_iter(numbers.iter().map(|&(_, value)| value).collect::<BTreeSet<_>>());
    let largest = kinds.iter().map(|value| value.saturating_abs()).max().unwrap_or(0);
    let names: BTreeSet<_> = numbers.iter().map(|&(name, _)| name).collect();
    let mut edits = Vec::new();

    // These move all numbers at once, or all of a name, which keeps their order or their differences.
    for only in
        [None].into_iter().chain(names.iter().copied().map(Some).filter(|_| names.len() > 1))
    {
        let is_moved = move |name| only.is_none_or(|only| only == name);
        let kinds = kinds.clone();
        let zero =
            kinds.partition_point(|&value| value < 0) as Value - Value::from(!kinds.contains(&0));
        let rank = move |value| kinds.partition_point(|&other| other < value) as Value - zero;
        let ranked = move |_, name, value| if is_moved(name) { rank(value) } else { value };
        edits.push(on_numbers(format, ranked));
        for by in halvings(largest).filter(|&by| by > 2).step_by(4).chain([2]) {
            edits.push(on_numbers(
                format,
                move |_, name, value| if is_moved(name) { value / by } else { value },
            ));
        }
    }
    for &from in kinds.iter().filter(|_| kinds.len() <= MOST_KINDS) {
        for to in [0, from / 2, from - from.signum()] {
            edits.push(on_numbers(
                format,
                move |_, _, value| if value == from { to } else { value },
            ));
        }
    }
    for block in blocks(numbers.len()) {
        edits.push(on_numbers(
            format,
            move |at, name, value| if block.contains(&at) { simplest(name) } else { value },
        ));
    }

    let patterns = format.names.iter().filter_map(|name| name.pattern());
    let mut alphabet = Vec::from_iter(patterns.flat_map(|pattern| pattern.alphabet.clone()));
    alphabet.sort_by_key(|&letter| rank(letter));
    alphabet.dedup();
    for &from in letters.iter().take(MOST_KINDS) {
        let unused = alphabet.iter().filter(|letter| !letters.contains(letter)).take(1);
        for &to in alphabet.iter().take(2).chain(unused).filter(|&&to| rank(to) < rank(from)) {
            edits.push(on_letters(move |_, letter| if letter == from { to } else { letter }));
        }
    }
    for block in blocks(letter_count) {
        for (&to, block) in alphabet.iter().take(2).map(|to| (to, block.clone())) {
            edits.push(on_letters(move |at, letter| if block.contains(&at) { to } else { letter }));
        }
    }

    for step in halvings(largest) {
        edits.push(on_numbers(format, move |_, _, value| {
            (value.saturating_abs() - step).max(0) * value.signum()
        }));
    }
    for (place, &(name, value)) in numbers.iter().enumerate().take(MOST_SINGLES) {
        let (far, sign) = (
            value.saturating_sub(simplest(name)).saturating_abs(),
            value.saturating_sub(simplest(name)).signum(),
        );
        for far in (0..far.min(4)).chain(halvings(far).map(|step| far - step)) {
            let new = simplest(name) + sign * far;
            edits.push(on_numbers(format, move |at, _, old| if at == place { new } else { old }));
        }
    }
    edits
}

/// `change` is given each number's place among them all, its name and its value.
fn on_numbers<'a>(
    format: &'a Format,
    change: impl Fn(usize, NameId, Value) -> Value + Sync + 'a,
) -> Edit<'a> {
    Box::new(move |parts| {
        let mut places = 0..;
        Part::change(parts, &mut |part| match part {
            Part::Number(name, value) if !format.names[*name].is_size => {
                *value = change(places.next().unwrap_or(0), *name, *value)
            }
            _ => {}
        });
    })
}

fn on_letters<'a>(change: impl Fn(usize, char) -> char + Sync + 'a) -> Edit<'a> {
    Box::new(move |parts| {
        let mut places = 0..;
        Part::change(parts, &mut |part| {
            if let Part::Word(_, letters) = part {
                letters
                    .iter_mut()
                    .zip(&mut places)
                    .for_each(|(letter, at)| *letter = change(at, *letter));
            }
        });
    })
}

/// The powers of two up to `most`, largest first.
fn halvings(most: Value) -> impl Iterator<Item = Value> {
    (0..Value::BITS - most.leading_zeros()).rev().map(|shift| 1 << shift)
}
