#include "core/files/FolderSync.h"

#include "core/base/Text.h"
#include "core/files/SyncedFolders.h"

#include <QDir>
#include <QScopeGuard>

#include <unistd.h>

namespace rockyard {
namespace {

/// Looks at files as the host is to get them.
class LocalReader {
public:
    explicit LocalReader(std::string root) : m_root(std::move(root)) {}

    FileFacts read(const std::string& path)
    {
        // git still lists the files of a folder that has become a link, which may lead anywhere.
        if (const std::string folder = parentOf(path); std::exchange(m_folder, folder) != folder) {
            m_isReal = true;
            for (std::string above = folder; m_isReal && !above.empty(); above = parentOf(above)) {
                m_isReal = statLocal(m_root + '/' + above).kind != FileFacts::Kind::Link;
            }
        }
        FileFacts facts = m_isReal ? statLocal(m_root + '/' + path) : FileFacts();
        if (facts.kind == FileFacts::Kind::Link) {
            facts.link = portableLink(m_root, path, facts.link);
            facts.kind = facts.link.empty() ? FileFacts::Kind::Other : facts.kind;
        }
        return facts;
    }

private:
    std::string m_root;
    std::string m_folder;
    bool m_isReal = true;
};

void sendBatch(const SyncEnds& ends, std::vector<Wanted> batch, SyncResult& result, const std::stop_token& stop)
{
    constexpr int rounds = 3;
    for (int round = 1; !batch.empty(); ++round) {
        batch = runSyncRound(ends, batch, round == rounds, result, stop);
        LocalReader reader(ends.root);
        std::erase_if(batch, [&](Wanted& file) {
            const bool wasThere = file.local.isFileOrLink();
            file.local = wasThere ? reader.read(file.path) : file.local;
            return wasThere && !file.local.isFileOrLink();
        });
    }
}

} // namespace

void sendPaths(const SyncEnds& ends, const Paths& paths, const std::set<std::string>& gone, SyncResult& result,
               const std::stop_token& stop)
{
    constexpr std::size_t mostFiles = 25'000;
    constexpr qint64 mostBytes = 512 << 20;
    LocalReader reader(ends.root);
    std::vector<Wanted> batch;
    qint64 bytes = 0;
    for (const std::string& path : paths) {
        throwIfStopped(stop);
        FileFacts local = gone.contains(path) ? FileFacts() : reader.read(path);
        const SyncRecord::Entry* entry = ends.record.find(path);
        const bool isChanged = !entry || entry->localStamp != local.stamp || local.stamp == 0;
        const bool isClosed =
            local.kind == FileFacts::Kind::Closed ||
            (local.kind == FileFacts::Kind::File && isChanged && access((ends.root + '/' + path).c_str(), R_OK) != 0);
        if (isClosed || local.kind == FileFacts::Kind::Other) {
            result.skipped.push_back(path);
        }
        if (isClosed || !(local.isFileOrLink() || gone.contains(path))) {
            continue;
        }
        bytes += isChanged ? local.size : 0;
        batch.push_back({path, std::move(local)});
        if (batch.size() >= mostFiles || bytes >= mostBytes) {
            sendBatch(ends, std::exchange(batch, {}), result, stop);
            bytes = 0;
        }
    }
    sendBatch(ends, std::move(batch), result, stop);
}

FolderSync::FolderSync(const Folders& folders, SyncRequest request)
    : m_request(std::move(request)),
      m_id(shortHash(syncIdOf(m_request.folder) + '\n' + m_request.host + '\n' +
                     QDir::cleanPath(m_request.target).remove(QRegularExpression("^~/")))),
      m_record(folders.state + "/syncs/" + m_id)
{
}

SyncResult FolderSync::run(const std::shared_ptr<Connection>& connection, const Pass& pass, const std::stop_token& stop)
{
    return run(std::async(std::launch::deferred, [connection] { return connection; }).share(), pass, stop);
}

SyncResult FolderSync::run(const std::shared_future<std::shared_ptr<Connection>>& login, const Pass& pass,
                           const std::stop_token& stop)
{
    m_root = requireLocalFolder(m_request.folder).toStdString();
    m_record.lock(stop);
    const auto unlock = qScopeGuard([this] { m_record.unlock(); });
    m_needsWholePass = false;
    requireAgreement(nullptr);
    const bool isWhole = pass.scope.empty();
    const auto listWhole = [&] { return pass.list ? pass.list(m_root) : listAsGit(m_root, {}, stop); };
    FolderContent content = isWhole ? listWhole() : listScope(pass.scope, stop);
    Paths& paths = content.paths;
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    SyncResult result{.skipped = std::move(content.ignored)};
    std::set<std::string> gone;
    if (isWhole) {
        requireAgreement(&paths);
        requireContent(paths);
        const Paths deleted = withDeleted(paths, result.skipped);
        m_needsWholePass = !deleted.empty() && pass.mayDelete && !pass.mayDelete();
        if (!m_needsWholePass) {
            gone.insert(deleted.begin(), deleted.end());
            std::ranges::set_union(std::exchange(paths, {}), deleted, std::back_inserter(paths));
        }
    }
    const SyncEnds ends{m_root,    {{login.get()}, m_request.target, m_root}, m_id, "700", m_record, pass.overrules,
                        pass.count};
    sendPaths(ends, paths, gone, result, stop);
    if (isWhole && paths.empty()) {
        ends.folder.inspect({}, ends.mode, m_id, stop);
    }
    for (Paths* list : {&result.sent, &result.deleted, &result.kept, &result.skipped}) {
        std::ranges::sort(*list);
    }
    return result;
}

FolderContent FolderSync::listScope(const Paths& scope, const std::stop_token& stop)
{
    constexpr std::size_t mostToAsk = 200;
    FolderContent content;
    Paths unknown;
    LocalReader reader(m_root);
    for (const std::string& path : scope) {
        const bool isThere = reader.read(path).isFileOrLink();
        const bool isKnown = m_record.find(path) != nullptr;
        const bool isText = QString::fromStdString(path).toStdString() == path;
        m_needsWholePass = m_needsWholePass || (isKnown && !isThere) || !isText || nameOf(path) == ".gitignore";
        if (isThere && (isKnown || isText)) {
            (isKnown ? content.paths : unknown).push_back(path);
        }
    }
    if (unknown.size() > mostToAsk) {
        m_needsWholePass = true;
    } else if (!unknown.empty()) {
        std::ranges::move(listAsGit(m_root, unknown, stop).paths, std::back_inserter(content.paths));
    }
    return content;
}

// Without the paths it asks only whether this is a home, which could take minutes to list.
void FolderSync::requireAgreement(const Paths* paths) const
{
    if (m_request.agreesToSize || !m_record.entries().empty()) {
        return;
    }
    const QString root = QString::fromStdString(m_root);
    const QString advice = tr("Everything in it that git does not ignore would go to %1.").arg(m_request.host);
    if (root == "/" || (QDir(QDir::homePath()).canonicalPath() + '/').startsWith(root + '/')) {
        throw LargeSync(tr("%1 contains your whole home folder, including your SSH keys.").arg(root), advice);
    }
    qint64 bytes = 0;
    for (std::size_t index = 0; paths && index < paths->size(); ++index) {
        bytes += statLocal(m_root + '/' + (*paths)[index]).size;
    }
    if (bytes > qint64{1} << 30) {
        throw LargeSync(tr("%1 has %2 to send.").arg(root, formatBytes(bytes)), advice);
    }
}

// `rm -r *` leaves the hidden files.
void FolderSync::requireContent(const Paths& paths) const
{
    const auto& entries = m_record.entries();
    const bool hadVisible =
        std::ranges::any_of(entries, [](const auto& entry) { return !entry.first.starts_with('.'); });
    const bool hasAny = std::ranges::any_of(paths, [&](const std::string& path) {
        return !(hadVisible && path.starts_with('.')) && statLocal(m_root + '/' + path).isFileOrLink();
    });
    if (!hasAny && !entries.empty()) {
        throw Error(tr("%1 has been emptied, so the sync has stopped and deletes nothing.").arg(m_request.folder),
                    tr("The sync continues once the folder has a file again. The copy is in %1 on %2.")
                        .arg(m_request.target, m_request.host));
    }
}

// One that can't be looked at has not gone.
Paths FolderSync::withDeleted(const Paths& paths, Paths& skipped) const
{
    Paths deleted;
    LocalReader reader(m_root);
    for (const auto& [path, entry] : m_record.entries()) {
        const bool isListed = std::ranges::binary_search(paths, path);
        const FileFacts local = reader.read(path);
        if (local.kind == FileFacts::Kind::Closed && !isListed) {
            skipped.push_back(path);
        } else if (local.kind != FileFacts::Kind::Closed && !(isListed && local.isFileOrLink())) {
            deleted.push_back(path);
        }
    }
    return deleted;
}

bool FolderSync::hasSent(const std::string& path) const
{
    const auto below = m_record.entries().lower_bound(path + '/');
    return m_record.find(path) || (below != m_record.entries().end() && below->first.starts_with(path + '/'));
}

QString FolderSync::contentHash() const
{
    Hasher hasher;
    for (const auto& [path, entry] : m_record.entries()) {
        hasher.add(QByteArrayView(path.c_str(), std::ssize(path) + 1));
        hasher.add(toHex(entry.written) + (entry.isProgram ? 'x' : '-'));
    }
    return toHex(hasher.finish());
}

} // namespace rockyard
