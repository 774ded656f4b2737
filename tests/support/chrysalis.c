#include "support/chrysalis.h"

static void collect(const char *bytes, size_t length, void *user) {
    dumped *const into = user;
    assert_true(into->length + length < sizeof into->text);
    memcpy(into->text + into->length, bytes, length);
    into->length += length;
    into->text[into->length] = '\0';
}

ath_result dump_into(const ath_content *content, dumped *into) {
    into->length = 0;
    into->text[0] = '\0';
    return ath_dump(content, collect, into);
}

ath_content *load_dump_of(const ath_content *content) {
    static dumped first;
    static dumped second;
    assert_ok(dump_into(content, &first));
    ath_content *const loaded = content_from(first.text);
    assert_ok(dump_into(loaded, &second));
    assert_string_equal(first.text, second.text);
    return loaded;
}
