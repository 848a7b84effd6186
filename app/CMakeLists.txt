set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_definitions(ROCKYARD_VERSION="${PROJECT_VERSION}")

add_executable(rockyard main.cpp)
target_link_libraries(rockyard PRIVATE rockyard-ui)

rockyard_sources(sources cli/*.cpp cli/*.h)
add_executable(rockyard-cli ${sources})
target_link_libraries(rockyard-cli PRIVATE rockyard-core CLI11::CLI11)
# A command's options are made from one value, which their innermost base takes.
target_compile_options(rockyard-cli PRIVATE -Wno-missing-braces)
# None of our own headers: after a change to one, ccache can answer with an earlier precompiled header.
target_precompile_headers(rockyard-cli PRIVATE <QtCore> <nlohmann/json.hpp> <condition_variable> <stop_token>)
