# What `cmake --install` lays down, and the one Debian package that holds it.

include(CMakePackageConfigHelpers)

install(TARGETS app_cli app_window)

set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
install(FILES ${desktop}/polhode.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${desktop}/polhode.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${desktop}/org.polhode.Polhode.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/icons/polhode.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(manual ${CMAKE_INSTALL_DATADIR}/doc/polhode)
install(FILES README.md CHANGELOG.md ${desktop}/copyright DESTINATION ${manual})
install(DIRECTORY docs DESTINATION ${manual})
foreach(compiled_in IN ITEMS libcli11 libeigen3 libfmt nlohmann-json3)
    install(FILES /usr/share/doc/${compiled_in}-dev/copyright
        DESTINATION ${manual}/notices RENAME ${compiled_in} OPTIONAL)
endforeach()

set(packed ${PROJECT_BINARY_DIR}/packed)
file(MAKE_DIRECTORY ${packed})
foreach(program IN ITEMS app_cli app_window)
    get_target_property(name ${program} OUTPUT_NAME)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:${program}>\" --manual-page
        COMMAND gzip -9n OUTPUT_FILE \"${packed}/${name}.1.gz\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${packed}/${name}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()
install(CODE "execute_process(COMMAND gzip -9n INPUT_FILE \"${packed}/changelog\"
    OUTPUT_FILE \"${packed}/changelog.gz\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${packed}/changelog.gz DESTINATION ${manual})

# The library's own dependencies are private, so the exported target is the whole package.
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Polhode)
install(TARGETS physics_api EXPORT Polhode INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY physics/api/polhode ${PROJECT_BINARY_DIR}/physics/api/polhode TYPE INCLUDE)
install(EXPORT Polhode NAMESPACE Polhode:: FILE PolhodeConfig.cmake DESTINATION ${package})
write_basic_package_version_file(PolhodeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/PolhodeConfigVersion.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME polhode)
# Debian demands an address. This one is reserved for examples, so it reaches nobody.
set(CPACK_PACKAGE_CONTACT "The Polhode project <polhode@example.org>" CACHE STRING
    "The package's maintainer, as Name <address>")
configure_file(${desktop}/changelog.in ${packed}/changelog @ONLY)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop physics laboratory")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Build a scene of tops, rigid bodies, joints and cloth with the mouse, and\n\
watch live charts of spin, velocity and energy. The same physics runs from\n\
the command line, and as a C++ library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${desktop}/triggers)

# What is loaded at run time does not show among the linked libraries.
file(STRINGS scripts/packages loaded REGEX "^run ")
string(REGEX REPLACE "(^|;)run " " " loaded "${loaded}")
string(STRIP "${loaded}" loaded)
foreach(library IN ITEMS libavcodec libavfilter libavformat libavutil libswscale)
    string(REGEX MATCH "^[0-9]+" major "${ffmpeg_${library}_VERSION}")
    string(APPEND loaded " ${library}${major}")
endforeach()
string(REPLACE " " ", " loaded "${loaded}")
string(REPLACE "|" " | " loaded "${loaded}")
string(REGEX REPLACE "\\(([<>=]+)" " (\\1 " CPACK_DEBIAN_PACKAGE_DEPENDS "${loaded}")

include(CPack)
