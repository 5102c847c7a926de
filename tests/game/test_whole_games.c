// The referee does most of the asserting here: see referee.h.
#include "tests/game/table.h"

#define STURDY_SHIP "[ship]\nlike = ship\nhp = 1000\n"

static void the_campaign_keeps_the_rules_from_lobby_to_victory(void **state) {
    (void)state;
    Table *table = table_open_at(NULL, 2, STURDY_SHIP, DIFFICULTY_HARD);
    uint32_t stages_seen = 0;
    for (uint32_t tick = 0; table->games_finished == 0; tick++) {
        assert_true(tick < 30 * 60 * TICK_RATE);
        table_hunt(table);
        stages_seen |= 1U << table->board->scene.stage;
        if (tick % 1500 == 1499) {
            table_tap(table, 1, BUTTON_BOMB);
        }
    }
    assert_int_equal(table->board->scene.phase, PHASE_VICTORY);
    assert_int_equal(stages_seen, 0x3F);
    assert_int_equal(table->effects[EFFECT_WARNING], 5);
    assert_int_equal(game_report(table->game).refused_creates, 0);
    table_close(table);
}

static void drill_holds_about_ten_monsters_and_300_bullets(void **state) {
    (void)state;
    Table *table = table_open("drill", 4, NULL);
    table_run(table, 8 * TICK_RATE);
    const uint32_t ticks = 40 * TICK_RATE;
    uint32_t monsters = 0;
    uint32_t bullets = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        table->buttons[tick % 4] = (Buttons)((tick * tick / 977 % 16) | BUTTON_FIRE);
        table_run(table, 1);
        monsters += table_count_hostile(table, CATEGORY_MONSTER);
        bullets += table_count_hostile(table, CATEGORY_PROJECTILE);
    }
    assert_in_range(monsters / ticks, 9, 10);
    assert_in_range(bullets / ticks, 260, 340);
    assert_int_equal(table->effects[EFFECT_DOWN], 0);
    assert_int_equal(game_report(table->game).refused_creates, 0);
    assert_false(game_report(table->game).running);
    table_close(table);
}

static void storm_keeps_10000_bullets_in_flight_and_nobody_dies(void **state) {
    (void)state;
    Table *table = table_open("storm", 1, NULL);
    table->buttons[0] = BUTTON_FIRE;
    TABLE_RUN_UNTIL(table, table_count_hostile(table, CATEGORY_PROJECTILE) >= 10000, 6 * TICK_RATE)
    table_run(table, TICK_RATE);
    for (int second = 0; second < 9; second++) {
        assert_in_range(table_count_hostile(table, CATEGORY_PROJECTILE), 10000, 12500);
        table_run(table, TICK_RATE);
    }
    assert_true(table_tally(table, 0, TALLY_HITS) >= 10);
    assert_int_equal(table_ship(table, 0)->status, SHIP_FLYING);
    assert_int_equal(game_report(table->game).refused_creates, 0);
    table_close(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_campaign_keeps_the_rules_from_lobby_to_victory),
        cmocka_unit_test(drill_holds_about_ten_monsters_and_300_bullets),
        cmocka_unit_test(storm_keeps_10000_bullets_in_flight_and_nobody_dies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
