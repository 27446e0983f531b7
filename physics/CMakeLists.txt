polhode_library(core)
target_link_libraries(physics_core PRIVATE TBB::tbb)
polhode_library(geometry physics_core)
target_link_libraries(physics_geometry PRIVATE PkgConfig::qhull)
polhode_library(scene physics_geometry)

polhode_library(io physics_scene nlohmann_json::nlohmann_json)
target_link_libraries(physics_io PRIVATE PkgConfig::assimp PkgConfig::zip OpenSSL::Crypto pugixml::pugixml)

polhode_library(dynamics/model physics_scene)
polhode_library(dynamics/forces physics_dynamics_model)
polhode_library(dynamics/islands physics_dynamics_model)
polhode_library(dynamics/solver physics_dynamics_model)
polhode_library(dynamics/exact physics_dynamics_islands physics_dynamics_solver)
polhode_library(dynamics/approximate physics_dynamics_islands physics_dynamics_solver)
polhode_library(dynamics/soft_body physics_dynamics_islands physics_dynamics_solver)
polhode_library(dynamics/step physics_dynamics_forces physics_dynamics_exact
    physics_dynamics_approximate physics_dynamics_soft_body)
# In a file of this size g++ would stop inlining Eigen, and it inlines no public function into
# position-independent code. -fopenmp-simd is only for `omp simd`, and links nothing.
foreach(hot geometry dynamics_model dynamics_forces dynamics_islands dynamics_solver dynamics_exact
        dynamics_approximate dynamics_soft_body)
    target_compile_options(physics_${hot} PRIVATE $<$<CONFIG:Release>:-O3> -fopenmp-simd
        -fno-semantic-interposition $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
endforeach()
polhode_library(run physics_dynamics_step Threads::Threads)
polhode_library(analysis physics_run physics_io)

# The one public library. The rest is linked into it, and hidden.
polhode_folder(api api_target api_sources)
add_library(physics_api SHARED ${api_sources})
polhode_configure_target(physics_api PRIVATE "${api_sources}" "physics_run;physics_io")
target_include_directories(physics_api INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_compile_features(physics_api INTERFACE cxx_std_17)
target_link_options(physics_api PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
set_target_properties(physics_api PROPERTIES OUTPUT_NAME polhode EXPORT_NAME physics
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(Polhode::physics ALIAS physics_api)
