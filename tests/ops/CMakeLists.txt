salvo_tests(ops LINKS salvo_ops salvo_ctl salvo_support)
