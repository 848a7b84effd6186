#include "ui/builds/BisectionBoard.h"

#include "core/bisect/Bisect.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace rockyard {

BisectionBoard::BisectionBoard(Services& services, QObject* parent) : QObject(parent), m_services(services)
{
    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    delay->setInterval(500);
    connect(delay, &QTimer::timeout, this, &BisectionBoard::reload);
    // The command line may start one, or leave one when it ends.
    auto* watcher = new QFileSystemWatcher(this);
    connect(watcher, &QFileSystemWatcher::directoryChanged, delay, qOverload<>(&QTimer::start));
    startTask(
        this, [folders = services.folders](const TaskContext&) { return ensureBisectionFolder(folders); },
        [this, watcher](const QString& folder) {
            watcher->addPath(folder);
            reload();
        },
        [this](const Error& error) { Q_EMIT failed(error); });
}

const Bisection* BisectionBoard::find(const QString& id) const
{
    const auto found = std::ranges::find(m_all, id, &Bisection::id);
    return found == m_all.end() ? nullptr : &*found;
}

void BisectionBoard::reload()
{
    m_reading.cancel();
    m_reading = startTask(
        this, [folders = m_services.folders](const TaskContext&) { return listBisections(folders); },
        [this](const std::vector<Bisection>& all) {
            m_all = all;
            for (const Bisection& each : all) {
                if (each.state == Bisection::State::Running) {
                    carryOn(each.id);
                }
            }
            Q_EMIT changed();
        },
        [this](const Error& error) { Q_EMIT failed(error); });
}

void BisectionBoard::take(const Bisection& bisection)
{
    m_reading.cancel(); // It may be older. The write behind this news starts another.
    std::erase_if(m_all, [&bisection](const Bisection& each) { return each.id == bisection.id; });
    m_all.push_back(bisection);
    Q_EMIT changed();
}

void BisectionBoard::carryOn(const QString& id)
{
    if (m_carried.contains(id)) {
        return;
    }
    const auto work = [this, &services = m_services, id](const TaskContext& task) -> std::optional<Bisection> {
        try {
            return continueBisection(
                services, id, [&](const Bisection& now) { task.post([this, now] { take(now); }); }, task.stop());
        } catch (const BisectionTaken&) {
            return std::nullopt;
        }
    };
    const auto done = [this, id](const std::optional<Bisection>& result) {
        m_carried.erase(id);
        if (result) {
            Q_EMIT ended(*result);
        }
    };
    m_carried[id] = startTask(this, work, done, [this](const Error& error) { Q_EMIT failed(error); });
}

void BisectionBoard::stop(const QString& id)
{
    m_carried[id].cancel();
    m_carried[id] = startTask(
        this,
        [&services = m_services, id](const TaskContext& task) { return stopBisection(services, id, task.stop()); },
        [this](const Bisection& stopped) { take(stopped); },
        [this, id](const Error& error) {
            m_carried.erase(id);
            Q_EMIT failed(error);
        });
}

void BisectionBoard::remove(const QString& id, bool withJobs)
{
    startTask(
        this,
        [&services = m_services, id, withJobs](const TaskContext& task) {
            removeBisection(services, id, withJobs, task.stop());
        },
        [this] { reload(); }, [this](const Error& error) { Q_EMIT failed(error); });
}

} // namespace rockyard
