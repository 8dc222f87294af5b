tensorwarp_find_headers(highway NAME "Highway 1.4 or later" LOCATION HWY_INCLUDE_DIR
  HEADER hwy/base.h VERSION "define HWY_MINOR ([4-9]|[1-9][0-9])")

add_library(tensorwarp_private INTERFACE)
target_compile_features(tensorwarp_private INTERFACE cxx_std_23)
target_include_directories(tensorwarp_private INTERFACE . include)
# Coordinates must be rounded step by step. Kernels fuse where they mean to.
target_compile_options(tensorwarp_private INTERFACE -ffp-contract=off -Wall -Wextra)

# So that the archive can go into a shared library, such as an Android app's or a Python module.
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

add_library(tensorwarp STATIC kernels/dispatch.cc)
add_library(tensorwarp::tensorwarp ALIAS tensorwarp)
target_compile_features(tensorwarp PUBLIC cxx_std_23)
target_include_directories(tensorwarp PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tensorwarp PRIVATE $<BUILD_INTERFACE:tensorwarp_private>)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(tensorwarp PUBLIC Threads::Threads)
endif()

# Compiles a folder as one unit, since most of the time would go to reading the same headers.
function(add_folder name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/dispatch\\.cc$")
  add_library(tensorwarp_${name} OBJECT ${sources})
  set_target_properties(tensorwarp_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(tensorwarp_${name} PRIVATE tensorwarp_private)
  target_sources(tensorwarp PRIVATE $<TARGET_OBJECTS:tensorwarp_${name}>)
endfunction()

# The time goes to the kernels, and the download should too.
function(add_planning folder wasm_level)
  cmake_path(GET folder FILENAME name)
  add_folder(${name} ${folder})
  if(EMSCRIPTEN)
    target_compile_options(tensorwarp_${name} PRIVATE ${wasm_level} -flto)
  endif()
endfunction()

# These are busy between the calls of kernels.
foreach(folder copy grid_sample stream)
  add_planning(${folder} -Os)
endforeach()
foreach(folder api core image resize resize/conventions)
  add_planning(${folder} -Oz)
endforeach()

# Compiles the kernels into namespace `name`. Highway turns the instruction set on for that
# namespace alone; a compiler flag would let it leak into shared inline functions.
function(add_kernels name)
  add_folder(${name} kernels)
  target_include_directories(tensorwarp_${name} SYSTEM PRIVATE ${highway})
  target_compile_definitions(tensorwarp_${name} PRIVATE
    TENSORWARP_TARGET=${name} HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY HWY_DISABLE_PCLMUL_AES ${ARGN})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(avx512 HWY_BASELINE_TARGETS=HWY_AVX3)
  add_kernels(avx2 HWY_BASELINE_TARGETS=HWY_AVX2)
  add_kernels(baseline HWY_BASELINE_TARGETS=HWY_SSE4)
else()
  add_kernels(baseline "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV)")
endif()

if(TENSORWARP_INSTALL)
  include(cmake/install.cmake)
endif()
