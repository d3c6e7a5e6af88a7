//! The walk through a format's picture that writes an input.

use std::ops::Range;

use super::choose::number;
use super::kinds::kind_of;
use super::pairs::wish_for_pairs;
use super::sampler::Sampler;
use super::words::word;
use crate::conclude::conclude;
use crate::interval::Value;
use crate::model::*;
use crate::position::Checked;
use crate::size::SIZE_LIMIT;
use crate::solve::propagate;
use crate::state::{Candidates, Key, Progress};

/// How many earlier values are tried for the `q` of `q in name`.
const MOST_MEMBERS_TRIED: usize = 100;

/// Draws a block of the picture.
pub fn items(sampler: &mut Sampler, items: &[Item]) -> Checked {
    for item in items {
        match *item {
            Item::Line(ref own) => line(sampler, own)?,
            Item::Repeat(id) => repeat(sampler, id)?,
            Item::Settle(total) => {
                sampler.state.settle(total);
                propagate(sampler.format, &mut sampler.state.now, total..total + 1)?;
            }
            Item::Check(_) | Item::Call(_) => {
                conclude(&mut sampler.state, item).map_err(|violation| violation.rule)?;
            }
        }
    }
    Ok(())
}

/// Draws a `repeat`, or a list on one line.
fn repeat(sampler: &mut Sampler, id: LoopId) -> Checked {
    let repeat = &sampler.format.loops[id];
    if let Some(until) = &repeat.until {
        number(sampler, until.rounds)?;
    }
    let count = repeat.count.over(&sampler.state.now).value().ok_or(repeat.at)?;
    repeat.at.demands((0..=SIZE_LIMIT as Value).contains(&count))?;
    if count > 0 {
        rounds(sampler, id, count as usize)?;
    }
    if let Some(last) = repeat.last_line() {
        sampler.writer.token().push_str(last);
        if !repeat.is_list() {
            sampler.writer.end_line();
        }
    }
    Ok(())
}

fn rounds(sampler: &mut Sampler, id: LoopId, count: usize) -> Checked {
    let repeat = &sampler.format.loops[id];
    let before = sampler.state.now.clone();
    forget(sampler, repeat.places.clone());
    let mut pairs = None;
    if repeat.is_plain {
        for place in repeat.places.clone() {
            sampler.guards[place].settle(&sampler.format.places[place], &sampler.state.now);
        }
        pairs = wish_for_pairs(sampler, id, count);
    }
    let base = sampler.state.now.clone();
    for round in 0..count {
        sampler.state.now.copy_from_slice(&base);
        sampler.state.begin_round(id, Progress { round, count });
        if let Some(pairs) = &mut pairs {
            for (&name, value) in pairs.names.iter().zip(&mut pairs.values) {
                sampler.wishes[name].push_back(value);
            }
        }
        let start = sampler.writer.text.len();
        if repeat.is_list() {
            for place in repeat.values() {
                value(sampler, place)?;
            }
        } else {
            items(sampler, &repeat.body)?;
        }
        let text = &sampler.writer.text;
        repeat
            .at
            .demands(!looks_like_its_end(repeat, &text[start..]) && text.len() <= SIZE_LIMIT)?;
    }
    sampler.state.now = before;
    Ok(())
}

/// Whether a reader would take a round for the end of its loop.
fn looks_like_its_end(repeat: &Loop, round: &str) -> bool {
    let Some(until) = &repeat.until else { return false };
    match until.last_line.as_deref() {
        last if repeat.is_list() => round.split_ascii_whitespace().next() == last,
        Some(last) => round.lines().next().is_none_or(|line| is_last_line(line, last)),
        None => round.trim().is_empty(),
    }
}

/// A name that comes twice in the picture starts afresh, and so does all that it had narrowed.
fn forget(sampler: &mut Sampler, places: Range<PlaceId>) {
    let format = sampler.format;
    let (earlier, later) = format.places.split_at(places.start);
    let was_read = |name| earlier.iter().any(|place| place.name == name);
    let own = &format.places[places];
    if !own.iter().any(|place| was_read(place.name)) {
        return;
    }
    let now = &mut sampler.state.now;
    for place in own {
        for &name in place.awaited.iter().chain([&place.name]) {
            now[name] = sampler.plan.ranges[name];
        }
    }
    for place in later.iter().filter(|place| !was_read(place.name)) {
        now[place.name] = sampler.plan.ranges[place.name];
    }
    // A dead end shows when the value is chosen.
    let _ = propagate(format, now, 0..format.names.len());
}

fn line(sampler: &mut Sampler, line: &Line) -> Checked {
    let kind = if line.kinds.len() == 1 { 0 } else { kind_of(sampler, line) };
    for piece in &line.kinds[kind] {
        match piece {
            Piece::Text(text) if text.is_empty() => {}
            Piece::Text(text) => sampler.writer.token().push_str(text),
            Piece::Value(place) => value(sampler, *place)?,
            Piece::List(id) => repeat(sampler, *id)?,
        }
    }
    sampler.writer.end_line();
    Ok(())
}

#[inline]
fn value(sampler: &mut Sampler, id: PlaceId) -> Checked {
    let format = sampler.format;
    if !sampler.guards[id].is_plain {
        forget(sampler, id..id + 1);
    }
    if let Some(call) = format.membership(&format.places[id]) {
        return format.calls[call].at.demands(add_member(sampler, id));
    }
    let name = format.name_at(id);
    if let Some(pattern) = name.pattern() {
        return word(sampler, id, pattern);
    }
    let value = number(sampler, id)?;
    name.write(sampler.writer.token(), value);
    Ok(())
}

/// Writes an earlier value for the `q` of `q in name`. Tells whether one was found.
fn add_member(sampler: &mut Sampler, id: PlaceId) -> bool {
    let place = &sampler.format.places[id];
    let name = sampler.format.name_at(id);
    let Candidates { name: source, indexes } =
        sampler.state.candidates(place).expect("it has that rule");
    for _ in 0..MOST_MEMBERS_TRIED {
        let Some(index) = sampler.rng.choice(indexes.clone()) else { break };
        let state = &mut sampler.state;
        if let Some(pattern) = name.pattern() {
            let word = state.words[source][index].clone();
            let is_legal = state.check_word(place, pattern, &word).is_ok();
            if is_legal && !sampler.used.contains(state, place, Key::Word(&word)) {
                sampler.used.insert(state, place, Key::Word(&word));
                sampler.writer.token().extend(&word);
                state.record_word(place, word);
                return true;
            }
        } else {
            let value = state.columns[source][index];
            let is_legal = state.check_number(place, value).is_ok();
            if is_legal && !sampler.used.contains(state, place, Key::Number(value)) {
                sampler.used.insert(state, place, Key::Number(value));
                name.write(sampler.writer.token(), value);
                state.record(place, value);
                return true;
            }
        }
    }
    false
}
