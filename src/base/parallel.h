// The one way that work reaches other threads.
#ifndef ATH_BASE_PARALLEL_H
#define ATH_BASE_PARALLEL_H

#include "athanor/base.h"

// Tasks must not allocate, emit or depend on how the items are split. Fewer than `grain` items a thread stay on this
// one, since waking another would cost more than it saves.
void ath_parallel_for(const ath_threads *threads, ath_task_fn *run, void *task, uint32_t items, uint32_t grain);

#endif
