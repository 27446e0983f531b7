polhode_library(document physics_run physics_io Qt6::Widgets Qt6::Svg)
file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(ui_document icons PREFIX /icons BASE ../resources/icons FILES ${icons})

polhode_library(charts ui_document physics_analysis Qt6::Charts)
polhode_library(timeline ui_document)
polhode_library(inspector ui_document)
polhode_library(studies ui_inspector physics_analysis)
polhode_library(measure ui_document)

polhode_library(view ui_document Qt6::OpenGL)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
qt_add_resources(ui_view shaders PREFIX /shaders BASE ../resources/shaders FILES ${shaders})
polhode_library(tools ui_view)

polhode_library(workshop ui_inspector ui_view)
qt_add_resources(ui_workshop catalogues PREFIX / BASE ../resources
    FILES ../resources/catalogues/parts.json)

polhode_library(shell ui_charts ui_inspector ui_studies ui_timeline ui_tools ui_workshop
    ui_measure decoding resources_examples)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/pictures/*.png)
qt_add_resources(ui_shell pictures PREFIX /pictures BASE ../resources/pictures FILES ${pictures})
