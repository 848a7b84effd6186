#include "ui/terminal/ShellKeeper.h"

#include "core/inventory/Inventory.h"

namespace rockyard {
namespace {

QString shellKey(const QString& server, const char* field = "")
{
    return "shells/" + server + '/' + field;
}

} // namespace

ShellKeeper::ShellKeeper(Services& services, Preferences& preferences, QObject* parent)
    : QObject(parent), m_services(services), m_preferences(preferences)
{
}

bool ShellKeeper::claim(const QString& server)
{
    QLockFile& lock = m_claims.try_emplace(server, m_services.folders.data + '/' + server + ".lock").first->second;
    lock.setStaleLockTime(0);
    return lock.isLocked() || lock.tryLock();
}

QStringList ShellKeeper::servers()
{
    m_preferences.beginGroup("shells");
    QStringList names = m_preferences.childGroups();
    m_preferences.endGroup();
    std::ranges::sort(names, {}, [this](const QString& server) {
        return m_preferences.value(shellKey(server, "since")).toLongLong();
    });
    return names;
}

std::vector<ShellKeeper::Kept> ShellKeeper::earlierShells()
{
    std::vector<Kept> shells;
    for (const QString& server : servers()) {
        const auto field = [&](const char* name) { return m_preferences.value(shellKey(server, name)); };
        const QString container = field("container").toString();
        QList<int> ports;
        std::ranges::transform(field("ports").toStringList(), std::back_inserter(ports),
                               [](const QString& port) { return port.toInt(); });
        if (!field("closed").toBool() && claim(server)) {
            shells.push_back({{.kind = container.isEmpty() ? ShellTarget::Kind::Host : ShellTarget::Kind::Container,
                               .host = field("host").toString(),
                               .container = container,
                               .launch = {.image = field("image").toString(),
                                          .options = {.ports = ports, .sync = field("sync").toString()}},
                               .asRoot = field("asRoot").toBool(),
                               .allocation = field("allocation").toString()},
                              KeptShell(server)});
        }
    }
    return shells;
}

void ShellKeeper::remember(const ShellTarget& target, const KeptShell& shell)
{
    if (m_preferences.contains(shellKey(shell.server(), "host"))) {
        return;
    }
    claim(shell.server());
    QStringList ports;
    std::ranges::transform(target.launch.options.ports.value_or(QList<int>()), std::back_inserter(ports),
                           [](int port) { return QString::number(port); });
    const std::initializer_list<std::pair<const char*, QVariant>> fields{
        {"allocation", target.allocation},
        {"ports", ports},
        {"host", target.host},
        {"container", target.container},
        {"image", target.launch.image},
        {"sync", target.launch.options.sync.value_or(QString())},
        {"asRoot", target.asRoot},
        {"since", QDateTime::currentMSecsSinceEpoch()}};
    for (const auto& [name, value] : fields) {
        m_preferences.setValue(shellKey(shell.server(), name), value);
    }
}

void ShellKeeper::forget(const KeptShell& shell)
{
    m_preferences.remove(shellKey(shell.server()));
    m_claims.erase(shell.server());
}

void ShellKeeper::end(const KeptShell& shell)
{
    const QString& server = shell.server();
    const QString host = m_preferences.value(shellKey(server, "host")).toString();
    if (host.isEmpty() || m_ending.contains(server)) {
        return;
    }
    m_preferences.setValue(shellKey(server, "closed"), true);
    m_ending << server;
    startTask(
        this,
        [&services = m_services, host, shell](const TaskContext& task) {
            if (services.database.host(host)) {
                shell.close(*connectTo(services, host, task.stop()), task.stop());
            }
        },
        [this, server] {
            m_ending.remove(server);
            forget(KeptShell(server));
        },
        [this, server](const Error&) { m_ending.remove(server); });
}

void ShellKeeper::endClosedShellsOn(const QStringList& hosts)
{
    for (const QString& server : servers()) {
        if (m_preferences.value(shellKey(server, "closed")).toBool() &&
            hosts.contains(m_preferences.value(shellKey(server, "host")).toString())) {
            end(KeptShell(server));
        }
    }
}

} // namespace rockyard
