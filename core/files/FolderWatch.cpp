#include "core/files/FolderWatch.h"

#include <cstring>
#include <filesystem>
#include <poll.h>
#include <sys/inotify.h>

namespace rockyard {

FolderWatch::FolderWatch(std::function<bool(const std::string&)> matters)
    : m_matters(std::move(matters)), m_inotify(inotify_init1(IN_CLOEXEC | IN_NONBLOCK))
{
}

bool FolderWatch::cover(const std::string& root, const Paths& ignored, const std::stop_token& stop)
{
    constexpr quint32 events = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_MOVE_SELF |
                               IN_DELETE_SELF | IN_ONLYDIR | IN_DONT_FOLLOW;
    m_root = root;
    bool hasNew = false;
    for (Paths open(1); works() && !open.empty();) {
        throwIfStopped(stop);
        const std::string within = std::move(open.back());
        open.pop_back();
        const std::string whole = within.empty() ? root : joinPath(root, within);
        if (const int watch = inotify_add_watch(m_inotify.get(), whole.c_str(), events); watch >= 0) {
            hasNew = m_folders.insert_or_assign(watch, within).second || hasNew;
        } else if (errno == ENOSPC || errno == ENOMEM) {
            m_inotify.close();
        }
        std::error_code failure;
        for (std::filesystem::directory_iterator entry(whole, failure), end; entry != end; entry.increment(failure)) {
            if (!entry->is_symlink(failure) && entry->is_directory(failure) && entry->path().filename() != ".git") {
                std::string path = joinPath(within, entry->path().filename());
                if (!std::ranges::binary_search(ignored, path + '/')) {
                    open.push_back(std::move(path));
                }
            }
        }
    }
    return hasNew && works();
}

void FolderWatch::wait(Clock::time_point deadline, const std::stop_token& stop)
{
    const Waker waker;
    const std::stop_callback whenStopped(stop, [&waker] { waker.wake(); });
    std::array<pollfd, 2> awaited{{{m_inotify.get(), POLLIN}, {waker.descriptor(), POLLIN}}};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    poll(awaited.data(), awaited.size(), static_cast<int>(std::max<qint64>(left.count(), 0)));
    throwIfStopped(stop);
    std::array<char, 1 << 16> buffer{};
    for (qint64 size = 0; works() && (size = read(m_inotify.get(), buffer.data(), buffer.size())) > 0;) {
        for (const char* place = buffer.data(); place < buffer.data() + size;) {
            inotify_event event{};
            std::memcpy(&event, place, sizeof event);
            note(event.wd, event.mask, event.len > 0 ? place + sizeof event : "");
            place += sizeof event + event.len;
        }
    }
}

void FolderWatch::note(int watch, quint32 mask, const std::string& name)
{
    if ((mask & IN_IGNORED) != 0) {
        m_folders.erase(watch);
        return;
    }
    const auto folder = m_folders.find(watch);
    const std::string path = folder == m_folders.end() ? name : joinPath(folder->second, name);
    if ((mask & IN_Q_OVERFLOW) != 0 || ((mask & (IN_DELETE | IN_MOVED_FROM)) != 0 && m_matters(path))) {
        m_lastDeletion = Clock::now();
    }
    if (name.empty() || (mask & IN_ISDIR) != 0 || folder == m_folders.end()) {
        m_hasUpheaval = true;
        return;
    }
    // A new file is not whole until it is closed.
    if ((mask & IN_CREATE) == 0 || statLocal(m_root + '/' + path).kind == FileFacts::Kind::Link) {
        m_files.insert(path);
    }
}

Paths FolderWatch::takeFiles()
{
    const std::set<std::string> files = std::exchange(m_files, {});
    return {files.begin(), files.end()};
}

} // namespace rockyard
