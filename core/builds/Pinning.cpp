#include "core/builds/Pinning.h"

#include "core/base/Text.h"
#include "core/builds/Upstreams.h"
#include "core/recipes/Validation.h"

namespace rockyard {
namespace {

QString commitOf(const PlannedComponent& component, const RepositoryAnswer& answer)
{
    // As in git, a tag wins over a branch. An annotated tag is an object of its own, and ^{} is the commit behind it.
    for (const QString& name : {component.version, component.tagSpelling()}) {
        for (const char* form : {"refs/tags/%1^{}", "refs/tags/%1", "refs/heads/%1", "%1^{}", "%1"}) {
            if (const QString commit = answer.commits.value(QString(form).arg(name)); isWholeCommit(commit)) {
                return commit;
            }
        }
    }
    if (isWholeCommit(answer.expandedCommit)) {
        return answer.expandedCommit;
    }
    throw Error(
        tr("%1 has no branch, tag or commit '%2' at %3.").arg(component.name, component.version, component.source),
        suggestion(component.version, answer.names()));
}

PinnedPlan withReleases(const Plan& plan, const TextMap& releases)
{
    Lock lock = plan.unpinnedLock();
    for (LockedComponent& component : lock.components) {
        if (releases.value(component.name) == component.version && !component.version.isEmpty()) {
            component.release = std::exchange(component.version, latestVersion);
        }
    }
    return {plan, lock};
}

} // namespace

PinnedPlan pinVersions(const HostSession& host, const Recipe& recipe, const Catalog& catalog, Surroundings surroundings,
                       const TextMap& secrets, const std::stop_token& stop)
{
    Plan plan = makePlan(recipe, catalog, surroundings);
    // One at a time, since ROCm's release decides where PyTorch's are listed.
    for (;;) {
        const auto open = std::ranges::find_if(plan.components, [&](const PlannedComponent& component) {
            return component.version == latestVersion && !component.comesFromGit() && hasListOfVersions(component) &&
                   !surroundings.releases.contains(component.name);
        });
        if (open == plan.components.end()) {
            break;
        }
        surroundings.releases[open->name] = askForReleases(host, recipe, *open, stop).front();
        plan = makePlan(recipe, catalog, surroundings);
    }
    Lock lock = withReleases(plan, surroundings.releases).lock;
    std::vector<const PlannedComponent*> unpinned;
    for (const PlannedComponent& component : plan.components) {
        if (component.comesFromGit() && !isWholeCommit(component.version)) {
            unpinned.push_back(&component);
        }
    }
    const std::vector<RepositoryAnswer> answers = askRepositories(host, plan, unpinned, secrets, stop);
    for (std::size_t index = 0; index < unpinned.size(); ++index) {
        lock.components[unpinned[index] - plan.components.data()].commit = commitOf(*unpinned[index], answers[index]);
    }
    return {plan, lock};
}

PinnedPlan replayLock(const Recipe& recipe, const Catalog& catalog, const std::optional<BaseFacts>& base,
                      const Lock& earlier)
{
    const QString advice = tr("Build without the lock, or use the recipe that the lock was made from.");
    if (recipe.base != earlier.base) {
        throw Error(tr("The lock is for the base %1, but the recipe has %2.").arg(earlier.base, recipe.base), advice);
    }
    Surroundings surroundings{earlier.targets, base};
    for (const LockedComponent& component : earlier.components) {
        if (!component.release.isEmpty()) {
            requireVersion(component.release);
            surroundings.releases[component.name] = component.release;
        }
    }
    PinnedPlan pinned = withReleases(makePlan(recipe, catalog, surroundings), surroundings.releases);
    if (pinned.plan.targets != earlier.targets) {
        throw Error(tr("The lock is for the targets '%1', but the recipe has '%2'.")
                        .arg(earlier.targets.join(' '), pinned.plan.targets.join(' ')),
                    advice);
    }
    for (LockedComponent& component : pinned.lock.components) {
        const LockedComponent* locked = earlier.find(component.name);
        const bool fromGit = pinned.plan.find(component.name)->comesFromGit();
        if (!locked || locked->version != component.version || (fromGit && !isWholeCommit(locked->commit))) {
            throw Error(tr("The lock does not cover %1.").arg((component.name + ' ' + component.version).trimmed()),
                        advice);
        }
        component.commit = fromGit ? locked->commit : QString();
    }
    pinned.lock.packages = earlier.packages;
    return pinned;
}

} // namespace rockyard
