#include "core/base/Quoting.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace rockyard {
namespace {

// The Dockerfile parser would read these as a flag, JSON, a comment, a heredoc or a continued line.
bool survivesShellForm(const QString& command)
{
    static const QRegularExpression special(R"(\A\s*(--|\[|#|\z)|<<|[\x00-\x1f]|\\\s*\z)");
    return !command.contains(special);
}

} // namespace

QString shellQuote(const QString& text)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_@%+=:,./-]+\z)");
    if (plain.match(text).hasMatch()) {
        return text;
    }
    return '\'' + QString(text).replace('\'', R"('\'')") + '\'';
}

QString shellJoin(const QStringList& words)
{
    QStringList quoted;
    for (const QString& word : words) {
        quoted << shellQuote(word);
    }
    return quoted.join(' ');
}

QString dockerfileQuote(const QString& text)
{
    QString quoted = text;
    quoted.replace('\\', R"(\\)").replace('"', R"(\")").replace('$', R"(\$)");
    // Not every builder's search for heredocs respects quotes.
    return '"' + quoted.replace("<<", R"(<""<)") + '"';
}

QString dockerfileRun(const QStringList& commands, const QStringList& flags, const QString& runner)
{
    const QString start = flags.isEmpty() ? "RUN " : "RUN " + flags.join(' ') + " \\\n    ";
    if (std::ranges::all_of(commands, survivesShellForm)) {
        return start + commands.join(" \\\n    && ");
    }
    QJsonArray call{"/bin/sh", "-ec", "--", commands.join(" && ")};
    if (!runner.isEmpty()) {
        call.prepend(runner);
    }
    return start + QString::fromUtf8(QJsonDocument(call).toJson(QJsonDocument::Compact));
}

} // namespace rockyard
