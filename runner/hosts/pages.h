/* A copy of a process's private memory, and putting back the pages that a case has changed.
 *
 * Programs have global arrays of hundreds of megabytes, and a small case touches a few pages of
 * them. A page that has never been touched is zero and is not resident. So only the resident ones
 * are *watched*, and the kernel is asked for new ones only when its count of page faults has risen.
 */

#pragma once

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

#include "protocol.h"

enum { PAGE = 4096, MAX_REGIONS = 32 };
/* Below this many watched pages, looking at an idle one costs less than losing it might. */
enum { FEW_PAGES = 256, PATIENCE_WITH_FEW = 64, PATIENCE_WITH_MANY = 2 };

struct region {
    char *start;
    size_t pages;
    /* A byte for each page: whether it is watched. */
    unsigned char *is_watched;
    int is_from_a_file;
};

struct page {
    char *start;
    const char *original;
    /* Null if it must stay watched. */
    unsigned char *is_watched;
    /* For how many cases in a row it has not changed. */
    unsigned idle;
};

struct memory {
    struct region regions[MAX_REGIONS];
    size_t region_count;
    struct page *watched;
    size_t watched_count;
    unsigned char *is_resident;
    const char *zeros;
};

/* Shared memory is no part of the copy, so all of the host's own is shared. */
static void *host_memory(size_t bytes) {
    const long flags = MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE;
    const long start = CALL(mmap, 0L, bytes + PAGE, (long)(PROT_READ | PROT_WRITE), flags, -1L, 0L);
    if (start == -1) CALL(exit_group, 1);
    return (void *)start;
}

static size_t hexadecimal(const char **text) {
    size_t number = 0;
    for (; **text != ' ' && **text != '-'; ++*text)
        number = 16 * number + (size_t)(**text - (**text > '9' ? 'a' - 10 : '0'));
    ++*text;
    return number;
}

/* Returns the number of pages in the private, writable mappings. */
static size_t find_regions(struct memory *memory) {
    enum { MAX_BYTES = 1 << 16 };
    char *maps = host_memory(MAX_BYTES);
    const long file = CALL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
    for (long length = 0, got; (got = CALL(read, file, maps + length, MAX_BYTES - length)) > 0;)
        length += got;
    CALL(close, file);
    size_t total = 0;
    for (const char *at = maps; *at; at = strchr(at, '\n') + 1) {
        const size_t start = hexadecimal(&at), pages = (hexadecimal(&at) - start) / PAGE;
        if (at[1] != 'w' || at[3] != 'p') continue;
        if (memory->region_count == MAX_REGIONS) return 0;
        /* After the rights come the offset and the device, which is 00:00 for anonymous memory. */
        const int is_from_a_file = memcmp(strchr(at + 5, ' '), " 00:00 0", 8) != 0;
        memory->regions[memory->region_count++] =
            (struct region){(char *)start, pages, host_memory(pages), is_from_a_file};
        total += pages;
    }
    return total;
}

/* Watches the pages that have become resident. The first time, it copies those that are not zero.
 */
static void watch_new_pages(struct memory *memory, char *copies) {
    for (struct region *region = memory->regions; region < memory->regions + memory->region_count;
         region++) {
        unsigned char *is_resident = memory->is_resident;
        if (region->is_from_a_file) {
            memset(is_resident, 1, region->pages);
        } else if (CALL(mincore, region->start, region->pages * PAGE, is_resident) != 0) {
            CALL(exit_group, 1);
        }
        for (size_t at = 0; at < region->pages; at++) {
            if (at % 512 == 0 && at + 512 <= region->pages
                && !memcmp(is_resident + at, region->is_watched + at, 512)) {
                at += 511;
            } else if ((is_resident[at] & 1) && !region->is_watched[at]) {
                struct page page = {region->start + at * PAGE, memory->zeros,
                                    region->is_watched + at, 0};
                if (copies && (region->is_from_a_file || memcmp(page.start, memory->zeros, PAGE))) {
                    page.original = memcpy(copies + memory->watched_count * PAGE, page.start, PAGE);
                    page.is_watched = NULL;
                }
                region->is_watched[at] = 1;
                memory->watched[memory->watched_count++] = page;
            }
        }
    }
}

/* Returns whether it could. */
static int copy_memory(struct memory *memory) {
    const size_t pages = find_regions(memory);
    memory->zeros = host_memory(PAGE);
    memory->watched = host_memory(pages * sizeof(struct page));
    memory->is_resident = host_memory(pages);
    watch_new_pages(memory, host_memory(pages * PAGE));
    return pages > 0;
}

/* Returns how many pages had changed. One that has long been idle goes back to the kernel. */
static size_t restore_memory(struct memory *memory) {
    const unsigned patience =
        memory->watched_count < FEW_PAGES ? PATIENCE_WITH_FEW : PATIENCE_WITH_MANY;
    size_t changed = 0;
    for (size_t at = memory->watched_count; at-- > 0;) {
        struct page *page = memory->watched + at;
        if (memcmp(page->start, page->original, PAGE)) {
            memcpy(page->start, page->original, PAGE);
            page->idle = 0;
            changed++;
        } else if (page->is_watched && ++page->idle > patience) {
            CALL(madvise, page->start, (size_t)PAGE, MADV_DONTNEED);
            *page->is_watched = 0;
            *page = memory->watched[--memory->watched_count];
        }
    }
    return changed;
}
