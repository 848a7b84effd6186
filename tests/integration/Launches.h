#pragma once

#include "tests/integration/Builds.h"

namespace rockyard {

inline constexpr const char* slimImage = "debian:12-slim";
inline constexpr const char* listOpenDevices =
    R"(for node in /dev/kfd /dev/dri/* /dev/dxg /dev/nvidia* /dev/infiniband/*; do
        [ -c $node ] && (exec 3<>$node) 2>/dev/null && printf '%s ' ${node##*/}; done; true)";

/// Short ways to launch a container called `unique`, which goes when the test ends.
class LaunchingHost : public HostUnderTest {
public:
    using HostUnderTest::HostUnderTest;
    ~LaunchingHost()
    {
        EXPECT_NO_THROW(
            engine("rm --force " + QString(host == "radeon" ? "--time 0 " : "") + unique + " 2>/dev/null; true"));
    }
    Q_DISABLE_COPY_MOVE(LaunchingHost)

    lab::Outcome launch(const QString& image, const QStringList& options = {}) const
    {
        return cli(QStringList{"launch", image, "--host", host, "--name", unique, "--json"} + options);
    }
    lab::Outcome shell(const QString& script, const QStringList& options = {}) const
    {
        return cli(QStringList{"shell", unique, "--host", host} + options + QStringList{"--", "sh", "-c", script});
    }
    lab::Outcome container(const QString& verb, const QStringList& options = {}) const
    {
        return cli(QStringList{"container", verb, unique, "--host", host} + options);
    }
};

} // namespace rockyard
