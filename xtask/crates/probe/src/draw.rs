//! Drawing values at random. Each name keeps one style for a whole input, since mistakes show on
//! inputs that are all small, all equal, sorted or at a bound far more than on uniform noise.

use std::collections::{HashMap, HashSet};

use crate::grids;
use crate::read::{Read, Shape, Spec, Stop, Value};
use crate::rng::Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Picks the styles. They can be tried on a small input and then used for a large one.
    pub style_seed: u64,
    pub value_seed: u64,
    pub values: Values,
    /// For each name that sets a size, how far above its least it may lie: from, to.
    pub counts: Vec<(String, Value, Value)>,
    /// After this many values every count is its least, and at four times as many the run stops.
    pub room: usize,
    /// After this many reads a count is its least too, which ends an input that runs until a 0.
    pub most_repeats: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    NearZero,
    Any,
    AtBounds,
}

#[derive(Clone, Copy)]
enum Window {
    NearZero(Value),
    Anywhere,
    AnyMagnitude,
    EitherEnd,
    /// Within this of the most, or of the least.
    Top(Value),
    Bottom(Value),
}

#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    Random,
    Rising,
    Falling,
    Distinct,
    /// The ends of a tree's edges: a new vertex, and any earlier one or the latest.
    Child,
    Parent,
    Latest,
}

/// The values drawn for one name.
pub struct Stream {
    window: Window,
    sequence: Sequence,
    drawn: usize,
    last: Option<Value>,
    used: HashSet<Value>,
}

impl Stream {
    pub fn new(plan: &Plan, spec: &Spec, is_vertex: bool) -> Self {
        use {Sequence::*, Window::*};
        let (mut shared, mut own) =
            (Rng(plan.style_seed), Rng::for_name(plan.style_seed, &spec.name));
        // Values that are compared with each other should be of one size.
        let spans = [1, 2, 3, 4, 6, 10, 10, 20, 50];
        let span = [shared.pick(&spans), own.pick(&spans)][usize::from(own.one_in(3))];
        let near = NearZero(span * 10i128.pow(spec.decimals));
        let is_narrow = is_vertex || spec.most.abs_diff(spec.least) <= 12;
        let window = match plan.values {
            Values::AtBounds if is_vertex => own.pick(&[Anywhere, Anywhere, Anywhere, EitherEnd]),
            Values::AtBounds => own.pick(&[
                Top(0),
                Top(0),
                Top(span),
                Top(span),
                Anywhere,
                Anywhere,
                EitherEnd,
                Bottom(0),
            ]),
            _ if is_narrow && !own.one_in(6) => Anywhere,
            Values::NearZero => near,
            Values::Any => own.pick(&[
                near,
                near,
                near,
                Anywhere,
                Anywhere,
                AnyMagnitude,
                EitherEnd,
                Top(span),
                Bottom(span),
            ]),
        };
        let sequence = match is_vertex && shared.one_in(4) {
            true => own.pick(&[Child, Child, Parent, Latest]),
            false if is_vertex => own.pick(&[Random, Random, Random, Random, Random, Distinct]),
            false => own.pick(&[
                Random, Random, Random, Random, Random, Random, Distinct, Distinct, Rising, Falling,
            ]),
        };
        Self { window, sequence, drawn: 0, last: None, used: HashSet::new() }
    }

    pub fn distinct(self) -> Self {
        Self { sequence: Sequence::Distinct, ..self }
    }

    fn in_window(&self, rng: &mut Rng, spec: &Spec) -> Value {
        let around = |rng: &mut Rng, centre: Value, span: Value| {
            rng.between(
                spec.clamp(centre.saturating_sub(span)),
                spec.clamp(centre.saturating_add(span)),
            )
        };
        match self.window {
            Window::NearZero(span) => around(rng, spec.simplest(), span),
            Window::Anywhere => rng.between(spec.least, spec.most),
            Window::AnyMagnitude => {
                let span = 1
                    << rng
                        .below(spec.most.abs_diff(spec.least).max(1).ilog2().min(125) as usize + 2);
                around(rng, spec.simplest(), span)
            }
            Window::EitherEnd => rng.pick(&[spec.least, spec.most]),
            Window::Top(span) => around(rng, spec.most, span),
            Window::Bottom(span) => around(rng, spec.least, span),
        }
    }

    /// `length` is a guess at how many values this stream will give.
    pub fn next(&mut self, rng: &mut Rng, spec: &Spec, length: Value) -> Value {
        let (fresh, turn) = (self.in_window(rng, spec), self.drawn as Value);
        let range = spec.most.saturating_sub(spec.least);
        let value = match (self.sequence, self.last) {
            (Sequence::Rising | Sequence::Falling, Some(last)) if turn % length != 0 => {
                let step = (fresh.abs_diff(self.in_window(rng, spec)) as Value / length)
                    .saturating_mul(2)
                    + rng.between(0, 1);
                last.saturating_add(if self.sequence == Sequence::Rising { step } else { -step })
            }
            (Sequence::Distinct, _) => {
                if self.used.len() as Value > range {
                    self.used.clear();
                }
                let (mut value, mut span) = (fresh, 1 as Value);
                while !self.used.insert(value) {
                    span = span.saturating_mul(2);
                    value = rng.between(
                        spec.clamp(fresh.saturating_sub(span)),
                        spec.clamp(fresh.saturating_add(span)),
                    );
                }
                value
            }
            (Sequence::Child, _) => spec.least + 1 + turn % range.max(1),
            (Sequence::Parent, _) => spec.least + rng.between(0, turn % range.max(1)),
            (Sequence::Latest, _) => spec.least + turn % range.max(1),
            _ => fresh,
        };
        self.drawn += 1;
        *self.last.insert(spec.clamp(value))
    }
}

