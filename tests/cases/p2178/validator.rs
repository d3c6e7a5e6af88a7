//! The promise that a format cannot say: there is a route.

fn fill(maze: &mut [Vec<u8>], row: usize, column: usize) {
    if let Some(tile @ b'1') = maze.get_mut(row).and_then(|tiles| tiles.get_mut(column)) {
        *tile = b'*';
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            fill(maze, row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut maze: Vec<Vec<u8>> = text.split_whitespace().skip(2).map(Vec::from).collect();
    fill(&mut maze, 0, 0);
    if !maze.concat().ends_with(b"*") {
        eprintln!("there is no route");
        std::process::exit(1);
    }
}
