salvo_tests(assets LINKS salvo_view)