#[derive(Default)]
pub struct Drawer {
    rng: Option<Rng>,
    streams: HashMap<String, Stream>,
    /// For each count, how often it has been drawn, and its latest value.
    counts: HashMap<String, (usize, Value)>,
    items_left: Option<Value>,
    last_vertex: Option<Value>,
    edges: HashSet<(Value, Value)>,
    values_drawn: usize,
}

impl Drawer {
    pub fn draw(&mut self, plan: &Plan, model: &[Read], spec: &Spec) -> Result<Vec<Value>, Stop> {
        let mut rng = self.rng.take().unwrap_or(Rng(plan.value_seed));
        let is_count = plan.counts.iter().any(|(name, ..)| *name == spec.name);
        let width = match spec.shape {
            Shape::Word => self.count(
                &mut rng,
                plan,
                &spec.name,
                spec.least_width as Value,
                spec.most_width.min(1 << 24) as Value,
            ) as usize,
            _ => spec.least_width,
        };
        self.values_drawn = self.values_drawn.saturating_add(width.saturating_mul(spec.height));
        if self.values_drawn > 4 * plan.room {
            return Err(Stop::TooLarge);
        }
        let values = match spec.shape {
            Shape::Number if is_count => {
                vec![self.count(&mut rng, plan, &spec.name, spec.least, spec.most)]
            }
            Shape::Number => vec![self.number(&mut rng, plan, spec)],
            Shape::Word => word(&mut rng, plan, spec, width),
            Shape::Grid => grids::draw(&mut rng, plan, spec, model),
            Shape::More => {
                let left = self
                    .items_left
                    .unwrap_or_else(|| self.count(&mut rng, plan, &spec.name, 1, 100));
                self.items_left = Some(left - 1);
                vec![Value::from(left > 0 && self.values_drawn <= plan.room)]
            }
        };
        self.rng = Some(rng);
        Ok(values)
    }

    fn count(
        &mut self,
        rng: &mut Rng,
        plan: &Plan,
        name: &str,
        least: Value,
        most: Value,
    ) -> Value {
        let (from, to) = plan
            .counts
            .iter()
            .find(|count| count.0 == name)
            .map_or((0, 5), |count| (count.1, count.2));
        let (times, value) = self.counts.entry(name.into()).or_default();
        *times += 1;
        let base = least.max(0).min(most);
        let [from, to] = [from, to].map(|reach| base.saturating_add(reach).min(most));
        let is_spent = self.values_drawn > plan.room || *times > plan.most_repeats;
        *value = if is_spent { base } else { rng.between(from, to).max(rng.between(from, to)) };
        // What was distinct among the old items may come again among the new.
        if *times > 1 {
            self.streams.clear();
            self.edges.clear();
        }
        *value
    }

    fn number(&mut self, rng: &mut Rng, plan: &Plan, spec: &Spec) -> Value {
        let counts = || self.counts.values().map(|&(_, value)| value);
        let is_vertex = counts()
            .any(|count| matches!((spec.least, count.saturating_sub(spec.most)), (1, 0) | (0, 1)));
        let length = counts().max().unwrap_or(0).max(2);
        if !self.streams.contains_key(&spec.name) {
            self.streams.insert(spec.name.clone(), Stream::new(plan, spec, is_vertex));
        }
        let stream = self.streams.get_mut(&spec.name).expect("it was just added");
        let mut value = stream.next(rng, spec, length);
        // Many statements promise a graph with no loops and no doubled edges.
        let wants_simple_graph = !Rng::for_name(plan.style_seed, "graph").one_in(3);
        if let Some(other) = self
            .last_vertex
            .filter(|_| is_vertex && wants_simple_graph && stream.sequence == Sequence::Random)
        {
            for _ in 0..20 {
                if value != other && self.edges.insert((value.min(other), value.max(other))) {
                    break;
                }
                value = rng.between(spec.least, spec.most);
            }
        }
        self.last_vertex = is_vertex.then_some(value);
        value
    }
}

/// The words of an input share a few letters, so that they have something in common.
fn word(rng: &mut Rng, plan: &Plan, spec: &Spec, length: usize) -> Vec<Value> {
    let mut style = Rng::for_name(plan.style_seed, "letters");
    let kinds = style.pick(&[1, 2, 2, 2, 3, 3, 4, 6, 256, 256]);
    let first = style.pick(&[0, 0, spec.most + 1 - kinds]);
    let (least, most) = (spec.clamp(first), spec.clamp(first + kinds - 1));
    (0..length).map(|_| rng.between(least, most)).collect()
}
