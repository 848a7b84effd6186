#pragma once

#include "core/model/Slurm.h"

#include <QDateTime>
#include <QStringList>

#include <tuple>

namespace rockyard {

inline constexpr const char* localHostName = "local";

/// In the order in which a host is tried for them.
inline QStringList knownEngines()
{
    return {"docker", "podman"};
}

/// An entry of the inventory. What is left empty comes from the user's ssh configuration.
struct Host {
    QString name;
    QString address; ///< A name, an IP address or an ssh alias.
    int port = 0;
    QString user;
    QString keyFile;
    QString engine; ///< docker or podman; empty for whichever works.
    QStringList tags;
    QString jump;      ///< Jump hosts, as ssh's -J takes them.
    bool sudo = false; ///< The engine is called through `sudo -n`.
    QString note;
    QDateTime reservedUntil;
    int buildsAtOnce = 1;       ///< A build that compiles waits while this many, of any user, are ahead of it.
    int keepDays = 90;          ///< Then the log of a job that has ended is deleted. Zero for never.
    QString jobFolder;          ///< Empty for the one in the user's home.
    bool hostNetwork = true;    ///< For a build's steps. Otherwise they get the engine's own.
    bool slurm = false;         ///< It is a login node, and all work goes through Slurm.
    SlurmRequest slurmDefaults; ///< For builds. Launches take only the account.

    bool isLocal() const { return name == localHostName; }
    /// All that decides where and as whom it logs in.
    auto login() const { return std::tie(address, port, user, keyFile, jump); }
    bool operator==(const Host&) const = default;
};

} // namespace rockyard
