#pragma once

#include "core/files/FileFacts.h"

/// What belongs to a folder of this computer. A `root` is a whole path without links.
namespace rockyard {

struct FolderContent {
    Paths paths;   ///< Of files and links, some of which may have gone.
    Paths ignored; ///< Those of folders end in a slash.
};

/// What git would see: tracked and untracked files, also of submodules, without ignored ones. A folder that is no
/// repository counts as a new one. With a `scope`, only those of its paths, and nothing of the ignored.
FolderContent listAsGit(const std::string& root, const Paths& scope, const std::stop_token& stop);

/// `path` of `root`, with all that is in it. All of `root` for an empty one.
FolderContent listEverything(const std::string& root, const std::string& path, const std::stop_token& stop);

/// The text of a link that means the same in a copy of `root`. Empty if it leads outside.
std::string portableLink(const std::string& root, const std::string& path, const std::string& text);

} // namespace rockyard
