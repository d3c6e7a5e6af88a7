//! An outline in the words of a format file.

use std::collections::BTreeSet;

use super::formula::{fit, fit_bound, show, Observation};
use super::outline::{Count, Node};
use super::traces::{Read, Site};
use crate::format::{Expr, Interval, Value};

const BLANK: &str = "\"\"";
const KEYWORDS: [&str; 7] = ["repeat", "until", "end", "is", "or", "and", "as"];

#[derive(Default)]
pub struct Draft {
    /// Each with its depth.
    picture: Vec<(usize, String)>,
    rules: Vec<String>,
    /// Calls, each with the line of the picture that it stands above.
    certain: Vec<(usize, String)>,
    /// The same for common promises, which may or may not hold.
    pub hints: Vec<(usize, String)>,
}

impl Draft {
    pub fn text(&self, hints: &[usize]) -> String {
        let mut text = String::new();
        for (at, (depth, line)) in self.picture.iter().enumerate() {
            let above = hints
                .iter()
                .map(|&hint| &self.hints[hint])
                .chain(&self.certain)
                .filter(|(place, _)| *place == at)
                .map(|(_, hint)| hint);
            text.extend(
                above.chain([line]).map(|line| format!("{}{line}\n", "    ".repeat(*depth))),
            );
        }
        format!("{text}\n{}\n", self.rules.join("\n"))
    }
}

/// The formulas of the lower bound, and of the upper.
type Bounds = [Vec<String>; 2];

struct Writer<'a> {
    sites: &'a [Site],
    draft: Draft,
    /// By site, and then for each loop around the line in hand.
    names: Vec<String>,
    taken: BTreeSet<String>,
    depth: usize,
    /// Whether the last line of the picture can take more.
    is_line_open: bool,
    /// The loop in hand: the line that it begins on, and its numbers so far with their bounds.
    host: Option<(usize, Vec<(String, Bounds)>)>,
}

pub fn write(sites: &[Site], outline: &[Node]) -> Option<Draft> {
    let names = vec![String::new(); sites.len()];
    let mut writer = Writer {
        sites,
        draft: Draft::default(),
        names,
        taken: BTreeSet::new(),
        depth: 0,
        is_line_open: false,
        host: None,
    };
    writer.nodes(outline, Some(1))?;
    Some(writer.draft)
}

fn breaks_of(reads: &[Read]) -> Option<usize> {
    reads.iter().filter_map(|read| read.breaks).min()
}

/// An index is named only if one of `lines` needs it.
fn as_index<'a>(index: &str, lines: impl IntoIterator<Item = &'a String>) -> String {
    let mut words =
        lines.into_iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    if words.any(|word| word == index) {
        format!(" as {index}")
    } else {
        String::new()
    }
}

fn is_flat(body: &[Node]) -> bool {
    body.iter().all(|node| matches!(node, Node::Value(reads) if reads[0].sides.is_none()))
}

