// Text to a document tree. A reader builds at most one top-level node, and reports to the builder's report.
// The source's path must outlive the tree.
#ifndef ATH_READ_READERS_H
#define ATH_READ_READERS_H

#include "content/document.h"

// YAML, and so JSON.
void ath_read_yaml(ath_builder *builder, const ath_source *source);
// Any XML, as the list of elements that read/elements.h describes.
void ath_read_xml(ath_builder *builder, const ath_source *source);

#endif
