//! Work on every core, with results that do not depend on which core was faster.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

/// How many results may wait behind a slow one.
const BACKLOG: usize = 2048;

/// Gives `take` the result of `work` on each job, in the order of the jobs, until it breaks.
///
/// After a result that `is_urgent`, its worker starts nothing until that has been taken, as it may
/// well end the whole or call for a quiet machine.
pub fn in_order<Job: Send, Done: Send, End>(
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Result<Done> + Sync,
    is_urgent: impl Fn(&Done) -> bool + Sync,
    mut take: impl FnMut(Done) -> Result<ControlFlow<End>>,
) -> Result<Option<End>> {
    let jobs = Mutex::new(jobs);
    let (tickets, line) = mpsc::sync_channel(BACKLOG);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            let (tickets, jobs, work, is_urgent) = (tickets.clone(), &jobs, &work, &is_urgent);
            scope.spawn(move || -> Option<()> {
                loop {
                    let (deliver, ticket) = mpsc::channel();
                    let job = {
                        let mut jobs = jobs.lock().ok()?;
                        let job = jobs.next()?;
                        tickets.send(ticket).ok().and(Some(job))?
                    };
                    let done = work(job);
                    let must_wait = done.as_ref().map_or(true, is_urgent);
                    let (receipt, taken) = mpsc::channel::<()>();
                    deliver.send((done, receipt)).ok()?;
                    drop(deliver);
                    if must_wait {
                        taken.recv().ok();
                    }
                }
            });
        }
        drop(tickets);
        // Declared first, so that it is dropped last: a worker that wakes finds the line closed.
        let mut _receipt = None;
        let line = line;
        while let Ok(ticket) = line.recv() {
            let (done, receipt) = ticket.recv()?;
            _receipt = Some(receipt);
            if let ControlFlow::Break(end) = take(done?)? {
                return Ok(Some(end));
            }
            _receipt = None;
        }
        Ok(None)
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_come_in_order_and_a_break_ends_endless_jobs() {
        let mut taken = Vec::new();
        let work = |job: u64| {
            thread::sleep(Duration::from_micros(job % 3 * 300));
            Ok(job)
        };
        let take = |job| {
            taken.push(job);
            Ok(if job == 99 { ControlFlow::Break("end") } else { ControlFlow::Continue(()) })
        };
        let end = in_order(0.., work, |job| job % 7 == 0, take);
        assert_eq!((end.unwrap(), taken), (Some("end"), Vec::from_iter(0..100)));
    }
}
