cmake_minimum_required(VERSION 3.22)
project(tensorwarp VERSION 0.1.0 LANGUAGES CXX)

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

add_subdirectory(src)
if(EMSCRIPTEN)
  add_subdirectory(bindings)
endif()
