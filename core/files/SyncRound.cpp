#include "core/files/SyncRound.h"

namespace rockyard {
namespace {

using FileKind = FileFacts::Kind;

class SyncRound {
public:
    SyncRound(const SyncEnds& ends, bool isLast, SyncResult& result, std::stop_token stop)
        : m_ends(ends), m_record(ends.record), m_isLast(isLast), m_result(result), m_stop(std::move(stop))
    {
    }

    std::vector<Wanted> run(const std::vector<Wanted>& wanted)
    {
        inspect(wanted);
        std::ranges::for_each(wanted, [this](const Wanted& file) { decide(file); });
        if (!m_shipment.isEmpty()) {
            ship();
        }
        // Our own files may have been all that was in their way.
        for (const Wanted* file : m_obstructed) {
            if (m_gone.empty() || m_isLast) {
                m_result.kept.push_back(file->path);
            } else {
                m_again.push_back(*file);
            }
        }
        m_record.save();
        std::ranges::sort(m_again, {}, &Wanted::path);
        return m_again;
    }

private:
    void inspect(const std::vector<Wanted>& wanted)
    {
        std::set<std::string> folders;
        Paths paths;
        for (const Wanted& file : wanted) {
            paths.push_back(file.path);
            for (std::string above = parentOf(file.path); !above.empty() && folders.insert(above).second;) {
                above = parentOf(above);
            }
        }
        paths.insert(paths.end(), folders.begin(), folders.end());
        m_onHost = m_ends.folder.inspect(paths, m_ends.mode, m_ends.id, m_stop);
        Paths unknown;
        for (const Wanted& file : wanted) {
            const SyncRecord::Entry* entry = m_record.find(file.path);
            if (const FileFacts& there = onHost(file.path);
                there.kind == FileKind::File && (!entry || entry->hostStamp != there.stamp)) {
                unknown.push_back(file.path);
            }
        }
        m_hashed = m_ends.folder.hash(unknown, m_stop);
    }

    const FileFacts& onHost(const std::string& path) const
    {
        static const FileFacts missing;
        const auto found = m_onHost.find(path);
        return found == m_onHost.end() || m_gone.contains(path) ? missing : found->second;
    }

    /// The first part of `path` that is no folder on the host, or else all of it.
    std::string firstUnopened(const std::string& path) const
    {
        for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
            if (std::string above = path.substr(0, slash); onHost(above).kind != FileKind::Folder) {
                return above;
            }
        }
        return path;
    }

    Digest hostDigest(const std::string& path, const FileFacts& there, const SyncRecord::Entry* entry) const
    {
        if (there.kind == FileKind::Link) {
            return digestOfLink(there.link);
        }
        if (entry && entry->hostStamp == there.stamp) {
            return entry->written;
        }
        const auto found = m_hashed.find(path);
        return found == m_hashed.end() ? Digest() : found->second;
    }

    Digest localDigest(const Wanted& file, const SyncRecord::Entry* entry) const
    {
        if (file.local.kind == FileKind::Link) {
            return digestOfLink(file.local.link);
        }
        return entry && file.local.stamp != 0 && entry->localStamp == file.local.stamp
                   ? entry->written
                   : readLocal(m_ends.root + '/' + file.path, file.local.size, {}, m_stop);
    }

    void decide(const Wanted& file)
    {
        const std::string top = firstUnopened(file.path);
        const FileFacts& there = onHost(top);
        if (top == file.path && there.isFileOrLink()) {
            compare(file, there);
        } else if (!file.local.isFileOrLink()) {
            m_record.forget(file.path);
        } else if (there.kind == FileKind::Missing) {
            m_shipment.create(file.path, file.local, top);
            m_shipped.push_back(&file);
        } else {
            m_obstructed.push_back(&file);
        }
    }

