#include "core/hosts/Inventory.h"

#include "core/base/Task.h"
#include "core/base/Text.h"
#include "core/remote/SshLogin.h"
#include "core/remote/SshSettings.h"

#include <QDir>
#include <QRegularExpression>

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

void requireMatch(const QString& text, const char* pattern, const QString& what, const QString& advice)
{
    const QRegularExpression form(QRegularExpression::anchoredPattern(pattern),
                                  QRegularExpression::UseUnicodePropertiesOption);
    if (!form.match(text).hasMatch()) {
        throw Error(text.isEmpty() ? QString("The %1 is missing.").arg(what)
                                   : QString("'%1' is not a valid %2.").arg(text, what),
                    advice);
    }
}

Host checkedHost(Host host)
{
    // The address and the user may end up in a ProxyCommand, so they hold nothing that a shell would act on.
    requireMatch(host.address, R"([\w:][\w.:%+/-]{0,252})", "address",
                 "Give a host name, an IP address or an alias from your ssh configuration.");
    requireMatch(host.name, R"(\w[\w.-]{0,62})", "host name",
                 "Use up to 63 letters, digits, dots, dashes and underscores, starting with a letter or a digit.");
    requireMatch(host.user, R"((\w[\w.@-]{0,127})?)", "user name", "Use letters, digits and . _ @ - only.");
    requireMatch(host.engine, "(docker|podman)?", "engine", "Choose docker or podman.");
    if (!host.keyFile.isEmpty()) {
        host.keyFile = QFileInfo(expandHome(host.keyFile, QDir::homePath())).absoluteFilePath();
        requirePrivateKeyFile(host.keyFile);
    }
    for (QString& tag : host.tags) {
        tag = tag.simplified();
    }
    host.tags.removeAll(QString());
    host.tags.removeDuplicates();
    return host;
}

} // namespace

Host parseDestination(const QString& destination)
{
    static const QRegularExpression form(R"(\A(?:ssh://)?(?:(.*)@)?(?:\[(.*)\]|([^:]*)|(.*:.*:.*))(?::([^:]*))?\z)");
    const QRegularExpressionMatch parts = form.match(destination.trimmed());
    Host host;
    host.user = parts.captured(1);
    host.address = parts.captured(2) + parts.captured(3) + parts.captured(4);
    if (!parts.captured(5).isNull()) {
        host.port = parts.captured(5).toInt();
        if (host.port < 1 || host.port > 65535) {
            throw Error(QString("'%1' is not a port.").arg(parts.captured(5)), "Give a number from 1 to 65535.");
        }
    }
    return host;
}

QString formatDestination(const Host& host)
{
    QString text = host.address;
    if (host.port != 0) {
        text = (text.contains(':') ? '[' + text + ']' : text) + ':' + QString::number(host.port);
    }
    return host.user.isEmpty() ? text : host.user + '@' + text;
}

QString nameForAddress(const QString& address)
{
    static const QRegularExpression numeric(R"(^[\d.]+$|:)");
    static const QRegularExpression unfit(R"([^\w.]+)");
    const QString stem = address.contains(numeric) ? address : address.section('.', 0, 0);
    return stem.split(unfit, Qt::SkipEmptyParts).join('-');
}

Host findHost(const Services& services, const QString& name)
{
    QStringList names;
    for (const Host& host : services.database.hosts()) {
        if (host.name.compare(name, Qt::CaseInsensitive) == 0) {
            return host;
        }
        names << host.name;
    }
    throw Error(QString("There is no host called '%1'.").arg(name),
                suggestion(name, names) + " 'rockyard-cli host add' adds one.");
}

std::vector<Host> withSshDefaults(const std::vector<Host>& hosts, const std::stop_token& stop)
{
    return mapConcurrently(hosts, [&stop](Host host) {
        try {
            if (!host.isLocal() && (host.port == 0 || host.user.isEmpty())) {
                const SshSettings settings = resolveSshSettings(host, stop);
                host.port = settings.port;
                host.user = settings.user;
            }
        } catch (const Error& problem) {
            spdlog::warn("{}", problem.what()); // A broken ssh configuration must not hide the inventory.
        }
        return host;
    });
}

Host addHost(const Services& services, Host host)
{
    host = checkedHost(std::move(host));
    if (!services.database.insertHost(host)) {
        throw Error(QString("There is already a host called '%1'.").arg(host.name), "Choose another name.");
    }
    return host;
}

Host updateHost(const Services& services, Host host)
{
    host.name = findHost(services, host.name).name;
    host = checkedHost(std::move(host));
    services.database.updateHost(host);
    return host;
}

void removeHost(Services& services, const QString& name)
{
    const Host host = findHost(services, name);
    if (host.isLocal()) {
        throw Error("The host 'local' is this computer, and can't be removed.", "Name another host.");
    }
    services.database.removeHost(host.name);
    services.connections.forget(host.name);
}

std::shared_ptr<Connection> connectTo(Services& services, const QString& name, const std::stop_token& stop)
{
    return services.connections.to(findHost(services, name), stop);
}

} // namespace rockyard
