#include "core/remote/LocalConnection.h"
#include "tests/integration/Launches.h"

namespace rockyard {

/// The README's first commands on the current engines, with Debian's real hipcc. Only the GPUs are stand-ins.
class LabStarter : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabStarter() : LaunchingHost(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Engines, LabStarter, testing::Values("docker28", "podman5"), hostAsName);

TEST_P(LabStarter, EndsInAShellWhoseFirstPromptCompilesAKernel)
{
    const lab::Outcome built = cli({"build", "hip-starter", "--host", host, "--json"});
    ASSERT_TRUE(exitsWith(built, 0));
    EXPECT_EQ(built.json()["checks"][0]["state"], "passed");
    EXPECT_FALSE(built.err.contains("PIP_CONSTRAINT' "));

    const Channel terminal = std::make_shared<LocalConnection>()->open(Command::program(
        {"/opt/build/bin/rockyard-cli", "launch", built.json()["image"].toString(), "--host", host, "--name", unique},
        TerminalSize{200, 40}));
    QByteArray seen;
    const auto shows = [&](const QByteArray& text) {
        return eventually([&] { return (seen += terminal->read({}, Clock::now()).out).contains(text); }, behindOthers);
    };
    ASSERT_TRUE(shows("dev@" + unique.toUtf8())) << seen.toStdString();
    const QString offered = QString(seen).section("Try the example: ", 1).section('\r', 0, 0);
    ASSERT_TRUE(mentions(offered, {host == "docker28" ? "=gfx942 " : "=gfx1201 "}));
    terminal->write(offered.toUtf8() + '\n');
    // The program runs as far as the stand-in lets it.
    ASSERT_TRUE(shows("Could not find a GPU")) << seen.toStdString();

    const lab::Outcome all = shell(R"(set -e; for target in gfx90a gfx942 gfx950 gfx1100 gfx1201; do
        set -- "$@" --offload-arch=$target; done
        hipcc "$@" /opt/examples/hello.hip -o all
        grep -a -o 'amdhsa--gfx[0-9a-f]*' all | cut -d- -f3 | sort -u)");
    EXPECT_EQ(all.out, "gfx1100\ngfx1201\ngfx90a\ngfx942\ngfx950\n") << all.err.toStdString();
}

} // namespace rockyard
