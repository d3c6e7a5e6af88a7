//! The messages of the Competitive Companion browser extension.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use referee::{Listener, Site};
use serde::Deserialize;

use super::address::Address;
use super::facts::{INTERACTIVE_NOTE, Import, Sample};
use super::files::is_name_taken;
use super::server::serve;
use crate::places::Places;
use crate::terminal::Terminal;

/// One of those that the extension sends to without being told.
pub const USUAL_PORT: u16 = 10043;
/// It loads the pages of a contest one by one.
const PATIENCE: Duration = Duration::from_secs(60);

const FILES_NOTE: &str = "the judge wants files for the input or the output, which are not \
                          supported: here a solution uses stdin and stdout";
const MARKS_NOTE: &str = "the extension drops two of BOJ's marks. For 스페셜 저지 put \
    `many_answers = true` in limits.toml, and for 추가 시간 없음 put `extra_time = false`";

/// One problem, as the extension sends it.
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

/// The contest that a problem comes with.
#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Batch {
    id: String,
    size: usize,
}

/// A message whose URL names a problem.
struct Received {
    address: Address,
    message: Message,
}

/// Waits for one problem, or for all of a contest, and gives each to `store`.
pub fn receive(
    port: u16,
    places: &Places,
    terminal: Arc<Terminal>,
    mut store: impl FnMut(Import) -> Result<()>,
) -> Result<()> {
    let server = serve(port, parse, terminal.clone())?;
    let advice = "Open a problem or a contest, and click Competitive Companion's plus.";
    terminal.note(&format!("Listening on port {}. {advice}", server.port));
    let mut all = vec![server.messages.recv()?];
    while missing(&all) > 0 {
        let Ok(next) = server.messages.recv_timeout(PATIENCE) else { break };
        if all.iter().all(|known| known.message != next.message) {
            all.push(next);
        }
    }
    let count = all.len();
    let missing = missing(&all);
    let mut imports: Vec<Import> = all.into_iter().map(import).collect();
    imports.sort_by(|a, b| (&a.address.name, &a.title).cmp(&(&b.address.name, &b.title)));
    for namesakes in imports.chunk_by_mut(|a, b| a.address.name == b.address.name) {
        set_apart(namesakes, places)?;
    }
    for import in imports {
        store(import)?;
    }
    ensure!(missing == 0, "only {count} of {} problems came", count + missing);
    Ok(())
}

fn parse(body: &[u8]) -> Result<Received> {
    let message: Message =
        serde_json::from_slice(body).context("it is not a problem from Competitive Companion")?;
    let address = Address::of_url(&message.url).context("its URL names no problem")?;
    Ok(Received { address, message })
}

/// How many problems the contests that have begun still lack.
fn missing(all: &[Received]) -> usize {
    let batches = all.iter().filter_map(|received| received.message.batch.as_ref());
    batches.counts().iter().map(|(batch, &count)| batch.size.saturating_sub(count)).sum()
}

/// Gives a name of its own to each problem of one name. Some contests have all theirs on one page.
/// The names do not depend on the order in which the problems came.
fn set_apart(namesakes: &mut [Import], places: &Places) -> Result<()> {
    let labels: Vec<Option<String>> = namesakes.iter().map(|import| label(&import.title)).collect();
    for (import, label) in namesakes.iter_mut().zip(&labels) {
        let identity = format!("{:?}", (&import.address.url, &import.title, &import.samples));
        if labels.len() > 1 {
            let is_unique = labels.iter().filter(|other| *other == label).count() == 1;
            import.address.set_apart(if is_unique { label.as_deref() } else { None }, &identity);
        }
        if !import.address.is_exact() && is_name_taken(import, places)? {
            import.address.set_apart(None, &identity);
        }
    }
    Ok(())
}

/// The `a` of "A. Watermelon".
fn label(title: &str) -> Option<String> {
    let first_word = title.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    (1..=3).contains(&first_word.len()).then(|| first_word.to_lowercase())
}

fn import(Received { address, message }: Received) -> Import {
    let mut import = Import {
        title: message.name,
        time_seconds: message.time_limit.map(|milliseconds| milliseconds / 1000.0),
        memory_mb: message.memory_limit.map(|megabytes| megabytes as u32),
        ..Import::new(address)
    };
    for (number, sample) in (1..).zip(message.tests) {
        import.samples.push(Sample { number, ..sample });
    }
    if message.interactive {
        import.notes.push(INTERACTIVE_NOTE.into());
    }
    let mut streams = message.input.iter().chain(&message.output);
    if streams.any(|stream| !stream.r#type.starts_with("std")) {
        import.notes.push(FILES_NOTE.into());
    }
    if import.address.site() == Some(Site::Boj) {
        import.notes.push(MARKS_NOTE.into());
    }
    import.with_notes_on_gaps()
}
