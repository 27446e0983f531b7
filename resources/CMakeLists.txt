polhode_library(examples plain physics_io physics_run Qt6::Core)
file(GLOB scenes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.polhode)
# Models are read in place, so they are not compressed.
file(GLOB models CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/models/*)
qt_add_resources(resources_examples examples PREFIX / FILES ${scenes} ${models} examples/topics.json
    OPTIONS --no-compress)

polhode_library(catalogues plain physics_io Qt6::Core)
qt_add_resources(resources_catalogues catalogues PREFIX / FILES catalogues/parts.json)
