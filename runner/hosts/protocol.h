/* What a native host says to banrye: see runner/src/warm/.
 *
 * Programs define globals called read, write and wait, which would take the place of the C
 * library's. So on Linux a host makes its system calls by number. */

#pragma once

#include <stddef.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#define CALL(name, ...) syscall(SYS_##name, __VA_ARGS__)
#else
#define CALL(name, ...) name(__VA_ARGS__)
#endif

enum { BATCH_FD = 197, REQUEST_FD = 198, REPLY_FD = 199 };

/* Sends a line of `words`, and then of each number that is not negative. */
static inline int reply(const char *words, long first, long second) {
    char line[128];
    size_t length = 0;
    const long numbers[] = {first, second};
    while (*words) line[length++] = *words++;
    for (int at = 0; at < 2 && numbers[at] >= 0; at++) {
        long unit = 1;
        while (numbers[at] / unit >= 10) unit *= 10;
        for (line[length++] = ' '; unit > 0; unit /= 10)
            line[length++] = (char)('0' + numbers[at] / unit % 10);
    }
    line[length++] = '\n';
    return CALL(write, REPLY_FD, line, length) == (long)length;
}

/* The next request's byte, or 0 when banrye has gone. */
static inline char await_request(void) {
    char request;
    return CALL(read, REQUEST_FD, &request, (size_t)1) == 1 ? request : 0;
}
