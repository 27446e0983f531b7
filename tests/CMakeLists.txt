polhode_tests(physics/geometry physics_scene)
polhode_tests(physics/core physics_core)
polhode_tests(physics/io physics_io)
polhode_tests(validation physics_io physics_run)

polhode_tests(app/cli physics_core)
target_compile_definitions(tests_app_cli PRIVATE POLHODE_CLI="$<TARGET_FILE:app_cli>")
add_dependencies(tests_app_cli app_cli)
polhode_tests(ui/inspector ui_inspector)

polhode_tests(physics/run physics_run)
polhode_tests(ui/document ui_document)
polhode_tests(ui/charts ui_charts)
polhode_tests(ui/shell ui_shell)
add_dependencies(tests_ui_shell app_cli app_window)
target_compile_definitions(tests_ui_shell PRIVATE
    POLHODE_CLI="$<TARGET_FILE:app_cli>" POLHODE_WINDOW="$<TARGET_FILE:app_window>")
polhode_tests(physics/dynamics physics_run)
