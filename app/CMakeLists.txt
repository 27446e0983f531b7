polhode_program(polhode-cli cli physics_run resources_examples CLI11::CLI11)
