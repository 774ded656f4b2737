#include "cli/subject.h"

#include "cli/options.h"
#include "scenario/paths.h"

#include <string.h>

// "3,4" is short for "world.cell.3.4.burning".
static const char *spell_out_cell(const char *text, text_line *path) {
    const char *const comma = strchr(text, ',');
    if (!comma || text[strspn(text, "-0123456789,")]) {
        return text;
    }
    text_format(path, "world.cell.%.*s.%s.burning", (int)(comma - text), text, comma + 1);
    return path->text;
}

static bool is_maximum(const ath_content *content, const scn_path *path) {
    return path->field && ath_is_pool(content, path->id) &&
           (path->offset == offsetof(ath_pool, current) || path->offset == offsetof(ath_pool, maximum));
}

// ABOUT_DEATHS for a path that has no answer.
static cli_topic topic_of(const ath_content *content, const scn_path *path) {
    if (!path->entity) {
        return path->type == SCN_FLAG && strcmp(path->branch, "cell") == 0 ? ABOUT_CELL : ABOUT_DEATHS;
    }
    if (path->branch) {
        return strcmp(path->branch, "attributes") == 0 ? ABOUT_ATTRIBUTE
               : strcmp(path->branch, "statuses") == 0 ? ABOUT_STATUS
               : strcmp(path->branch, "alive") == 0    ? ABOUT_ENTITY
                                                       : ABOUT_DEATHS;
    }
    return path->id == ATH_ON_FIRE ? ABOUT_FIRE : is_maximum(content, path) ? ABOUT_POOL : ABOUT_DEATHS;
}

static bool parse_path(scn_run *run, const char *text, cli_subject *subject) {
    scn_path path;
    text_line problem = {0};
    if (!strchr(text, '.')) {
        scn_add_unknown_entity(&run->outline, &problem, text);
    } else if (scn_parse_path(&run->outline, text, false, &path, &problem)) {
        *subject = (cli_subject){topic_of(run->outline.content, &path),
                                 path.entity ? scn_named(run, path.entity - 1) : 0, path.id, path.cell};
        return subject->topic != ABOUT_DEATHS ||
               cli_error("'%.100s' cannot be explained; ask about NAME, NAME.onFire, NAME.statuses.STATUS, "
                         "NAME.attributes.ATTRIBUTE, NAME.POOL, a cell X,Y or an event's id",
                         text);
    }
    return cli_error("%s", problem.text);
}

bool cli_parse_subject(scn_run *run, const char *text, cli_subject *subject) {
    *subject = (cli_subject){ABOUT_DEATHS};
    if (!text) {
        return true;
    }
    const uint32_t nth = scn_find_entity(&run->outline, text);
    if (nth) {
        *subject = (cli_subject){ABOUT_ENTITY, scn_named(run, nth - 1)};
        return true;
    }
    if (cli_parse_whole(text, 0, UINT64_MAX, &subject->event)) {
        subject->topic = ABOUT_EVENT;
        return true;
    }
    text_line cell = {0};
    return parse_path(run, spell_out_cell(text, &cell), subject);
}
