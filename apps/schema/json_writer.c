#include "schema/json_writer.h"

#include "scenario/text.h"

#include <stdio.h>
#include <string.h>

static void put(const json_writer *json, const char *text) {
    json->write(text, strlen(text), json->user);
}

static void put_quoted(const json_writer *json, const char *text) {
    put(json, "\"");
    for (uint32_t letter = text_next(&text); letter; letter = text_next(&text)) {
        char bytes[16];
        if (text_is_control(letter)) {
            (void)snprintf(bytes, sizeof bytes, "\\u%04x", (unsigned)letter);
        } else if (letter == '"' || letter == '\\') {
            (void)snprintf(bytes, sizeof bytes, "\\%c", (int)letter);
        } else {
            text_encode(letter, bytes);
        }
        put(json, bytes);
    }
    put(json, "\"");
}

static void start_value(json_writer *json, const char *key) {
    put(json, json->needs_comma ? "," : "");
    json->needs_comma = true;
    if (key) {
        put_quoted(json, key);
        put(json, ":");
    }
}

void json_open(json_writer *json, const char *key, const char *bracket) {
    start_value(json, key);
    put(json, bracket);
    json->needs_comma = false;
}

void json_close(json_writer *json, const char *bracket) {
    put(json, bracket);
    json->needs_comma = true;
}

void json_string(json_writer *json, const char *key, const char *text) {
    start_value(json, key);
    put_quoted(json, text);
}

void json_number(json_writer *json, const char *key, double number) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.15g", number);
    json_literal(json, key, digits);
}

void json_literal(json_writer *json, const char *key, const char *literal) {
    start_value(json, key);
    for (; *literal; literal++) {
        json->write(*literal == '\'' ? "\"" : literal, 1, json->user);
    }
}
