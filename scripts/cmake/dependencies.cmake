# Finds only what the chosen parts need. scripts/setup has the Debian packages.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(Threads REQUIRED)
find_package(CaDiCaL)  # Optional: without it, the engine sat is absent.

if(QUADRILLE_PROGRAM)
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
  find_package(fmt 8 REQUIRED)
  find_package(nlohmann_json 3.10 REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(ICU REQUIRED COMPONENTS uc)
  find_package(LibCSV REQUIRED)
else()
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()
