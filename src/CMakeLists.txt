tensorwarp_find_headers(highway NAME "Highway 1.4 or later" LOCATION HWY_INCLUDE_DIR
  HEADER hwy/base.h VERSION "define HWY_MINOR ([4-9]|[1-9][0-9])")

add_library(tensorwarp_private INTERFACE)
target_compile_features(tensorwarp_private INTERFACE cxx_std_20)
target_include_directories(tensorwarp_private INTERFACE . include)
# Coordinates must be rounded step by step. Kernels fuse where they mean to.
target_compile_options(tensorwarp_private INTERFACE -ffp-contract=off -Wall -Wextra)

# So that the archive can go into a shared library, such as an Android app's or a Python module.
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.cc)
list(FILTER kernel_sources EXCLUDE REGEX "/dispatch\\.cc$")
list(REMOVE_ITEM sources ${kernel_sources})

add_library(tensorwarp STATIC ${sources})
add_library(tensorwarp::tensorwarp ALIAS tensorwarp)
target_compile_features(tensorwarp PUBLIC cxx_std_20)
target_include_directories(tensorwarp PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tensorwarp PRIVATE $<BUILD_INTERFACE:tensorwarp_private>)
if(EMSCRIPTEN)
  # The time goes to the kernels, and the download should too. In between lies what calls them, and
  # what fills their tables.
  target_compile_options(tensorwarp PRIVATE -Oz -flto)
  set(busy_sources ${sources})
  list(FILTER busy_sources INCLUDE REGEX "/(stream/.*|copy/(join|pick|repeat|shuffle)|memory|sampler|filter_stages|taps|weights)\\.cc$")
  set_source_files_properties(${busy_sources} PROPERTIES COMPILE_OPTIONS -Os)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(tensorwarp PUBLIC Threads::Threads)
endif()

# Compiles the kernels into namespace `name`. Highway turns the instruction set on for that
# namespace alone; a compiler flag would let it leak into shared inline functions.
function(add_kernels name)
  add_library(tensorwarp_${name} OBJECT ${kernel_sources})
  target_link_libraries(tensorwarp_${name} PRIVATE tensorwarp_private)
  target_include_directories(tensorwarp_${name} SYSTEM PRIVATE ${highway})
  target_compile_definitions(tensorwarp_${name} PRIVATE
    TENSORWARP_TARGET=${name} HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY HWY_DISABLE_PCLMUL_AES ${ARGN})
  target_sources(tensorwarp PRIVATE $<TARGET_OBJECTS:tensorwarp_${name}>)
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
