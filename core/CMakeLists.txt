rockyard_sources(sources *.cpp *.h)
add_library(rockyard-core STATIC ${sources})

# yaml-cpp's target gained its namespace in 0.8.
target_link_libraries(rockyard-core
    PUBLIC Qt6::Core spdlog::spdlog nlohmann_json::nlohmann_json
        $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>
    PRIVATE Qt6::DBus Qt6::Sql Qt6Keychain::Qt6Keychain ssh PkgConfig::pcre2 LibArchive::LibArchive OpenSSL::Crypto)
target_precompile_headers(rockyard-core PRIVATE
    <QtCore> <nlohmann/json.hpp> <spdlog/spdlog.h> <condition_variable> <future> <stop_token> <thread>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
rockyard_sources(knowledge ${resources}/*.yaml ${resources}/*.sh)
qt_add_resources(rockyard-core knowledge BASE ${resources} PREFIX / FILES ${knowledge})
