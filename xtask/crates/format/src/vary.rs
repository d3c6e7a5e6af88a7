//! Changed copies of an input, for climbing towards a limit.
//!
//! A change need not be careful. As in shrinking, its result is read by the format again, which moves
//! a number that has fallen out of its bounds, and refuses anything illegal.

use fastrand::Rng;

use crate::draw::Input;
use crate::expr::NameId;
use crate::format::Format;
use crate::interval::{Interval, Value};
use crate::model::{Kind, LoopId};
use crate::parts::{Part, text_of};
use crate::size::{Round, SIZE_LIMIT};

/// The kinds of change. Each tells whether the input has anything that it applies to.
const CHANGES: [fn(&mut Editor) -> bool; 9] = [
    Editor::bundle_edges,
    Editor::restyle_numbers,
    Editor::share_a_factor,
    Editor::move_one_number,
    Editor::restyle_numbers,
    Editor::reorder_rounds,
    Editor::raise_a_size,
    Editor::restyle_words,
    Editor::redraw_a_stretch,
];

/// A legal input that differs from `parent` by one change, if one comes of this round.
pub fn vary(format: &Format, parent: &str, round: Round) -> Option<Input> {
    let parts = format.read(parent).ok()?.parts;
    let mut editor = Editor::new(format, parts, Rng::with_seed(round.seed));
    let mut in_turn = CHANGES.iter().cycle().skip(round.turn % CHANGES.len()).take(CHANGES.len());
    if !in_turn.any(|change| change(&mut editor)) {
        return None;
    }
    let reading = format.mend(&text_of(format, &editor.parts)).ok()?;
    let text = text_of(format, &reading.parts);
    if text == parent || text.len() > SIZE_LIMIT {
        return None;
    }
    Some(Input { reach: reading.reach, ..Input::plain(text) })
}

/// An input that is being changed.
struct Editor {
    parts: Vec<Part>,
    rng: Rng,
    /// By name.
    columns: Vec<Column>,
    /// By loop: the name that is its count, if it is just a name.
    counts: Vec<Option<NameId>>,
}

/// What a change must know of one name.
struct Column {
    /// How many values it has in the input.
    length: usize,
    /// What it may be, given the rest of the input.
    range: Interval,
    role: Role,
}

#[derive(Clone, PartialEq)]
enum Role {
    Size,
    /// It numbers things that a size counts, as the end of an edge does.
    Label,
    Number,
    /// With its letters.
    Word(Vec<char>),
    Unwritten,
}

impl Editor {
    fn new(format: &Format, parts: Vec<Part>, rng: Rng) -> Self {
        let mut lengths = vec![0; format.names.len()];
        let mut known: Vec<Interval> = format.names.iter().map(|name| name.bounds).collect();
        Part::visit(&parts, &mut |part| match *part {
            Part::Number(name, value) => {
                let seen = if lengths[name] == 0 { Interval::EMPTY } else { known[name] };
                known[name] = seen.join(Interval::point(value));
                lengths[name] += 1;
            }
            Part::Word(name, _) => lengths[name] += 1,
            _ => {}
        });
        let mut columns = Vec::new();
        for (id, name) in format.names.iter().enumerate() {
            let range = name.bounds.meet(name.limits.over(&known));
            let is_label = |size: NameId| format.names[size].is_size && format.is_label(id, size);
            let role = match &name.kind {
                Kind::Number if name.is_size => Role::Size,
                Kind::Number if (0..format.names.len()).any(is_label) => Role::Label,
                Kind::Number => Role::Number,
                Kind::Word(pattern) => Role::Word(pattern.alphabet.clone()),
                _ => Role::Unwritten,
            };
            let range = if range.is_empty() { name.bounds } else { range };
            columns.push(Column { length: lengths[id], range, role });
        }
        let counts = format.loops.iter().map(|repeat| repeat.count.as_name()).collect();
        Self { parts, rng, columns, counts }
    }

    /// The names in the input that pass a test.
    fn names(&self, is_wanted: impl Fn(&Column) -> bool) -> Vec<NameId> {
        let is_there = |&name: &NameId| self.columns[name].length > 0;
        (0..self.columns.len())
            .filter(is_there)
            .filter(|&name| is_wanted(&self.columns[name]))
            .collect()
    }

    fn any_name(&mut self, is_wanted: impl Fn(&Column) -> bool) -> Option<NameId> {
        let names = self.names(is_wanted);
        self.rng.choice(names)
    }

    /// Gives each value of a name a new one, by its place among them and its old value.
    fn set(&mut self, name: NameId, mut new: impl FnMut(usize, Value) -> Value) {
        let mut at = 0;
        Part::change(&mut self.parts, &mut |part| {
            if let Part::Number(own, value) = part
                && *own == name
            {
                *value = new(at, *value);
                at += 1;
            }
        });
    }

