#include "core/builds/Pinning.h"

#include "core/base/Text.h"
#include "core/builds/Upstreams.h"
#include "core/recipes/Validation.h"
#include "core/store/Cache.h"

#include <QFile>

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

PinnedPlan withReleases(Plan plan, const TextMap& releases)
{
    plan.pinsAreRead = true;
    Lock lock = plan.unpinnedLock();
    for (LockedComponent& component : lock.components) {
        if (releases.value(component.name) == component.version && !component.version.isEmpty()) {
            component.release = std::exchange(component.version, latestVersion);
        }
    }
    return {plan, lock};
}

// A tag may have a v before the release's number, and a commit may be abbreviated.
bool isSameVersion(const QString& first, const QString& second)
{
    static const QRegularExpression prefix(R"(\Av(?=\d))");
    const auto abbreviates = [](const QString& part, const QString& whole) {
        return isWholeCommit(whole) && part.size() >= 7 && whole.startsWith(part, Qt::CaseInsensitive);
    };
    return QString(first).remove(prefix) == QString(second).remove(prefix) || abbreviates(first, second) ||
           abbreviates(second, first);
}

TextMap filesOfFolder(const QString& folder, const QStringList& paths)
{
    TextMap files;
    for (const QString& path : paths) {
        if (QFile::exists(folder + '/' + path)) {
            files[path] = readTextFile(folder + '/' + path);
        }
    }
    return files;
}

QString versionIn(const TextMap& files, const Pin& pin)
{
    const QRegularExpression match(pin.match, QRegularExpression::MultilineOption);
    for (const QString& file : pin.files) {
        if (const QString version = match.match(files.value(file)).captured(1); !version.isEmpty()) {
            requireVersion(version);
            return version;
        }
    }
    return {};
}

class Pinner {
public:
    Pinner(const Services& services, const HostSession& host, const TextMap& secrets, std::stop_token stop)
        : m_cache(services.folders), m_host(host), m_secrets(secrets), m_stop(std::move(stop))
    {
    }

    PinnedPlan pin(const Recipe& recipe, const Catalog& catalog, Surroundings surroundings)
    {
        // One at a time: ROCm's release decides where PyTorch's are listed, and vLLM pins aiter, which pins FlyDSL.
        m_plan = makePlan(recipe, catalog, surroundings);
        while (findNextRelease(surroundings) || readNextPins(surroundings)) {
            m_plan = makePlan(recipe, catalog, surroundings);
        }
        askForCommits(m_plan.components);
        PinnedPlan pinned = withReleases(m_plan, surroundings.releases);
        for (LockedComponent& locked : pinned.lock.components) {
            locked.commit = m_commits.value(keyOf(*m_plan.find(locked.name)), locked.commit);
        }
        for (const auto& [pinner, name, version] : m_found) {
            const PlannedComponent* component = m_plan.find(name);
            if (component && version.isEmpty()) {
                pinned.plan.pinNotes
                    << tr("%1's source does not say which version of %2 it needs, so the two may not work together.")
                           .arg(pinner, name);
            } else if (component && !isAt(*component, pinned.lock.find(name)->commit, version)) {
                pinned.plan.pinNotes << tr("%1 pins %2 %3, and this build uses %4 instead, so parts of %1 may fail.")
                                            .arg(pinner, name, version, component->version);
            }
        }
        return pinned;
    }

private:
    struct FoundPin {
        QString pinner;
        QString name;
        QString version;
    };

    static QString keyOf(const PlannedComponent& component)
    {
        return component.name + ' ' + component.version + ' ' + component.source;
    }

    bool isAt(PlannedComponent component, const QString& commit, const QString& version) const
    {
        if (isSameVersion(component.version, version) || isSameVersion(commit, version)) {
            return true;
        }
        // The recipe may name the very commit that the pinned tag does.
        component.version = version;
        const TextMap refs = commit.isEmpty()
                                 ? TextMap()
                                 : askRepositories(m_host, m_plan, {&component}, m_secrets, m_stop).front().commits;
        const QString tag = "refs/tags/" + component.tagSpelling();
        return !commit.isEmpty() && refs.value(tag + "^{}", refs.value(tag)) == commit;
    }

    bool findNextRelease(Surroundings& surroundings) const
    {
        const auto open = std::ranges::find_if(m_plan.components, [&](const PlannedComponent& component) {
            return component.version == latestVersion && !component.comesFromGit() && hasListOfVersions(component) &&
                   !surroundings.releases.contains(component.name);
        });
        if (open != m_plan.components.end()) {
            surroundings.releases[open->name] = askForReleases(m_host, m_plan.recipe, *open, m_stop).front();
        }
        return open != m_plan.components.end();
    }

    bool readNextPins(Surroundings& surroundings)
    {
        std::vector<PlannedComponent> unread;
        std::ranges::copy_if(m_plan.components, std::back_inserter(unread), [this](const PlannedComponent& component) {
            return (component.comesFromGit() || component.comesFromFolder()) && !component.entry.pins.isEmpty() &&
                   !m_read.contains(component.name);
        });
        const auto settled = std::ranges::find_if(unread, [&](const PlannedComponent& component) {
            return std::ranges::none_of(
                unread, [&](const PlannedComponent& other) { return other.entry.pins.contains(component.name); });
        });
        if (unread.empty()) {
            return false;
        }
        const PlannedComponent& pinner = settled == unread.end() ? unread.front() : *settled;
        m_read << pinner.name;
        for (const auto& [name, pin] : pinner.entry.pins.asKeyValueRange()) {
            if (m_plan.find(name)) {
                const QString& version =
                    m_found.emplace_back(FoundPin{pinner.name, name, readPin(pinner, pin)}).version;
                if (!version.isEmpty() && !surroundings.versions.contains(name)) {
                    surroundings.versions[name] = version;
                }
            }
        }
        return true;
    }

