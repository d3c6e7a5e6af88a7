//! Which problem a file solves, by its name or its folder's.

use std::ops::RangeInclusive;
use std::path::Path;

use itertools::Itertools;
use referee::{file_name, stem};

/// The length of a BOJ problem's number.
const DIGITS: RangeInclusive<usize> = 4..=5;

/// A problem's name as its folder has it: `p1753` for `1753` or `P1753`.
pub fn problem_name(given: &str) -> String {
    let lower = given.to_lowercase();
    if lower.parse::<u32>().is_ok() { format!("p{lower}") } else { lower }
}

/// The `1753` of `p1753`.
pub fn number_of(problem: &str) -> Option<&str> {
    problem.strip_prefix('p').filter(|number| number.parse::<u32>().is_ok())
}

/// The problems that a path could stand for. A name that is no number counts if it `is_known`.
pub fn problems_in(file: &Path, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    let own = stem(file);
    let folder = file.parent().map(file_name).unwrap_or_default();
    // BaekjoonHub saves `12100. 2048 (Easy)/2048 (Easy).cc`, where the file has only the title.
    if let Some((number, _title)) = folder.split_once('.')
        && is_number(number)
    {
        return vec![problem_name(number)];
    }
    let mut choices = problems_named_by(&own, &is_known);
    let of_folder = problems_named_by(&folder, &is_known);
    if choices.is_empty() {
        return of_folder;
    }
    // A folder such as `1000~1999` or `study-2024` names no problem.
    let is_folder_a_problem = of_folder.len() == 1 && problem_name(&folder) == of_folder[0];
    if let [only] = &of_folder[..]
        && choices.contains(only)
    {
        return of_folder;
    }
    if is_folder_a_problem && number_of(&of_folder[0]).is_some() {
        choices.extend(of_folder);
    }
    choices
}

fn problems_named_by(name: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    if is_known(&problem_name(name)) {
        return vec![problem_name(name)];
    }
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| is_number(digits));
    numbers.unique().map(problem_name).collect()
}

fn is_number(text: &str) -> bool {
    DIGITS.contains(&text.len()) && !text.starts_with('0') && text.parse::<u32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_problem_comes_from_the_file_or_its_folder() {
        for (file, expected) in [
            ("1753.cpp", "p1753"),
            ("boj_1753.py", "p1753"),
            ("Main_1753_dijkstra.java", "p1753"),
            ("1753_try2_0315.cpp", "p1753"),
            ("1753/main.cpp", "p1753"),
            ("1753/65432101.cpp", "p1753"),
            ("1753/1753_2024.cpp", "p1753"),
            ("Gold/1753. 최단경로/최단경로.cc", "p1753"),
            ("12100.\u{2005}2048 (Easy)/2048 (Easy).cc", "p12100"),
            ("1000~1999/1753.cpp", "p1753"),
            ("study-2024/1753.cpp", "p1753"),
            ("ABC300_A.cpp", "abc300_a"),
            ("abc300_a/main.cpp", "abc300_a"),
            ("1753_1916.cpp", "p1753 p1916"),
            ("1916/1753.cpp", "p1753 p1916"),
            ("main.cpp", ""),
        ] {
            let choices = problems_in(file.as_ref(), |name| name == "abc300_a");
            assert_eq!(choices.join(" "), expected, "{file}");
        }
    }
}
