polhode_program(polhode-cli cli physics_analysis decoding resources_examples CLI11::CLI11)
polhode_program(polhode window ui_shell CLI11::CLI11)
