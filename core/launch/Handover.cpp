#include "core/launch/Handover.h"

#include "core/base/LooseJson.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>
#include <QUrl>

namespace rockyard {
namespace {

bool startFirstThatExists(const QList<QStringList>& programs, const QStringList& arguments)
{
    return std::ranges::any_of(programs, [&](const QStringList& words) {
        const QString path = words.isEmpty() ? QString() : QStandardPaths::findExecutable(words.front());
        return !path.isEmpty() && QProcess::startDetached(path, words.mid(1) + arguments);
    });
}

QString jsonInHex(const QJsonObject& json)
{
    return compactJson(json).toUtf8().toHex();
}

} // namespace

void openInTerminal(const Container& container)
{
    const QString beside = QStandardPaths::findExecutable("rockyard-cli", {QCoreApplication::applicationDirPath()});
    QStringList shell{beside.isEmpty() ? "rockyard-cli" : beside, "shell", container.name, "--host", container.host};
    if (!container.isOurs) {
        shell << "--foreign";
    }
    // Some terminals are served by a process that has not got our environment.
    for (const char* name : {"ROCKYARD_HOME", "ROCKYARD_SSH_CONFIG"}) {
        if (qEnvironmentVariableIsSet(name)) {
            shell = QStringList{"env", name + ('=' + qEnvironmentVariable(name))} + shell;
        }
    }
    QList<QStringList> terminals{QProcess::splitCommand(qEnvironmentVariable("TERMINAL")),
                                 {"xdg-terminal-exec"},
                                 {"x-terminal-emulator"},
                                 {"gnome-terminal"},
                                 {"konsole"},
                                 {"xterm"}};
    const QMap<QString, QStringList> lead{{"xdg-terminal-exec", {}},
                                          {"kitty", {}},
                                          {"foot", {}},
                                          {"gnome-terminal", {"--"}},
                                          {"ptyxis", {"--"}},
                                          {"xfce4-terminal", {"-x"}},
                                          {"terminator", {"-x"}},
                                          {"mate-terminal", {"-x"}}};
    for (QStringList& words : terminals) {
        if (words.size() == 1) {
            words << lead.value(words.front().section('/', -1), {"-e"});
        }
    }
    if (!startFirstThatExists(terminals, QStringList{"sh", "-c", hostScript("launch/hold-on-failure"), "sh"} + shell)) {
        throw Error(tr("No terminal program was found."), tr("Name yours in the variable TERMINAL, or run this in it:"),
                    shellJoin(shell));
    }
}

QString vsCodeAddress(const Host& host, const Container& container)
{
    QString authority = "attached-container+" + jsonInHex({{"containerName", '/' + container.name}});
    if (!host.isLocal()) {
        QJsonObject login{{"hostName", host.address}};
        if (!host.user.isEmpty()) {
            login["user"] = host.user;
        }
        if (host.port != 0) {
            login["port"] = host.port;
        }
        authority += "@ssh-remote+" + jsonInHex(login);
    }
    return "vscode-remote://" + authority + QUrl::toPercentEncoding(container.workFolder, "/");
}

void openInVsCode(const Host& host, const Container& container)
{
    const QStringList arguments{"--folder-uri", vsCodeAddress(host, container)};
    if (!startFirstThatExists({{"code"}, {"code-insiders"}, {"cursor"}}, arguments)) {
        throw Error(tr("VS Code was not found."),
                    tr("Install it with its Dev Containers and Remote SSH extensions, and put 'code' on your PATH."),
                    shellJoin(QStringList{"code"} + arguments));
    }
}

} // namespace rockyard
