#include "core/builds/SentFiles.h"

#include "core/builds/DockerIgnore.h"
#include "core/builds/Upstreams.h"
#include "core/files/FolderContent.h"
#include "core/files/FrozenCopy.h"
#include "core/recipes/LocalFiles.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Validation.h"
#include "core/remote/LocalConnection.h"
#include "core/store/Cache.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace rockyard {
namespace {

QString hashOfText(const QString& text)
{
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex();
}

bool sendsAnything(const Recipe& recipe)
{
    return !describeLocalFiles(recipe).isEmpty() || !recipe.launch.sync.isEmpty() || !recipe.launch.secrets.isEmpty() ||
           isSshSource(recipe.rocm.source) ||
           std::ranges::any_of(recipe.components, isSshSource, &ComponentChoice::source);
}

QString sentBeforeKey(const Recipe& recipe)
{
    return "sent for " + reviewKeyOf(recipe);
}

class Sender {
public:
    Sender(const Folders& folders, const HostSession& host, QString jobId, std::stop_token stop)
        : m_folders(folders), m_host(host), m_jobId(std::move(jobId)), m_stop(std::move(stop))
    {
    }

    /// Each gives the hash of what it has sent.
    QString sendFolder(const QString& folder, const QString& place, bool namesIgnored = false)
    {
        const QString root = requireProject(folder);
        const FolderContent content = listAsGit(root.toStdString(), {}, m_stop);
        if (content.paths.empty()) {
            throw Error(tr("%1 has no files, or only ones that git ignores.").arg(folder), tr("Check its path."));
        }
        if (namesIgnored && !content.ignored.empty()) {
            m_warnings
                << tr("git ignores these in %1, so they were not copied: %2.").arg(folder, nameSome(content.ignored));
        }
        return send(root, "folder", {content.paths}, place);
    }

    QString sendCopy(const QString& path, const QString& place)
    {
        const QFileInfo file(QFileInfo(path).canonicalFilePath());
        if (file.isDir()) {
            return sendFolder(path, place, true);
        }
        if (!file.isFile() || !file.isReadable()) {
            throw Error(tr("The recipe copies %1, and this computer has no such file to read.").arg(path),
                        tr("Check the path. A relative path starts at the folder of the recipe's file."));
        }
        return send(file.path(), "file " + file.fileName(), {{file.fileName().toStdString()}}, place, file.fileName());
    }

    QString sendContext(const BaseBuild& base)
    {
        const QString root = requireProject(base.context);
        const QString rules = readIgnoreRules(base.dockerfile, root);
        return send(root, "context " + base.dockerfile, listContext(root.toStdString(), rules, m_stop), "context");
    }

    void sendRepository(const Recipe& recipe, const QString& url, const QString& commit, bool withSubmodules,
                        const QString& place)
    {
        const QString folder = m_folders.state + "/checkouts/" + shortHash(url + (withSubmodules ? "" : " alone"));
        const auto turn = awaitTurn(folder, m_stop);
        checkOutHere(recipe, url, commit, withSubmodules, folder, m_stop);
        sendFolder(folder, place);
    }

    const QStringList& warnings() const { return m_warnings; }

private:
    QString send(const QString& root, const QString& purpose, ContextContent content, const QString& place,
                 const QString& onlyFile = {})
    {
        const FrozenCopy copy = freezeOnHost(m_folders, m_host.connection,
                                             {root, purpose, std::move(content.files), std::move(content.emptyFolders),
                                              "jobs/" + m_jobId + '/' + place, onlyFile},
                                             m_stop);
        m_warnings << copy.warnings;
        return copy.hash;
    }

    const Folders& m_folders;
    const HostSession& m_host;
    const QString m_jobId;
    const std::stop_token m_stop;
    QStringList m_warnings;
};

} // namespace