    void compare(const Wanted& file, const FileFacts& there)
    {
        const SyncRecord::Entry* entry = m_record.find(file.path);
        const Digest theirs = hostDigest(file.path, there, entry);
        const bool isKnown = theirs != Digest();
        const bool isSame = isKnown && file.local.isFileOrLink() && theirs == localDigest(file, entry);
        const bool isProgram = file.local.isProgram();
        if (isSame && (isProgram == there.isProgram() || (entry && entry->isProgram == isProgram))) {
            if (entry && entry->sent == theirs) {
                m_result.sent.push_back(file.path);
            }
            m_record.set(file.path, {theirs, {}, file.local.stamp, there.stamp, isProgram});
            return;
        }
        const bool isOurs = isSame || (entry && (theirs == entry->written || theirs == entry->sent));
        if (!isKnown || !(isOurs || (m_ends.overrules && m_ends.overrules(file.path)))) {
            m_result.kept.push_back(file.path);
            return;
        }
        // Until the host confirms the change, its file has to be read to be known.
        m_record.set(file.path, {.written = theirs, .isProgram = there.isProgram()});
        m_shipped.push_back(&file);
        if (file.local.kind == FileKind::File && there.kind == FileKind::File) {
            m_shipment.replace(file.path, file.local, theirs);
            return;
        }
        m_shipment.remove(file.path, there, theirs);
        m_gone.insert(file.path);
        if (file.local.isFileOrLink()) {
            m_shipment.create(file.path, file.local, file.path);
        } else {
            pruneAbove(file.path);
        }
    }

    void pruneAbove(const std::string& path)
    {
        for (std::string above = parentOf(path);
             !above.empty() && statLocal(m_ends.root + '/' + above).kind != FileKind::Folder; above = parentOf(above)) {
            m_shipment.prune(above);
        }
    }

    void ship()
    {
        const auto noteSent = [this](const std::string& path, const Digest& digest) {
            const SyncRecord::Entry* entry = m_record.find(path);
            m_record.set(
                path,
                {.written = entry ? entry->written : Digest(), .sent = digest, .isProgram = entry && entry->isProgram});
        };
        const Shipment::Outcome outcome = m_shipment.send(
            m_ends.root, m_ends.folder, m_ends.id, noteSent, [this] { m_record.save(); }, m_ends.count, m_stop);
        for (const Wanted* file : m_shipped) {
            const auto written = outcome.written.find(file->path);
            const SyncRecord::Entry* entry = m_record.find(file->path);
            if (written != outcome.written.end() && entry && entry->sent != Digest()) {
                m_record.set(file->path,
                             {entry->sent, {}, file->local.stamp, written->second.stamp, file->local.isProgram()});
                m_result.sent.push_back(file->path);
            } else if (!file->local.isFileOrLink() && outcome.removed.contains(file->path)) {
                m_record.forget(file->path);
                m_result.deleted.push_back(file->path);
            } else if (!m_isLast) {
                m_again.push_back(*file);
            } else if (outcome.complaint.isEmpty()) {
                m_result.skipped.push_back(file->path);
            } else {
                m_record.save();
                throw Error(
                    tr("%1 could not be changed in %2 on %3.")
                        .arg(QString::fromStdString(file->path), m_ends.folder.path, m_ends.folder.place.name()),
                    tr("Check the free space there, and who owns its folder."), outcome.complaint);
            }
        }
    }

    const SyncEnds& m_ends;
    SyncRecord& m_record;
    const bool m_isLast;
    SyncResult& m_result;
    const std::stop_token m_stop;
    std::map<std::string, FileFacts> m_onHost;
    std::map<std::string, Digest> m_hashed;
    std::set<std::string> m_gone; ///< Once the shipment is in.
    Shipment m_shipment;
    std::vector<const Wanted*> m_shipped;
    std::vector<const Wanted*> m_obstructed;
    std::vector<Wanted> m_again;
};

} // namespace

std::vector<Wanted> runSyncRound(const SyncEnds& ends, const std::vector<Wanted>& wanted, bool isLast,
                                 SyncResult& result, const std::stop_token& stop)
{
    return SyncRound(ends, isLast, result, stop).run(wanted);
}

} // namespace rockyard
