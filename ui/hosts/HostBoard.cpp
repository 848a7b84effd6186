#include "ui/hosts/HostBoard.h"

#include "core/backends/EngineProbe.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

using std::chrono::milliseconds;

template <class Slot>
void setUpDelay(QTimer& timer, milliseconds delay, HostBoard* board, Slot slot)
{
    timer.setSingleShot(true);
    timer.setInterval(delay);
    QObject::connect(&timer, &QTimer::timeout, board, slot);
}

// Only these are tried again: a login that was refused would get its account locked.
bool mayMendByItself(const ProbeResult& result)
{
    const std::optional<EngineProblem> problem = result.facts ? result.facts->engineProblem : std::nullopt;
    return result.unreachable || (problem && hasTimedOut(*problem));
}

bool needsAnotherProbe(const Host& before, const Host& after)
{
    return before.login() != after.login() || before.engine != after.engine || before.sudo != after.sudo ||
           before.slurm != after.slurm;
}

} // namespace

HostBoard::HostBoard(Services& services) : m_services(services)
{
    setUpDelay(m_rereadDelay, milliseconds(200), this, &HostBoard::rereadAfterOutsideChange);
    // The window gets to paint before a thousand logins compete with it.
    setUpDelay(m_probeDelay, milliseconds(50), this, &HostBoard::startProbes);
    setUpDelay(m_newsDelay, milliseconds(100), this, [this] {
        Q_EMIT changed();
        if (!m_answered.isEmpty()) {
            Q_EMIT hostsAnswered(std::exchange(m_answered, {}));
        }
    });
    m_databaseWatch.addPath(services.database.path());
    connect(&m_databaseWatch, &QFileSystemWatcher::fileChanged, this, [this] {
        if (!m_rereadDelay.isActive()) {
            m_rereadDelay.start();
        }
    });
    connect(&m_pulse, &QTimer::timeout, this, &HostBoard::checkHosts);
    m_pulse.start(milliseconds(500));
    m_firstReading = std::async(std::launch::async, &Database::hosts, &services.database);
}

const HostBoard::Entry* HostBoard::find(const QString& name) const
{
    return m_places.contains(name) ? &m_entries[m_places[name]] : nullptr;
}

HostBoard::Entry* HostBoard::entryOf(const QString& name)
{
    return m_places.contains(name) ? &m_entries[m_places[name]] : nullptr;
}

QStringList HostBoard::namesOf(const std::function<bool(const Entry&)>& wanted) const
{
    QStringList names;
    for (const Entry& entry : m_entries) {
        if (wanted(entry)) {
            names << entry.host.name;
        }
    }
    return names;
}

void HostBoard::reload()
{
    m_rereading.cancel();
    try {
        takeInventory(m_firstReading.valid() ? m_firstReading.get() : m_services.database.hosts());
    } catch (const Error& error) {
        Q_EMIT inventoryFailed(error);
    }
}

void HostBoard::rereadAfterOutsideChange()
{
    Q_EMIT databaseChanged();
    m_rereading.cancel();
    m_rereading = startTask(
        this, [&database = m_services.database](const TaskContext&) { return database.hosts(); },
        [this](const std::vector<Host>& hosts) {
            if (!std::ranges::equal(hosts, m_entries, {}, {}, &Entry::host)) {
                takeInventory(hosts);
            }
        },
        [this](const Error& error) { Q_EMIT inventoryFailed(error); });
}

void HostBoard::takeInventory(const std::vector<Host>& hosts)
{
    std::vector<Entry> entries;
    entries.reserve(hosts.size());
    QHash<QString, std::size_t> places;
    QStringList fresh;
    for (const Host& host : hosts) {
        Entry* known = entryOf(host.name);
        if (known && known->host.login() != host.login()) {
            m_toDisconnect << host.name;
        }
        const bool holds = known && !needsAnotherProbe(known->host, host);
        if (!holds) {
            fresh << host.name;
        }
        places[host.name] = entries.size();
        Entry& entry = entries.emplace_back(holds ? std::move(*known) : Entry());
        if (std::exchange(entry.host, host) != host) {
            entry.revision = ++m_counter;
        }
        m_places.remove(host.name);
    }
    m_toDisconnect << m_places.keys();
    m_entries = std::move(entries);
    m_places = places;
    probe(fresh);
    Q_EMIT inventoryRead();
}

void HostBoard::probe(const QStringList& names)
{
    m_services.connections.allowNewTries();
    for (const QString& name : names) {
        if (Entry* entry = entryOf(name)) {
            entry->probing = true;
            entry->probeNumber = entry->revision = ++m_counter;
            m_toProbe << name;
        }
    }
    m_probeDelay.start();
    Q_EMIT changed();
}

void HostBoard::reconnect(const QStringList& names)
{
    m_toDisconnect << names;
    probe(names);
}

void HostBoard::probeAll()
{
    reload();
    probe(namesOf([](const Entry& entry) { return !entry.probing; }));
}

void HostBoard::probeAfterLogin(const QString& name)
{
    probe(namesOf([&name](const Entry& entry) {
        const std::optional<LoginQuestion>& question = entry.result.question;
        return entry.host.name == name ||
               (question && (question->kind == LoginQuestion::Kind::Passphrase ||
                             question->subject == LoginQuestion::lockedKeychain || question->host != entry.host.name));
    }));
}

// Only a host's key stays answered if the login is given up, so any other question would be asked first again.
void HostBoard::recordQuestion(const QString& name, const LoginQuestion& question)
{
    Entry* entry = entryOf(name);
    if (entry && entry->result.question && entry->result.question->kind == LoginQuestion::Kind::HostKey) {
        entry->result.question = question;
        touch(*entry);
    }
}

