channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - onnxruntime=1.24.2
  - pytorch-cpu=2.10.0
  - py-opencv=4.13.0
  - pybind11=3.0.1
  - cmake=4.4.4
  - ninja=1.13.2
