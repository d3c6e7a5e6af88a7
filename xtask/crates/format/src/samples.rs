//! What a format can learn from inputs that are known to be legal, and their test cases.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::expr::NameId;
use crate::format::Format;
use crate::model::{Kind, LoopId};
use crate::parts::{Part, text_of};

/// A number that one name has so often in a sample probably means something.
const TIMES_OF_A_FAVOURITE: usize = 3;

/// A rule that a problem may have, though its format does not say so.
struct Guess {
    rule: String,
    /// The line of the format that it goes before, or below.
    line: usize,
    /// A rule on the list of `repeat N: A[M]` goes below that line, to hold for each row.
    is_for_each_row: bool,
}

impl Format {
    /// Remembers the numbers that a sample repeats, so that drawn inputs have them too.
    pub fn learn_from(&mut self, sample: &str) {
        let mut counts = BTreeMap::new();
        Part::visit(&parts_of(self, sample), &mut |part| {
            if let Part::Number(name, value) = *part {
                *counts.entry((name, value)).or_insert(0) += 1;
            }
        });
        for ((name, value), count) in counts {
            if count >= TIMES_OF_A_FAVOURITE {
                self.names[name].favourites.push(value);
            }
        }
    }

    /// This format with each further rule, such as `distinct` or `tree`, that all of `inputs` keep.
    /// A wrong guess only means that fewer inputs are drawn.
    pub fn narrowed_to(&self, inputs: &[String]) -> Option<Self> {
        let mut guesses = guesses(self);
        // From the bottom up, so that the lines above keep their numbers.
        guesses.sort_by_key(|guess| Reverse((guess.line, guess.is_for_each_row)));
        let mut lines = with_letters_of(self, inputs);
        let mut narrowed = Self::parse(&lines.join("\n")).ok()?;
        for Guess { rule, line, is_for_each_row } in guesses {
            let indent: String =
                lines[line - 1].chars().take_while(|c| c.is_whitespace()).collect();
            let mut longer = lines.clone();
            if is_for_each_row {
                longer.insert(line, format!("{indent}    {rule}"));
            } else {
                longer.insert(line - 1, format!("{indent}{rule}"));
            }
            if let Ok(Some(format)) = Self::parse(&longer.join("\n"))
                && inputs.iter().all(|input| format.check(input).is_ok())
            {
                narrowed = Some(format);
                lines = longer;
            }
        }
        narrowed
    }

    /// An input for each test case, if `input` has from two to `most` of them.
    pub fn test_cases_apart(&self, input: &str, most: usize) -> Option<Vec<String>> {
        let singles = self.each_test_case(input, most)?;
        singles.iter().all(|single| self.check(single).is_ok()).then_some(singles)
    }

    /// An input with only the longest test case of `input`, if that has several. It may be illegal.
    pub fn longest_test_case(&self, input: &str) -> Option<String> {
        self.each_test_case(input, usize::MAX)?.into_iter().max_by_key(String::len)
    }

    fn each_test_case(&self, input: &str, most: usize) -> Option<Vec<String>> {
        let id = self.test_cases?;
        let mut frame = parts_of(self, input);
        let at = frame.iter().position(|part| matches!(part, Part::Rounds(..)))?;
        let Part::Rounds(_, cases) = frame[at].clone() else { return None };
        if !(2..=most).contains(&cases.len()) {
            return None;
        }
        if let Part::Number(_, count) = &mut frame[0] {
            *count = 1;
        }
        let mut singles = Vec::new();
        for case in cases {
            frame[at] = Part::Rounds(id, vec![case]);
            singles.push(text_of(self, &frame));
        }
        Some(singles)
    }
}

/// The parts of an input. An illegal one has none.
fn parts_of(format: &Format, input: &str) -> Vec<Part> {
    format.read(input).map(|reading| reading.parts).unwrap_or_default()
}

fn guesses(format: &Format) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for (id, repeat) in format.loops.iter().enumerate() {
        let line = repeat.at.line;
        let is_for_each_row = repeat.parent.is_some_and(|id| format.loops[id].at.line == line);
        for rule in rules_of_a_loop(format, id) {
            guesses.push(Guess { rule, line, is_for_each_row });
        }
    }
    for place in &format.places {
        let Some(rows) = place.rows else { continue };
        for rule in rules_of_a_grid(&format.names[place.name].text) {
            guesses.push(Guess { rule, line: format.loops[rows].at.line, is_for_each_row: false });
        }
    }
    for name in format.names.iter().filter(|name| name.is_word()) {
        let rule = format!("distinct_letters({})", name.text);
        guesses.push(Guess { rule, line: name.at.line, is_for_each_row: false });
    }
    guesses
}

fn rules_of_a_loop(format: &Format, id: LoopId) -> Vec<String> {
    let mut names = Vec::new();
    for place in format.loops[id].values() {
        let name = format.name_at(place);
        let is_data = name.is_word() || !name.is_size && !matches!(name.kind, Kind::Rounds);
        if is_data && format.places[place].own_loop() == Some(id) {
            names.push(&name.text);
        }
    }
    let mut rules = Vec::new();
    for name in &names {
        rules.push(format!("distinct({name})"));
        rules.push(format!("sorted({name})"));
    }
    for (a, b) in names.iter().tuple_windows() {
        for call in ["tree", "connected", "simple", "acyclic", "distinct"] {
            rules.push(format!("{call}({a}, {b})"));
        }
    }
    rules
}

fn rules_of_a_grid(name: &str) -> [String; 6] {
    [
        format!("rim({name}, 0)"),
        format!("rim({name}, 1)"),
        format!("rim({name}, \"#\")"),
        format!("diagonal({name}, 0)"),
        format!("symmetric({name})"),
        format!("distinct({name})"),
    ]
}

/// The format's lines, in which a word of any letters has only those that it has in `inputs`.
fn with_letters_of(format: &Format, inputs: &[String]) -> Vec<String> {
    let mut seen: BTreeMap<NameId, BTreeSet<char>> = BTreeMap::new();
    for input in inputs {
        Part::visit(&parts_of(format, input), &mut |part| {
            if let Part::Word(name, letters) = part {
                seen.entry(*name).or_default().extend(letters);
            }
        });
    }
    let mut lines = format.lines.clone();
    for (name, letters) in seen {
        let name = &format.names[name].text;
        let any = format!(r"{name} is [ -\~]");
        let few = format!("{name} is [{}]", regex_syntax::escape(&String::from_iter(letters)));
        for line in &mut lines {
            *line = line.replace(&any, &few);
        }
    }
    lines
}
