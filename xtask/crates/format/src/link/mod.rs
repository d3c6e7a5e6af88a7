//! Tying the rules to the picture: where each is checked, and what follows from all of them.

mod bounds;
mod implied;
mod limits;
mod loops;
mod many_values;
mod rules;
mod sizes;
mod source;

use crate::format::Format;
use crate::position::Parsed;

/// Completes a format that has just been parsed. Each step builds on those before it.
pub fn link(format: &mut Format) -> Parsed<()> {
    loops::mark_loops(format);
    loops::check_counts(format)?;
    many_values::link_calls(format)?;
    limits::find_limits(format);
    implied::add_implied_rules(format);
    many_values::link_totals(format)?;
    for rule in 0..format.rules.len() {
        rules::link_rule(format, rule)?;
    }
    bounds::find_bounds(format)?;
    sizes::find_sizes(format);
    format.test_cases = sizes::find_test_cases(format);
    Ok(())
}
