#include "app/cli/RunOutput.h"

#include "app/cli/Console.h"
#include "app/cli/JobOutput.h"
#include "app/cli/Login.h"
#include "app/cli/SyncOutput.h"
#include "app/cli/Tunnels.h"
#include "core/backends/Scheduler.h"
#include "core/base/LogFilter.h"
#include "core/base/Task.h"
#include "core/jobs/Jobs.h"
#include "core/logs/LogText.h"
#include "core/model/Records.h"
#include "core/runs/Outputs.h"
#include "core/runs/Revisit.h"
#include "core/runs/RunStatus.h"
#include "core/runs/Submissions.h"
#include "core/runs/Submit.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

QString statusText(const Job& job)
{
    return job.run.exitStatus ? QString::number(*job.run.exitStatus) : QString();
}

QList<QStringList> tableOf(const std::vector<Job>& runs)
{
    QList<QStringList> rows{QStringList{"ID", "HOST"} + runs.front().run.varied.keys() +
                            QStringList{"STATE", "STATUS", "TIME", "GPUS", "LAST LINE"}};
    for (const Job& job : runs) {
        rows << QStringList{job.id, job.host} + job.run.varied.values() +
                    QStringList{runStateName(job), statusText(job), formatDuration(job.seconds()),
                                describeRunGpus(job).section(' ', 1), job.lastLine.simplified().left(60)};
    }
    return rows;
}

QString describeEnd(const Job& job)
{
    const QString values = describeValues(job.run.varied);
    const QString status = job.state == JobState::Failed ? statusText(job) : QString();
    return QString("Run %1 on %2%3: %4%5 after %6.")
        .arg(job.id, job.host, values.isEmpty() ? QString() : " (" + values + ')', stateName(job.state),
             status.isEmpty() ? QString() : " with status " + status, formatDuration(job.seconds()));
}

/// Whole lines, each after its host's name. Of a progress bar, only what it comes to.
void followPart(const Context& context, const Job& job, int descriptor)
{
    QByteArray open;
    const auto write = [&](const QByteArray& line) {
        writeBytes(descriptor, QString("[%1] %2\n").arg(job.host, readLogText(line.toStdString()).text).toUtf8());
    };
    const auto take = [&](const QByteArray& bytes) {
        constexpr qsizetype longestLine = 1'000'000;
        QByteArrayList lines = (open + bytes).split('\n');
        open = lines.takeLast().right(longestLine);
        std::ranges::for_each(lines, write);
    };
    followJob(context.services, job, 0, take, [](const std::optional<Error>&) {}, context.stop);
    if (!open.isEmpty()) {
        write(open);
    }
}

void readHostsOf(const Context& context, const std::vector<Job>& runs, QSet<QString>& away)
{
    QSet<QString> hosts;
    for (const Job& job : runs) {
        hosts += job.isRunning() ? QSet{job.host} : QSet<QString>();
    }
    const QStringList names = hosts.values();
    const auto problems = mapConcurrently(std::vector(names.begin(), names.end()), [&](const QString& host) {
        try {
            readJobs(context.services, host, context.stop, JobScope::Running);
            return QString();
        } catch (const Unreachable& problem) {
            return problem.summary();
        }
    });
    for (qsizetype index = 0; index < names.size(); ++index) {
        if (problems[index].isEmpty()) {
            away.remove(names[index]);
        } else if (!away.contains(names[index])) {
            away << names[index];
            printNote(problems[index] + " Its runs keep going; reconnecting…");
        }
    }
}

void awaitAll(const Context& context, std::vector<Job>& runs, bool namesEach)
{
    QSet<QString> away;
    while (std::ranges::any_of(runs, &Job::isRunning)) {
        sleepFor(std::chrono::milliseconds(500 + 2 * runs.size()), context.stop);
        readHostsOf(context, runs, away);
        const std::vector<Job> known =
            submissionOf(context.services, context.services.database.job(runs[0].id).value_or(runs[0]));
        for (Job& job : runs) {
            const auto now = std::ranges::find(known, job.id, &Job::id);
            if (now == known.end()) {
                throw Error(QString("Run %1 has been deleted.").arg(job.id),
                            "'rockyard-cli job list' shows the others.");
            }
            if (std::exchange(job, *now).isRunning() && !job.isRunning() && namesEach) {
                printNote(describeEnd(job));
            }
        }
        stopPartnersOfFailed(context.services, runs, context.stop);
    }
}

