//! Process groups and exact measurements, on Unix.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use nix::sys::resource::{getrlimit, getrusage, setrlimit, Resource, UsageWho};
use nix::sys::signal::{killpg, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::{setsid, Pid};

use super::family::Family;
use super::Budget;

const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub fn shield_from_ctrl_c(supervisor: &mut Command) {
    supervisor.process_group(0);
}

pub fn prepare(command: &mut Command, budget: Budget) -> Result<()> {
    // Orphans come to us, so even one that left the process group is found.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    // Deep recursion is limited by memory alone, as on a judge.
    let (_, largest_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    setrlimit(Resource::RLIMIT_STACK, largest_stack.min(budget.memory_bytes), largest_stack)?;
    // A hook also makes std fork. Under vfork the program would inherit all of our peak memory.
    // SAFETY: setsid is async-signal-safe.
    unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
    Ok(())
}

/// Kills what the program left behind, and returns its CPU time and peak bytes.
pub fn finish(leader: u32) -> Result<Option<(Duration, u64)>> {
    // This fails only if the group is empty already.
    let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            Family::now()?.kill();
        }
    }
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let time = Duration::from_micros(microseconds as u64);
    Ok(Some((time, usage.max_rss() as u64 * MAX_RSS_UNIT)))
}
