#include "core/files/Download.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/files/FolderContent.h"

#include <QDir>
#include <QScopeGuard>

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>

namespace rockyard {
namespace {

using FetchedKind = FileFacts::Kind;

/// A file on its way in, beside its place. The same file of the host always has the same one.
class PartialFile {
public:
    PartialFile(std::string path, FileFacts facts)
        : m_path(std::move(path)), m_facts(std::move(facts)),
          m_partial(parentOf(m_path) + "/.rockyard-part-" +
                    shortHash(QString::fromStdString(nameOf(m_path))).toStdString() + '-' +
                    std::to_string(m_facts.stamp)),
          m_file(open(m_partial.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW,
                      (m_facts.mode & 0777) | 0600))
    {
        check(m_file.isOpen());
    }

    qint64 size() const { return statLocal(m_partial).size; }
    Digest digest(const std::stop_token& stop) const { return readLocal(m_partial, size(), {}, stop); }
    void discard() const { unlink(m_partial.c_str()); }
    void clear() const { check(ftruncate(m_file.get(), 0) == 0); }
    void append(QByteArrayView bytes) const
    {
        while (!bytes.isEmpty()) {
            const qint64 count = write(m_file.get(), bytes.data(), bytes.size());
            check(count > 0);
            bytes = bytes.sliced(count);
        }
    }
    void finish(bool replaces) const
    {
        const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {m_facts.modifiedAt, 0}}};
        futimens(m_file.get(), times.data());
        errno = EEXIST;
        check((replaces || statLocal(m_path).kind == FetchedKind::Missing) &&
              rename(m_partial.c_str(), m_path.c_str()) == 0);
    }

private:
    void check(bool succeeded) const
    {
        if (!succeeded) {
            throw Error(tr("Can't write %1: %2.").arg(QString::fromStdString(m_path), qt_error_string(errno)),
                        tr("Check the folder's permissions and free space."));
        }
    }

    std::string m_path;
    FileFacts m_facts;
    std::string m_partial;
    Descriptor m_file;
};

/// Reads a tar archive from a command's output.
class ArchiveReader {
public:
    ArchiveReader(Channel channel, std::stop_token stop) : m_channel(std::move(channel)), m_stop(std::move(stop))
    {
        archive_read_support_format_tar(m_archive.get());
        archive_read_open(m_archive.get(), this, nullptr, &ArchiveReader::fill, nullptr);
    }

    /// Null at the end.
    archive_entry* next()
    {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_archive.get(), &entry);
        check(status >= ARCHIVE_WARN);
        return status == ARCHIVE_EOF ? nullptr : entry;
    }
    /// Empty at the file's end.
    QByteArrayView read()
    {
        const qint64 count = archive_read_data(m_archive.get(), m_piece.data(), m_piece.size());
        check(count >= 0);
        return {m_piece.constData(), count};
    }
    const CommandResult& said() const { return m_said; }

private:
    // No exception may pass through the library.
    static la_ssize_t fill(archive* /*archive*/, void* data, const void** bytes)
    {
        auto* self = static_cast<ArchiveReader*>(data);
        try {
            for (self->m_output.out.clear(); self->m_output.out.isEmpty() && !self->m_output.status;) {
                self->m_output = self->m_channel->read(self->m_stop);
                self->m_said.err = (self->m_said.err + self->m_output.err).right(4000);
            }
        } catch (const std::exception&) {
            self->m_failure = std::current_exception();
            return -1;
        }
        *bytes = self->m_output.out.constData();
        return self->m_output.out.size();
    }

    void check(bool succeeded) const
    {
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
        if (!succeeded) {
            throw Error(tr("The download broke off."), tr("Try again. What has arrived is kept."), m_said.complaint());
        }
    }

    Channel m_channel;
    std::stop_token m_stop;
    Output m_output;
    CommandResult m_said;
    std::exception_ptr m_failure;
    QByteArray m_piece{1 << 18, '\0'};
    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_read_new(), archive_read_free};
};

