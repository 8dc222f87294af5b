channels: [conda-forge, nodefaults]
dependencies:
  - clang-tools=21.1.8
