find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

# Tests need no speed of their own, and compile in half the time without it.
add_compile_options(-O0)

rockyard_sources(sources support/*.cpp support/*.h)
add_library(test-support STATIC ${sources})
target_link_libraries(test-support PUBLIC rockyard-core)
target_compile_definitions(test-support PUBLIC ROCKYARD_SOURCES="${PROJECT_SOURCE_DIR}")

rockyard_sources(sources unit/*.cpp integration/*.cpp gtest/*.cpp)
add_executable(core-tests ${sources})
target_link_libraries(core-tests PRIVATE test-support GTest::gtest Qt6::Sql)
target_precompile_headers(core-tests PRIVATE gtest/Matchers.h <QtCore> <future> <thread>)

foreach(name WidgetTest WindowTest HostsPageTest RecipesPageTest)
    add_executable(${name} ui/${name}.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE test-support rockyard-ui Qt6::Test)
endforeach()

# The empty window links Qt alone, so that it pays for none of our libraries.
add_executable(EmptyWindow bench/EmptyWindow.cpp)
target_link_libraries(EmptyWindow PRIVATE Qt6::Widgets)
add_executable(HostBench bench/HostBench.cpp)
target_link_libraries(HostBench PRIVATE test-support rockyard-ui)

# The lab sees only the build folder.
rockyard_sources(scripts catalog/*.sh bench/*.sh)
foreach(script ${scripts})
    file(RELATIVE_PATH copy ${CMAKE_CURRENT_SOURCE_DIR} ${script})
    configure_file(${script} ${copy} COPYONLY)
endforeach()

# Suites whose names start with Lab need the lab.
add_test(NAME unit COMMAND core-tests --gtest_filter=-*Lab* --gtest_brief=1)
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers)
add_test(NAME widgets COMMAND WidgetTest -platform offscreen)

set(lab ${CMAKE_CURRENT_SOURCE_DIR}/lab/lab)
add_test(NAME lab-start COMMAND ${lab} start ${PROJECT_BINARY_DIR})
add_test(NAME lab-stop COMMAND ${lab} stop)
set_tests_properties(lab-start PROPERTIES FIXTURES_SETUP lab)
set_tests_properties(lab-stop PROPERTIES FIXTURES_CLEANUP lab)

# COST starts the longest first.
function(add_lab_test name cost)
    add_test(NAME ${name} COMMAND ${lab} run ${ARGN})
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED lab COST ${cost} TIMEOUT 1200)
endfunction()
set(in_lab /opt/build/tests)
add_lab_test(real-rocm 5 ${in_lab}/core-tests --gtest_filter=LabRocm*)
add_lab_test(builds 4 ${in_lab}/core-tests --gtest_filter=*LabBuild*)
set(on_screen env QTEST_FUNCTION_TIMEOUT=900000 QTEST_DISABLE_STACK_DUMP=1 xvfb-run -a -s "-screen 0 1400x900x24")
add_lab_test(window 3 ${on_screen} ${in_lab}/WindowTest)
add_lab_test(hosts-page 2 ${on_screen} ${in_lab}/HostsPageTest)
add_lab_test(recipes-page 2 ${on_screen} ${in_lab}/RecipesPageTest)
foreach(name kinds repeat kernel-dev therock spack primus)
    add_lab_test(catalog-${name} 3 bash ${in_lab}/catalog/${name}.sh)
endforeach()
add_lab_test(launching 2 ${in_lab}/core-tests --gtest_filter=*LabLaunch*)
add_lab_test(logins 2 ${in_lab}/core-tests --gtest_filter=LabLogin*)
add_lab_test(hosts 1 ${in_lab}/core-tests --gtest_filter=*LabHost*:*LabTransport*)

# clang-tidy spends most of its time in Qt's headers, so it gets a whole target as one file. The name makes its
# analyser look into the included sources. These targets are never built: they give tests/lint the compiler's flags.
function(add_lint_unit name)
    cmake_parse_arguments(PARSE_ARGV 1 unit "" "" "FOLDERS;LIKE")
    list(TRANSFORM unit_FOLDERS REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp")
    rockyard_sources(files ${unit_FOLDERS})
    list(TRANSFORM files REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n")
    list(JOIN files "" content)
    set(path ${PROJECT_BINARY_DIR}/lint/UnifiedSource-${name}.cpp)
    file(CONFIGURE OUTPUT ${path} CONTENT "${content}" @ONLY)
    add_library(lint-${name} OBJECT EXCLUDE_FROM_ALL ${path})
    foreach(target ${unit_LIKE})
        get_target_property(libraries ${target} LINK_LIBRARIES)
        target_link_libraries(lint-${name} PRIVATE ${libraries})
    endforeach()
endfunction()
add_lint_unit(core FOLDERS core LIKE rockyard-core)
add_lint_unit(ui FOLDERS ui LIKE rockyard-ui)
add_lint_unit(cli FOLDERS app/cli LIKE rockyard-cli)
add_lint_unit(tests FOLDERS tests/support tests/gtest tests/unit tests/integration LIKE core-tests)
