#include "core/base/FolderEvents.h"

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <sys/inotify.h>

namespace rockyard {
namespace {

FolderEvents::Event::Kind kindOfInotifyMask(std::uint32_t mask)
{
    using Kind = FolderEvents::Event::Kind;
    if ((mask & IN_IGNORED) != 0) {
        return Kind::Unwatched;
    }
    if ((mask & IN_Q_OVERFLOW) != 0) {
        return Kind::Overflow;
    }
    if ((mask & (IN_DELETE | IN_MOVED_FROM)) != 0) {
        return Kind::Removed;
    }
    return (mask & IN_CREATE) != 0 ? Kind::Created : Kind::Changed;
}

} // namespace

FolderEvents::FolderEvents() : m_queue(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

std::optional<int> FolderEvents::watch(const std::string& folder)
{
    constexpr std::uint32_t events = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_MOVE_SELF |
                                     IN_DELETE_SELF | IN_ONLYDIR | IN_DONT_FOLLOW;
    if (const int number = inotify_add_watch(m_queue.get(), folder.c_str(), events); number >= 0) {
        return number;
    }
    if (errno == ENOSPC || errno == ENOMEM) {
        m_queue.close();
    }
    return std::nullopt;
}

std::vector<FolderEvents::Event> FolderEvents::take() const
{
    std::array<char, 1 << 16> buffer{};
    const ssize_t size = works() ? read(m_queue.get(), buffer.data(), buffer.size()) : 0;
    std::vector<Event> events;
    for (ssize_t offset = 0; offset < size;) {
        const char* place = buffer.data() + offset;
        inotify_event event{};
        std::memcpy(&event, place, sizeof event);
        events.push_back({kindOfInotifyMask(event.mask), event.wd, event.len > 0 ? place + sizeof event : "",
                          (event.mask & IN_ISDIR) != 0});
        offset += static_cast<ssize_t>(sizeof event + event.len);
    }
    return events;
}

} // namespace rockyard
