//! Our descendants, on a Unix that has no /proc.

use std::time::Duration;

use anyhow::Result;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::program::Sample;

/// The processes below this one.
pub struct Descendants {
    members: Vec<u32>,
    system: System,
}

impl Descendants {
    pub fn new(leader: u32) -> Self {
        Self { members: vec![leader], system: System::new() }
    }

    /// Looks for new members, and gives them all.
    pub fn search(&mut self) -> Result<&[u32]> {
        let details = ProcessRefreshKind::nothing();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        let (us, all) = (Pid::from_u32(std::process::id()), self.system.processes());
        let is_ours = |process: &&Process| {
            let ancestors = std::iter::successors(process.parent(), |id| all.get(id)?.parent());
            ancestors.take(all.len()).any(|id| id == us)
        };
        self.members = all.values().filter(is_ours).map(|process| process.pid().as_u32()).collect();
        Ok(&self.members)
    }

    /// What the known members use together.
    pub fn measure(&mut self) -> Sample {
        let ids: Vec<_> = self.members.iter().copied().map(Pid::from_u32).collect();
        let details = ProcessRefreshKind::nothing().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, details);
        let members = || ids.iter().filter_map(|&id| self.system.process(id));
        Sample {
            time: Duration::from_millis(members().map(Process::accumulated_cpu_time).sum()),
            memory_bytes: members().map(Process::memory).sum(),
        }
    }
}
