#include "app/cli/Attach.h"

#include "app/cli/Console.h"

#include <QScopeGuard>

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <thread>

namespace rockyard::cli {
namespace {

void forwardInput(const std::stop_token& stop, const Channel& channel)
{
    const Waker waker;
    const std::stop_callback wakeOnStop(stop, [&waker] { waker.wake(); });
    std::array<char, 65536> buffer;
    while (!stop.stop_requested()) {
        if (const auto size = channel->terminalSize() ? ownTerminal() : std::nullopt) {
            channel->resize(*size);
        }
        std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN, 0}, {waker.descriptor(), POLLIN, 0}}};
        if (poll(watched.data(), watched.size(), 200) <= 0 || watched[0].revents == 0) {
            continue;
        }
        const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
        if (count <= 0) {
            channel->closeInput();
            return;
        }
        channel->write({buffer.data(), count});
        channel->waitForRoom(stop);
    }
}

} // namespace

std::optional<TerminalSize> ownTerminal()
{
    winsize size{};
    if (isatty(STDIN_FILENO) != 1 || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) {
        return std::nullopt;
    }
    return size.ws_col == 0 ? TerminalSize() : TerminalSize{size.ws_col, size.ws_row};
}

int attach(const Channel& channel, QByteArray* captured, const std::stop_token& stop)
{
    termios usual{};
    const bool raw = channel->terminalSize() && tcgetattr(STDIN_FILENO, &usual) == 0;
    if (raw) {
        termios settings = usual;
        cfmakeraw(&settings);
        tcsetattr(STDIN_FILENO, TCSANOW, &settings);
    }
    const auto restore = qScopeGuard([&] {
        if (raw) {
            tcsetattr(STDIN_FILENO, TCSANOW, &usual);
        }
    });
    const std::jthread input(forwardInput, channel);
    for (;;) {
        const Output output = channel->read(stop);
        if (captured) {
            *captured += output.out;
        } else {
            writeBytes(STDOUT_FILENO, output.out);
        }
        writeBytes(STDERR_FILENO, output.err);
        if (output.status) {
            return *output.status;
        }
    }
}

std::optional<TerminalSize> terminalFor(const Context& context)
{
    return context.json ? std::nullopt : ownTerminal();
}

int attachAndReport(const Context& context, const Channel& channel)
{
    QByteArray output;
    const int status = attach(channel, context.json ? &output : nullptr, context.stop);
    if (context.json) {
        printJson({{"status", status}, {"output", QString::fromUtf8(output)}});
    }
    return status;
}

} // namespace rockyard::cli
