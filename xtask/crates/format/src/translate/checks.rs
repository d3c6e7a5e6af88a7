//! A validator's checks and counters, as rules.

use regex_syntax::escape;

use super::cpp::Node;
use super::draft::{Line, mentions};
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
        let is_own = own.iter().any(|name| mentions(&text, name));
        match self.draft.blocks.get_mut(depth).filter(|_| is_own) {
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
        let is_absent = parts.get(1).is_none_or(|other| other.head == "0" || other.head == ".end");
        if let Some((set, values)) = insertion.filter(|_| is_absent && self.conditions.is_empty()) {
            let names = values.iter().map(|value| match variables.meaning(value)? {
                Tuple(names) => Some(names.join(", ")),
                Word(name) | Number(name) => Some(name),
                _ => None,
            });
            let names = names.collect::<Option<Vec<_>>>()?.join(", ");
            return Some((format!("distinct({names})"), *variables.depths.get(&set.head)?));
        }
        let escapes = self.conditions.iter().map(|(node, truth)| variables.rule(node, !truth));
        let may_hold = variables.truth(condition, None) != Some(false);
        let own = may_hold.then(|| variables.rule(condition, true));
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
            self.draft.word(&name)?.letters.as_mut()?.retain(|letter| !refused.contains(letter));
            return Some(());
        }
        match (&*condition.head, &self.variables.operands(condition)[..]) {
            _ if !self.conditions.is_empty() => return None,
            ("<" | "<=", [Some(Rounds(depth)), Some(Constant(most))]) => {
                self.draft.blocks.get_mut(*depth)?.most = Some(*most)
            }
            (_, [Some(Rounds(_)), Some(Constant(0 | 1))]) => {}
            ("==", [Some(Number(length)), Some(count)]) if length.starts_with("len(") => {
                let word = self.draft.word(length["len(".len()..].strip_suffix(')')?)?;
                word.rest = word.letters.as_ref().and(Some(format!("{{{}}}", count.number()?)))?;
            }
            _ => {
                let (name, choices) = self.choices(condition)?;
                let word = self.draft.word(&name)?;
                (word.letters, word.rest) = (None, choices);
            }
        }
        Some(())
    }

    /// `s == "a" || s == "b"`, as a name and a pattern.
    fn choices(&self, condition: &Node) -> Option<(String, String)> {
        match (condition.view(), &self.variables.operands(condition)[..]) {
            (("||", [a, b]), _) => {
                let ((name, a), (other, b)) = (self.choices(a)?, self.choices(b)?);
                (name == other).then(|| (name, format!("{a}|{b}")))
            }
            (("==", _), [Some(Word(name)), Some(Text(text))]) => Some((name.clone(), escape(text))),
            _ => None,
        }
    }

    /// What a variable means after `variable += amount`.
    pub(super) fn total(&self, variable: &str, amount: Option<Meaning>) -> Option<Meaning> {
        let (variables, depth) = (&self.variables, *self.variables.depths.get(variable)?);
        let is_fresh =
            variables.meanings.get(variable) == Some(&Constant(0)) && self.fork.is_none();
        let (letters, amount) = (variables.letters(&self.conditions), amount.filter(|_| is_fresh)?);
        let is_other_value = |(test, truth): &(Node, bool)| !truth && test.head == "==";
        let total = match (amount, &self.conditions[..], letters) {
            (Constant(1), [], _) => return Some(Rounds(depth + 1)),
            (Number(term), [], _) => format!("sum({term})"),
            (Constant(1), [.., (_, true)], Some((word, letters))) => {
                format!("count({word}, \"{}\")", String::from_iter(letters))
            }
            (Constant(1), [before @ .., (last, true)], _) if before.iter().all(is_other_value) => {
                let ("==", [name, value]) = last.view() else { return None };
                format!("count({}, {})", variables.number(name)?, variables.number(value)?)
            }
            _ => return None,
        };
        Some(Total(total, depth))
    }
}
