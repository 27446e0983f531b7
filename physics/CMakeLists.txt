polhode_library(core PkgConfig::muparser)
polhode_library(geometry physics_core)
polhode_library(scene physics_geometry)

polhode_library(io physics_scene nlohmann_json::nlohmann_json)

polhode_library(dynamics physics_scene)
polhode_library(run physics_dynamics Threads::Threads)
