//! A format as plain data, and the questions that are asked of it.

use std::ops::Range;

use itertools::Itertools;

use crate::comparison::{Comparison, Relation};
use crate::expr::{Expr, NameId};
use crate::interval::{End, Interval, Value};
use crate::model::*;
use crate::position::{FormatError, Position};

/// What a round of nothing but fixed text is taken to add to an input.
const BYTES_OF_FIXED_TEXT: f64 = 4.0;

/// What an input is: a picture of its lines, and its rules.
#[derive(Default)]
pub struct Format {
    pub names: Vec<Name>,
    /// In the order of the picture.
    pub places: Vec<Place>,
    pub loops: Vec<Loop>,
    pub body: Vec<Item>,
    pub rules: Vec<Rule>,
    pub calls: Vec<Call>,
    /// The loop that is all of the input, if its rounds have nothing to do with each other.
    pub test_cases: Option<LoopId>,
    /// Its text, without comments.
    pub(crate) lines: Vec<String>,
}

/// How a rule compares two names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Related {
    pub relation: Relation,
    /// Whether the second name is on the left.
    pub is_swapped: bool,
}

impl Format {
    /// The text of a line of the format, to name a rule by.
    pub fn quote(&self, at: Position) -> &str {
        self.lines.get(at.line.wrapping_sub(1)).map_or("", |line| line.trim())
    }

    /// Where a quoted line stands.
    pub fn position_of(&self, quote: &str) -> Position {
        let line = self.lines.iter().position(|line| line.trim() == quote).unwrap_or(0);
        let indent = self.lines[line].chars().take_while(|c| c.is_whitespace()).count();
        Position { line: line + 1, column: indent + 1 }
    }

    /// The error for a rule that contradicts the others.
    pub(crate) fn impossible(&self, at: Position) -> FormatError {
        at.error(format!("no input can keep `{}` together with the other rules", self.quote(at)))
    }

    /// Adds a rule that every input is checked against.
    pub(crate) fn add_rule(&mut self, any_of: Vec<Comparison>, at: Position, scope: Scope) {
        let sides = any_of.iter().flat_map(|each| [&each.left, &each.right]);
        let names = sides.flat_map(Expr::names).sorted().dedup().collect();
        self.rules.push(Rule { any_of, at, scope, is_implied: false, names, conditions: vec![] });
    }

    /// Adds a rule that only guides the sampler.
    pub(crate) fn imply(&mut self, any_of: Vec<Comparison>, at: Position) {
        self.add_rule(any_of, at, None);
        self.rules.last_mut().expect("it was just added").is_implied = true;
    }

    pub(crate) fn body_mut(&mut self, scope: Scope) -> &mut Vec<Item> {
        match scope {
            Some(id) => &mut self.loops[id].body,
            None => &mut self.body,
        }
    }

    pub(crate) fn name_at(&self, place: PlaceId) -> &Name {
        &self.names[self.places[place].name]
    }

