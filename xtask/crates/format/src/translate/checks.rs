//! A validator's checks and counters, as rules.

use super::cpp::Node;
use super::draft::{Line, escaped, mentions};
use super::meaning::Meaning::{self, *};
use super::walker::Walker;

impl Walker {
    /// `ensuref(condition)`, under the conditions of the `if`s around it.
    pub(super) fn ensure(&mut self, condition: &Node, text: &str) {
        if let ("&&", [a, b]) = condition.view() {
            return [a, b].into_iter().for_each(|side| self.ensure(side, text));
        }
        match self.variables.truth(condition, None) {
            Some(false) if self.conditions.is_empty() && self.fork.is_some() => {
                self.is_dead_end = true
            }
            Some(true) => {}
            _ if self.narrow(condition).is_some() => {}
            _ => match self.rule(condition) {
                Some((rule, depth)) => self.add_rule(rule, depth, text),
                None => self.draft.untranslated.push(text.into()),
            },
        }
    }

    pub(super) fn add_rule(&mut self, text: String, depth: usize, check: &str) {
        // On one kind of line, a rule on the other names would hold for every kind.
        let own = &self.draft.names[self.fork.unwrap_or(0)..];
        match self
            .draft
            .blocks
            .get_mut(depth)
            .filter(|_| own.iter().any(|name| mentions(&text, name)))
        {
            Some(block) => block.rules.push(Line { text, check: Some(check.into()) }),
            None => self.draft.untranslated.push(check.into()),
        }
    }

    /// With the depth of the block that it must stand in.
    fn rule(&self, condition: &Node) -> Option<(String, usize)> {
        let variables = &self.variables;
        let (head, parts) = condition.view();
        let insertion = match (head, parts.first().map(Node::view)) {
            (".second", Some((".insert" | ".emplace", call)))
            | ("!" | "==", Some((".count" | ".find" | ".contains", call))) => call.split_first(),
            _ => None,
        };
        if let Some((set, values)) = insertion.filter(|_| {
            self.conditions.is_empty()
                && parts.get(1).is_none_or(|other| other.head == "0" || other.head == ".end")
        }) {
            let names = values.iter().map(|value| match variables.meaning(value)? {
                Tuple(names) => Some(names.join(", ")),
                Word(name) | Number(name) => Some(name),
                _ => None,
            });
            return Some((
                format!("distinct({})", names.collect::<Option<Vec<_>>>()?.join(", ")),
                *variables.depths.get(&set.head)?,
            ));
        }
        let escapes = self.conditions.iter().map(|(node, truth)| variables.rule(node, !truth));
        let own = (variables.truth(condition, None) != Some(false))
            .then(|| variables.rule(condition, true));
        let depth = variables.all_in(condition).find_map(|meaning| match meaning {
            Total(_, depth) => Some(depth),
            _ => None,
        });
        Some((escapes.chain(own).collect::<Option<Vec<_>>>()?.join(" or "), depth.unwrap_or(0)))
    }

    /// The checks that become part of a pattern, or of an `until`.
    fn narrow(&mut self, condition: &Node) -> Option<()> {
        let failing = [&self.conditions[..], &[(condition.clone(), false)]].concat();
        if let Some((name, refused)) = self.variables.letters(&failing) {
            let word = self.draft.words.iter_mut().find(|word| word.name == name)?;
            return word
                .letters
                .as_mut()
                .map(|letters| letters.retain(|letter| !refused.contains(letter)));
        }
        self.conditions.is_empty().then_some(())?;
        let sides = Vec::from_iter(condition.parts.iter().map(|side| self.variables.meaning(side)));
        match (&*condition.head, &sides[..]) {
            ("<" | "<=", [Some(Rounds(depth)), Some(Constant(most))]) => {
                self.draft.blocks.get_mut(*depth)?.most = Some(*most)
            }
            (_, [Some(Rounds(_)), Some(Constant(0 | 1))]) => {}
            ("==", [Some(Number(length)), Some(count)]) if length.starts_with("len(") => {
                let word = self.draft.words.iter_mut().find(|word| {
                    *length == format!("len({})", word.name) && word.letters.is_some()
                })?;
                word.rest = format!("{{{}}}", count.number()?);
            }
            _ => {
                let (name, choices) = self.choices(condition)?;
                let word = self.draft.words.iter_mut().find(|word| word.name == name)?;
                (word.letters, word.rest) = (None, choices);
            }
        }
        Some(())
    }

    /// `s == "a" || s == "b"`, as a name and a pattern.
    fn choices(&self, condition: &Node) -> Option<(String, String)> {
        match (
            condition.view(),
            Vec::from_iter(condition.parts.iter().map(|side| self.variables.meaning(side)))
                .as_slice(),
        ) {
            (("||", [a, b]), _) => self
                .choices(a)
                .zip(self.choices(b))
                .filter(|(a, b)| a.0 == b.0)
                .map(|(a, b)| (a.0, format!("{}|{}", a.1, b.1))),
            (("==", _), [Some(Word(name)), Some(Text(text))]) => {
                Some((name.clone(), text.chars().map(escaped).collect()))
            }
            _ => None,
        }
    }

    /// What a variable means after `variable += amount`.
    pub(super) fn total(&self, variable: &str, amount: Option<Meaning>) -> Option<Meaning> {
        let (variables, depth) = (&self.variables, *self.variables.depths.get(variable)?);
        (variables.meanings.get(variable) == Some(&Constant(0)) && self.fork.is_none())
            .then_some(())?;
        let total = match (amount?, &self.conditions[..]) {
            (Constant(1), []) => return Some(Rounds(depth + 1)),
            (Number(term), []) => format!("sum({term})"),
            (Constant(1), [before @ .., (last, true)]) => {
                match (variables.letters(&self.conditions), last.view()) {
                    (Some((word, letters)), _) => {
                        format!("count({word}, \"{}\")", String::from_iter(letters))
                    }
                    (None, ("==", [name, value]))
                        if before.iter().all(|(other, truth)| !truth && other.head == "==") =>
                    {
                        format!("count({}, {})", variables.number(name)?, variables.number(value)?)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Total(total, depth))
    }
}
