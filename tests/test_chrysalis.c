// Chrysalis XML: what it means, the forms it comes in, and what is said when it is wrong.
#include "support/chrysalis.h"

static ath_content *content_from_xml(const char *text) {
    ath_content *const content = ath_create_content(NULL);
    assert_loads(content, "test.xml", text, strlen(text));
    return content;
}

static const ath_spell *spell_named(const ath_content *content, const char *name) {
    return definition_of(content, ATH_KIND_SPELL, name);
}

// The effects as "damage(quantity=12 ...) heal@source(...)", with the numbers that were written or defaulted.
static void assert_effects(const ath_content *content, const char *spell, const char *expected) {
    char text[512] = "";
    uint32_t count = 0;
    const ath_part *const parts = ath_content_items(content, spell_named(content, spell)->effects, &count);
    for (uint32_t i = 0; i < count; i++) {
        const ath_shape *const shape = ath_shape_of(content, ATH_KIND_EFFECT, parts[i].kind);
        APPEND(text, "%s%s%s", i ? " " : "", ath_name_of(content, ATH_KIND_EFFECT, parts[i].kind),
               parts[i].on_source ? "@source" : "");
        describe_struct(content, shape, ath_content_items(content, parts[i].value, NULL), text, sizeof text);
    }
    assert_string_equal(text, expected);
}

static void assert_extras(const ath_content *content, const char *expected) {
    char text[512] = "";
    describe_doc(content, &spell_named(content, "Test")->extras, text, sizeof text);
    assert_string_equal(text, expected);
}

static ath_amount cost_of(const ath_content *content, const char *spell) {
    uint32_t count = 0;
    const ath_cost *const costs = ath_content_items(content, spell_named(content, spell)->cost, &count);
    return count ? costs[0].amount : 0;
}

TEST(a_spell_takes_its_attributes_as_named) {
    ath_content *const content = content_from_xml(
        "<entity><components><name name='Zap' displayName='colors.zap'/>"
        "<spell minRange='1' maxRange='9' castDuration='0.5' cooldown='3' globalCooldown='1' sourceTargetType='none' "
        "targetTargetType='self' spellCastPayload='immediate' spell-rewire='damage' CryXmlVersion='2'/>"
        "</components></entity>");
    const ath_spell *const zap = spell_named(content, "Zap");
    assert_true(zap->range.min == 1 && zap->range.max == 9);
    assert_int_equal(zap->cast_duration, ATH_SECOND / 2);
    assert_int_equal(zap->cooldown, 3 * ATH_SECOND);
    assert_int_equal(zap->global_cooldown, ATH_SECOND);
    assert_int_equal(zap->source, ATH_SOURCE_NONE);
    assert_int_equal(zap->targeting.shape, ATH_TARGET_SELF);
    assert_int_equal(zap->payload, ATH_IMMEDIATE);
    assert_string_equal(ath_content_string(content, zap->display_name), "colors.zap");
    ath_destroy_content(content);
}

TEST(missing_attributes_take_the_defaults_of_chrysalis) {
    ath_content *const content = content_from_xml(SPELL("<heal-over-time quantity='2'/>"));
    const ath_spell *const spell = spell_named(content, "Test");
    assert_true(spell->range.min == 0 && spell->range.max == 30);
    assert_int_equal(spell->cast_duration, 2 * ATH_SECOND);
    assert_int_equal(spell->cooldown, 0);
    assert_effects(content, "Test", "healOverTime{quantity:2 duration:10 interval:1}");
    ath_destroy_content(content);
}

TEST(range_and_cooldown_can_be_elements) {
    ath_content *const content = content_from_xml(SPELL("<range minRange='2' maxRange='4'/><cooldown value='7'/>")
                                                      ENTITY("Old", "<spell range='25'/>"));
    const ath_spell *const spell = spell_named(content, "Test");
    assert_true(spell->range.min == 2 && spell->range.max == 4 && spell->cooldown == 7 * ATH_SECOND);
    assert_true(spell_named(content, "Old")->range.max == 25);
    ath_destroy_content(content);
}