class Downloader {
public:
    Downloader(HostFolder source, const QString& folder, bool replaces, FileProgress progress, std::stop_token stop,
               FetchHistory history = {})
        : m_source(std::move(source)), m_root(QDir(folder).canonicalPath().toStdString()), m_replaces(replaces),
          m_progress(std::move(progress)), m_stop(std::move(stop)), m_history(std::move(history))
    {
    }

    /// With `trustsTimes`, a file of the same size and time is taken for the same.
    Transfer fetch(const std::vector<DescribedFile>& files, bool trustsTimes)
    {
        constexpr qint64 largeBytes = 8 << 20;
        choose(files, trustsTimes);
        std::map<std::string, FileFacts> small;
        for (const auto& [path, facts] : m_wanted) {
            makeFolder(parentOf(path));
            if (facts.kind == FetchedKind::Folder) {
                mkdir(whole(path).c_str(), facts.mode | 0700);
            }
            if (facts.kind == FetchedKind::File && facts.size < largeBytes) {
                small[path] = facts;
            }
        }
        fetchTogether(small);
        for (const auto& [path, facts] : m_wanted) {
            if (facts.kind == FetchedKind::File && facts.size >= largeBytes) {
                fetchResuming(path, facts);
            }
        }
        makeLinks();
        return m_transfer;
    }

private:
    std::string whole(const std::string& path) const { return m_root + '/' + path; }

    bool mayReplace(const std::string& path) const
    {
        return m_replaces || (m_history.has && m_history.has(path, statLocal(whole(path))));
    }

    void noteCopied(const std::string& path)
    {
        m_transfer.copied.push_back(path);
        if (m_history.add) {
            m_history.add(path, statLocal(whole(path)));
        }
    }

    void choose(const std::vector<DescribedFile>& files, bool trustsTimes)
    {
        Paths taken;
        for (const auto& [path, facts] : files) {
            if (!staysInside(path)) {
                throw Error(
                    tr("%1 names a file outside the folder, so nothing was fetched.").arg(m_source.place.name()),
                    tr("Check the host."));
            }
            requireFoldersAbove(path);
            const FileFacts here = statLocal(whole(path));
            const bool isSame = here.kind == facts.kind &&
                                (facts.kind != FetchedKind::File
                                     ? here.link == facts.link
                                     : trustsTimes && here.size == facts.size && here.modifiedAt == facts.modifiedAt);
            if (!facts.isFileOrLink() && facts.kind != FetchedKind::Folder) {
                m_transfer.skipped.push_back(path);
            } else if (here.kind != FetchedKind::Missing &&
                       (here.kind == FetchedKind::Folder) != (facts.kind == FetchedKind::Folder)) {
                throw obstacle(path);
            } else if (!isSame) {
                m_wanted[path] = facts;
                m_total += facts.kind == FetchedKind::File ? facts.size : 0;
                if (here.kind != FetchedKind::Missing && !mayReplace(path)) {
                    taken.push_back(path);
                }
            }
        }
        if (!taken.empty()) {
            throw wouldOverwrite(taken, QString::fromStdString(m_root));
        }
    }

    Error obstacle(const std::string& path) const
    {
        return {tr("%1 is a folder on one side, and a file or a link on the other.")
                    .arg(QString::fromStdString(whole(path))),
                tr("Move it away, or choose another folder.")};
    }

    void requireFoldersAbove(const std::string& path) const
    {
        for (std::string above = parentOf(path); !above.empty(); above = parentOf(above)) {
            if (statLocal(whole(above)).isFileOrLink()) {
                throw obstacle(above);
            }
        }
    }

    void makeFolder(const std::string& path) const
    {
        std::error_code failure; // It shows when a file is written there.
        std::filesystem::create_directories(whole(path), failure);
    }

    void count(qint64 bytes)
    {
        m_done += bytes;
        if (m_progress) {
            m_progress(m_done, m_total);
        }
    }