void HostBoard::recordCluster(const QString& name, const Cluster& cluster)
{
    if (Entry* entry = entryOf(name); entry && entry->result.facts) {
        auto facts = std::make_shared<HostFacts>(*entry->result.facts);
        facts->cluster = cluster;
        entry->result.facts = facts;
        touch(*entry);
    }
}

void HostBoard::startProbes()
{
    std::vector<Host> hosts;
    QHash<QString, quint64> numbers;
    for (const QString& name : std::exchange(m_toProbe, {})) {
        if (const Entry* entry = find(name); entry && !numbers.contains(name)) {
            hosts.push_back(entry->host);
            numbers[name] = entry->probeNumber;
        }
    }
    const auto work = [this, &services = m_services, hosts, numbers,
                       closing = std::exchange(m_toDisconnect, {})](const TaskContext& task) {
        for (const QString& name : closing) {
            services.connections.forget(name);
        }
        const auto report = [&](const ProbeResult& result) {
            task.post([this, result, number = numbers[result.hostName]] { record(result, number); });
        };
        probeHosts(services, hosts, report, task.stop());
    };
    startWorker(this, work, [this](const Error& error) { Q_EMIT inventoryFailed(error); });
}

void HostBoard::record(const ProbeResult& result, quint64 probeNumber)
{
    Entry* entry = entryOf(result.hostName);
    if (!entry || entry->probeNumber != probeNumber) {
        return;
    }
    entry->result = result;
    entry->probing = false;
    entry->sampling = false;
    entry->failures = mayMendByItself(result) ? entry->failures + 1 : 0;
    recordUse(*entry, result.use);
    if (result.facts) {
        m_answered << result.hostName;
    }
}

void addSample(UseHistory& history, const GpuUse& now, const Gpu& gpu)
{
    const auto [used, total] = now.memory(gpu).value_or(std::pair(0, 1));
    history.push_back({static_cast<float>(now.busyPercent.value_or(0)) / 100,
                       static_cast<float>(used) / static_cast<float>(std::max<qint64>(total, 1))});
    if (history.size() > useHistoryLength) {
        history.pop_front();
    }
}

void HostBoard::recordUse(Entry& entry, const LiveUse& use)
{
    entry.result.use = use;
    entry.heardAt = Clock::now();
    for (const GpuParts& parts : entry.result.facts ? entry.result.facts->wholeGpus() : std::vector<GpuParts>()) {
        addSample(entry.history[parts.front().pci], use.of(parts.front()), parts.front());
    }
    touch(entry);
}

void HostBoard::touch(Entry& entry)
{
    entry.revision = ++m_counter;
    if (!m_newsDelay.isActive()) {
        m_newsDelay.start();
    }
}

void HostBoard::setPolling(Polling polling, const QString& watched)
{
    m_polling = polling;
    m_watched = watched;
}

void HostBoard::checkHosts()
{
    const milliseconds quickest(m_polling == Polling::Fast ? 3000 : 30'000);
    // At most 50 hosts a second, however many there are.
    const milliseconds forTheRest = std::max(quickest, quickest * static_cast<int>(m_entries.size()) / 150);
    const auto now = Clock::now();
    std::vector<Entry*> due;
    for (Entry& entry : m_entries) {
        const std::shared_ptr<Connection> connection = entry.result.connection.lock();
        if (entry.probing) {
            continue;
        }
        if (entry.result.facts && !(connection && connection->isAlive())) {
            entry.result = {.hostName = entry.host.name, .error = lostConnection(entry.host.name), .unreachable = true};
            entry.heardAt = now;
            touch(entry);
        } else if (mayMendByItself(entry.result)) {
            if (now < entry.heardAt + reconnectDelay(entry.failures)) {
                continue;
            }
            entry.probing = true;
            m_toProbe << entry.host.name;
            m_probeDelay.start();
        } else if (entry.result.facts && !entry.result.facts->gpus.empty() && !entry.sampling &&
                   m_polling != Polling::Off &&
                   now > entry.heardAt + (entry.host.name == m_watched ? quickest : forTheRest)) {
            due.push_back(&entry);
        }
    }
    if (!due.empty()) {
        sample(due);
    }
}

void HostBoard::sample(const std::vector<Entry*>& due)
{
    std::vector<std::pair<ProbeResult, quint64>> hosts;
    for (Entry* entry : due) {
        entry->sampling = true;
        hosts.emplace_back(entry->result, entry->probeNumber);
    }
    const auto take = [this](const QString& name, quint64 probeNumber, const std::optional<LiveUse>& use) {
        if (Entry* entry = entryOf(name); entry && entry->probeNumber == probeNumber) {
            entry->sampling = false;
            entry->heardAt = Clock::now();
            if (use && entry->result.facts) {
                recordUse(*entry, *use);
            }
        }
    };
    const auto work = [hosts = std::move(hosts), take](const TaskContext& task) {
        runConcurrently(hosts.size(), [&](std::size_t index) {
            const ProbeResult& last = hosts[index].first;
            std::optional<LiveUse> use;
            try {
                if (const auto connection = last.connection.lock(); connection && last.facts) {
                    use = refreshLiveUse(*connection, *last.facts, last.use, task.stop());
                }
            } catch (const Error& problem) {
                spdlog::debug("{}", problem.what()); // A lost connection shows at the next check.
            }
            task.post([take, name = last.hostName, number = hosts[index].second, use] { take(name, number, use); });
        });
    };
    startWorker(this, work, [this](const Error& error) { Q_EMIT inventoryFailed(error); });
}

} // namespace rockyard
