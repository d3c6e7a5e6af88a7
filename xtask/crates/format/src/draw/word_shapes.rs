//! The shapes of words: of one letter, periodic, balanced, or made of earlier words.

use fastrand::Rng;
use itertools::Itertools;

use super::chance::{any, one_in};
use super::plan::Distribution::{self, *};
use super::sampler::Sampler;
use super::style::Order;
use crate::model::Place;
use Shape::*;

/// So many tries at a word have a shape, and so many keep to a few letters.
const TRIES_WITH_SHAPE: usize = 2;
const TRIES_WITH_FEW_LETTERS: usize = 4;
/// The few letters are chosen among so many, of an alphabet such as all of Hangul.
const MOST_LETTERS: usize = 500;

const BRACKETS: [[char; 2]; 4] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>']];
const SHAPES: [Shape; 12] = [
    Random, Random, Random, Nested, Random, Runs, Periodic, Palindrome, Random, OddEnd, Periodic,
    Nested,
];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Random,
    OneLetter,
    /// One letter but for the last, which a naive search finds out latest.
    OddEnd,
    Periodic,
    Palindrome,
    Runs,
    /// Each opening of a bracket is closed.
    Nested,
}

/// Now and then, a word made of earlier ones: a copy, a piece, a near miss, or two together.
pub fn relative(sampler: &mut Sampler, place: &Place, alphabet: &[char]) -> Option<Vec<char>> {
    let rng = &mut sampler.rng;
    if !sampler.plan.has_echoes() || rng.u8(..10) >= sampler.styles[place.name].echo + 2 {
        return None;
    }
    let is_kin = |words: &&Vec<Vec<char>>| {
        let first_letter = words.last().and_then(|word| word.first());
        first_letter.is_some_and(|letter| alphabet.contains(letter))
    };
    let earlier = rng.choice(sampler.state.words.iter().filter(is_kin).collect_vec())?;
    let mut word = rng.choice(earlier)?.clone();
    let other = rng.choice(earlier)?;
    let a = rng.usize(..=word.len());
    let b = rng.usize(..=word.len());
    match rng.u8(..10) {
        0 => word.truncate(a.max(1)),
        1 => word = word.split_off(a.saturating_sub(1)),
        2 | 7 => word = word[a.min(b)..a.max(b)].into(),
        3 => word.extend(other),
        4 => word = [&word[..a], other, &word[a..]].concat(),
        5 => {
            let letter = *rng.choice(alphabet)?;
            if b % 2 == 1 && a < word.len() {
                word[a] = letter;
            } else {
                word.insert(a, letter);
            }
        }
        6 if rng.bool() => word.reverse(),
        6 => rng.shuffle(&mut word),
        _ => {}
    }
    Some(word)
}

/// A word in the style of its name, on the try that has `attempt` others before it.
pub fn styled_word(
    sampler: &mut Sampler,
    place: &Place,
    alphabet: &[char],
    length: usize,
    attempt: usize,
) -> Vec<char> {
    // This gives the same choices for every word of an input, so that they have something in common.
    let mut shared = Rng::with_seed(sampler.plan.seed);
    let few = few_letters(&mut shared, alphabet, sampler.plan.distribution, attempt);
    let shape = if attempt < TRIES_WITH_SHAPE { shape_of(sampler, place) } else { Random };
    let mut word: Vec<char> = (0..length).map(|_| any(&mut sampler.rng, &few)).collect();
    match shape {
        Random => {}
        OneLetter => word.fill(few[0]),
        OddEnd => {
            word.fill(few[0]);
            if let Some(last) = word.last_mut() {
                *last = few[few.len() - 1];
            }
        }
        Periodic => {
            let mut period = vec![0, 1];
            for _ in 2..shared.usize(2..6) {
                period.push(shared.usize(..));
            }
            for (letter, index) in word.iter_mut().zip(period.iter().cycle()) {
                *letter = few[index % few.len()];
            }
        }
        Palindrome => {
            for at in 0..length / 2 {
                word[length - 1 - at] = word[at];
            }
        }
        Runs => word.sort_unstable(),
        Nested => nest(&mut word, alphabet, &mut sampler.rng),
    }
    word
}

fn few_letters(
    rng: &mut Rng,
    alphabet: &[char],
    distribution: Distribution,
    attempt: usize,
) -> Vec<char> {
    let all = alphabet.len();
    let mut kinds = any(rng, &[2, 2, 2, 3, 3, 4, 6, all, all]);
    if attempt >= TRIES_WITH_FEW_LETTERS || distribution == Uniform {
        kinds = all;
    }
    let mut letters = alphabet.to_vec();
    let way = rng.u8(..4);
    let takes_last = way == 0 || matches!(distribution, High | NearHigh);
    let takes_first = way == 1 || distribution == Low;
    if takes_last {
        letters.reverse();
    } else if !takes_first {
        letters.truncate(MOST_LETTERS);
        rng.shuffle(&mut letters);
    }
    letters.truncate(kinds);
    letters
}

fn shape_of(sampler: &Sampler, place: &Place) -> Shape {
    let style = sampler.styles[place.name];
    match sampler.plan.distribution {
        High | Low => OneLetter,
        NearHigh if sampler.state.words.iter().all(Vec::is_empty) => OneLetter,
        NearHigh => OddEnd,
        Uniform => Random,
        _ if style.order == Order::Constant => OneLetter,
        _ => sampler.plan.pick(&mut Rng::with_seed(style.seed), &SHAPES),
    }
}

/// Makes a word of balanced brackets, if its alphabet has any. Random ones are hardly ever balanced.
fn nest(word: &mut [char], alphabet: &[char], rng: &mut Rng) {
    let mut pairs = BRACKETS.to_vec();
    pairs.retain(|pair| pair.iter().all(|letter| alphabet.contains(letter)));
    let length = word.len();
    let is_deep = one_in(rng, 4);
    let mut to_close = Vec::new();
    for (at, letter) in word.iter_mut().enumerate() {
        let Some(&[opening, closing]) = rng.choice(&pairs) else { return };
        let has_room = to_close.len() + 1 < length - at;
        if to_close.is_empty() || has_room && (is_deep || rng.bool()) {
            to_close.push(closing);
            *letter = opening;
        } else {
            *letter = to_close.pop().expect("it is not empty");
        }
    }
}
