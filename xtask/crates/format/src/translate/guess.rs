//! A list of commands whose lines the validator takes apart by hand. We cannot follow that code, so
//! the kinds of line are taken from legal inputs, and their words and bounds from the validator.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, Line, Number, mentions, text_of};
use super::meaning::Letters;
use super::word::{Word, class};
use crate::format::Format;
use crate::parts::Part;

const MOST_KINDS: usize = 12;
/// While the examples are read, the line may be so long.
const ANY_LENGTH: usize = 1_000_000;

/// One value on a line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Command(String),
    Number,
    Letter,
    /// One of the earlier values of this name.
    Member(String),
}

/// The kinds of line in the examples, and the single letters on them.
#[derive(Default)]
struct Seen {
    kinds: BTreeSet<Vec<Piece>>,
    letters: Letters,
}

/// Replaces a word that is a whole line of a `repeat` by kinds of line. `None` if that cannot be done.
pub fn guess_kinds(draft: &mut Draft, examples: &[String]) -> Option<()> {
    let (at, name) = free_line(draft)?;
    let mut seen = read_examples(draft, &name, examples)?;
    add_unseen_commands(&mut seen.kinds, &draft.hints.groups);
    if !(1..=MOST_KINDS).contains(&seen.kinds.len()) {
        return None;
    }
    let mut names: BTreeMap<&Piece, String> = BTreeMap::new();
    let mut kinds = Vec::new();
    for kind in &seen.kinds {
        let mut pieces = Vec::new();
        for piece in kind {
            // A name stands once in a kind of line.
            if !names.contains_key(piece) || pieces.contains(&names[piece]) {
                names.insert(piece, add_piece(draft, piece, &seen.letters)?);
            }
            pieces.push(names[piece].clone());
        }
        kinds.push(pieces.join(" "));
    }
    let outermost = &mut draft.blocks[0];
    let line = &mut outermost.lines[at].text;
    *line = format!("{}{}", line.strip_suffix(&name)?, kinds.join(" | "));
    outermost.rules.retain(|rule| !mentions(&rule.text, &name));
    Some(())
}

/// The place in the picture and the name of a word that may be any line, and is all of a `repeat`.
pub fn free_line(draft: &Draft) -> Option<(usize, String)> {
    let is_free = |word: &&Word| {
        let has_spaces = word.letters.as_ref().is_some_and(|letters| letters.contains(&' '));
        has_spaces && matches!(word.rest.as_str(), "+" | "*")
    };
    let name = &draft.words.iter().find(is_free)?.name;
    let at =
        draft.blocks[0].lines.iter().position(|line| line.text.ends_with(&format!(": {name}")))?;
    Some((at, name.clone()))
}

fn read_examples(draft: &Draft, name: &str, examples: &[String]) -> Option<Seen> {
    let mut lines = draft.lines();
    // A lost check may be at fault, but a bound on a length is needed.
    lines.retain(|line| line.check.is_none() || line.text.starts_with("len("));
    lines.push(Line::needed(format!("len({name}) ≤ {ANY_LENGTH}")));
    let format = Format::parse(&text_of(&lines)).ok()??;
    let mut seen = Seen::default();
    for example in examples {
        let mut words = Vec::new();
        Part::visit(&format.read(example).ok()?.parts, &mut |part| {
            if let Part::Word(id, letters) = part {
                words.push((&format.names[*id].text, String::from_iter(letters)));
            }
        });
        let mut owners: BTreeMap<&str, &str> = BTreeMap::new();
        for (owner, word) in &words {
            if *owner != name {
                owners.insert(word, owner);
                continue;
            }
            let mut kind = Vec::new();
            for token in word.split_whitespace() {
                let is_command =
                    kind.is_empty() && draft.hints.literals.iter().any(|it| it == token);
                kind.push(piece_of(token, is_command, &owners, &mut seen.letters)?);
            }
            seen.kinds.insert(kind);
        }
    }
    let is_a_list_of_commands =
        seen.kinds.iter().all(|kind| matches!(kind[..], [Piece::Command(_), ..] | [_]));
    is_a_list_of_commands.then_some(seen)
}

fn piece_of(
    token: &str,
    is_command: bool,
    owners: &BTreeMap<&str, &str>,
    letters: &mut Letters,
) -> Option<Piece> {
    if token.parse::<i64>().is_ok() {
        return Some(Piece::Number);
    }
    if is_command {
        return Some(Piece::Command(token.into()));
    }
    for alphabet in ['a'..='z', 'A'..='Z'] {
        if token.parse().is_ok_and(|letter| alphabet.contains(&letter)) {
            letters.extend(alphabet);
            return Some(Piece::Letter);
        }
    }
    Some(Piece::Member(owners.get(token)?.to_string()))
}

/// The commands in one set take the same arguments.
fn add_unseen_commands(kinds: &mut BTreeSet<Vec<Piece>>, groups: &[Vec<String>]) {
    for group in groups {
        let commands: Vec<Piece> = group.iter().cloned().map(Piece::Command).collect();
        let Some(model) = kinds.iter().find(|kind| commands.contains(&kind[0])).cloned() else {
            continue;
        };
        for command in commands {
            if kinds.iter().all(|kind| kind[0] != command) {
                kinds.insert([&[command], &model[1..]].concat());
            }
        }
    }
}

/// Adds the rules that a piece needs, and gives its text in the picture.
fn add_piece(draft: &mut Draft, piece: &Piece, letters: &Letters) -> Option<String> {
    let (name, pattern) = match piece {
        Piece::Command(command) => return Some(format!("\"{command}\"")),
        Piece::Number => {
            let [range] = &draft.hints.ranges[..] else { return None };
            let range = range.clone();
            let name = draft.name("x");
            draft.numbers.push(Number { name: name.clone(), range });
            return Some(name);
        }
        Piece::Letter => (draft.name("letter"), class(letters)),
        Piece::Member(source) => {
            let name = draft.name("member");
            draft.blocks[0].rules.push(Line::needed(format!("{name} in {source}")));
            (name, draft.word(source)?.pattern())
        }
    };
    let mut word = Word::new(name.clone(), "");
    word.set_pattern(pattern);
    draft.words.push(word);
    Some(name)
}
