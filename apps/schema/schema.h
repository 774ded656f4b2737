// What content can hold, worked out from the field tables: for editors, and for people.
#ifndef SCHEMA_H
#define SCHEMA_H

#include "athanor/athanor.h"

ATH_BEGIN_DECLS

// Both cover all that is registered and loaded.

// JSON Schema, draft 7. False when memory runs out.
bool schema_write_json(const ath_content *content, ath_write_fn *write, void *user);
void schema_write_markdown(const ath_content *content, ath_write_fn *write, void *user);

ATH_END_DECLS

#endif
