//! Reads each picture back, replays it by the rules, and checks it against the reference's answer.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::checkout::{Checkout, Reply, built};

type Place = (usize, usize);

/// Calls `check` with each stored input, its picture without colour, and its answer.
fn for_each_picture(problem: &str, check: impl Fn(&str, &str, Vec<i64>)) {
    let stored = referee::Problem::load(&Checkout::real().root.join("tests/cases").join(problem))
        .unwrap()
        .cases;
    let cases = Vec::from_iter(stored.iter().map(|case| case.load().unwrap()));
    assert!(cases.len() > 12);
    for case in cases {
        let drawn =
            Reply::given(&mut built(&format!("examples/{problem}")), &case.input).is(0, &[]).stdout;
        println!("{}\n{drawn}", case.name);
        let answer = case
            .expected
            .unwrap()
            .split_whitespace()
            .map(|number| number.parse().unwrap())
            .collect();
        check(&case.input, &drawn, answer);
    }
}

fn rows(input: &str) -> Vec<Vec<u8>> {
    input.lines().skip(1).map(|row| row.replace(' ', "").into_bytes()).collect()
}

fn places_of(rows: &[Vec<u8>], wanted: u8) -> Vec<Place> {
    iproduct!(0..rows.len(), 0..rows[0].len())
        .filter(|&(row, column)| rows[row][column] == wanted)
        .collect()
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
}

/// The places that the arrows lead through from `start` to the star, given what is drawn at each.
fn follow<'a>(start: Place, drawn_at: impl Fn(Place) -> &'a str) -> Vec<Place> {
    let next = |&(row, column): &Place| match drawn_at((row, column)).trim().chars().last().unwrap()
    {
        '>' => Some((row, column + 1)),
        '<' => Some((row, column - 1)),
        'v' => Some((row + 1, column)),
        '^' => Some((row - 1, column)),
        '*' => None,
        other => panic!("the route runs into {other:?}"),
    };
    std::iter::successors(Some(start), next).take(20_000).collect()
}

fn piece(line: &str, start: usize, width: usize) -> &str {
    &line[start..line.len().min(start + width)]
}

fn replay_legs(maze: &[Vec<u8>], drawn: &str) -> usize {
    let (mut place, mut keys, mut moves) = (places_of(maze, b'0')[0], BTreeSet::new(), 0);
    for band in drawn.split("\n\n").skip(1).map(|band| band.lines().collect_vec()) {
        for (left, _) in band[0].match_indices("moves") {
            let held = piece(band[1], left + "keys held: ".len(), 6).trim().replace("none", "");
            assert!(held.bytes().eq(keys.iter().copied()));
            let leg = follow(place, |(row, column)| piece(band[2 + row], left + 2 * column, 2));
            assert_eq!(numbers(piece(band[0], left, 23)), [moves + 1, moves + leg.len() - 1]);
            for &(row, column) in &leg[1..] {
                match maze[row][column] {
                    b'#' => panic!("through a wall"),
                    door @ b'A'..=b'F' => assert!(keys.contains(&door.to_ascii_lowercase())),
                    key @ b'a'..=b'f' => drop(keys.insert(key)),
                    _ => {}
                }
                (place, moves) = ((row, column), moves + 1);
            }
        }
    }
    assert_eq!(maze[place.0][place.1], b'1');
    moves
}

/// Every cell beside a reached one must be reached too, or a wall, or a door with no reached key.
fn check_dead_end(maze: &[Vec<u8>], drawn: &str) {
    let lines = drawn.lines().skip(4).collect_vec();
    let has = |(row, column): Place, mark| piece(lines[row], 2 * column, 2).contains(mark);
    let all = iproduct!(0..maze.len(), 0..maze[0].len());
    let (reached, others): (Vec<_>, Vec<_>) = all.partition(|&place| has(place, '+'));
    let found: BTreeSet<_> = reached.iter().map(|&(row, column)| maze[row][column]).collect();
    assert!(found.contains(&b'0') && !found.contains(&b'1') && !found.contains(&b'#'));
    for (row, column) in others.into_iter().filter(|&(row, column)| maze[row][column] != b'#') {
        let is_beside = reached.iter().any(|&(r, c)| r.abs_diff(row) + c.abs_diff(column) == 1);
        assert_eq!(has((row, column), '!'), is_beside);
        let tile = maze[row][column];
        assert!(
            !is_beside || tile.is_ascii_uppercase() && !found.contains(&tile.to_ascii_lowercase())
        );
    }
}

