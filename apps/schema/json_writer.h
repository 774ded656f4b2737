// Writes JSON a piece at a time, and sees to the commas. A key is NULL for an item of an array.
#ifndef SCHEMA_JSON_WRITER_H
#define SCHEMA_JSON_WRITER_H

#include "athanor/athanor.h"

// Start it as {write, user}.
typedef struct json_writer {
    ath_write_fn *write;
    void *user;
    bool needs_comma;
} json_writer;

// `bracket` is "{" or "[", and "}" or "]".
void json_open(json_writer *json, const char *key, const char *bracket);
void json_close(json_writer *json, const char *bracket);
void json_string(json_writer *json, const char *key, const char *text);
void json_number(json_writer *json, const char *key, double number);
// JSON that is written out already, with ' in place of ".
void json_literal(json_writer *json, const char *key, const char *literal);

#endif
