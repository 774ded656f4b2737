// The JSON Schema of a whole file: its sections, and the definitions that fields refer to.
#include "schema/schema.h"

#include "scenario/text.h"
#include "schema/values.h"

// What has no field table. A constant's name is not checked, since the file being edited may have just defined it.
static const char fixed_definitions[] =
    "'constant':{'type':'string','pattern':'^[^.0-9+-][^.]*[.][^ ]','patternErrorMessage':'Expected a constant, "
    "such as colors.ash.'},"
    "'unset':{'anyOf':[{'type':'null'},{'$ref':'#/definitions/constant'}]},"
    "'bool':{'anyOf':[{'type':'boolean'},{'enum':['yes','no','on','off']}]},"
    "'time':{'type':'string','pattern':'^[+]?[0-9.]+([eE][+-]?[0-9]+)? *(s|seconds?|ms|turns?|ticks?)?$',"
    "'patternErrorMessage':'Expected a time, such as 1.5, 250ms or 3 turns.'},"
    "'include':{'description':'Other files to load, by paths relative to this one.',"
    "'type':['string','array','null'],'items':{'type':'string'}},"
    "'constants':{'description':'Groups of values, each used as group.name.','type':['object','null'],"
    "'additionalProperties':{'type':'object'}},"
    "'declaration':{'description':'A type, a list of one type, or a mapping of fields to types.',"
    "'anyOf':[{'enum':['tag','pool','bool','int','float','amount','time','instant','string','entity','doc']},"
    "{'type':['string','null','object']},"
    "{'type':'array','minItems':1,'maxItems':1,'items':{'$ref':'#/definitions/declaration'}}]}";

static const ath_kind part_kinds[] = {ATH_KIND_COMPONENT, ATH_KIND_EFFECT, ATH_KIND_CONDITION};

static text_line definition_name(const char *group, ath_kind kind) {
    return schema_definition_name(group, ath_kind_name(kind));
}

static void write_names(schema_job *job, ath_kind kind, bool only_offered) {
    json_open(&job->json, NULL, "{");
    json_open(&job->json, "enum", "[");
    for (ath_id id = 1; id <= ath_count_of(job->content, kind); id++) {
        if (!only_offered || schema_is_offered(job->content, kind, id)) {
            json_string(&job->json, NULL, ath_name_of(job->content, kind, id));
        }
    }
    json_close(&job->json, "]");
    json_close(&job->json, "}");
}

// Known names are offered, and others allowed: the file being edited may have just defined one.
static void define_names(schema_job *job, ath_kind kind) {
    const ath_kind_info info = ath_describe_kind(job->content, kind);
    schema_open_choice(job, definition_name("name-of-", kind).text, NULL);
    if (ath_count_of(job->content, kind) && (info.section || !info.shape)) {
        write_names(job, kind, false);
    }
    json_literal(&job->json, NULL, "{'type':['string','number']}");
    schema_close_choice(job);
}

static void define_text(schema_job *job) {
    json_open(&job->json, "text", "{");
    json_literal(&job->json, "type", "['string','number','boolean']");
    json_open(&job->json, "examples", "[");
    for (uint32_t i = 0; ath_constant_name(job->content, i); i++) {
        json_string(&job->json, NULL, ath_constant_name(job->content, i));
    }
    schema_close_choice(job);
}

static void write_part(schema_job *job, const char *key, ath_kind kind, ath_id id) {
    const uint32_t variant = kind == ATH_KIND_COMPONENT ? SCHEMA_AS_PATCH
                             : kind == ATH_KIND_EFFECT  ? SCHEMA_AS_EFFECT
                                                        : SCHEMA_AS_CONDITION;
    schema_open_choice(job, key, ath_help_of(job->content, kind, id));
    schema_refer_to_shape(job, NULL, ath_shape_of(job->content, kind, id), variant);
    if (kind == ATH_KIND_COMPONENT) {
        schema_refer(job, NULL, "", "bool");
    }
    schema_refer(job, NULL, "", "unset");
    schema_close_choice(job);
}

// Leaves the object and its properties open, for more.
static void open_parts(schema_job *job, const char *key, ath_kind kind) {
    json_open(&job->json, key, "{");
    json_literal(&job->json, NULL, "'type':'object','additionalProperties':false");
    json_open(&job->json, "properties", "{");
    for (ath_id id = 1; id <= ath_count_of(job->content, kind); id++) {
        const char *const names[] = {ath_name_of(job->content, kind, id),
                                     kind == ATH_KIND_COMPONENT ? ath_alias_of(job->content, id) : ""};
        for (uint32_t i = 0; i < COUNT_OF(names) && *names[i] && schema_is_offered(job->content, kind, id); i++) {
            write_part(job, names[i], kind, id);
        }
    }
}

