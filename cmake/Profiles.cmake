# A profile is how hard a folder is optimised, and the precompiled header that goes with that. A
# header can be shared only among files with the same options, so each profile builds its own, once.

set(CMAKE_CXX_FLAGS_RELEASE "-DNDEBUG")

# polhode_profile(NAME OPTIONS ... [LIBRARIES ...] [HEADERS ...])
function(polhode_profile name)
    cmake_parse_arguments(PARSE_ARGV 1 profile "" "" "OPTIONS;LIBRARIES;HEADERS")
    add_library(polhode_${name}_options INTERFACE)
    target_compile_options(polhode_${name}_options INTERFACE ${profile_OPTIONS} -fPIC)
    target_link_libraries(polhode_${name}_options INTERFACE ${profile_LIBRARIES})

    set(empty ${PROJECT_BINARY_DIR}/profiles/${name}.cpp)
    file(CONFIGURE OUTPUT ${empty} CONTENT "")
    add_library(polhode_${name}_header OBJECT EXCLUDE_FROM_ALL ${empty})
    target_link_libraries(polhode_${name}_header PRIVATE polhode_options polhode_${name}_options)
    # The scene's headers cost as much as Eigen's, and nearly every file has them.
    target_precompile_headers(polhode_${name}_header PRIVATE
        <fmt/format.h> <ranges> <physics/scene/rigid_thing.h> <physics/scene/things.h> ${profile_HEADERS})
endfunction()

function(polhode_use_profile target name)
    target_link_libraries(${target} PRIVATE polhode_${name}_options)
    get_target_property(reachable ${target} POLHODE_REACHABLE)
    if(physics_scene IN_LIST reachable)
        target_precompile_headers(${target} REUSE_FROM polhode_${name}_header)
    endif()
endfunction()

# The inner loops of a step. In a file of this size g++ would stop inlining Eigen.
# -fopenmp-simd is only for `omp simd`.
# Without -mmove-max, g++ copies a SIMD pack in two halves, and the next load of it waits for both.
# It would also copy a body or a contact with `rep movs`, which is slow to start.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mmove-max=256 POLHODE_HAS_MOVE_MAX)
if(POLHODE_HAS_MOVE_MAX)
    set(quick_copies -mmove-max=256 -mstore-max=256 -mstringop-strategy=libcall)
endif()
polhode_profile(hot OPTIONS $<$<CONFIG:Release>:-O3> -fopenmp-simd
    $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200> ${quick_copies})

# The rest of the physics, and the command line.
polhode_profile(plain OPTIONS $<$<CONFIG:Release>:-O1> HEADERS <filesystem> <thread>)

polhode_profile(window OPTIONS $<$<CONFIG:Release>:-O1>
    LIBRARIES Qt6::Widgets HEADERS <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit>
    <QMainWindow> <QMenu> <QPainter> <QPushButton> <QTimer> <QToolButton> <QtEvents> <nlohmann/json.hpp>)
