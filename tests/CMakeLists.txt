polhode_tests(physics/geometry physics_scene)
