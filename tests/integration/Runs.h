#pragma once

#include "tests/integration/Builds.h"
#include "tests/support/Commands.h"

namespace rockyard {

/// A desktop with one lab host, and short ways to submit runs to it. It ends those that are left.
class RunningHost : public HostUnderTest {
public:
    using HostUnderTest::HostUnderTest;
    ~RunningHost()
    {
        for (const QString& id : m_detached) {
            if (!hasEnded(id)) {
                cli({"job", "cancel", id, "--all"});
            }
        }
    }
    Q_DISABLE_COPY_MOVE(RunningHost)

    QStringList submitting(const QString& script, const QStringList& options = {}, const QString& hosts = {}) const
    {
        return QStringList{"submit", image, "--host", hosts.isEmpty() ? host : hosts} + options +
               QStringList{"--", "sh", "-c", script};
    }

    /// Gives the ids.
    QStringList detach(const QString& script, const QStringList& options = {}, const QString& hosts = {})
    {
        const lab::Outcome submitted = cli(submitting(script, options + QStringList{"--detach"}, hosts));
        EXPECT_TRUE(exitsWith(submitted, 0));
        const QStringList ids = submitted.out.split('\n', Qt::SkipEmptyParts);
        m_detached << ids.mid(0, 1);
        return ids.isEmpty() ? QStringList{"none"} : ids;
    }

    /// A command that goes on until `release`.
    static QString held() { return "until rm $ROCKYARD_OUTPUT/go 2>/dev/null; do sleep 0.1; done"; }
    static void release(const QString& id)
    {
        const QJsonDocument run = show(id);
        lab::onHost(run["host"].toString(), "touch " + run["outputFolder"].toString() + "/go");
    }

    static QJsonDocument show(const QString& id) { return cli({"job", "show", id, "--json"}).json(); }
    static QString stateOf(const QString& id) { return show(id)["state"].toString(); }
    static bool hasEnded(const QString& id) { return !QStringList{"queued", "running"}.contains(stateOf(id)); }
    static bool becomes(const QString& id, const QString& state)
    {
        return eventually([&] { return stateOf(id) == state; }, behindOthers, 300);
    }

    QString image = "debian:12-slim";

private:
    QStringList m_detached;
};

/// What the tunnel that a command has announced leads to.
inline QString fetchThroughTunnel(QProcess& command)
{
    QString said;
    const QRegularExpression url(R"(http://127\.0\.0\.1:\d+/)");
    eventually(
        [&] {
            command.waitForReadyRead(50);
            said += command.readAllStandardOutput() + command.readAllStandardError();
            return said.contains(url) && (said.contains("ready") || said.contains("Forwarding"));
        },
        behindOthers);
    return lab::runProgram({"timeout", "100", "busybox", "wget", "-q", "-O", "-", url.match(said).captured()}).out;
}

} // namespace rockyard
