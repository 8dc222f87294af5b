# The newest of the three peers that can be installed together.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - onnxruntime=1.26.0
  - pytorch-cpu=2.13.0
  - py-opencv=5.0.0
  - pybind11=3.0.4
  - cmake=4.4.4
  - ninja=1.13.2