static void define_parts(schema_job *job, ath_kind kind) {
    open_parts(job, definition_name("each-", kind).text, kind);
    json_close(&job->json, "}}");

    schema_open_choice(job, definition_name("one-", kind).text, NULL);
    json_open(&job->json, NULL, "{");
    json_literal(&job->json, NULL, "'type':'object','minProperties':1,'maxProperties':1");
    json_open(&job->json, "allOf", "[");
    schema_refer(job, NULL, "each-", ath_kind_name(kind));
    schema_close_choice(job);
    write_names(job, kind, true);
    schema_close_choice(job);
}

// A prefab's components lie beside its `extends`, and beside `include` if it is a whole file.
static void define_prefab(schema_job *job, const char *name, bool is_file) {
    const ath_field *const parent = ath_find_field(ath_describe_kind(job->content, ATH_KIND_PREFAB).shape, "extends");
    open_parts(job, name, ATH_KIND_COMPONENT);
    schema_field(job, parent->name, parent, 0);
    if (is_file) {
        schema_refer(job, "include", "", "include");
    }
    json_close(&job->json, "}}");
}

static void write_section(schema_job *job, ath_kind kind, ath_kind_info info) {
    text_line help = {0};
    text_format(&help, "Each %s, by its name.", ath_kind_name(kind));
    json_open(&job->json, info.section, "{");
    json_string(&job->json, "description", help.text);
    json_literal(&job->json, "type", "['object','null']");
    schema_open_choice(job, "additionalProperties", NULL);
    if (kind == ATH_KIND_COMPONENT || kind == ATH_KIND_PREFAB) {
        schema_refer(job, NULL, "", kind == ATH_KIND_PREFAB ? "prefab" : "declaration");
    } else {
        schema_refer_to_shape(job, NULL, info.shape, 0);
    }
    schema_refer(job, NULL, "", "unset");
    schema_close_choice(job);
    json_close(&job->json, "}");
}

static void write_single_section(schema_job *job, const char *name, const ath_shape *shape) {
    schema_field(job, name, &(ath_field){.type = ATH_TYPE_STRUCT, .shape = shape}, 0);
}

static void write_sections(schema_job *job) {
    json_open(&job->json, NULL, "{");
    json_literal(&job->json, NULL, "'type':['object','null'],'additionalProperties':false");
    json_open(&job->json, "properties", "{");
    schema_refer(job, "include", "", "include");
    schema_refer(job, "constants", "", "constants");
    write_single_section(job, "settings", ath_settings_shape());
    for (ath_kind kind = 0; kind < ATH_KIND_COUNT; kind++) {
        const ath_kind_info info = ath_describe_kind(job->content, kind);
        if (info.section) {
            write_section(job, kind, info);
        }
    }
    for (ath_id id = 1; id <= ath_count_of(job->content, ATH_KIND_SECTION); id++) {
        write_single_section(job, ath_name_of(job->content, ATH_KIND_SECTION, id),
                             ath_shape_of(job->content, ATH_KIND_SECTION, id));
    }
    json_close(&job->json, "}}");
}

static void write_definitions(schema_job *job) {
    json_open(&job->json, "definitions", "{");
    json_literal(&job->json, NULL, fixed_definitions);
    define_text(job);
    for (ath_kind kind = 0; kind < ATH_KIND_COUNT; kind++) {
        define_names(job, kind);
    }
    for (uint32_t i = 0; i < COUNT_OF(part_kinds); i++) {
        define_parts(job, part_kinds[i]);
    }
    define_prefab(job, "prefab", false);
    define_prefab(job, "prefab-file", true);
    schema_define_shapes(job);
    json_close(&job->json, "}");
}

bool schema_write_json(const ath_content *content, ath_write_fn *write, void *user) {
    schema_job job = {content, {write, user}};
    json_open(&job.json, NULL, "{");
    json_string(&job.json, "$schema", "http://json-schema.org/draft-07/schema#");
    json_string(&job.json, "title", "Athanor content");
    json_open(&job.json, "anyOf", "[");
    write_sections(&job);
    schema_refer(&job, NULL, "", "prefab-file");
    json_close(&job.json, "]");
    write_definitions(&job);
    json_close(&job.json, "}\n");
    return schema_finish_queue(&job.shapes);
}
