//! What the readers of a Rust solution tell of its input, for a problem that has no `format.txt`.
//!
//! `traces` runs the solution on the samples and on variants of them, and notes what it reads.
//! `outline` finds the loops in that, with `formula` for their counts and for the bounds. `writer`
//! puts it into the words of a format file. From there on it is a format like any other. Where
//! none fits, `scripts` has the solution itself lead the way through an input, and `replay` lets
//! that be shrunk.

mod formula;
mod outline;
mod replay;
mod scripts;
mod traces;
mod writer;

use anyhow::{anyhow, Result};
use referee::Case;

use crate::draw::draw;
use crate::format::Format;
use crate::size::{Round, Size};
pub use replay::Replay;
use scripts::Scripts;
pub use traces::Probe;
use writer::Draft;

pub enum Learned {
    Format(Box<Guess>),
    Irregular(Scripts),
}

pub struct Guess {
    pub text: String,
    pub format: Format,
    /// With the rules that the samples happen to keep, for when the solution refuses an input.
    pub like_samples: Option<Format>,
}

pub fn learn(probe: &Probe, cases: &[Case]) -> Result<Learned> {
    let (sites, traces, samples) = probe.explore(cases).map_err(|error| {
        anyhow!("{error:#}. Say what an input is in format.txt (docs/format.md), or give a generator with --gen FILE")
    })?;
    let draft = outline::of(&sites, traces.clone()).and_then(|nodes| writer::write(&sites, &nodes));
    Ok(match draft.and_then(|draft| guess(&draft, samples)) {
        Some(guess) if !falls_short(&guess.format, probe)? => Learned::Format(Box::new(guess)),
        _ => Learned::Irregular(Scripts::new(probe, sites, traces)?),
    })
}

/// A count may fit the samples by chance. The solution then often wants more than was drawn.
fn falls_short(format: &Format, probe: &Probe) -> Result<bool> {
    let mut shortfalls = 0;
    for (turn, size) in [Size::Tiny, Size::Small].into_iter().cycle().enumerate().take(30) {
        if let Some(drawn) = draw(format, Round { size, turn, seed: turn as u64 }, |_| {}) {
            shortfalls += usize::from(probe.reads_past(&drawn.text)?);
        }
    }
    Ok(shortfalls >= 3)
}

/// `None` if the draft fits no sample.
fn guess(draft: &Draft, mut samples: Vec<&str>) -> Option<Guess> {
    let parse = |text: &str| Format::parse(text).ok().flatten();
    let text = draft.text(&[]);
    let format = parse(&text)?;
    samples.retain(|sample| format.read(sample).is_ok());
    samples.first()?;

    let (mut kept, mut like_samples) = (Vec::new(), None);
    let keeps_sizes = |other: &Format| {
        let mut pairs = format.names.iter().zip(&other.names);
        pairs.all(|(a, b)| !a.is_size || a.bounds.most == b.bounds.most)
    };
    for hint in 0..draft.hints.len() {
        let stricter = parse(&draft.text(&[&kept[..], &[hint]].concat())).filter(keeps_sizes);
        if let Some(stricter) =
            stricter.filter(|format| samples.iter().all(|sample| format.read(sample).is_ok()))
        {
            kept.push(hint);
            like_samples = Some(stricter);
        }
    }
    Some(Guess { text, format, like_samples })
}
