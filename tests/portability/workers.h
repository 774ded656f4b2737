// A host's job system, on plain threads that ThreadSanitizer can follow.
#ifndef TESTS_PORTABILITY_WORKERS_H
#define TESTS_PORTABILITY_WORKERS_H

#include "athanor/base.h"

enum { MOST_WORKERS = 8 };

typedef struct workers {
    uint32_t count;
    uint32_t jobs; // that have been shared out
} workers;

// A `parallel_for`, whose `user` is a `workers`.
void share_out(void *user, ath_task_fn *run, void *task, uint32_t items);

#endif
