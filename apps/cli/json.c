#include "cli/json.h"

#include "cli/options.h"
#include "schema/json_writer.h"
#include "view/story.h"

#include <inttypes.h>
#include <stdio.h>

void cli_write_quoted(FILE *stream, const char *text) {
    json_string(&(json_writer){cli_write, stream}, NULL, text);
}

static void print_string(const char *key, const char *text) {
    printf(",\"%s\":", key);
    cli_write_quoted(stdout, text);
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

// A scalar stays text, since YAML has ways to write a number that JSON lacks.
static void print_doc(const ath_content *content, const ath_doc *doc) {
    if (doc->type == ATH_DOC_NULL) {
        (void)fputs("null", stdout);
        return;
    }
    if (doc->type != ATH_DOC_LIST && doc->type != ATH_DOC_MAP) {
        cli_write_quoted(stdout, ath_content_string(content, doc->text));
        return;
    }
    uint32_t count = 0;
    const ath_doc *const children = ath_content_items(content, doc->children, &count);
    putchar(doc->type == ATH_DOC_MAP ? '{' : '[');
    for (uint32_t i = 0; i < count; i++) {
        (void)fputs(i ? "," : "", stdout);
        if (doc->type == ATH_DOC_MAP) {
            cli_write_quoted(stdout, ath_content_string(content, children[i].key));
            putchar(':');
        }
        print_doc(content, &children[i]);
    }
    putchar(doc->type == ATH_DOC_MAP ? '}' : ']');
}

static void print_cue(const ath_content *content, const ath_cue *cue) {
    view_cue_text texts[VIEW_CUE_TEXTS];
    view_cue_texts(content, cue, texts);
    for (uint32_t i = 0; i < VIEW_CUE_TEXTS; i++) {
        if (*texts[i].text) {
            print_string(texts[i].key, texts[i].text);
        }
    }
    if (cue->light.radius > 0) {
        printf(",\"light\":{\"radius\":%.7g,\"angle\":%.7g", (double)cue->light.radius, (double)cue->light.angle);
        if (cue->light.color) {
            print_string("color", ath_content_string(content, cue->light.color));
        }
        putchar('}');
    }
    if (cue->extras.type) {
        (void)fputs(",\"extras\":", stdout);
        print_doc(content, &cue->extras);
    }
}

// What a host would look up on meeting the event.
static void print_lookups(const scn_run *run, const ath_event *event) {
    const ath_content *const content = ath_world_content(scn_world(run));
    if (event->kind == ATH_EVENT_CUE) {
        print_cue(content, ath_definition(content, ATH_KIND_CUE, event->what));
    } else if (event->kind == ATH_EVENT_INSPECTED) {
        print_string("name", scn_title_of(run, event->subject));
    } else if (event->kind == ATH_EVENT_EXAMINED) {
        print_string("description", scn_description_of(run, event->subject));
    } else if (view_fluid_behind(run, event)) {
        print_string("fluid", view_fluid_behind(run, event));
    }
}

void cli_print_json(const scn_run *run, const ath_event *event) {
    const ath_content *const content = ath_world_content(scn_world(run));
    printf("{\"id\":%" PRIu64, event->id);
    print_number("time", event->time, ATH_SECOND);
    print_string("kind", ath_event_name(event->kind));
    print_entity(run, "subject", event->subject);
    if (view_has_point(event)) {
        const ath_point point = ath_event_point(event);
        printf(",\"point\":[%.7g,%.7g,%.7g]", (double)point.x, (double)point.y, (double)point.z);
    } else if (event->subject ? event->kind == ATH_EVENT_STEPPED : event->kind != ATH_EVENT_CUE_STOPPED) {
        printf(",\"x\":%d,\"y\":%d", event->x, event->y);
    }
    print_entity(run, "other", event->other);
    if (event->what) {
        print_string("what", ath_name_of(content, ath_event_what(event->kind), event->what));
    }
    if (event->amount && !view_has_point(event)) {
        print_number("amount", event->amount, ATH_UNIT);
    }
    if (event->spell) {
        print_string("spell", ath_name_of(content, ATH_KIND_SPELL, event->spell));
    }
    if (view_detail_name(event)) {
        print_string("detail", view_detail_name(event));
    }
    print_lookups(run, event);
    print_entity(run, "blame", event->blame);
    if (event->cause) {
        printf(",\"cause\":%" PRIu64, event->cause);
    }
    puts("}");
}
