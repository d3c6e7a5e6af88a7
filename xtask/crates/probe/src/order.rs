//! Where the values of a run come from.

use std::sync::Arc;

use crate::draw::{Drawer, Plan};
use crate::read::{Read, Shape, Spec, Stop, Value};

#[derive(Clone)]
pub enum Order {
    /// At random. The reads are those of a sample, to take after.
    Draw(Plan, Vec<Read>),
    /// As near to these as the bounds now allow, so that any edit of them is still an input.
    Replay(Vec<Read>),
    Parse(String),
}

/// An order being carried out.
pub struct Supply {
    order: Order,
    drawer: Drawer,
    /// The next read to replay, or the next byte to parse.
    cursor: usize,
}

impl Supply {
    pub fn new(order: Order) -> Self {
        Self { order, drawer: Drawer::default(), cursor: 0 }
    }

    /// How many digits a fraction of this name has after the point.
    pub(crate) fn decimals(&self, name: &str) -> u32 {
        match &self.order {
            Order::Draw(_, reads) | Order::Replay(reads) => reads
                .iter()
                .find(|read| read.spec.name == name)
                .map_or(2, |read| read.spec.decimals),
            Order::Parse(text) => {
                let fractions = text.split_whitespace().filter_map(|token| token.split_once('.'));
                fractions.map(|(_, digits)| digits.len().min(9) as u32).max().unwrap_or(0)
            }
        }
    }

    pub fn read(&mut self, spec: Arc<Spec>) -> Result<Read, Stop> {
        if spec.least > spec.most || spec.least_width > spec.most_width {
            return Err(Stop::Refused(format!("the bounds of {} leave no value", spec.name)));
        }
        let mut breaks = 0;
        let values = match &self.order {
            Order::Draw(plan, model) => self.drawer.draw(plan, model, &spec)?,
            Order::Replay(reads) => {
                // Skipping ahead drops the items of a list that has become shorter.
                let is_like =
                    |old: &Read| (&old.spec.name, old.spec.shape) == (&spec.name, spec.shape);
                let skipped = reads[self.cursor..].iter().position(is_like);
                self.cursor += skipped.map_or(0, |skipped| skipped + 1);
                replay(skipped.map(|_| &reads[self.cursor - 1]), &spec)
            }
            Order::Parse(text) => {
                let mut rest = &text[self.cursor..];
                breaks = rest[..rest.len() - rest.trim_start().len()].matches('\n').count();
                let misfit = || {
                    Stop::Refused(format!("the text has no valid {} where one is read", spec.name))
                };
                let values = parse(&mut rest, &spec).ok_or_else(misfit)?;
                self.cursor = text.len() - rest.len();
                values
            }
        };
        let width = values.len().checked_div(spec.height).unwrap_or(0);
        Ok(Read { spec, values, width, lists_ended: 0, breaks })
    }
}

fn replay(old: Option<&Read>, spec: &Spec) -> Vec<Value> {
    let width = old.map_or(0, |old| old.width).clamp(spec.least_width, spec.most_width);
    let value = |at: usize| {
        let (row, column) = (at / width, at % width);
        let old = old
            .filter(|old| column < old.width)
            .and_then(|old| old.values.get(row * old.width + column));
        spec.clamp(old.copied().unwrap_or(0))
    };
    (0..spec.height * width).map(value).collect()
}

fn parse(rest: &mut &str, spec: &Spec) -> Option<Vec<Value>> {
    if spec.shape == Shape::More {
        return Some(vec![Value::from(!rest.trim_start().is_empty())]);
    }
    let mut token = || {
        let text = rest.trim_start();
        let token;
        (token, *rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        token
    };
    let mut values = Vec::new();
    for _ in 0..spec.height {
        if spec.alphabet.is_empty() {
            for _ in 0..spec.least_width {
                values.push(
                    scaled(token(), spec.decimals).filter(|&value| spec.clamp(value) == value)?,
                );
            }
        } else {
            let row = Some(token())
                .filter(|row| (spec.least_width..=spec.most_width).contains(&row.len()))?;
            for letter in row.chars() {
                values.push(spec.alphabet.find(letter)? as Value);
            }
        }
    }
    Some(values)
}

/// A number's text as a whole multiple of its last decimal.
pub fn scaled(text: &str, decimals: u32) -> Option<Value> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = decimals as usize;
    whole
        .contains(char::is_numeric)
        .then(|| format!("{whole}{fraction:0<digits$.digits$}").parse().ok())?
}
