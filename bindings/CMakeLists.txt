add_executable(tensorwarp_wasm by_name.cc host.cc images.cc operators.cc plans.cc tensors.cc values.cc)
target_link_libraries(tensorwarp_wasm PRIVATE tensorwarp tensorwarp_private embind)
target_compile_options(tensorwarp_wasm PRIVATE -Oz -flto)
set_target_properties(tensorwarp_wasm PROPERTIES
  UNITY_BUILD ON
  OUTPUT_NAME engine
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_link_options(tensorwarp_wasm PRIVATE
  -Oz --no-entry
  -Wno-version-check
  # That pass would put the kernels' constants back into their loops.
  -sBINARYEN_EXTRA_PASSES=--skip-pass=precompute-propagate
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_RUNTIME_METHODS=HEAPU8
  -sFILESYSTEM=0
  # -Oz would take TextDecoder for granted, and jsdom has none.
  -sTEXTDECODER=1
  # No eval, for pages with a content security policy. The calls are compiled ahead of time instead.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=256KB)
if(TENSORWARP_THREADS)
  # The loader fills the pool of workers itself, before any thread is made.
  target_link_options(tensorwarp_wasm PRIVATE -sEXPORTED_RUNTIME_METHODS=HEAPU8,PThread -Wno-pthreads-mem-growth)
endif()
