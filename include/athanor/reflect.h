// Field tables. A struct is described once, and loading, checking, defaults, hashing and inspection all read that.
#ifndef ATHANOR_REFLECT_H
#define ATHANOR_REFLECT_H

#include "athanor/base.h"

ATH_BEGIN_DECLS

// The kinds of definition. Each has its own names and ids.
typedef enum ath_kind {
    ATH_KIND_COMPONENT,
    ATH_KIND_SYSTEM,
    ATH_KIND_EFFECT,
    ATH_KIND_CONDITION,
    ATH_KIND_TAG, // tags, stages and attributes need no definition: mentioning one makes it
    ATH_KIND_STAGE,
    ATH_KIND_ATTRIBUTE,
    ATH_KIND_DAMAGE_TYPE,
    ATH_KIND_MATERIAL,
    ATH_KIND_REACTION,
    ATH_KIND_FACTION,
    ATH_KIND_STATUS,
    ATH_KIND_SPELL,
    ATH_KIND_CUE,        // an entry of a spell's feedback, named after its place there
    ATH_KIND_PERIODIC,   // an effect over time, named after its place in a spell
    ATH_KIND_LIFE_CYCLE, // a list of mutations, named after its place in a prefab
    ATH_KIND_PREFAB,
    ATH_KIND_SECTION, // a top-level key of content files that the host reads
    ATH_KIND_COUNT,
} ath_kind;

// The numbers are part of every save.
typedef enum ath_type {
    ATH_TYPE_BOOL,    // bool
    ATH_TYPE_INT,     // int32_t; `choices` may name its first values
    ATH_TYPE_LONG,    // int64_t
    ATH_TYPE_FLOAT,   // float, finite
    ATH_TYPE_AMOUNT,  // ath_amount
    ATH_TYPE_TIME,    // ath_time
    ATH_TYPE_ENUM,    // int32_t, an index into `choices`
    ATH_TYPE_STRING,  // ath_text
    ATH_TYPE_REF,     // ath_id of a definition of `kind`
    ATH_TYPE_ENTITY,  // ath_entity
    ATH_TYPE_STRUCT,  // a struct of `shape`, in place
    ATH_TYPE_DOC,     // ath_doc
    ATH_TYPE_PART,    // ath_part: a component, an effect or a condition, with its value
    ATH_TYPE_PLACE,   // ath_place, filled in by the loader
    ATH_TYPE_POINTER, // void *, always transient
} ath_type;

enum ath_field_flags {
    // The member is an ath_list of the type. Content may write one item without the brackets.
    ATH_FIELD_LIST = 1U << 0U,
    // A list written as a mapping. Parts are keyed by their kind; structs by their first field, and a struct of two
    // fields is written `first: second`. A place may follow the two; it is the key's.
    ATH_FIELD_KEYED = 1U << 1U | ATH_FIELD_LIST,
    ATH_FIELD_REQUIRED = 1U << 2U,
    // A value written in place of the whole struct means this field, as in `health: 30`.
    ATH_FIELD_SHORTHAND = 1U << 3U,
    // Kept by the simulation: hashed, but not written in content.
    ATH_FIELD_STATE = 1U << 4U,
    // Never hashed, saved or written in content.
    ATH_FIELD_TRANSIENT = 1U << 5U,
    // A reference whose definition can be written in place.
    ATH_FIELD_INLINE = 1U << 6U,
    // Parts that change some fields of a value that exists already, so none of their fields is required.
    ATH_FIELD_PATCH = 1U << 7U,
    // A reading of the world's clock, not a duration: a time, or an integer that counts ticks. 0 stands for none.
    // ath_transfer() sets it by the other world's clock.
    ATH_FIELD_INSTANT = 1U << 12U,
    // A LONG that is the id of an event. ath_transfer() replaces it with one of the other world's.
    ATH_FIELD_EVENT = 1U << 13U,
};

