#include "core/files/SyncRecord.h"

#include "core/base/Error.h"
#include "core/base/Files.h"

#include <QDateTime>
#include <QFileInfo>

namespace rockyard {
namespace {

constexpr const char* recordHeading = "rockyard sync 1\n";

// A line without the entry's fields forgets its path.
QByteArray recordLine(const std::string& path, const SyncRecord::Entry* entry)
{
    QByteArrayList fields{QByteArray::fromStdString(path).toBase64()};
    if (entry) {
        fields << toHex(entry->written) << (entry->sent == Digest() ? QByteArray() : toHex(entry->sent))
               << QByteArray::number(entry->localStamp, 16) << QByteArray::number(entry->hostStamp, 16)
               << (entry->isProgram ? "x" : "");
    }
    return fields.join(' ') + '\n';
}

Digest digestFrom(const QByteArray& hex)
{
    Digest digest{};
    std::ranges::copy(QByteArray::fromHex(hex.left(64)), digest.begin());
    return digest;
}

std::pair<qint64, qint64> sizeAndTimeOf(const QFile& file)
{
    const QFileInfo info(file.fileName());
    return {info.size(), info.exists() ? info.lastModified().toMSecsSinceEpoch() : 0};
}

} // namespace

void SyncRecord::lock(const std::stop_token& stop)
{
    if (m_file.fileName().isEmpty()) {
        return;
    }
    ensureFolder(QFileInfo(m_file).path());
    m_lock.setStaleLockTime(0);
    while (!m_lock.tryLock(200)) {
        throwIfStopped(stop);
        if (m_lock.error() != QLockFile::LockFailedError) {
            throw Error(tr("Can't write beside %1.").arg(m_file.fileName()),
                        tr("Check the folder's permissions and free space."));
        }
    }
    if (m_seen != sizeAndTimeOf(m_file)) {
        load();
    }
}

void SyncRecord::load()
{
    m_entries.clear();
    m_unsaved.clear();
    m_lines = 0;
    m_seen = sizeAndTimeOf(m_file);
    m_isTorn = !m_file.open(QIODevice::ReadOnly) || m_file.readLine() != recordHeading;
    while (!m_isTorn && !m_file.atEnd()) {
        const QByteArray line = m_file.readLine();
        const QByteArrayList fields = line.chopped(1).split(' ');
        std::string path = QByteArray::fromBase64(fields.front()).toStdString();
        m_isTorn = !line.endsWith('\n') || !staysInside(path);
        if (!m_isTorn && fields.size() == 6) {
            m_entries.insert_or_assign(m_entries.end(), std::move(path),
                                       Entry{digestFrom(fields[1]), digestFrom(fields[2]),
                                             fields[3].toULongLong(nullptr, 16), fields[4].toULongLong(nullptr, 16),
                                             fields[5] == "x"});
        } else if (!m_isTorn) {
            m_entries.erase(path);
        }
        ++m_lines;
    }
    m_file.close();
}

const SyncRecord::Entry* SyncRecord::find(const std::string& path) const
{
    const auto found = m_entries.find(path);
    return found == m_entries.end() ? nullptr : &found->second;
}

void SyncRecord::set(const std::string& path, const Entry& entry)
{
    if (const auto [place, isNew] = m_entries.try_emplace(path, entry);
        isNew || std::exchange(place->second, entry) != entry) {
        m_unsaved += recordLine(path, &entry);
        ++m_lines;
    }
}

void SyncRecord::forget(const std::string& path)
{
    if (m_entries.erase(path) > 0) {
        m_unsaved += recordLine(path, nullptr);
        ++m_lines;
    }
}

void SyncRecord::save()
{
    const QByteArray lines = std::exchange(m_unsaved, {});
    if (lines.isEmpty() || m_file.fileName().isEmpty()) {
        return;
    }
    m_seen = {-1, 0};
    if (m_isTorn || m_lines > m_entries.size() * 3 + 1000) {
        writeFile(m_file.fileName(), [this](QIODevice& file) {
            file.write(recordHeading);
            for (const auto& [path, entry] : m_entries) {
                file.write(recordLine(path, &entry));
            }
        });
        m_isTorn = false;
        m_lines = m_entries.size();
    } else if (QFile file(m_file.fileName());
               !file.open(QIODevice::Append) || file.write(lines) != lines.size() || !file.flush()) {
        throw Error(tr("Can't write %1: %2.").arg(file.fileName(), file.errorString()),
                    tr("Check the folder's permissions and free space."));
    }
    m_seen = sizeAndTimeOf(m_file);
}

} // namespace rockyard
