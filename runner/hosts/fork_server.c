/* The warm host for C, C++ and Rust: linked into the program, it forks once for each request.
 *
 * It is a constructor of priority 101, the earliest that is not reserved, so it runs before the
 * program's own global initializers, and each child runs those afresh. Wrapping main would be too
 * late for a program that reads its input in one.
 *
 * Programs define globals called read, write and wait, which would take the place of the C
 * library's. So on Linux this makes its system calls by number. */

#define _GNU_SOURCE
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)
#else
#define CALL(name, ...) name(__VA_ARGS__)
#endif

#ifdef __APPLE__
#define MAX_RSS_PER_KIB 1024
#else
#define MAX_RSS_PER_KIB 1
#endif

enum { REQUEST_FD = 198, REPLY_FD = 199 };

/* These write backwards from `at`, and return where the text now starts. */
static char *prepend_number(char *at, long number) {
    do {
        *--at = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    *--at = ' ';
    return at;
}

static char *prepend_word(char *at, const char *word, int length) {
    while (length > 0) {
        *--at = word[--length];
    }
    return at;
}

static void report(int status, long peak_kib) {
    char line[64];
    char *end = line + sizeof line;
    char *at = prepend_number(prepend_word(end, "\n", 1), peak_kib);
    if (WIFEXITED(status)) {
        at = prepend_word(prepend_number(at, WEXITSTATUS(status)), "exit", 4);
    } else {
        at = prepend_word(prepend_number(at, WTERMSIG(status)), "signal", 6);
    }
    if (CALL(write, REPLY_FD, at, (size_t)(end - at)) < 0) {
        _exit(1);
    }
}

__attribute__((constructor(101))) static void banrye_serve(void) {
    char request;
    if (CALL(write, REPLY_FD, "ready\n", (size_t)6) != 6) {
        _exit(1);
    }
    while (CALL(read, REQUEST_FD, &request, (size_t)1) == 1) {
        int status;
        struct rusage usage;
        pid_t child = fork();
        if (child == 0) {
            CALL(close, REQUEST_FD);
            CALL(close, REPLY_FD);
            return;
        }
        if (child < 0 || CALL(wait4, child, &status, 0, &usage) != child) {
            _exit(1);
        }
        report(status, usage.ru_maxrss / MAX_RSS_PER_KIB);
    }
    _exit(0);
}