    void fetchTogether(std::map<std::string, FileFacts> open)
    {
        if (open.empty()) {
            return;
        }
        Paths names;
        std::ranges::transform(open, std::back_inserter(names), [](const auto& file) { return file.first; });
        const Channel channel = m_source.place.open("pack", {m_source.path}, names);
        channel->closeInput();
        ArchiveReader archive(channel, m_stop);
        while (archive_entry* entry = archive.next()) {
            const std::string_view name = archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "";
            auto asked = open.extract(std::string(name.substr(name.starts_with("./") ? 2 : 0)));
            if (!asked || archive_entry_filetype(entry) != AE_IFREG) {
                continue;
            }
            asked.mapped().modifiedAt = archive_entry_mtime(entry);
            const PartialFile file(whole(asked.key()), asked.mapped());
            auto tidy = qScopeGuard([&file] { file.discard(); });
            file.clear();
            for (QByteArrayView piece; !(piece = archive.read()).isEmpty(); count(piece.size())) {
                file.append(piece);
            }
            file.finish(mayReplace(asked.key()));
            tidy.dismiss();
            noteCopied(asked.key());
        }
        for (const auto& [path, facts] : open) {
            // A program that is at work there may have renamed it.
            if (!archive.said().err.contains("No such file")) {
                throw unreadable(path, archive.said());
            }
            m_transfer.skipped.push_back(path);
        }
    }

    Error unreadable(const std::string& path, const CommandResult& said) const
    {
        return {tr("%1 could not be read on %2.").arg(QString::fromStdString(path), m_source.place.name()),
                tr("Check that it is still there and may be read, and try again. What has arrived is kept."),
                said.complaint()};
    }

    void fetchResuming(const std::string& path, const FileFacts& facts)
    {
        const PartialFile file(whole(path), facts);
        const QStringList start{m_source.path};
        const qint64 had = file.size();
        count(had);
        const Channel channel = m_source.place.open(
            "read", start + QStringList{QString::number(had), QString::number(facts.size - had)}, {path});
        channel->closeInput();
        CommandResult said;
        for (Output output; !output.status && file.size() <= facts.size; count(output.out.size())) {
            output = channel->read(m_stop);
            said.err = (said.err + output.err).right(4000);
            file.append(output.out);
        }
        // A log that has only grown meanwhile is still right as far as it was read.
        const std::vector<DescribedFile> now = readDescriptions(m_source.place.run("walk", start, {path}, m_stop).out);
        const bool isUnchanged = !now.empty() && now.front().facts.stamp == facts.stamp;
        if (file.size() != facts.size && isUnchanged) {
            throw unreadable(path, said);
        }
        if (!isUnchanged &&
            !m_source.place.run("read", start + QStringList{"0", QString::number(facts.size), "sum"}, {path}, m_stop)
                 .out.startsWith(toHex(file.digest(m_stop)))) {
            file.discard();
            // A run that rotates its checkpoints would otherwise never get past this one.
            if (m_history.add) {
                m_transfer.skipped.push_back(path);
                return;
            }
            throw Error(
                tr("%1 changed on %2 while it was fetched.").arg(QString::fromStdString(path), m_source.place.name()),
                tr("Try again once nothing is writing to it."));
        }
        file.finish(mayReplace(path));
        noteCopied(path);
    }

    // Last, so that nothing is written through one. With `..` only at its start, a link can't get out by way of
    // another.
    void makeLinks()
    {
        static const QRegularExpression climbsFirst(R"(\A(\.\.(/|\z))*+(?!/|(.*/)?\.\.(/|\z)))",
                                                    QRegularExpression::DotMatchesEverythingOption);
        for (const auto& [path, facts] : m_wanted) {
            if (facts.kind != FetchedKind::Link) {
                continue;
            }
            requireFoldersAbove(path);
            const bool isSafe = QString::fromStdString(facts.link).contains(climbsFirst) &&
                                portableLink(m_root, path, facts.link) == facts.link;
            if (isSafe && mayReplace(path)) {
                unlink(whole(path).c_str());
            }
            if (isSafe && symlink(facts.link.c_str(), whole(path).c_str()) == 0) {
                noteCopied(path);
            } else {
                m_transfer.skipped.push_back(path);
            }
        }
    }

