format: 1
name: autotools
role: kind
description: A project that builds with configure and make.
docs: https://www.gnu.org/software/automake/manual/html_node/Basic-Installation.html
verified: stand-in
verifiedNote: On all three builders, from a repository without a configure script.

options:
  configure: {default: "", help: More arguments for configure}
  prefix: {default: /usr/local, help: Where it is installed}

buildPackages:
  - unless: command -v make && command -v c++
    install: [build-essential]
sourcePackages:
  - unless: test -f configure || { command -v autoreconf && command -v libtoolize && command -v pkg-config; }
    install: [autoconf, automake, libtool, pkg-config]
prepare:
  - if [ -f configure ]; then :; elif [ -x autogen.sh ]; then ./autogen.sh; elif [ -f autogen.sh ]; then sh autogen.sh;
    else autoreconf -fi; fi
build:
  - ./configure --prefix={{option.prefix}} {{words.configure}}
  - make -j"$MAX_JOBS"
  - make install DESTDIR=/out
install:
  - echo {{option.prefix}}/lib >/etc/ld.so.conf.d/{{name}}.conf
  - ldconfig

variants:
  - unless: {option.prefix: "/usr(/local)?"}
    env: {PATH: "{{option.prefix}}/bin:$PATH"}
