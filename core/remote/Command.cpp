#include "core/remote/Command.h"

#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

#include <QUuid>

namespace rockyard {
namespace {

// All that no login shell treats specially inside single quotes.
constexpr const char* safeInALine = " /._=,:";
// sh reads its input a byte at a time, so there every escape costs three more system calls.
constexpr const char* safeAsInput = R"( !"#$&'()*+,-./:;<=>?@[]^_`{|}~)";

QByteArray asPrintfFormat(const QByteArray& script, QByteArrayView safe)
{
    QByteArray format;
    for (const char byte : script) {
        const auto code = static_cast<unsigned char>(byte);
        if (code < 0x80 && (QChar(code).isLetterOrNumber() || safe.contains(byte))) {
            format += byte;
        } else {
            format += '\\' + QByteArray::number(code, 8).rightJustified(3, '0');
        }
    }
    return format;
}

} // namespace

Command Command::program(const QStringList& words, std::optional<TerminalSize> size)
{
    return {R"(exec "$@")", words, size};
}

WrappedCommand wrapForLoginShell(const Command& command)
{
    const QByteArray marker = "rockyard" + QUuid::createUuid().toByteArray(QUuid::Id128);
    static const QByteArray start = hostScript("remote/start").toUtf8();
    QByteArray script = "set -- " + marker + (command.terminal ? " terminal\n" : " ''\n") + start;
    script += ("set -- " + shellJoin(command.arguments) + '\n' + command.script).toUtf8();

    // A terminal would echo a script sent as input. Elsewhere input is better: no size limit, and not shown by ps.
    if (command.terminal) {
        return {
            R"sh(exec sh -c 'eval "$(printf "$1")"' sh ')sh" + asPrintfFormat(script, safeInALine) + '\'', {}, marker};
    }
    // A start-up file may put another shell in the login's place. That one gets the input, and must run none of it.
    return {R"sh(exec sh -c 'IFS= read -r s;eval "$(printf "${s#*#}")"')sh",
            "echo " + QByteArray(replacedShellSign) + ";exit #" + asPrintfFormat(script, safeAsInput) + '\n', marker};
}

} // namespace rockyard
