//! A BOJ problem page as HTML, in which each part has an element of its own.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use html5gum::{DefaultEmitter, Token, Tokenizer};
use itertools::Itertools;
use referee::whole_lines;

use super::facts::Sample;
use super::page::Page;

/// They show nothing, or a formula that is there as TeX too.
const UNSEEN: [&str; 4] = ["script", "style", "mjx-math", "mjx-assistive-mml"];
const BLOCKS: [&str; 6] = ["p", "li", "div", "tr", "td", "pre"];

struct Element {
    tag: String,
    attributes: BTreeMap<String, String>,
    /// Its part of the text of the whole page.
    text: std::ops::Range<usize>,
}

/// `None` if the text is no such page.
pub fn parse(html: &str) -> Result<Option<Page>> {
    let (all, elements) = flatten(html);
    let text = |element: &Element| &all[element.text.start..element.text.end.min(all.len())];
    let by_id = |id: &str| elements.iter().position(|element| element.attribute("id") == id);
    let text_of = |id: &str| by_id(id).map_or("", |at| text(&elements[at]));
    let one_line = |text: &str| text.split_whitespace().join(" ");
    let first = ["problem_title", "problem-info", "sample-input-1"].into_iter().find_map(by_id);
    let Some(first) = first else { return Ok(None) };
    let (above, table) = elements.split_at(by_id("problem-info").unwrap_or(elements.len()));

    let meta = elements.iter().find(|element| element.attribute("name") == "problem-id");
    let of_meta = meta.and_then(|meta| meta.attribute("content").parse().ok());
    let before = || elements[..first].iter().rev();
    let mut labels = before().filter(|it| it.tag == "title" || it.has_class("printable"));
    let of_label = labels.find_map(|label| text(label).trim().split_once('번')?.0.parse().ok());
    let of_link =
        before().find_map(|it| it.attribute("href").rsplit_once("/problem/")?.1.parse().ok());
    let badges = above.iter().filter(|element| element.has_class("problem-label"));

    let mut samples = Vec::new();
    for number in 1.. {
        let half =
            |half| Some(whole_lines(text(&elements[by_id(&format!("sample-{half}-{number}"))?])));
        let (input, output) = (half("input"), half("output"));
        let is_whole = input.is_some() == output.is_some();
        ensure!(is_whole, "the page has half of sample {number}; select all of it before you copy");
        let Some((input, output)) = input.zip(output) else { break };
        samples.push(Sample { number, input, output });
    }
    Ok(Some(Page {
        number: of_meta.or(of_label).or(of_link),
        title: one_line(text_of("problem_title")),
        badges: badges.map(text).map(one_line).collect(),
        limits: one_line(&table.iter().filter(|it| it.tag == "td").take(2).map(text).join(" ")),
        own_limits: [text_of("problem-time-limit"), text_of("problem-memory-limit")].join("\n"),
        input_section: [text_of("problem_input"), text_of("problem_limit")].join("\n"),
        output_section: text_of("problem_output").into(),
        samples,
        warnings: Vec::new(),
    }))
}

impl Element {
    fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    fn has_class(&self, class: &str) -> bool {
        self.attribute("class").split_whitespace().any(|own| own == class)
    }
}

/// The text as it is shown, with `^` and `_` for what is raised or lowered, and every element.
fn flatten(html: &str) -> (String, Vec<Element>) {
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut all, mut emitter) = (String::new(), DefaultEmitter::default());
    let (mut elements, mut open) = (Vec::<Element>::new(), Vec::<usize>::new());
    emitter.naively_switch_states(true);
    let mut follows_pre = false;
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        let is_first_in_pre = std::mem::take(&mut follows_pre);
        match token {
            Token::StartTag(start) => {
                let tag = string(&start.name);
                all += if tag == "br" || BLOCKS.contains(&&*tag) { "\n" } else { "" };
                follows_pre = tag == "pre";
                open.push(elements.len());
                let attributes =
                    start.attributes.iter().map(|(a, b)| (string(a), string(b))).collect();
                elements.push(Element { tag, attributes, text: all.len()..usize::MAX });
            }
            Token::EndTag(end) => {
                let tag = string(&end.name);
                // It also ends the elements that need no end tag.
                let Some(depth) = open.iter().rposition(|&at| elements[at].tag == tag) else {
                    continue;
                };
                let own = open[depth];
                if tag == "sup" || tag == "sub" {
                    let inner = all.split_off(elements[own].text.start);
                    let is_plain =
                        inner.trim_start_matches(['-', '−']).chars().all(char::is_alphanumeric);
                    all.push(if tag == "sup" { '^' } else { '_' });
                    all += &if is_plain { inner } else { format!("{{{inner}}}") };
                    elements[own + 1..].iter_mut().for_each(|it| it.text = all.len()..all.len());
                }
                open.drain(depth..).for_each(|at| elements[at].text.end = all.len());
            }
            Token::String(text) if !open.iter().any(|&at| UNSEEN.contains(&&*elements[at].tag)) => {
                let text = string(&text).replace(['\u{a0}', '\u{202f}'], " ");
                // HTML drops a line break that comes right after `<pre>`.
                all += text.strip_prefix('\n').filter(|_| is_first_in_pre).unwrap_or(&text);
            }
            _ => {}
        }
    }
    (all, elements)
}