TEST(effects_keep_their_order_and_their_receiver) {
    ath_content *const content = content_from_xml(
        SPELL("<heal quantity='1' targetTargetType='source'/><damage quantity='2' damageType='ice'/>"
              "<self-harm quantity='3' damageType='fire' targetTargetType='target'/><replenish-qi quantity='4'/>"
              "<utilise-qi quantity='5' targetTargetType='target'/><utilise-qi quantity='6'/>"
              "<utilise-qi-over-time quantity='7' duration='4' interval='2' targetTargetType='source'/>"));
    assert_effects(content, "Test",
                   "heal@source{quantity:1} damage{quantity:2 damageType:ice steal:0} damage@source{quantity:3 "
                   "damageType:fire steal:0} "
                   "replenish{quantity:4 pool:qi} drain{quantity:5 pool:qi steal:0} "
                   "drainOverTime@source{quantity:7 pool:qi steal:0 duration:4 interval:2}");
    assert_int_equal(cost_of(content, "Test"), 6000);
    ath_destroy_content(content);
}

TEST(a_channel_lasts_for_its_timer) {
    ath_content *const content = content_from_xml(SPELL("<timer value='12'/><channelled value='true'/>") ENTITY(
        "Plain", "<spell/><timer value='12'/><channelled value='false'/>"));
    assert_int_equal(spell_named(content, "Test")->payload, ATH_CHANNELLED_DURATION);
    assert_int_equal(spell_named(content, "Test")->cast_duration, 12 * ATH_SECOND);
    assert_int_equal(spell_named(content, "Plain")->payload, ATH_ON_COMPLETION);
    assert_int_equal(spell_named(content, "Plain")->cast_duration, 2 * ATH_SECOND);
    ath_destroy_content(content);
}

TEST(an_entity_without_a_spell_is_a_prefab_with_pools) {
    ath_content *const content =
        content_from_xml(ENTITY("Monk", "<health><health base='100' baseModifiers='20.5' modifiers='-30'/></health>"
                                        "<qi><qi base='40' modifiers='5'/></qi>"));
    ath_world *const world = ath_create_world(content, NULL);
    const ath_entity monk = spawn(world, "Monk");
    assert_int_equal(((const ath_pool *)ath_get(world, monk, ATH_HEALTH))->maximum, 120500);
    assert_int_equal(pool_of(world, monk, ATH_HEALTH), 90500);
    assert_int_equal(pool_of(world, monk, ATH_QI), 40000);
    assert_string_equal(ath_string(world, ((const ath_name *)ath_get(world, monk, ATH_NAME))->text), "Monk");
    ath_destroy_world(world);
    ath_destroy_content(content);
}

TEST(elements_for_the_host_are_kept_whole_in_cues) {
    ath_content *const content = content_from_xml(
        SPELL("<render-light CryXmlVersion='2' path='colors.x'><Color r='1'/> dim &amp; red </render-light>"
              "<spell-action-drs/><animation-wave speed='2'/><schematyc/>"));
    assert_diagnostics(content, "");
    char text[512] = "";
    uint32_t count = 0;
    const ath_id *const ids = ath_content_items(content, spell_named(content, "Test")->feedback, &count);
    for (uint32_t i = 0; i < count; i++) {
        const ath_cue *const cue = ath_definition(content, ATH_KIND_CUE, ids[i]);
        assert_int_equal(cue->when, ATH_AT_LANDING);
        describe_doc(content, &cue->extras, text, sizeof text);
    }
    assert_string_equal(text, "{name:'render-light' attributes:{path:'colors.x'} "
                              "children:[{name:'Color' attributes:{r:'1'} children:[]}] text:'dim & red'}"
                              "{name:'spell-action-drs' attributes:{} children:[]}"
                              "{name:'animation-wave' attributes:{speed:'2'} children:[]}"
                              "{name:'schematyc' attributes:{} children:[]}");
    assert_int_equal(spell_named(content, "Test")->extras.type, ATH_DOC_NULL);
    ath_destroy_content(content);
}

