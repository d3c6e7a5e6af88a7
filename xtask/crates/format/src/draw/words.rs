//! Words: a wish in some style, spelled as nearly as the pattern allows.

use fastrand::Rng;
use itertools::Itertools;

use super::chance::leaning_high;
use super::choose::{admits, choose};
use super::grids::grid;
use super::sampler::Sampler;
use super::speller::spell;
use super::totals::{Stretch, fit_totals};
use super::word_shapes::{relative, styled_word};
use crate::format::Format;
use crate::grid::Sides;
use crate::interval::Value;
use crate::model::{Place, PlaceId, Property, is_last_line};
use crate::pattern::Pattern;
use crate::position::Checked;
use crate::size::SIZE_LIMIT;
use crate::state::Key;

const MOST_TRIES: usize = 60;
/// So many tries at a word may be made of earlier words, and so many keep the length of the plan.
const TRIES_WITH_RELATIVES: usize = 2;
const TRIES_WITH_LENGTH: usize = 6;

/// Draws, writes and records the word of a place.
pub fn word(sampler: &mut Sampler, id: PlaceId, pattern: &Pattern) -> Checked {
    let place = &sampler.format.places[id];
    let word = if sampler.format.has_property(place, Property::Sorted) {
        next_in_order(sampler, id, pattern)?
    } else {
        fresh_word(sampler, id, pattern)?
    };
    if !word.is_empty() {
        sampler.writer.token().extend(&word);
    }
    sampler.state.record_word(place, word);
    Ok(())
}

/// All the words of the scope are drawn with the first, and then wait for their turns.
fn next_in_order(sampler: &mut Sampler, id: PlaceId, pattern: &Pattern) -> Checked<Vec<char>> {
    let place = &sampler.format.places[id];
    let scope = sampler.run_of(place);
    if sampler.is_first_in(place.name, scope) || sampler.sorted_words[place.name].is_empty() {
        let before = sampler.state.now.clone();
        let mut words = Vec::new();
        for _ in 0..sampler.remaining(place, scope) {
            sampler.state.now.copy_from_slice(&before);
            words.push(fresh_word(sampler, id, pattern)?);
        }
        words.sort();
        sampler.sorted_words[place.name] = words.into();
    }
    let word = sampler.sorted_words[place.name].pop_front().unwrap_or_default();
    sampler.state.check_word(place, pattern, &word)?;
    Ok(word)
}

fn fresh_word(sampler: &mut Sampler, id: PlaceId, pattern: &Pattern) -> Checked<Vec<char>> {
    let format = sampler.format;
    let place = &format.places[id];
    let before = sampler.state.now.clone();
    let mut violation = format.name_at(id).at;
    for attempt in 0..MOST_TRIES {
        sampler.state.now.copy_from_slice(&before);
        let mut word = spelling(sampler, id, pattern, attempt)?;
        if !place.calls.is_empty() {
            obey_calls(sampler, place, pattern, &mut word);
        }
        if let Err(broken) = sampler.state.check_word(place, pattern, &word) {
            violation = broken;
            continue;
        }
        let is_usable = !would_be_misread(format, id, &word)
            && !sampler.used.contains(&sampler.state, place, Key::Word(&word))
            && admits(sampler, id, word.len() as Value);
        if is_usable {
            sampler.used.insert(&sampler.state, place, Key::Word(&word));
            return Ok(word);
        }
    }
    Err(format.calls_at(place).next().map_or(violation, |call| call.at))
}

/// Writes the letters that the rules of a grid dictate, and replaces those that must not come twice.
fn obey_calls(sampler: &mut Sampler, place: &Place, pattern: &Pattern, word: &mut [char]) {
    let width = word.len();
    for (column, letter) in word.iter_mut().enumerate() {
        if let Some(forced) = sampler.state.forced_letter(place, column, width) {
            *letter = char::from_u32(forced.value as u32).unwrap_or(*letter);
        }
    }
    if sampler.format.has_property(place, Property::DistinctLetters) {
        replace_repeats(word, &pattern.alphabet, &mut sampler.rng);
    }
}

fn replace_repeats(word: &mut [char], alphabet: &[char], rng: &mut Rng) {
    let mut unused = alphabet.iter().copied().filter(|letter| !word.contains(letter)).collect_vec();
    rng.shuffle(&mut unused);
    for at in 1..word.len() {
        if word[..at].contains(&word[at]) {
            word[at] = unused.pop().unwrap_or(word[at]);
        }
    }
}

