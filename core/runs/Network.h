#pragma once

#include "core/base/Text.h"

#include <optional>

namespace rockyard {

inline constexpr const char* reachCheck = "reach";

struct NetworkFinding {
    enum class State { Passed, Warning, Failed, Skipped };

    QString check; ///< reach, rdma, gid, limits, versions, perftest or rccl-tests.
    State state = State::Passed;
    QString text;
    QString advice;
    std::optional<double> gigabits; ///< In a second, as measured.

    bool isTrouble() const { return state == State::Warning || state == State::Failed; }
    QString stateName() const;
    QString title() const;
};

/// One host as the others reach it.
struct NetworkHost {
    QString name;
    QString address;
    QString interface;
    QString mtu;
    qint64 clockLead = 0;
    QString stack;                     ///< The same for two hosts that are one machine.
    QStringList rdmaFiles;             ///< As FileLines reads them.
    QStringList devices;               ///< The active RDMA devices that its container sees.
    std::map<QString, int> gidIndices; ///< Of those among the host's that need one.
    Fields container{QString()};
    std::vector<NetworkFinding> findings;

    /// The one that fits all its devices, if any does.
    std::optional<int> gidIndex() const;
};

struct Network {
    std::vector<NetworkHost> hosts;
    QList<int> ports; ///< Free on the first host.

    /// They point RCCL and Gloo to the route that was found.
    TextMap variablesOf(std::size_t rank) const;
    bool hasFailed() const;
};

} // namespace rockyard
