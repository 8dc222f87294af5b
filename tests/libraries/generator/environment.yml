channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pillow=12.3.0
  - py-opencv=5.0.0
  - pytorch-cpu=2.13.0
  - torchvision=0.28.0
  - open-clip-torch=3.3.0
  - segment-anything==1.0
  - ultralytics=8.4.25
