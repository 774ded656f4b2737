#include "cli/json.h"

#include "scenario/text.h"
#include "view/story.h"

#include <inttypes.h>
#include <stdio.h>

static void print_string(const char *key, const char *text) {
    printf(",\"%s\":\"", key);
    for (uint32_t letter = text_next(&text); letter; letter = text_next(&text)) {
        char bytes[5];
        if (text_is_control(letter)) {
            printf("\\u%04x", (unsigned)letter);
        } else if (letter == '"' || letter == '\\') {
            printf("\\%c", (int)letter);
        } else {
            (void)fputs(text_encode(letter, bytes), stdout);
        }
    }
    putchar('"');
}

static void print_number(const char *key, int64_t parts, int64_t parts_in_one) {
    text_line number = {0};
    text_add_number(&number, (double)parts / (double)parts_in_one, parts_in_one == ATH_UNIT ? 3 : 6);
    printf(",\"%s\":%s", key, number.text);
}

// Many entities can share a name, so the handle goes with it.
static void print_entity(const scn_run *run, const char *key, ath_entity entity) {
    if (entity) {
        print_string(key, scn_name_of(run, entity));
        printf(",\"%sId\":%" PRIu64, key, entity);
    }
}

void cli_print_json(const scn_run *run, const ath_event *event) {
    const ath_content *const content = ath_world_content(scn_world(run));
    printf("{\"id\":%" PRIu64, event->id);
    print_number("time", event->time, ATH_SECOND);
    print_string("kind", ath_event_name(event->kind));
    print_entity(run, "subject", event->subject);
    if (!event->subject) {
        printf(",\"x\":%d,\"y\":%d", event->x, event->y);
    }
    print_entity(run, "other", event->other);
    if (event->what) {
        print_string("what", ath_name_of(content, ath_event_what(event->kind), event->what));
    }
    if (event->amount) {
        print_number("amount", event->amount, ATH_UNIT);
    }
    if (event->spell) {
        print_string("spell", ath_name_of(content, ATH_KIND_SPELL, event->spell));
    }
    if (view_detail_name(event)) {
        print_string("detail", view_detail_name(event));
    }
    print_entity(run, "blame", event->blame);
    if (event->cause) {
        printf(",\"cause\":%" PRIu64, event->cause);
    }
    puts("}");
}
