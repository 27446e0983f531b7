polhode_library(system plain)
target_link_libraries(physics_system PRIVATE ${CMAKE_DL_LIBS})
polhode_library(core plain physics_system)
target_link_libraries(physics_core PRIVATE TBB::tbb PkgConfig::sleef)
polhode_library(geometry hot physics_core)
target_link_libraries(physics_geometry PRIVATE PkgConfig::qhull)
polhode_library(property plain physics_core)
polhode_library(shapes plain physics_geometry physics_property)
polhode_library(joints hot physics_geometry physics_property)
polhode_library(scene plain physics_shapes physics_joints)

polhode_library(io plain physics_scene nlohmann_json::nlohmann_json)
target_link_libraries(physics_io PRIVATE PkgConfig::assimp PkgConfig::zip OpenSSL::Crypto pugixml::pugixml)

polhode_library(dynamics/model hot physics_scene)
polhode_library(dynamics/forces hot physics_dynamics_model)
polhode_library(dynamics/islands hot physics_dynamics_model)
polhode_library(dynamics/solver hot physics_dynamics_model)
polhode_library(dynamics/exact hot physics_dynamics_islands physics_dynamics_solver)
polhode_library(dynamics/approximate hot physics_dynamics_islands physics_dynamics_solver)
polhode_library(dynamics/soft_body hot physics_dynamics_islands physics_dynamics_solver)
polhode_library(dynamics/step hot physics_dynamics_forces physics_dynamics_exact
    physics_dynamics_approximate physics_dynamics_soft_body)
polhode_library(run plain physics_dynamics_step Threads::Threads)
polhode_library(analysis plain physics_run physics_io)

# The one public library. The rest is linked into it, and hidden.
polhode_folder(api api_target api_sources)
add_library(physics_api SHARED ${api_sources})
polhode_configure_target(physics_api PRIVATE plain "${api_sources}" "physics_run;physics_io")
include(GenerateExportHeader)
generate_export_header(physics_api BASE_NAME POLHODE EXPORT_FILE_NAME api/polhode/export.h)
target_include_directories(physics_api PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api> $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/api>)
target_compile_features(physics_api INTERFACE cxx_std_17)
set_target_properties(physics_api PROPERTIES OUTPUT_NAME polhode EXPORT_NAME physics
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(Polhode::physics ALIAS physics_api)
