#include "core/inventory/Inventory.h"
#include "core/launch/Ports.h"
#include "core/remote/LocalConnection.h"
#include "tests/integration/Launches.h"

#include <thread>

namespace rockyard {

/// A plain Python on rootless Podman, and one in a venv with a stand-in torch on Docker.
class LabLaunchPython : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabLaunchPython() : LaunchingHost(GetParam()) {}

    QString base() const
    {
        if (host == "radeon") {
            return "lab/python:12";
        }
        lab::onHost(host, "lab-base rocm-torch");
        return "lab/rocm-torch:12";
    }
};

INSTANTIATE_TEST_SUITE_P(Engines, LabLaunchPython, testing::Values("mi300x", "radeon"), hostAsName);

TEST_P(LabLaunchPython, AnEditableCheckoutAndWhatPipInstallsOutlastTheContainer)
{
    const QString workspace = "/home/dev/work/" + unique;
    // A checkout often has its package's name, and must not hide the package.
    const QString describe =
        "cd " + workspace +
        " && mkdir -p lab_ops && python3 -c 'import lab_ops as o; print(o.__path__[0], o.REVISION, o.TILE)'";
    ASSERT_TRUE(exitsWith(build(opsAt("v1.0").replace("}", ", editable: true}"), {}, base()), 0));
    const lab::Outcome first = launch(tag());
    ASSERT_TRUE(first.json()["editableFailure"].isNull()) << first.err.toStdString();
    EXPECT_EQ(first.json()["check"]["passed"], host == "radeon" ? QJsonArray() : QJsonArray{"PyTorch"});
    EXPECT_EQ(
        lab::onHost(
            host, QString("cd %1/ops && find . ! -user dev; sed -i s/first/mine/ lab_ops/__init__.py").arg(workspace)),
        "");

    const QString package = R"(cd $(mktemp -d) && echo 'main = lambda: print("hello")' >greet.py &&
        echo 'import setuptools as s; s.setup(name="greet", py_modules=["greet"], entry_points={"console_scripts": ["greet=greet:main"]})' >setup.py &&)";
    const lab::Outcome used = shell("git -C ops submodule status && touch ~/work/mine && " + package +
                                    "pip install -q --no-build-isolation . && " + describe);
    EXPECT_TRUE(mentions(used.out + used.err, {"lab_ops/tiles", workspace + "/ops/lab_ops mine 64"}));
    EXPECT_EQ(shell("command -v greet; echo $PYTHONUSERBASE", {"--root"}).out, "\n");

    ASSERT_TRUE(exitsWith(container("remove"), 0));
    ASSERT_TRUE(exitsWith(launch(tag()), 0));
    // The image's own programs name its Python by path.
    const QString imagePython = host == "radeon" ? "/usr/bin/python3" : "/opt/venv/bin/python3";
    const lab::Outcome again = shell("greet && " + imagePython + " -c 'import greet' && " + describe);
    EXPECT_EQ(again.out, "hello\n" + workspace + "/ops/lab_ops mine 64\n") << again.err.toStdString();
    EXPECT_TRUE(exitsWith(container("remove", {"--with-home"}), 0));
    EXPECT_FALSE(engine("volume ls").contains(unique));
}

TEST(LabLaunchCheck, AGpuOperationThatFailsGetsADiagnosisAndTheContainerStays)
{
    const LaunchingHost lab("mi300x");
    lab::onHost("mi300x", "lab-base rocm-torch");
    const lab::Outcome outcome =
        lab.launch("lab/rocm-torch:12", {"--env", "LAB_GPU_ERROR=HIP error: invalid device function"});
    EXPECT_TRUE(mentions(outcome.err, {"PyTorch failed in the container: the image has no code for this GPU"}));
    EXPECT_TRUE(mentions(outcome.json()["check"]["failure"]["advice"].toString(), {"Rebuild it"}));
    EXPECT_TRUE(exitsWith(lab.shell("true"), 0));
}

TEST(LabLaunchTerminal, TheCliGivesARealOne)
{
    const LaunchingHost lab("mi300x");
    const Channel terminal = std::make_shared<LocalConnection>()->open(
        Command::program({"/opt/build/bin/rockyard-cli", "launch", slimImage, "--host", "mi300x", "--name", lab.unique},
                         TerminalSize{97, 31}));
    QByteArray seen;
    std::optional<int> status;
    const auto shows = [&](const QByteArray& text) {
        return eventually([&] {
            const Output output = terminal->read({}, Clock::now());
            status = output.status;
            return (seen += output.out).contains(text) && (!text.isEmpty() || status);
        });
    };
    ASSERT_TRUE(shows("dev@" + lab.unique.toUtf8()));
    terminal->write("echo $TERM $(stty size); sleep 600\n");
    ASSERT_TRUE(shows("xterm-256color 31 97"));
    terminal->write("\x03");
    terminal->resize({60, 20});
    terminal->write("until [ \"$(stty size)\" = '20 60' ]; do sleep 0.1; done; exit 7\n");
    ASSERT_TRUE(shows({})) << seen.toStdString();
    EXPECT_EQ(status, 7);
}

