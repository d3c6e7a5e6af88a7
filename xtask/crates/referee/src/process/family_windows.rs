//! A program and its descendants, on Windows: the members of a job object.
//!
//! The supervisor joins the job itself, so the program is born in it and nothing slips out. Parent
//! links are of no use here, as Windows gives a dead parent's number out again.

use std::io;
use std::mem::{size_of, zeroed};
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use anyhow::Result;
use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

use super::limits::Limits;
use super::program::{Role, Sample};

/// More processes than this are dealt with over several calls.
const MOST_LISTED: usize = 256;

/// A supervisor cannot leave the job that it has joined.
pub const CAN_START_AGAIN: bool = false;

pub fn shield_from_ctrl_c(supervisor: &mut Command) {
    supervisor.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Windows has no limit on the size of a file.
pub fn has_filled_a_file(_: ExitStatus) -> bool {
    false
}

/// The CPU time of the whole job, and the supervisor's own part of it.
struct Times {
    job: Duration,
    own: Duration,
}

/// A running program with its descendants.
pub struct Family {
    /// Never closed by us, as that ends every member. It closes when we end, however we do.
    job: HANDLE,
    leader: OwnedHandle,
    /// The CPU times before the program started.
    times_before: Times,
    started: Instant,
}

// SAFETY, for the whole file: every handle is open for the call that it is passed to, and every
// pointer is to a local of the stated size, for which all zeros is a valid value.

impl Family {
    pub fn start(mut command: Command, _: Limits, _: Role) -> Result<(Self, Child)> {
        let job = unsafe { CreateJobObjectW(null(), null()) };
        let mut rules: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = unsafe { zeroed() };
        rules.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&rules) as u32);
        check(unsafe { SetInformationJobObject(job, class, (&raw const rules).cast(), size) })?;
        check(unsafe { AssignProcessToJobObject(job, GetCurrentProcess()) })?;
        let times_before = job_and_own_time(job)?;
        let child = command.spawn()?;
        let leader = child.as_handle().try_clone_to_owned()?;
        Ok((Self { job, leader, times_before, started: Instant::now() }, child))
    }

    pub fn sample(&mut self) -> Result<Sample> {
        let members = self.members()?;
        let resident = members.iter().map(|member| memory(member).WorkingSetSize as u64);
        Ok(Sample { time: self.time()?, memory_bytes: resident.sum() })
    }

    pub fn kill(&mut self) -> Result<()> {
        loop {
            let members = self.members()?;
            if members.is_empty() {
                return Ok(());
            }
            for member in members.iter().map(AsRawHandle::as_raw_handle) {
                unsafe { TerminateProcess(member, 1) };
                unsafe { WaitForSingleObject(member, 1000) };
            }
        }
    }

    /// Once the leader has been waited for: kills what it left behind, and gives the totals.
    pub fn finish(mut self, _: Sample) -> Result<Sample> {
        self.kill()?;
        let memory_bytes = memory(&self.leader).PeakWorkingSetSize as u64;
        Ok(Sample { time: self.time()?, memory_bytes })
    }

    fn time(&self) -> Result<Duration> {
        let Times { job, own } = job_and_own_time(self.job)?;
        // Wine keeps no account of a job's time, which leaves only the clock.
        if job.is_zero() {
            return Ok(self.started.elapsed());
        }
        Ok((job + self.times_before.own).saturating_sub(self.times_before.job + own))
    }

    /// Those that are still running, other than us.
    fn members(&self) -> Result<Vec<OwnedHandle>> {
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_LISTED],
        }
        // A list that is cut short counts as an error, but is filled.
        let (list, _) = query::<List>(self.job, JobObjectBasicProcessIdList);
        let ids = list.ids[..list.listed as usize].iter().map(|&id| id as u32);
        let open = |id| {
            let to_measure = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ;
            let handle =
                unsafe { OpenProcess(to_measure | PROCESS_TERMINATE | PROCESS_SYNCHRONIZE, 0, id) };
            let process =
                (!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle) })?;
            // The number may have passed to a stranger since it was listed.
            let mut is_member = 0;
            unsafe { IsProcessInJob(handle, self.job, &mut is_member) };
            (is_member != 0 && unsafe { WaitForSingleObject(handle, 0) } != 0).then_some(process)
        };
        Ok(ids.filter(|&id| id != std::process::id()).filter_map(open).collect())
    }
}

/// The job keeps the account, so the sample is empty.
pub fn wait(mut leader: Child) -> io::Result<(ExitStatus, Sample)> {
    Ok((leader.wait()?, Sample::default()))
}

fn query<T>(job: HANDLE, class: JOBOBJECTINFOCLASS) -> (T, io::Result<()>) {
    let (mut answer, size): (T, _) = (unsafe { zeroed() }, size_of::<T>() as u32);
    let at = (&raw mut answer).cast();
    let done = unsafe { QueryInformationJobObject(job, class, at, size, null_mut()) };
    (answer, check(done))
}

fn job_and_own_time(job: HANDLE) -> io::Result<Times> {
    let (totals, done) = query(job, JobObjectBasicAccountingInformation);
    let totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION = done.map(|()| totals)?;
    let mut times: [FILETIME; 4] = unsafe { zeroed() };
    let [created, ended, kernel, user] = &mut times;
    check(unsafe { GetProcessTimes(GetCurrentProcess(), created, ended, kernel, user) })?;
    let ticks = |it: &FILETIME| u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime);
    let duration = |ticks: u64| Duration::from_nanos(ticks * 100);
    Ok(Times {
        job: duration((totals.TotalUserTime + totals.TotalKernelTime) as u64),
        own: duration(ticks(kernel) + ticks(user)),
    })
}

fn memory(process: &OwnedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters: PROCESS_MEMORY_COUNTERS = unsafe { zeroed() };
    let size = size_of_val(&counters) as u32;
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded != 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
