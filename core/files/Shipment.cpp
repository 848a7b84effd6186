#include "core/files/Shipment.h"

#include <archive.h>
#include <archive_entry.h>

namespace rockyard {
namespace {

/// Writes a tar archive to a command's input.
class ArchiveWriter {
public:
    ArchiveWriter(Channel channel, std::stop_token stop) : m_channel(std::move(channel)), m_stop(std::move(stop))
    {
        archive_write_set_format_gnutar(m_archive.get());
        archive_write_set_bytes_per_block(m_archive.get(), 0);
        const auto keep = [](archive*, void* pending, const void* bytes, std::size_t size) {
            static_cast<QByteArray*>(pending)->append(static_cast<const char*>(bytes), static_cast<qsizetype>(size));
            return static_cast<la_ssize_t>(size);
        };
        archive_write_open(m_archive.get(), &m_pending, nullptr, keep, nullptr);
    }
    // Closing would first fill up a file that was begun.
    ~ArchiveWriter() { archive_write_fail(m_archive.get()); }
    Q_DISABLE_COPY_MOVE(ArchiveWriter)

    void start(const std::string& path, const FileFacts& facts)
    {
        archive_entry* entry = archive_entry_clear(m_entry.get());
        archive_entry_copy_pathname(entry, path.c_str());
        archive_entry_set_mode(entry, (facts.link.empty() ? AE_IFREG : AE_IFLNK) | facts.mode | 0600);
        archive_entry_set_size(entry, facts.link.empty() ? facts.size : 0);
        archive_entry_copy_symlink(entry, facts.link.empty() ? nullptr : facts.link.c_str());
        archive_write_header(m_archive.get(), entry);
        flush(1 << 17);
    }
    void write(QByteArrayView bytes)
    {
        archive_write_data(m_archive.get(), bytes.data(), bytes.size());
        flush(1 << 17);
    }
    void finish()
    {
        archive_write_close(m_archive.get());
        flush(0);
    }

private:
    void flush(qsizetype least)
    {
        if (m_pending.size() >= least) {
            m_channel->waitForRoom(m_stop);
            throwIfStopped(m_stop);
            m_channel->write(m_pending);
            m_pending.resize(0);
        }
    }

    Channel m_channel;
    std::stop_token m_stop;
    QByteArray m_pending;
    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_write_new(), archive_write_free};
    std::unique_ptr<archive_entry, void (*)(archive_entry*)> m_entry{archive_entry_new(), archive_entry_free};
};

QByteArray quotedBytes(const std::string& word)
{
    return " '" + QByteArray::fromStdString(word).replace('\'', "'\\''") + '\'';
}

} // namespace

void Shipment::create(const std::string& path, const FileFacts& local, const std::string& top)
{
    m_files.push_back({path, local, top});
}

void Shipment::replace(const std::string& path, const FileFacts& local, const Digest& expected)
{
    m_files.push_back({path, local, {}, expected});
}

void Shipment::remove(const std::string& path, const FileFacts& onHost, const Digest& expected)
{
    m_removals.push_back({path, onHost, {}, expected});
}

// Neighbours share a call, since each costs the host a few processes.
void Shipment::addCall(const std::string& function, const std::string& path, const std::string& checksum)
{
    constexpr std::size_t mostNames = 200;
    const std::string folder = parentOf(path);
    if (m_calls.empty() || m_calls.back().function != function || m_calls.back().folder != folder ||
        m_calls.back().names.size() >= mostNames || function == "remove_link" || function == "discard") {
        m_calls.push_back({function, folder});
    }
    Call& call = m_calls.back();
    call.checksums += (call.checksums.empty() ? "" : "\n") + checksum;
    call.names.push_back(nameOf(path));
}

