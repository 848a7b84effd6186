#include "core/remote/ChildProcess.h"

#include "core/base/Error.h"
#include "core/base/Platform.h"

#include <QScopeGuard>

#include <csignal>
#include <fcntl.h>
#include <functional>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>

namespace rockyard {
namespace {

pid_t spawnShell(QByteArray line, const std::function<void(posix_spawn_file_actions_t*)>& attachStreams)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    const auto release = qScopeGuard([&] {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    });
    attachStreams(&actions);
    closeOtherDescriptors(actions);

    sigset_t signalSet;
    sigemptyset(&signalSet);
    posix_spawnattr_setsigmask(&attributes, &signalSet);
    sigfillset(&signalSet);
    posix_spawnattr_setsigdefault(&attributes, &signalSet);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    QByteArray shell = "/bin/sh";
    QByteArray option = "-c";
    const std::array<char*, 4> arguments{shell.data(), option.data(), line.data(), nullptr};
    pid_t pid = 0;
    if (const int problem = posix_spawn(&pid, shell.constData(), &actions, &attributes, arguments.data(), environ)) {
        errno = problem;
        throwSystemError(tr("start a shell"));
    }
    return pid;
}

} // namespace

ChildProcess::ChildProcess(const QByteArray& line, const std::array<int, 3>& streams)
    : m_pid(spawnShell(line, [&streams](posix_spawn_file_actions_t* actions) {
          for (int number = 0; number < 3; ++number) {
              posix_spawn_file_actions_adddup2(actions, streams.at(number), number);
          }
      }))
{
}

ChildProcess::ChildProcess(const QByteArray& line, const QByteArray& terminalPath)
    : m_pid(spawnShell("export TERM=xterm-256color; " + line, [&terminalPath](posix_spawn_file_actions_t* actions) {
          posix_spawn_file_actions_addopen(actions, 0, terminalPath.constData(), O_RDWR, 0);
          posix_spawn_file_actions_adddup2(actions, 0, 1);
          posix_spawn_file_actions_adddup2(actions, 0, 2);
      }))
{
}

ChildProcess::~ChildProcess()
{
    if (exitStatus()) {
        return;
    }
    kill(-m_pid, SIGTERM);
    for (int waited = 0; waited < 100; ++waited) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        if (exitStatus()) {
            return;
        }
    }
    kill(-m_pid, SIGKILL);
    waitpid(m_pid, nullptr, 0);
}

std::optional<int> ChildProcess::exitStatus()
{
    int status = 0;
    if (!m_status && waitpid(m_pid, &status, WNOHANG) != 0) {
        m_status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return m_status;
}

std::pair<Descriptor, Descriptor> socketPair()
{
    if (auto ends = connectedSockets()) {
        return {std::move(ends->front()), std::move(ends->back())};
    }
    throwSystemError(tr("open a socket"));
}

void throwSystemError(const QString& action)
{
    throw Error(tr("This computer could not %1: %2.").arg(action, qt_error_string(errno)),
                tr("Close other programs or raise the limits shown by 'ulimit -a', then try again."));
}

} // namespace rockyard