    /// Gives a list another look: constant, sorted, a valley, of few values, or noise.
    fn restyle_numbers(&mut self) -> bool {
        let Some(name) = self.any_name(Column::is_list_of_numbers) else { return false };
        let Column { length, range, .. } = self.columns[name];
        let mut rng = self.rng.fork();
        let step = (range.width() / length as Value).max(1);
        let rising = |at: usize| range.least + (at as Value * step) % range.width();
        let few = [range.least, range.most, within(&mut rng, range)];
        match self.rng.u8(..9) {
            0 => self.set(name, |_, _| range.least),
            1 => self.set(name, |_, _| range.most),
            2 => self.set(name, |_, _| few[2]),
            3 => self.set(name, |at, _| rising(at)),
            4 => self.set(name, |at, _| range.most - (rising(at) - range.least)),
            5 => self.set(name, |_, _| few[rng.usize(..few.len())]),
            6 => self.set(name, |at, _| range.nearest(range.least + at as Value)),
            7 => self.set(name, |at, _| rising((2 * at + 1).abs_diff(length))),
            _ => self.set(name, |_, _| within(&mut rng, range)),
        }
        true
    }

    /// Draws a stretch of a list again, or makes it constant.
    fn redraw_a_stretch(&mut self) -> bool {
        let Some(name) = self.any_name(Column::is_list_of_numbers) else { return false };
        let Column { length, range, .. } = self.columns[name];
        let mut rng = self.rng.fork();
        let start = rng.usize(..length);
        let stretch = start..start + (length >> rng.u32(1..6)).max(1);
        let constant = rng.bool().then(|| within(&mut rng, range));
        self.set(name, |at, old| {
            if !stretch.contains(&at) {
                return old;
            }
            constant.unwrap_or_else(|| within(&mut rng, range))
        });
        true
    }

    /// Moves a number that stands alone: to a bound, a little way, or anywhere.
    fn move_one_number(&mut self) -> bool {
        let Some(name) = self.any_name(|column| column.is_number() && column.length == 1) else {
            return false;
        };
        let range = self.columns[name].range;
        let anywhere = within(&mut self.rng, range);
        let way = self.rng.usize(..7);
        self.set(name, |_, old| {
            let ways = [
                range.most,
                range.least,
                anywhere,
                old.saturating_mul(2),
                old / 2,
                old + 1,
                old - 1,
            ];
            range.nearest(ways[way])
        });
        true
    }

    /// Makes all plain numbers multiples of one number, which chance almost never does.
    fn share_a_factor(&mut self) -> bool {
        let names = self.names(|column| column.role == Role::Number && column.range.most > 100);
        let Some(most) = names.iter().map(|&name| self.columns[name].range.most).min() else {
            return false;
        };
        let magnitude = 1 << self.rng.u32(..most.ilog2());
        let factor = magnitude + self.rng.i128(0..magnitude);
        for name in names {
            self.set(name, |_, old| if old.abs() < factor { factor } else { old - old % factor });
        }
        true
    }

    /// Turns a graph into a short chain with many edges on each link, each lighter than the one
    /// before. That is the worst for a search that expands a vertex again at every improvement.
    fn bundle_edges(&mut self) -> bool {
        let ends = self.names(|column| column.role == Role::Label && column.length > 2);
        let [from, to, ..] = ends[..] else { return false };
        let Column { length, range, .. } = self.columns[from];
        let links = self.rng.usize(2..4);
        if range.width() <= links as Value || self.columns[to].length != length {
            return false;
        }
        let each = length.div_ceil(links);
        self.set(from, |at, _| range.least + (at / each) as Value);
        self.set(to, |at, _| range.least + (at / each) as Value + 1);
        for weight in self.names(|column| column.role == Role::Number && column.length == length) {
            let weights = self.columns[weight].range;
            // Later links are heavier, so that a search cannot end before it has seen the stale ones.
            self.set(weight, |at, _| {
                let rank = at / each * each + (each - 1 - at % each);
                weights.nearest(
                    weights.least.max(1)
                        + (weights.width() / length as Value).max(1) * rank as Value,
                )
            });
        }
        // A start comes before a goal.
        let terminals = self.names(|column| column.role == Role::Label && column.length == 1);
        for (order, name) in terminals.into_iter().enumerate() {
            self.set(
                name,
                |_, _| if order == 0 { range.least } else { range.least + links as Value },
            );
        }
        true
    }

