// How feedback is written.
#include "spell/spell.h"

#include "content/loader.h"

// Until the spell is known, which the default depends on.
enum { UNSAID = -1 };

static const ath_field light_fields[] = {
    {ATH_FIELD("radius", ath_light, radius, FLOAT), .flags = ATH_FIELD_REQUIRED | ATH_FIELD_SHORTHAND, .min = 0.001,
     .max = 1e6, .help = "How far it shines."},
    {ATH_FIELD("angle", ath_light, angle, FLOAT), .initial = 360, .max = 360, .help = "The whole opening, in degrees."},
    {ATH_FIELD("color", ath_light, color, STRING), .help = "For the game's renderer."},
};
static const ath_shape light_shape = {ATH_SHAPE(ath_light, light_fields)};

static void read_until(ath_check *check, ath_cue *cue) {
    static const char *const words[] = {
        [ATH_UNTIL_END] = "end", [ATH_UNTIL_RECAST] = "recast", [ATH_UNTIL_IMPACT] = "impact"};
    ath_loader *const loader = check->loader;
    const ath_node *const node = ath_resolve(loader, ath_child(check->node, "until"));
    ath_guess guess = {.typed = node ? node->text : ""};
    for (int32_t span = ATH_UNTIL_END; span <= ATH_UNTIL_IMPACT; span++) {
        cue->span = ath_is_same_name(guess.typed, words[span]) ? span : cue->span;
        ath_consider(&guess, words[span]);
    }
    if (!node || cue->span) {
        return;
    }
    cue->span = ATH_FOR_A_TIME;
    if (ath_id_of(loader->catalog, ATH_KIND_STATUS, node->text)) {
        ath_error(loader->report, node->spot, ATH_PROBLEM_RULE,
                  "for a cue that lasts as long as a status, write 'while: %.60s'", node->text);
    } else if (strchr("0123456789.+-", node->text[0])) {
        ath_decode_scalar(loader, &(ath_field){"until", .type = ATH_TYPE_TIME, .min = 0.000001, .max = 1e9}, node,
                          &cue->duration);
    } else {
        ath_error_unknown(loader->report, node->spot, ATH_PROBLEM_UNKNOWN_NAME, "'until'", &guess,
                          "write end, recast, impact or a time");
    }
}

static void check_cue(ath_check *check, void *value) {
    ath_cue *const cue = value;
    cue->spell = check->loader->id;
    cue->on = ath_check_given(check, "on") ? cue->on : UNSAID;
    if (cue->until && cue->status) {
        ath_check_error(check, "while", "a cue takes 'until' or 'while', not both");
    } else if (cue->until) {
        read_until(check, cue);
    } else if (cue->status) {
        cue->span = ATH_WHILE_STATUS;
    }
    if (!cue->animation && !cue->sound && !cue->particles && !cue->geometry && !cue->held_item &&
        cue->light.radius <= 0 && !cue->extras.type) {
        ath_check_error(check, NULL,
                        "a cue needs an animation, a sound, particles, geometry, a light, a heldItem or extras");
    }
}

static const char *const moments[] = {"start", "launch", "land", "end", "cancel", NULL};
static const char *const places[] = {"source", "target", "point", "projectile", NULL};

static const ath_field cue_fields[] = {
    {ATH_FIELD("when", ath_cue, when, ENUM), .choices = moments, .initial = ATH_AT_LANDING,
     .help = "The moment of the cast at which it plays."},
    {ATH_FIELD("offset", ath_cue, offset, TIME), .help = "How long after that moment."},
    {ATH_FIELD("until", ath_cue, until, STRING), .help = "Makes it last: end, recast, impact or a time."},
    {ATH_FIELD("while", ath_cue, status, REF), .kind = ATH_KIND_STATUS, .help = "Makes it last as long as a status."},
    {ATH_FIELD("on", ath_cue, on, ENUM), .choices = places, .help = "What it plays on."},
    {ATH_FIELD("anchor", ath_cue, anchor, STRING), .help = "A bone or a socket, for the game."},
    {ATH_FIELD("animation", ath_cue, animation, STRING), .help = "A name, for the game."},
    {ATH_FIELD("sound", ath_cue, sound, STRING), .help = "A name, for the game."},
    {ATH_FIELD("particles", ath_cue, particles, STRING), .help = "A name, for the game."},
    {ATH_FIELD("geometry", ath_cue, geometry, STRING), .help = "A name, for the game."},
    {ATH_FIELD("light", ath_cue, light, STRUCT), .shape = &light_shape, .help = "A light to show."},
    {ATH_FIELD("heldItem", ath_cue, held_item, STRING), .help = "What to show in the hand."},
    {ATH_FIELD("extras", ath_cue, extras, DOC), .help = "Any data, kept for the game."},
};
const ath_shape ath_cue_shape = {ATH_SHAPE(ath_cue, cue_fields), .check = check_cue};

static ath_cue_place default_place(const ath_spell *spell, const ath_cue *cue) {
    if (cue->when == ATH_AT_LAUNCH) {
        return ATH_ON_PROJECTILE;
    }
    const bool hits_nothing = spell->targeting.shape == ATH_TARGET_NONE && spell->projectile.speed <= 0;
    if (cue->when != ATH_AT_LANDING || cue->span == ATH_UNTIL_RECAST || hits_nothing) {
        return ATH_ON_SOURCE;
    }
    return ath_is_area(spell) && cue->span != ATH_WHILE_STATUS ? ATH_AT_POINT : ATH_ON_TARGET;
}

static const char *cue_problem(const ath_spell *spell, const ath_cue *cue) {
    const bool has_projectile = spell->projectile.speed > 0;
    if (cue->when == ATH_AT_LAUNCH && !has_projectile) {
        return "'when: launch' needs a spell with a 'projectile'";
    }
    if (cue->on == ATH_ON_PROJECTILE && cue->when != ATH_AT_LAUNCH) {
        return "'on: projectile' goes with 'when: launch'";
    }
    if (cue->span == ATH_UNTIL_IMPACT && cue->on != ATH_ON_PROJECTILE) {
        return "'until: impact' goes with 'when: launch', on the projectile";
    }
    if (cue->span == ATH_UNTIL_END && (cue->when >= ATH_AT_END || cue->offset > spell->cast_duration ||
                                       (cue->when == ATH_AT_LANDING && has_projectile))) {
        return "the cast is over before this cue starts, so it cannot last 'until: end'";
    }
    return cue->span == ATH_WHILE_STATUS && cue->on == ATH_AT_POINT
               ? "a point has no statuses; play this 'on' the target or the source"
               : NULL;
}

void ath_check_cues(ath_check *check, const ath_spell *spell) {
    const ath_catalog *const catalog = check->loader->catalog;
    const ath_id *const ids = ath_catalog_items(catalog, spell->feedback);
    for (uint32_t i = 0; i < ath_catalog_count(catalog, spell->feedback); i++) {
        const ath_def *const def = ath_def_of(catalog, ATH_KIND_CUE, ids[i]);
        ath_cue *const cue = def->data;
        if (!cue || cue->spell != check->loader->id) {
            ath_check_error(check, "feedback", "each cue is a mapping, such as { when: land, sound: thud }");
            return;
        }
        cue->on = cue->on == UNSAID ? (int32_t)default_place(spell, cue) : cue->on;
        const char *const problem = cue_problem(spell, cue);
        if (problem) {
            ath_error(check->loader->report, def->node->spot, ATH_PROBLEM_RULE, "%s", problem);
        }
    }
}
