# One libFuzzer program for every target in targets.cpp; scripts/fuzz builds and runs it. The ordinary tests replay
# the corpus, through corpus_test.cpp.
file(GLOB sources CONFIGURE_DEPENDS main/fuzzer.cpp mutator.cpp targets.cpp ${PROJECT_SOURCE_DIR}/src/cli/summary/*.cpp)
add_executable(fuzzer)
mapgen_configure(fuzzer ${sources})
target_link_libraries(fuzzer PRIVATE mapgen::mapgen)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
