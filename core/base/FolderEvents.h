#pragma once

#include "core/base/Descriptor.h"

#include <optional>
#include <string>
#include <vector>

namespace rockyard {

/// The kernel's news of changes in single folders of this computer.
class FolderEvents {
public:
    struct Event {
        enum class Kind {
            Created,
            Removed, ///< Deleted, or moved away.
            Changed,
            Unwatched, ///< The watch has ended.
            Overflow   ///< News was lost.
        };
        Kind kind = Kind::Changed;
        int watch = -1;
        std::string name; ///< Empty for the watched folder itself.
        bool isFolder = false;
    };

    FolderEvents();

    /// The watch's number, which is the same for the same folder. Links are not followed.
    std::optional<int> watch(const std::string& folder);
    /// False once the kernel has had no room for a watch. All of them are then given back.
    bool works() const { return m_queue.isOpen(); }
    /// Readable when there is news.
    int descriptor() const { return m_queue.get(); }
    /// The next batch, without waiting. Empty when there is no more.
    std::vector<Event> take() const;

private:
    Descriptor m_queue;
};

} // namespace rockyard
