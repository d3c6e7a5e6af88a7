//! The messages of the Competitive Companion browser extension.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::listener::listen;
use super::{Address, Import, Sample, INTERACTIVE_NOTE};

/// One of those that the extension sends to without being told.
pub const USUAL_PORT: u16 = 10043;
/// It loads the pages of a contest one by one.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    name: String,
    url: String,
    #[serde(default)]
    interactive: bool,
    /// In MB and in ms.
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<SentSample>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct SentSample {
    input: String,
    output: String,
}

#[derive(Clone, Deserialize, PartialEq)]
struct Batch {
    id: String,
    size: usize,
}

/// Waits for one problem, or for all of a contest, and gives each to `store`.
pub fn receive(
    port: u16,
    tell: fn(String),
    mut store: impl FnMut(Import) -> Result<()>,
) -> Result<()> {
    let (port, messages) = listen(port, tell, |body| {
        let message: Message = serde_json::from_slice(body)
            .context("it is not a problem from Competitive Companion")?;
        Ok((Address::of_url(&message.url).context("its URL names no problem")?, message))
    })?;
    tell(format!("Listening on port {port}. Open a problem or a contest, and click Competitive Companion's plus."));
    let (mut address, mut message) = messages.recv()?;
    let (batch, mut names) = (message.batch.clone(), HashSet::new());
    let (size, mut received) = (batch.as_ref().map_or(1, |batch| batch.size), 0);
    loop {
        received += usize::from(message.batch == batch);
        // Some contests have all their problems on one page.
        if message.batch == batch && !names.insert(address.name.clone()) {
            address.name += &format!("_{received}");
        }
        store(import(address, message))?;
        if received >= size {
            return Ok(());
        }
        (address, message) = messages
            .recv_timeout(PATIENCE)
            .with_context(|| format!("only {received} of {size} problems came"))?;
    }
}

fn import(address: Address, message: Message) -> Import {
    let sample = |(number, SentSample { input, output })| Sample { number, input, output };
    let mut import = Import {
        title: message.name,
        time_seconds: message.time_limit.map(|milliseconds| milliseconds / 1000.0),
        memory_mb: message.memory_limit.map(|megabytes| megabytes as u32),
        samples: (1..).zip(message.tests).map(sample).collect(),
        ..Import::new(address)
    };
    import.notes.extend(message.interactive.then(|| INTERACTIVE_NOTE.into()));
    if import.address.is_on_boj() {
        import.notes.push("the extension drops BOJ's marks for no extra time and for many right answers; look for them on the page".into());
    }
    import.with_notes_on_gaps()
}
