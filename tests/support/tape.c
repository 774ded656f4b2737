#include "support/tape.h"

#include <float.h>
#include <math.h>

enum { LONGEST_LIST = 3 };

tape random_tape(uint64_t seed, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        bytes[i] = (uint8_t)(seed >> 56U);
    }
    return (tape){bytes, bytes + size};
}

uint32_t pick_below(tape *input, uint32_t limit) {
    const uint32_t byte = input->at < input->end ? *input->at++ : 0;
    return limit ? byte % limit : 0;
}

bool pick_rarely(tape *input) {
    return pick_below(input, 32) == 31;
}

int64_t pick_integer(tape *input, int64_t usual) {
    static const int64_t wild[] = {-1,        1,         INT16_MAX,          1 << 16,        INT32_MAX,
                                   INT32_MIN, INT64_MAX, INT64_MIN,          ATH_MAX_AMOUNT, ATH_MAX_AMOUNT + 1,
                                   1000000,   -1000000,  ATH_MAX_TIME / 1000};
    const uint32_t choice = pick_below(input, 256);
    return choice < 248 ? usual * choice / 240 : wild[pick_below(input, sizeof wild / sizeof *wild)];
}

int32_t pick_int(tape *input, int32_t usual) {
    return (int32_t)(uint32_t)pick_integer(input, usual);
}

float pick_float(tape *input, float usual) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN, -0.0F,
                                 -1,  1,        1e3F,      1e6F,    -1e9F,    1e9F};
    const uint32_t choice = pick_below(input, 256);
    return choice < 248 ? usual * (float)choice / 240 : wild[pick_below(input, sizeof wild / sizeof *wild)];
}

ath_id pick_id(tape *input, const ath_world *world, ath_kind kind) {
    const uint32_t count = ath_count_of(ath_world_content(world), kind);
    const uint32_t choice = pick_below(input, 256);
    const ath_id wild[] = {0, count + 1, UINT32_MAX};
    return choice < 253 && count ? count - choice % count : wild[choice % 3];
}

ath_entity pick_entity(tape *input, ath_world *world, ath_id component) {
    ath_query query = {.with = {ath_count(world, component) ? component : 0}};
    const uint32_t choice = pick_below(input, 256);
    const uint32_t count = ath_count(world, query.with[0]);
    for (uint32_t left = count ? choice % count + 1 : 0; left && ath_next(world, &query); left--) {
    }
    const uint64_t generation = UINT64_C(1) << 32U;
    const ath_entity wild[] = {0, query.entity - generation, query.entity + generation, query.entity + 1, UINT64_MAX};
    return choice < 246 ? query.entity : wild[choice % 5];
}

static void pick_item(tape *input, ath_world *world, const ath_field *field, void *item) {
    const double usual = field->max > 0 && field->max < 10 ? field->max : 10;
    switch (field->type) {
    case ATH_TYPE_BOOL: *(bool *)item = pick_below(input, 2); break;
    case ATH_TYPE_INT: *(int32_t *)item = pick_int(input, 10); break;
    case ATH_TYPE_ENUM: *(int32_t *)item = (int32_t)pick_below(input, 24); break;
    case ATH_TYPE_FLOAT: *(float *)item = pick_float(input, (float)usual); break;
    case ATH_TYPE_LONG: *(int64_t *)item = pick_integer(input, 100); break;
    case ATH_TYPE_AMOUNT: *(int64_t *)item = pick_integer(input, 10 * ATH_UNIT); break;
    case ATH_TYPE_TIME: *(int64_t *)item = pick_integer(input, 10 * ATH_SECOND); break;
    case ATH_TYPE_STRING: *(ath_text *)item = ath_make_string(world, &"some text"[pick_below(input, 10)]); break;
    case ATH_TYPE_REF: *(ath_id *)item = pick_id(input, world, field->kind); break;
    case ATH_TYPE_ENTITY: *(ath_entity *)item = pick_entity(input, world, 0); break;
    case ATH_TYPE_STRUCT: pick_field(input, world, field->shape, item); break;
    default: break;
    }
}

static ath_list pick_list(tape *input, ath_world *world, const ath_field *field) {
    uint64_t items[ATH_MAX_STRUCT_SIZE / sizeof(uint64_t) * LONGEST_LIST] = {0};
    const uint32_t size = ath_field_size(field);
    const uint32_t count = pick_below(input, LONGEST_LIST + 1);
    const uint32_t fields = field->type == ATH_TYPE_STRUCT ? field->shape->field_count : 1;
    for (size_t i = 0; i < (size_t)count * fields; i++) {
        const ath_field *const inner = field->type == ATH_TYPE_STRUCT ? &field->shape->fields[i % fields] : NULL;
        char *const item = (char *)items + i / fields * size;
        if (!inner) {
            pick_item(input, world, field, item);
        } else if (!(inner->flags & ATH_FIELD_LIST)) {
            pick_item(input, world, inner, item + inner->offset);
        }
    }
    return ath_make_list(world, items, count, size);
}

void pick_field(tape *input, ath_world *world, const ath_shape *shape, void *value) {
    if (!shape->fields || !shape->field_count) {
        return;
    }
    const ath_field *const field = &shape->fields[pick_below(input, shape->field_count)];
    void *const member = (char *)value + field->offset;
    if (field->flags & ATH_FIELD_LIST) {
        *(ath_list *)member = pick_rarely(input) ? UINT32_MAX : pick_list(input, world, field);
    } else {
        pick_item(input, world, field, member);
    }
}
