/* Runs a statically linked program again and again in one process, with no fork.
 *
 * The host copies the process's memory from inside its constructor, and then lives on a stack of
 * its own. For each case it jumps back into the constructor, which returns into the program's
 * initializers and main. `_exit` is wrapped at link time, and it and the fatal signals jump to the
 * host again, which puts the memory back. A system call whose effect would last ends the host. */

#pragma once

#include <fenv.h>
#include <malloc.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <ucontext.h>

#include "filter.h"
#include "pages.h"

enum {
    STACK_BYTES = 1 << 17,
    WATCHED_STACK_BYTES = 64 << 20,
    HEAP_BYTES = 1 << 20,
    KEPT_BYTES = 64 << 20
};
/* A batch ends after this long, so that a slow program's results are not held back. */
enum { BATCH_NANOSECONDS = 20000000 };
/* After this many cases in a row in which a fork would have been quicker, it asks for that. */
enum { MAX_SLOW_RESTORES = 32 };

/* The layout that runner/src/warm/batch.rs writes and reads. */
enum { MAX_CASES = 64, BATCH_BYTES = 1 << 20 };
struct batch {
    uint32_t count, done, lengths[MAX_CASES], output_ends[MAX_CASES], microseconds[MAX_CASES];
    char inputs[];
};

struct host {
    struct memory memory;
    jmp_buf program, ended;
    fenv_t arithmetic;
    long heap_end, fork_nanoseconds, fault_nanoseconds;
    struct rusage usage;
    int status, is_signal, retries, slow_restores;
    size_t *kept;
    struct batch *batch;
};

static struct host *host;

void __real__exit(int) __attribute__((noreturn));
/* The constructor and destructor of std::ios_base::Init, if the program has iostreams. */
void _ZNSt8ios_base4InitC1Ev(void *) __attribute__((weak));
void _ZNSt8ios_base4InitD1Ev(void *) __attribute__((weak));

__attribute__((noreturn)) static void end_case(int status, int is_signal) {
    host->status = status;
    host->is_signal = is_signal;
    _longjmp(host->ended, 1);
}

__attribute__((noreturn)) void __wrap__exit(int status) {
    if (!host) __real__exit(status);
    end_case(status & 0xff, 0);
}

/* For a program that takes several attempts: from now on, this case is run again until it exits
 * with 0. The result is memory that outlasts an attempt, and whose first word starts as 0. */
void *banrye_retry(size_t bytes) {
    if (!host || bytes > KEPT_BYTES) return NULL;
    host->retries = 1;
    return host->kept;
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (number != SIGSYS) end_case(number, 1);
    const char *meaning = meaning_of(info->si_syscall);
    reply(meaning ? meaning : "disturbed makes system call", meaning ? -1 : info->si_syscall, -1);
    CALL(exit, 0);
}

static long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000L + now.tv_nsec;
}

static void restore(void) {
    const long faults = host->usage.ru_minflt + host->usage.ru_majflt;
    const uint64_t no_signals = 0;
    CALL(getrusage, RUSAGE_SELF, &host->usage);
    const long began = nanoseconds();
    if ((long)sbrk(0) != host->heap_end) CALL(brk, host->heap_end);
    if (host->usage.ru_minflt + host->usage.ru_majflt != faults)
        watch_new_pages(&host->memory, NULL);
    if (host->is_signal) CALL(rt_sigprocmask, SIG_SETMASK, &no_signals, NULL, sizeof no_signals);
    fesetenv(&host->arithmetic);
    const long changed = (long)restore_memory(&host->memory);
    const int is_slow =
        nanoseconds() - began > host->fork_nanoseconds + changed * host->fault_nanoseconds;
    host->slow_restores = is_slow ? host->slow_restores + 1 : 0;
}

/* Runs the program on what is in the input file. Returns whether it has exited with 0. */
static int run_case(long output_start) {
    host->kept[0] = 0;
    for (;;) {
        host->retries = 0;
        CALL(lseek, 0, 0L, SEEK_SET);
        if (!_setjmp(host->ended)) _longjmp(host->program, 1);
        restore();
        if (host->status == 0 || !host->retries) return host->status == 0;
        CALL(ftruncate, 1, output_start);
        CALL(lseek, 1, output_start, SEEK_SET);
    }
}

/* The outputs follow each other in one file. It stops at the first case that does not exit with 0.
 */
static void run_batch(struct batch *batch) {
    const char *input = batch->inputs;
    const long began = nanoseconds();
    long output_end = 0, last = began;
    for (uint32_t at = 0; at < batch->count && last - began < BATCH_NANOSECONDS;
         input += batch->lengths[at++]) {
        const long length = batch->lengths[at];
        if (CALL(pwrite64, 0, input, length, 0L) != length) return;
        if (at == 0 || length < batch->lengths[at - 1]) CALL(ftruncate, 0, length);
        if (!run_case(output_end)) return;
        const long now = nanoseconds();
        batch->output_ends[at] = (uint32_t)(output_end = CALL(lseek, 1, 0L, SEEK_END));
        batch->microseconds[at] = (uint32_t)((now - last) / 1000);
        batch->done = at + 1;
        last = now;
    }
}

