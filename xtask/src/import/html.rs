//! A BOJ problem page as HTML, in which each part has an element of its own.

use anyhow::{Result, bail};
use itertools::Itertools;
use referee::whole_lines;

use super::document::Document;
use super::facts::Sample;
use super::page::Page;

/// A copy of a page has at least one of these.
const LANDMARKS: [&str; 3] = ["problem_title", "problem-info", "sample-input-1"];

/// Reads such a page. `None` if the text is none.
pub fn parse(html: &str) -> Result<Option<Page>> {
    let document = Document::parse(html);
    let Some(start) = LANDMARKS.iter().find_map(|id| document.position_of(id)) else {
        return Ok(None);
    };
    let table = document.position_of("problem-info").unwrap_or(document.elements.len());
    let (above_table, from_table) = document.elements.split_at(table);
    let badges = above_table.iter().filter(|element| element.has_class("problem-label"));
    let limit_cells = from_table.iter().filter(|element| element.tag == "td").take(2);
    let text = |id: &str| document.text_by_id(id).unwrap_or_default();
    Ok(Some(Page {
        number: number(&document, start),
        title: one_line(text("problem_title")),
        badges: badges.map(|badge| one_line(document.text_of(badge))).collect(),
        limits: one_line(&limit_cells.map(|cell| document.text_of(cell)).join(" ")),
        own_limits: [text("problem-time-limit"), text("problem-memory-limit")].join("\n"),
        input_section: [text("problem_input"), text("problem_limit")].join("\n"),
        output_section: text("problem_output").into(),
        samples: samples(&document)?,
        warnings: Vec::new(),
    }))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

/// A saved page states its number. A copy may have it only in a label or a link before `start`.
fn number(document: &Document, start: usize) -> Option<u32> {
    let meta = document.elements.iter().find(|element| element.attribute("name") == "problem-id");
    let stated = meta.and_then(|meta| meta.attribute("content").parse().ok());
    let mut before = document.elements[..start].iter().rev();
    let mut labels = before.clone().filter(|own| own.tag == "title" || own.has_class("printable"));
    let of_label =
        labels.find_map(|label| document.text_of(label).trim().split_once('번')?.0.parse().ok());
    let of_link =
        before.find_map(|link| link.attribute("href").rsplit_once("/problem/")?.1.parse().ok());
    stated.or(of_label).or(of_link)
}

fn samples(document: &Document) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for number in 1.. {
        let input = document.text_by_id(&format!("sample-input-{number}"));
        let output = document.text_by_id(&format!("sample-output-{number}"));
        match (input, output) {
            (Some(input), Some(output)) => {
                samples.push(Sample {
                    number,
                    input: whole_lines(input),
                    output: whole_lines(output),
                });
            }
            (None, None) => break,
            _ => bail!("the page has half of sample {number}; select all of it before you copy"),
        }
    }
    Ok(samples)
}