void followLogs(const Context& context, std::vector<Job>& runs)
{
    const int descriptor = context.json ? STDERR_FILENO : STDOUT_FILENO;
    if (std::ranges::count(runs, runs[0].run.varied, [](const Job& job) { return job.run.varied; }) <
            std::ssize(runs) ||
        (runs.size() > 1 && runs[0].run.team.isEmpty())) {
        awaitAll(context, runs, true);
        return;
    }
    const bool hasPorts = !runs[0].run.ports.isEmpty() && runs[0].isRunning();
    const Tunnels tunnels(context,
                          hasPorts ? probeHostOnce(context.services, runs[0].host, context.stop).facts : HostFacts(),
                          hasPorts ? containerOfRun(runs[0]) : Container());
    std::ranges::for_each(tunnels.describe(), printNote);
    if (runs.size() == 1) {
        runs[0] = followToEnd(context, runs[0], logWriter(descriptor));
        return;
    }
    std::vector<std::jthread> followers;
    followers.reserve(runs.size());
    for (const Job& part : runs) {
        followers.emplace_back([&context, part, descriptor](const std::stop_token& own) {
            try {
                followPart({context.services, context.json, own}, part, descriptor);
            } catch (const Error& error) {
                printError(error);
            } catch (const Cancelled&) {
                return; // The command is on its way out.
            }
        });
    }
    awaitAll(context, runs, false);
    std::ranges::for_each(followers, &std::jthread::join);
}

} // namespace

Json runJson(const Job& job)
{
    const RunRecord& run = job.run;
    Json json{{"id", job.id},
              {"kind", job.kind},
              {"host", job.host},
              {"state", runStateName(job)},
              {"image", run.image},
              {"imageId", orNull(run.imageId)},
              {"command", run.command.isEmpty() ? shellCommandOf(run.usualCommand) : run.command},
              {"each", run.varied},
              {"submission", run.submission},
              {"rank", run.team.isEmpty() ? Json() : Json(run.rank)},
              {"nodes", run.nodes},
              {"gpus", run.gpus},
              {"exitStatus", run.exitStatus},
              {"outputFolder", run.outputFolder()},
              {"code", Json()},
              {"use", run.use},
              {"waitingFor", job.waitingFor},
              {"slurm", withNulls(job.slurm)},
              {"startedAt", job.startedAt},
              {"beganAt", run.beganAt},
              {"finishedAt", job.finishedAt},
              {"warnings", job.warnings},
              {"diagnosis", Json()}};
    if (run.code) {
        json["code"] = {{"commit", orNull(run.code->commit)}, {"changes", run.code->changes}, {"hash", run.code->hash}};
    }
    if (job.diagnosis) {
        json["diagnosis"] = {{"summary", job.diagnosis->summary},
                             {"advice", job.diagnosis->advice},
                             {"excerpt", job.diagnosis->excerpt}};
    }
    return json;
}

int printRun(const Context& context, const Job& job)
{
    QList<QStringList> outputs;
    Json json = runJson(job);
    try {
        json["outputs"] = Json::array();
        for (const auto& [path, facts] : listOutputs(context.services, job, context.stop)) {
            const QString name = QString::fromStdString(path);
            outputs << QStringList{plainText(name.toUtf8()).simplified(), formatBytes(facts.size)};
            json["outputs"].push_back({{"path", name}, {"bytes", facts.size}});
        }
    } catch (const Error& problem) {
        json["outputs"] = nullptr;
        printNote(problem.summary());
    }
    if (context.json) {
        printJson(json);
        return 0;
    }
    QList<QStringList> facts{
        {"Run", job.id},
        {"Command", describeCommand(job.run)},
        {"With", describeValues(job.run.varied)},
        {"Host", job.host},
        {schedulerOf(job).name(), schedulerOf(job).describeAllocation(job)},
        {"Image", job.run.image + ' ' + QString(job.run.imageId).remove("sha256:").left(12)},
        {"Code", describeCode(job)},
        {"State", runStateName(job) + (job.isRunning() ? " for " : " after ") + formatDuration(job.seconds())},
        {"Queue", job.isQueued() ? describeRunWait(job) : QString()},
        {"GPUs", describeRunGpus(job).section(' ', 1)},
        {"Exit status", statusText(job)},
        {"Output folder", job.run.outputFolder()}};
    facts.removeIf([](const QStringList& row) { return row[1].isEmpty(); });
    printTable(facts);
    printSection("Changes to the code", job.run.code.value_or(RunCode()).changes);
    printSection("Outputs", outputs);
    printSection("Warnings", notesOnRun(job));
    if (const std::vector<Job> runs = submissionOf(context.services, job); runs.size() > 1) {
        printSection("Submitted together: " + countStates(runs), tableOf(runs));
    }
    if (job.diagnosis) {
        printLine('\n' + describeDiagnosis(job));
    }
    return 0;
}

