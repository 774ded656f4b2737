#include "support/recordings.h"

void record_into(ath_world *world, saved *recording) {
    ath_recording_def def = ath_default_recording_def();
    def.write = append_to;
    def.user = recording;
    assert_ok(ath_start_recording(world, &def));
}

ath_replay_report replay_in(ath_world *world, saved recording) {
    ath_replay_report report;
    if (ath_replay(world, recording.bytes, recording.size, &report) != ATH_OK) {
        fail_msg("%s", ath_last_error(world));
    }
    return report;
}

ath_replay_report assert_replays(ath_world *world, saved recording) {
    ath_world *const other = ath_create_world((ath_content *)ath_world_content(world), NULL);
    const ath_replay_report report = replay_in(other, recording);
    ath_difference at_end;
    assert_string_equal(report.difference.sentence, "");
    assert_ok(ath_compare(world, other, &at_end));
    assert_string_equal(at_end.sentence, "");
    ath_destroy_world(other);
    return report;
}
