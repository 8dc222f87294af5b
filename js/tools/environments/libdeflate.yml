# Packs the binary 5% smaller than zlib can.
channels: [conda-forge, nodefaults]
dependencies:
  - libdeflate=1.26
