//! The case files, the user's and a package's.

use std::sync::Arc;

use anyhow::Result;
use format::{Input, Round, Size};
use referee::{Listener, StoredCase};

use super::source::{Draw, Source};
use crate::candidate::{Candidate, Origin};
use crate::discard::Discard;
use crate::format_file::QUICK_TO_READ;
use crate::legality::Legality;

/// A list of stored cases. The turn of a draw is a place in that list.
pub struct Stored {
    pub cases: Vec<StoredCase>,
    pub listener: Arc<dyn Listener>,
}

impl Stored {
    fn leave_out(&self, stored: &StoredCase, why: &str) -> Result<Option<Candidate>> {
        self.listener.note(&format!("note: {} is left out: {why}", stored.name));
        Ok(None)
    }
}

impl Source for Stored {
    fn name(&self) -> &str {
        "the case files"
    }

    /// A package's long cases count as large, so that a search tries small inputs before them.
    fn tests(&self) -> Vec<Draw> {
        let mut tests = Vec::new();
        for (turn, stored) in self.cases.iter().enumerate() {
            let is_long = stored.is_from_package && stored.bytes() > QUICK_TO_READ;
            if stored.is_from_package || !stored.load().is_ok_and(|case| case.is_blank()) {
                let size = if is_long { Size::Large } else { Size::Tiny };
                tests
                    .push(Draw { name: stored.name.clone(), round: Round { size, turn, seed: 0 } });
            }
        }
        tests
    }

    fn make(
        &self,
        draw: &Draw,
        legality: &Legality,
        _: &mut Vec<Discard>,
    ) -> Result<Option<Candidate>> {
        let stored = &self.cases[draw.round.turn];
        let mut case = match stored.load() {
            Err(error) if stored.is_from_package => {
                return self.leave_out(stored, &format!("{error:#}"));
            }
            loaded => loaded?,
        };
        // With an answer it is part of a real test set. Without, anyone may have added it.
        if stored.is_from_package
            && case.expected.is_none()
            && let Some(why) = legality.complaint(&case.input)?
        {
            return self.leave_out(stored, &why);
        }
        let input = Input::plain(std::mem::take(&mut case.input));
        let mut candidate = if stored.is_from_package {
            Candidate::new(&draw.name, input, "the package's cases", Origin::PackageCase)
        } else {
            Candidate::new(&draw.name, input, "your case files", Origin::UsersCase)
        };
        case.input = candidate.case.input;
        candidate.case = case;
        Ok(Some(candidate))
    }
}
