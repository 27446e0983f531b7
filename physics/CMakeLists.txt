polhode_library(core PkgConfig::muparser)
target_link_libraries(physics_core PRIVATE TBB::tbb)
polhode_library(geometry physics_core)
target_link_libraries(physics_geometry PRIVATE PkgConfig::qhull)
polhode_library(scene physics_geometry)

polhode_library(io physics_scene nlohmann_json::nlohmann_json)
target_link_libraries(physics_io PRIVATE PkgConfig::assimp)

polhode_library(dynamics physics_scene)
# Only for `omp simd`, which marks the loops to vectorise. It links nothing.
target_compile_options(physics_dynamics PRIVATE -fopenmp-simd)
polhode_library(run physics_dynamics Threads::Threads)
polhode_library(analysis physics_run physics_io)
