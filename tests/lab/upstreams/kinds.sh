# shellcheck shell=bash
# A CMake project that needs its submodule, a flag and the GPU targets, and an autotools one without a configure script.
start_repository
echo '#define TILE 64' >tile.h
commit_all "Add the tile size"
publish github.com/lab/tiles

start_repository
cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.16)
project(blocks C)
if(NOT GPU_TARGETS OR NOT GREETING)
    message(FATAL_ERROR "GPU_TARGETS and GREETING must be set")
endif()
add_library(blocks SHARED blocks.c)
add_executable(show-blocks main.c)
target_compile_definitions(show-blocks PRIVATE "LABEL=\"${GREETING} ${GPU_TARGETS}\"")
target_link_libraries(show-blocks blocks)
install(TARGETS blocks show-blocks)
CMAKE
printf '%s\n' '#include "tiles/tile.h"' 'int blocks(void) { return TILE * 2; }' >blocks.c
printf '%s\n' '#include <stdio.h>' 'int blocks(void);' 'int main(void) { printf("%s %d\n", LABEL, blocks()); }' >main.c
add_submodule github.com/lab/tiles tiles
commit_all "Add the library"
publish blocks
sed -i 's/TILE \* 2/TILE * 3/' blocks.c
lab_git diff >"$WEB_ROOT/blocks.patch"

start_repository
cat >configure.ac <<'M4'
AC_INIT([gauge], [2.0])
AM_INIT_AUTOMAKE([foreign no-dependencies])
AC_ARG_WITH([unit], [], [AC_SUBST([UNIT], [$withval])], [AC_MSG_ERROR([--with-unit is missing])])
AC_CONFIG_FILES([Makefile gauge])
AC_OUTPUT
M4
echo 'bin_SCRIPTS = gauge' >Makefile.am
printf '%s\n' '#!/bin/sh' 'echo measures in @UNIT@' >gauge.in
commit_all "Add the gauge"
publish gauge

publish_module pypi.org/simple lab-ruler 1.0
publish_module pypi.org/simple lab-ruler 2.0