TEST(an_element_that_can_do_nothing_gives_a_warning) {
    ath_content *const content = content_from_xml(
        SPELL("\n<aura/>") ENTITY("Band", "<spell targetTargetType='raidMembers'/>\n<area-of-effect value='3'/>"));
    assert_diagnostics(content,
                       "test.xml:2:1: warning: <aura> does nothing without a <timer> to say how long it lasts\n"
                       "test.xml:3:17: warning: <area-of-effect> does nothing for a group or a raid, which "
                       "the spell reaches as far as its range\n");
    ath_destroy_content(content);
}

TEST(an_unknown_or_misplaced_element_is_kept_with_a_warning) {
    ath_content *const content = content_from_xml(SPELL("\n<damge quantity='3'/>") ENTITY("Rock", "\n<heal/>"));
    assert_diagnostics(
        content,
        "test.xml:2:1: warning: unknown element 'damge' is only kept in 'extras'; did you mean 'damage'?\n"
        "test.xml:3:1: warning: <heal> does nothing in an entity without a <spell>, and is only kept in 'extras'\n");
    assert_extras(content, "[{name:'damge' attributes:{quantity:'3'} children:[]}]");
    ath_destroy_content(content);
}

#define FIRST ENTITY("Première", "<spell/><heal quantity='1'/>")
#define SECOND ENTITY("Test", "<spell/><heal quantity='2'/><hum/>")

static void assert_holds_both(const char *name, const char *text, size_t length) {
    ath_content *const content = ath_create_content(NULL);
    assert_loads(content, name, text, length);
    assert_effects(content, "Première", "heal{quantity:1}");
    assert_effects(content, "Test", "heal{quantity:2}");
    assert_extras(content, "[{name:'hum' attributes:{} children:[]}]");
    ath_destroy_content(content);
}

TEST(every_layout_and_way_of_saving_gives_the_same) {
    static const char *const forms[] = {
        FIRST SECOND,
        "\r\n  <!-- one -->\r\n" FIRST "\r\n<!-- two -->\r\n" SECOND "\r\n",
        "<entities xmlns:xsi='x'>" FIRST SECOND "</entities>",
        "<?xml version='1.0'?>\n" FIRST "\n" SECOND,
        "<ecs><components><heal quantity='2' entityId='7'/><spell entityId='7'/><name name='Test' entityId='7'/>"
        "<name name='Première' entityId='0'/><hum entityId='7'/><spell entityId='0'/><heal quantity='1' entityId='0'/>"
        "</components><entities><entity entityId='0'/><entity entityId='3'/><entity entityId='7'/></entities>"
        "<meta><entities count='3'/></meta></ecs>",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        for (encoding saved_as = 0; saved_as < ENCODING_COUNT; saved_as++) {
            char bytes[2048];
            const size_t length = encode(forms[i], saved_as, bytes);
            assert_holds_both("spells.XML", bytes, length);
            assert_holds_both("no extension", bytes, length);
        }
    }
}

TEST(a_declared_encoding_holds_for_every_fragment) {
    static const char latin[] =
        "<?xml version='1.0' encoding='ISO-8859-1'?>" SECOND ENTITY("Premi\xE8re", "<spell/><heal quantity='1'/>");
    assert_holds_both("a.xml", latin, sizeof latin - 1);
    char bytes[2048];
    for (encoding order = UTF16_LITTLE; order <= UTF16_BIG; order++) {
        assert_holds_both("a.xml", bytes, encode("<?xml version='1.0' encoding='utf-16'?>" SECOND FIRST, order, bytes));
    }
}

