//! Which inputs to try, who is right, and the account of what was tried.
//!
//! ```text
//! Problem -> generators, in turn -> legality -> attempt and reference -> Trial -> shrink -> report
//! ```

mod answers;
mod examiner;
mod generator;
mod inputs;
mod legality;
mod package;
mod reduce;
mod reference;
mod report;
mod schedule;
mod search;
mod tally;
mod test_cases;
mod trial;

pub use answers::Answers;
pub use examiner::Examiner;
pub use inputs::{Inputs, Test};
pub use legality::FormatFile;
pub use package::add_package;
pub use reduce::Found;
pub use report::{HOW_TO_GET_INPUTS, Report, figures, megabytes, size_of};
pub use search::StressTest;
pub use tally::Tally;
pub use trial::{Trial, TrialResult};
