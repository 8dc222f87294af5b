channels: [conda-forge, nodefaults]
dependencies:
  - clang-tools=22.1.0
  - ruff=0.16.9
  - shellcheck=0.11.0
