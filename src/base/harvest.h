// Jobs that run side by side, and whose results, however many each has, come out in the order of the jobs.
#ifndef ATH_BASE_HARVEST_H
#define ATH_BASE_HARVEST_H

#include "base/memory.h"

// Writes the job's results and returns their number. A job that may need more than `room` does nothing, and returns
// what it may need. The rules for the tasks of ath_parallel_for() hold here too.
typedef uint32_t ath_job_fn(void *task, uint32_t job, void *results, uint32_t room);

typedef struct ath_jobs {
    ath_job_fn *run;
    void *task;
    uint32_t count;
    uint32_t grain; // the fewest that are worth a thread
} ath_jobs;

enum { ATH_MOST_BASKETS = 16 };

// Each thread fills a basket of its own. A zeroed one is ready for use.
typedef struct ath_harvest {
    ath_bytes baskets[ATH_MOST_BASKETS];
} ath_harvest;

// Returns the results, which last until the next use of `harvest`. There are none if memory runs out.
const void *ath_reap(ath_memory *memory, const ath_threads *threads, ath_harvest *harvest, ath_jobs jobs,
                     uint32_t result_size, uint32_t *count);
void ath_free_harvest(ath_memory *memory, ath_harvest *harvest);

#endif
