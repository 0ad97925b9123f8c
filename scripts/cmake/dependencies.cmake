# Finds only what the chosen parts need. scripts/setup has the Debian packages.
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(Threads REQUIRED)

find_package(CaDiCaL)  # Without it, the engine sat is absent.
set(optional_libraries)
if(CaDiCaL_FOUND)
  list(APPEND optional_libraries CaDiCaL::CaDiCaL)
endif()

find_package(Nauty)  # Without it, the engine orbits is absent.
if(Nauty_FOUND)
  list(APPEND optional_libraries Nauty::Nauty)
endif()

find_package(Clp)  # Without it, prices are weaker.
if(Clp_FOUND AND QUADRILLE_PYTHON)
  list(APPEND optional_libraries ${Clp_LIBRARY})
elseif(Clp_FOUND)  # It is loaded when first wanted; cover/prices/clp.cpp says why.
  list(APPEND optional_libraries ${CMAKE_DL_LIBS})
endif()

if(QUADRILLE_PROGRAM)
  set(QUADRILLE_TOOLS ON)
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
else()
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()

if(QUADRILLE_TOOLS)
  find_package(fmt 8 REQUIRED)
  find_package(nlohmann_json 3.10 REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(BZip2 REQUIRED)
  find_package(LibArchive 3.4 REQUIRED)
  find_package(ICU REQUIRED COMPONENTS uc)
  set(file_libraries fmt::fmt pugixml::pugixml ICU::uc ZLIB::ZLIB BZip2::BZip2 LibArchive::LibArchive
    ${CMAKE_DL_LIBS})
endif()
