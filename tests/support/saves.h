// Saves in memory.
#ifndef TESTS_SUPPORT_SAVES_H
#define TESTS_SUPPORT_SAVES_H

#include "support/audit.h"
#include "support/support.h"

saved save_of(ath_world *world);
// Fails the test, showing the error, if the save does not open.
void restore_or_fail(ath_world *world, saved save);

#endif
