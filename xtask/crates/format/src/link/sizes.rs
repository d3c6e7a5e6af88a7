//! Which names are sizes, and whether the input is a series of test cases.

use crate::expr::NameId;
use crate::format::Format;
use crate::model::{Item, Kind, Line, LoopId, Name, Total};

/// Fills in `is_size` of every name.
pub fn find_sizes(format: &mut Format) {
    let mut sizes: Vec<_> = format.loops.iter().flat_map(|repeat| repeat.count.names()).collect();
    for place in &format.places {
        let name = &format.names[place.name];
        if let Some(pattern) = name.pattern() {
            sizes.extend(pattern.names());
            let lengths = pattern.lengths();
            if lengths.least != lengths.most && !pattern.is_a_choice {
                sizes.push(place.name);
            }
        } else if !place.path.is_empty() {
            // As the number of vertices bounds the ends of edges.
            for bound in name.limits.most.names() {
                if format.places_of(bound).all(|other| other.path.len() < place.path.len()) {
                    sizes.push(bound);
                }
            }
        }
    }
    for (id, name) in format.names.iter_mut().enumerate() {
        name.is_size = sizes.contains(&id) && !matches!(name.kind, Kind::Index | Kind::Total(..));
    }
}

/// The loop that is all of the input but its count, if no rule ties its rounds together.
pub fn find_test_cases(format: &Format) -> Option<LoopId> {
    let shown = format.body.iter().filter(|item| matches!(item, Item::Line(_) | Item::Repeat(_)));
    let is_one_value = |line: &Line| line.kinds.iter().flatten().count() == 1;
    let id = match shown.collect::<Vec<_>>()[..] {
        [&Item::Repeat(id)] if format.loops[id].until.is_some() => id,
        [Item::Line(line), &Item::Repeat(id)] if is_one_value(line) => id,
        _ => return None,
    };
    let count = format.places.first()?.name;
    let repeat = &format.loops[id];
    let is_counted = repeat.count.as_name() == Some(count) && repeat.index.is_none();
    (is_counted && !has_other_uses(format, count) && !has_rule_on_all(format)).then_some(id)
}

/// Whether a count does more than count one loop.
fn has_other_uses(format: &Format, count: NameId) -> bool {
    let mut joint = format.rules.iter().filter(|rule| !rule.is_implied && rule.names.len() > 1);
    let mut patterns = format.names.iter().filter_map(Name::pattern);
    joint.any(|rule| rule.names.contains(&count))
        || format.loops.iter().filter(|repeat| repeat.count.mentions(count)).count() > 1
        || patterns.any(|pattern| pattern.names().contains(&count))
}

/// Whether a rule covers the whole input. A sum may: statements bound one over all test cases.
fn has_rule_on_all(format: &Format) -> bool {
    let mut totals = format.names.iter().filter_map(Name::total);
    totals.any(|(total, scope)| scope.is_none() && !matches!(total, Total::Sum(_)))
        || format.calls.iter().any(|call| call.scope.is_none() && call.property.spans_values())
}
