//! A right attempt at 15686, for `mistakes.rs` to break.

type Place = (usize, usize);

fn distance(house: Place, kept: &[Place]) -> usize {
    let to = |shop: &Place| house.0.abs_diff(shop.0) + house.1.abs_diff(shop.1);
    kept.iter().map(to).fold(1000, usize::min)
}

fn total(houses: &[Place], kept: &[Place]) -> usize {
    houses.iter().map(|&house| distance(house, kept)).sum()
}

fn choose(houses: &[Place], shops: &[Place], kept: &mut Vec<Place>, m: usize) -> usize {
    if kept.len() == m {
        return total(houses, kept);
    }
    let mut best = usize::MAX;
    for (index, &shop) in shops.iter().enumerate() {
        kept.push(shop);
        best = best.min(choose(houses, &shops[index + 1..], kept, m));
        kept.pop();
    }
    best
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse().unwrap());
    let (n, m): (usize, usize) = (numbers.next().unwrap(), numbers.next().unwrap());
    let (mut houses, mut shops) = (Vec::new(), Vec::new());
    for (index, kind) in numbers.enumerate() {
        match kind {
            1 => houses.push((index / n, index % n)),
            2 => shops.push((index / n, index % n)),
            _ => {}
        }
    }
    println!("{}", choose(&houses, &shops, &mut Vec::new(), m));
}
