salvo_library(view_test_support LINKS salvo_view PkgConfig::cmocka EXCLUDE "/test_[a-z_]*\\.c$")
salvo_tests(view LINKS view_test_support salvo_support)
