//! Our descendants, from /proc. A process that is not one of them is read only once.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use nix::unistd::{SysconfVar, sysconf};

use super::program::Sample;

/// The processes below this one.
pub struct Descendants {
    members: Vec<u32>,
    strangers: HashSet<u32>,
}

impl Descendants {
    pub fn new(leader: u32) -> Self {
        Self { members: vec![leader], strangers: HashSet::new() }
    }

    /// Looks for new members, and gives them all.
    pub fn search(&mut self) -> Result<&[u32]> {
        let names = fs_err::read_dir("/proc")?.flatten().map(|entry| entry.file_name());
        let ids: HashSet<u32> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
        self.strangers.retain(|id| ids.contains(id));
        let unsorted = ids.difference(&self.strangers);
        let mut parents =
            Vec::from_iter(unsorted.flat_map(|&id| Some((id, Status::of(id)?.parent))));
        self.members.clear();
        let mut waiting = vec![std::process::id()];
        while let Some(member) = waiting.pop() {
            for (child, _) in parents.extract_if(.., |(_, parent)| *parent == member) {
                self.members.push(child);
                waiting.push(child);
            }
        }
        // A member whose parent has just ended was missed, so being left over proves nothing.
        parents.sort_unstable();
        for (id, parent) in parents {
            if parent == 0 || self.strangers.contains(&parent) {
                self.strangers.insert(id);
            }
        }
        Ok(&self.members)
    }

    /// What the known members use together.
    pub fn measure(&mut self) -> Sample {
        let setting = |name, usual| sysconf(name).ok().flatten().map_or(usual, |it| it as u64);
        let mut ticks = 0;
        let mut pages = 0;
        for status in self.members.iter().filter_map(|&id| Status::of(id)) {
            ticks += status.ticks;
            pages += status.pages;
        }
        Sample {
            time: Duration::from_millis(ticks * 1000 / setting(SysconfVar::CLK_TCK, 100)),
            memory_bytes: pages * setting(SysconfVar::PAGE_SIZE, 4096),
        }
    }
}

struct Status {
    parent: u32,
    /// CPU time, with that of the children that it has waited for.
    ticks: u64,
    pages: u64,
}

impl Status {
    fn of(id: u32) -> Option<Self> {
        let bytes = std::fs::read(format!("/proc/{id}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The fields after the name, which may hold anything. They are numbered as in proc(5).
        let fields: Vec<_> = text.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<_>>()?;
        Some(Self { parent: field(4)? as u32, ticks, pages: field(24)? })
    }
}
