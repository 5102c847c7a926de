#include "tests/netcode/fixture.h"

#include <string.h>

Rig *fixture_open(void **state, HostConfig config) {
    fixture_close(state);
    *state = rig_create(config);
    return *state;
}

Rig *fixture_open_with(void **state, HostConfig config, const char *content) {
    const ContentFile file = {"test.ini", (const uint8_t *)content, strlen(content)};
    char error[CONTENT_ERROR_SIZE] = "";
    Content *loaded = content_load(&file, 1, error);
    assert_string_equal(error, "");
    config.content = loaded;
    Rig *rig = fixture_open(state, config);
    rig->own_content = loaded;
    return rig;
}

int fixture_close(void **state) {
    if (*state != NULL) {
        rig_destroy(*state);
        *state = NULL;
    }
    return 0;
}

RigPlayer *join_playing(Rig *rig, RigJoin join) {
    RigPlayer *player = rig_join(rig, join);
    assert_true(rig_run_until(rig, player, CLIENT_PLAYING, SECONDS(20)));
    return player;
}

Refusal join_refused(Rig *rig, RigJoin join) {
    const RigPlayer *player = rig_join(rig, join);
    assert_true(rig_run_until(rig, player, CLIENT_ENDED, SECONDS(6)));
    assert_false(stats_of(player)->joined);
    return status_of(player)->refusal;
}

void assert_in_step(Rig *rig, const RigPlayer *player) {
    const uint32_t checks = stats_of(player)->hash_checks;
    rig_run(rig, SECONDS(3));
    assert_int_equal(status_of(player)->state, CLIENT_PLAYING);
    assert_in_range(stats_of(player)->hash_checks - checks, 2, 4);
    assert_int_equal(stats_of(player)->hash_mismatches, 0);
}

void zigzag(Rig *rig, RigPlayer *player) {
    for (int turn = 0; turn < 40; turn++) {
        player->buttons = turn % 2 == 0 ? BUTTON_LEFT : BUTTON_RIGHT;
        rig_run(rig, MILLISECONDS(70));
    }
}
