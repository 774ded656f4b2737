// Saves that are damaged where the checksum does not show it.
#ifndef TESTS_SUPPORT_DAMAGE_H
#define TESTS_SUPPORT_DAMAGE_H

#include "support/menagerie.h"

// Writes the right checksum over the last bytes.
void mend_checksum(saved save);
// Puts another number in place of one in the save, which has room for `most` bytes.
void change_a_number(saved *save, size_t most, uint64_t seed);
// Requires that the save is refused and changes nothing, or else that the world can be played on and saved.
// Returns whether it opened.
bool try_damaged_save(ath_content *const *editions, saved save);

#endif
