#pragma once

#include "core/files/HostFolder.h"

#include <set>

namespace rockyard {

/// Is told how many more bytes have gone.
using ByteCounter = std::function<void(qint64)>;

/// Changes to a host's folder, which travel as one archive. The host makes each only if the file is still as expected.
class Shipment {
public:
    struct Outcome {
        std::map<std::string, FileFacts> written;
        std::set<std::string> removed;
        QString complaint; ///< Why the host could not make some.
    };

    /// `top` is the highest part of `path` that the host lacks.
    void create(const std::string& path, const FileFacts& local, const std::string& top);
    void replace(const std::string& path, const FileFacts& local, const Digest& expected);
    void remove(const std::string& path, const FileFacts& onHost, const Digest& expected);
    /// If it is empty by then.
    void prune(const std::string& folder) { m_pruned.insert(folder); }
    bool isEmpty() const { return m_files.empty() && m_removals.empty(); }

    /// `read` gets the digest of each file as it was sent. `readAll` comes before the host can change anything.
    Outcome send(const std::string& root, const HostFolder& folder, const QString& id,
                 const std::function<void(const std::string&, const Digest&)>& read,
                 const std::function<void()>& readAll, const ByteCounter& count, const std::stop_token& stop);

private:
    struct File {
        std::string path;
        FileFacts facts;
        std::string top; ///< Empty for one that replaces another.
        Digest expected{};
    };
    /// Of files/apply.sh.
    struct Call {
        std::string function;
        std::string folder;
        std::string checksums;
        Paths names;
    };

    void addCall(const std::string& function, const std::string& path, const std::string& checksum);
    void planCalls(const std::set<std::string>& torn);
    QByteArray planText() const;
    Outcome readOutcome(const CommandResult& result) const;

    std::vector<File> m_files;
    std::vector<File> m_removals;
    std::set<std::string> m_pruned;
    std::vector<Call> m_calls;
};

} // namespace rockyard
