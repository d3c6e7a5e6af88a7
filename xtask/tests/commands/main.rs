//! The commands, run as a user runs them. Ignored tests need more than Rust, or more time;
//! `.ci/run` runs those too.

mod bundle;
mod checkout;
mod crates;
mod differential;
mod fast;
mod formats;
mod import;
mod input_rules;
mod interactive;
mod itertools_sweep;
mod judge;
mod judges;
mod languages;
mod misbehaviour;
mod mistakes;
mod new;
mod pictures;
mod planted;
mod problems;
mod recipes;
mod run;
mod stress;
mod trust;
