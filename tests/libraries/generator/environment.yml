channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pillow=12.3.0
  - py-opencv=4.11.0
  - pytorch-cpu=2.6.0
  - torchvision=0.21.0
  - tensorflow-cpu=2.18.0
  - open-clip-torch=3.3.0
  - segment-anything=1.0.1
  - ultralytics=8.4.25
