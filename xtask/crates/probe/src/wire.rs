//! Orders and reads as text, to pass between the tools and a probed solution.

use std::collections::HashMap;
use std::fmt::Write;
use std::str::FromStr;
use std::sync::Arc;

use crate::draw::{Plan, Values};
use crate::order::Order;
use crate::read::{Read, Shape, Spec, Stop};

/// Both lie in the folder that is the solution's first argument.
pub const ORDER_FILE: &str = "order";
pub const READS_FILE: &str = "reads";

const SHAPES: [Shape; 4] = [Shape::Number, Shape::Word, Shape::Grid, Shape::More];
const VALUES: [Values; 3] = [Values::NearZero, Values::Any, Values::AtBounds];

/// Writes a line for each read, after one for its spec if that is new.
#[derive(Default)]
pub struct Encoder {
    specs: HashMap<Arc<Spec>, usize>,
    pub text: String,
}

impl Encoder {
    pub fn read(&mut self, Read { spec, values, width, lists_ended, breaks }: &Read) {
        let (text, known) = (&mut self.text, self.specs.len());
        let id = *self.specs.entry(spec.clone()).or_insert_with(|| {
            let Spec { shape, name, alphabet, decimals, least, most, height, least_width, most_width } = &**spec;
            let shape = *shape as usize;
            *text += &format!("spec\t{shape}\t{name}\t{alphabet}\t{decimals}\t{least}\t{most}\t{height}\t{least_width}\t{most_width}\n");
            known
        });
        let _ = write!(text, "{id}\t{width}\t{lists_ended}\t{breaks}");
        let _ = values.iter().try_for_each(|value| write!(text, "\t{value}"));
        text.push('\n');
    }

    pub fn stop(&mut self, stop: &Stop) {
        self.text += &match stop {
            Stop::Refused(why) => format!("refused\t{}\n", one_field(why)),
            Stop::TooLarge => "large\n".into(),
            Stop::Unbounded(what) => format!("unbounded\t{}\n", one_field(what)),
        };
    }
}

pub fn one_field(text: &str) -> String {
    text.replace(['\t', '\n', '\r'], " ")
}

struct Fields<'a>(std::str::Split<'a, char>);

impl Fields<'_> {
    fn take<T: FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }
}

/// The reads, and what stopped them if anything did. A line that was cut short is dropped.
pub fn decode_reads(text: &str) -> Option<(Vec<Read>, Option<Stop>)> {
    let (mut specs, mut reads, mut stop) = (Vec::new(), Vec::new(), None);
    for line in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
        let mut fields = Fields(line.split('\t'));
        match fields.0.next()? {
            "refused" => stop = Some(Stop::Refused(fields.take()?)),
            "large" => stop = Some(Stop::TooLarge),
            "unbounded" => stop = Some(Stop::Unbounded(fields.take()?)),
            "spec" => specs.push(Arc::new(Spec {
                shape: SHAPES[fields.take::<usize>()?],
                name: fields.take()?,
                alphabet: fields.take()?,
                decimals: fields.take()?,
                least: fields.take()?,
                most: fields.take()?,
                height: fields.take()?,
                least_width: fields.take()?,
                most_width: fields.take()?,
            })),
            id => reads.push(Read {
                spec: specs.get(id.parse::<usize>().ok()?)?.clone(),
                width: fields.take()?,
                lists_ended: fields.take()?,
                breaks: fields.take()?,
                values: std::iter::from_fn(|| fields.take()).collect(),
            }),
        }
    }
    Some((reads, stop))
}

impl Order {
    pub fn encode(&self) -> String {
        let (header, reads) = match self {
            Self::Parse(text) => return format!("parse\n{text}"),
            Self::Replay(reads) => ("replay".into(), reads),
            Self::Draw(
                Plan { style_seed, value_seed, values, counts, room, most_repeats },
                reads,
            ) => {
                let counts =
                    counts.iter().map(|(name, from, to)| format!("\t{name}\t{from}\t{to}"));
                let (values, counts) = (*values as usize, counts.collect::<String>());
                (format!("draw\t{style_seed}\t{value_seed}\t{values}\t{room}\t{most_repeats}{counts}"), reads)
            }
        };
        let mut encoder = Encoder { text: header + "\n", ..Encoder::default() };
        reads.iter().for_each(|read| encoder.read(read));
        encoder.text
    }

    pub(crate) fn decode(text: &str) -> Option<Self> {
        let (header, body) = text.split_once('\n')?;
        let mut fields = Fields(header.split('\t'));
        Some(match fields.0.next()? {
            "parse" => Self::Parse(body.into()),
            "replay" => Self::Replay(decode_reads(body)?.0),
            _ => {
                let plan = Plan {
                    style_seed: fields.take()?,
                    value_seed: fields.take()?,
                    values: VALUES[fields.take::<usize>()?],
                    room: fields.take()?,
                    most_repeats: fields.take()?,
                    counts: std::iter::from_fn(|| {
                        Some((fields.take()?, fields.take()?, fields.take()?))
                    })
                    .collect(),
                };
                Self::Draw(plan, decode_reads(body)?.0)
            }
        })
    }
}
