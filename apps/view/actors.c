// Creatures, things and projectiles: where they show as they move, and the signs of their state.
#include "view/scene.h"

#include <math.h>

enum { PROBES = 8, MOST_STATUS_MARKS = 4, TRAIL_LENGTH = 14 };

static const float step_seconds = 0.2F, swing_seconds = 0.3F, flash_seconds = 0.25F;
static const float longest_glide = 8; // further than this is a leap

// Its own slot, or else the best to take over.
static uint32_t slot_of(const view_stage *stage, ath_entity entity) {
    const uint32_t first = view_hash((int32_t)(entity & INT32_MAX), 0, 0);
    uint32_t stalest = first % VIEW_MOST_ACTORS;
    for (uint32_t i = 0; i < PROBES; i++) {
        const uint32_t slot = (first + i) % VIEW_MOST_ACTORS;
        if (stage->actors[slot].entity == entity) {
            return slot;
        }
        const bool is_staler = stage->actors[slot].seen < stage->actors[stalest].seen || !stage->actors[slot].entity;
        stalest = is_staler ? slot : stalest;
    }
    return stalest;
}

view_actor *view_actor_of(view_stage *stage, ath_entity entity) {
    view_actor *const actor = &stage->actors[slot_of(stage, entity)];
    if (actor->entity != entity) {
        *actor = (view_actor){.entity = entity};
    }
    return actor;
}

static view_point place_of_point(const ath_world *world, ath_point point) {
    return view_middle_of(ath_cell_at(world, point.x, point.y));
}

bool view_true_place(ath_world *world, ath_entity entity, view_point *place) {
    const ath_position *const at = ath_locate(world, entity);
    if (!at) {
        return false;
    }
    const ath_projectile *const flight = ath_get(world, entity, ATH_PROJECTILE);
    *place = view_middle_of(ath_cell_at(world, at->x, at->y));
    if (flight && flight->arrives > flight->set_off) {
        const float share = (float)(ath_now(world) - flight->set_off) / (float)(flight->arrives - flight->set_off);
        *place = view_between(place_of_point(world, flight->from), place_of_point(world, flight->aim.point),
                              view_clamp(share, 0, 1));
    }
    return true;
}

view_point view_facing_of(const ath_world *world, ath_entity entity) {
    const ath_position *const at = ath_locate(world, entity);
    const float angle = at ? at->facing * VIEW_TURN / 360 : 0;
    return (view_point){cosf(angle), sinf(angle)};
}

static view_point shown_place(const view_stage *stage, const view_actor *actor) {
    const float left = 1 - view_clamp((float)(stage->now - actor->moved) / step_seconds, 0, 1);
    return view_between(actor->from, actor->to, 1 - left * left);
}

static bool glides_to(const view_stage *stage, const view_actor *actor, view_point place) {
    return actor->seen && actor->seen + 1 >= stage->frame_count &&
           fabsf(place.x - actor->to.x) + fabsf(place.y - actor->to.y) <= longest_glide;
}

view_point view_place_of(const view_stage *stage, ath_world *world, ath_entity entity) {
    const view_actor *const actor = &stage->actors[slot_of(stage, entity)];
    view_point place = actor->entity == entity ? actor->to : (view_point){0, 0};
    view_true_place(world, entity, &place);
    const bool glides =
        actor->entity == entity && glides_to(stage, actor, place) && !ath_has(world, entity, ATH_PROJECTILE);
    return glides ? shown_place(stage, actor) : place;
}

static void move_actor(view_stage *stage, ath_entity entity, view_point place) {
    view_actor *const actor = view_actor_of(stage, entity);
    const ath_openable *const door = ath_get(stage->world, entity, ATH_OPENABLE);
    if (!glides_to(stage, actor, place)) {
        actor->from = place;
    } else if (place.x != actor->to.x || place.y != actor->to.y) {
        actor->from = shown_place(stage, actor);
        actor->moved = stage->now;
        view_keep_busy(stage, step_seconds);
    } else if (door && door->open != actor->is_open) {
        actor->swung = stage->now;
        view_keep_busy(stage, swing_seconds);
    }
    actor->is_open = door && door->open;
    actor->to = place;
    actor->seen = stage->frame_count;
}

