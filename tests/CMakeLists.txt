polhode_tests(physics/core physics_core)
polhode_tests(physics/geometry physics_scene)
polhode_tests(physics/io physics_io)
polhode_tests(physics/dynamics physics_run)
polhode_tests(physics/run physics_run)
polhode_tests(physics/analysis physics_analysis)
polhode_tests(validation physics_io physics_run)
polhode_tests(stress physics_io physics_run)
polhode_tests(compatibility physics_io physics_run)
polhode_tests(manual physics_io physics_run)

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

polhode_tests(app/cli physics_core)
target_link_libraries(tests_app_cli PRIVATE PkgConfig::zip)
add_dependencies(tests_app_cli app_cli)
target_compile_definitions(tests_app_cli PRIVATE POLHODE_CLI="$<TARGET_FILE:app_cli>")

add_test(NAME inputs COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/inputs/check
    --cli $<TARGET_FILE:app_cli>)

add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check ${PROJECT_BINARY_DIR})

if(POLHODE_FUZZ)
    polhode_program(polhode-fuzz fuzz physics_io)
    target_link_options(tests_fuzz PRIVATE -fsanitize=fuzzer)
else()
    polhode_library(fuzz physics_io) # so that it is compiled and linted
endif()

polhode_program(polhode-benchmarks benchmarks/stepping physics_run)
polhode_program(polhode-benchmark-battles benchmarks/battles resources_examples)
polhode_program(polhode-benchmark-cloth benchmarks/cloth physics_run)
polhode_program(polhode-benchmark-import benchmarks/import decoding)
polhode_program(polhode-benchmark-panning benchmarks/panning ui_charts)
polhode_program(polhode-benchmark-window benchmarks/window ui_shell)
polhode_program(polhode-balance benchmarks/balance physics_io physics_run)
