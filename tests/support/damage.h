// Saves and recordings that are damaged where the checksum does not show it.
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

// Records the calls that `game` has left, and checks as `seed` chooses. The caller frees the bytes.
saved record_play(host *game, uint32_t seed);
// Plays the tape out while recording. Requires that the recording plays; and unless callbacks meddle, which would read
// the tape again, that it shows no difference.
void play_out_and_replay(host *game, uint32_t seed);
// Gives each whole record of a recording the right checksum.
void mend_records(saved recording);
typedef void change_fn(saved *bytes, size_t most, uint64_t seed);
// Has `change` alter what one record holds, and puts its length right. The recording has room for `most` bytes.
void change_a_record(saved *recording, size_t most, uint64_t seed, change_fn *change);
// Requires that, whether or not the recording plays, the world can be played on and saved. Returns whether it played.
bool try_damaged_recording(ath_content *const *editions, saved recording);

#endif
