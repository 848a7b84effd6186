#include "core/builds/Changes.h"

#include "core/base/LogFilter.h"
#include "core/builds/History.h"
#include "core/builds/Repeats.h"
#include "core/builds/SentFiles.h"
#include "core/files/TextDiff.h"
#include "core/recipes/RecipeFile.h"

namespace rockyard {
namespace {

QStringList diffLines(const QString& before, const QString& after, const std::stop_token& stop)
{
    return plainText(diffHunks(before.toUtf8(), after.toUtf8(), stop)).split('\n', Qt::SkipEmptyParts);
}

void addBaseChange(std::vector<Change>& changes, const Lock& before, const Lock& now)
{
    const auto identity = [](const Lock& lock) {
        return lock.baseId.left(12) + (lock.baseDigest.contains('@') ? ", " + lock.baseDigest : QString());
    };
    if (before.base != now.base) {
        changes.push_back({"base", tr("The base was %1, and is %2").arg(before.base, now.base)});
    } else if (!before.baseId.isEmpty() && !now.baseId.isEmpty() && before.baseId != now.baseId) {
        changes.push_back({"base",
                           tr("The base %1 now points to a different image").arg(now.base),
                           {'-' + identity(before), '+' + identity(now)}});
    }
    if (before.targets != now.targets) {
        changes.push_back(
            {"targets",
             tr("The GPU targets were '%1', and are '%2'").arg(before.targets.join(' '), now.targets.join(' '))});
    }
}

/// The recipe's text without its patches, and those by their components.
std::pair<QString, QMap<QString, QStringList>> splitOffPatches(const Job& job, const Catalog& catalog)
{
    try {
        Recipe recipe = recipeOf(job, catalog);
        QMap<QString, QStringList> patches{{rocmComponentName, std::exchange(recipe.rocm.patches, {})}};
        for (ComponentChoice& choice : recipe.components) {
            patches[choice.name] = std::exchange(choice.patches, {});
        }
        return {writeRecipe(recipe), patches};
    } catch (const Error&) {
        return {job.build.recipeText, {}}; // It names an entry that this computer's catalogue lacks.
    }
}

void addPatchChanges(std::vector<Change>& changes, const QString& component, const QStringList& before,
                     const QStringList& now)
{
    const auto add = [&](const QStringList& patches, QStringList others, const QString& summary) {
        for (const QString& patch : patches) {
            if (!others.removeOne(patch)) {
                const QString text = patch.mid(std::max<qsizetype>(('\n' + patch).indexOf("\n--- "), 0));
                changes.push_back({"patch", summary.arg(component), plainText(text.toUtf8()).trimmed().split('\n')});
            }
        }
    };
    add(before, now, tr("%1 no longer has this patch"));
    add(now, before, tr("%1 has a new patch"));
    if (before != now && std::ranges::is_permutation(before, now)) {
        changes.push_back({"patch", tr("The patches of %1 are in another order").arg(component)});
    }
}

QString versionInLock(const LockedComponent& component)
{
    const QString name = component.release.isEmpty() ? component.version : component.release;
    const QString commit = component.commit.left(10);
    if (commit.isEmpty()) {
        return name;
    }
    return name.isEmpty() || name == component.commit ? commit : QString("%1 (%2)").arg(name, commit);
}

void addCommits(Change& change, Services& services, const Job& later, const LockedComponent& before,
                const std::stop_token& stop)
{
    try {
        const Recipe recipe = repeatOf(later, services.folders).recipe;
        const LockedComponent& now = *later.build.lock.find(before.name);
        const Plan plan =
            resolveRecipe(recipe, Catalog::load(services.folders),
                          {.hostTargets = later.build.lock.targets, .versions = {{now.name, now.version}}});
        // Nobody has clicked for this.
        if (!recipe.secrets.isEmpty() &&
            !wasBuiltFromHere(services.folders, recipeOf(later, Catalog::load(services.folders)))) {
            throw Error(tr("Reading them needs a secret, and that build was started from another computer."), {});
        }
        const History history =
            askHistory(services, later.host, recipe, plan.require(now.name), before.commit, now.commit, stop);
        if (!history.added.empty()) {
            change.summary += history.added.size() == 1 ? tr(", with 1 new commit")
                                                        : tr(", with %1 new commits").arg(history.added.size());
        }
        if (history.dropped > 0) {
            change.summary += tr(", and lacks %1 of the old one's commits").arg(history.dropped);
        }
        std::ranges::transform(history.added, std::back_inserter(change.lines), &Revision::describe);
    } catch (const Error& problem) {
        change.lines << tr("Its commits are not known: ") + problem.summary();
    }
}

void addComponentChanges(std::vector<Change>& changes, Services& services, const Job& earlier, const Job& later,
                         Commits commits, const std::stop_token& stop)
{
    for (const LockedComponent& now : later.build.lock.components) {
        const LockedComponent* before = earlier.build.lock.find(now.name);
        if (!before) {
            changes.push_back({"component", tr("%1 is new").arg((now.name + ' ' + versionInLock(now)).trimmed())});
        } else if (versionInLock(*before) != versionInLock(now)) {
            Change& change = changes.emplace_back(Change{
                "component", tr("%1 went from %2 to %3").arg(now.name, versionInLock(*before), versionInLock(now))});
            if (commits == Commits::Asked && !before->commit.isEmpty() && !now.commit.isEmpty() &&
                before->commit != now.commit) {
                addCommits(change, services, later, *before, stop);
            }
        } else if (before->content != now.content) {
            changes.push_back({"component", tr("The files of %1 have changed").arg(now.name)});
        }
    }
    for (const LockedComponent& before : earlier.build.lock.components) {
        if (!later.build.lock.find(before.name)) {
            changes.push_back({"component", tr("%1 is left out").arg(before.name)});
        }
    }
}

} // namespace

std::optional<Job> lastGoodBuild(const Job& job, const std::vector<Job>& history)
{
    for (const bool onSameHost : {true, false}) {
        const auto good = std::ranges::find_if(history, [&](const Job& other) {
            return other.state == JobState::Succeeded && other.partOf.isEmpty() && other.id < job.id &&
                   other.build.lock.recipe == job.build.lock.recipe && (other.host == job.host) == onSameHost;
        });
        if (good != history.end()) {
            return *good;
        }
    }
    return std::nullopt;
}

std::vector<Change> changesBetween(Services& services, const Job& earlier, const Job& later, Commits commits,
                                   const std::stop_token& stop)
{
    std::vector<Change> changes;
    if (earlier.host != later.host) {
        changes.push_back({"host", tr("The host was %1, and is %2").arg(earlier.host, later.host)});
    }
    addBaseChange(changes, earlier.build.lock, later.build.lock);
    addComponentChanges(changes, services, earlier, later, commits, stop);
    const Catalog catalog = Catalog::load(services.folders);
    const auto [textBefore, patchesBefore] = splitOffPatches(earlier, catalog);
    const auto [text, patches] = splitOffPatches(later, catalog);
    if (textBefore != text) {
        changes.push_back({"recipe", tr("The recipe was edited"), diffLines(textBefore, text, stop)});
    }
    for (const auto& [component, own] : patches.asKeyValueRange()) {
        addPatchChanges(changes, component, patchesBefore.value(component), own);
    }
    for (const auto& [path, hash] : later.build.lock.files.asKeyValueRange()) {
        if (earlier.build.lock.files.value(path, hash) != hash) {
            changes.push_back({"file", tr("%1 has changed").arg(path)});
        }
    }
    return changes;
}

QString describeChanges(const std::vector<Change>& changes, qsizetype mostLines)
{
    QStringList text;
    for (const Change& change : changes) {
        text << change.summary + (change.lines.isEmpty() ? '.' : ':');
        for (const QString& line : change.lines.mid(0, mostLines)) {
            text << "  " + line;
        }
        if (change.lines.size() > mostLines) {
            text << "  " + tr("… and %1 more").arg(change.lines.size() - mostLines);
        }
    }
    return changes.empty() ? tr("The base, the recipe and every component are the same. The cause may be a package "
                                "without a fixed version, something that a step downloads, or the host.")
                           : text.join('\n');
}

} // namespace rockyard
