//! A line whose first value says what follows, such as `push 3` or `pop`.

use super::cpp::Node;
use super::meaning::Meaning::{self, *};
use super::walker::{Outcome, Walker};

/// A number with more values than this is no kind of line.
const MOST_KINDS: i128 = 12;

impl Walker {
    /// If what a statement reads depends on a value of the line in hand: its name, and its possible values.
    pub(super) fn selector(&self, node: &Node) -> Option<(String, Vec<Meaning>)> {
        let ("if", [condition, ..]) = node.view() else { return None };
        if self.fork.is_some()
            || self.only_separates(node)
            || node.has(&|node| node.head == "break")
        {
            return None;
        }
        let is_on_line = |meaning: Meaning| {
            matches!(&meaning, Number(name) | Word(name) | Letter(name) if self.draft.line.contains(name)).then_some(meaning)
        };
        let (name, values) = match self.variables.all_in(condition).find_map(is_on_line)? {
            Number(name) => {
                let (_, bounds) = self.draft.bounds.iter().find(|(own, _)| *own == name)?;
                let (least, most) = bounds.split_once(&format!(" ≤ {name} ≤ "))?;
                let (least, most): (i128, i128) = (
                    least.parse().ok()?,
                    most.parse().ok().filter(|&most: &i128| most <= MOST_KINDS)?,
                );
                (name, (least.max(-MOST_KINDS)..=most).map(Constant).collect())
            }
            Word(name) | Letter(name) => {
                let word = self.draft.words.iter().find(|word| word.name == name)?;
                let (mut values, mut rest) = (Vec::new(), node);
                let choices = word.rest.trim_matches(['(', ')']).replace('\\', "");
                match &word.letters {
                    None => values.extend(choices.split('|').map(|choice| Text(choice.into()))),
                    Some(letters) if ["", "{1}"].contains(&&*word.rest) => {
                        values.extend(letters.iter().map(|letter| Text(letter.to_string())))
                    }
                    Some(_) => {}
                }
                // Otherwise only the chain of `else if` tells.
                while let (("if", [condition, _, no]), true) =
                    (rest.view(), word.letters.is_some() && !["", "{1}"].contains(&&*word.rest))
                {
                    values
                        .extend(self.variables.all_in(condition).filter(|it| it.text().is_some()));
                    rest = no;
                }
                (name, values)
            }
            _ => return None,
        };
        Some((name, values))
    }

    /// Follows the rest of a block once for each value, and makes a line of several kinds.
    pub(super) fn kinds(&mut self, rest: &[Node], name: &str, values: Vec<Meaning>) -> Outcome<()> {
        let (variables, line, needs_space, mut kinds) =
            (self.variables.clone(), self.draft.line.clone(), self.needs_space, Vec::new());
        for value in values {
            let text = if let Text(text) = &value {
                text.clone()
            } else {
                value.number().unwrap_or_default()
            };
            (self.variables, self.needs_space, self.fork) =
                (variables.clone(), needs_space, Some(self.draft.names.len()));
            for meaning in self.variables.meanings.values_mut() {
                match &*meaning {
                    Number(own) | Word(own) if own == name => *meaning = value.clone(),
                    Letter(own) if own == name => {
                        *meaning = Constant(text.chars().next().map_or(0, |letter| letter as i128))
                    }
                    _ => {}
                }
            }
            let fixed =
                |piece: &String| if piece == name { format!("\"{text}\"") } else { piece.clone() };
            self.draft.line = line.iter().map(fixed).collect();
            self.statements(rest)?;
            match (std::mem::take(&mut self.is_dead_end), std::mem::take(&mut self.has_line_ended))
            {
                (true, _) => {}
                (false, true) => kinds.push(self.draft.line.join(" ")),
                (false, false) => return Err("it reads under a condition".into()),
            }
        }
        // What the branches counted is no longer known.
        self.variables.meanings.retain(|variable, meaning| {
            variables.meanings.get(variable) == Some(meaning) && *meaning != Constant(0)
        });
        (self.fork, self.draft.line) = (None, vec![kinds.join(" | ")]);
        self.end_line();
        Ok(())
    }
}