/// Whether a reader could not tell a word from its neighbours, or from the end of its loop.
fn would_be_misread(format: &Format, id: PlaceId, word: &[char]) -> bool {
    let place = &format.places[id];
    let own_loop = place.own_loop().map(|id| &format.loops[id]);
    if word.is_empty() {
        let is_in_list = own_loop.is_some_and(|own| own.is_list());
        if is_in_list || format.places.get(id + 1).is_some_and(|next| next.is_beside(place)) {
            return true;
        }
    }
    let Some(until) = own_loop.and_then(|own| own.until.as_ref()) else { return false };
    let text = String::from_iter(word);
    match &until.last_line {
        Some(last) => is_last_line(&text, last),
        None => text.trim().is_empty(),
    }
}

/// A word that matches the pattern. Later attempts give up on style, and then on length.
fn spelling(
    sampler: &mut Sampler,
    id: PlaceId,
    pattern: &Pattern,
    attempt: usize,
) -> Checked<Vec<char>> {
    let format = sampler.format;
    let place = &format.places[id];
    let has_totals = sampler.has_symbol_totals(place);
    let is_map = place.rows.is_some()
        && !format.has_property(place, Property::Distinct)
        && !format.has_property(place, Property::Sorted);
    let mut model = None;
    if attempt < TRIES_WITH_RELATIVES && !is_map {
        model = relative(sampler, place, &pattern.alphabet);
    }
    if pattern.is_a_choice && !has_totals {
        let any_choice = spell(pattern, None, &[], &sampler.state.now, &mut sampler.rng);
        return Ok(match model {
            Some(word) if pattern.matches(&word, &sampler.state.now) => word,
            _ => any_choice,
        });
    }

    let wished_length = wished_length(sampler, id, model.as_deref(), attempt);
    let length = choose(sampler, id, wished_length)? as usize;
    let mut wish = match model {
        _ if is_map && attempt == 0 => next_row(sampler, place, &pattern.alphabet, length),
        Some(word) if !word.is_empty() => word.into_iter().cycle().take(length).collect(),
        _ => styled_word(sampler, place, &pattern.alphabet, length, attempt),
    };
    if has_totals && !is_map {
        let mut cells = values(&wish);
        let cells_in_scope = sampler.remaining(place, sampler.run_of(place)).saturating_mul(length);
        let symbols = &values(&pattern.alphabet);
        fit_totals(
            sampler,
            place,
            Stretch { cells: &mut cells, cells_in_scope, sides: None, symbols },
        );
        wish = letters(cells);
    }
    if pattern.matches(&wish, &sampler.state.now) {
        return Ok(wish);
    }
    Ok(spell(pattern, Some(length), &wish, &sampler.state.now, &mut sampler.rng))
}

/// `None` leaves the length to the plan.
fn wished_length(
    sampler: &mut Sampler,
    id: PlaceId,
    model: Option<&[char]>,
    attempt: usize,
) -> Option<Value> {
    let range = sampler.base_range(id);
    if attempt >= TRIES_WITH_LENGTH && !range.is_empty() {
        return Some(leaning_high(&mut sampler.rng, range));
    }
    // A large input must mostly have long words, whatever they take after.
    let is_one_of_many = !sampler.format.places[id].path.is_empty();
    if !sampler.plan.is_large() || is_one_of_many && sampler.plan.turn % 2 == 1 {
        return model.map(|word| word.len() as Value);
    }
    None
}

/// The next row of a grid. All of it is drawn with the first.
fn next_row(sampler: &mut Sampler, place: &Place, alphabet: &[char], width: usize) -> Vec<char> {
    let scope = sampler.run_of(place);
    if sampler.is_first_in(place.name, scope) || sampler.wishes[place.name].len() < width {
        let height = place.rows.map_or(1, |rows| sampler.state.progress[rows].count);
        let sides = Sides { height, width };
        let count =
            sampler.remaining(place, scope).saturating_mul(width).min(SIZE_LIMIT).max(width);
        let symbols = &values(alphabet);
        let mut cells = grid(sampler, place, symbols, sides, count);
        if sampler.has_symbol_totals(place) {
            let stretch =
                Stretch { cells: &mut cells, cells_in_scope: count, sides: Some(sides), symbols };
            fit_totals(sampler, place, stretch);
        }
        sampler.wishes[place.name] = cells.into();
    }
    letters(sampler.wishes[place.name].drain(..width))
}

fn letters(values: impl IntoIterator<Item = Value>) -> Vec<char> {
    values.into_iter().filter_map(|value| char::from_u32(value as u32)).collect()
}

fn values(letters: &[char]) -> Vec<Value> {
    letters.iter().map(|&letter| letter as Value).collect()
}
