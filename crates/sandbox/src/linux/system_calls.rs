//! A seccomp filter that lists the system calls a worker may make.
//!
//! Every other call fails with `ENOSYS`, as on a kernel that lacks it. C libraries then fall back
//! from `clone3` and `openat2`, whose arguments a filter cannot see, to calls that it can check.

use std::collections::BTreeMap;
use std::io;
use std::os::unix::net::UnixDatagram;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Stands for the child's process id, which exists only after `fork`. No real id is this large.
const OWN_PROCESS: u32 = 0x7E57_1D00;

#[rustfmt::skip]
const ALLOWED: &[c_long] = {
    use libc::*;
    &[
        // Memory.
        SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
        // Open files and pipes.
        SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_dup,
        SYS_dup3, SYS_pipe2, SYS_getdents64,
        // Names and sizes of files.
        SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
        SYS_getcwd,
        // Threads and waiting. Lean's runtime starts a libuv loop.
        SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield,
        SYS_sched_getaffinity, SYS_nanosleep, SYS_clock_nanosleep, SYS_ppoll, SYS_pselect6,
        SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_restart_syscall,
        // Its own signal handlers.
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
        // Facts about itself and the machine.
        SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
        SYS_getrusage, SYS_getrandom, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
        SYS_uname, SYS_sysinfo,
        // Starting and ending. Landlock says what may be run.
        SYS_execve, SYS_exit, SYS_exit_group,
    ]
};

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_ON_THIS_ARCHITECTURE: &[c_long] = {
    use libc::*;
    &[
        SYS_arch_prctl, SYS_access, SYS_stat, SYS_lstat, SYS_readlink, SYS_dup2, SYS_poll,
        SYS_epoll_wait, SYS_time,
    ]
};
#[cfg(not(target_arch = "x86_64"))]
const ALLOWED_ON_THIS_ARCHITECTURE: &[c_long] = &[];

pub(super) struct Filter(BpfProgram);

impl Filter {
    pub(super) fn new() -> io::Result<Self> {
        compile().map(Self).map_err(io::Error::other)
    }

    /// Binds the calling thread, and what it runs, for good. Safe between `fork` and `exec`.
    pub(super) fn apply(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|step| step.k == OWN_PROCESS) {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

fn compile() -> Result<BpfProgram, BackendError> {
    let always = ALLOWED.iter().chain(ALLOWED_ON_THIS_ARCHITECTURE);
    let mut rules: BTreeMap<_, _> = always.map(|&call| (call, Vec::new())).collect();
    rules.extend(allowed_with_some_arguments()?);
    let refuse = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, refuse, SeccompAction::Allow, architecture)?.try_into()
}

fn allowed_with_some_arguments() -> Result<Vec<(c_long, Vec<SeccompRule>)>, BackendError> {
    use libc::{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_GETFL, F_SETFD, F_SETFL};
    let own_process = [OWN_PROCESS.cast_signed()];
    let writing = libc::O_ACCMODE | libc::O_CREAT | libc::O_TRUNC;
    let thread = libc::CLONE_THREAD;
    // Not `F_SETOWN`, which has the kernel signal another process.
    let flag_commands = [F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC];
    let no_new_limit = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    Ok(vec![
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, masked(1, writing, &[0])?),
        (libc::SYS_openat, masked(2, writing, &[0])?),
        // A new process would get a memory cap of its own, and would not die with our parent.
        (libc::SYS_clone, masked(0, thread, &[thread])?),
        // `abort` signals its own process.
        (libc::SYS_tgkill, masked(0, !0, &own_process)?),
        (libc::SYS_kill, masked(0, !0, &own_process)?),
        (libc::SYS_fcntl, masked(1, !0, &flag_commands)?),
        (libc::SYS_prctl, masked(0, !0, &[libc::PR_SET_NAME])?),
        // Root could otherwise raise its memory cap.
        (
            libc::SYS_prlimit64,
            vec![SeccompRule::new(vec![no_new_limit])?],
        ),
    ])
}

/// Matches when the masked bits of an argument equal one of the values.
fn masked(argument: u8, mask: i32, values: &[i32]) -> Result<Vec<SeccompRule>, BackendError> {
    let rule = |value: &i32| {
        let comparison = SeccompCmpOp::MaskedEq(mask.cast_unsigned().into());
        let value = value.cast_unsigned().into();
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value);
        SeccompRule::new(vec![condition?])
    };
    values.iter().map(rule).collect()
}

/// Binds the calling thread, and checks that it then cannot make a socket.
pub(super) fn trial() -> io::Result<()> {
    Filter::new()?.apply()?;
    match UnixDatagram::unbound() {
        Err(error) if error.raw_os_error() == Some(libc::ENOSYS) => Ok(()),
        _ => Err(io::Error::other("a trial socket was not refused")),
    }
}
