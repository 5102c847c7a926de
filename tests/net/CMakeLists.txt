salvo_library(net_wiring LINKS salvo_support PkgConfig::cmocka EXCLUDE "/test_[^/]*$")
salvo_tests(net LINKS net_wiring)