std::function<void(const QString&)> startNotes()
{
    struct Told {
        std::mutex mutex;
        QString start;
        Clock::time_point time;
    };
    return [told = std::make_shared<Told>()](const QString& text) {
        const std::scoped_lock lock(told->mutex);
        if (std::exchange(told->start, text.left(14)) != told->start ||
            Clock::now() > told->time + std::chrono::seconds(3)) {
            told->time = Clock::now();
            printNote(text);
        }
    };
}

std::vector<Job> submitAndFollow(const Context& context, RunRequest request, bool detaches)
{
    combinationsOf(request);
    for (const QString& host : request.hosts()) {
        settleLogin(context, host);
    }
    std::vector<Job> runs;
    askingAboutLargeSync(context, [&](bool agrees) {
        request.launch.agreesToSync = request.launch.agreesToSync || agrees;
        runs = submitRuns(context.services, request, startNotes(), context.stop);
    });
    QStringList warnings;
    for (const Job& job : runs) {
        warnings << job.warnings;
    }
    warnings.removeDuplicates();
    std::ranges::for_each(warnings, printNote);
    const Job& first = runs.front();
    printNote(runs.size() == 1 ? QString("Submitted run %1 to %2.").arg(first.id, first.host)
                               : QString("Submitted %1 runs to %2.").arg(runs.size()).arg(request.hosts().join(", ")));
    if (runs.size() == 1 && first.isQueued()) {
        printNote(describeRunWait(first) + '.');
    }
    if (!detaches) {
        return followRuns(context, runs);
    }
    for (const Job& job : context.json ? std::vector<Job>() : runs) {
        printLine(job.id);
    }
    return runs;
}

std::vector<Job> followRuns(const Context& context, std::vector<Job> runs)
{
    try {
        followLogs(context, runs);
    } catch (const Cancelled&) {
        if (runs.size() > 1) {
            printNote(QString("\nThe runs keep going. See them with 'rockyard-cli job show %1', or stop them with "
                              "'rockyard-cli job cancel %1 --all'.")
                          .arg(runs[0].id));
        }
        throw;
    }
    for (Job& job : runs) {
        job = runs.size() == 1 || !job.run.team.isEmpty() ? withDiagnosis(context.services, job, context.stop) : job;
    }
    if (runs.size() > 1 && !context.json) {
        printTable(tableOf(runs));
    }
    const Job shown = firstFailureOf(runs).value_or(runs[0]);
    if (runs.size() == 1 || shown.diagnosis) {
        printNote(describeEnd(shown) + (shown.diagnosis ? '\n' + describeDiagnosis(shown) : QString()));
    }
    std::ranges::for_each(notesOnRun(shown).mid(shown.warnings.size()), printNote);
    return runs;
}

int exitStatusOf(const std::vector<Job>& runs)
{
    const auto isDone = [](const Job& job) { return job.isRunning() || job.state == JobState::Succeeded; };
    const std::optional<Job> failed = firstFailureOf(runs);
    const int status = failed ? failed->run.exitStatus.value_or(1) : 1;
    return std::ranges::all_of(runs, isDone) ? 0 : std::max(status, 1);
}

} // namespace rockyard::cli
