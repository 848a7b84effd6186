#include "core/runs/Outputs.h"

#include "core/base/Scripts.h"
#include "core/inventory/Inventory.h"
#include "core/runs/RunRequest.h"
#include "core/store/Cache.h"

#include <QDir>
#include <QScopeGuard>

namespace rockyard {
namespace {

void requireRun(const Job& job)
{
    if (job.kind != runKind) {
        throw Error(tr("Job %1 is a build, and only a run has outputs.").arg(job.id),
                    tr("'rockyard-cli job list' shows which is which."));
    }
}

QString fetchedMark(const std::string& path, const FileFacts& facts)
{
    return shortHash(QString("%1 %2 ").arg(facts.size).arg(facts.modifiedAt) +
                     QByteArray::fromStdString(path + '\0' + facts.link).toHex());
}

} // namespace

std::vector<DescribedFile> listOutputs(Services& services, const Job& job, const std::stop_token& stop)
{
    requireRun(job);
    const Command list{hostScript("runs/list-outputs"), {job.run.outputFolder(), QString::number(mostOutputsListed)}};
    std::vector<DescribedFile> files = readDescriptions(
        connectTo(services, job.host, stop)
            ->run(list, stop)
            .require(tr("The run's outputs are no longer in %1 on %2.").arg(job.run.outputFolder(), job.host),
                     tr("Check whether they were moved, or their disk is not mounted.")));
    std::ranges::sort(files, {}, &DescribedFile::path);
    return files;
}

Transfer fetchOutputs(Services& services, const Job& job, const QString& folder, bool replaces,
                      const FileProgress& progress, const std::stop_token& stop)
{
    requireRun(job);
    const Cache cache(services.folders);
    const QString key = "fetched " + job.id + ' ' + QDir(folder).absolutePath();
    const QStringList before = cache.find(key).value_or(QString()).split('\n', Qt::SkipEmptyParts);
    QSet<QString> marks(before.begin(), before.end());
    // Also after a fetch that is cut short.
    const auto remember = qScopeGuard([&] { cache.keep(key, marks.values().join('\n')); });
    const FetchHistory history{
        [&marks](const std::string& path, const FileFacts& here) { return marks.contains(fetchedMark(path, here)); },
        [&marks](const std::string& path, const FileFacts& here) { marks << fetchedMark(path, here); }};
    return downloadContent({{connectTo(services, job.host, stop)}, job.run.outputFolder()}, folder, replaces, history,
                           progress, stop);
}

QString outputsName(const Job& job)
{
    static const QRegularExpression unfit(R"([^\w.=+-]+)");
    QStringList parts{job.id};
    parts << describeValues(job.run.varied) << (job.run.team.isEmpty() ? QString() : job.host);
    return parts.join(' ').trimmed().replace(unfit, "_").left(200);
}

} // namespace rockyard
