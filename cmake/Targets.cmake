# One folder is one target. `physics/core` becomes `physics_core`.

add_library(polhode_options INTERFACE)
target_include_directories(polhode_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(polhode_options INTERFACE Eigen3::Eigen fmt::fmt)
target_compile_definitions(polhode_options INTERFACE QT_NO_KEYWORDS)
target_compile_options(polhode_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-psabi -fno-math-errno)

# The same run on every processor. Contracted multiply-adds would depend on how the optimiser inlined
# a formula. Eigen would sum a large product in blocks that fit the processor's cache, and take a
# float's root from an estimate that differs between makers.
target_compile_options(polhode_options INTERFACE -ffp-contract=off)
target_compile_definitions(polhode_options INTERFACE EIGEN_NO_CPUID EIGEN_FAST_MATH=0)

# Eigen would load two of a Vec3's three numbers at once, just after they were stored one by one, and the
# processor stalls on that. The compiler vectorises the same code better by itself.
target_compile_definitions(polhode_options INTERFACE EIGEN_UNALIGNED_VECTORIZE=0)

# A folder that compiles as one file can take 1.5 GB, so there are no more jobs than the memory holds.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
cmake_host_system_information(RESULT mebibytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR jobs "${mebibytes} / 2000")
if(jobs LESS 1)
    set(jobs 1)
elseif(jobs GREATER cores)
    set(jobs ${cores})
endif()
set_property(GLOBAL APPEND PROPERTY JOB_POOLS compilers=${jobs})
set(CMAKE_JOB_POOL_COMPILE compilers)

include(${CMAKE_CURRENT_LIST_DIR}/Profiles.cmake)

# Fails the configuration when a file includes a folder that its target does not depend on.
function(polhode_check_includes target sources)
    get_target_property(reachable ${target} POLHODE_REACHABLE)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} lines REGEX "^#include \"(physics|ui)/")
        foreach(line IN LISTS lines)
            string(REGEX MATCH "physics/dynamics/[a-z_]+|(physics|ui)/[a-z_]+" folder "${line}")
            string(REPLACE "/" "_" included ${folder})
            if(NOT included IN_LIST reachable)
                message(SEND_ERROR "${source}: ${target} does not depend on ${included}: ${line}")
            endif()
        endforeach()
    endforeach()
endfunction()

# Runs moc on each header and each test, and compiles what it writes with the folder's own files.
# It is given no include paths. It needs none, and AUTOMOC's have it read all of Qt and Eigen for
# each file.
function(polhode_run_moc target sources)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_moc)
    file(MAKE_DIRECTORY ${folder})
    target_include_directories(${target} PRIVATE ${folder})
    list(FILTER sources INCLUDE REGEX "(\\.h|_test\\.cpp)$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM stem)
        if(source MATCHES "\\.h$")
            cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
            string(MAKE_C_IDENTIFIER ${name} stem)
            set(output ${folder}/${stem}.cpp)
            set(form -f${name})
        else()
            set(output ${folder}/${stem}.moc)
            set(form -i)
        endif()
        add_custom_command(OUTPUT ${output} DEPENDS ${source} COMMENT "" VERBATIM
            COMMAND Qt6::moc --no-notes ${form} ${source} -o ${output})
        target_sources(${target} PRIVATE ${output})
    endforeach()
endfunction()

function(polhode_configure_target target scope profile sources dependencies)
    target_link_libraries(${target} ${scope} polhode_options ${dependencies})
    set(reachable ${target})
    foreach(dependency IN LISTS dependencies)
        get_target_property(further ${dependency} POLHODE_REACHABLE)
        if(further)
            list(APPEND reachable ${further})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES reachable)
    set_target_properties(${target} PROPERTIES
        POLHODE_REACHABLE "${reachable}" UNITY_BUILD_BATCH_SIZE 0)
    polhode_check_includes(${target} "${sources}")
    polhode_use_profile(${target} ${profile})
    if(profile MATCHES "^(window|tests)$")
        polhode_run_moc(${target} "${sources}")
    endif()
endfunction()

function(polhode_folder folder target_variable sources_variable)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    string(REGEX REPLACE "/$" "" relative ${relative})
    string(REPLACE "/" "_" target ${relative})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${target_variable} ${target} PARENT_SCOPE)
    set(${sources_variable} ${sources} PARENT_SCOPE)
endfunction()

# polhode_library(FOLDER PROFILE DEPENDENCY...)
function(polhode_library folder profile)
    polhode_folder(${folder} target sources)
    add_library(${target} STATIC ${sources})
    polhode_configure_target(${target} PUBLIC ${profile} "${sources}" "${ARGN}")
endfunction()

# polhode_program(NAME FOLDER PROFILE DEPENDENCY...)
function(polhode_program name folder profile)
    polhode_folder(${folder} target sources)
    add_executable(${target} ${sources})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    target_compile_definitions(${target} PRIVATE POLHODE_VERSION="${PROJECT_VERSION}")
    polhode_configure_target(${target} PUBLIC ${profile} "${sources}" "${ARGN}")
endfunction()

# polhode_benchmark(NAME FOLDER PROFILE DEPENDENCY...): built only by the target `benchmarks`.
function(polhode_benchmark name folder)
    polhode_program(${ARGV})
    polhode_folder(${folder} target sources)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(benchmarks ${target})
endfunction()

# polhode_tests(FOLDER DEPENDENCY...): one program, and a ctest entry for each class in it.
function(polhode_tests folder)
    polhode_folder(${folder} target sources)
    set(profile tests)
    set(launcher)
    if(folder MATCHES "^ui")
        set(profile window)
        # Windows on one display would take the keyboard from each other.
        set(launcher ${PROJECT_SOURCE_DIR}/scripts/with-display --private)
    endif()
    add_executable(${target} ${sources} ${PROJECT_SOURCE_DIR}/tests/support/main.cpp)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    polhode_configure_target(${target} PUBLIC ${profile} "${sources}" "tests_support_property;${ARGN}")
    foreach(source IN LISTS sources)
        file(STRINGS ${source} lines REGEX "^POLHODE_TEST\\(")
        cmake_path(GET source PARENT_PATH home)
        cmake_path(RELATIVE_PATH home BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
        foreach(line IN LISTS lines)
            string(REGEX REPLACE "^POLHODE_TEST\\(([A-Za-z0-9]+)\\).*" "\\1" class "${line}")
            add_test(NAME ${home}/${class} COMMAND ${launcher} $<TARGET_FILE:${target}> ${class})
        endforeach()
    endforeach()
endfunction()
