#include "core/files/FolderWatch.h"

#include <filesystem>
#include <poll.h>

namespace rockyard {

FolderWatch::FolderWatch(std::function<bool(const std::string&)> matters) : m_matters(std::move(matters)) {}

bool FolderWatch::cover(const std::string& root, const Paths& ignored, const std::stop_token& stop)
{
    m_root = root;
    bool hasNew = false;
    for (Paths open(1); works() && !open.empty();) {
        throwIfStopped(stop);
        const std::string within = std::move(open.back());
        open.pop_back();
        const std::string whole = within.empty() ? root : joinPath(root, within);
        if (const auto watch = m_events.watch(whole)) {
            hasNew = m_folders.insert_or_assign(*watch, within).second || hasNew;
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
    std::array<pollfd, 2> awaited{{{m_events.descriptor(), POLLIN}, {waker.descriptor(), POLLIN}}};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    poll(awaited.data(), awaited.size(), static_cast<int>(std::max<qint64>(left.count(), 0)));
    throwIfStopped(stop);
    for (auto events = m_events.take(); !events.empty(); events = m_events.take()) {
        for (const FolderEvents::Event& event : events) {
            note(event);
        }
    }
}

void FolderWatch::note(const FolderEvents::Event& event)
{
    using Kind = FolderEvents::Event::Kind;
    const auto& [kind, watch, name, isFolder] = event;
    if (kind == Kind::Unwatched) {
        m_folders.erase(watch);
        return;
    }
    const auto folder = m_folders.find(watch);
    const std::string path = folder == m_folders.end() ? name : joinPath(folder->second, name);
    if (kind == Kind::Overflow || (kind == Kind::Removed && m_matters(path))) {
        m_lastDeletion = Clock::now();
    }
    if (name.empty() || isFolder || folder == m_folders.end()) {
        m_hasUpheaval = true;
        return;
    }
    // A new file is not whole until it is closed.
    if (kind != Kind::Created || statLocal(m_root + '/' + path).kind == FileFacts::Kind::Link) {
        m_files.insert(path);
    }
}

Paths FolderWatch::takeFiles()
{
    const std::set<std::string> files = std::exchange(m_files, {});
    return {files.begin(), files.end()};
}

} // namespace rockyard
