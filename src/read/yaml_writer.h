// A document tree to YAML that reads back as the same tree.
#ifndef ATH_READ_YAML_WRITER_H
#define ATH_READ_YAML_WRITER_H

#include "content/document.h"

// ATH_ERROR_CONTENT for text that is not UTF-8.
ath_result ath_write_yaml(const ath_node *root, ath_write_fn *write, void *user);

#endif
