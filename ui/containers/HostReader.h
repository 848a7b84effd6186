#pragma once

#include "ui/hosts/HostBoard.h"

namespace rockyard {

/// Runs `read` for each of these hosts that is ready, many at a time, on the connections that the board has made.
/// One host's failure stops no other.
Task readReadyHosts(QObject* receiver, const HostBoard& board, const QStringList& names,
                    const std::function<void(const HostSession&, const TaskContext&)>& read,
                    const ErrorHandler& failed);

} // namespace rockyard
