// The view layer: its frames, its pixels and its sound.
#include "support/drawing.h"
#include "view/raster.h"
#include "view/stage.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 240, HEIGHT = 112, CELL = 16, SAMPLES = VIEW_SAMPLE_RATE / 2 };

static const char rooms[] = "###############\n"
                            "#......#......#\n"
                            "#......#......#\n"
                            "#......+......#\n"
                            "#......#......#\n"
                            "#......#......#\n"
                            "###############\n";
static const char content[] =
    "spells:\n"
    "  Odd: { targeting: self, feedback: [{ animation: xyzzy, particles: xyzzy, geometry: xyzzy, heldItem: xyzzy }] }\n"
    "  Radio: { targeting: self, feedback: [{ until: recast, sound: lateNightJazz }] }\n"
    "prefabs:\n"
    "  cellar.troll: { health: 5 }\n"
    "  mage: { extends: player, spellbook: { private: [Odd, Radio, Fireball, Flashlight] } }\n";

static ath_world *world;
static ath_entity mage;
static view_stage *stage;
static view_painter *painter;
static view_camera camera;
static uint8_t pixels[HEIGHT][WIDTH][4];
static float samples[SAMPLES][2];

// Every letter is a block in the middle of its square.
static void draw_block(uint32_t letter, int32_t size, uint8_t *coverage, void *user) {
    (void)letter, (void)user;
    for (int32_t y = size / 4; y < size - size / 4; y++) {
        memset(coverage + (ptrdiff_t)y * size + size / 4, 255, (size_t)(size - size / 4 * 2));
    }
}

static int set_up(void **state) {
    (void)state;
    world = world_drawn(rooms, content, NULL);
    mage = spawn_at(world, "mage", 2, 3);
    stage = view_create_stage(1);
    painter = view_create_painter(draw_block, NULL);
    camera = view_fit_camera(world, WIDTH, HEIGHT);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    view_destroy_painter(painter);
    view_destroy_stage(stage);
    ath_destroy_world(world);
    return 0;
}

static const view_frame *look(void) {
    const view_frame *const frame = view_compose(stage, world, &camera);
    assert_non_null(frame);
    view_draw(painter, frame, &(view_canvas){&pixels[0][0][0], WIDTH, HEIGHT, WIDTH * 4});
    return frame;
}

static const view_frame *play(double seconds) {
    wait_for(world, seconds);
    view_pass_time(stage, seconds);
    view_observe(stage, world);
    return look();
}

static float brightness(int32_t x, int32_t y) {
    const view_colour paper = view_tile_at(look(), (ath_cell){x, y})->paper;
    return paper.red + paper.green + paper.blue;
}

static const view_sprite *find_sprite(view_sprite_kind kind, uint32_t glyph) {
    const view_frame *const frame = look();
    for (uint32_t i = 0; i < frame->sprite_count; i++) {
        if (frame->sprites[i].kind == kind && frame->sprites[i].glyph == glyph) {
            return &frame->sprites[i];
        }
    }
    return NULL;
}

static void cast(const char *spell) {
    ath_cast_def def = ath_default_cast_def();
    def.caster = mage;
    def.aim = (ath_aim){.point = {6, 1}, .power = 1, .spell = id_of(world, ATH_KIND_SPELL, spell), .has_point = true};
    assert_int_equal(ath_cast_with(world, &def), ATH_ACCEPTED);
    play(0);
}

static void pour(const char *fluid, double depth, int32_t x, int32_t y) {
    assert_ok(ath_pour_fluid(world, id_of(world, ATH_KIND_MATERIAL, fluid), ath_units(depth), x, y));
}

// The loudest of the next half second, in one ear.
static float listen(uint32_t ear) {
    view_mix_sound(view_mixer_of(stage), &samples[0][0], SAMPLES);
    float peak = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        assert_true(fabsf(samples[i][ear]) < 1);
        peak = fmaxf(peak, fabsf(samples[i][ear]));
    }
    return peak;
}

