# Libraries come from the system, or else from conda-forge, at the versions that the npm build pins.

# Sets `prefix` to the pinned libraries, which it installs in the build folder on first use.
function(tensorwarp_fetch_libraries prefix missing)
  set(file "${PROJECT_SOURCE_DIR}/js/tools/environments/libraries.yml")
  file(SHA256 "${file}" hash)
  string(SUBSTRING "${hash}" 0 12 hash)
  set(folder "${PROJECT_BINARY_DIR}/libraries-${hash}")
  set(${prefix} "${folder}" PARENT_SCOPE)
  if(EXISTS "${folder}/complete")
    return()
  endif()

  # Their shell hooks define a function, which CMake cannot see, and these variables.
  find_program(conda NAMES micromamba $ENV{MAMBA_EXE} conda $ENV{CONDA_EXE}
               NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT conda)
    message(FATAL_ERROR " tensorwarp needs ${missing}, or micromamba (or conda) to fetch it.")
  endif()
  message(STATUS "Fetching ${missing} from conda-forge")
  file(REMOVE_RECURSE "${folder}")
  execute_process(COMMAND "${conda}" env create --yes --quiet --prefix "${folder}" --file "${file}"
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR " tensorwarp needs ${missing}, and ${conda} could not fetch it.")
  endif()
  file(TOUCH "${folder}/complete")
endfunction()

# Sets `result` to an include folder that holds the folder of HEADER and nothing else: its
# neighbours may be the host's headers in a cross build, or another version of GoogleTest.
# The cache entry LOCATION says where to look. A copy will do if a line of HEADER matches VERSION.
function(tensorwarp_find_headers result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;LOCATION;HEADER;VERSION" "")
  find_path(${arg_LOCATION} "${arg_HEADER}" NO_CMAKE_FIND_ROOT_PATH
            DOC "The include folder of ${arg_NAME}")
  set(source "${${arg_LOCATION}}")
  set(suitable "")
  if(EXISTS "${source}/${arg_HEADER}")
    file(STRINGS "${source}/${arg_HEADER}" suitable REGEX "${arg_VERSION}" LIMIT_COUNT 1)
  endif()
  if(NOT suitable)
    tensorwarp_fetch_libraries(prefix "${arg_NAME}")
    set(source "${prefix}/include")
  endif()

  string(REGEX MATCH "^[^/]+" folder "${arg_HEADER}")
  file(COPY "${source}/${folder}" DESTINATION "${PROJECT_BINARY_DIR}/headers/${folder}")
  set(${result} "${PROJECT_BINARY_DIR}/headers/${folder}" PARENT_SCOPE)
endfunction()
