//! Every set of at most M shops, as the bits of a number.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let (side, most, city) = (numbers[0], numbers[1], &numbers[2..]);
    let cells_of = |kind| Vec::from_iter((0..side * side).filter(|&cell| city[cell] == kind));
    let (houses, shops) = (cells_of(1), cells_of(2));
    let distance =
        |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let total = |set: usize| {
        let kept = Vec::from_iter((0..shops.len()).filter(|shop| set >> shop & 1 == 1));
        let nearest = |&house| kept.iter().map(|&shop| distance(house, shops[shop])).min().unwrap();
        houses.iter().map(nearest).sum::<usize>()
    };
    let sets = (1usize..1 << shops.len()).filter(|set| set.count_ones() as usize <= most);
    println!("{}", sets.map(total).min().unwrap());
}
