//! A program and its descendants, on Unix: a session of their own, and exact totals at the end.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Result;
use nix::errno::Errno;
use nix::libc;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::{TimeVal, TimeValLike};
use nix::unistd::{Pid, setsid};

use super::descendants::Descendants;
use super::limits::{FILE_LIMIT, Limits};
use super::program::{Role, Sample};

const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
/// Measuring the known members is cheap. Looking for new ones is not.
const SEARCH_INTERVAL: Duration = Duration::from_millis(100);

pub const CAN_START_AGAIN: bool = true;

pub fn shield_from_ctrl_c(supervisor: &mut Command) {
    supervisor.process_group(0);
}

/// Whether the system ended a program for writing a file of over [`FILE_LIMIT`].
pub fn has_filled_a_file(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGXFSZ)
}

/// Sets a limit that the next child inherits, as far as the system allows.
fn set_limit(resource: Resource, bytes: u64) -> nix::Result<()> {
    let (_, most) = getrlimit(resource)?;
    setrlimit(resource, bytes.min(most), most)
}

/// A running program with its descendants.
pub struct Family {
    leader: Pid,
    members: Descendants,
    last_search: Instant,
}

impl Family {
    pub fn start(mut command: Command, limits: Limits, role: Role) -> Result<(Self, Child)> {
        // Orphans come to us, so even one that left the process group is found.
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_child_subreaper(true)?;
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
        if role == Role::Compiler {
            set_limit(Resource::RLIMIT_STACK, 8 << 20)?;
            set_limit(Resource::RLIMIT_FSIZE, u64::MAX)?;
        } else {
            // Deep recursion is limited by memory alone, as on a judge.
            set_limit(Resource::RLIMIT_STACK, limits.most_resident_bytes())?;
            set_limit(Resource::RLIMIT_FSIZE, FILE_LIMIT)?;
        }
        if role != Role::Measured {
            command.process_group(0);
        } else {
            // A hook also makes std fork. Under vfork the program would inherit all of our peak memory.
            // SAFETY: setsid is async-signal-safe.
            unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
        }
        let child = command.spawn()?;
        let leader = Pid::from_raw(child.id() as i32);
        let members = Descendants::new(child.id());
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
    pub fn finish(mut self, mut total: Sample) -> Result<Sample> {
        let _ = killpg(self.leader, Signal::SIGKILL);
        while let Ok(orphan) = reap(-1, libc::WNOHANG) {
            let Some((_, used)) = orphan else {
                self.kill()?;
                continue;
            };
            total.time += used.time;
            total.memory_bytes = total.memory_bytes.max(used.memory_bytes);
        }
        Ok(total)
    }
}

/// How the leader ended, and what it used along with the children that it waited for.
pub fn wait(leader: Child) -> io::Result<(ExitStatus, Sample)> {
    Ok(reap(leader.id() as i32, 0)?.expect("without WNOHANG, it waits"))
}

/// Only `wait4` tells one child's peak memory from that of the runs before.
fn reap(id: i32, flags: i32) -> io::Result<Option<(ExitStatus, Sample)>> {
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to locals.
    let mut usage = unsafe { std::mem::zeroed::<libc::rusage>() };
    let mut status = 0;
    let reaped = Errno::result(unsafe { libc::wait4(id, &mut status, flags, &mut usage) })?;
    let time = TimeVal::from(usage.ru_utime) + TimeVal::from(usage.ru_stime);
    let time = Duration::from_micros(time.num_microseconds() as u64);
    let memory_bytes = usage.ru_maxrss as u64 * MAX_RSS_UNIT;
    Ok((reaped != 0).then(|| (ExitStatus::from_raw(status), Sample { time, memory_bytes })))
}
