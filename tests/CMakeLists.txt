polhode_tests(physics/geometry physics_scene)
polhode_tests(physics/core physics_core)
polhode_tests(physics/io physics_io)
polhode_tests(validation physics_io physics_run)

polhode_tests(app/cli physics_core)
target_compile_definitions(tests_app_cli PRIVATE POLHODE_CLI="$<TARGET_FILE:app_cli>")
add_dependencies(tests_app_cli app_cli)
polhode_tests(ui/inspector ui_inspector)
