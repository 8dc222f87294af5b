# Apart from Emscripten, whose package insists on binaryen 117: too old for it to link at -O3.
channels: [conda-forge, nodefaults]
dependencies:
  - binaryen=121
