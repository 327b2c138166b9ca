//! A child's memory, core dumps, open files and lifetime.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::checked;

pub(super) fn limit(command: &mut Command, memory_bytes: u64) {
    let parent = std::process::id();
    let prepare = move || {
        limit_sizes(memory_bytes)?;
        hide_inherited_files();
        die_with(parent)
    };
    // SAFETY: the closure makes system calls only; it neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
}

fn limit_sizes(memory_bytes: u64) -> io::Result<()> {
    let lower = |resource, most: u64| {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: the pointer is to a live `rlimit`.
        checked(unsafe { libc::getrlimit(resource, &raw mut limit) })?;
        limit.rlim_cur = limit.rlim_cur.min(most);
        limit.rlim_max = limit.rlim_cur;
        // SAFETY: as above.
        checked(unsafe { libc::setrlimit(resource, &raw const limit) })
    };
    if cfg!(target_os = "linux") {
        // The data limit ignores address ranges that an allocator only reserves. It also ignores
        // shared mappings, which the looser limit on address space catches.
        lower(libc::RLIMIT_DATA, memory_bytes)?;
        lower(libc::RLIMIT_AS, memory_bytes.saturating_mul(2))?;
    }
    lower(libc::RLIMIT_CORE, 0)
}

/// A file that our own parent left open would reach the child past every rule on paths.
/// They close at `exec`, not now, because one of them reports a failed `exec` to us.
fn hide_inherited_files() {
    #[cfg(target_os = "linux")]
    {
        let flags = libc::CLOSE_RANGE_CLOEXEC;
        // SAFETY: the call takes no pointers.
        if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, flags) } == 0 {
            return;
        }
    }
    for descriptor in 3..1024 {
        // SAFETY: the call takes no pointers, and fails harmlessly on a closed descriptor.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

/// Elsewhere than on Linux, the child has to notice the end of its input.
fn die_with(parent: u32) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointers.
    checked(unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) })?;
    // The parent may have died before the signal was asked for.
    if std::os::unix::process::parent_id() == parent {
        Ok(())
    } else {
        Err(io::Error::from_raw_os_error(libc::ESRCH))
    }
}

/// Completes when a process holds more than its cap. macOS has no limit that does this for us.
#[cfg(target_os = "macos")]
pub async fn outgrown(process: u32, memory_bytes: u64) {
    loop {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        // SAFETY: all zeros is a valid `rusage_info_v0`, the structure that this flavour fills.
        let footprint = unsafe {
            let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
            let buffer = (&raw mut usage).cast();
            libc::proc_pid_rusage(process.cast_signed(), libc::RUSAGE_INFO_V0, buffer);
            usage.ri_phys_footprint
        };
        if footprint > memory_bytes {
            return;
        }
    }
}

/// Never completes: here the kernel refuses the allocation instead.
#[cfg(not(target_os = "macos"))]
pub async fn outgrown(_process: u32, _memory_bytes: u64) {
    std::future::pending().await
}
