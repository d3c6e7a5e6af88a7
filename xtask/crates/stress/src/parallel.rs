//! Work on every core, with results that do not depend on which core was faster.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use anyhow::Result;
use parking_lot::Mutex;

/// How many results may wait behind a slow one.
const BACKLOG: usize = 2048;

/// A result on its way from a worker.
struct Delivery<Done> {
    result: Result<Done>,
    /// Dropping this tells the worker that the result has been taken.
    receipt: Sender<()>,
}

/// A place in the line of results. It is taken when a job is, so the line has the order of the jobs.
type Ticket<Done> = Receiver<Delivery<Done>>;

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
            let tickets = tickets.clone();
            scope.spawn(|| serve(&jobs, tickets, &work, &is_urgent));
        }
        drop(tickets);
        // Declared first, so that it is dropped last: a worker that wakes finds the line closed.
        let mut _receipt = None;
        let line: Receiver<Ticket<Done>> = line;
        while let Ok(ticket) = line.recv() {
            let delivery = ticket.recv()?;
            _receipt = Some(delivery.receipt);
            if let ControlFlow::Break(end) = take(delivery.result?)? {
                return Ok(Some(end));
            }
            _receipt = None;
        }
        Ok(None)
    })
}

/// One worker. It ends when the jobs do, or when the line is closed.
fn serve<Job, Done>(
    jobs: &Mutex<impl Iterator<Item = Job>>,
    tickets: SyncSender<Ticket<Done>>,
    work: impl Fn(Job) -> Result<Done>,
    is_urgent: impl Fn(&Done) -> bool,
) {
    loop {
        let (counter, ticket) = mpsc::channel();
        let mut waiting = jobs.lock();
        let Some(job) = waiting.next() else { return };
        if tickets.send(ticket).is_err() {
            return;
        }
        drop(waiting);

        let result = work(job);
        let must_wait = result.as_ref().map_or(true, &is_urgent);
        let (receipt, taken) = mpsc::channel();
        if counter.send(Delivery { result, receipt }).is_err() {
            return;
        }
        drop(counter);
        if must_wait {
            // Nothing is ever sent: this ends when the receipt is dropped.
            let _ = taken.recv();
        }
    }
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
