find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS DBus Test)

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

foreach(source ui/WidgetTest ui/WindowTest ui/HostsPageTest ui/RecipesPageTest ui/BuildsPageTest bench/HostBench
        bench/LogBench)
    get_filename_component(name ${source} NAME)
    add_executable(${name} ${source}.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC ON UNITY_BUILD OFF)
    target_link_libraries(${name} PRIVATE test-support rockyard-ui Qt6::DBus Qt6::Test)
    if(name STREQUAL WidgetTest)
        target_precompile_headers(${name} PRIVATE <QtWidgets> <QTest> <condition_variable> <future> <stop_token>)
    else()
        target_precompile_headers(${name} REUSE_FROM WidgetTest)
    endif()
    list(APPEND moc_folders ${CMAKE_CURRENT_BINARY_DIR}/${name}_autogen/include)
endforeach()

# The empty window links Qt alone, so that it pays for none of our libraries.
add_executable(EmptyWindow bench/EmptyWindow.cpp)
target_link_libraries(EmptyWindow PRIVATE Qt6::Widgets)

# The lab sees only the build folder.
rockyard_sources(scripts catalog/*.sh bench/*.sh diagnoses/*.yaml)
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
add_lab_test(builds 5 ${in_lab}/core-tests --gtest_filter=*LabBuild*)
add_lab_test(jobs 4 ${in_lab}/core-tests --gtest_filter=*LabJob*:LabRules*)
add_lab_test(faults 4 ${in_lab}/core-tests --gtest_filter=LabFaults*)
set(on_screen env QTEST_FUNCTION_TIMEOUT=900000 QTEST_DISABLE_STACK_DUMP=1 xvfb-run -a -s "-screen 0 1400x900x24")
add_lab_test(window 4 ${on_screen} ${in_lab}/WindowTest)
add_lab_test(hosts-page 1 ${on_screen} ${in_lab}/HostsPageTest)
add_lab_test(recipes-page 1 ${on_screen} ${in_lab}/RecipesPageTest)
add_lab_test(builds-page 1 ${on_screen} ${in_lab}/BuildsPageTest)
foreach(name kinds repeat kernel-dev therock spack primus)
    add_lab_test(catalog-${name} 3 bash ${in_lab}/catalog/${name}.sh)
endforeach()
add_lab_test(launching 2 ${in_lab}/core-tests --gtest_filter=*LabLaunch*)
add_lab_test(logins 2 ${in_lab}/core-tests --gtest_filter=LabLogin*)
add_lab_test(hosts 2 ${in_lab}/core-tests --gtest_filter=*LabHost*:*LabTransport*)

# clang-tidy spends most of its time in Qt's headers, so it gets a whole target as one file. The name makes its
# analyser look into the included sources. These targets are never built: they give tests/lint the compiler's flags.
function(add_lint_unit name)
    cmake_parse_arguments(PARSE_ARGV 1 unit "" "" "FILES;LIKE")
    list(TRANSFORM unit_FILES PREPEND ${PROJECT_SOURCE_DIR}/)
    rockyard_sources(files ${unit_FILES})
    set(content "")
    foreach(file ${files})
        # Several of them may be programs.
        list(FIND files ${file} number)
        string(APPEND content "#define main main${number} // NOLINT\n#include \"${file}\" // NOLINT\n#undef main\n")
    endforeach()
    set(path ${PROJECT_BINARY_DIR}/lint/UnifiedSource-${name}.cpp)
    file(CONFIGURE OUTPUT ${path} CONTENT "${content}" @ONLY)
    add_library(lint-${name} OBJECT EXCLUDE_FROM_ALL ${path})
    set_target_properties(lint-${name} PROPERTIES UNITY_BUILD OFF)
    foreach(target ${unit_LIKE})
        get_target_property(libraries ${target} LINK_LIBRARIES)
        target_link_libraries(lint-${name} PRIVATE ${libraries})
    endforeach()
endfunction()
add_lint_unit(core FILES core/*.cpp LIKE rockyard-core)
add_lint_unit(programs FILES ui/*.cpp app/*.cpp LIKE rockyard-ui rockyard-cli)
add_lint_unit(tests FILES tests/*.cpp LIKE core-tests WidgetTest)
target_include_directories(lint-tests SYSTEM PRIVATE ${moc_folders})
