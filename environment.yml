# Everything that building and testing Polhode needs, from conda-forge. See docs/install.md.
name: polhode
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - pkg-config
  - eigen>=3.4
  - fmt
  - nlohmann_json
  - cli11
  - assimp
  - qhull
  - sleef
  - tbb-devel
  - libzip
  - openssl
  - pugixml
  - qt6-main>=6.4
  - qt6-charts
  - libgl-devel
  - ffmpeg=*=gpl*
  # Only for the tests.
  - rapidcheck
  - python
  - jsonschema
  - parallel
