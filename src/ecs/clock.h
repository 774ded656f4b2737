// Time passing: ticks, their phases, and the host's systems.
#ifndef ATH_ECS_CLOCK_H
#define ATH_ECS_CLOCK_H

#include "ecs/timers.h"

extern const ath_timer_def ath_system_timer;

// Sets the first tick, and the timers of systems that have a period of their own.
void ath_start_clock(ath_world *world);
// After a restore, sets the timers of those that the saved world did not have.
void ath_schedule_new_systems(ath_world *world);

// ath_advance(), ending early at the first instant after which the goal is reached. `goal` may be NULL.
ath_result ath_advance_until(ath_world *world, ath_time duration, const ath_goal *goal);

#endif
