cmake_minimum_required(VERSION 3.25)
project(Rockyard VERSION 0.2.0 LANGUAGES CXX)

option(ROCKYARD_TESTS "Build the tests" OFF)
option(ROCKYARD_FUZZER "Build the fuzzer too, which needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
    # Without this sloppiness ccache caches nothing that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core DBus Sql Svg Widgets)
find_package(Qt6Keychain REQUIRED)
find_package(libssh 0.10 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)

# Designated initialisers leave out members on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
add_compile_definitions(QT_NO_KEYWORDS JSON_USE_IMPLICIT_CONVERSIONS=0)
include_directories(${PROJECT_SOURCE_DIR})

function(rockyard_sources variable)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)

if(ROCKYARD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
