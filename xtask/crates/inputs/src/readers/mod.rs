//! A format learned from the readers of a Rust solution, for a problem that has no `format.txt`.
//!
//! `traces` runs the solution on the samples and on variants of them, and notes what it reads.
//! `outline` finds the loops in that, with `formula` for their counts and for the bounds. `writer`
//! puts it into the words of a format file. From there on it is a format like any other.

mod formula;
mod outline;
mod traces;
mod writer;

use anyhow::{anyhow, bail, Result};
use referee::Case;

use crate::format::Format;
pub use traces::Probe;

const CURE: &str =
    "Say what an input is in format.txt (docs/format.md), or give a generator with --gen FILE";

pub struct Learned {
    pub text: String,
    pub format: Format,
    /// With the rules that the samples happen to keep, for when the solution refuses an input.
    pub like_samples: Option<Format>,
}

pub fn learn(probe: &Probe, cases: &[Case]) -> Result<Learned> {
    let (sites, traces, samples) =
        probe.explore(cases).map_err(|error| anyhow!("{error:#}. {CURE}"))?;
    let too_irregular =
        || anyhow!("no format fits the way that {} reads its input. {CURE}", probe.file_name);
    let draft = writer::write(&sites, &outline::of(&sites, traces).ok_or_else(too_irregular)?)
        .ok_or_else(too_irregular)?;
    let parse = |text: &str| Format::parse(text).ok().flatten();
    let text = draft.text(&[]);
    let Some(format) =
        parse(&text).filter(|format| samples.iter().any(|sample| format.read(sample).is_ok()))
    else {
        bail!(too_irregular())
    };

    let samples: Vec<_> =
        samples.into_iter().filter(|sample| format.read(sample).is_ok()).collect();
    let (mut kept, mut like_samples) = (Vec::new(), None);
    for hint in 0..draft.hints.len() {
        let keeps_sizes = |other: &Format| {
            format
                .names
                .iter()
                .zip(&other.names)
                .all(|(a, b)| !a.is_size || a.bounds.most == b.bounds.most)
        };
        let stricter = parse(&draft.text(&[&kept[..], &[hint]].concat())).filter(keeps_sizes);
        if let Some(stricter) =
            stricter.filter(|format| samples.iter().all(|sample| format.read(sample).is_ok()))
        {
            kept.push(hint);
            like_samples = Some(stricter);
        }
    }
    Ok(Learned { text, format, like_samples })
}
