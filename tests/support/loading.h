// For tests of loading: exact diagnostics, loaded values as text, and text in other encodings.
#ifndef TESTS_SUPPORT_LOADING_H
#define TESTS_SUPPORT_LOADING_H

#include "support/support.h"

#include <stdio.h>
#include <string.h>

#define APPEND_WITHIN(text, size, ...) (void)snprintf((text) + strlen(text), (size)-strlen(text), __VA_ARGS__)
#define APPEND(array, ...) APPEND_WITHIN(array, sizeof(array), __VA_ARGS__)

void assert_loads(ath_content *content, const char *name, const char *text, size_t length);
// All of them, each ending in a line break.
void assert_diagnostics(const ath_content *content, const char *expected);

typedef struct mistake {
    const char *text, *expected;
} mistake;

// That each text, loaded under `name` on top of the stock content, fails with one diagnostic, which holds `expected`.
void assert_mistakes(const char *name, const mistake *mistakes, size_t count);

// Fails the test on an unknown name.
const void *definition_of(const ath_content *content, ath_kind kind, const char *name);

// These append to `text`, as in "{gold:3 kind:wood tags:[a b]}". A document's quoted strings are in single quotes.
void describe_struct(const ath_content *content, const ath_shape *shape, const void *value, char *text, size_t size);
void describe_doc(const ath_content *content, const ath_doc *doc, char *text, size_t size);
// The prefab's component, described; "" if it has none.
void assert_component(const ath_content *content, const char *prefab, const char *component, const char *expected);

typedef enum encoding { UTF8, UTF8_WITH_MARK, UTF16_LITTLE, UTF16_BIG, ENCODING_COUNT } encoding;

// Takes letters below U+0800. `bytes` needs room for twice the text, and a mark. Returns the length.
size_t encode(const char *text, encoding saved_as, char *bytes);

#endif
