#pragma once

#include "core/base/Descriptor.h"
#include "core/base/Translation.h"

#include <QByteArray>

#include <array>
#include <optional>
#include <sys/types.h>

namespace rockyard {

/// `sh -c LINE` in a session of its own. QProcess can't do this job: it needs an event loop, and has no terminals.
class ChildProcess {
public:
    /// `streams` become its standard input, output and error.
    ChildProcess(const QByteArray& line, const std::array<int, 3>& streams);
    /// The pseudo-terminal at `terminalPath` becomes its controlling terminal.
    ChildProcess(const QByteArray& line, const QByteArray& terminalPath);
    /// Ends it and its process group, if it still runs.
    ~ChildProcess();
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// Nothing while it runs, and 128 plus the number for a signal.
    std::optional<int> exitStatus();

private:
    pid_t m_pid = 0;
    std::optional<int> m_status;
};

/// Two connected stream sockets. Unlike a pipe's ends, they can be written without SIGPIPE.
std::pair<Descriptor, Descriptor> socketPair();

/// Throws an Error that names `action` and errno.
[[noreturn]] void throwSystemError(const QString& action);

} // namespace rockyard
