#pragma once

#include "core/files/FolderContent.h"
#include "tests/gtest/Matchers.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace rockyard {

inline void putFile(const std::string& path, const std::string& content)
{
    std::filesystem::create_directories(parentOf(path));
    std::ofstream(path, std::ios::binary) << content;
}

/// Each file's content, with a star if it is a program, and each link's text behind an arrow. Without git's own.
inline std::map<std::string, std::string> contentsOf(const std::string& root)
{
    namespace fs = std::filesystem;
    std::map<std::string, std::string> contents;
    for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
        const std::string path = entry->path().native().substr(root.size() + 1);
        if (entry->path().filename() == ".git" || path.starts_with(".rockyard-")) {
            entry.disable_recursion_pending();
        } else if (entry->is_symlink()) {
            contents[path] = "-> " + fs::read_symlink(*entry).native();
        } else if (entry->is_regular_file()) {
            std::ostringstream bytes;
            bytes << std::ifstream(entry->path(), std::ios::binary).rdbuf();
            contents[path] =
                bytes.str() + ((entry->status().permissions() & fs::perms::owner_exec) != fs::perms::none ? "*" : "");
        }
    }
    return contents;
}

} // namespace rockyard