    /// Reverses, sorts or shuffles the rounds of one loop.
    fn reorder_rounds(&mut self) -> bool {
        let mut loops: Vec<LoopId> = Vec::new();
        Part::visit(&self.parts, &mut |part| {
            if let Part::Rounds(id, rounds) = part
                && rounds.len() > 2
                && !loops.contains(id)
            {
                loops.push(*id);
            }
        });
        let Some(chosen) = self.rng.choice(loops) else { return false };
        let way = self.rng.u8(..3);
        Part::change(&mut self.parts, &mut |part| match part {
            Part::Rounds(id, rounds) if *id == chosen => match way {
                0 => rounds.reverse(),
                1 => rounds.sort(),
                _ => self.rng.shuffle(rounds),
            },
            _ => {}
        });
        true
    }

    /// Raises a size that stands alone, and repeats what it counts to match.
    fn raise_a_size(&mut self) -> bool {
        let mut below_bound = Vec::new();
        Part::visit(&self.parts, &mut |part| {
            if let Part::Number(name, value) = *part
                && let Column { role: Role::Size, length: 1, range } = self.columns[name]
                && (1..range.most).contains(&value)
            {
                below_bound.push((name, value));
            }
        });
        let Some((size, old)) = self.rng.choice(below_bound) else { return false };
        let new = self.columns[size].range.most.min(old.saturating_mul(2));
        self.set(size, |_, _| new);
        Part::change(&mut self.parts, &mut |part| match part {
            Part::Rounds(id, rounds) if self.counts[*id] == Some(size) => {
                repeat_to(rounds, new as usize)
            }
            Part::Word(_, letters) if letters.len() as Value == old => {
                repeat_to(letters, new as usize)
            }
            _ => {}
        });
        true
    }

    /// Makes one letter of a name's words far commoner.
    fn restyle_words(&mut self) -> bool {
        let Some(name) = self.any_name(|column| matches!(column.role, Role::Word(_))) else {
            return false;
        };
        let Role::Word(alphabet) = &self.columns[name].role else { return false };
        let Some(&common) = self.rng.choice(alphabet) else { return false };
        let in_a_hundred = [10, 50, 90, 100][self.rng.usize(..4)];
        Part::change(&mut self.parts, &mut |part| {
            if let Part::Word(own, letters) = part
                && *own == name
            {
                for letter in letters {
                    if self.rng.u8(..100) < in_a_hundred {
                        *letter = common;
                    }
                }
            }
        });
        true
    }
}

impl Column {
    /// Whether it is a number that may change without changing the input's shape.
    fn is_number(&self) -> bool {
        matches!(self.role, Role::Label | Role::Number)
    }

    fn is_list_of_numbers(&self) -> bool {
        self.is_number() && self.length > 1
    }
}

fn within(rng: &mut Rng, range: Interval) -> Value {
    rng.i128(range.least..=range.most)
}

fn repeat_to<T: Clone>(items: &mut Vec<T>, length: usize) {
    *items = items.iter().cycle().take(length).cloned().collect();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::size::Size;

    fn variants(format: &str, parent: &str) -> Vec<String> {
        let format = Format::parse(format).unwrap().unwrap();
        let round = |turn| Round { size: Size::Largest, turn, seed: turn as u64 };
        let all: Vec<String> = (0..300)
            .filter_map(|turn| vary(&format, parent, round(turn)))
            .map(|input| input.text)
            .collect();
        assert!(all.iter().all(|text| format.check(text).is_ok() && text != parent));
        all
    }

    #[test]
    fn a_graph_grows_and_gets_bundles_of_ever_lighter_edges() {
        let format = "N M\nrepeat M: u v w\nS\n1 ≤ N ≤ 9\n1 ≤ M ≤ 8\n1 ≤ u, v, S ≤ N\n1 ≤ w ≤ 4";
        let all = variants(format, "3 4\n3 1 1\n2 2 1\n1 3 1\n2 1 1\n2\n");
        assert!(all.iter().any(|text| text == "3 4\n1 2 2\n1 2 1\n2 3 4\n2 3 3\n1\n"));
        assert!(all.iter().any(|text| text.starts_with("3 8\n")));
    }

    #[test]
    fn a_list_comes_to_fall_and_then_rise() {
        let all = variants("A[5]\n0 ≤ A ≤ 49", "1 1 1 1 1\n");
        assert!(all.iter().any(|text| text == "40 20 0 20 40\n"));
    }

    #[test]
    fn two_numbers_come_to_share_a_large_factor() {
        let all = variants("A B\n1 ≤ A, B ≤ 10^18", "999999999999999989 100000000000000003\n");
        let gcd = |text: &String| {
            let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
            let (mut a, mut b) = (numbers.next().unwrap(), numbers.next().unwrap());
            while b > 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        assert!(all.iter().map(gcd).any(|gcd| (1_000_000..1_000_000_000).contains(&gcd)));
    }
}
