//! A snapshot of every process that descends from this one.

use std::time::Duration;

use anyhow::Result;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

pub struct Family(System);

impl Family {
    pub fn now() -> Result<Self> {
        let mut system = System::new()?;
        let details = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        Ok(Self(system))
    }

    pub fn memory_bytes(&self) -> u64 {
        self.members().map(Process::memory).sum()
    }

    pub fn cpu_time(&self) -> Duration {
        Duration::from_millis(self.members().map(Process::accumulated_cpu_time).sum())
    }

    pub fn kill(&self) {
        for process in self.members() {
            process.kill();
        }
    }

    fn members(&self) -> impl Iterator<Item = &Process> {
        let us = Pid::from_u32(std::process::id());
        let all = self.0.processes();
        all.values().filter(move |process| {
            let ancestors = std::iter::successors(process.parent(), |pid| all.get(pid)?.parent());
            // A reused process number can make the chain a loop.
            ancestors.take(all.len()).any(|pid| pid == us)
        })
    }
}
