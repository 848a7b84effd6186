rockyard_sources(sources *.cpp *.h)
add_library(rockyard-ui STATIC ${sources})
set_target_properties(rockyard-ui PROPERTIES AUTOMOC ON)
target_link_libraries(rockyard-ui PUBLIC rockyard-core Qt6::Widgets PkgConfig::vterm PRIVATE Qt6::Svg)
target_precompile_headers(rockyard-ui PRIVATE <QtWidgets> <condition_variable> <deque> <future> <stop_token>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
rockyard_sources(icons ${resources}/icons/*)
qt_add_resources(rockyard-ui icons BASE ${resources} PREFIX / FILES ${icons})
