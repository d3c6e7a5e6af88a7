//! Shrinking an input that no format fits. The list of its reads does have a format, so that list
//! is shrunk, and the solution leads the way from each smaller list to an input.

use std::collections::BTreeSet;

use anyhow::{anyhow, Result};

use super::scripts::Scripts;
use super::traces::{lay_out, Probe, Read, Script, Site};
use crate::format::Format;

/// The line that stands for an `at_end` that says no.
const MORE: &str = "more";

pub struct Replay<'a> {
    /// A line for each read: the number of its site, a count if it is a grid's, and its values.
    pub text: String,
    pub format: Format,
    scripts: &'a Scripts,
    probe: &'a Probe,
    sites: Vec<Site>,
    most_values: usize,
}

impl<'a> Replay<'a> {
    pub fn of(input: &str, scripts: &'a Scripts, probe: &'a Probe) -> Result<Self> {
        let mut sites = Vec::new();
        let mut reads = probe.trace(input, &Script::new(), probe.limits.time * 2, &mut sites)?;
        lay_out(&mut reads, input).map_err(|why| anyhow!("on it, {} {why}", probe.file_name))?;
        let text = reads.iter().map(line).collect();
        let format = Format::parse(&format_of(&sites, &reads)).ok().flatten();
        let format = format.ok_or_else(|| anyhow!("{} has too many readers", probe.file_name))?;
        // The probe counts a hundred letters as one more value.
        let most_values = input.split_whitespace().count() + input.len() / 100;
        Ok(Self { text, format, scripts, probe, sites, most_values })
    }

    /// The input that an edited list of reads leads to, if it is whole and has no more values.
    pub fn input(&self, text: &str) -> Result<Option<String>> {
        let mut script = vec![(probe::MOST_TOKENS.into(), self.most_values.to_string())];
        for line in text.lines() {
            script.push(match line.split_once(' ') {
                None => (probe::AT_END.into(), false.to_string()),
                Some((site, rest)) => {
                    let values = rest.split_once(' ').map_or(rest, |(_count, cells)| cells);
                    (self.sites[site.parse::<usize>()?].key.clone(), values.into())
                }
            });
        }
        script.push((probe::AT_END.into(), true.to_string()));
        self.scripts.follow(self.probe, &script, &mut Vec::new())
    }
}

fn line(read: &Read) -> String {
    let count = read.sides.map_or(String::new(), |_| format!(" {}", read.token_count()));
    let more = if read.asks_for_more { format!("{MORE}\n") } else { String::new() };
    let values = format!("{}{count} {}\n", read.site, read.text);
    if read.text.is_empty() {
        more
    } else {
        values + &more
    }
}

/// Its bounds are loose, since the probe bends each value to fit its reader.
fn format_of(sites: &[Site], reads: &[Read]) -> String {
    let (mut kinds, mut rules) = (vec![format!("\"{MORE}\"")], String::new());
    for (id, site) in sites.iter().enumerate() {
        let own = || reads.iter().filter(move |read| read.site == id);
        let tokens = || own().flat_map(|read| read.text.split(' '));
        kinds.push(match own().filter_map(|read| read.sides.map(|_| read.token_count())).max() {
            None => format!("\"{id}\" v{id}"),
            Some(cells) => {
                rules += &format!("1 ≤ k{id} ≤ {}\n", cells.max(1));
                format!("\"{id}\" k{id} v{id}[k{id}]")
            }
        });
        rules += &if site.alphabet.is_empty() {
            let decimals = tokens().filter_map(|token| Some(token.split_once('.')?.1.len())).max();
            format!("-{0:.1$} ≤ v{id} ≤ {0:.1$}\n", 1e22, decimals.unwrap_or(0))
        } else {
            let letters = String::from_iter(BTreeSet::from_iter(site.alphabet.chars()));
            let longest = tokens().map(str::len).fold(1, usize::max);
            format!("v{id} is [{}]{{1,{longest}}}\n", regex_syntax::escape(&letters))
        };
    }
    format!("repeat until end, at most {}: {}\n{rules}", 2 * reads.len(), kinds.join(" | "))
}
