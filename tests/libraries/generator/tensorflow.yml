channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pillow=12.3.0
  - tensorflow-cpu=2.19.1
