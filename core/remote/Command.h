#pragma once

#include <QStringList>

#include <optional>

namespace rockyard {

struct TerminalSize {
    int columns = 80;
    int rows = 24;

    bool operator==(const TerminalSize&) const = default;
};

/// A POSIX script and the values that it gets as "$@". On a terminal, a program such as tmux discards the output that
/// is still unread. There `hand_over TEXT` prints what must not be lost, and waits for `terminalAcknowledgement` as
/// input.
struct Command {
    QString script;
    QStringList arguments;
    std::optional<TerminalSize> terminal; ///< Set to run it on a pseudo-terminal.

    static Command program(const QStringList& words, std::optional<TerminalSize> size = {});
};

constexpr const char* terminalAcknowledgement = "\n";

/// What a shell prints that has taken the place of the login's own.
inline constexpr const char* replacedShellSign = "rockyard-met-another-shell";

/// A command in a form that bash, zsh, fish and tcsh all read alike.
struct WrappedCommand {
    QByteArray line;   ///< For the login shell.
    QByteArray input;  ///< To send before any other input.
    QByteArray marker; ///< Printed first on each output. Before it come greetings, then the process id.
};

WrappedCommand wrapForLoginShell(const Command& command);

} // namespace rockyard