TEST(errors_point_at_the_attribute_and_use_its_name) {
    static const char text[] =
        FIRST "\r\n<entity><components><name name='é' displayName=\"it's\"/><spell maxRange='far'\r\n"
              "   spellcastPayload = 'imediate'/>\r\n<cooldown value='-1'/>\r\n"
              "<heal quantty='1' targetTargetType='sorce'/></components></entity>";
    for (encoding saved_as = 0; saved_as < ENCODING_COUNT; saved_as++) {
        char bytes[2048];
        ath_content *const content = ath_create_content(NULL);
        const ath_source source = {"a.xml", bytes, encode(text, saved_as, bytes)};
        assert_int_equal(ath_load(content, &source, 1), ATH_ERROR_CONTENT);
        assert_diagnostics(content, "a.xml:2:63: error: 'maxRange' must be a number, not 'far'\n"
                                    "a.xml:3:4: error: unknown spellcastPayload 'imediate'; did you mean 'immediate'?\n"
                                    "a.xml:4:11: error: 'cooldown' must be at least 0, not -1\n"
                                    "a.xml:5:7: error: unknown attribute 'quantty'; did you mean 'quantity'?\n"
                                    "a.xml:5:19: error: unknown targetTargetType 'sorce'; did you mean 'source'?\n");
        ath_destroy_content(content);
    }
}

TEST(each_mistake_gives_one_error_that_names_it) {
    static const mistake mistakes[] = {
        {SPELL("<damage/>"), "<damage> needs 'quantity'"},
        {SPELL("<heal quantity='1' colour='red'/>"), "<heal> takes quantity, targetTargetType"},
        {SPELL("<heal quantity='1,5'/>"), "write decimals with a point"},
        {SPELL("<heal quantity='1'>2</heal>"), "stray text '2' in <heal>"},
        {SPELL("<heal quantity='1'><buff/></heal>"), "<heal> cannot hold <buff>"},
        {SPELL("<damage quantity='1' damageType='fier'/>"), "did you mean 'fire'?"},
        {SPELL("<heal-over-time quantity='1' interval='0'/>"), "'interval' must be at least"},
        {SPELL("<utilise-qi quantity='1'/><utilise-qi quantity='1'/>"), "the cost 'utilise-qi' is given twice"},
        {SPELL("<channelled value='maybe'/>"), "'channelled' must be true or false"},
        {SPELL("<channelled/><timer value='long'/>"), "'timer' must be a time"},
        {SPELL("<cancel-on-movement value='maybe'/>"), "'cancel-on-movement' must be true or false"},
        {SPELL("<area-of-effect value='-1'/>"), "'area-of-effect' must be from 0"},
        {SPELL("<area-of-effect/>"), "<area-of-effect> needs 'value'"},
        {SPELL("<timer value='0'/>"), "'timer' must be at least"},
        {SPELL("<timer value='1'/><movement-factor value='-1'/>"), "'movement-factor' must be from 0"},
        {SPELL("<timer value='1'/><crowd-control-flee value='1'/>"), "<crowd-control-flee> takes none"},
        {SPELL("<buff/><heal-over-time quantity='1' interval='0'/>"), "'interval' must be at least"},
        {SPELL("<render-light fovAngle='wide'/>"), "'fovAngle' must be a number"},
        {ENTITY("A", "<spell cooldown='1'/><cooldown value='2'/>"), "'cooldown' is given twice"},
        {ENTITY("A", "<qi><qi base='lots'/></qi>"), "'base' must be a number"},
        {ENTITY("A", "<qi base='1' baseModifiers='-2'/>"), "cannot be below 0"},
        {SPELL("") "\n" SPELL(""), "2:27: error: the key 'Test' is given twice; the first is at test.xml:1:27"},
        {"<entity><components><spell/></components></entity>", "needs a <name"},
        {"<entity><spell/></entity>", "put it inside the entity's <components>"},
        {"\xEF\xBB\xBF<entity x='1'/>", "1:9: error: unknown attribute 'x'"},
        {"<entitys/>", "did you mean <entity>?"},
        {"<html/>", "Chrysalis XML holds <entity> elements"},
        {"<ecs><components><spell entityId='1'/></components></ecs>", "has the entityId '1'"},
        {"<ecs><components><spell/></components></ecs>", "<spell> needs an 'entityId'"},
        {"<ecs><entity entityId='1'/><entity entityId='1'/></ecs>", "the entityId '1' is given twice"},
        {ENTITY("A", "<spell><fragments><x/></fragments></spell>"), "layout with <fragments> is not supported"},
        {"<!DOCTYPE a [<!ENTITY b 'x'><!ENTITY c '&b;&b;'>]><a>&c;</a>", "a DTD is not allowed"},
        {FIRST "<!DOCTYPE a SYSTEM 'a.dtd'><a/>", "a DTD is not allowed"},
        {"<entity>\n<components>\n</entity>", "3:3: error: this does not close the <components> at line 2"},
        {FIRST "\n <entity>", "2:2: error: this <entity> is never closed"},
        {"<entity a=1/>", "values are in straight quotes"},
        {"<entity a='&nbsp;'/>", "unknown entity"},
        {"<entity a='caf\xE9'/>", "saved as UTF-8"},
        {"\n<?xml version='1.0'?><entities/>", "nothing can come before"},
        {"<?xml version='1.0' encoding='utf-16'?><entities/>", "the encoding that it declares"},
        {FIRST " and more ", "expected an element"},
        {"<a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a><a/>", "nest more than 24 deep"},
    };
    assert_mistakes("test.xml", mistakes, COUNT_OF(mistakes));
}

