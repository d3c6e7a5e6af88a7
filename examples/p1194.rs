//! Draws the way out of a key-door maze, a panel for each leg, or shows why there is none.

mod paint;
#[allow(dead_code)]
#[path = "../src/bin/p1194.rs"]
mod solution;

use boj::bfs::Bfs;
use boj::bitmask::{BitSet, SetFamily};
use boj::grid::Grid;
use boj::io::Input;
use itertools::Itertools;
use paint::{arrow, paint, BLOCKED, DIM, LANDMARK, ROUTE};
use solution::{step_onto, Maze, EXIT};

const KEY_SETS: usize = 64;
const PAGE_WIDTH: usize = 80;
const CAPTION_WIDTH: usize = 23;

// The solution moves all key sets at once and so keeps no route. Here a state is one cell and one
// set.
fn pack(cell: usize, keys: BitSet) -> usize {
    cell * KEY_SETS + keys.bits() as usize
}

fn unpack(state: usize) -> (usize, BitSet) {
    (state / KEY_SETS, BitSet::from_bits((state % KEY_SETS) as u64))
}

fn search(Maze { tiles, start }: &Maze) -> Bfs<impl FnMut(usize) -> Vec<usize> + '_> {
    Bfs::new(tiles.cell_limit() * KEY_SETS, [pack(*start, BitSet::EMPTY)], |state| {
        let (cell, keys) = unpack(state);
        // The last set is the one that picks the key up.
        let enter =
            |next| Some(pack(next, step_onto(tiles[next], SetFamily::only(keys)).sets().last()?));
        tiles.neighbours(cell).filter_map(enter).collect()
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
fn leg_panel(tiles: &Grid<u8>, route: &[usize], first: usize, last: usize) -> Vec<String> {
    let cells = route[first..=last].iter().map(|&state| unpack(state).0).collect_vec();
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
        format!("keys held: {}", key_names(unpack(route[first]).1)),
    ];
    let width = CAPTION_WIDTH.max(2 * tiles.width());
    let rows =
        draw(tiles, &marks).into_iter().map(|row| row + &" ".repeat(width - 2 * tiles.width()));
    captions.iter().map(|caption| format!("{caption:width$}")).chain(rows).collect()
}

fn way_out(tiles: &Grid<u8>, route: &[usize], moves: u32) -> String {
    let ends_leg = |&step: &usize| {
        step == 0 || step + 1 == route.len() || unpack(route[step]).1 != unpack(route[step - 1]).1
    };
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

fn no_way_out(maze: &Maze) -> String {
    let tiles = &maze.tiles;
    let (mut marks, mut keys) = (tiles.map(|_| None), BitSet::EMPTY);
    for (state, _) in search(maze).reachable() {
        let (cell, held) = unpack(state);
        marks[cell] = Some('+');
        keys = held.members().fold(keys, BitSet::with);
    }
    let is_shut = |&cell: &usize| {
        tiles[cell].is_ascii_uppercase()
            && marks[cell].is_none()
            && tiles.neighbours(cell).any(|next| marks[next].is_some())
    };
    let shut = tiles.cells().filter(is_shut).collect_vec();
    shut.iter().for_each(|&door| marks[door] = Some('!'));
    let doors =
        shut.iter().map(|&door| usize::from(tiles[door] - b'A')).fold(BitSet::EMPTY, BitSet::with);
    format!(
        "No way out. + can be reached, and ! is a door that stays shut.\nkeys found: {}\ndoors shut: {}\n\n{}\n",
        key_names(keys),
        if doors.is_empty() { "none".into() } else { key_names(doors).to_uppercase() },
        draw(tiles, &marks).join("\n")
    )
}

pub fn picture(input: &mut Input) -> String {
    let maze = solution::read(input);
    let Some(moves) = solution::solve(&maze) else { return no_way_out(&maze) };
    let route = search(&maze).route(|state| maze.tiles[unpack(state).0] == EXIT);
    way_out(&maze.tiles, &route.expect("the solution found a way out"), moves)
}

fn main() {
    paint::show(picture);
}
