#include "core/base/Files.h"
#include "tests/integration/Builds.h"
#include "tests/support/Repository.h"

namespace rockyard {

class LabFailureShell : public testing::TestWithParam<const char*>, public HostUnderTest {
protected:
    LabFailureShell() : HostUnderTest(GetParam()) { cli({"host", "edit", host, "--builds-at-once", "100"}); }

    QString buildThatFails(const QString& lines, const QString& base = "debian:12-slim") const
    {
        const lab::Outcome failed = build(lines, {}, base);
        EXPECT_TRUE(exitsWith(failed, 1));
        return failed.json()["id"].toString();
    }

    static lab::Outcome inShell(const QString& id, const QString& script, const QStringList& options = {})
    {
        return cli(QStringList{"job", "shell", id} + options + QStringList{"--", "sh", "-c", script});
    }

    void freeState(const QStringList& items) const
    {
        EXPECT_TRUE(exitsWith(cli(QStringList{"host", "free", host} + items), 0));
        EXPECT_FALSE(engine("ps --all; " + QString(host == "radeon" ? "podman" : "docker") + " images")
                         .contains(items[0].mid(8)));
    }
};
INSTANTIATE_TEST_SUITE_P(Builders, LabFailureShell, testing::Values("mi300x", "mi210", "radeon"), hostAsName);

TEST_P(LabFailureShell, ItHasTheHalfBuiltTreeItsFolderVariablesAndGpusAndItsEditsBecomeAPatch)
{
    const lab::Repository source;
    source.run(QString(R"(printf 'oops\r\n' >'main file.c'; mkdir old; echo x >old/gone.h; echo %1 >mark; commit one)")
                   .arg(unique));
    const QString id = buildThatFails(QString(R"(components:
  mine:
    kind: script
    source: %1
    options:
      build: |
        mkdir build && cd build
        FLAVOUR='a "b"'
        export MODE=fast && echo half >half.o
        grep -v oops ../main*.c
        test ! -e ../old/gone.h && test -s ../new.h -a -e ../empty.h
        echo never >late.o
)")
                                          .arg(source.folder()));

    const lab::Outcome at =
        inShell(id, R"(: <>/dev/kfd && echo $(id -u) $PWD $(ls) $MODE "$FLAVOUR" $WHEELS; echo "$ROCKYARD_FAILED")");
    EXPECT_TRUE(mentions(at.err, {"\"Compiling mine\" has to run again", "last time", "--before"}));
    EXPECT_EQ(at.out, "0 /src/build half.o fast a \"b\" /out/opt/rockyard/wheels/mine\ngrep -v oops ../main*.c\n");
    const lab::Outcome before =
        inShell(id, R"(echo $PWD $(ls) $WHEELS; echo "$ROCKYARD_FAILED" | head -n 1)", {"--before"});
    EXPECT_EQ(before.out, "/src main file.c mark old /out/opt/rockyard/wheels/mine\nmkdir build && cd build\n");

    EXPECT_TRUE(mentions(cli({"job", "patch", id}).err, {"No text in the source of mine has been edited"}));
    const lab::Outcome edit = inShell(id, "sed -i s/oops/fine/ ../main*.c; rm -r ../old; echo y >../new.h; : "
                                          ">../empty.h; echo made >../config.h; echo more >>half.o");
    EXPECT_FALSE(edit.err.contains("run again"));
    const lab::Outcome kept = cli({"job", "patch", id, "--add", "new.h", "--add", "empty.h", "--json"});
    EXPECT_EQ(kept.json()["files"], (QJsonArray{"main file.c", "old/gone.h", "empty.h", "new.h"}))
        << kept.err.toStdString();
    EXPECT_EQ(kept.json()["leftOut"], QJsonArray{"config.h"});
    EXPECT_TRUE(exitsWith(cli({"job", "retry", id}), 0));
    EXPECT_TRUE(mentions(cli({"host", "space", host}).out,
                         {"failure:" + id + ' ', "edits that you made in its shell are deleted too"}));
    freeState({"failure:" + id, "failure:" + id + "-before"});
}

TEST_P(LabFailureShell, AStepOfYourOwnDockerfileAndACheckHaveOneToo)
{
    write("Dockerfile", QString(R"(FROM debian:12-slim AS first
ARG KIND=%1
SHELL ["/bin/bash", "-c"]
USER nobody
WORKDIR /var
# A comment, and one within.
RUN cd /tmp \
# here
    && [[ -n $KIND && -d . ]] && echo half >half \
    && cat missing && echo never
FROM first AS second
RUN true
)")
                            .arg(unique));
    const QString own = buildThatFails({}, "{dockerfile: Dockerfile, context: ., target: second}");
    EXPECT_EQ(inShell(own, R"(echo $PWD $KIND $(cat half) "$ROCKYARD_FAILED")").out,
              "/tmp " + unique + " half cat missing\n");
    EXPECT_EQ(inShell(own, "echo $PWD $KIND $(ls /tmp/half)", {"--before"}).out, "/var " + unique + '\n');
    freeState({"failure:" + own, "failure:" + own + "-before"});

    const QString check = buildThatFails("check: [test -e /" + unique + "]");
    EXPECT_EQ(inShell(check, R"(echo $(id -un) "$ROCKYARD_FAILED")").out, "dev test -e /" + unique + '\n');
    freeState({"failure:" + check});
}

class LabFailurePython : public LabFailureShell {};
INSTANTIATE_TEST_SUITE_P(Builders, LabFailurePython, testing::Values("mi300x"), hostAsName);

TEST_P(LabFailurePython, PipDoesNotCleanAwayWhatItHasCompiled)
{
    ensureFolder(path("ops"));
    write("ops/setup.py",
          "from setuptools import *\nsetup(name='ops', ext_modules=[Extension('ops', ['a.c', 'b.c'])])");
    write("ops/a.c", "int " + unique + ";\n");
    write("ops/b.c", "int b = undeclared;\n");
    const QString id = buildThatFails("components: {ops: {kind: python-git, source: ./ops}}", "lab/python:12");
    EXPECT_EQ(
        inShell(id, "basename $(find build -name '*.o'); sed -i s/undeclared/1/ b.c; $ROCKYARD_FAILED >&2; echo $?")
            .out,
        "a.o\n0\n");
    EXPECT_TRUE(exitsWith(cli({"files", "put", path("ops/a.c"), "--host", host, "--container", "failure-" + id, "--to",
                               "/src", "--replace"}),
                          0));
    freeState({"failure:" + id});
}

class LabFailureSecret : public LabFailureShell {};
INSTANTIATE_TEST_SUITE_P(Builders, LabFailureSecret, testing::Values("mi300x", "radeon"), hostAsName);

TEST_P(LabFailureSecret, NoneIsLeftInAnyLayerOfWhatIsKept)
{
    const QString token = "tok$en.[" + QUuid::createUuid().toString(QUuid::Id128).left(12);
    cli({"secret", "set", unique}, ("ana:" + token).toUtf8());
    const QString id = buildThatFails(QString(R"yaml(secrets: [%1]
run:
  - |
    export LOGIN="$(cat /run/secrets/%1)"
    echo "password ${LOGIN#*:}" >/root/.netrc; printf 'a\0%s' "$LOGIN" >/binary; printf x%s "$LOGIN" | base64 >/encoded
    false
    rm /root/.netrc /binary /encoded
)yaml")
                                          .arg(unique));
    EXPECT_EQ(
        inShell(id, R"(cat /root/.netrc; echo "$ROCKYARD_FAILED"; cat /run/secrets/* /run/rockyard-secrets/*)").out,
        "password " + QString(token.size(), '*') + "\nfalse\n");
    const QString encoded = ("xana:" + token).toUtf8().toBase64().mid(8, 16);
    EXPECT_EQ(
        engine(
            QString("save rockyard/failure:%1 | grep -a -c -F -e %2 -e %3 || true").arg(id, token.right(12), encoded)),
        "0");
    freeState({"failure:" + id});
}

} // namespace rockyard
