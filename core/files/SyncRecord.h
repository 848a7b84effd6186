#pragma once

#include "core/files/FileFacts.h"

#include <QFile>
#include <QLockFile>

#include <map>

namespace rockyard {

/// What a sync has written to its host. It is a file that only grows between tidyings, so that one edit costs one line,
/// and a kill loses at most the last. Without it nothing on the host counts as ours, which is safe.
class SyncRecord {
public:
    struct Entry {
        Digest written{};
        Digest sent{};          ///< On its way when we last heard, so it may be there instead.
        quint64 localStamp = 0; ///< Of this computer's file while it had the written content.
        quint64 hostStamp = 0;  ///< The same of the host's.
        bool isProgram = false;

        bool operator==(const Entry&) const = default;
    };

    /// With an empty path it is kept nowhere.
    explicit SyncRecord(const QString& path) : m_file(path), m_lock(path + ".lock") {}

    /// Waits for any other sync of the same folders, and reads what that has written.
    void lock(const std::stop_token& stop);
    void unlock() { m_lock.unlock(); }

    const std::map<std::string, Entry>& entries() const { return m_entries; }
    const Entry* find(const std::string& path) const;
    void set(const std::string& path, const Entry& entry);
    void forget(const std::string& path);
    void save();

private:
    void load();

    QFile m_file;
    QLockFile m_lock;
    std::map<std::string, Entry> m_entries;
    QByteArray m_unsaved;
    std::size_t m_lines = 0;
    std::pair<qint64, qint64> m_seen{-1, 0}; ///< The file's size and time when we last knew all of it.
    bool m_isTorn = false;
};

} // namespace rockyard
