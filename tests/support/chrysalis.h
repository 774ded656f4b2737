// For tests of Chrysalis XML: entities in few words.
#ifndef TESTS_SUPPORT_CHRYSALIS_H
#define TESTS_SUPPORT_CHRYSALIS_H

#include "support/loading.h"

#define ENTITY(name, components) "<entity><components><name name='" name "'/>" components "</components></entity>"
#define SPELL(components) ENTITY("Test", "<spell/>" components)

typedef struct dumped {
    char text[1 << 16];
    size_t length;
} dumped;

// Replaces what `into` holds.
ath_result dump_into(const ath_content *content, dumped *into);
// The stock content and the dump of `content`. Fails the test unless that dumps to the same text.
ath_content *load_dump_of(const ath_content *content);

#endif
