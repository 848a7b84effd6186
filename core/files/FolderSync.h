#pragma once

#include "core/base/Files.h"
#include "core/files/FolderContent.h"
#include "core/files/SyncRound.h"

#include <future>

namespace rockyard {

/// The user has to agree to the first sync of a home, or of more than 1 GB.
class LargeSync : public Error {
public:
    using Error::Error;
};

struct SyncRequest {
    QString folder; ///< Of this computer.
    QString host;
    QString target; ///< The folder on the host.
    bool agreesToSize = false;
};

/// Makes a host's folder follow one of this computer. It only reads the latter, and on the host it replaces or deletes
/// only what it has written itself, and nobody has changed since.
class FolderSync {
public:
    /// What differs from a plain sync of the whole folder.
    struct Pass {
        Paths scope;                                                ///< Only these, if any. Nothing is deleted then.
        std::function<FolderContent(const std::string& root)> list; ///< In place of what git sees.
        std::function<bool(const std::string&)> overrules;          ///< As in SyncEnds.
        std::function<bool()> mayDelete;                            ///< Asked once the folder is listed.
        ByteCounter count;
    };

    FolderSync(const Folders& folders, SyncRequest request);

    /// Throws, and changes nothing, for a folder that has vanished or been emptied.
    SyncResult run(const std::shared_ptr<Connection>& connection, const Pass& pass, const std::stop_token& stop);
    /// The same, and reads the folder while the login is still under way.
    SyncResult run(const std::shared_future<std::shared_ptr<Connection>>& login, const Pass& pass,
                   const std::stop_token& stop);
    /// True if the last pass has left something that only one of the whole folder can do.
    bool needsWholePass() const { return m_needsWholePass; }
    /// The folder's whole path, without links. Known after a pass.
    const std::string& root() const { return m_root; }
    /// That file, or any in that folder.
    bool hasSent(const std::string& path) const;
    /// Of all that the host has from us: paths, contents and execute bits.
    QString contentHash() const;

private:
    FolderContent listScope(const Paths& scope, const std::stop_token& stop);
    void requireAgreement(const Paths* paths) const;
    void requireContent(const Paths& paths) const;
    Paths withDeleted(const Paths& paths, Paths& skipped) const;

    const SyncRequest m_request;
    const QString m_id;
    SyncRecord m_record;
    std::string m_root;
    bool m_needsWholePass = false;
};

/// Brings those `paths` of `ends.root` to the host, in rounds of a bounded size. They are in order. Those of `gone` are
/// to be deleted there.
void sendPaths(const SyncEnds& ends, const Paths& paths, const std::set<std::string>& gone, SyncResult& result,
               const std::stop_token& stop);

} // namespace rockyard
