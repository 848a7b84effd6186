#include "app/cli/Console.h"

#include "core/base/LogFilter.h"

#include <QScopeGuard>

#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace rockyard::cli {

void writeBytes(int descriptor, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.sliced(written);
        } else if (errno == EAGAIN || errno == EINTR) {
            pollfd writable{descriptor, POLLOUT, 0};
            poll(&writable, 1, 100);
        } else if (descriptor == STDERR_FILENO) {
            return;
        } else if (errno == EPIPE) {
            throw Cancelled();
        } else {
            throw Error(QString("Can't write the output: %1.").arg(qt_error_string(errno)),
                        "Check the file or pipe that the output goes to.");
        }
    }
}

std::function<void(const QByteArray&)> logWriter(int descriptor)
{
    return [descriptor, terminal = isatty(descriptor) == 1, filter = LogFilter()](const QByteArray& bytes) mutable {
        writeBytes(descriptor, terminal ? filter.feed(bytes) : bytes);
    };
}

void printLine(const QString& text)
{
    writeBytes(STDOUT_FILENO, (text + '\n').toUtf8());
}

void printJson(const Json& value)
{
    printLine(jsonText(value, 4));
}

void printSection(const QString& heading, const QList<QStringList>& rows)
{
    if (!rows.isEmpty()) {
        printLine('\n' + heading);
        printTable(rows, "  ");
    }
}

void printSection(const QString& heading, const QStringList& lines)
{
    QList<QStringList> rows;
    std::ranges::transform(lines, std::back_inserter(rows), [](const QString& line) { return QStringList{line}; });
    printSection(heading, rows);
}

int printResult(const Context& context, const Json& value, const QString& text)
{
    context.json ? printJson(value) : printLine(text);
    return 0;
}

int printResult(const Context& context, const Json& value, const QList<QStringList>& rows)
{
    context.json ? printJson(value) : printTable(rows);
    return 0;
}

void printTable(const QList<QStringList>& rows, const QString& indent)
{
    QList<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column) {
            line += row[column].leftJustified(widths[column] + 2);
        }
        while (line.endsWith(' ')) {
            line.chop(1);
        }
        printLine(indent + line);
    }
}

void printNote(const QString& text)
{
    writeBytes(STDERR_FILENO, (text + '\n').toUtf8());
}

void printError(const Error& error)
{
    printNote(error.summary());
    if (!error.detail().isEmpty()) {
        printNote(indented(error.detail()));
    }
    printNote(error.advice());
}

QString indented(const QString& text)
{
    return "  | " + text.split('\n').join("\n  | ");
}

bool canAsk()
{
    return isatty(STDIN_FILENO) == 1 && isatty(STDERR_FILENO) == 1;
}

QString ask(const QString& prompt, Echo echo, const std::stop_token& stop)
{
    termios usual{};
    const bool terminal = tcgetattr(STDIN_FILENO, &usual) == 0;
    const auto restore = qScopeGuard([&] { tcsetattr(STDIN_FILENO, TCSANOW, &usual); });
    if (terminal) {
        termios asking = usual;
        if (echo == Echo::Off) {
            asking.c_lflag = (asking.c_lflag & ~ECHO) | ECHONL;
        }
        tcsetattr(STDIN_FILENO, TCSANOW, &asking);
        writeBytes(STDERR_FILENO, prompt.toUtf8());
    }
    QByteArray line;
    for (;;) {
        throwIfStopped(stop);
        pollfd readable{STDIN_FILENO, POLLIN, 0};
        if (poll(&readable, 1, 100) <= 0) {
            continue;
        }
        char byte = 0;
        if (read(STDIN_FILENO, &byte, 1) != 1 || byte == '\n') {
            return QString::fromUtf8(line.endsWith('\r') ? line.chopped(1) : line);
        }
        line += byte;
    }
}

} // namespace rockyard::cli