enum ath_shape_flags {
    ATH_SHAPE_TUPLE = 1U << 0U,  // can be written as a list of its fields in order, as in `[3, 4]`
    ATH_SHAPE_ONE_OF = 1U << 1U, // exactly one field is written, with a value
    // `check` runs even if some fields failed to load, which then have their defaults, so that one load reports more.
    ATH_SHAPE_CHECK_ALWAYS = 1U << 2U,
};

#define ATH_MAX_FIELDS 64
#define ATH_MAX_STRUCT_SIZE 1024

typedef struct ath_shape ath_shape;
// What a shape's `check` is given while a value of that shape loads.
typedef struct ath_check ath_check;

typedef struct ath_field {
    const char *name;
    uint32_t offset;
    ath_type type;
    uint32_t flags;
    ath_kind kind;              // of a reference or a part
    const ath_shape *shape;     // of a struct
    const char *const *choices; // of an enum, ending in NULL
    double initial;             // the default, in the units that content uses
    const char *initial_text;   // the default of a string or a reference
    double min, max;            // in the units that content uses; both 0 for the type's whole range
    const char *help;
} ath_field;

// Tables are not copied: they must outlive the content that they are registered with.
struct ath_shape {
    uint32_t size;
    const ath_field *fields;
    uint32_t field_count;
    uint32_t flags;
    // Optional. Runs after the fields have loaded, to relate them to each other and to fill in derived ones.
    void (*check)(ath_check *check, void *value);
};

// `{ATH_FIELD("gold", loot, gold, INT), .max = 999}` and `{ATH_SHAPE(loot, loot_fields)}`.
#define ATH_FIELD(key, owner, member, of) .name = (key), .offset = offsetof(owner, member), .type = ATH_TYPE_##of
#define ATH_SHAPE(owner, table) .size = sizeof(owner), .fields = (table), .field_count = sizeof(table) / sizeof *(table)

// One entry of a prefab, a stage, or a list of effects or conditions.
typedef struct ath_part {
    ath_id kind;
    ath_list value;   // one item of that kind's shape; 0 when it was written as null, to take it away
    uint64_t given;   // bit N is set when field N was written
    ath_text because; // a condition's own words for why it does not hold
    bool on_source;   // an effect written with `to: source`, or a condition with `of: source`
} ath_part;

typedef enum ath_doc_type { ATH_DOC_NULL, ATH_DOC_SCALAR, ATH_DOC_STRING, ATH_DOC_LIST, ATH_DOC_MAP } ath_doc_type;

// Free-form data. A scalar is text that was written without quotes, such as a number.
typedef struct ath_doc {
    int32_t type; // ath_doc_type
    ath_text key; // its name in the mapping that holds it
    ath_text text;
    ath_list children; // of ath_doc
} ath_doc;

typedef struct ath_place {
    ath_text file;
    int32_t line, column; // from 1
} ath_place;

// Returns NULL when the shape has no such field.
ATH_API const ath_field *ath_find_field(const ath_shape *shape, const char *name);
// The size of one value of the field's type, or of one item if it is a list.
ATH_API uint32_t ath_field_size(const ath_field *field);
// Reads a bool, a number, an amount or a time (one item, if the field is a list) in the units that content uses.
ATH_API double ath_field_number(const ath_field *field, const void *member);
// Reads text as content would: the same in every locale. False when it is not a finite number.
ATH_API bool ath_parse_number(const char *text, double *number);

ATH_API bool ath_check_given(const ath_check *check, const char *field);
// Counts a derived field as written, so that a patch carries it.
ATH_API void ath_check_give(ath_check *check, const char *field);
// Fails the load with an error at the field, or at the whole value when `field` is NULL or was not written.
ATH_API void ath_check_error(ath_check *check, const char *field, const char *message);
// The same, at a place that was loaded inside the value.
ATH_API void ath_check_error_at(ath_check *check, ath_place place, const char *message);
// The content as loaded so far: every name, and the definitions of kinds that come before this value's.
// Pointers to strings and lists read from it last until the check returns.
ATH_API const ath_content *ath_check_content(const ath_check *check);

ATH_END_DECLS

#endif
