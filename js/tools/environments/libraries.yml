# Apart from the programs, so that a cross build can put this include folder on its path.
channels: [conda-forge, nodefaults]
dependencies:
  - libhwy=1.4.0
  - gtest=1.18.0
  - nlohmann_json=3.12.0
