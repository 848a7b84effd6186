#include "core/builds/Comparison.h"

#include "core/base/Text.h"
#include "core/base/Translation.h"

namespace rockyard {
namespace {

using Facts = std::vector<std::pair<QString, QString>>;

QString compileTime(const Job& job, const QString& component)
{
    const auto step = std::ranges::find(job.steps, job.build.stageKeys.value(component, "none"), &BuildStep::key);
    return step == job.steps.end() ? QString() : step->describeTime();
}

Facts factsOf(const Job& job)
{
    Facts facts{{tr("Recipe"), job.build.lock.recipe},
                {tr("Host"), job.host},
                {tr("State"), stateName(job.state)},
                {tr("Time"), formatDuration(job.seconds())},
                {tr("Image size"), job.build.imageBytes > 0 ? formatBytes(job.build.imageBytes) : QString()},
                {tr("Image id"), QString(job.build.imageId).remove("sha256:").left(12)},
                {tr("Base"), job.build.lock.base},
                {tr("Base id"), job.build.lock.baseId.left(12)},
                {tr("Targets"), job.build.lock.targets.join(' ')}};
    for (const ComponentReport& component : job.build.components) {
        facts.insert(facts.end(),
                     {{component.name + " version", component.describeVersion()},
                      {component.name + " commit",
                       component.content.isEmpty() ? component.commit.left(12) : component.describeOrigin()},
                      {tr("%1 compile time").arg(component.name), compileTime(job, component.name)}});
    }
    return facts;
}

} // namespace

std::vector<Difference> compareJobs(const Job& first, const Job& second)
{
    std::vector<Difference> rows;
    for (const auto& [what, value] : factsOf(first)) {
        rows.push_back({what, value, {}});
    }
    for (const auto& [what, value] : factsOf(second)) {
        const auto row = std::ranges::find(rows, what, &Difference::what);
        (row == rows.end() ? rows.emplace_back(Difference{what}) : *row).second = value;
    }
    std::erase_if(rows, [](const Difference& row) { return row.first.isEmpty() && row.second.isEmpty(); });
    // A build that made no image has no packages, which says nothing about them.
    if (!first.build.lock.packages.isEmpty() && !second.build.lock.packages.isEmpty()) {
        QMap<QString, QString> all = first.build.lock.packages;
        all.insert(second.build.lock.packages);
        for (const QString& name : all.keys()) {
            if (const Difference row{name, first.build.lock.packages[name], second.build.lock.packages[name]};
                row.differs()) {
                rows.push_back(row);
            }
        }
    }
    return rows;
}

} // namespace rockyard
