#include "core/bisect/Varying.h"

#include "core/builds/BaseChoice.h"
#include "core/builds/SentFiles.h"
#include "core/model/Versions.h"
#include "core/recipes/LocalFiles.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"
#include "core/remote/LocalConnection.h"

namespace rockyard {
namespace {

Recipe recipeToVary(const BisectRequest& request, const Catalog& catalog)
{
    return withLocalFiles(readRecipe(request.recipeText, tr("The bisect's recipe"), catalog), "/");
}

/// A version of a base is a tag of the recipe's, or a whole name.
QString baseOfVersion(const Recipe& recipe, const QString& version)
{
    return version.contains(':') ? version : withoutVersion(recipe.base) + ':' + version;
}

History historyOfBase(const HostSession& host, const Recipe& recipe, const BisectRequest& request,
                      const std::stop_token& stop)
{
    if (recipe.buildsItsBase()) {
        throw Error(
            tr("%1 builds its base image from a Dockerfile, so there are no base tags to vary.").arg(recipe.name),
            tr("Vary one of its components."));
    }
    const QString good = baseOfVersion(recipe, request.good);
    const QString bad = baseOfVersion(recipe, request.bad);
    std::ranges::for_each(QStringList{good, bad}, requireImageReference);
    if (withoutVersion(good) != withoutVersion(bad) || (good + bad).contains('@')) {
        throw Error(tr("%1 and %2 are not two tags of one image.").arg(good, bad),
                    tr("Give two tags of one series, such as two dated nightlies."));
    }
    History history = historyOfTags(good.section(':', -1), bad.section(':', -1), listTags(host, bad, stop));
    if (request.bad.contains(':')) {
        const QString repository = bad.section(':', 0, -2) + ':';
        for (Revision& tag : history.added) {
            tag = {repository + tag.id, {repository + tag.parents.front()}};
        }
        history = {{repository + history.earlier.id}, {bad}, history.added, {repository + history.earlier.id}};
    }
    return history;
}

PlannedComponent componentAt(Recipe recipe, const Catalog& catalog, const QStringList& targets, const QString& name,
                             const QString& version)
{
    const PlannedComponent usual = resolveRecipe(recipe, catalog, {targets}).require(name);
    requireVersion(version);
    recipe.choiceOf(name).version = version;
    return usual.comesFromFolder() ? usual : resolveRecipe(recipe, catalog, {targets}).require(name);
}

History historyOfComponent(Services& services, const HostSession& host, const Recipe& recipe, const Catalog& catalog,
                           const BisectRequest& request, const std::stop_token& stop)
{
    if (request.varied == rocmComponentName && recipe.rocm.kind.isEmpty()) {
        throw Error(tr("%1 takes ROCm from its base.").arg(recipe.name), tr("Vary the base image instead."));
    }
    const QStringList targets = host.facts.buildTargets();
    const PlannedComponent good = componentAt(recipe, catalog, targets, request.varied, request.good);
    const PlannedComponent bad = componentAt(recipe, catalog, targets, request.varied, request.bad);
    // A release may come as an archive, and is a tag of the repository too.
    for (const PlannedComponent& end : {bad, good}) {
        if (end.comesFromGit() || end.comesFromFolder()) {
            return askHistory(services, request.host, recipe, end, request.good, request.bad, stop);
        }
    }
    if (!hasListOfVersions(bad)) {
        throw Error(tr("%1 has neither commits nor a list of releases.").arg(bad.name),
                    tr("Give it a git repository as its source, or vary something else."));
    }
    if (request.good == latestVersion || request.bad == latestVersion) {
        throw Error(tr("'latest' changes over time, so it can't be the good or the bad version."),
                    tr("Give the number of the release instead."));
    }
    // Nightlies have moved from one index to another. A stable release's index has none of them.
    QStringList releases = askForReleases(host, recipe, bad, stop);
    if (good.entry.releases.url != bad.entry.releases.url) {
        releases << askForReleases(host, recipe, good, stop);
    }
    return History::ofList(request.good, request.bad, releases, [](const QString& one, const QString& other) {
        const std::partial_ordering order = comparePythonVersions(one, other);
        return order == std::partial_ordering::unordered ? naturallyBefore(one, other) : std::is_lt(order);
    });
}

/// The user's own folder stays as it is.
QString folderAtCommit(const Folders& folders, const Bisection& bisection, const Recipe& recipe, const QString& folder,
                       const QString& commit, const std::stop_token& stop)
{
    const QStringList place =
        QString::fromUtf8(runLocally({"git", "-C", folder, "rev-parse", "--show-toplevel", "--show-prefix"}, stop).out)
            .split('\n');
    const QString checkout = bisectionPath(folders, bisection.id) + ".checkout";
    checkOutHere(recipe, place.front(), commit, true, checkout, stop);
    return checkout + '/' + place.value(1);
}

QString pointInLock(const LockedComponent& component)
{
    return QStringList{component.commit, component.release, component.version}.filter(QRegularExpression(".")).value(0);
}

} // namespace

History historyToBisect(Services& services, const BisectRequest& request, const std::stop_token& stop)
{
    if (request.good.isEmpty() || request.bad.isEmpty()) {
        throw Error(tr("A bisect needs a good version and a bad one."), tr("Give both."));
    }
    const Catalog catalog = Catalog::load(services.folders);
    const Recipe recipe = recipeToVary(request, catalog);
    const HostSession host = probeHostOnce(services, request.host, stop);
    History history = request.varied == baseAsVaried
                          ? historyOfBase(host, recipe, request, stop)
                          : historyOfComponent(services, host, recipe, catalog, request, stop);
    if (history.added.empty()) {
        throw Error(tr("The bad version, %1, does not come after the good one, %2.").arg(request.bad, request.good),
                    tr("Check that they differ, and have not been swapped."));
    }
    return history;
}

BuildRequest buildOfVersion(const Services& services, const Bisection& bisection, const QString& version,
                            const std::stop_token& stop)
{
    const BisectRequest& asked = bisection.request;
    BuildRequest request{.recipe = recipeToVary(asked, Catalog::load(services.folders)),
                         .host = asked.host,
                         .hostNetwork = asked.hostNetwork,
                         .mostJobs = asked.mostJobs,
                         .slurm = asked.buildSlurm,
                         .keepsBase = asked.held.has_value(),
                         .partOf = bisection.id,
                         .node = bisection.node};
    Lock lock = asked.held.value_or(Lock());
    // A version may ask for other packages, and that may be just what broke it.
    lock.packages.clear();
    if (asked.varied == baseAsVaried) {
        request.recipe.base = lock.base = baseOfVersion(request.recipe, version);
        lock.baseId = lock.baseDigest = QString();
    } else if (ComponentChoice& choice = request.recipe.choiceOf(asked.varied); isLocalSource(choice.source)) {
        choice.source = folderAtCommit(services.folders, bisection, request.recipe, choice.source, version, stop);
    } else {
        choice.version = version;
        std::ranges::replace(lock.components, asked.varied,
                             LockedComponent{asked.varied, version, {}, isWholeCommit(version) ? version : QString()},
                             &LockedComponent::name);
    }
    request.lock = asked.held ? std::optional(lock) : std::nullopt;
    return request;
}

std::vector<BisectProposal> proposeBisections(const std::optional<Job>& good, const Job& bad)
{
    const Lock before = good ? good->build.lock : Lock();
    const Lock& now = bad.build.lock;
    std::vector<BisectProposal> proposals;
    for (const LockedComponent& component : now.components) {
        const LockedComponent* earlier = before.find(component.name);
        const QString from = earlier ? pointInLock(*earlier) : QString();
        if (const QString to = pointInLock(component); !to.isEmpty()) {
            const bool differs = !from.isEmpty() && from != to;
            proposals.push_back({component.name, differs ? from : QString(), to, differs});
        }
    }
    if (!now.base.startsWith('/')) {
        const bool isRenamed = good && before.base != now.base;
        const bool hasMoved = !before.baseId.isEmpty() && !now.baseId.isEmpty() && before.baseId != now.baseId;
        // A tag that moves names neither end.
        proposals.push_back({baseAsVaried, isRenamed ? before.base : QString(),
                             hasMoved && !isRenamed ? QString() : now.base, isRenamed || hasMoved});
    }
    const QString failed = bad.diagnosis.value_or(Diagnosis()).component;
    std::ranges::stable_sort(proposals, {}, [&failed](const BisectProposal& each) {
        return std::pair(!each.differs, each.varied != failed);
    });
    return proposals;
}

} // namespace rockyard
