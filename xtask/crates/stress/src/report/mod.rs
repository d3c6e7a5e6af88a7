//! A tally and a failure in words: what was tried, where that was too little, and who is right.

mod account;
mod causes;
mod close_call;
mod coverage;
mod failure;
mod warnings;
mod words;

pub use account::Account;
pub use causes::{Patience, causes};
pub use close_call::close_calls;
pub use failure::{answer_heading, outputs, provenance, sizes};
pub use words::{figures, how_to_get_inputs, size_of};
