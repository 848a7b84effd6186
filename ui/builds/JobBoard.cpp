#include "ui/builds/JobBoard.h"

#include "core/runs/Submissions.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

Job laterOf(const Job& shown, const Job& heard)
{
    const bool isStale = (heard.isRunning() && (!shown.isRunning() || heard.logBytes < shown.logBytes)) ||
                         (heard.awaitsDiagnosis() && shown.diagnosis) ||
                         (heard.isQueued() && shown.run.beganAt.isValid());
    return isStale ? shown : heard;
}

} // namespace

JobBoard::JobBoard(Services& services, HostBoard& hosts, QObject* parent)
    : QObject(parent), m_services(services), m_hosts(hosts)
{
    connect(&hosts, &HostBoard::databaseChanged, this, [this] { reloadWithin(1000); });
    connect(&hosts, &HostBoard::hostsAnswered, this,
            [this](const QStringList& names) { readHosts(names, JobScope::All); });
    connect(&hosts, &HostBoard::inventoryRead, this, &JobBoard::reload);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &JobBoard::poll);
    timer->start(std::chrono::seconds(3));
    m_reloadDelay->setSingleShot(true);
    connect(m_reloadDelay, &QTimer::timeout, this, &JobBoard::reload);
    reload();
    // The page that wants the jobs is made and painted before every host's answer competes with it.
    QTimer::singleShot(50, this, [this] {
        readHosts(m_hosts.namesOf([](const HostBoard::Entry& entry) { return entry.result.facts != nullptr; }),
                  JobScope::All);
    });
}

std::vector<Job> JobBoard::jobsOf(const QString& kind) const
{
    std::vector<Job> jobs;
    std::ranges::copy_if(m_jobs, std::back_inserter(jobs), [&kind](const Job& job) { return job.kind == kind; });
    return jobs;
}

// One reading at a time, and none is dropped: a long list may take longer to read than the next change to come.
void JobBoard::reload()
{
    m_isOutdated = std::exchange(m_isReading, true);
    if (m_isOutdated) {
        return;
    }
    startTask(
        this, [&services = m_services](const TaskContext&) { return services.database.jobs(); },
        [this](const std::vector<Job>& jobs) {
            m_isReading = false;
            takeStored(jobs);
            if (m_isOutdated) {
                reloadWithin(100);
            }
        },
        [this](const Error& error) {
            m_isReading = false;
            Q_EMIT failed(error);
        });
}

void JobBoard::reloadWithin(int milliseconds)
{
    if (!m_reloadDelay->isActive() || m_reloadDelay->remainingTime() > milliseconds) {
        m_reloadDelay->start(milliseconds);
    }
}

void JobBoard::takeStored(std::vector<Job> jobs)
{
    QHash<QString, const Job*> known;
    for (const Job& job : m_jobs) {
        known[job.id] = &job;
    }
    std::vector<Job> finished;
    for (Job& job : jobs) {
        if (const Job* shown = known.take(job.id)) {
            if (shown->isRunning() && !job.isRunning()) {
                finished.push_back(job);
            }
            job = laterOf(*shown, job);
        }
    }
    // The reading may have begun before these were started.
    for (const Job* shown : m_isOutdated ? known.values() : QList<const Job*>()) {
        if (shown->isRunning()) {
            jobs.push_back(*shown);
        }
    }
    std::ranges::sort(jobs, std::greater(), &Job::id);
    m_jobs = std::move(jobs);
    m_isRead = true;
    announce(finished);
}

void JobBoard::take(const Job& job)
{
    const auto shown = std::ranges::lower_bound(m_jobs, job.id, std::greater(), &Job::id);
    if (shown == m_jobs.end() || shown->id != job.id) {
        if (job.isRunning()) {
            m_jobs.insert(shown, job);
        }
        reload();
        announce({});
        return;
    }
    const bool hasEnded = shown->isRunning() && !job.isRunning();
    *shown = laterOf(*shown, job);
    announce(hasEnded ? std::vector{job} : std::vector<Job>());
}

void JobBoard::announce(const std::vector<Job>& finished)
{
    Q_EMIT changed();
    for (const Job& job : finished) {
        Q_EMIT ended(job);
    }
    stopPartners();
}

void JobBoard::stopPartners()
{
    std::vector<Job> parts;
    std::ranges::copy_if(m_jobs, std::back_inserter(parts), [this](const Job& job) {
        return !job.run.team.isEmpty() && (!job.isRunning() || mayAsk(job.host));
    });
    if (std::ranges::any_of(parts, &Job::isRunning) && !std::exchange(m_isStoppingPartners, true)) {
        const auto done = [this] { m_isStoppingPartners = false; };
        startTask(
            this,
            [&services = m_services, parts](const TaskContext& task) {
                stopPartnersOfFailed(services, parts, task.stop());
            },
            done, [done](const Error&) { done(); });
    }
}

void JobBoard::readHosts(QStringList names, JobScope scope)
{
    names.removeDuplicates();
    names.removeIf([this](const QString& name) { return m_hostsBeingRead.contains(name); });
    m_hostsBeingRead.unite({names.begin(), names.end()});
    const auto finish = [this](const QString& name, const std::optional<Error>& refusal) {
        m_hostsBeingRead.remove(name);
        m_hostsThatRefuse.remove(name);
        if (refusal) {
            m_hostsThatRefuse << name;
            Q_EMIT failed(*refusal);
        }
        reloadWithin(100);
    };
    const auto read = [&services = m_services, names, scope, finish](const TaskContext& task) {
        runConcurrently(names.size(), [&](std::size_t index) {
            throwIfStopped(task.stop());
            const QString& name = names[static_cast<qsizetype>(index)];
            std::optional<Error> refusal;
            try {
                readJobs(services, name, task.stop(), scope);
            } catch (const Unreachable& problem) {
                spdlog::debug("{}", problem.what()); // The job's log says so, and the next poll tries again.
            } catch (const Error& problem) {
                refusal = problem;
            }
            task.post([finish, name, refusal] { finish(name, refusal); });
        });
    };
    startWorker(this, read, [this](const Error& error) { Q_EMIT failed(error); });
}

void JobBoard::poll()
{
    QSet<QString> busy;
    for (const Job& job : m_jobs) {
        busy += job.isRunning() ? QSet{job.host} : QSet<QString>();
    }
    for (const QString& name : busy) {
        if (mayAsk(name)) {
            readHosts({name}, JobScope::Running);
        }
    }
}

// A login that was refused is not tried again and again: that gets accounts locked.
bool JobBoard::mayAsk(const QString& name) const
{
    const HostBoard::Entry* host = m_hosts.find(name);
    return host && host->result.facts && !m_hostsThatRefuse.contains(name);
}

} // namespace rockyard
