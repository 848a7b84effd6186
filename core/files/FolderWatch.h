#pragma once

#include "core/base/FolderEvents.h"
#include "core/files/FileFacts.h"
#include "core/remote/Exchange.h"

#include <map>
#include <set>

namespace rockyard {

/// Hears of changes to a folder of this computer.
class FolderWatch {
public:
    /// Only the deletion of a path that `matters` counts as one.
    explicit FolderWatch(std::function<bool(const std::string&)> matters);

    /// Watches `root` and its folders, apart from the `ignored`, which are in order. True if any is new to it, since a
    /// change may have come before.
    bool cover(const std::string& root, const Paths& ignored, const std::stop_token& stop);
    /// False once the kernel has refused a watch. It then gives all of them back, for the user's other programs.
    bool works() const { return m_events.works(); }

    /// Returns with the first news, or at `deadline`.
    void wait(Clock::time_point deadline, const std::stop_token& stop);
    /// The files that it has heard of since the last call.
    Paths takeFiles();
    /// Whether a folder has come or gone, or news was lost, since the last call.
    bool takeUpheaval() { return std::exchange(m_hasUpheaval, false); }
    Clock::time_point lastDeletion() const { return m_lastDeletion; }

private:
    void note(const FolderEvents::Event& event);

    std::function<bool(const std::string&)> m_matters;
    FolderEvents m_events;
    std::string m_root;
    std::map<int, std::string> m_folders;
    std::set<std::string> m_files;
    bool m_hasUpheaval = false;
    Clock::time_point m_lastDeletion;
};

} // namespace rockyard
