# What `cmake --install` lays down, and the one Debian package that holds it.

include(CMakePackageConfigHelpers)

install(TARGETS app_cli app_window)

set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
install(FILES ${desktop}/polhode.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${desktop}/polhode.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/icons/polhode.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(manual ${CMAKE_INSTALL_DATADIR}/doc/polhode)
install(FILES README.md CHANGELOG.md DESTINATION ${manual})
install(DIRECTORY docs DESTINATION ${manual})

# The library's own dependencies are private, so the exported target is the whole package.
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Polhode)
install(TARGETS physics_api EXPORT Polhode INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY physics/api/polhode TYPE INCLUDE)
install(EXPORT Polhode NAMESPACE Polhode:: FILE PolhodeConfig.cmake DESTINATION ${package})
write_basic_package_version_file(PolhodeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/PolhodeConfigVersion.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME polhode)
set(CPACK_PACKAGE_CONTACT "The Polhode project" CACHE STRING "The package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Build a scene of tops, rigid bodies, joints and cloth with the mouse, and\n\
watch live charts of spin, velocity and energy. The same physics runs from\n\
the command line, and as a C++ library.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${desktop}/triggers)

# What is loaded at run time does not show among the linked libraries.
file(STRINGS scripts/packages loaded REGEX "^run ")
string(REGEX REPLACE "(^|;)run " " " loaded "${loaded}")
string(STRIP "${loaded}" loaded)
string(REPLACE " " ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${loaded}")

include(CPack)