impl Writer<'_> {
    /// `first_breaks` overrides what the first node has seen.
    fn nodes(&mut self, nodes: &[Node], mut first_breaks: Option<usize>) -> Option<()> {
        for node in nodes {
            match node {
                Node::Value(reads) if reads[0].sides.is_some() => {
                    self.grid(reads, first_breaks.or(breaks_of(reads)))?
                }
                Node::Value(reads) => {
                    self.break_line(first_breaks.or(breaks_of(reads)).unwrap_or(0));
                    let name = self.value(reads)?;
                    self.append(&name);
                }
                Node::Kinds(reads, kinds) => {
                    self.break_line(first_breaks.or(breaks_of(reads)).unwrap_or(0));
                    self.append("");
                    let (lead, host) = (self.draft.picture.pop()?.1, self.host.take());
                    let mut lines = Vec::new();
                    for (text, rest) in kinds {
                        self.names[reads[0].site] = text.clone();
                        self.draft.picture.push((self.depth, format!("{lead}\"{text}\"")));
                        self.nodes(rest, Some(0))?;
                        lines.push(self.draft.picture.pop()?.1);
                    }
                    self.draft.picture.push((self.depth, lines.join(" | ")));
                    self.host = host;
                }
                Node::Loop { count, body, breaks: [first, later] } => {
                    self.repeat(count, body, first_breaks.or(*first), *later)?
                }
            }
            first_breaks = None;
        }
        Some(())
    }

    fn break_line(&mut self, breaks: usize) {
        self.is_line_open &= breaks == 0;
        // A loop that has just ended may have had them.
        let present = self.draft.picture.iter().rev().take_while(|(_, line)| line == BLANK).count();
        self.draft.picture.extend((1 + present..breaks).map(|_| (self.depth, BLANK.into())));
    }

    fn append(&mut self, piece: &str) {
        match (std::mem::replace(&mut self.is_line_open, true), self.draft.picture.last_mut()) {
            (true, Some((_, line))) => *line += &format!(" {piece}"),
            _ => self.draft.picture.push((self.depth, piece.into())),
        }
    }

    fn show(&self, formula: &Expr) -> String {
        show(formula, &|name| self.names.get(name).cloned().unwrap_or_default())
    }

    fn new_name(&mut self, wish: &str) -> String {
        let words: Vec<_> =
            wish.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let plain = words.join("_");
        let plain = if plain.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&&*plain) {
            plain
        } else {
            format!("x{plain}")
        };
        let mut names =
            (1..)
                .map(|number| if number == 1 { plain.clone() } else { format!("{plain}{number}") });
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    fn repeat(
        &mut self,
        count: &Count,
        body: &[Node],
        first: Option<usize>,
        later: Option<usize>,
    ) -> Option<()> {
        let is_one_number =
            matches!(body, [Node::Value(reads)] if self.sites[reads[0].site].alphabet.is_empty());
        let is_list = is_flat(body)
            && matches!(count, Count::Formula(_))
            && later.map_or(is_one_number || first == Some(0), |breaks| breaks == 0);
        self.break_line(
            first.unwrap_or(1).min(if is_list { usize::MAX } else { 1 }).max(usize::from(!is_list)),
        );
        let (index, line) =
            (self.new_name("i"), self.draft.picture.len() - usize::from(self.is_line_open));
        if let (Count::Formula(Expr::Constant(2)), true) = (count, is_list && is_one_number) {
            // Two names of their own can be the ends of an edge.
            return (0..2).try_for_each(|_| self.nodes(body, Some(0)));
        }
        let outer = self.host.replace((line, Vec::new()));
        match count {
            Count::Formula(count) if is_list => {
                let list = self.list(body, &self.show(count), Some(index))?;
                self.append(&list);
            }
            Count::Rows(height, Some(Expr::Constant(2))) if is_one_number => {
                self.draft.picture.push((self.depth, format!("repeat {}:", self.show(height))));
                self.is_line_open = true;
                (0..2).try_for_each(|_| {
                    self.list(body, "", None).map(|name| self.append(name.trim_end_matches("[]")))
                })?;
            }
            Count::Rows(height, width) if is_flat(body) => {
                let list = self.list(
                    body,
                    &width.as_ref().map_or(index.clone(), |width| self.show(width)),
                    None,
                )?;
                let index = if width.is_none() { format!(" as {index}") } else { String::new() };
                self.draft
                    .picture
                    .push((self.depth, format!("repeat {}{index}: {list}", self.show(height))));
            }
            Count::Rows(..) => return None,
            _ => self.block(count, body, &index, [first, later])?,
        }
        self.host = outer;
        Some(())
    }

    /// A `repeat` with its lines indented below it.
    fn block(
        &mut self,
        count: &Count,
        body: &[Node],
        index: &str,
        breaks: [Option<usize>; 2],
    ) -> Option<()> {
        let head = match count {
            Count::Formula(count) => self.show(count),
            Count::UntilLine(last) => format!("until \"{last}\""),
            _ => "until end".into(),
        };
        // Blank lines that every round has before it go inside, and the rest before and after.
        let leading = breaks[0].unwrap_or(1).min(breaks[1].unwrap_or(usize::MAX)).max(1);
        let [before, after] = breaks.map(|breaks| breaks.unwrap_or(1).max(leading) + 1 - leading);
        self.break_line(before);
        let (line, rules) = (self.draft.picture.len(), self.draft.rules.len());
        self.draft.picture.push((self.depth, String::new()));
        self.names.push(index.into());
        self.depth += 1;
        self.nodes(body, Some(leading))?;
        if let Count::UntilLine(last) = count {
            self.forbid_in_rounds(body, last);
        }
        self.break_line(after);
        self.depth -= 1;
        self.names.pop();
        let lines = self.draft.picture[line..].iter().map(|(_, line)| line);
        let index = as_index(index, self.draft.rules[rules..].iter().chain(lines));
        self.draft.picture[line].1 = format!("repeat {head}{index}:");
        Some(())
    }

    /// We cannot tell which value of the last line the solution stops at, so a round has none of
    /// them, unless one in a sample has.
    fn forbid_in_rounds(&mut self, body: &[Node], last_line: &str) {
        for (node, token) in body.iter().zip(last_line.split(' ')) {
            let Node::Value(reads) = node else { continue };
            let is_another_number = |read: &Read| {
                read.value(self.sites).is_some() && (read.breaks.is_none() || read.text != token)
            };
            if reads.iter().all(is_another_number) {
                self.draft.rules.push(format!("{} ≠ {token}", self.names[reads[0].site]));
            }
        }
    }

    fn list(&mut self, body: &[Node], length: &str, index: Option<String>) -> Option<String> {
        let rules = self.draft.rules.len();
        self.names.extend(index.clone());
        let value = |node: &Node| {
            // Rows that looked like one loop have no index to bound a value by.
            let Node::Value(reads) = node else { return None };
            let mut reads = reads.clone();
            reads.iter_mut().for_each(|read| read.known.truncate(self.names.len()));
            self.value(&reads)
        };
        let names = body.iter().map(value).collect::<Option<Vec<_>>>()?;
        self.names.truncate(self.names.len() - usize::from(index.is_some()));
        let length = format!(
            "{length}{}",
            index.map_or(String::new(), |index| as_index(&index, &self.draft.rules[rules..]))
        );
        Some(if let [name] = &names[..] {
            format!("{name}[{length}]")
        } else {
            format!("({})[{length}]", names.join(" "))
        })
    }

    fn grid(&mut self, reads: &[Read], breaks: Option<usize>) -> Option<()> {
        self.break_line(breaks.unwrap_or(1).max(1));
        let [height, width] = [0, 1].map(|side| {
            fit(&observe(reads, |read| Some(read.sides?[side]))).map(|formula| self.show(&formula))
        });
        let outer = self.host.take();
        let (name, line) = (self.value(reads)?, self.draft.picture.len());
        let is_text = !self.sites[reads[0].site].alphabet.is_empty()
            && reads.iter().all(|read| read.sides.is_some_and(|[_, width]| width == 1));
        self.draft.picture.push((
            self.depth,
            format!(
                "repeat {}: {name}{}",
                height?,
                if is_text { String::new() } else { format!("[{}]", width?) }
            ),
        ));
        self.host = outer;
        let sample = reads.iter().find(|read| read.breaks.is_some()).map_or("", |read| &read.text);
        let cells: Vec<String> = if is_text {
            sample.chars().filter(|&c| c != ' ').map(|c| format!("\"{c}\"")).collect()
        } else {
            sample.split(' ').map(Into::into).collect()
        };
        let singles = cells
            .iter()
            .filter(|cell| cells.iter().filter(|other| other == cell).count() == 1)
            .take(4)
            .filter(|_| cells.len() < 3000);
        let mut hints = vec![format!("rim({name}, {})", cells.first()?)];
        hints.extend(singles.map(|cell| format!("count({name}, {cell}) = 1")));
        if !is_text {
            hints.splice(
                ..0,
                [
                    format!("distinct({name})"),
                    format!("symmetric({name})"),
                    format!("diagonal({name}, 0)"),
                ],
            );
        }
        self.draft.hints.extend(hints.into_iter().map(|hint| (line, hint)));
        Some(())
    }

    /// Names a site, and states its bounds.
    fn value(&mut self, reads: &[Read]) -> Option<String> {
        let (id, site) = (reads[0].site, &self.sites[reads[0].site]);
        let (name, bounds) = (self.new_name(&site.name), self.bounds(reads));
        let ((least, lower), (most, upper)) = (bounds[0].split_last()?, bounds[1].split_last()?);
        let (rule, own) = if site.alphabet.is_empty() {
            (format!("{least} ≤ {name} ≤ {most}"), name.clone())
        } else {
            let letters = String::from_iter(BTreeSet::from_iter(site.alphabet.chars()));
            let letters = regex_syntax::escape(&letters);
            let lengths =
                if bounds[0] == bounds[1] { least.clone() } else { format!("{least},{most}") };
            (format!("{name} is [{letters}]{{{lengths}}}"), format!("len({name})"))
        };
        self.draft.rules.push(rule);
        self.draft.rules.extend(lower.iter().map(|least| format!("{least} ≤ {own}")));
        self.draft.rules.extend(upper.iter().map(|most| format!("{own} ≤ {most}")));
        self.promises(reads, &name, bounds);
        self.names[id] = name.clone();
        Some(name)
    }

    fn bounds(&self, reads: &[Read]) -> Bounds {
        let (id, is_fraction) = (reads[0].site, self.sites[reads[0].site].is_fraction);
        let in_samples = reads.iter().filter(|read| read.breaks.is_some());
        let texts = in_samples
            .flat_map(|read| read.limits.iter().map(String::as_str).chain(read.text.split(' ')));
        let decimals =
            texts.filter_map(|text| Some(text.split_once('.')?.1.len())).max().unwrap_or(0).min(9);
        // A bound by its own latest value is an order.
        let mut reads = reads.to_vec();
        reads.iter_mut().for_each(|read| read.known[id] = Interval::ANY);
        [0, 1].map(|side| {
            let observations = observe(&reads, |read| read.limits[side].parse().ok());
            let are_whole = observations.len() == reads.len();
            let formulas =
                are_whole.then(|| fit_bound(&observations, side == 1)).into_iter().flatten();
            let limits = reads.iter().filter_map(|read| read.limits[side].parse::<f64>().ok());
            let loosest = limits.reduce([f64::min, f64::max][side]).filter(|_| is_fraction);
            formulas
                .filter(|formula| loosest.is_none() || !formula.names().is_empty())
                .map(|formula| self.show(&formula))
                .chain(loosest.map(|limit| format!("{limit:.decimals$}")))
                .collect()
        })
    }

    /// What the values of a name in a loop keep, or may keep, together.
    fn promises(&mut self, reads: &[Read], name: &str, bounds: Bounds) {
        let Some((line, earlier)) = &mut self.host else { return };
        let calls = [format!("distinct({name})"), format!("sorted({name})")];
        let certain = match least_step(reads) {
            Some(0) => &calls[1..],
            Some(_) => &calls,
            None => &[],
        };
        self.draft.certain.extend(certain.iter().map(|call| (*line, call.clone())));
        let is_number = self.sites[reads[0].site].alphabet.is_empty();
        let hints = match earlier.last().filter(|(_, other)| is_number && *other == bounds) {
            Some((other, _)) => {
                self.draft.hints.retain(|(_, hint)| !hint.ends_with(&format!("({other})")));
                ["tree", "connected", "simple"]
                    .map(|call| format!("{call}({other}, {name})"))
                    .to_vec()
            }
            None => calls.to_vec(),
        };
        self.draft.hints.extend(hints.into_iter().map(|hint| (*line, hint)));
        earlier.push((name.into(), bounds));
    }
}

/// 0 or 1, if the lower bound of a site is mostly its own latest value, or one more.
fn least_step(reads: &[Read]) -> Option<Value> {
    let varies = reads.len() > 3 && reads.iter().any(|read| read.limits[0] != reads[0].limits[0]);
    [0, 1].into_iter().find(|&step| {
        let follows = |read: &&Read| {
            let latest = read.known[read.site].value();
            latest.is_some_and(|latest| read.limits[0] == latest.saturating_add(step).to_string())
        };
        varies && reads.iter().filter(follows).count() * 2 > reads.len()
    })
}

fn observe<'a>(reads: &'a [Read], figure: impl Fn(&Read) -> Option<Value>) -> Vec<Observation<'a>> {
    reads
        .iter()
        .filter_map(|read| {
            Some(Observation { known: &read.known, value: figure(read)?, may_be_short: false })
        })
        .collect()
}