    const HostFolder m_source;
    const std::string m_root;
    const bool m_replaces;
    const FileProgress m_progress;
    const std::stop_token m_stop;
    const FetchHistory m_history;
    std::map<std::string, FileFacts> m_wanted;
    Transfer m_transfer;
    qint64 m_done = 0;
    qint64 m_total = 0;
};

} // namespace

WouldOverwrite wouldOverwrite(const Paths& paths, const QString& where)
{
    const QString first = QString::fromStdString(paths.front());
    return {paths.size() == 1
                ? tr("%1 already has a different file named %2.").arg(where, first)
                : tr("%1 already has other files named %2 and %3 more.").arg(where, first).arg(paths.size() - 1),
            tr("Choose another folder, or choose to replace them.")};
}

Transfer download(const Place& place, const QString& path, const QString& folder, bool replaces,
                  const FileProgress& progress, const std::stop_token& stop)
{
    const QString clean = QDir::cleanPath(path);
    const QString name = clean.section('/', -1);
    if (!staysInside(name.toStdString()) || clean == "~") {
        throw Error(tr("'%1' does not end in the name of a file or a folder.").arg(path),
                    tr("Give the path of a file or a folder, such as ~/runs/first."));
    }
    const HostFolder source{place, clean.chopped(name.size())};
    const CommandResult listed = place.run("walk", {source.path}, {name.toStdString()}, stop);
    listed.require(tr("%1 can't be read on %2.").arg(path, place.name()), tr("Check the path and its permissions."));
    const std::vector<DescribedFile> files = readDescriptions(listed.out);
    for (const DescribedFile& file : files) {
        if (!(file.path + '/').starts_with(name.toStdString() + '/')) {
            throw Error(tr("%1 names a file outside the folder, so nothing was fetched.").arg(place.name()),
                        tr("Check the host."));
        }
    }
    ensureFolder(folder);
    Transfer transfer = Downloader(source, folder, replaces, progress, stop).fetch(files, true);
    transfer.path = QDir(folder).absoluteFilePath(name);
    return transfer;
}

Transfer downloadContent(const HostFolder& source, const QString& folder, bool replaces, const FetchHistory& history,
                         const FileProgress& progress, const std::stop_token& stop)
{
    const CommandResult listed = source.place.run("walk", {source.path}, {"."}, stop);
    std::vector<DescribedFile> files = readDescriptions(listed.out);
    for (DescribedFile& file : files) {
        file.path.erase(0, file.path.starts_with("./") ? 2 : 0);
    }
    // A program that is at work there may delete a file in mid-listing.
    if (std::erase_if(files, [](const DescribedFile& file) { return file.path == "."; }) == 0 || listed.status > 1) {
        throw Error(tr("%1 can't be read on %2.").arg(source.path, source.place.name()),
                    tr("Check that it is still there, and its permissions."), listed.complaint());
    }
    ensureFolder(folder);
    Transfer transfer = Downloader(source, folder, replaces, progress, stop, history).fetch(files, true);
    transfer.path = QDir(folder).absolutePath();
    return transfer;
}

void downloadFiles(const HostFolder& source, const Paths& paths, const QString& folder, const std::stop_token& stop)
{
    const std::map<std::string, FileFacts> found = source.inspect(paths, {}, "none", stop);
    std::vector<DescribedFile> files;
    for (const std::string& path : paths) {
        if (const auto file = found.find(path); file != found.end() && file->second.isFileOrLink()) {
            files.push_back({path, file->second});
        }
    }
    Downloader(source, folder, true, {}, stop).fetch(files, false);
}

} // namespace rockyard
