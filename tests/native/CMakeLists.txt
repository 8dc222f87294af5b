tensorwarp_find_headers(json_headers NAME "nlohmann's JSON 3" LOCATION JSON_INCLUDE_DIR
  HEADER nlohmann/json.hpp VERSION "version 3\\.")

add_library(tensorwarp_test_support STATIC
  ../reference/answer.cc
  ../reference/array.cc
  ../reference/copy.cc
  ../reference/grid.cc
  ../reference/resize.cc
  support/call.cc
  support/careless_calls.cc
  support/fenced.cc
  support/random_calls.cc
  support/random_tensors.cc)
target_link_libraries(tensorwarp_test_support PUBLIC tensorwarp)
# src is there for the spelling of enumerators.
target_include_directories(tensorwarp_test_support PUBLIC .. "${PROJECT_SOURCE_DIR}/src")
# The reference rounds after each step of a grid coordinate, so none may be fused.
target_compile_options(tensorwarp_test_support PUBLIC -ffp-contract=off -Wall -Wextra)

add_executable(tensorwarp_tests
  copy_test.cc
  edge_cases_test.cc
  errors_test.cc
  grid_test.cc
  main.cc
  resize_test.cc
  tensor_test.cc)
target_link_libraries(tensorwarp_tests PRIVATE tensorwarp_test_support)
target_include_directories(tensorwarp_tests SYSTEM PRIVATE "${json_headers}")
target_compile_definitions(tensorwarp_tests PRIVATE
  "TENSORWARP_TESTS_DIR=\"${PROJECT_SOURCE_DIR}/tests\"")

set_target_properties(tensorwarp_test_support tensorwarp_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(CMAKE_CROSSCOMPILING)
  target_include_directories(tensorwarp_tests PRIVATE cross)
else()
  find_package(GTest 1.12 CONFIG QUIET)
  if(NOT GTest_FOUND)
    tensorwarp_fetch_libraries(libraries "GoogleTest")
    find_package(GTest CONFIG REQUIRED PATHS "${libraries}" NO_DEFAULT_PATH)
  endif()
  target_link_libraries(tensorwarp_tests PRIVATE GTest::gtest)
endif()

if(EMSCRIPTEN)
  target_link_options(tensorwarp_tests PRIVATE -sALLOW_MEMORY_GROWTH -sNODERAWFS -sSTACK_SIZE=1MB)
  # Emscripten's loader is CommonJS, which a .js file in this package is not.
  set_target_properties(tensorwarp_tests PROPERTIES SUFFIX .cjs)
  set(targets "WASM SIMD128")
else()
  target_sources(tensorwarp_tests PRIVATE threads_test.cc)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(targets AVX-512 AVX2 SSE4)
  else()
    set(targets NEON)
  endif()
endif()

foreach(target IN LISTS targets)
  add_test(NAME "${target}" COMMAND tensorwarp_tests "${target}")
  set_tests_properties("${target}" PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

option(TENSORWARP_BUILD_FUZZER "Build the libFuzzer target, which needs Clang" OFF)
if(TENSORWARP_BUILD_FUZZER)
  add_executable(tensorwarp_fuzz fuzz.cc)
  target_link_libraries(tensorwarp_fuzz PRIVATE tensorwarp_test_support)
  target_link_options(tensorwarp_fuzz PRIVATE -fsanitize=fuzzer)
endif()