// What is made of something that always burns carries its own light.
void view_move_actors(view_stage *stage) {
    view_spot *spot = stage->spots.bytes;
    for (int32_t row = 0; stage->is_detailed && row < stage->frame.rows; row++) {
        for (int32_t column = 0; column < stage->frame.columns; column++, spot++) {
            if (!spot->thing) {
                continue;
            }
            move_actor(stage, spot->thing, view_middle_of(view_cell_of_tile(&stage->frame, column, row)));
            const ath_material *const material = view_material_of(stage->world, spot->thing);
            if (material && material->burns.always && spot->rank != VIEW_CORPSE) {
                spot->light = view_add(spot->light, view_scale(view_mark_of(stage->world, spot->thing).colour, 1.4F));
            }
        }
    }
}

static bool is_solid(const ath_world *world, ath_cell cell, int32_t dx, int32_t dy) {
    return ath_get_terrain(world, cell.x + dx, cell.y + dy).solid;
}

view_door view_door_of(ath_world *world, ath_entity entity, ath_cell cell) {
    const ath_openable *const door = ath_get(world, entity, ATH_OPENABLE);
    if (!door || view_rank_of(world, entity) != VIEW_THING) {
        return (view_door){VIEW_NO_DOORWAY};
    }
    const view_doorway way = is_solid(world, cell, -1, 0) && is_solid(world, cell, 1, 0)   ? VIEW_DOORWAY_ACROSS
                             : is_solid(world, cell, 0, -1) && is_solid(world, cell, 0, 1) ? VIEW_DOORWAY_DOWN
                                                                                           : VIEW_NO_DOORWAY;
    return (view_door){way, door->open, door->locked};
}

static void show_door(view_stage *stage, const view_actor *actor, view_door door, view_colour colour) {
    static const view_colour brass = {255, 214, 90};
    const bool lies_across = door.way == VIEW_DOORWAY_ACROSS;
    const float swung = view_ease((float)(stage->now - actor->swung) / swing_seconds);
    const float angle = (door.is_open ? swung : 1 - swung) * VIEW_TURN * 0.23F;
    const view_point leaf =
        lies_across ? (view_point){cosf(angle), sinf(angle)} : (view_point){sinf(angle), cosf(angle)};
    const view_point hinge = view_along(actor->to, (view_point){lies_across ? 1.0F : 0, lies_across ? 0 : 1.0F}, -0.4F);
    view_sprite plank = {
        VIEW_PLANK, hinge, 0.36F, colour, 1, .entity = actor->entity, .to = view_along(hinge, leaf, 0.8F)};
    view_add_sprite(stage, plank);
    const view_point handle = view_along(hinge, leaf, door.is_locked ? 0.4F : 0.62F);
    view_add_sprite(stage, (view_sprite){VIEW_PLANK, handle, door.is_locked ? 0.3F : 0.14F,
                                         door.is_locked ? brass : view_scale(colour, 0.5F), 1, .to = handle});
}

static float cycle_of(const view_stage *stage, uint32_t seed, double rate) {
    const double turns = stage->now * rate + view_roll(seed, 9);
    return (float)(turns - floor(turns));
}

// One mote for each status circles the head, in a colour that goes with the status's name.
static void show_statuses(view_stage *stage, ath_entity entity, view_point at) {
    const ath_active_statuses *const active = ath_get(stage->world, entity, ATH_ACTIVE_STATUSES);
    uint32_t count = 0;
    const ath_active_status *const all = ath_items(stage->world, active ? active->list : 0, &count);
    count = LESSER(count, (uint32_t)MOST_STATUS_MARKS);
    for (uint32_t i = 0; i < count; i++) {
        const char *const name = ath_name_of(ath_world_content(stage->world), ATH_KIND_STATUS, all[i].status);
        const float angle = (cycle_of(stage, (uint32_t)entity, 0.7) + (float)i / (float)count) * VIEW_TURN;
        const view_point mote = {at.x + cosf(angle) * 0.42F, at.y - 0.42F + sinf(angle) * 0.13F};
        view_add_sprite(stage, (view_sprite){VIEW_GLOW, mote, 0.5F, view_colour_of("", name), 1});
    }
}

static void show_held(view_stage *stage, const view_actor *actor, view_point at, view_colour light) {
    const ath_carrying *const carrying = ath_get(stage->world, actor->entity, ATH_CARRYING);
    const bool is_cued = stage->now <= actor->holds_until;
    if (is_cued || (carrying && carrying->held)) {
        const view_mark mark = is_cued ? actor->held : view_mark_of(stage->world, carrying->held);
        const float side = view_facing_of(stage->world, actor->entity).x < -0.1F ? -0.44F : 0.44F;
        view_add_sprite(stage, (view_sprite){VIEW_GLYPH,
                                             {at.x + side, at.y + (is_cued ? -0.1F : 0.12F)},
                                             0.7F,
                                             view_lit(mark.colour, light),
                                             1,
                                             .glyph = mark.glyph});
    }
}