TEST(viewing_leaves_the_hash_alone_and_can_be_repeated) {
    static uint8_t first[HEIGHT][WIDTH][4];
    for (int run = 0; run < 2; run++) {
        tear_down(NULL);
        set_up(NULL);
        camera.viewer = mage;
        spawn_at(world, "grass", 6, 1);
        cast("Fireball");
        ath_world *const unwatched = ath_clone_world(world);
        bool has_burnt = false;
        for (int i = 0; i < 30; i++) {
            play(0.1);
            wait_for(unwatched, 0.1);
            has_burnt |= find_sprite(VIEW_FLAME, 0) != NULL;
        }
        assert_int_equal(ath_hash(world), ath_hash(unwatched));
        assert_true(has_burnt);
        ath_destroy_world(unwatched);
        assert_int_equal(memcmp(first, pixels, sizeof pixels) == 0, run);
        memcpy(first, pixels, sizeof pixels);
    }
}

TEST(liquids_have_their_colours_and_darken_with_depth) {
    pour("water", 1, 4, 1);
    pour("water", 6, 4, 5);
    assert_true(brightness(4, 5) < brightness(4, 1));
    const uint8_t *const pixel = pixels[CELL + CELL / 2][4 * CELL + CELL / 2];
    assert_true(pixel[2] > 2 * pixel[0]);
}

TEST(walls_stop_firelight) {
    const float near = brightness(4, 1);
    const float beyond = brightness(8, 1);
    pour("lava", 2, 6, 1);
    assert_true(brightness(4, 1) > near * 1.05F);
    assert_float_equal(brightness(8, 1), beyond, 0.01);
}

TEST(a_flashlight_lights_a_cone_and_outlasts_a_restore) {
    const float ahead = brightness(6, 3);
    const float aside = brightness(2, 5);
    ath_world *const dark = ath_clone_world(world);
    cast("Flashlight");
    ath_world *const lit = ath_clone_world(world);
    assert_float_equal(brightness(2, 5), aside, 0.01);
    assert_ok(ath_copy_world(world, dark));
    assert_float_equal(brightness(6, 3), ahead, 0.01);
    assert_ok(ath_copy_world(world, lit));
    play(0);
    assert_true(brightness(6, 3) > ahead * 1.5F);
    ath_destroy_world(dark);
    ath_destroy_world(lit);
}

TEST(a_viewer_sees_its_room_and_remembers_the_last) {
    spawn_at(world, "skeleton", 4, 2);
    camera.viewer = mage;
    assert_non_null(find_sprite(VIEW_GLYPH, 's'));
    assert_true(view_tile_at(look(), (ath_cell){11, 3})->flags & VIEW_HIDDEN);
    assert_memory_equal(pixels[3 * CELL + 1][11 * CELL + 1], "\0\0\0\377", 4);
    assert_ok(ath_move(world, mage, 11, 3));
    assert_true(view_tile_at(look(), (ath_cell){4, 2})->flags & VIEW_REMEMBERED);
    assert_null(find_sprite(VIEW_GLYPH, 's'));
    view_forget(stage);
    assert_true(view_tile_at(look(), (ath_cell){4, 2})->flags & VIEW_HIDDEN);
}

TEST(what_is_out_of_sight_shows_as_it_was_last_seen) {
    const ath_id water = id_of(world, ATH_KIND_MATERIAL, "water");
    const ath_entity key = spawn_at(world, "key", 1, 5);
    pour("water", 1, 5, 1);
    // The viewer sees the whole room, though the camera shows a corner of it.
    const view_camera whole = camera;
    camera = (view_camera){14, 6, VIEW_MAX_CELL_PIXELS, WIDTH, HEIGHT, mage};
    assert_null(view_tile_at(look(), (ath_cell){5, 1}));
    assert_ok(ath_move(world, mage, 11, 3));
    camera = whole;
    camera.viewer = mage;
    const float before = brightness(3, 3);

    assert_ok(ath_drain_fluid(world, water, ATH_UNIT, 5, 1, NULL));
    assert_ok(ath_destroy(world, key));
    pour("lava", 2, 3, 3);
    make_solid(world, 4, 4);
    spawn_at(world, "qiPotion", 2, 2);
    assert_int_equal(view_tile_at(look(), (ath_cell){5, 1})->material, water);
    assert_true(brightness(3, 3) == before);
    assert_int_equal(view_tile_at(look(), (ath_cell){4, 4})->flags, VIEW_REMEMBERED);
    assert_non_null(find_sprite(VIEW_GLYPH, '-'));
    assert_null(find_sprite(VIEW_GLYPH, '!'));

    assert_ok(ath_move(world, mage, 2, 3));
    look();
    assert_ok(ath_move(world, mage, 11, 3));
    assert_int_equal(view_tile_at(look(), (ath_cell){3, 3})->surface, VIEW_CRUST);
    assert_null(find_sprite(VIEW_GLYPH, '-'));
    assert_non_null(find_sprite(VIEW_GLYPH, '!'));
}