void Shipment::planCalls(const std::set<std::string>& torn)
{
    const auto folderOf = [](const File& file) { return parentOf(file.top.empty() ? file.path : file.top); };
    for (const std::string& path : torn) {
        addCall("discard", path, {});
    }
    std::ranges::stable_sort(m_removals, {}, folderOf);
    for (const File& file : m_removals) {
        const bool isLink = file.facts.kind == FileFacts::Kind::Link;
        addCall(isLink ? "remove_link" : "remove", file.path,
                isLink ? file.facts.link : checksumLine(file.expected, nameOf(file.path)));
    }
    std::ranges::for_each(m_pruned.rbegin(), m_pruned.rend(),
                          [this](const std::string& folder) { addCall("prune", folder, {}); });
    std::set<std::pair<std::string, std::string>> tops;
    std::multimap<std::string, const File*> replaced;
    for (const File& file : m_files) {
        if (!torn.contains(file.path) && file.top.empty()) {
            replaced.emplace(folderOf(file), &file);
        } else if (!torn.contains(file.path)) {
            tops.emplace(folderOf(file), file.top);
        }
    }
    // First, so that a changed file finds the new ones that it names.
    for (const auto& [folder, top] : tops) {
        addCall("create", top, {});
    }
    for (const auto& [folder, file] : replaced) {
        addCall("replace", file->path, checksumLine(file->expected, nameOf(file->path)));
    }
}

QByteArray Shipment::planText() const
{
    QByteArray text;
    for (std::size_t number = 0; number < m_calls.size(); ++number) {
        const Call& call = m_calls[number];
        text += QByteArray::fromStdString(call.function) + ' ' + QByteArray::number(quint64{number}) +
                quotedBytes(call.folder) + quotedBytes(call.checksums);
        for (const std::string& name : call.names) {
            text += quotedBytes("./" + name);
        }
        text += '\n';
    }
    return text;
}

Shipment::Outcome Shipment::readOutcome(const CommandResult& result) const
{
    Outcome outcome{.complaint = result.complaint()};
    const Call* call = nullptr;
    for (DescribedFile& file : readDescriptions(result.out)) {
        if (file.facts.kind != FileFacts::Kind::Missing) {
            outcome.written[joinPath(call ? call->folder : std::string(), file.path)] = std::move(file.facts);
        } else if (const quint64 number = QByteArray::fromStdString(file.path).toULongLong(); number < m_calls.size()) {
            call = &m_calls[number];
            for (const std::string& name : call->function.starts_with("remove") ? call->names : Paths()) {
                outcome.removed.insert(joinPath(call->folder, name));
            }
        }
    }
    return outcome;
}

Shipment::Outcome Shipment::send(const std::string& root, const HostFolder& folder, const QString& id,
                                 const std::function<void(const std::string&, const Digest&)>& read,
                                 const std::function<void()>& readAll, const ByteCounter& count,
                                 const std::stop_token& stop)
{
    const Channel channel = folder.place.open("apply", {folder.path, id});
    ArchiveWriter archive(channel, stop);
    const std::function<void(QByteArrayView)> pass = [&](QByteArrayView bytes) {
        archive.write(bytes);
        if (count) {
            count(bytes.size());
        }
    };
    std::set<std::string> torn;
    for (auto file = m_files.begin(); file != m_files.end() && !channel->hasEnded(); ++file) {
        archive.start("new/" + file->path, file->facts);
        const Digest digest = file->facts.link.empty()
                                  ? readLocal(root + '/' + file->path, file->facts.size, pass, stop)
                                  : digestOfLink(file->facts.link);
        if (digest == Digest()) {
            torn.insert(file->path);
        } else {
            read(file->path, digest);
        }
    }
    readAll();
    planCalls(torn);
    const QByteArray plan = planText();
    archive.start("plan", {.size = plan.size()});
    archive.write(plan);
    archive.finish();
    const CommandResult result = readToEnd(channel, stop);
    result.require(tr("The files could not be written to %1 on %2.").arg(folder.path, folder.place.name()),
                   result.err.contains("Permission denied") || result.err.contains("Read-only")
                       ? tr("You may not write there. Choose another folder.")
                       : tr("Check the free space there, and that you may write to it."));
    return readOutcome(result);
}

} // namespace rockyard
