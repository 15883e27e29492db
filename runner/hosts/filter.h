/* The system calls that leave nothing behind which a snapshot cannot undo. Any other raises SIGSYS.
 */

#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <time.h>

#include "protocol.h"

#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define ON(name, action) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), RETURN(action)
#define ALLOW(name) ON(name, SECCOMP_RET_ALLOW)
#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))

/* Returns whether it could. */
static int filter_system_calls(void) {
    struct sock_filter rules[] = {
        LOAD(nr),
        ALLOW(read),
        ALLOW(write),
        ALLOW(lseek),
        ALLOW(newfstatat),
        ALLOW(fstat),
        ALLOW(statx),
        ALLOW(readv),
        ALLOW(writev),
        ALLOW(pread64),
        ALLOW(ioctl),
        ALLOW(brk),
        ALLOW(futex),
        ALLOW(getrandom),
        ALLOW(sysinfo),
        ALLOW(getpid),
        ALLOW(gettid),
        ALLOW(gettimeofday),
        ALLOW(ppoll),
#ifdef SYS_poll
        ALLOW(poll),
#endif
        /* These are how abort raises its signal. */
        ALLOW(rt_sigprocmask),
        ALLOW(tgkill),
        /* The host's own. */
        ALLOW(pwrite64),
        ALLOW(ftruncate),
        ALLOW(getrusage),
        ALLOW(mincore),
        ALLOW(madvise),
        ALLOW(exit),
        /* A standard stream seems to close, and is there for the next case. */
        ON(close, SECCOMP_RET_ERRNO),
        /* Any clock but those of CPU time, which do not start at zero again. */
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 0, 4),
        LOAD(args[0]),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CLOCK_PROCESS_CPUTIME_ID, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CLOCK_THREAD_CPUTIME_ID, 1, 0),
        RETURN(SECCOMP_RET_ALLOW),
        RETURN(SECCOMP_RET_TRAP),
    };
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    return CALL(prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0
           && CALL(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

/* What a program does that makes this call, to follow its name. */
static const char *meaning_of(int call) {
    switch (call) {
    case SYS_mmap: return "disturbed maps memory, or starts a thread";
    case SYS_rt_sigaction: return "disturbed handles a signal, or starts a thread";
    case SYS_openat: return "disturbed opens a file";
    case SYS_clock_gettime: return "disturbed reads its CPU time";
    default: return NULL;
    }
}
