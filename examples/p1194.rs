//! Draws the way out of a key-door maze, a panel for each leg, or shows why there is none.

mod paint;

use std::ops::Range;

use boj::bitmask::BitSet;
use boj::grid::Grid;
use boj::io::{char_grid, number, refuse, Input};
use boj::search::{search, Next, Search, Subsets};
use itertools::Itertools;
use paint::{arrow, paint, BLOCKED, DIM, LANDMARK, ROUTE};
use proconio::input;

const EXIT: u8 = b'1';
const PAGE_WIDTH: usize = 80;
const CAPTION_WIDTH: usize = 23;

type State = (usize, BitSet);
type States = (Range<usize>, Subsets);

fn escape(
    tiles: &Grid<u8>,
    start: usize,
) -> Search<States, impl FnMut(State, &mut Next<States>) + '_> {
    search((0..tiles.cell_limit(), Subsets(6)), [(start, BitSet::EMPTY)], |(cell, keys), next| {
        for cell in tiles.neighbours(cell) {
            match tiles[cell] {
                b'#' => {}
                door @ b'A'..=b'F' if !keys.contains((door - b'A').into()) => {}
                key @ b'a'..=b'f' => next.push((cell, keys.with((key - b'a').into()))),
                _ => next.push((cell, keys)),
            }
        }
    })
}

fn key_names(keys: BitSet) -> String {
    match keys.members().map(|key| char::from(b'a' + key as u8)).join("") {
        names if names.is_empty() => "none".into(),
        names => names,
    }
}

/// The maze's rows, two characters to a cell, with some cells marked.
fn draw(tiles: &Grid<u8>, marks: &Grid<Option<char>>) -> Vec<String> {
    let cell = |cell: usize| match (char::from(tiles[cell]), marks[cell]) {
        ('#', _) => paint(DIM, "##"),
        ('.', None) => paint(DIM, ". "),
        ('.', Some(mark)) => paint(ROUTE, &format!("{mark} ")),
        (tile, None) => format!("{tile} "),
        (tile, Some('!')) => paint(BLOCKED, &format!("{tile}!")),
        (tile, Some(mark)) => paint(LANDMARK, &format!("{tile}{mark}")),
    };
    let cells = tiles.cells().map(cell).collect_vec();
    cells.chunks(tiles.width()).map(<[_]>::concat).collect()
}

/// The lines of the panel for the moves `first..last` of a route, all of one width.
fn leg_panel(tiles: &Grid<u8>, route: &[State], first: usize, last: usize) -> Vec<String> {
    let cells = route[first..=last].iter().map(|&(cell, _)| cell).collect_vec();
    let end = cells[last - first];
    let mut marks = tiles.map(|_| None);
    cells.iter().tuple_windows().for_each(|(&from, &to)| marks[from] = Some(arrow(from, to)));
    marks[end] = Some('*');
    let goal = match tiles[end] {
        EXIT => "exit".into(),
        key => format!("key {}", char::from(key)),
    };
    let captions = [
        format!("moves {}-{last}: {goal}", first + 1),
        format!("keys held: {}", key_names(route[first].1)),
    ];
    let width = CAPTION_WIDTH.max(2 * tiles.width());
    let rows =
        draw(tiles, &marks).into_iter().map(|row| row + &" ".repeat(width - 2 * tiles.width()));
    captions.iter().map(|caption| format!("{caption:width$}")).chain(rows).collect()
}

fn way_out(tiles: &Grid<u8>, route: &[State]) -> String {
    let moves = route.len() - 1;
    let ends_leg =
        |&step: &usize| step == 0 || step + 1 == route.len() || route[step].1 != route[step - 1].1;
    let legs = (0..route.len()).filter(ends_leg).tuple_windows();
    let panels = legs.map(|(first, last)| leg_panel(tiles, route, first, last)).collect_vec();
    let mut text = format!("{moves} moves. Follow > < ^ v to the * in each panel.\n");
    for band in panels.chunks((PAGE_WIDTH / (panels[0][0].len() + 3)).max(1)) {
        text += "\n";
        for line in 0..band[0].len() {
            text += band.iter().map(|panel| &panel[line]).join("   ").trim_end();
            text += "\n";
        }
    }
    text
}

fn no_way_out(tiles: &Grid<u8>, start: usize) -> String {
    let (mut marks, mut keys) = (tiles.map(|_| None), BitSet::EMPTY);
    for ((cell, held), _) in escape(tiles, start).reachable() {
        marks[cell] = Some('+');
        keys |= held;
    }
    let is_shut = |&cell: &usize| {
        tiles[cell].is_ascii_uppercase()
            && marks[cell].is_none()
            && tiles.neighbours(cell).any(|next| marks[next].is_some())
    };
    let shut = tiles.cells().filter(is_shut).collect_vec();
    shut.iter().for_each(|&door| marks[door] = Some('!'));
    let doors: BitSet = shut.iter().map(|&door| usize::from(tiles[door] - b'A')).collect();
    format!(
        "No way out. + can be reached, and ! is a door that stays shut.\nkeys found: {}\ndoors shut: {}\n\n{}\n",
        key_names(keys),
        if doors.is_empty() { "none".into() } else { key_names(doors).to_uppercase() },
        draw(tiles, &marks).join("\n")
    )
}

fn picture(input: &mut Input) -> String {
    input! {
        from &mut *input,
        height: with number("N", 1..=50),
        width: with number("M", 1..=50),
        tiles: with char_grid(height, width, ".#01abcdefABCDEF", b'#'),
    }
    let start = tiles.find_all(b'0').into_iter().exactly_one().unwrap_or_else(|starts| {
        refuse("the maze", format!("{} starts", starts.count()), "exactly one \"0\"")
    });
    match escape(&tiles, start).route(|(cell, _)| tiles[cell] == EXIT) {
        Some(route) => way_out(&tiles, &route),
        None => no_way_out(&tiles, start),
    }
}

fn main() {
    paint::show(picture);
}
