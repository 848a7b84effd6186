#include "core/builds/Forecast.h"

#include "core/base/Translation.h"

#include <algorithm>

namespace rockyard {
namespace {

QString pointOf(const LockedComponent& component)
{
    return component.commit.isEmpty() ? component.release : component.commit.left(10);
}

bool hasFinished(const Job& job, const QString& stepKey)
{
    return std::ranges::any_of(job.steps, [&](const BuildStep& step) {
        return step.key == stepKey && (step.state == StepState::Done || step.state == StepState::Cached);
    });
}

QString describeOtherBase(const QString& base)
{
    return tr("The base %1 is not the image that the last build started from.").arg(base);
}

QStringList changesSince(const Lock& before, const Lock& now, const QString& baseId)
{
    QStringList changes;
    if (before.base != now.base) {
        changes << tr("The base changes from %1 to %2.").arg(before.base, now.base);
    } else if (!baseId.isEmpty() && !before.baseId.isEmpty() && before.baseId != baseId) {
        changes << describeOtherBase(now.base);
    }
    if (before.targets != now.targets) {
        changes << tr("The targets change from '%1' to '%2'.").arg(before.targets.join(' '), now.targets.join(' '));
    }
    for (const LockedComponent& component : now.components) {
        const LockedComponent* earlier = before.find(component.name);
        if (!earlier) {
            changes << (component.version.isEmpty() ? tr("%1 is new.").arg(component.name)
                                                    : tr("%1 is new, at '%2'.").arg(component.name, component.version));
        } else if (earlier->version != component.version) {
            changes << tr("%1 changes from '%2' to '%3'.").arg(component.name, earlier->version, component.version);
        } else if (earlier->content != component.content) {
            changes << tr("The files of %1 have changed.").arg(component.name);
        } else if (component.content.isEmpty() && pointOf(*earlier) != pointOf(component)) {
            changes << tr("%1: %2 has moved from %3 to %4.")
                           .arg(component.name, component.version, pointOf(*earlier), pointOf(component));
        }
    }
    for (const LockedComponent& component : before.components) {
        if (!now.find(component.name)) {
            changes << tr("%1 is left out.").arg(component.name);
        }
    }
    for (const auto& [path, hash] : now.files.asKeyValueRange()) {
        if (before.files.value(path, hash) != hash) {
            changes << tr("%1 has changed.").arg(path);
        }
    }
    return changes;
}

} // namespace

void Forecast::confirm(const CacheMarks& marks, const QStringList& kept)
{
    isConfirmed = true;
    QStringList dropped;
    // Backwards, since a stage that must run may need those before it.
    for (auto copy = marks.copies.rbegin(); copy != marks.copies.rend(); ++copy) {
        const bool runs = copy->into.isEmpty() ? !kept.contains(copy->mark) : compiled.contains(copy->into);
        if (runs && !kept.contains(marks.compiling[copy->component]) && cached.removeOne(copy->component)) {
            compiled << copy->component;
            dropped.prepend(copy->component);
        }
    }
    if (!dropped.isEmpty()) {
        changes << tr("The host's build cache no longer has %1.").arg(dropped.join(", "));
    }
}

void Forecast::noteNewBase(const QString& base, const QString& change)
{
    hasNewBase = true;
    changes.removeAll(describeOtherBase(base));
    changes.prepend(change);
}

QStringList Forecast::describe() const
{
    QStringList lines = changes;
    lines << (compiled.isEmpty() ? tr("Nothing needs compiling.") : tr("To be compiled: %1.").arg(compiled.join(", ")));
    if (!cached.isEmpty()) {
        lines << (isConfirmed ? tr("From the cache: %1.") : tr("From the cache, if the host has kept it: %1."))
                     .arg(cached.join(", "));
    }
    return lines;
}

Forecast forecastOf(const Job& planned, const QString& baseId, const std::vector<Job>& history)
{
    const auto madeAnImageHere = [&](const Job& job) {
        return job.host == planned.host && !job.build.imageId.isEmpty();
    };
    Forecast forecast;
    const auto last = std::ranges::find_if(history, [&](const Job& job) {
        return madeAnImageHere(job) && job.partOf.isEmpty() && job.build.lock.recipe == planned.build.lock.recipe;
    });
    if (last != history.end()) {
        forecast.isRebuild = true;
        forecast.changes = changesSince(last->build.lock, planned.build.lock, baseId);
    }
    for (const LockedComponent& component : planned.build.lock.components) {
        if (const QString key = planned.build.stageKeys[component.name]; !key.isEmpty()) {
            const bool built = std::ranges::any_of(history, [&](const Job& job) {
                // A job that ended early never learnt its base's id.
                const bool sameBase = job.build.lock.baseId.isEmpty() ? job.build.lock.base == planned.build.lock.base
                                                                      : job.build.lock.baseId == baseId;
                return job.host == planned.host && sameBase && job.build.stageKeys[component.name] == key &&
                       (madeAnImageHere(job) || hasFinished(job, key));
            });
            (built ? forecast.cached : forecast.compiled) << component.name;
        }
    }
    return forecast;
}

} // namespace rockyard
