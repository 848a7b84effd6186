#include "core/recipes/BuildContext.h"

#include "core/base/Files.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rockyard {
namespace {

QStringList namesIn(QString script)
{
    static const QRegularExpression use(R"(rockyard-tool ([a-z-]+)|/opt/rockyard/lib/([\w.+-]+))");
    QStringList names;
    if (script.contains("rockyard-sh")) {
        names << "shell.sh";
        script += '\n' + documentedHelpers().join('\n');
    }
    for (const QRegularExpressionMatch& match : use.globalMatch(script)) {
        names << (match.hasCaptured(1) ? match.captured(1) + ".sh" : match.captured(2));
    }
    return names;
}

} // namespace

QString BuildContext::add(const QString& path, const QString& text)
{
    // A component may have the name of a stage.
    QString free = path;
    while (m_files.value(free, text) != text) {
        free.insert(free.lastIndexOf('.'), '+');
    }
    m_files[free] = text;
    return scriptFolder + free.section('/', -1);
}

QString BuildContext::addScript(const QString& name, const QStringList& commands)
{
    return "sh " + add("steps/" + name + ".sh", commands.join(" &&\n") + '\n');
}

QStringList BuildContext::shortened(const QString& name, const QStringList& commands)
{
    const auto isShort = [](const QString& command) {
        return command.size() <= longestCommand && !command.contains('\n');
    };
    return commands.size() <= 3 && std::ranges::all_of(commands, isShort) ? commands
                                                                          : QStringList{addScript(name, commands)};
}

TextMap BuildContext::filesUsedBy(const QStringList& commands)
{
    static const QRegularExpression directive("^ *# shellcheck .*\n", QRegularExpression::MultilineOption);
    TextMap used;
    for (QStringList names = namesIn(commands.join('\n')); !names.isEmpty();) {
        const QString name = names.takeLast();
        const QString resource = ":/scripts/recipes/" + name;
        if (const QString path = "helpers/" + name; !used.contains(path) && QFileInfo(resource).isFile()) {
            const QString code = hostScript("recipes/" + name.chopped(3));
            used[path] = m_withComments ? readTextFile(resource).remove(directive) : code;
            names << namesIn(code);
        }
        for (const QString& path : {"steps/" + name, "patches/" + name}) {
            if (m_files.contains(path) && !used.contains(path)) {
                used[path] = m_files[path];
                names << (name.endsWith(".sh") ? namesIn(used[path]) : QStringList());
            }
        }
    }
    m_files.insert(used);
    return used;
}

QStringList documentedHelpers()
{
    return {"rockyard-tool build-wheel", "rockyard-tool build-needs", "rockyard-tool edit", "rockyard-tool version"};
}

QStringList fileWritingCommands(const QString& path, const QString& text)
{
    constexpr qsizetype mostBytes = 45'000; // In base64, just under the 65,535 characters of a Dockerfile's line.
    static const QRegularExpression unprintable(R"([\x00-\x08\x0b-\x1f]|<<|[^\n]\z)");
    // Each line is a word of its own, since no builder but the newest has heredocs.
    QStringList words{R"(printf '%s\n')"};
    std::ranges::transform(text.chopped(1).split('\n'), std::back_inserter(words), shellQuote);
    if (const QString command = words.join(" \\\n        ") + " >" + path;
        command.toUtf8().size() < mostBytes && !text.contains(unprintable)) {
        return {command};
    }
    const QByteArray bytes = text.toUtf8();
    QStringList commands;
    for (qsizetype start = 0; start < bytes.size(); start += mostBytes) {
        commands << QString("echo %1 | base64 -d %2%3")
                        .arg(bytes.mid(start, mostBytes).toBase64(), start == 0 ? ">" : ">>", path);
    }
    return commands;
}

} // namespace rockyard
