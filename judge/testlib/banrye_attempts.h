// Runs the validator from its start again and again, until one attempt exits with 0. Only a
// snapshot or a fork takes back what a validator has put into its own variables.

#pragma once

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The snapshot host has this: see runner/hosts/snapshot.h.
extern "C" void *banrye_retry(size_t bytes) __attribute__((weak));

namespace banrye {

// The exit status of an attempt that was rejected.
constexpr int REJECTED = 70;

// Returns at the start of each attempt, with memory that outlasts it. Its first word starts as 0.
inline void *lasting_memory(size_t bytes, size_t max_attempts) {
    constexpr unsigned ATTEMPT_SECONDS = 4;
    if (void *kept = banrye_retry ? banrye_retry(bytes) : nullptr) return kept;
    void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (size_t attempt = 0; memory != MAP_FAILED && attempt <= max_attempts; attempt++) {
        const pid_t child = fork();
        if (child == 0) {
            alarm(ATTEMPT_SECONDS);
            return memory;
        }
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child) break;
        if (WIFEXITED(status) && WEXITSTATUS(status) == 0) _exit(0);
    }
    _exit(1);
}

}  // namespace banrye
