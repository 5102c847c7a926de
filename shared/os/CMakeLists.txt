find_package(Threads REQUIRED)
salvo_library(salvo_os LINKS salvo_core Threads::Threads $<$<BOOL:${WIN32}>:winmm>)
