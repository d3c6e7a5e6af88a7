//! The commands, run as a user runs them. Ignored tests need more than Rust, or more time;
//! `.ci/run` runs those too.

mod bundle;
mod checkout;
mod itertools_sweep;
mod judge;
mod misbehaviour;
mod mistakes;
mod new;
mod stress;
