include(GNUInstallDirs)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/man)
add_custom_command(OUTPUT ${manual}/rockyard-cli.1.gz ${manual}/rockyard.1.gz
    COMMAND ${CMAKE_COMMAND} -E make_directory ${manual}
    COMMAND rockyard-cli --man-page | gzip -9 -n > ${manual}/rockyard-cli.1.gz
    COMMAND gzip -9 -n < ${CMAKE_CURRENT_SOURCE_DIR}/rockyard.1 > ${manual}/rockyard.1.gz
    DEPENDS rockyard-cli rockyard.1)
add_custom_target(man-pages ALL DEPENDS ${manual}/rockyard-cli.1.gz ${manual}/rockyard.1.gz)

set(data ${CMAKE_INSTALL_DATADIR})
set(doc ${data}/doc/rockyard)
install(TARGETS rockyard rockyard-cli)
install(FILES ${manual}/rockyard.1.gz ${manual}/rockyard-cli.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES org.rockyard.Rockyard.desktop DESTINATION ${data}/applications)
install(FILES org.rockyard.Rockyard.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/rockyard.svg
    DESTINATION ${data}/icons/hicolor/scalable/apps RENAME org.rockyard.Rockyard.svg)
install(FILES completion/bash.sh DESTINATION ${data}/bash-completion/completions RENAME rockyard-cli)
install(FILES completion/zsh DESTINATION ${data}/zsh/vendor-completions RENAME _rockyard-cli)
install(FILES completion/fish DESTINATION ${data}/fish/vendor_completions.d RENAME rockyard-cli.fish)
install(FILES ${PROJECT_SOURCE_DIR}/README.md copyright DESTINATION ${doc})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc})

# Debian's tools want these two from every package. The builder is its maintainer.
set(maintainer "Rockyard <rockyard@example.org>")
if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
    set(maintainer "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
endif()
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
set(changelog ${CMAKE_CURRENT_BINARY_DIR}/changelog)
file(WRITE ${changelog}
    "rockyard (${PROJECT_VERSION}) unstable; urgency=medium\n\n  * Version ${PROJECT_VERSION}.\n\n -- ${maintainer}  ${now}\n")
execute_process(COMMAND gzip -9 -n -f ${changelog})
install(FILES ${changelog}.gz DESTINATION ${doc})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME rockyard)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "build ROCm images on remote GPU machines, and work in them")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Add a host, tick the components you need, watch the image build there, and
open a shell in a container that can use the GPUs. A host needs only sshd and
Docker or Podman. The package has the window and rockyard-cli.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these as plugins, so no linker names them. Debian 12 keeps the SVG plugins in the library's package.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libqt6sql6-sqlite, qt6-svg-plugins | libqt6svg6 (<< 6.7), qt6-qpa-plugins, openssh-client, git, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnome-keyring | kwalletmanager | keepassxc, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "podman | docker.io")
include(CPack)