TEST(a_step_glides_and_a_door_swings) {
    const float shut = find_sprite(VIEW_PLANK, 0)->to.x;
    const ath_entity door = find_sprite(VIEW_PLANK, 0)->entity;
    assert_ok(ath_set(world, door, ATH_OPENABLE, &(ath_openable){.open = true}));
    assert_ok(ath_move(world, mage, 3, 3));
    play(0);
    play(0.1);
    const float halfway = find_sprite(VIEW_PLANK, 0)->to.x;
    assert_in_range(find_sprite(VIEW_GLYPH, '@')->at.x * 100, 260, 340);
    assert_true(view_is_busy(stage));
    play(1);
    assert_true(shut < halfway && halfway < find_sprite(VIEW_PLANK, 0)->to.x);
    assert_float_equal(find_sprite(VIEW_GLYPH, '@')->at.x, 3.5, 1e-4);
    assert_false(view_is_busy(stage));
}

TEST(a_fireball_is_conjured_travels_and_bursts) {
    cast("Fireball");
    play(1);
    assert_true(find_sprite(VIEW_GLYPH, '@')->at.y < 3.45F);
    assert_float_equal(find_sprite(VIEW_BAR, 0)->share, 1 / 1.5F, 0.01);
    play(0.6);
    const float early = find_sprite(VIEW_GLYPH, '*')->at.x;
    play(0.03);
    assert_true(early > 2.5F && find_sprite(VIEW_GLYPH, '*')->at.x > early);
    play(0.4);
    assert_null(find_sprite(VIEW_GLYPH, '*'));
    assert_float_equal(find_sprite(VIEW_RING, 0)->at.x, 6.5, 0.01);
}

TEST(a_thing_with_no_appearance_shows_the_initial_of_its_name) {
    spawn_at(world, "cellar.troll", 4, 4);
    assert_non_null(find_sprite(VIEW_GLYPH, 't'));
}

TEST(unknown_words_still_show) {
    const uint32_t before = look()->sprite_count;
    cast("Odd");
    assert_true(play(0.2)->sprite_count > before + 20);
    assert_true(find_sprite(VIEW_GLYPH, '@')->at.y < 3.4F);
    assert_non_null(find_sprite(VIEW_RAY, 0));
    assert_non_null(find_sprite(VIEW_GLYPH, 'x'));
    assert_int_equal(play(2)->sprite_count, before);
}

TEST(a_lake_of_explosions_is_a_few_bursts) {
    for (int32_t i = 0; i < 15; i++) {
        pour("oil", 0.5, 8 + i % 5, 1 + i / 5);
        assert_ok(ath_ignite_cell(world, 8 + i % 5, 1 + i / 5, 0));
    }
    assert_ok(ath_advance_ticks(world, 1));
    view_observe(stage, world);
    assert_true(count_events(world, ATH_EVENT_EXPLODED) > 10);
    assert_in_range(look()->sprite_count, 30, 200);
}