/* What a fork costs here, and what each page that a child writes to adds. It must not run on the
 * host's own stack, which is shared memory: the child would return to where its parent does. */
static void time_the_alternative(void) {
    enum { PAGES = 16 };
    char *fresh = host_memory(PAGES * PAGE);
    const long began = nanoseconds();
    for (int at = 0; at < PAGES; at++) ((volatile char *)fresh)[at * PAGE] = 1;
    const long forked = nanoseconds(), child = CALL(clone, (long)SIGCHLD, 0L, 0L, 0L, 0L);
    if (child == 0) CALL(exit_group, 0);
    CALL(wait4, child, NULL, 0, NULL);
    host->fault_nanoseconds = (forked - began) / PAGES;
    host->fork_nanoseconds = nanoseconds() - forked;
}

static void serve(void) {
    host->heap_end = (long)sbrk(0);
    if (!copy_memory(&host->memory) || !filter_system_calls() || !reply("ready", -1, -1))
        CALL(exit, 1);
    for (char request; (request = await_request());) {
        request == 'b' ? run_batch(host->batch) : (void)run_case(0);
        if (host->slow_restores > MAX_SLOW_RESTORES)
            reply("disturbed has so much data that a fork is quicker", -1, -1);
        else reply(host->is_signal ? "signal" : "exit", host->status, host->usage.ru_maxrss);
    }
    CALL(exit, 0);
}

static void close_iostreams(void) { _ZNSt8ios_base4InitD1Ev(host); }

/* Grows the stack's mapping, so that what a case leaves there is put back too. */
__attribute__((noinline)) static void grow_the_stack(void) {
    struct rlimit limit;
    CALL(prlimit64, 0, RLIMIT_STACK, NULL, &limit);
    char *volatile bottom = __builtin_alloca(
        limit.rlim_cur / 2 < WATCHED_STACK_BYTES ? limit.rlim_cur / 2 : WATCHED_STACK_BYTES);
    *(volatile char *)bottom = 0;
}

static void prepare_the_process(void) {
    /* A huge page would make two megabytes resident at one touch. */
    CALL(prctl, PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    /* All of the heap then lies below the break, and a small case does not move that. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    void *volatile room = malloc(HEAP_BYTES);
    free(room);
    grow_the_stack();
    /* Setting up the locale takes longer than most cases do. */
    if (_ZNSt8ios_base4InitC1Ev) {
        _ZNSt8ios_base4InitC1Ev(host);
        atexit(close_iostreams);
    }
    const stack_t stack = {.ss_sp = host_memory(STACK_BYTES), .ss_size = STACK_BYTES};
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS};
    CALL(sigaltstack, &stack, NULL);
    for (size_t at = 0; at < sizeof fatal / sizeof *fatal; at++)
        sigaction(fatal[at], &action, NULL);
}

/* Returns once for each case. */
static void serve_from_a_snapshot(void) {
    struct host *new_host = host_memory(sizeof *host);
    ucontext_t *context = host_memory(sizeof *context);
    new_host->kept = host_memory(KEPT_BYTES);
    new_host->batch = (void *)CALL(mmap, 0L, (long)BATCH_BYTES, (long)(PROT_READ | PROT_WRITE),
                                   (long)MAP_SHARED, (long)BATCH_FD, 0L);
    if (new_host->batch == MAP_FAILED || getpagesize() != PAGE) _exit(1);
    prepare_the_process();
    host = new_host;
    time_the_alternative();
    fegetenv(&host->arithmetic);
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = host_memory(STACK_BYTES), .ss_size = STACK_BYTES};
    makecontext(context, serve, 0);
    if (!_setjmp(host->program)) setcontext(context);
}

#ifdef BANRYE_RUST
/* Rust's runtime reads /proc to find its stack's guard page, and sets up handlers that only word a
 * stack overflow. Told that there is no such page and that the signals are taken, it does neither.
 */
#include <errno.h>
#include <pthread.h>

int __real_pthread_getattr_np(pthread_t, pthread_attr_t *);
int __real_sigaction(int, const struct sigaction *, struct sigaction *);
sighandler_t __real_signal(int, sighandler_t);

int __wrap_pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    return host ? ENOSYS : __real_pthread_getattr_np(thread, attributes);
}

int __wrap_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    if (!host || action) return __real_sigaction(number, action, old);
    old->sa_sigaction = on_signal;
    return 0;
}

sighandler_t __wrap_signal(int number, sighandler_t handler) {
    return host && number == SIGPIPE ? SIG_DFL : __real_signal(number, handler);
}
#endif
