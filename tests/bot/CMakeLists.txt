salvo_tests(bot FILES test_brain.c LINKS salvo_bot)
