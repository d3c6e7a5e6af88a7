//! The stand-in for `unix.rs` on other systems, which give no account of a process that has ended.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::Budget;

pub fn shield_from_ctrl_c(_supervisor: &mut Command) {}

pub fn prepare(_command: &mut Command, _budget: Budget) -> Result<()> {
    Ok(())
}

pub fn finish(_leader: u32) -> Result<Option<(Duration, u64)>> {
    Ok(None)
}
