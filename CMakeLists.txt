cmake_minimum_required(VERSION 4.4)
project(tensorwarp VERSION 0.1.0 LANGUAGES CXX)

# There are no modules, and scanning for them would turn the unity builds off.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(standalone OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  set(standalone ON)
endif()
option(TENSORWARP_BUILD_TESTS "Build the test suite" ${standalone})
option(TENSORWARP_INSTALL "Make the rules for cmake --install" ${standalone})
option(TENSORWARP_THREADS "Give the WebAssembly build threads" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
  if(TENSORWARP_THREADS)
    add_compile_options(-pthread)
    add_link_options(-pthread)
  endif()
endif()

include(src/cmake/dependencies.cmake)

add_subdirectory(src)
if(EMSCRIPTEN)
  add_subdirectory(bindings)
endif()
if(TENSORWARP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests/native)
endif()