void checkOutHere(const Recipe& recipe, const QString& url, const QString& commit, bool withSubmodules,
                  const QString& folder, const std::stop_token& stop)
{
    Command checkOut{localGitScript("builds/check-out"), {folder, url, commit, withSubmodules ? "submodules" : ""}};
    for (const auto& [start, mirror] : recipe.mirrors.asKeyValueRange()) {
        checkOut.arguments << (isSshSource(start) ? QStringList{mirror, start} : QStringList());
    }
    std::make_shared<LocalConnection>()
        ->run(checkOut, stop, std::chrono::hours(6))
        .require(tr("This computer can't fetch %1 at %2.").arg(url, commit.left(10)),
                 tr("Check that 'git clone' of it works on this computer without a prompt, with the key in your SSH "
                    "agent. Or add a mirror for it to the recipe's Mirrors (YAML key 'mirrors')."));
}

QStringList sendLocalFiles(const Services& services, const HostSession& host, PinnedPlan& pinned, const QString& jobId,
                           const std::stop_token& stop)
{
    const Recipe& recipe = pinned.plan.recipe;
    Cache(services.folders).keep(sentBeforeKey(recipe), "yes");
    Sender sender(services.folders, host, jobId, stop);
    QStringList notes;
    for (LockedComponent& locked : pinned.lock.components) {
        const PlannedComponent& component = pinned.plan.require(locked.name);
        if (component.comesFromFolder()) {
            locked.content = sender.sendFolder(component.source, sentSourcePath(component.name));
            locked.commit = commitOfFolder(component.source, stop);
        } else if (component.isSent()) {
            if (!isWholeCommit(locked.commit)) {
                throw Error(tr("The lock file does not cover %1.").arg(component.name),
                            tr("Build without the lock file."));
            }
            sender.sendRepository(recipe, component.source, locked.commit, component.entry.submodules,
                                  sentSourcePath(component.name));
        }
        qsizetype number = 0;
        for (const SentSubmodule& submodule : component.sentSubmodules) {
            sender.sendRepository(recipe, submodule.url, submodule.commit, true,
                                  sentSubmodulePath(component.name, ++number));
            // The recipe does not show it, and it was fetched with the user's key.
            notes << tr("This computer fetched %1 for %2, as its submodule %3.")
                         .arg(submodule.url, component.name, submodule.path);
        }
    }
    TextMap& hashes = pinned.lock.files;
    for (const QString& path : recipe.copy.keys()) {
        hashes[path] = sender.sendCopy(path, sentCopyPath(recipe, path));
    }
    for (const auto& [path, text] : recipe.requirementTexts.asKeyValueRange()) {
        hashes[path] = hashOfText(text);
    }
    if (const BaseBuild& base = recipe.baseBuild; recipe.buildsItsBase()) {
        const QStringList settings = base.args.keys() + base.args.values() << base.target;
        hashes[base.dockerfile] = hashOfText(readTextFile(base.dockerfile) + settings.join('\n'));
        hashes[base.context] = sender.sendContext(base);
    }
    return notes + sender.warnings();
}

bool wasBuiltFromHere(const Folders& folders, const Recipe& recipe)
{
    return Cache(folders).find(sentBeforeKey(recipe)).has_value();
}

void requireSentBefore(const Folders& folders, const Recipe& recipe)
{
    if (sendsAnything(recipe) && !wasBuiltFromHere(folders, recipe)) {
        throw Error(tr("That build of %1 was started from another computer, and used files or secrets from there.")
                        .arg(recipe.name),
                    tr("Start a new build from the recipe on this computer."));
    }
}

QStringList changedLocalFiles(const Lock& earlier, const Lock& now)
{
    QStringList changed;
    for (const LockedComponent& component : now.components) {
        if (const LockedComponent* before = earlier.find(component.name);
            before && before->content != component.content) {
            changed << component.source;
        }
    }
    // A lock may come from a computer that has the project elsewhere.
    const QStringList known = earlier.files.values();
    for (const auto& [path, hash] : now.files.asKeyValueRange()) {
        if (!known.contains(hash)) {
            changed << path;
        }
    }
    return changed;
}

} // namespace rockyard