/// With a bridge, with a rootless network, and on the host's own.
class LabLaunchPorts : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabLaunchPorts() : LaunchingHost(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Networks, LabLaunchPorts, testing::Values("nvidia", "radeon", "mi300x"), hostAsName);

TEST_P(LabLaunchPorts, ATunnelOutlastsALostConnectionAndARestart)
{
    ASSERT_TRUE(exitsWith(launch("lab/python:12", {"--port", "8871", "--gpus", "none"}), 0));
    Services services(Folders::fromEnvironment());
    const HostSession session = probeHostNow(services, host, {});
    const Container found = findContainer(session, unique, Whose::Ours, {});
    EXPECT_EQ(engine("port " + unique), "");
    EXPECT_EQ(found.ports.at(8871), host == "mi300x" ? 8871 : 0);
    PortTunnel tunnel(session.facts, found, 8871);
    EXPECT_EQ(tunnel.localPort() == 8871, host != "mi300x");
    std::atomic<bool> toldOfSilence = false;
    const std::jthread serving([&](const std::stop_token& stop) {
        tunnel.serve(
            services,
            [&](const Error& error) { toldOfSilence = toldOfSilence || error.summary().contains("Nothing answers"); },
            stop);
    });
    const auto fetch = [&] {
        return lab::runProgram({"sh", "-c", "busybox wget -q -O - " + tunnel.url() + "big | cksum"}).out;
    };
    fetch();
    EXPECT_TRUE(eventually([&] { return toldOfSilence.load(); }, behindOthers));

    const QString serve =
        "cd && seq 900000 >big && cksum <big && setsid -f python3 -m http.server -b 127.0.0.1 8871 >/dev/null 2>&1";
    const QString sum = shell(serve).out;
    EXPECT_TRUE(eventually([&] { return fetch() == sum; }, behindOthers));
    const QString crowd =
        "for n in $(seq 25); do busybox wget -q -O - " + tunnel.url() + "big | cksum & done | sort | uniq -c";
    EXPECT_EQ(lab::runProgram({"sh", "-c", crowd}).out.simplified(), "25 " + sum.simplified());
    EXPECT_EQ(programsAtWork(session, found, {}), QStringList{"python3"});

    errorOf([&] { session.connection->run({"kill $PPID; sleep 5"}, {}); });
    EXPECT_FALSE(session.connection->isAlive());
    EXPECT_EQ(fetch(), sum);
    container("stop");
    shell(serve);
    EXPECT_TRUE(eventually([&] { return fetch() == sum; }, behindOthers));
}

TEST(LabLaunchRelay, PerlCarriesBothWaysForThisUserAloneAndWithoutItTheLackIsNamed)
{
    const LaunchingHost lab("nvidia");
    ASSERT_TRUE(exitsWith(lab.launch(slimImage, {"--port", "8872", "--gpus", "none"}), 0));
    lab.shell(
        R"(setsid -f perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new(LocalAddr => "127.0.0.1:8872", Listen => 9);
        while ($c = $s->accept) { local $/; $all = <$c>; print $c $all; close $c }' >/dev/null 2>&1)");
    Services services(Folders::fromEnvironment());
    const HostSession session = probeHostNow(services, lab.host, {});
    PortTunnel tunnel(session.facts, findContainer(session, lab.unique, Whose::Ours, {}), 8872);
    const std::jthread serving([&](const std::stop_token& stop) { tunnel.serve(services, [](const Error&) {}, stop); });
    const QString echo = QString("seq 900000 | busybox nc 127.0.0.1 %1 | cksum").arg(tunnel.localPort());
    const QString sum = lab::runProgram({"sh", "-c", "seq 900000 | cksum"}).out;
    EXPECT_TRUE(eventually([&] { return lab::runProgram({"sh", "-c", echo}).out == sum; }));
    EXPECT_EQ(lab::onHost("sudoer@mi300x", echo), "4294967295 0");

    lab.shell("rm /usr/bin/perl", {"--root"});
    EXPECT_TRUE(mentions(errorOf([&] { PortRelay(session, lab.unique, 8872, {}); }), {"neither python3 nor perl"}));
}

} // namespace rockyard