#[test]
fn p1194_legs_add_up() {
    for_each_picture("p1194", |input, drawn, answer| match answer[0] {
        -1 => check_dead_end(&rows(input), drawn),
        moves => {
            assert_eq!([replay_legs(&rows(input), drawn), numbers(drawn)[0]], [moves as usize; 2])
        }
    });
}

#[test]
fn p2178_route_adds_up() {
    for_each_picture("p2178", |input, drawn, answer| {
        let (maze, lines) = (rows(input), drawn.lines().skip(2).collect_vec());
        let width = lines[0].len() / maze[0].len();
        let route = follow((0, 0), |(row, column)| piece(lines[row], width * column, width));
        assert!(route.iter().all(|&(row, column)| maze[row][column] == b'1'));
        assert_eq!(route.last(), Some(&(maze.len() - 1, maze[0].len() - 1)));
        assert_eq!([route.len(), numbers(drawn)[0]], [answer[0] as usize; 2]);
    });
}

#[test]
fn p12851_ways_add_up() {
    for_each_picture("p12851", |input, drawn, answer| {
        let (cut, listed): (Vec<_>, Vec<_>) =
            drawn.lines().skip(1).partition(|line| line.starts_with("..."));
        assert!(listed.iter().all_unique());
        assert_eq!(listed.len() + numbers(&cut.concat()).iter().sum::<usize>(), answer[1] as usize);
        for way in listed {
            let (mut x, mut seconds) = (numbers(way)[0], 0);
            assert_eq!(x, numbers(input)[0]);
            for (before, after) in way.split("→ ").tuple_windows() {
                let times = numbers(before).get(2).copied().unwrap_or(1);
                x = match before.split(' ').nth(1).unwrap() {
                    "+1" => x + times,
                    "-1" => x - times,
                    "×2" => x * 2,
                    other => panic!("no such move: {other}"),
                };
                seconds += times;
                assert_eq!(x, numbers(after)[0]);
            }
            assert_eq!((x, seconds), (numbers(input)[1], answer[0] as usize));
        }
    });
}

#[test]
fn p15686_deliveries_add_up() {
    for_each_picture("p15686", |input, drawn, answer| {
        let (_, map, list) = drawn.split("\n\n").collect_tuple().unwrap();
        let (city, map) = (rows(input), rows(&format!("\n{map}")));
        let (mut shops, mut houses, mut total) = (places_of(&map, b'x'), Vec::new(), 0);
        let mut name = 0;
        for line in list.lines() {
            if !line.starts_with(' ') {
                name = line.as_bytes()[0];
                shops.extend(places_of(&map, name));
                continue;
            }
            let shop = shops[shops.len() - 1];
            for (length, row, column) in numbers(line).into_iter().tuples() {
                let (row, column) = (row - 1, column - 1);
                assert_eq!(length, shop.0.abs_diff(row) + shop.1.abs_diff(column));
                assert_eq!(map[row][column], name.to_ascii_lowercase());
                houses.push((row, column));
                total += length;
            }
        }
        assert!(usize::from(name - b'A') < numbers(input)[1]);
        assert!(shops.into_iter().sorted().eq(places_of(&city, b'2')));
        assert!(houses.into_iter().sorted().eq(places_of(&city, b'1')));
        assert_eq!([total, numbers(drawn)[0]], [answer[0] as usize; 2]);
    });
}
