polhode_library(manual_page plain CLI11::CLI11)
polhode_program(polhode-cli cli plain physics_analysis ui_table_files ui_video_analysis
    resources_examples resources_catalogues app_manual_page)
polhode_program(polhode window window ui_shell app_manual_page)
