//! The commands, run as a user runs them. Ignored tests need more than Rust, or more time;
//! `.ci/run` runs those too.

mod bundle;
mod checkout;
mod crates;
mod differential;
mod fast;
mod import;
mod input_rules;
mod itertools_sweep;
mod judge;
mod languages;
mod misbehaviour;
mod mistakes;
mod new;
mod pictures;
mod readers;
mod recipes;
mod stress;
