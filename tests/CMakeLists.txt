# Unoptimised, a test's copies of inline functions would be linked in place of the libraries' own.
polhode_profile(tests OPTIONS $<$<CONFIG:Release>:-O1> LIBRARIES Qt6::Test HEADERS <QTest>)

find_package(rapidcheck REQUIRED)
polhode_library(support/property tests physics_io Qt6::Test)
target_link_libraries(tests_support_property PRIVATE rapidcheck)

polhode_tests(physics/core physics_core)
polhode_tests(physics/geometry physics_scene)
polhode_tests(physics/io physics_io)
polhode_tests(physics/dynamics physics_run resources_examples)
polhode_tests(physics/run physics_io physics_run)
polhode_tests(physics/analysis physics_analysis)
polhode_tests(validation physics_io physics_run)
polhode_tests(stress physics_io physics_run)
polhode_tests(compatibility physics_io physics_run)
polhode_tests(manual physics_io physics_run)

polhode_tests(video ui_video_analysis)

polhode_tests(ui/document ui_document)
polhode_tests(ui/charts ui_charts)
polhode_tests(ui/inspector ui_inspector)
polhode_tests(ui/view ui_view)
polhode_tests(ui/tools ui_tools)
polhode_tests(ui/workshop ui_workshop)
polhode_tests(ui/measure ui_measure)
polhode_tests(ui/shell ui_shell)
add_dependencies(tests_ui_shell app_cli app_window)
target_compile_definitions(tests_ui_shell PRIVATE
    POLHODE_CLI="$<TARGET_FILE:app_cli>" POLHODE_WINDOW="$<TARGET_FILE:app_window>")

polhode_tests(app/cli ui_video_files)
target_link_libraries(tests_app_cli PRIVATE PkgConfig::zip)
add_dependencies(tests_app_cli app_cli)
target_compile_definitions(tests_app_cli PRIVATE POLHODE_CLI="$<TARGET_FILE:app_cli>")

add_test(NAME inputs COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/inputs/check
    --cli $<TARGET_FILE:app_cli>)

add_test(NAME reproducible COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reproducible/check
    $<TARGET_FILE:app_cli>)

add_test(NAME package COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-display --private
    ${CMAKE_CURRENT_SOURCE_DIR}/package/check ${PROJECT_BINARY_DIR})

if(POLHODE_FUZZ)
    polhode_program(polhode-fuzz fuzz plain physics_io)
    target_link_options(tests_fuzz PRIVATE -fsanitize=fuzzer)
else()
    polhode_library(fuzz plain physics_io) # so that it is linted
    set_target_properties(tests_fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_custom_target(benchmarks)
polhode_benchmark(polhode-benchmarks benchmarks/stepping plain physics_run)
polhode_benchmark(polhode-benchmark-battles benchmarks/battles plain resources_examples)
polhode_benchmark(polhode-benchmark-cloth benchmarks/cloth plain physics_run)
polhode_benchmark(polhode-benchmark-hull benchmarks/hull plain physics_run)
polhode_benchmark(polhode-benchmark-import benchmarks/import plain ui_table_files)
polhode_benchmark(polhode-benchmark-video benchmarks/video plain ui_video_analysis)
polhode_benchmark(polhode-benchmark-panning benchmarks/panning window ui_charts)
polhode_benchmark(polhode-benchmark-window benchmarks/window window ui_shell)
polhode_benchmark(polhode-benchmark-tip-give benchmarks/tip_give plain physics_run)
polhode_benchmark(polhode-balance benchmarks/balance plain physics_io physics_run)
