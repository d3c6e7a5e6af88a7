//! Which inputs to try, who is right, and the account of what was tried.
//!
//! ```text
//! sources -> legality -> examiner -> Trial -> hearing -> ruling -> reduce -> report
//! ```
//!
//! `scorecard` drives that for `judge`, and `search` for `stress`.

mod attempt;
mod candidate;
mod checks;
mod discard;
mod examiner;
mod format_file;
mod hearing;
mod inputs;
mod legality;
mod package;
mod panel;
mod parallel;
mod profile;
mod reduce;
mod report;
mod retry;
mod ruling;
mod schedule;
mod scorecard;
mod search;
mod sources;
mod tally;
mod test_cases;
mod trial;
mod warm;
mod witness;

pub use attempt::{Attempt, Code};
pub use candidate::{Candidate, Origin};
pub use checks::CheckedRun;
pub use examiner::{Brief, Examiner, Job};
pub use format_file::FormatFile;
pub use hearing::{Confirmed, confirmed_answer};
pub use inputs::{InputOptions, Inputs, Test};
pub use legality::Legality;
pub use package::{add_package, rank_by_speed};
pub use panel::{Panel, Witnesses};
pub use reduce::{Reduced, is_worth_shrinking, reduce};
pub use report::*;
pub use retry::retry;
pub use ruling::Authority;
pub use scorecard::{Scorecard, StopAt, run_tests};
pub use search::{Budget, Search};
pub use tally::{Doubted, Tally};
pub use trial::Trial;
