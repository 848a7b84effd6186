#include "core/base/Scripts.h"

#include "core/base/Files.h"
#include "core/base/Quoting.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): no script comes twice.
QString joinScripts(const QStringList& names, QStringList& included)
{
    static const QRegularExpression requirements("^# requires: (.*)", QRegularExpression::MultilineOption);
    static const QRegularExpression comment("^ *#( .*)?\n", QRegularExpression::MultilineOption);
    QString joined;
    for (const QString& name : names) {
        if (!included.contains(name)) {
            included << name;
            QString text = readTextFile(":/scripts/" + name + ".sh");
            joined += joinScripts(requirements.match(text).captured(1).split(' ', Qt::SkipEmptyParts), included);
            joined += text.remove(comment);
        }
    }
    return joined;
}

} // namespace

QString hostScript(const QString& name)
{
    return hostScripts({name});
}

QString hostScripts(const QStringList& names)
{
    QStringList included;
    return joinScripts(names, included);
}

QString fixCommand(const QString& name, const QMap<QString, QString>& values)
{
    QString line = hostScript("fixes/" + name).simplified();
    for (const auto& [variable, value] : values.asKeyValueRange()) {
        line.replace("\"$" + variable + '"', shellQuote(value));
    }
    return line;
}

} // namespace rockyard