static void show_signs(view_stage *stage, ath_entity entity, view_point at) {
    static const view_colour dream = {190, 210, 255};
    const ath_wet *const wet = ath_get(stage->world, entity, ATH_WET);
    const bool sleeps = ath_has(stage->world, entity, ATH_ASLEEP);
    for (uint32_t i = 0; (wet || sleeps) && i < 2; i++) {
        const float age = fmodf(cycle_of(stage, (uint32_t)entity, sleeps ? 0.4 : 1.1) + (float)i / 2, 1);
        if (sleeps) {
            view_add_sprite(stage, (view_sprite){VIEW_GLYPH,
                                                 {at.x + 0.3F + age * 0.3F, at.y - 0.3F - age * 0.6F},
                                                 i ? 0.55F : 0.45F,
                                                 dream,
                                                 sinf(age * VIEW_TURN / 2),
                                                 .glyph = 'z'});
        }
        if (wet) {
            const view_colour tint = view_mark_of_material(ath_world_content(stage->world), wet->fluid).colour;
            view_add_sprite(stage, (view_sprite){VIEW_GLOW,
                                                 {at.x + (i ? 0.28F : -0.28F), at.y + age * age * 0.5F},
                                                 0.3F,
                                                 view_mix(tint, VIEW_WHITE, 0.3F),
                                                 1 - age * age});
        }
    }
    show_statuses(stage, entity, at);
}

static void show_actor(view_stage *stage, const view_spot *spot) {
    static const view_colour aura = {170, 130, 255};
    const view_actor *const actor = view_actor_of(stage, spot->thing);
    const view_mark mark = view_mark_of(stage->world, spot->thing);
    const ath_wet *const wet = ath_get(stage->world, spot->thing, ATH_WET);
    // Creatures stay easy to read in any light.
    const view_colour light = view_mix(spot->light, VIEW_WHITE, spot->rank == VIEW_CREATURE ? 0.85F : 0.55F);
    view_colour colour = view_lit(mark.colour, light);
    if (wet) {
        colour = view_mix(colour, view_mark_of_material(ath_world_content(stage->world), wet->fluid).colour, 0.25F);
    }
    const float flash = view_clamp(1 - (float)(stage->now - actor->hurt) / flash_seconds, 0, 1);
    colour = view_mix(colour, VIEW_WHITE, flash);
    const view_door door = view_door_of(stage->world, spot->thing, view_cell_of(actor->to));
    if (door.way) {
        show_door(stage, actor, door, colour);
        return;
    }
    const view_pose pose = view_pose_of(stage, actor);
    const view_point place = shown_place(stage, actor);
    const view_point at = {place.x + pose.offset.x + sinf(flash * 14) * flash * 0.09F, place.y + pose.offset.y};
    if (spot->rank != VIEW_CORPSE) {
        view_add_sprite(stage, (view_sprite){VIEW_SHADOW, place, 1.5F, VIEW_BLACK, 0.75F});
        view_add_sprite(stage, (view_sprite){VIEW_GLOW, at, 2, colour, spot->rank == VIEW_CREATURE ? 0.2F : 0.08F});
        view_add_sprite(stage, (view_sprite){VIEW_GLOW, at, 2.4F, aura, pose.aura * 0.6F});
        view_add_sprite(stage, (view_sprite){VIEW_RING, at, 1.9F - pose.aura * 0.4F, aura, pose.aura});
    }
    view_add_sprite(stage, (view_sprite){VIEW_GLYPH, at, (spot->rank == VIEW_CREATURE ? 1.2F : 1.05F) * pose.size,
                                         colour, 1, .glyph = mark.glyph, .entity = spot->thing});
    if (spot->rank != VIEW_CORPSE) {
        show_held(stage, actor, at, light);
        show_signs(stage, spot->thing, at);
    }
}

