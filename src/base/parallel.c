#include "base/parallel.h"

#include "base/compiler.h"

static void run_with_openmp(uint32_t workers, ath_task_fn *run, void *task, uint32_t items) {
    const int32_t shares = (int32_t)workers;
    // The same thread gets the same share each time, and finds it in its cache.
#ifdef _OPENMP
#pragma omp parallel for num_threads(shares) schedule(static, 1)
#endif
    for (int32_t share = 0; share < shares; share++) {
        const uint64_t start = (uint64_t)items * (uint32_t)share;
        run(task, (uint32_t)(start / workers), (uint32_t)((start + items) / workers));
    }
}

void ath_parallel_for(const ath_threads *threads, ath_task_fn *run, void *task, uint32_t items, uint32_t grain) {
    const uint32_t workers = ATH_MIN(threads->count, items / grain);
    if (workers <= 1) {
        run(task, 0, items);
    } else if (threads->parallel_for) {
        threads->parallel_for(threads->user, run, task, items);
    } else {
        run_with_openmp(workers, run, task, items);
    }
}
