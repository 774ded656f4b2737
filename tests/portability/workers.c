#include "portability/workers.h"

#ifndef __wasi__
#include <pthread.h>
#include <stdlib.h>
#endif

typedef struct share {
    ath_task_fn *run;
    void *task;
    uint32_t first, stride, items;
} share;

// Neighbouring items go to different workers and are done backwards, unlike any order that the library would choose.
static void *do_share(void *argument) {
    const share *const mine = argument;
    for (uint32_t nth = mine->first; nth < mine->items; nth += mine->stride) {
        mine->run(mine->task, mine->items - nth - 1, mine->items - nth);
    }
    return NULL;
}

#ifdef __wasi__

static void do_shares(share *shares, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        do_share(&shares[i]);
    }
}

#else

static void do_shares(share *shares, uint32_t count) {
    pthread_t threads[MOST_WORKERS];
    for (uint32_t i = 0; i < count; i++) {
        if (pthread_create(&threads[i], NULL, do_share, &shares[i]) != 0) {
            abort();
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        (void)pthread_join(threads[i], NULL);
    }
}

#endif

void share_out(void *user, ath_task_fn *run, void *task, uint32_t items) {
    workers *const team = user;
    share shares[MOST_WORKERS];
    for (uint32_t i = 0; i < team->count; i++) {
        shares[i] = (share){run, task, i, team->count, items};
    }
    team->jobs++;
    do_shares(shares, team->count);
}