static void show_projectiles(view_stage *stage) {
    for (ath_query query = {.with = {ATH_PROJECTILE}}; ath_next(stage->world, &query);) {
        view_point at;
        if (!view_true_place(stage->world, query.entity, &at) || !view_spot_in_sight(stage, at)) {
            continue;
        }
        const view_mark mark = view_mark_of(stage->world, query.entity);
        const view_point from = place_of_point(stage->world, ((const ath_projectile *)query.values[0])->from);
        const float flown = hypotf(at.x - from.x, at.y - from.y);
        for (uint32_t i = TRAIL_LENGTH; i > 0 && flown > 0; i--) {
            const float age = (float)i / TRAIL_LENGTH;
            view_point mote = view_between(at, from, LESSER(age * 2.8F / flown, 1));
            mote.y += (view_flicker(i, stage->now * 12) - 0.5F) * age * 0.5F;
            view_add_sprite(stage, (view_sprite){VIEW_GLOW, mote, 1.5F - age, mark.colour, 0.75F * (1 - age * 0.8F)});
        }
        view_add_sprite(stage, (view_sprite){VIEW_GLOW, at, 2.2F, mark.colour, 0.8F});
        view_add_sprite(stage, (view_sprite){VIEW_GLOW, at, 1, VIEW_WHITE, 0.9F});
        view_add_sprite(stage, (view_sprite){VIEW_GLYPH, at, 1, view_mix(mark.colour, VIEW_WHITE, 0.7F), 1,
                                             .glyph = mark.glyph, .entity = query.entity});
    }
}

// From afar a thing is only the colour of its tile.
static void mark_tile(view_tile *tile, view_mark mark, ath_entity thing) {
    tile->glyph = mark.glyph;
    tile->ink = mark.colour;
    tile->entity = thing;
    tile->paper = view_mix(tile->paper, mark.colour, 0.7F);
}

static void show_remembered(view_stage *stage, view_tile *tile, ath_cell cell) {
    static const view_colour dusk = {100, 104, 150};
    const view_memory *const memory = view_recall(stage, cell);
    const view_mark mark = {memory->thing.glyph, view_lit(memory->thing.colour, dusk)};
    if (!mark.glyph) {
        return;
    }
    if (!stage->is_detailed) {
        mark_tile(tile, mark, 0);
    } else if (memory->door.way) {
        show_door(stage, &(view_actor){.to = view_middle_of(cell)}, memory->door, mark.colour);
    } else {
        view_add_sprite(stage,
                        (view_sprite){VIEW_GLYPH, view_middle_of(cell), 1.05F, mark.colour, 1, .glyph = mark.glyph});
    }
}

// Of a cell that is only glimpsed, such as a shut door, no creature shows.
static bool shows(const view_stage *stage, const view_spot *spot) {
    const ath_visibility least = spot->rank == VIEW_CREATURE ? ATH_SEEN : ATH_GLIMPSED;
    return spot->thing && (spot->visibility >= least || spot->thing == stage->frame.camera.viewer);
}

// Creatures are drawn over things.
void view_show_actors(view_stage *stage) {
    const view_frame *const frame = &stage->frame;
    const view_spot *const spots = stage->spots.bytes;
    view_tile *const tiles = stage->tiles.bytes;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++) {
        if (spots[i].visibility == ATH_UNSEEN && tiles[i].flags & VIEW_REMEMBERED) {
            show_remembered(stage, &tiles[i], view_cell_of_tile(frame, i % frame->columns, i / frame->columns));
        } else if (shows(stage, &spots[i]) && !stage->is_detailed) {
            mark_tile(&tiles[i], view_mark_of(stage->world, spots[i].thing), spots[i].thing);
        } else if (shows(stage, &spots[i]) && spots[i].rank != VIEW_CREATURE) {
            show_actor(stage, &spots[i]);
        }
    }
    for (int32_t i = 0; stage->is_detailed && i < frame->columns * frame->rows; i++) {
        if (shows(stage, &spots[i]) && spots[i].rank == VIEW_CREATURE) {
            show_actor(stage, &spots[i]);
        }
    }
    show_projectiles(stage);
}

void view_show_bars(view_stage *stage) {
    static const view_colour well = {110, 210, 90}, dying = {235, 60, 45}, casting = {190, 150, 255};
    const view_spot *spot = stage->spots.bytes;
    for (int32_t i = 0; stage->is_detailed && i < stage->frame.columns * stage->frame.rows; i++, spot++) {
        if (spot->rank < VIEW_THING || spot->visibility != ATH_SEEN) {
            continue;
        }
        const view_point at = view_place_of(stage, stage->world, spot->thing);
        const ath_pool *const health = ath_get(stage->world, spot->thing, ATH_HEALTH);
        if (health && health->current < health->maximum) {
            const float share = (float)health->current / (float)health->maximum;
            view_add_sprite(
                stage,
                (view_sprite){VIEW_BAR, {at.x, at.y + 0.6F}, 0.9F, view_mix(dying, well, share * 2 - 0.4F), 1, share});
        }
        const float progress = (float)ath_cast_progress(stage->world, spot->thing);
        if (progress >= 0) {
            view_add_sprite(stage, (view_sprite){VIEW_BAR, {at.x, at.y - 0.72F}, 1.1F, casting, 1, progress});
        }
    }
}
