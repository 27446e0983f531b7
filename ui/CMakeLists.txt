# Both programs read tables, so this needs Qt Core alone.
polhode_library(table_files plain physics_io Qt6::Core)

# Both programs handle video too. FFmpeg is loaded when it is first called, so it is not linked.
polhode_library(video_files hot physics_io)
target_include_directories(ui_video_files SYSTEM PRIVATE ${ffmpeg_INCLUDE_DIRS})
polhode_library(video_analysis hot ui_video_files)

polhode_library(kit window physics_analysis Qt6::Widgets Qt6::Svg)
file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(ui_kit icons PREFIX /icons BASE ../resources/icons FILES ${icons})

polhode_library(document window ui_kit resources_examples)
polhode_library(drawing window ui_document)
polhode_library(things window ui_drawing)

polhode_library(charts window ui_document Qt6::Charts)
polhode_library(timeline window ui_document)
polhode_library(inspector window ui_things)
polhode_library(measure window ui_document)
polhode_library(video window ui_drawing ui_video_analysis)

polhode_library(view window ui_things Qt6::OpenGL)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
qt_add_resources(ui_view shaders PREFIX /shaders BASE ../resources/shaders FILES ${shaders})
polhode_library(tools window ui_view)

polhode_library(workshop window ui_inspector ui_view resources_catalogues)
polhode_library(studies window ui_workshop)

polhode_library(shell window ui_charts ui_inspector ui_studies ui_timeline ui_tools ui_workshop
    ui_measure ui_table_files ui_video)
file(GLOB pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/pictures/*.png)
qt_add_resources(ui_shell pictures PREFIX /pictures BASE ../resources/pictures FILES ${pictures})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md
    ${PROJECT_SOURCE_DIR}/docs/pictures/*.png)
qt_add_resources(ui_shell manual PREFIX /manual BASE .. FILES ${manual})
