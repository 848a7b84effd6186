#pragma once

#include "tests/gtest/Matchers.h"

#include <QUuid>

namespace rockyard {

/// Holds a build's step until the test lets it go. Builds reach the lab's git server, so a ref is the signal.
class Gate {
public:
    Gate() = default;
    /// A test that fails must not leave its build spinning.
    ~Gate() { open(); }
    Q_DISABLE_COPY_MOVE(Gate)

    /// A command for the step, which needs git.
    QString isOpen() const
    {
        return QString("git ls-remote --exit-code %1 %2 >/dev/null").arg(lab::opsRepository, m_ref);
    }
    void open() const { lab::push("main", m_ref); }

private:
    QString m_ref = "refs/gates/" + QUuid::createUuid().toString(QUuid::Id128);
};

/// As the host's shell reads it.
inline QString jobFolder(const QString& id)
{
    return "~/.local/state/rockyard/jobs/$(cat /etc/machine-id)/" + id;
}

/// A desktop with one lab host, and short ways to build and run on it.
class HostUnderTest : public lab::Desktop {
public:
    explicit HostUnderTest(QString name) : host(std::move(name)) { addHost(host); }

    lab::Outcome build(const QString& lines, const QStringList& options = {},
                       const QString& base = "debian:12-slim") const
    {
        const QString recipe =
            write("recipe.yaml", QString("format: 1\nname: %1\nbase: %2\n").arg(unique, base) + lines);
        return cli(QStringList{"build", recipe, "--host", host, "--json"} + options);
    }

    lab::Outcome run(const QString& image, const QString& script, const QStringList& options = {}) const
    {
        return cli(QStringList{"run", image, "--host", host} + options + QStringList{"--", "sh", "-c", script});
    }

    /// Gives up as soon as the job has ended without it.
    static bool logShows(const QString& id, const QString& text)
    {
        const auto shows = [&] { return cli({"job", "logs", id}).out.contains(text); };
        const auto hasEnded = [&] { return cli({"job", "show", id, "--json"}).json()["finishedAt"].isString(); };
        return eventually([&] { return shows() || hasEnded(); }, behindOthers) && shows();
    }

    /// Asks the host's engine directly.
    QString engine(const QString& arguments) const
    {
        return lab::onHost(host == "local" ? "desktop" : host,
                           "$(command -v docker || command -v podman) " + arguments);
    }

    /// For a test that counts on the cache. BuildKit finds nothing cached after a step that was first run for another
    /// build, as long as that build goes on. On this base, no other test has a step in common.
    QString unsharedBase(const QString& base) const
    {
        QString name = "lab/unshared:" + unique;
        lab::onHost(
            host,
            QString("printf 'FROM %1\\nENV OWNER=%2\\n' | $(command -v docker || command -v podman) build -q -t %3 -")
                .arg(base, unique, name));
        return name;
    }

    /// From another host, as a nightly job would. The image has the variable DAY.
    static void publishBase(const QString& name, const QString& day)
    {
        lab::onHost("nvidia", QString("printf 'FROM debian:12-slim\\nENV DAY=%2\\n' | docker build -q -t %1 - && "
                                      "docker push %1 && docker rmi --no-prune %1")
                                  .arg(name, day));
    }

    QString tag() const { return "rockyard/" + unique + ":dev"; }

    const QString host;
    /// The recipe's name. In a step, it also keeps that step out of the cache.
    const QString unique = "t" + QUuid::createUuid().toString(QUuid::Id128).left(8);
};

inline QString opsAt(const QString& version)
{
    return QString("components:\n  ops: {kind: python-git, source: '%1', version: '%2'}\n")
        .arg(lab::opsRepository, version);
}

} // namespace rockyard