TEST(many_fragments_load_across_the_parsers_pieces) {
    static char text[300000];
    size_t length = 0;
    for (int i = 0; i < 300; i++) {
        length += (size_t)sprintf(text + length, ENTITY("s%d", "<spell range='%d'/>%*s") "\n", i, i, i * 4, "");
        length -= i % 2 ? 1 : 0;
    }
    ath_content *const content = ath_create_content(&(ath_content_def){0});
    assert_loads(content, "test.xml", text, length);
    assert_int_equal(ath_count_of(content, ATH_KIND_SPELL), 300);
    assert_true(spell_named(content, "s299")->range.max == 299);
    ath_destroy_content(content);
}

TEST(a_light_that_opens_a_full_turn_shines_all_round) {
    ath_content *const content = ath_create_content(NULL);
    assert_ok(ath_load_text(content, "test.xml", SPELL("<render-light fovAngle='6.2831855'/>")));
    const ath_cue *const cue =
        ath_definition(content, ATH_KIND_CUE, ath_find(content, ATH_KIND_CUE, "Test.feedback.1"));
    assert_true(cue->light.angle == 360);
    ath_destroy_content(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spell_takes_its_attributes_as_named),
        cmocka_unit_test(missing_attributes_take_the_defaults_of_chrysalis),
        cmocka_unit_test(range_and_cooldown_can_be_elements),
        cmocka_unit_test(effects_keep_their_order_and_their_receiver),
        cmocka_unit_test(a_channel_lasts_for_its_timer),
        cmocka_unit_test(an_entity_without_a_spell_is_a_prefab_with_pools),
        cmocka_unit_test(elements_for_the_host_are_kept_whole_in_cues),
        cmocka_unit_test(an_element_that_can_do_nothing_gives_a_warning),
        cmocka_unit_test(an_unknown_or_misplaced_element_is_kept_with_a_warning),
        cmocka_unit_test(every_layout_and_way_of_saving_gives_the_same),
        cmocka_unit_test(a_declared_encoding_holds_for_every_fragment),
        cmocka_unit_test(errors_point_at_the_attribute_and_use_its_name),
        cmocka_unit_test(each_mistake_gives_one_error_that_names_it),
        cmocka_unit_test(many_fragments_load_across_the_parsers_pieces),
        cmocka_unit_test(a_light_that_opens_a_full_turn_shines_all_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