TEST(numbers_add_up_and_never_overlap) {
    const ath_id crush = id_of(world, ATH_KIND_DAMAGE_TYPE, "crush");
    for (int i = 0; i < 3; i++) {
        assert_ok(ath_damage(world, mage, ath_units(4), crush, 0));
    }
    play(0);
    assert_string_equal(find_sprite(VIEW_TEXT, 0)->text, "12");
    for (int i = 0; i < 9; i++) {
        assert_ok(ath_damage(world, spawn_at(world, "mage", 2, 3), ath_units(10), crush, 0));
    }
    const view_frame *const frame = play(0.1);
    const view_sprite *const last = &frame->sprites[frame->sprite_count - 1];
    assert_true(last[-1].kind == VIEW_TEXT);
    for (const view_sprite *other = last - 1; other->kind == VIEW_TEXT; other--) {
        assert_true(fabsf(other->at.y - last->at.y) > last->size * 0.8F);
    }
}

TEST(any_camera_fills_its_canvas) {
    uint64_t seed = 1;
    pour("lava", 3, 4, 4);
    cast("Odd");
    for (int i = 0; i < 150; i++) {
        camera = (view_camera){(float)random_below(&seed, 400) / 10 - 12,
                               (float)random_below(&seed, 200) / 10 - 6,
                               1 + (int32_t)random_below(&seed, 24),
                               WIDTH,
                               HEIGHT,
                               i % 2 ? mage : 0};
        memset(pixels, 0, sizeof pixels);
        play(0.02);
        uint32_t alpha = 255;
        for (uint32_t at = 0; at < WIDTH * HEIGHT; at++) {
            alpha &= pixels[at / WIDTH][at % WIDTH][3];
        }
        assert_int_equal(alpha, 255);
    }
    camera.cell_pixels = 0;
    assert_null(view_compose(stage, world, &camera));
    assert_null(view_compose(stage, world, &(view_camera){NAN, 0, CELL, WIDTH, HEIGHT}));
}

TEST(every_sound_is_heard_and_starts_and_ends_softly) {
    static const char *const words[] = {"boom",   "thud",    "hit",    "fall",   "step",  "click",
                                        "creak",  "rattle",  "squeak", "splash", "glug",  "hiss",
                                        "whoosh", "crackle", "hum",    "zap",    "chime", "xyzzy"};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        view_play(view_mixer_of(stage), words[i]);
        float peak = 0;
        float last = 0;
        for (uint32_t n = 0; !view_is_silent(view_mixer_of(stage)); n++) {
            view_mix_sound(view_mixer_of(stage), samples[0], 1);
            last = fabsf(samples[0][0]);
            peak = fmaxf(peak, last);
            assert_true(n > 2 || last < 0.01F);
        }
        assert_in_range(peak * 100, 5, 80);
        assert_true(last < 0.001F);
    }
}

TEST(a_lasting_sound_loops_from_its_side_until_it_stops) {
    cast("Radio");
    for (int i = 0; i < 8; i++) {
        play(0.5);
        assert_true(listen(0) > 0.05F);
    }
    assert_true(listen(0) > listen(1) * 1.1F);
    cast("Radio");
    listen(0);
    assert_true(view_is_silent(view_mixer_of(stage)));
}

#define VIEW_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEW_TEST(viewing_leaves_the_hash_alone_and_can_be_repeated),
        VIEW_TEST(liquids_have_their_colours_and_darken_with_depth),
        VIEW_TEST(walls_stop_firelight),
        VIEW_TEST(a_flashlight_lights_a_cone_and_outlasts_a_restore),
        VIEW_TEST(a_viewer_sees_its_room_and_remembers_the_last),
        VIEW_TEST(a_step_glides_and_a_door_swings),
        VIEW_TEST(a_fireball_is_conjured_travels_and_bursts),
        VIEW_TEST(a_thing_with_no_appearance_shows_the_initial_of_its_name),
        VIEW_TEST(unknown_words_still_show),
        VIEW_TEST(a_lake_of_explosions_is_a_few_bursts),
        VIEW_TEST(numbers_add_up_and_never_overlap),
        VIEW_TEST(any_camera_fills_its_canvas),
        VIEW_TEST(every_sound_is_heard_and_starts_and_ends_softly),
        VIEW_TEST(a_lasting_sound_loops_from_its_side_until_it_stops),
        VIEW_TEST(what_is_out_of_sight_shows_as_it_was_last_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
