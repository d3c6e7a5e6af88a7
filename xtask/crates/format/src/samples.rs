//! What a format can learn from inputs that are known to be legal, and their test cases.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::{Format, Kind, Name, Part, text_of};

const RULES_OF_A_GRID: &str =
    r##"rim(_, 0);rim(_, 1);rim(_, "#");diagonal(_, 0);symmetric(_);distinct(_)"##;

impl Format {
    /// Remembers the numbers that a sample repeats, so that drawn inputs have them too.
    pub fn learn_from(&mut self, sample: &str) {
        let mut numbers = Vec::new();
        Part::visit(&self.parts_of(sample), &mut |part| {
            if let Part::Number(name, value) = *part {
                numbers.push((name, value));
            }
        });
        let counts = numbers.into_iter().sorted().dedup_with_count();
        for (_, (name, value)) in counts.filter(|&(count, _)| count > 2) {
            self.names[name].favourites.push(value);
        }
    }

    /// None for an illegal input.
    fn parts_of(&self, input: &str) -> Vec<Part> {
        self.read(input).map(|reading| reading.parts).unwrap_or_default()
    }

    /// This format with each further rule, such as `distinct` or `tree`, that all of `inputs` keep.
    /// A wrong guess only means that fewer inputs are drawn.
    pub fn narrowed_to(&self, inputs: &[String]) -> Option<Self> {
        let mut guesses = Vec::new();
        for (id, repeat) in self.loops.iter().enumerate().filter(|(_, it)| !it.places.is_empty()) {
            let own = repeat.values().filter(|&at| self.places[at].path.last() == Some(&id));
            let is_data = |name: &&Name| {
                name.pattern().is_some() || !name.is_size && !matches!(name.kind, Kind::Rounds)
            };
            let names = own.map(|at| self.name_at(at)).filter(is_data).map(|name| &name.text);
            // A rule on the list of `repeat N: A[M]` goes below that line, to hold for each row.
            let is_row = repeat.parent.is_some_and(|id| self.loops[id].at.line == repeat.at.line);
            for (name, call) in names.clone().cartesian_product(["distinct", "sorted"]) {
                guesses.push((repeat.at.line, is_row, format!("{call}({name})")));
            }
            let of_pairs = ["tree", "connected", "simple", "acyclic", "distinct"];
            for ((a, b), call) in names.tuple_windows().cartesian_product(of_pairs) {
                guesses.push((repeat.at.line, is_row, format!("{call}({a}, {b})")));
            }
        }
        for (place, rows) in self.places.iter().filter_map(|place| Some((place, place.rows?))) {
            let rules = RULES_OF_A_GRID.replace('_', &self.names[place.name].text);
            guesses.extend(
                rules.split(';').map(|rule| (self.loops[rows].at.line, false, rule.into())),
            );
        }
        for name in self.names.iter().filter(|name| name.pattern().is_some()) {
            guesses.push((name.at.line, false, format!("distinct_letters({})", name.text)));
        }
        // From the bottom up, so that the lines above keep their numbers.
        guesses.sort_by_key(|&(line, is_row, _)| std::cmp::Reverse((line, is_row)));
        let mut lines = self.with_letters_of(inputs);
        let mut narrowed = Self::parse(&lines.join("\n")).ok()?;
        for (line, is_row, rule) in guesses {
            let indent =
                String::from_iter(lines[line - 1].chars().take_while(|c| c.is_whitespace()));
            let (at, more) = if is_row { (line, "    ") } else { (line - 1, "") };
            lines.insert(at, indent + more + &rule);
            match Self::parse(&lines.join("\n")) {
                Ok(Some(new)) if inputs.iter().all(|it| new.check(it).is_ok()) => {
                    narrowed = Some(new)
                }
                _ => drop(lines.remove(at)),
            }
        }
        narrowed
    }

    /// The format's lines, in which a word of any letters has only those that it has in `inputs`.
    fn with_letters_of(&self, inputs: &[String]) -> Vec<String> {
        let mut seen = BTreeMap::<_, BTreeSet<char>>::new();
        for input in inputs {
            Part::visit(&self.parts_of(input), &mut |part| {
                if let Part::Word(name, letters) = part {
                    seen.entry(*name).or_default().extend(letters);
                }
            });
        }
        let mut lines = self.lines.clone();
        for (name, letters) in seen {
            let class = regex_syntax::escape(&String::from_iter(letters));
            let [any, few] =
                [r" -\~", &class].map(|it| format!("{} is [{it}]", self.names[name].text));
            lines.iter_mut().for_each(|line| *line = line.replace(&any, &few));
        }
        lines
    }

    /// An input for each test case, if `input` has from two to `most` of them.
    pub fn test_cases_apart(&self, input: &str, most: usize) -> Option<Vec<String>> {
        let mut frame = self.test_cases.map(|_| self.parts_of(input))?;
        let at = frame.iter().position(|part| matches!(part, Part::Rounds(..)))?;
        let Part::Rounds(id, cases) = std::mem::replace(&mut frame[at], Part::LineEnd) else {
            return None;
        };
        if let Part::Number(_, count) = &mut frame[0] {
            *count = 1;
        }
        (2..=most).contains(&cases.len()).then_some(())?;
        let alone = |case| {
            frame[at] = Part::Rounds(id, vec![case]);
            Some(text_of(self, &frame)).filter(|text| self.check(text).is_ok())
        };
        cases.into_iter().map(alone).collect()
    }
}
