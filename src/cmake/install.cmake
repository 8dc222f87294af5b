# What `cmake --install` puts in place for find_package(tensorwarp).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tensorwarp")
set(version_file "${PROJECT_BINARY_DIR}/tensorwarp-config-version.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMinorVersion)

install(TARGETS tensorwarp EXPORT tensorwarp-targets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/tensorwarp TYPE INCLUDE)
install(EXPORT tensorwarp-targets NAMESPACE tensorwarp:: DESTINATION "${package_folder}")
install(FILES cmake/tensorwarp-config.cmake "${version_file}" DESTINATION "${package_folder}")
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC)
