//! The messages of the Competitive Companion browser extension.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use referee::{Site, regex};
use serde::Deserialize;

use super::address::Address;
use super::facts::{INTERACTIVE_NOTE, Import, Sample};
use super::files::is_name_taken;
use super::listener::listen;
use crate::terminal::remark;

/// One of those that the extension sends to without being told.
pub const USUAL_PORT: u16 = 10043;
/// It loads the pages of a contest one by one.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
struct Message {
    name: String,
    url: String,
    #[serde(default)]
    interactive: bool,
    /// In MB and in ms.
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize, PartialEq)]
struct Stream {
    r#type: String,
}

#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Batch {
    id: String,
    size: usize,
}

/// Waits for one problem, or for all of a contest, and gives each to `store`.
pub fn receive(port: u16, root: &Path, store: impl FnMut(Import) -> Result<()>) -> Result<()> {
    let (port, messages) = listen(port, |body| {
        let message = serde_json::from_slice::<Message>(body);
        let message = message.context("it is not a problem from Competitive Companion")?;
        Ok((Address::of_url(&message.url).context("its URL names no problem")?, message))
    })?;
    let advice = "Open a problem or a contest, and click Competitive Companion's plus.";
    remark(format!("Listening on port {port}. {advice}"));
    let mut received = vec![messages.recv()?];
    while missing(&received) > 0 {
        let Ok(next) = messages.recv_timeout(PATIENCE) else { break };
        if received.iter().all(|(_, known)| *known != next.1) {
            received.push(next);
        }
    }
    let (count, missing) = (received.len(), missing(&received));
    let mut imports = received.into_iter().map(import).collect_vec();
    imports.sort_by(|a, b| (&a.address.name, &a.title).cmp(&(&b.address.name, &b.title)));
    // Some contests have all their problems on one page. What sets them apart is not their order.
    for namesakes in imports.chunk_by_mut(|a, b| a.address.name == b.address.name) {
        let labels: Vec<_> = namesakes.iter().map(|import| label(&import.title)).collect();
        for (import, label) in namesakes.iter_mut().zip(&labels) {
            let identity = format!("{:?}", (&import.address.url, &import.title, &import.samples));
            if labels.len() > 1 {
                let is_unique = labels.iter().filter(|other| *other == label).count() == 1;
                import.address.set_apart(label.as_deref().filter(|_| is_unique), &identity);
            }
            if !import.address.is_exact() && is_name_taken(import, root)? {
                import.address.set_apart(None, &identity);
            }
        }
    }
    imports.into_iter().try_for_each(store)?;
    ensure!(missing == 0, "only {count} of {} problems came", count + missing);
    Ok(())
}

/// How many problems the contests that have begun still lack.
fn missing(received: &[(Address, Message)]) -> usize {
    let batches = received.iter().filter_map(|(_, message)| message.batch.as_ref());
    batches.counts().iter().map(|(batch, &count)| batch.size.saturating_sub(count)).sum()
}

/// The `a` of "A. Watermelon".
fn label(title: &str) -> Option<String> {
    Some(regex!("^([A-Za-z0-9]{1,3})([^A-Za-z0-9]|$)").captures(title)?[1].to_lowercase())
}

fn import((address, message): (Address, Message)) -> Import {
    let mut import = Import {
        title: message.name,
        time_seconds: message.time_limit.map(|milliseconds| milliseconds / 1000.0),
        memory_mb: message.memory_limit.map(|megabytes| megabytes as u32),
        samples: (1..).zip(message.tests).map(|(number, it)| Sample { number, ..it }).collect(),
        ..Import::new(address)
    };
    import.notes.extend(message.interactive.then(|| INTERACTIVE_NOTE.into()));
    if message.input.iter().chain(&message.output).any(|it| !it.r#type.starts_with("std")) {
        import.notes.push("the judge wants files for the input or the output, which are not supported: here a solution uses stdin and stdout".into());
    }
    if import.address.site() == Some(Site::Boj) {
        import.notes.push("the extension drops two of BOJ's marks. For 스페셜 저지 put `many_answers = true` in limits.toml, and for 추가 시간 없음 put `extra_time = false`".into());
    }
    import.with_notes_on_gaps()
}
