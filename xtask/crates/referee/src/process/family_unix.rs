//! A program and its descendants, on Unix: a session of their own, and exact totals at the end.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::Result;
use nix::sys::resource::{getrlimit, getrusage, setrlimit, Resource, UsageWho};
use nix::sys::signal::{kill, killpg, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::{setsid, Pid};

use super::descendants::Descendants;
use super::{Limits, Sample};

const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
/// Measuring the known members is cheap. Looking for new ones is not.
const SEARCH_INTERVAL: Duration = Duration::from_millis(100);

pub fn shield_from_ctrl_c(supervisor: &mut Command) {
    supervisor.process_group(0);
}

pub struct Family {
    leader: Pid,
    members: Descendants,
    last_search: Instant,
}

impl Family {
    pub fn start(mut command: Command, limits: Limits) -> Result<(Self, Child)> {
        // Orphans come to us, so even one that left the process group is found.
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
        // Deep recursion is limited by memory alone, as on a judge.
        let (_, largest_stack) = getrlimit(Resource::RLIMIT_STACK)?;
        setrlimit(Resource::RLIMIT_STACK, largest_stack.min(limits.memory_bytes), largest_stack)?;
        // A hook also makes std fork. Under vfork the program would inherit all of our peak memory.
        // SAFETY: setsid is async-signal-safe.
        unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
        let child = command.spawn()?;
        let (leader, members) = (Pid::from_raw(child.id() as i32), Descendants::new(child.id()));
        Ok((Self { leader, members, last_search: Instant::now() }, child))
    }

    pub fn sample(&mut self) -> Result<Sample> {
        if self.last_search.elapsed() > SEARCH_INTERVAL {
            self.members.search()?;
            self.last_search = Instant::now();
        }
        Ok(self.members.measure())
    }

    pub fn kill(&mut self) -> Result<()> {
        // These fail only for what has ended already.
        let _ = killpg(self.leader, Signal::SIGKILL);
        for member in self.members.search()? {
            let _ = kill(Pid::from_raw(*member as i32), Signal::SIGKILL);
        }
        Ok(())
    }

    /// Once the leader has been waited for: kills what it left behind, and gives the totals.
    pub fn finish(mut self) -> Result<Sample> {
        let _ = killpg(self.leader, Signal::SIGKILL);
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                self.kill()?;
            }
        }
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
        let time = Duration::from_micros(microseconds as u64);
        Ok(Sample { time, memory_bytes: usage.max_rss() as u64 * MAX_RSS_UNIT })
    }
}
