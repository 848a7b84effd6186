#include "core/launch/Containers.h"

#include "core/base/Json.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"

#include <QUuid>

namespace rockyard {

QString ownerLabel(const Account& account)
{
    return QString("org.rockyard.owner=%1").arg(account.uid);
}

std::vector<Container> listContainers(const HostSession& host, const std::stop_token& stop)
{
    const QStringList arguments = QStringList{ownerLabel(host.facts.account)} + host.facts.requireEngine().command;
    const CommandResult result = host.connection->run({hostScript({"list-containers"}), arguments}, stop);
    if (result.status != 0) {
        throw Error(QString("The engine on %1 could not list its containers.").arg(host.facts.hostName),
                    "Check that it is running.", result.complaint());
    }
    return fromJsonArray(QJsonDocument::fromJson(result.out).array(), [&host](const QJsonObject& json) {
        const QJsonValue labels = json["Config"]["Labels"];
        return Container{.host = host.facts.hostName,
                         .name = json["Name"].toString().section('/', -1),
                         .image = plainText(labels[containerImageLabel].toString().toUtf8()),
                         .running = json["State"]["Running"].toBool(),
                         .createdAt = QDateTime::fromString(json["Created"].toString(), Qt::ISODateWithMs),
                         .settingsHash = labels[containerSettingsLabel].toString()};
    });
}

Container findContainer(const HostSession& host, const QString& name, const std::stop_token& stop)
{
    QStringList names;
    for (const Container& container : listContainers(host, stop)) {
        if (container.name == name) {
            return container;
        }
        names << container.name;
    }
    throw Error(QString("You have launched no container called '%1' on %2.").arg(name, host.facts.hostName),
                names.isEmpty() ? "Launch one first." : suggestion(name, names));
}

void startContainer(const HostSession& host, const Container& container, const std::stop_token& stop)
{
    if (!container.running) {
        host.askEngine({"start", container.name}, "start " + container.name, stop);
    }
}

void stopContainer(const HostSession& host, const Container& container, const std::stop_token& stop)
{
    host.askEngine({"stop", "-t", "3", container.name}, "stop " + container.name, stop);
}

void removeContainer(const HostSession& host, const Container& container, const std::stop_token& stop)
{
    stopContainer(host, container, stop);
    host.askEngine({"rm", container.name}, "remove " + container.name, stop);
}

Channel openShell(const HostSession& host, const ShellRequest& request, const std::stop_token& stop)
{
    startContainer(host, findContainer(host, request.container, stop), stop);
    const QStringList& engine = host.facts.requireEngine().command;
    const QString mark = "ROCKYARD_SHELL=" + QUuid::createUuid().toString(QUuid::Id128);
    QStringList words = engine + QStringList{"exec", "--interactive", "--env", mark};
    if (request.terminal) {
        // The default keys for detaching start with Ctrl-P, which shells and editors need.
        words << "--tty" << "--env" << "TERM=xterm-256color" << "--detach-keys=ctrl-^,ctrl-^";
    }
    if (request.asRoot) {
        words << "--user" << "0:0" << "--env" << "HOME=/root" << "--env" << "USER=root";
    }
    words << request.container;
    if (request.command.isEmpty()) {
        // Not a login shell: /etc/profile would reset the image's PATH.
        words << "/bin/sh" << "-c"
              << R"sh([ "$PWD" != / ] || cd; export LANG="${LANG:-C.UTF-8}"; exec "$(command -v bash || echo sh)")sh";
    }
    const QStringList identity{shellJoin(engine), request.container, request.asRoot ? "0:0" : "", mark};
    return host.connection->open(
        {hostScript({"container-shell"}), identity + words + request.command, request.terminal});
}

} // namespace rockyard
