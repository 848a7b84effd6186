#include "core/model/Startup.h"

#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

QStringList beginWords(bool lasts, const QString& setup, const QString& command)
{
    return {"/bin/sh", "-c", hostScript("launch/begin"), "sh", lasts ? "lasts" : "", setup, command};
}

QStringList enterWords()
{
    return {"/bin/sh", "-c", hostScript("launch/enter"), "sh"};
}

} // namespace

QStringList Startup::once(const QStringList& given) const
{
    if (setup.isEmpty()) {
        return given.isEmpty() ? QStringList{"/bin/sh", "-c", command} : entrypoint + given;
    }
    return beginWords(false, setup, given.isEmpty() ? command : "exec " + shellJoin(entrypoint + given));
}

QStringList Startup::beforeArguments() const
{
    return {"/bin/sh", "-c", hostScript("launch/begin-batch"), "sh", setup, command, shellJoin(entrypoint)};
}

QStringList Startup::beforeShell(bool lasts) const
{
    return isEmpty() ? enterWords() : enterWords() + beginWords(lasts, setup, command) + enterWords();
}

QStringList Startup::setupAlone() const
{
    return beginWords(true, setup, {});
}

bool isBareShell(const QStringList& words)
{
    static const QRegularExpression shell(R"(\A((/usr)?/bin/)?(ba|z)?sh( -[il]+| --login)*\z)");
    return words.join(' ').contains(shell);
}

} // namespace rockyard
