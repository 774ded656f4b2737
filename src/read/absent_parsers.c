// Stands in for the parsers in a build without them, where a host's reader brings all content.
#include "read/readers.h"
#include "read/yaml_writer.h"

void ath_read_yaml(ath_builder *builder, const ath_source *source) {
    ath_error(builder->report, (ath_spot){source->path}, ATH_PROBLEM_FILE, "this build of Athanor has no parsers");
    builder->has_failed = true;
}

void ath_read_xml(ath_builder *builder, const ath_source *source) {
    ath_read_yaml(builder, source);
}

ath_result ath_write_yaml(const ath_node *root, ath_write_fn *write, void *user) {
    (void)root, (void)write, (void)user;
    return ATH_ERROR_STATE;
}
