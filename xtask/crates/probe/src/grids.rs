//! Drawing a grid. Half of them take after a sample's, which is how a promise such as "exactly one
//! start" or "walls all round" gets kept at any size.

use crate::draw::{Plan, Stream};
use crate::read::{Read, Shape, Spec, Value};
use crate::rng::Rng;

/// With more kinds of value than this, the cells are quantities and not symbols.
const MOST_SYMBOLS: u128 = 10;

#[derive(Clone, Copy)]
enum Amount {
    Exactly(usize),
    Weight(usize),
}

pub fn draw(rng: &mut Rng, plan: &Plan, spec: &Spec, model: &[Read]) -> Vec<Value> {
    let mut style = Rng::for_name(plan.style_seed, &spec.name);
    let is_like = |read: &&Read| {
        read.spec.shape == Shape::Grid
            && read.spec.alphabet == spec.alphabet
            && !read.values.is_empty()
    };
    let model = model.iter().find(is_like).filter(|_| style.one_in(2));
    let (height, width) = (spec.height, spec.least_width);
    let has_symbols = !spec.alphabet.is_empty() || spec.most.abs_diff(spec.least) < MOST_SYMBOLS;
    let is_distinct = model.is_some_and(|model| {
        model.values.len() > 3 && model.values.iter().all(|&value| count(model, value) == 1)
    });
    let rim = model.filter(|_| height > 2 && width > 2).and_then(uniform_rim);
    let is_inside = |at: &usize| rim.is_none() || !is_on_rim(*at, height, width);
    let places: Vec<_> = (0..height * width).filter(is_inside).collect();

    let mut cells = vec![rim.unwrap_or(0); height * width];
    if has_symbols && !is_distinct {
        let amounts: Vec<_> = (spec.least..=spec.most)
            .map(|symbol| (symbol, amount(&mut style, symbol, model)))
            .collect();
        scatter(rng, &amounts, places, &mut cells);
    } else {
        let stream = Stream::new(plan, spec, false);
        let mut stream = if is_distinct { stream.distinct() } else { stream };
        let length = places.len().max(2) as Value;
        places.into_iter().for_each(|at| cells[at] = stream.next(rng, spec, length));
    }
    if let Some(model) =
        model.filter(|model| height == width && model.spec.height == model.width && model.width > 2)
    {
        copy_symmetry(model, &mut cells, width);
    }
    cells.into_iter().map(|value| spec.clamp(value)).collect()
}

fn count(grid: &Read, symbol: Value) -> usize {
    grid.values.iter().filter(|&&value| value == symbol).count()
}

fn is_on_rim(at: usize, height: usize, width: usize) -> bool {
    [0, height - 1].contains(&(at / width)) || [0, width - 1].contains(&(at % width))
}

fn uniform_rim(grid: &Read) -> Option<Value> {
    let mut rim = (0..grid.values.len()).filter(|&at| is_on_rim(at, grid.spec.height, grid.width));
    rim.all(|at| grid.values[at] == grid.values[0]).then_some(grid.values[0])
}

fn amount(style: &mut Rng, symbol: Value, model: Option<&Read>) -> Amount {
    use Amount::*;
    let Some(model) = model else {
        return style.pick(&[
            Exactly(0),
            Exactly(1),
            Exactly(1),
            Exactly(2),
            Weight(1),
            Weight(4),
            Weight(8),
            Weight(16),
        ]);
    };
    match count(model, symbol) {
        0 => style.pick(&[Exactly(0), Exactly(0), Exactly(1), Weight(3)]),
        1 => Exactly(1),
        few if few * 4 < model.values.len() => {
            style.pick(&[Exactly(few), Exactly(few), Exactly(2), Weight(2)])
        }
        _ => style.pick(&[Weight(1), Weight(4), Weight(8), Weight(16)]),
    }
}

fn scatter(
    rng: &mut Rng,
    amounts: &[(Value, Amount)],
    mut places: Vec<usize>,
    cells: &mut [Value],
) {
    let (mut common, mut counted) = (Vec::new(), Vec::new());
    for &(symbol, amount) in amounts {
        match amount {
            Amount::Weight(weight) => common.extend(vec![symbol; weight]),
            Amount::Exactly(count) => counted.extend((0..count).map(|copy| (copy, symbol))),
        }
    }
    if common.is_empty() {
        common.push(rng.pick(amounts).0);
    }
    places.iter().for_each(|&at| cells[at] = rng.pick(&common));
    // Where room is short, each symbol gets its first cell before any gets a second.
    counted.sort_by_key(|&(copy, _)| copy);
    for (_, symbol) in counted.into_iter().take(places.len()) {
        // A corner makes for the longest ways.
        let anywhere = rng.below(places.len());
        let place = rng.pick(&[anywhere, anywhere, anywhere, anywhere, 0, places.len() - 1]);
        cells[places.remove(place)] = symbol;
    }
}

/// A table of distances or of edges often has zeros on its diagonal, and may be symmetric.
fn copy_symmetry(model: &Read, cells: &mut [Value], side: usize) {
    let mirror = |at: usize, side: usize| at % side * side + at / side;
    if (0..model.values.len()).all(|at| model.values[at] == model.values[mirror(at, model.width)])
        && model.spec.alphabet.is_empty()
    {
        (0..cells.len()).for_each(|at| cells[at] = cells[at.min(mirror(at, side))]);
    }
    if model.values.iter().step_by(model.width + 1).all(|&value| value == 0) {
        cells.iter_mut().step_by(side + 1).for_each(|cell| *cell = 0);
    }
}
