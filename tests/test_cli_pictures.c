// `athanor run --png` and `--gif`.
#include "support/shell.h"

#define SCENE "scenario: { map: '#L..', legend: { L: { pour: { lava: 2 } } }, steps: [wait: 1] }\n"

#ifdef HAS_PICTURES

TEST(pictures_need_no_display_and_come_out_the_same_each_time) {
    write_scenario(SCENE);
    assert_int_equal(shell("for n in 1 2; do env -u DISPLAY -u WAYLAND_DISPLAY \"$ATHANOR\" run --hash s.yaml "
                           "--png $n.png --gif $n.gif --size 200x50 >$n.hash || exit 1; done; "
                           "\"$ATHANOR\" run --hash s.yaml | cmp - 1.hash && cmp 1.png 2.png && cmp 1.gif 2.gif"),
                     0);
    assert_int_equal(shell("echo $(od -An -tu1 -j16 -N8 1.png) / $(head -c6 1.gif) $(od -An -tu1 -j6 -N4 1.gif)"), 0);
    assert_string_equal(out, "0 0 0 200 0 0 0 50 / GIF89a 200 0 50 0\n");
}

TEST(what_stands_in_the_way_of_a_picture_is_named) {
    write_scenario(SCENE);
    assert_int_equal(athanor("run s.yaml --png nowhere/a.png"), 2);
    assert_holds(err, "cannot write 'nowhere/a.png'");
    assert_int_equal(athanor("run s.yaml --gif a.gif --for 1000"), 2);
    assert_holds(err, "raise --speed");
    assert_int_equal(shell("ATHANOR_FONT=s.yaml \"$ATHANOR\" run s.yaml --png a.png"), 2);
    assert_holds(err, "Install DejaVu Sans Mono");
    write_scenario("scenario: { steps: [wait: 1] }\n");
    assert_int_equal(athanor("run s.yaml --png a.png"), 2);
    assert_holds(err, "nothing to picture");
}

#else

TEST(a_build_without_sdl_says_what_to_install) {
    write_scenario(SCENE);
    assert_int_equal(athanor("run s.yaml --png a.png"), 2);
    assert_holds(err, "SDL2_image");
}

#endif

TEST(a_forgotten_file_name_does_not_cost_the_scenario) {
    write_scenario(SCENE);
    assert_int_equal(athanor("run --png s.yaml s.yaml"), 2);
    assert_holds(err, "ends in .png");
    assert_int_equal(athanor("run s.yaml --png a.png --size 9000x2"), 2);
    assert_holds(err, "from 1 to 8192");
}

int main(void) {
    use_program(ATHANOR_PROGRAM);
    const struct CMUnitTest tests[] = {
#ifdef HAS_PICTURES
        cmocka_unit_test(pictures_need_no_display_and_come_out_the_same_each_time),
        cmocka_unit_test(what_stands_in_the_way_of_a_picture_is_named),
#else
        cmocka_unit_test(a_build_without_sdl_says_what_to_install),
#endif
        cmocka_unit_test(a_forgotten_file_name_does_not_cost_the_scenario),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
