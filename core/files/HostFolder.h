#pragma once

#include "core/files/FileFacts.h"
#include "core/remote/Connection.h"

#include <map>

namespace rockyard {

/// A host's own files, or those that a container of it sees.
struct Place {
    std::shared_ptr<Connection> connection;
    QString container;
    QStringList engine; ///< Its command, for a container.

    /// "gpu1", or "box on gpu1".
    QString name() const;
    /// Starts a script of files/, with the `paths` as the start of its input.
    Channel open(const QString& script, const QStringList& arguments, const Paths& paths = {}) const;
    /// Runs one to its end.
    CommandResult run(const QString& script, const QStringList& arguments, const Paths& paths,
                      const std::stop_token& stop) const;
};

CommandResult readToEnd(const Channel& channel, const std::stop_token& stop);

struct DescribedFile {
    std::string path; ///< As the host has it, so it is yet to be checked.
    FileFacts facts;
};
/// Reads what the scripts print in the format of files/target.sh. A record of apply.sh's own reads as missing.
std::vector<DescribedFile> readDescriptions(const QByteArray& output);

/// A folder there. `path` may start with ~, and a relative one starts at the home.
struct HostFolder {
    Place place;
    QString path;
    std::string source; ///< A folder of this computer that it must not overlap, should the host see the same files.

    /// Those of `paths` that exist. The folder is made with `mode` if need be, and loses what the sync `id` has left in
    /// it.
    std::map<std::string, FileFacts> inspect(const Paths& paths, const QString& mode, const QString& id,
                                             const std::stop_token& stop) const;
    /// Of those that can be read.
    std::map<std::string, Digest> hash(const Paths& paths, const std::stop_token& stop) const;
};

inline constexpr int mostFilesListed = 5000;

struct FileListing {
    QString path; ///< Whole, and without links.
    std::vector<DescribedFile> files;
};
FileListing listFiles(const HostFolder& folder, const std::stop_token& stop);

/// A line of sha256sum for that name, without its end.
std::string checksumLine(const Digest& digest, const std::string& name);

} // namespace rockyard
