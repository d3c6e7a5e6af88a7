//! A line whose first value says what follows, such as `push 3` or `pop`.

use std::mem::take;

use super::cpp::Node;
use super::meaning::Meaning::{self, *};
use super::walker::{Outcome, Walker};

/// A number with more values than this is no kind of line.
const MOST_KINDS: i128 = 12;

impl Walker {
    /// If what a statement reads depends on a value of the line in hand: its name, and its possible values.
    pub(super) fn selector(&self, node: &Node) -> Option<(String, Vec<Meaning>)> {
        let ("if", [condition, ..]) = node.view() else { return None };
        if self.fork.is_some() || self.only_separates(node) || node.has_any(&["break"]) {
            return None;
        }
        let name = self.variables.all_in(condition).find_map(|meaning| match meaning {
            Number(name) | Word(name) | Letter(name) if self.draft.line.contains(&name) => {
                Some(name)
            }
            _ => None,
        })?;
        let Some(word) = self.draft.words.iter().find(|word| word.name == name) else {
            let (_, bounds) = self.draft.bounds.iter().find(|(own, _)| *own == name)?;
            let (least, most) = bounds.split_once(&format!(" ≤ {name} ≤ "))?;
            let values = least.parse::<i128>().ok()?.max(-MOST_KINDS)..=most.parse().ok()?;
            return (*values.end() <= MOST_KINDS).then(|| (name, values.map(Constant).collect()));
        };
        let choices = word.rest.trim_matches(['(', ')']).replace('\\', "");
        let texts = match &word.letters {
            None => choices.split('|').map(|choice| Text(choice.into())).collect(),
            Some(all) if ["", "{1}"].contains(&&*word.rest) => {
                all.iter().map(|&it| Text(it.into())).collect()
            }
            // Otherwise only the chain of `else if` tells.
            Some(_) => {
                let chain = std::iter::successors(Some(node), |node| node.parts.get(2));
                let tests = chain.take_while(|node| node.head == "if").map(|node| &node.parts[0]);
                let meanings = tests.flat_map(|test| self.variables.all_in(test));
                meanings.filter(|meaning| meaning.text().is_some()).collect()
            }
        };
        Some((name, texts))
    }

    /// Follows the rest of a block once for each value, and makes a line of several kinds.
    pub(super) fn kinds(&mut self, rest: &[Node], name: &str, values: Vec<Meaning>) -> Outcome<()> {
        let (variables, line) = (self.variables.clone(), self.draft.line.clone());
        let (needs_space, mut kinds) = (self.needs_space, Vec::new());
        for value in values {
            let text = value.text().map(Into::into).or(value.number()).unwrap_or_default();
            (self.variables, self.needs_space) = (variables.clone(), needs_space);
            self.fork = Some(self.draft.names.len());
            for meaning in self.variables.meanings.values_mut() {
                match &*meaning {
                    Number(own) | Word(own) if own == name => *meaning = value.clone(),
                    Letter(own) if own == name => {
                        *meaning = Constant(text.chars().next().map_or(0, |letter| letter as i128))
                    }
                    _ => {}
                }
            }
            let fixed = |it: &String| if it == name { format!("\"{text}\"") } else { it.clone() };
            self.draft.line = line.iter().map(fixed).collect();
            self.statements(rest)?;
            match (take(&mut self.is_dead_end), take(&mut self.has_line_ended)) {
                (true, _) => {}
                (false, true) => kinds.push(self.draft.line.join(" ")),
                (false, false) => return Err("it reads under a condition".into()),
            }
        }
        // What the branches counted is no longer known.
        let known = &mut self.variables.meanings;
        known.retain(|name, now| variables.meanings.get(name) == Some(now) && *now != Constant(0));
        (self.fork, self.draft.line) = (None, vec![kinds.join(" | ")]);
        self.end_line();
        Ok(())
    }
}
