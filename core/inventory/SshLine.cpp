#include "core/inventory/SshLine.h"

#include "core/inventory/HostList.h"
#include "core/model/Destination.h"

#include <QRegularExpression>

namespace rockyard {

Host readAddressOrSshLine(const QString& text)
{
    static const QRegularExpression command(R"(\A\s*(?:[$%>]\s+)?(?:\S*/)?ssh\s+(.*)\z)",
                                            QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression continuation(R"((?<=\s)\\\s+)");
    static const QRegularExpression home(R"(\A\$(?:HOME|\{HOME\})/)");
    const QRegularExpressionMatch line = command.match(text);
    if (!line.hasMatch()) {
        return parseDestination(text);
    }
    const QStringList words = splitWords(line.captured(1).remove(continuation));
    Host host;
    const QStringList others = takeSshOptions(words, host);
    if (others.isEmpty()) {
        throw Error(tr("This ssh command names no host."), tr("End it with the address, as in ssh -p 2222 me@gpu01."));
    }
    // Without that file, the same name may mean another machine.
    if (!words.first(words.indexOf(others.front())).filter(QRegularExpression(R"(\A-[AaCgnqTtvXxY]*F)")).isEmpty()) {
        throw Error(tr("This ssh command has a configuration file of its own."),
                    tr("Include that file in ~/.ssh/config, and give only the host's alias here."));
    }
    // As in ssh, an option counts for more than the destination.
    const Host destination = parseDestination(others.front());
    host.address = destination.address;
    host.user = host.user.isEmpty() ? destination.user : host.user;
    host.port = host.port == 0 ? destination.port : host.port;
    host.keyFile.replace(home, "~/");
    return host;
}

} // namespace rockyard