    /// Empty if no file matches.
    QString readPin(PlannedComponent pinner, const Pin& pin)
    {
        if (pinner.comesFromFolder()) {
            return versionIn(filesOfFolder(pinner.source, pin.files), pin);
        }
        askForCommits({pinner});
        pinner.version = m_commits.value(keyOf(pinner), pinner.version);
        const QString key = QStringList{"pin", pinner.version, pin.files.join(' '), pin.match}.join('\n');
        if (const std::optional<QString> known = m_cache.find(key)) {
            return *known;
        }
        const TextMap files = askRepositories(m_host, m_plan, {&pinner}, m_secrets, m_stop, pin.files).front().files;
        const QString version = versionIn(files, pin);
        if (!version.isEmpty()) {
            m_cache.keep(key, version);
        }
        return version;
    }

    // Each is asked once, so that a pin is read from the very commit that is built.
    void askForCommits(const std::vector<PlannedComponent>& components)
    {
        std::vector<const PlannedComponent*> open;
        for (const PlannedComponent& component : components) {
            if (component.comesFromGit() && !isWholeCommit(component.version) &&
                !m_commits.contains(keyOf(component))) {
                open.push_back(&component);
            }
        }
        const std::vector<RepositoryAnswer> answers = askRepositories(m_host, m_plan, open, m_secrets, m_stop);
        for (std::size_t index = 0; index < open.size(); ++index) {
            m_commits[keyOf(*open[index])] = commitOf(*open[index], answers[index]);
        }
    }

    const Cache m_cache;
    const HostSession& m_host;
    const TextMap& m_secrets;
    const std::stop_token m_stop;
    Plan m_plan;
    TextMap m_commits;
    QStringList m_read;
    std::vector<FoundPin> m_found;
};

// Defaults and pins move on, so a component without a version in the recipe takes the lock's.
Plan planAsLocked(const Recipe& recipe, const Catalog& catalog, Surroundings surroundings, const Lock& lock)
{
    for (;;) {
        Plan plan = resolveRecipe(recipe, catalog, surroundings);
        const auto moved = std::ranges::find_if(lock.components, [&](const LockedComponent& locked) {
            const PlannedComponent* planned = plan.find(locked.name);
            return planned && planned->version != (locked.release.isEmpty() ? locked.version : locked.release) &&
                   !plan.recipeGivesVersion(locked.name) && !surroundings.versions.contains(locked.name);
        });
        if (moved == lock.components.end()) {
            refuseConflicts(plan);
            return plan;
        }
        requireVersion(moved->version);
        surroundings.versions[moved->name] = moved->version;
    }
}

} // namespace

PinnedPlan pinVersions(const Services& services, const HostSession& host, const Recipe& recipe, const Catalog& catalog,
                       const Surroundings& surroundings, const TextMap& secrets, const std::stop_token& stop)
{
    return Pinner(services, host, secrets, stop).pin(recipe, catalog, surroundings);
}

PinnedPlan replayLock(const Recipe& recipe, const Catalog& catalog, const std::optional<BaseFacts>& base,
                      const Lock& earlier)
{
    const QString advice = tr("Build without the lock file, or use the recipe that the lock file was made from.");
    // Another computer has a Dockerfile at another path, and its content is compared later.
    if (recipe.buildsItsBase() ? !earlier.base.startsWith('/') : recipe.base != earlier.base) {
        throw Error(tr("The lock file is for the base %1, but the recipe has %2.").arg(earlier.base, recipe.baseName()),
                    advice);
    }
    Surroundings surroundings{earlier.targets, base};
    for (const LockedComponent& component : earlier.components) {
        if (!component.release.isEmpty()) {
            requireVersion(component.release);
            surroundings.releases[component.name] = component.release;
        }
    }
    PinnedPlan pinned = withReleases(planAsLocked(recipe, catalog, surroundings, earlier), surroundings.releases);
    if (pinned.plan.targets != earlier.targets) {
        throw Error(tr("The lock file is for the GPU targets '%1', but the recipe has '%2'.")
                        .arg(earlier.targets.join(' '), pinned.plan.targets.join(' ')),
                    advice);
    }
    for (LockedComponent& component : pinned.lock.components) {
        const LockedComponent* locked = earlier.find(component.name);
        const bool fromGit = pinned.plan.find(component.name)->comesFromGit();
        if ((!locked || (fromGit && locked->commit.isEmpty())) &&
            !pinned.plan.find(component.name)->addedBecause.isEmpty()) {
            pinned.plan.pinNotes
                << tr("The lock file lacks %1, which the catalogue has since added, so its version is not fixed.")
                       .arg(component.name);
            continue;
        }
        if (!locked || locked->version != component.version || (fromGit && !isWholeCommit(locked->commit))) {
            throw Error(
                tr("The lock file does not cover %1.").arg((component.name + ' ' + component.version).trimmed()),
                advice);
        }
        component.commit = fromGit ? locked->commit : QString();
    }
    pinned.lock.packages = earlier.packages;
    return pinned;
}

} // namespace rockyard
