#pragma once

#include "core/files/HostFolder.h"

namespace rockyard {

/// Other files are where these would go. The user has to agree to replace them.
class WouldOverwrite : public Error {
public:
    using Error::Error;
};

/// Is told the bytes that have gone, of how many.
using FileProgress = std::function<void(qint64, qint64)>;

struct Transfer {
    Paths copied;
    Paths skipped; ///< What is unreadable, links that lead outside, and what is neither a file nor a folder.
    QString path;  ///< Where it is now.
};

/// Leaves the file or folder `path` in `folder` of this computer, under the last part of its path. What an earlier try
/// has brought is not fetched again, nor is the start of a large file. Throws WouldOverwrite before it writes anything.
Transfer download(const Place& place, const QString& path, const QString& folder, bool replaces,
                  const FileProgress& progress, const std::stop_token& stop);

/// What earlier downloads have left in a folder, which may be replaced unasked. Both get a file as it is here.
struct FetchHistory {
    std::function<bool(const std::string&, const FileFacts&)> has;
    std::function<void(const std::string&, const FileFacts&)> add;
};
/// Like download, for what is in a folder.
Transfer downloadContent(const HostFolder& source, const QString& folder, bool replaces, const FetchHistory& history,
                         const FileProgress& progress, const std::stop_token& stop);

/// Puts these files of `source` in the places of those in `folder`.
void downloadFiles(const HostFolder& source, const Paths& paths, const QString& folder, const std::stop_token& stop);

/// Leaves these files and folders of this computer in `target`. If the host has others of the same names, it keeps
/// them, sends the rest, and throws WouldOverwrite.
Transfer upload(const QStringList& paths, const HostFolder& target, bool replaces, const FileProgress& progress,
                const std::stop_token& stop);

WouldOverwrite wouldOverwrite(const Paths& paths, const QString& where);

} // namespace rockyard