    /// The places where a name gets a value.
    pub(crate) fn places_of(&self, name: NameId) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(move |place| place.name == name)
    }

    /// The places of a scope's own lines, and of the loops in it.
    pub(crate) fn place_ids(&self, scope: Scope) -> Range<PlaceId> {
        match scope {
            Some(id) => self.loops[id].places.clone(),
            None => 0..self.places.len(),
        }
    }

    pub(crate) fn places_in(&self, scope: Scope) -> &[Place] {
        &self.places[self.place_ids(scope)]
    }

    /// A scope's own loop and the loops around it, outermost first.
    pub(crate) fn path_to(&self, mut scope: Scope) -> Vec<LoopId> {
        let mut path = Vec::new();
        while let Some(id) = scope {
            path.insert(0, id);
            scope = self.loops[id].parent;
        }
        path
    }

    /// The loops that must go round for a name to get a value. `None` if even then it may not.
    pub(crate) fn certain_path(&self, name: NameId) -> Option<Vec<LoopId>> {
        if let Some((_, scope)) = self.names[name].total() {
            return Some(self.path_to(scope));
        }
        let place = self.places_of(name).find(|place| place.choice.is_none())?;
        Some(place.path.clone())
    }

    /// The calls that name a place.
    pub(crate) fn calls_at<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Call> {
        place.calls.iter().map(|&call| &self.calls[call])
    }

    /// Whether a call gives a property to the values of this place alone.
    pub(crate) fn has_property(&self, place: &Place, property: Property) -> bool {
        self.calls_at(place).any(|call| call.property == property && call.names.len() == 1)
    }

    /// The rule `q in name` that a place's values must keep.
    pub(crate) fn membership(&self, place: &Place) -> Option<CallId> {
        place.calls.iter().copied().find(|&call| self.calls[call].property == Property::Member)
    }

    /// Whether a name is the first or the last letter of a word.
    pub(crate) fn is_letter(&self, name: NameId) -> bool {
        match self.names[name].kind {
            Kind::Total(Total::First(of) | Total::Last(of), _) => self.names[of].is_word(),
            _ => false,
        }
    }

    /// Whether a name counts the rounds of an `until` for which the format states no most.
    pub fn has_our_cap(&self, name: &Name) -> bool {
        let mut open = self.loops.iter().flat_map(|repeat| &repeat.until);
        open.any(|until| until.most.is_none() && self.name_at(until.rounds).text == name.text)
    }

    /// Whether an expression can differ from one round of a loop to the next.
    pub(crate) fn varies_in(&self, expr: &Expr, id: LoopId) -> bool {
        self.places_in(Some(id)).iter().any(|inner| expr.mentions(inner.name))
    }

    /// Whether a name is at most a size, as the end of an edge is at most the number of vertices.
    pub(crate) fn is_label(&self, name: NameId, size: NameId) -> bool {
        if self.names[name].is_size {
            return false;
        }
        let stated = self.rules.iter().filter(|rule| !rule.is_implied).filter_map(Rule::only);
        let orders = stated.filter(|only| only.relation.is_an_order());
        let mut bounds = orders.filter_map(|order| order.facing(name));
        bounds.any(|bound| bound.end == End::Upper && bound.other.names() == [size])
    }

    /// How the rules compare two names with each other, if they do. Of several ways, the strictest.
    pub(crate) fn relation(&self, first: NameId, second: NameId) -> Option<Related> {
        let mut all = Vec::new();
        for only in self.rules.iter().filter_map(Rule::only) {
            if let Some(facing) = only.facing(first)
                && facing.other.as_name() == Some(second)
            {
                all.push(Related { relation: only.relation, is_swapped: facing.end == End::Lower });
            }
        }
        all.into_iter().min()
    }

    /// About how long an input is whose names are at the tops of these intervals.
    pub(crate) fn bytes_at(&self, names: &[Interval]) -> f64 {
        let count = |&id: &LoopId| self.loops[id].count.over(names).most.max(0) as f64;
        let rounds = |path: &[LoopId]| path.iter().map(count).product::<f64>();
        let mut bytes = 0.0;
        for place in &self.places {
            let name = &self.names[place.name];
            let Interval { least, most } = names[place.name];
            let length = match name.kind {
                Kind::Word(_) => most as f64,
                Kind::Number => f64::from(length_of(name, least).max(length_of(name, most))),
                _ => continue,
            };
            let on_line = self.places.iter().filter(|other| other.line == place.line);
            let last_kind = on_line.filter_map(|other| other.choice).max().unwrap_or(0);
            bytes += (length + 1.0) * rounds(&place.path) / (last_kind + 1) as f64;
        }
        for (id, repeat) in self.loops.iter().enumerate() {
            if repeat.places.is_empty() {
                bytes += BYTES_OF_FIXED_TEXT * rounds(&self.path_to(Some(id)));
            }
        }
        bytes
    }
}

/// About how many characters a number takes.
fn length_of(name: &Name, value: Value) -> u32 {
    let digits = value.unsigned_abs().max(1).ilog10() + 1;
    let sign = if value < 0 { 1 } else { 0 };
    let zero_and_point = if name.decimals > 0 { 2 } else { 0 };
    digits + sign + zero_and_point
}
