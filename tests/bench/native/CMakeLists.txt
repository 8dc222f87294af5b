cmake_minimum_required(VERSION 4.4)
project(tensorwarp_bench LANGUAGES CXX)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_subdirectory(../../.. tensorwarp)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

# NO_EXTRAS leaves out link-time optimisation, so that the library is timed as users build it.
pybind11_add_module(shim NO_EXTRAS shim.cc)
target_link_libraries(shim PRIVATE tensorwarp::tensorwarp)
target_include_directories(shim PRIVATE ../../../src)  # For the spelling of enumerators alone.
target_compile_definitions(
  shim PRIVATE COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
